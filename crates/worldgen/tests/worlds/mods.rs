//! Worlds made from a mod's content, pushed as far as loading allows.

use std::{fs, sync::Arc};

use burgage_content::Files;
use burgage_worldgen::GenerateError;

use super::*;

/// Generates with one built-in file edited: in it, every `from` becomes `to`.
fn generate_with(file: &str, from: &str, to: &str) -> Result<Atlas, GenerateError> {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), Files::built_in());
    let text = built_in.latest(file).unwrap().text().into_owned();
    assert!(text.contains(from), "{from}");
    fs::create_dir(folder.path().join("rules")).unwrap();
    // What followed `from` on its line is left as a comment.
    fs::write(folder.path().join(file), text.replace(from, &format!("{to} //"))).unwrap();
    let content = Content::load(built_in.with_mod(folder.path()).unwrap()).unwrap();
    let settings = settings("continents", [72, 72, 55, 8], to);
    burgage_worldgen::generate(&settings, &Arc::new(content), |_| ControlFlow::Continue(()))
}

#[test]
fn extreme_rules_still_make_a_sound_world() {
    let rules = [
        ("peak_chill:", "255"),
        ("river_catchment:", "0"),
        ("river_catchment:", "65535"),
        ("lake_share:", "1"),
        ("favour:", "(fresh_water: 0, great_river: 255, coast: 255, island: 0, deposit: 255)"),
        ("detour:", "[(0, -5)]"),
        ("detour:", "[(0, 10000000)]"),
        ("cultures:", "[(0, -3)]"),
        ("cultures:", "[(0, 10000000)]"),
        ("rain_belts:", "[(0, 0)]"),
    ];
    let types = [
        "(0, 0), inequality: 0, raggedness: 0, island_chains: (0, 0), mountains: 0",
        "(255, 255), inequality: 1, raggedness: 1, island_chains: (255, 255), mountains: 1",
    ];
    let rules = rules.map(|(field, value)| ("rules/world.ron", field, value));
    for (file, field, value) in
        rules.into_iter().chain(types.map(|value| ("world_types.ron", " lands:", value)))
    {
        println!("{field} {value}");
        let atlas = generate_with(file, field, &format!("{field} {value},")).unwrap();
        cities::assert_well_placed(&atlas);
        routes::assert_one_network(&atlas);
        routes::assert_sound_routes(&atlas);
    }
}

#[test]
fn a_world_where_nobody_can_live_is_refused() {
    let outcome = generate_with("biomes.ron", "habitability:", "habitability: 0, hardship: 0,");
    assert_eq!(outcome.err(), Some(GenerateError::NoRoom));
}
