//! Running the stages: their order, stopping early, bad settings, and sameness.

use burgage_atlas::Stage;
use burgage_worldgen::GenerateError;

use super::*;

const SMALL: [u32; 4] = [64, 48, 60, 5];

#[test]
fn a_world_is_the_same_on_any_number_of_threads() {
    for world_type in &types() {
        let [one, many] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| generate(&settings(world_type, [112, 96, 55, 20], "threads")))
        });
        assert!(one == many, "{world_type}");
    }
}

#[test]
fn any_seed_text_makes_a_world_of_its_own() {
    let long = "é".repeat(WorldSettings::MAX_SEED_CHARS);
    let seeds = [
        "",
        "0",
        "-1",
        "18446744073709551616",
        "a",
        "A",
        "two words",
        "🏰",
        "城",
        "\0",
        "a\nb",
        "<\"%s\">",
        &long,
    ];
    let elevations = seeds.map(|seed| generate(&settings("continents", SMALL, seed)).elevation);
    let coasts = BTreeSet::from(elevations.map(|it| it.map(|&height| height > 0.0).values().to_vec()));
    assert_eq!(coasts.len(), seeds.len());
}

#[test]
fn asking_for_more_cities_moves_neither_the_land_nor_the_first_cities() {
    let [few, more] = [4, 12].map(|cities| generate(&settings("continents", [96, 96, 60, cities], "steady")));
    assert!(few.elevation == more.elevation && few.biomes == more.biomes);
    assert!(few.sites.iter().zip(&more.sites).all(|(a, b)| a.cell == b.cell));
}

#[test]
fn stages_are_shown_in_order_and_can_be_stopped_after_any() {
    for (index, last) in Stage::ALL.into_iter().enumerate() {
        let mut shown = Vec::new();
        let show = |atlas: &Atlas| {
            shown.push(atlas.stage);
            if atlas.stage == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let settings = settings("great_land", SMALL, "stop");
        let atlas = burgage_worldgen::generate(&settings, &Content::built_in(), show).unwrap();
        assert_eq!((shown.as_slice(), atlas.stage), (&Stage::ALL[..=index], last));
        assert_eq!(atlas.sites.is_empty(), last < Stage::Cities);
        assert_eq!(atlas.routes.is_empty(), last < Stage::Routes);
    }
}

#[test]
fn bad_settings_are_refused_before_any_stage_runs() {
    for bad in [settings("continents", [31, 64, 60, 5], "a"), settings("flat", SMALL, "a")] {
        let outcome = burgage_worldgen::generate(&bad, &Content::built_in(), |_| panic!("a stage ran"));
        assert!(matches!(outcome, Err(GenerateError::Settings(_))));
    }
}
