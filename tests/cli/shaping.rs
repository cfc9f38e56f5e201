//! Worlds from pictures and world files, and scripts that rule and meddle.

use image::{GrayImage, Luma};

use super::*;

/// A white disc on black, twice as wide as it is high.
fn outline(folder: &Path) -> PathBuf {
    let (path, is_land) =
        (folder.join("île.png"), |x: u32, y: u32| x.abs_diff(100).pow(2) + y.abs_diff(100).pow(2) < 6400);
    GrayImage::from_fn(400, 200, |x, y| Luma([if is_land(x, y) { 255 } else { 0 }])).save(&path).unwrap();
    path
}

#[test]
fn a_picture_gives_its_shape_and_its_coast_and_a_world_file_keeps_them() {
    let folder = folder();
    let pictured = || burgage("world --seed oak --cities 5").file("--heightmap", &outline(folder.path()));
    let world = pictured().json();
    assert_eq!((number(&world["width"]), number(&world["height"])), (256, 128));
    assert_eq!([(64, 64), (192, 64)].map(|cell| letter(&world["surface"], cell) == '.'), [false, true]);
    assert_eq!(world["code_is_whole"], false);

    let (file, save) = (folder.path().join("mine.world"), folder.path().join("mine.burgage"));
    pictured().file("--out", &file).file("--save", &save).text();
    assert!(fs::metadata(&file).unwrap().len() < 10_000);
    assert!(burgage("world").file("--world", &file).json() == world);
    assert!(burgage("world").file("--load", &save).json() == world);
}

#[test]
fn a_file_that_is_not_what_its_flag_says_is_refused() {
    let folder = folder();
    let (picture, file, cut) =
        (outline(folder.path()), folder.path().join("oak.world"), folder.path().join("cut"));
    small("world").file("--out", &file).text();
    burgage("world").file("--heightmap", &file).refuses(1, "not a PNG or JPEG");
    burgage("world").file("--world", &picture).refuses(1, "world file");
    for (flag, whole) in [("--heightmap", picture), ("--world", file)] {
        let bytes = fs::read(whole).unwrap();
        fs::write(&cut, &bytes[..bytes.len() - 30]).unwrap();
        burgage("world").file(flag, &cut).refuses(1, "damaged");
    }
}

#[test]
fn a_script_rules_meddles_and_renames() {
    let (folder, town) = (folder(), grown("town 0").json());
    let (script, save) = (folder.path().join("script.ron"), folder.path().join("after.burgage"));
    let (x, y) = point(&town["centre"]);
    let actions = format!(
        r#"[Rename(Town(0), "Æble & Co"), Order(0, Rule), Order(0, Welcome(2)), Meddle((power: Earthquake, at: ({x}, {y})))]"#
    );
    fs::write(&script, actions).unwrap();
    let outcome = grown("play").file("--script", &script).file("--save", &save).json();
    assert!(list(&outcome["events"]).iter().all(|event| event["refusal"].is_null()), "{outcome}");
    let history = burgage("history").file("--load", &save).json().to_string();
    assert!(history.contains("An earthquake throws down") && history.contains("buildings in Æble & Co."));
}
