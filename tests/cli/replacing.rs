//! No slip at the command line destroys a game.

use super::*;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/save/tests/fixtures/v2.burgage");
/// A run that would take minutes. A test that ends quickly has shown that the refusal came before the work.
const LONG_RUN: &str = "--seed oak --size 1024 --cities 1000 --turns 360000";

#[track_caller]
fn keeps(path: &Path, run: Run, cause: &str) {
    let before = fs::read(path).unwrap();
    run.refuses(1, cause);
    assert!(fs::read(path).unwrap() == before);
}

fn protect(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn an_export_never_replaces_a_save() {
    let folder = folder();
    for (name, out, words) in [
        ("mine.burgage", "mine.burgage", "world --format json"),
        ("mine", "mine", "simulate"),
        ("map-tiles.png", "map.tmx", "town 0"),
    ] {
        let save = folder.path().join(name);
        fs::copy(&*GROWN, &save).unwrap();
        let run = burgage(&format!("{words} {LONG_RUN}")).file("--out", &folder.path().join(out));
        keeps(&save, run, "is a save");
    }
}

#[test]
fn save_replaces_the_game_that_it_loaded_or_one_that_it_makes_again() {
    let folder = folder();
    let [save, other, script] = ["a.burgage", "b.burgage", "s.ron"].map(|name| folder.path().join(name));
    fs::write(&save, "").unwrap();
    for turns in [5, 5, 9] {
        small(&format!("names --turns {turns}")).file("--save", &save).text();
    }
    for _ in 0..2 {
        burgage("names --turns 1").file("--load", &save).file("--save", &other).text();
    }
    fs::write(&script, "[Arrive(0), PassTurn]").unwrap();
    for _ in 0..2 {
        burgage("play").file("--script", &script).file("--load", &save).file("--save", &save).text();
    }
    assert_eq!([turn_of(&save), turn_of(&other)], [11, 10]);
    assert_eq!(file_names(folder.path()), ["a.burgage", "b.burgage", "s.ron"]);
}

#[test]
fn save_refuses_any_other_game_before_the_work_unless_told_to_overwrite() {
    let folder = folder();
    let [fresh, played, released, script] =
        ["fresh", "played", "released", "s.ron"].map(|name| folder.path().join(name));
    small("names --turns 9").file("--save", &fresh).text();
    fs::write(&script, "[Arrive(0)]").unwrap();
    small("play").file("--script", &script).file("--save", &played).text();
    fs::write(&released, fs::read(RELEASED).unwrap()).unwrap();
    let released_world = burgage("world --seed oak --size 40 --cities 2 --sea 40 --turns 9000");
    for (save, run, cause) in [
        (&fresh, burgage(&format!("world {LONG_RUN}")), "another world"),
        (&fresh, burgage(LONG_RUN), "another world"),
        (&fresh, small("world --turns 9 --sea 59"), "another world"),
        (&fresh, small("world --turns 8"), "a later turn"),
        (&fresh, small("world --turns 9").cider(), "other mods"),
        (&played, small("world --turns 9"), "has been played"),
        (&played, burgage("world").file("--load", &fresh), "has been played"),
        (&released, released_world, "may have been played"),
    ] {
        keeps(save, run.file("--save", save), &format!("{cause}: choose another name, or add --overwrite"));
    }
    small("names --turns 3 --overwrite").file("--save", &released).text();
    assert_eq!(turn_of(&released), 3);
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_work() {
    let folder = folder();
    let [save, text] = ["a.burgage", "a.txt"].map(|name| folder.path().join(name));
    for (path, from) in [(&save, &*GROWN), (&text, &Path::new(CIDER).join("mod.ron"))] {
        fs::copy(from, path).unwrap();
        protect(path);
    }
    let long = || burgage(&format!("simulate {LONG_RUN}"));
    keeps(&save, long().word("--overwrite").file("--save", &save), "write-protected");
    keeps(&save, burgage("names").file("--load", &save).file("--save", &save), "write-protected");
    keeps(&text, long().file("--out", &text), "write-protected");
    long().file("--save", &text.join("under a file")).refuses(1, "could not be written");
    long().file("--save", &folder.path().join("x".repeat(300))).refuses(1, "could not be written");
    // Not even an administrator can make a file here.
    #[cfg(target_os = "linux")]
    for (flag, path) in [("--save", "/proc/new/a"), ("--out", "/proc/a")] {
        long().file(flag, Path::new(path)).refuses(1, "could not be written");
    }
    assert_eq!(file_names(folder.path()), ["a.burgage", "a.txt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_fails_does_not_cost_the_save() {
    let folder = folder();
    let save = folder.path().join("new/a.burgage");
    small("simulate --turns 30 --every 1 --out /dev/full").file("--save", &save).refuses(1, "No space left");
    assert_eq!(turn_of(&save), 30);
}

#[cfg(unix)]
#[test]
fn a_tiled_map_that_fails_leaves_its_earlier_tileset_too() {
    let folder = folder();
    let [map, tileset] = ["map.tmx", "map-tiles.png"].map(|name| folder.path().join(name));
    let export = || grown("region 0 0 400 400").file("--out", &map);
    export().text();
    let [map_size, tileset_size] = [&map, &tileset].map(|path| fs::metadata(path).unwrap().len());
    assert!(map_size > 4 * tileset_size);
    [&map, &tileset].iter().for_each(|path| fs::write(path, "earlier").unwrap());
    // Files may be large enough for the tileset, but not for the map.
    let mut limited = Command::new("sh");
    limited.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", map_size / 2048)).arg("sh");
    limited.arg(export().0.get_program()).args(export().0.get_args());
    Run(limited).refuses(1, "too large");
    assert_eq!([&map, &tileset].map(|path| fs::read(path).unwrap()), [b"earlier"; 2]);
    assert_eq!(file_names(folder.path()), ["map-tiles.png", "map.tmx"]);
}
