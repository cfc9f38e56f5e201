//! Stage 1: the shape of the land and the sea floor.
//!
//! Lands grow limb by limb, noise breaks up their coasts, and ranges rise where plates meet. None of that depends on
//! the sea's level, which is set next. Then come the player's strokes, and rain cuts valleys.

mod coast;
mod erosion;
mod heights;
mod islands;
mod lands;
mod picture;
mod plates;
mod sculpting;
mod warping;

use burgage_atlas::Base;
use burgage_content::{Span, schema::WorldType};

pub(super) use self::erosion::{erode_land, scoop_basins};
use super::{AtlasDraft, DugLakes, Recipe, landform_scale};
use crate::{
    prelude::*,
    tools::raster::{self, Raster},
};

/// The least height of land, and the least depth of sea.
const SHORE_HEIGHT: f32 = 0.001;

struct Brief<'a> {
    seed: Seed,
    cells: Area<Cell>,
    kind: &'a WorldType,
    /// The share of sea that the lands are drawn for.
    usual_sea: f32,
    /// Against 1 for the usual.
    mountains: f32,
}

impl Brief<'_> {
    /// From the first cell to the last.
    fn extent(&self) -> Vec2 {
        raster::point(self.cells.max())
    }

    fn land_cells(&self) -> f32 {
        self.cells.len() as f32 * (1.0 - self.usual_sea)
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

struct Terrain {
    /// Roughly how many cells each cell is inland.
    outline: Raster,
    /// How high each cell would be as land, away from any shore.
    heights: Raster,
}

pub(super) fn raise_land(mut commands: Commands, mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    let (settings, edits) = (&atlas.settings, &atlas.settings.edits);
    let brief = Brief {
        seed: atlas.seed.branch("relief"),
        cells: settings.cells(),
        kind: &recipe.content.world_types[recipe.world_type],
        usual_sea: settings.usual_sea(&recipe.content) as f32 / 100.0,
        mountains: settings.mountains as f32 / 100.0,
    };
    let sea_cells = brief.cells.len() * settings.sea_percent as usize / 100;
    let mut terrain = match &edits.base {
        Base::Generated => generated(&brief, sea_cells),
        Base::Picture(picture) => picture::terrain(picture, &brief, settings.sea_percent),
        Base::OpenSea => Terrain {
            outline: Grid::filled(brief.cells, -60.0),
            heights: heights::inland(&Grid::filled(brief.cells, 0.0), &brief),
        },
    };
    let mut is_meant = sculpting::apply(edits, &mut terrain, &brief);
    if edits.base != Base::Generated {
        is_meant.values_mut().fill(true);
    }
    let is_land = coast::land(&terrain.outline);
    let pools = is_land.positions_of(true).filter(|&cell| terrain.outline[cell] < 0.0 && is_meant[cell]);
    commands.insert_resource(DugLakes(pools.collect()));
    atlas.elevation = Arc::new(heights::elevation(&is_land, &terrain, &brief));
    atlas.surface = Arc::new(is_land.map(|&is_land| if is_land { Surface::Land } else { Surface::Sea }));
}

fn generated(brief: &Brief, sea_cells: usize) -> Terrain {
    let mut outline = warping::outline(&lands::sketch(brief), brief);
    let mut uplift = plates::raise_ranges(&mut outline, brief);
    islands::raise_chains(&mut outline, &mut uplift, brief);
    coast::settle(&mut outline, sea_cells);
    Terrain { outline, heights: heights::inland(&uplift, brief) }
}
