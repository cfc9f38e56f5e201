//! Stage 1: the shape of the land and the sea floor.
//!
//! Lands grow limb by limb, mountain ranges and island chains are drawn across them, noise breaks up the
//! coasts, the sea rises to its share of the map, and rain cuts valleys.

mod coast;
mod erosion;
mod heights;
mod lands;
mod ranges;
mod warping;

use burgage_content::{Span, schema::WorldType};

pub(super) use self::erosion::{erode_land, scoop_basins};
use super::{AtlasDraft, Recipe, landform_scale};
use crate::{prelude::*, tools::raster};

/// The least height of land, and the least depth of sea.
const SHORE_HEIGHT: f32 = 0.001;

struct Brief<'a> {
    seed: Seed,
    cells: Area<Cell>,
    kind: &'a WorldType,
    sea_share: f32,
}

impl Brief<'_> {
    /// From the first cell to the last.
    fn extent(&self) -> Vec2 {
        raster::point(self.cells.max())
    }

    fn sea_cells(&self) -> usize {
        (self.cells.len() as f32 * self.sea_share) as usize
    }

    fn land_cells(&self) -> f32 {
        self.cells.len() as f32 * (1.0 - self.sea_share)
    }

    fn scale(&self) -> f32 {
        landform_scale(self.cells)
    }

    /// How far a point is inside the map.
    #[inline]
    fn inset(&self, at: Vec2) -> f32 {
        at.min(self.extent() - at).min_element()
    }

    /// A count from a span that is meant for the default map, fitted to this one.
    fn count(&self, purpose: &str, span: Span<u8>) -> f32 {
        let choices = usize::from(span.most - span.least) + 1;
        (usize::from(span.least) + self.seed.branch(purpose).below(choices)) as f32 * self.scale()
    }
}

pub(super) fn raise_land(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    let brief = Brief {
        seed: atlas.seed.branch("relief"),
        cells: atlas.settings.cells(),
        kind: &recipe.content.world_types[recipe.world_type],
        sea_share: atlas.settings.sea_percent as f32 / 100.0,
    };
    let mut outline = warping::outline(&lands::sketch(&brief), &brief);
    coast::flood(&mut outline, brief.sea_cells());
    let mut uplift = ranges::raise_ranges(&mut outline, &brief);
    ranges::raise_island_chains(&mut outline, &mut uplift, &brief);
    let is_land = coast::settle(&mut outline, &brief);

    atlas.elevation = Arc::new(heights::elevation(&is_land, &outline, &uplift, &brief));
    atlas.surface = Arc::new(is_land.map(|&is_land| if is_land { Surface::Land } else { Surface::Sea }));
}
