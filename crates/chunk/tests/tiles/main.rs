//! Properties of the tiles of generated worlds.
//!
//! `BURGAGE_SEEDS=10` tries each shape of world with that many seeds instead of one.

mod entrances;
mod landmarks;
mod roads;
mod sameness;
mod towns;
mod wilds;

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use burgage_atlas::{Atlas, Fields, Surface, WorldSettings};
use burgage_chunk::{MARGIN, Sources, TileCache};
use burgage_content::Content;
use burgage_grid::{Area, Cell, Coord, Seed, Tile};
use rayon::prelude::*;

/// Width, height, percentage of sea and number of cities.
/// The count is odd, so over several seeds each shape is tried with every world type.
const SHAPES: [[u32; 4]; 9] = [
    [72, 64, 40, 6],
    [96, 96, 60, 8],
    [64, 48, 20, 2000],
    [128, 96, 90, 8],
    [32, 32, 20, 2000],
    [32, 32, 90, 1],
    [512, 32, 75, 6],
    [32, 160, 20, 3],
    [160, 160, 60, 6],
];

/// Worlds of every type and the extreme settings, without towns.
static WORLDS: LazyLock<Vec<Sources>> = LazyLock::new(|| {
    let seeds = std::env::var("BURGAGE_SEEDS").map_or(1, |count| count.parse().expect("a number of seeds"));
    (0..seeds * SHAPES.len()).into_par_iter().map(world).collect()
});

/// The same worlds with a town on each site, from a hamlet to a walled city.
static SETTLED: LazyLock<Vec<Sources>> = LazyLock::new(|| WORLDS.iter().map(towns::settled).collect());

/// The same again, once their towns have founded daughters and gone on growing.
static COLONISED: LazyLock<Vec<Sources>> = LazyLock::new(|| SETTLED.iter().map(towns::colonised).collect());

fn world(number: usize) -> Sources {
    let content = Content::built_in();
    let (_, world_type) = content.world_types.iter().cycle().nth(number).unwrap();
    let [width, height, sea_percent, cities] = SHAPES[number % SHAPES.len()];
    let (world_type, base) = (world_type.id.clone(), WorldSettings::new(&format!("tiles {number}")));
    let settings = WorldSettings { width, height, sea_percent, cities, world_type, ..base };
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    Sources::new(content, Arc::new(Fields::new(Arc::new(atlas))), Vec::new())
}

/// Cells from all over a world and just beyond it, and those at the heart of its cities.
fn some_cells(sources: &Sources, count: u64) -> Vec<Cell> {
    let atlas = sources.fields.atlas();
    let area = atlas.cells().grown(1);
    let scattered = (0..count).map(|n| area.position_of(Seed::from_text("cells").with(n).below(area.len())));
    scattered.chain(atlas.sites.iter().map(|site| site.cell)).collect()
}
