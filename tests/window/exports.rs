//! The Export dialog, by pointer.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_players_copy_of_a_keyed_parchment_map_is_exported_under_a_name_of_its_own() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak --watch {SMALL_WORLD}"));
    desktop.wait_until("the game", |desktop| year(desktop).is_some());
    let options = ["Title, compass and legend", "No traps, secret ways, vaults, treasure or hooks"];
    for label in ["Menu", "Export", "The world", "Relief", "Parchment"].into_iter().chain(options) {
        desktop.click(label);
    }
    desktop.wait_to_read("parchment - players.png");
    desktop.click("Write the file");
    desktop.wait_to_read("Exported to");
    let files: Vec<_> =
        std::fs::read_dir(home.path().join("exports")).unwrap().map(|it| it.unwrap().path()).collect();
    let (width, height) = image::image_dimensions(&files[0]).unwrap();
    assert!(files.len() == 1 && width > height && !files[0].ends_with("World oak.png"), "{files:?}");
}
