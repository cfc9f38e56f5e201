//! Bad flags, bad files and bad mods, and the good mods beside them.

use super::*;

#[test]
fn a_bad_flag_exits_2_and_states_the_limit() {
    let cases = [
        ("world --size 31", "32 to 2048"),
        ("world --size 64x2049", "32 to 2048"),
        ("world --cities 0", "1 to 2000"),
        ("world --sea -5", "20 to 90"),
        ("world --turns 360001", "0 to 360000"),
        ("world --turns 99999999999999999999", "0 to 360000"),
        ("world --type flat", "archipelago"),
        ("world --code nonsense", "code"),
        ("world --scale 0", "1 to 32"),
        ("world --format tmx", "png, html, svg, geojson, gif, text, json"),
        ("world --out map.jpg", ".png"),
        ("world --load a.burgage --seed b", "--seed cannot be used with --load"),
        ("world --format png --save a --out ./a", "overwrite the save"),
        ("--watch world", "--watch"),
        ("--watch --play", "--play"),
        ("region 0 0 4097 1", "1 to 4096"),
        ("region 2147483647 0 9 9", "1000000"),
        ("region 0 0 2000 9 --format tmx", "1024"),
        ("region 0 0 4096 4096 --format png --scale 16", "100 million"),
        ("town 0 --scale 3", "2, 4, 8, 16"),
        ("town 0 --floor 99", "-20"),
        ("simulate --every 0", "1 to 360000"),
        ("check --save a.burgage", "--save"),
        ("world --overwrite", "without --save"),
        ("world --turns 3.600", "whole number"),
    ];
    cases.into_iter().for_each(|(words, limit)| burgage(words).refuses(2, limit));
    burgage("world --seed").word(&"é".repeat(201)).refuses(2, "200 characters");
}

#[test]
fn any_other_failure_exits_1_and_leaves_earlier_files_whole() {
    let folder = folder();
    let [kept, cut] = ["kept.png", "cut.burgage"].map(|name| folder.path().join(name));
    fs::write(&kept, "earlier").unwrap();
    fs::write(&cut, &fs::read(&*GROWN).unwrap()[..5000]).unwrap();
    grown("town 4000").file("--out", &kept).refuses(1, "no town 4000");
    grown("world").file("--out", &folder.path().join("lost/map.png")).refuses(1, "there is no folder");
    grown("world").file("--out", folder.path()).word("--format=png").refuses(1, "it is a folder");
    burgage("world").file("--load", &folder.path().join("none.burgage")).refuses(1, "none");
    burgage("world").file("--load", &kept).refuses(1, "kept");
    burgage("check").file("--load", &cut).refuses(1, "cut");
    burgage("check").file("--mods", &folder.path().join("no mod")).refuses(1, "no mod");
    grown("names").file("--save", &kept).refuses(1, "kept.png is not a Burgage save");
    grown("names").file("--save", &cut).refuses(1, "is truncated");
    grown("names").file("--save", folder.path()).refuses(1, "not an ordinary file");
    assert_eq!(fs::read_to_string(kept).unwrap(), "earlier");
    assert_eq!(file_names(folder.path()), ["cut.burgage", "kept.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let mut run = grown("names");
    run.0.stdout(fs::OpenOptions::new().write(true).open("/dev/full").unwrap());
    run.refuses(1, "No space left");
}

#[test]
fn the_written_content_as_a_mod_changes_nothing() {
    let folder = folder();
    let copy = folder.path().join("copy");
    burgage("content --sprites").file("--out", &copy).text();
    assert!(copy.join("goods.ron").is_file() && copy.join("art/sprites/good/timber.png").is_file());
    assert!(burgage("check").file("--mods", &copy).text().contains("copy"));
    for words in ["simulate --turns 100 --format json", "town 0 --turns 300 --format png --scale 4"] {
        let run = || small(words);
        assert!(run().file("--mods", &copy).bytes() == run().bytes(), "{words}");
    }
}

#[test]
fn a_mod_adds_its_good_and_a_save_then_needs_it() {
    let folder = folder();
    let save = folder.path().join("orchards.burgage");
    let figures = small("simulate").cider().file("--save", &save).json();
    assert!(figures["cities"][0]["prices"]["cider"].is_number());
    burgage("world").file("--load", &save).refuses(1, "Cider");
    burgage("check").file("--load", &save).cider().text();
}

#[test]
fn a_broken_mod_is_refused_with_its_file_on_either_side_of_the_subcommand() {
    let folder = folder();
    fs::write(folder.path().join("goods.ron"), "[\n(id: \"tea\", nmae: \"Tea\"),\n]").unwrap();
    burgage("world").file("--mods", folder.path()).refuses(1, "goods.ron:2");
    burgage("").file("--mods", folder.path()).word("check").cider().refuses(1, "goods.ron:2");

    fs::remove_file(folder.path().join("goods.ron")).unwrap();
    fs::create_dir_all(folder.path().join("art/sprites")).unwrap();
    fs::write(folder.path().join("art/sprites/oak.png"), "no picture").unwrap();
    burgage("check").file("--mods", folder.path()).refuses(1, "oak.png");
    burgage("names").file("--mods", folder.path()).refuses(1, "oak.png");
}

#[test]
fn a_clash_between_mods_is_named_by_check_and_warned_of_by_a_run() {
    let folder = folder();
    let mods = [("Dear", 9), ("Cheap", 2)].map(|(name, price)| {
        let path = folder.path().join(name);
        fs::create_dir(&path).unwrap();
        fs::write(path.join("goods.ron"), format!(r#"[(change: "ale", price: {price})]"#)).unwrap();
        path
    });
    let run = |words: &str| burgage(words).file("--mods", &mods[0]).file("--mods", &mods[1]);
    let clash = r#"the mods "Dear" and "Cheap" clash over the good "ale" (price), and "Cheap" wins"#;
    let report = run("check").text();
    assert!(report.contains(clash) && report.contains("goods.ron:1"), "{report}");
    assert!(!report.contains("No problems"), "{report}");
    assert!(String::from_utf8(run(&format!("names {SMALL}")).exits(0).stderr).unwrap().contains(clash));
}
