//! What holds of every world, over many seeds and the extreme settings.
//!
//! `BURGAGE_SEEDS=40` tries each kind of world with that many seeds instead of one.

mod cities;
mod cultures;
mod daughters;
mod generating;
mod land;
mod mods;
mod pictures;
mod rivers;
mod routes;
mod shaping;
mod steadiness;

use std::{collections::BTreeSet, ops::ControlFlow, sync::LazyLock};

use burgage_atlas::{Atlas, Surface, WorldSettings};
use burgage_content::Content;
use burgage_grid::{Area, Cell, Coord};
use rayon::prelude::*;

fn types() -> Vec<String> {
    Content::built_in().world_types.iter().map(|(_, kind)| kind.id.clone()).collect()
}

/// Width, height, percentage of sea and number of cities. The first is the default, and 0 is the type's own sea.
const SHAPES: [[u32; 4]; 13] = [
    [256, 256, 0, 40],
    [128, 128, 60, 2000],
    [160, 96, 50, 1],
    [96, 128, 20, 30],
    [128, 128, 90, 30],
    [64, 64, 60, 6],
    [47, 61, 75, 3],
    [32, 32, 20, 2000],
    [32, 32, 60, 2],
    [32, 32, 90, 1],
    [32, 32, 90, 2000],
    [2048, 32, 90, 40],
    [32, 512, 20, 40],
];

fn settings(world_type: &str, [width, height, sea_percent, cities]: [u32; 4], seed: &str) -> WorldSettings {
    let world_type = world_type.to_owned();
    let settings =
        WorldSettings { world_type, width, height, sea_percent, cities, ..WorldSettings::new(seed) };
    if sea_percent == 0 { settings.at_its_usual(&Content::built_in()) } else { settings }
}

fn generate(settings: &WorldSettings) -> Atlas {
    burgage_worldgen::generate(settings, &Content::built_in(), |_| ControlFlow::Continue(()))
        .unwrap_or_else(|error| panic!("{settings:?}: {error}"))
}

/// Every type in every shape, each with a seed of its own.
static WORLDS: LazyLock<Vec<Atlas>> = LazyLock::new(|| {
    let seeds = std::env::var("BURGAGE_SEEDS").map_or(1, |count| count.parse().expect("a number of seeds"));
    let kinds =
        (0..seeds).flat_map(|_| SHAPES).flat_map(|shape| types().into_iter().map(move |kind| (kind, shape)));
    let all: Vec<_> =
        kinds.zip(0..).map(|((kind, shape), seed)| settings(&kind, shape, &seed.to_string())).collect();
    all.par_iter().map(generate).collect()
});

/// Prints each world's settings as it comes, so a failure's output ends with the world at fault.
fn worlds() -> impl Iterator<Item = &'static Atlas> {
    WORLDS.iter().inspect(|atlas| println!("{:?}", atlas.settings))
}

fn default_sized_worlds() -> impl Iterator<Item = &'static Atlas> {
    worlds().filter(|atlas| [atlas.settings.width, atlas.settings.height] == SHAPES[0][..2])
}

/// The rules that hold of any world, however it was made.
fn assert_sound(atlas: &Atlas) {
    assert_eq!(atlas.check(), Ok(()));
    rivers::assert_rivers_run_downhill(atlas);
    rivers::assert_rivers_end_in_water(atlas);
    rivers::assert_lakes_are_level(atlas);
    cities::assert_well_placed(atlas);
    routes::assert_one_network(atlas);
    routes::assert_sound_routes(atlas);
}

fn is_of_islands(atlas: &Atlas) -> bool {
    ["archipelago", "island_chain"].contains(&atlas.settings.world_type.as_str())
}
