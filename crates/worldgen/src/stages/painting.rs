//! Replays the strokes that paint rain, woods and ore.

use burgage_atlas::{Brush, Deposit, Stroke};

use super::{AtlasDraft, Recipe, climate::wood_for};
use crate::{
    prelude::*,
    tools::footprint::{covered, footprint},
};

/// What one stroke adds to the rainfall, or takes from it.
const WETTING: f32 = 0.4;
/// The share of the cells under a stroke of ore that get a deposit, besides those at which it begins.
const ORE_DENSITY: f32 = 0.03;

/// The cells that a stroke covers, each with its strength there.
fn cells_under(stroke: &Stroke, atlas: &Atlas) -> Vec<(Cell, f32)> {
    covered(&footprint(stroke, atlas.cells(), atlas.seed.branch("relief"))).collect()
}

pub(super) fn paint_rain(mut draft: ResMut<AtlasDraft>) {
    let atlas = &mut draft.0;
    for stroke in atlas.settings.edits.strokes.clone() {
        let change = match stroke.brush {
            Brush::Wet => WETTING,
            Brush::Dry => -WETTING,
            _ => continue,
        };
        for (cell, strength) in cells_under(&stroke, atlas) {
            let rainfall = &mut Arc::make_mut(&mut atlas.climate)[cell].rainfall;
            *rainfall = (*rainfall + change * strength).clamp(0.0, 1.0);
        }
    }
}

/// A later stroke of drought takes a painted wood away again.
pub(super) fn paint_woods_and_ore(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let (atlas, content) = (&mut draft.0, &recipe.content);
    let wild = atlas.biomes.clone();
    for stroke in atlas.settings.edits.strokes.clone() {
        match &stroke.brush {
            Brush::Wood | Brush::Dry => {
                for (cell, _) in cells_under(&stroke, atlas) {
                    let wood = wood_for(atlas, content, cell).filter(|_| stroke.brush == Brush::Wood);
                    Arc::make_mut(&mut atlas.biomes)[cell] = wood.unwrap_or(wild[cell]);
                }
            }
            Brush::Ore(id) => {
                let Some(resource) = content.resources.find(id) else { continue };
                let seed = atlas.seed.branch("painted ore").branch(id);
                let is_seam = |&cell: &Cell| {
                    atlas.surface[cell] == Surface::Land
                        && (cell == stroke.path[0] || seed.at(cell).unit() < ORE_DENSITY)
                };
                let seams: Vec<_> =
                    cells_under(&stroke, atlas).into_iter().map(|(cell, _)| cell).filter(is_seam).collect();
                atlas.add_deposits(seams.into_iter().map(|cell| Deposit { cell, resource }));
            }
            _ => {}
        }
    }
}
