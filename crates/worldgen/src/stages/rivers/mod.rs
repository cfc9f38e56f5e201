//! Stage 3: lakes in the hollows, and rivers wherever enough rain has gathered.

mod course;
mod lakes;
mod network;

use super::{AtlasDraft, DugLakes, Recipe, climate::fittest_biome, landform_scale};
use crate::{
    prelude::*,
    tools::{drainage::Drainage, raster},
};

/// A river adds this much to the rainfall of its valley.
const VALLEY_RAINFALL: f32 = 0.36;
/// Only a river this many tiles wide does so.
const WATERING_WIDTH: f32 = 4.0;

/// Lakes and rivers share one drainage seed, or a lake could spill at a different level in each.
fn drainage_seed(atlas: &Atlas) -> Seed {
    atlas.seed.branch("drainage")
}

/// Leaves the bed of each lake at 0, so that the next system drains all of it through one outlet.
pub(super) fn fill_lakes(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>, dug: Res<DugLakes>) {
    let atlas = &mut draft.0;
    let levels = Drainage::of(&atlas.elevation, drainage_seed(atlas)).filled(&atlas.elevation);
    atlas.surface = Arc::new(lakes::flood_hollows(atlas, &levels, recipe.content.world.lake_share, &dug.0));

    let beds = Arc::make_mut(&mut atlas.elevation).values_mut().iter_mut().zip(atlas.surface.values());
    beds.filter(|(_, surface)| **surface == Surface::Lake).for_each(|(bed, _)| *bed = 0.0);
    Arc::make_mut(&mut atlas.deposits).retain(|deposit| atlas.surface[deposit.cell] == Surface::Land);
}

/// Also levels every hollow, lake or not, so that no water has to climb.
pub(super) fn run_rivers(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    let drainage = Drainage::of(&atlas.elevation, drainage_seed(atlas));
    atlas.elevation = Arc::new(drainage.filled(&atlas.elevation));

    // Flow is scaled so that 1 is the least that makes a river.
    let catchment = f32::from(recipe.content.world.river_catchment.max(1)) * landform_scale(atlas.cells());
    let flow = drainage.gather(atlas.climate.map(|climate| (0.08 + 0.92 * climate.rainfall) / catchment));
    let streams = network::trace(&drainage, &flow, &atlas.surface);
    atlas.rivers = Arc::new(course::draw(atlas, streams, &flow));
}

/// Greens the banks of great rivers in dry country.
pub(super) fn water_valleys(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    let (rivers, cells) = (atlas.rivers.clone(), atlas.cells());
    let reaches = rivers.iter().flat_map(|river| river.cells.iter().zip(course::widths_by_cell(river)));
    for (&reach, _) in reaches.filter(|&(_, width)| width >= WATERING_WIDTH) {
        for cell in Area::around(reach, 1).intersection(cells).iter() {
            let watered = VALLEY_RAINFALL - 0.1 * raster::point(cell).distance(raster::point(reach));
            if atlas.climate[cell].rainfall < watered {
                Arc::make_mut(&mut atlas.climate)[cell].rainfall = watered;
                Arc::make_mut(&mut atlas.biomes)[cell] = fittest_biome(atlas, &recipe.content, cell);
            }
        }
    }
}
