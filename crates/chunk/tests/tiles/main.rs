//! Properties of the tiles of generated worlds.

mod roads;
mod sameness;
mod wilds;

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use burgage_atlas::{Fields, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::Content;
use burgage_grid::{Cell, Seed};
use burgage_layout::Town;

/// Small worlds of every type, from the least sea to the most, without towns.
static WORLDS: LazyLock<Vec<Sources>> = LazyLock::new(|| (0..8).map(world).collect());

/// Some of the same worlds, with a walled town on each site.
static SETTLED: LazyLock<Vec<Sources>> = LazyLock::new(|| WORLDS[..3].iter().map(settled).collect());

fn world(number: usize) -> Sources {
    let content = Content::built_in();
    let (_, world_type) = content.world_types.iter().cycle().nth(number).unwrap();
    let settings = WorldSettings {
        width: [72, 64, 96, 32][number % 4],
        height: [64, 96, 48][number % 3],
        cities: 8,
        sea_percent: [40, 20, 60, 90, 75][number % 5],
        world_type: world_type.id.clone(),
        ..WorldSettings::new(&format!("tiles {number}"))
    };
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    Sources { content, fields: Arc::new(Fields::new(Arc::new(atlas))), towns: Vec::new() }
}

fn settled(wild: &Sources) -> Sources {
    let Sources { content, fields, .. } = wild;
    let build = |city| {
        let mut town = Town::plan(&survey(fields, content, city), content);
        for kind in content.buildings.ids().cycle().take(120) {
            if let Some(building) = town.begin(content, kind, 0) {
                town.set_progress(building, 100, 1);
            }
        }
        town.set_wall_progress(100, 1);
        Arc::new(town)
    };
    Sources { towns: fields.atlas().city_ids().map(build).collect(), ..wild.clone() }
}

/// Cells from all over a world and just beyond it, and those at the heart of its cities.
fn some_cells(sources: &Sources, count: u64) -> Vec<Cell> {
    let atlas = sources.fields.atlas();
    let area = atlas.cells().grown(1);
    let scattered = (0..count).map(|n| area.position_of(Seed::from_text("cells").with(n).below(area.len())));
    scattered.chain(atlas.sites.iter().map(|site| site.cell)).collect()
}
