//! The end of stage 4: finds the ranges, forests, bays and capes that deserve names.

use std::{cmp::Reverse, f32::consts::TAU};

use burgage_atlas::{Feature, FeatureKind};

use super::{AtlasDraft, Recipe, landform_scale};
use crate::{
    prelude::*,
    tools::{
        raster::{self, heading, nearest_cell, point},
        regions::bodies,
    },
};

/// The elevation at which a range begins.
const FOOTHILLS: f32 = 0.27;
/// In cells.
const LEAST_RANGE: usize = 40;
const LEAST_FOREST: usize = 220;
const LEAST_LAND_FOR_CAPES: u32 = 400;
/// How many cells round a bay or a cape are looked at, and how far apart two of them are.
const OUTLOOK: f32 = 9.0;
const APART: f32 = 26.0;
/// The least share of that outlook that is land round a bay, and sea round a cape.
const ENCLOSED: f32 = 0.66;

pub(super) fn chart_features(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let (atlas, content) = (&draft.0, &recipe.content);
    let is_wooded = burgage_content::IdMap::from_fn(&content.biomes, |biome| content.is_wooded(biome));
    let is_sea = |cell: Cell| *atlas.surface.clamped(cell) == Surface::Sea;
    let is_forest = |cell: Cell| {
        atlas.surface[cell] == Surface::Land
            && is_wooded[atlas.biomes[cell]]
            && atlas.elevation[cell] < FOOTHILLS
    };
    let is_headland = |cell: Cell| {
        atlas.landmass_at[cell]
            .is_some_and(|land| atlas.landmasses[land.index()].cells >= LEAST_LAND_FOR_CAPES)
            && cell.neighbours4().into_iter().any(is_sea)
    };
    let is_inshore = |cell: Cell| {
        (cell.x + cell.y) % 2 == 0 && atlas.elevation[cell] > -0.3 && Area::around(cell, 2).iter().all(is_sea)
    };
    let features = tracts(atlas, FeatureKind::Range, LEAST_RANGE, |cell| atlas.elevation[cell] >= FOOTHILLS)
        .chain(tracts(atlas, FeatureKind::Forest, LEAST_FOREST, is_forest))
        .chain(most_enclosed(atlas, FeatureKind::Bay, is_inshore, |cell| !is_sea(cell)))
        .chain(most_enclosed(atlas, FeatureKind::Cape, is_headland, is_sea));
    draft.0.features = Arc::new(features.collect());
}

/// The large connected tracts of some kind of country, the largest first.
fn tracts(
    atlas: &Atlas,
    kind: FeatureKind,
    least: usize,
    belongs: impl Fn(Cell) -> bool + Sync,
) -> impl Iterator<Item = Feature> {
    let least = (least as f32 * landform_scale(atlas.cells()).max(0.5)) as usize;
    let mut tracts = bodies(atlas.cells(), belongs);
    tracts.retain(|tract| tract.len() >= least);
    tracts.sort_by_key(|tract| Reverse(tract.len()));
    tracts.into_iter().map(move |tract| {
        let mean = |of: &dyn Fn(Vec2) -> Vec2| {
            tract.iter().map(|&cell| of(point(cell))).sum::<Vec2>() / tract.len() as f32
        };
        let middle = mean(&|at| at);
        // Doubling each angle lets opposite ends add up, and halving the sum's gives the long axis.
        let (doubled, spread) =
            (mean(&|at| (at - middle).rotate(at - middle)), mean(&|at| (at - middle) * (at - middle)));
        let reach = heading(libm::atan2f(doubled.y, doubled.x) / 2.0) * 1.6 * spread.element_sum().sqrt();
        let heart = tract
            .iter()
            .copied()
            .min_by_key(|&cell| point(cell).distance_squared(middle) as u32)
            .unwrap_or_default();
        Feature { kind, name: Default::default(), heart, reach }
    })
}

/// The candidates that have most of the other element round them, well apart from each other.
fn most_enclosed(
    atlas: &Atlas,
    kind: FeatureKind,
    is_candidate: impl Fn(Cell) -> bool + Sync,
    encloses: impl Fn(Cell) -> bool + Sync,
) -> Vec<Feature> {
    let outlook: Vec<_> = (0..24)
        .map(|ray| heading(ray as f32 * TAU / 24.0) * OUTLOOK * if ray % 2 == 0 { 1.0 } else { 0.65 })
        .collect();
    let counts = raster::compute(atlas.cells(), |cell| {
        if is_candidate(cell) {
            outlook.iter().filter(|&&by| encloses(nearest_cell(point(cell) + by))).count() as u8
        } else {
            0
        }
    });
    let mut best: Vec<_> =
        counts.iter().filter(|&(_, &count)| f32::from(count) >= ENCLOSED * outlook.len() as f32).collect();
    best.sort_by_key(|&(_, &count)| Reverse(count));
    let (mut found, apart) = (Vec::<Feature>::new(), APART * landform_scale(atlas.cells()).max(1.0));
    for (heart, _) in best {
        if found.iter().all(|other| other.heart.distance(heart) > apart) {
            found.push(Feature { kind, name: Default::default(), heart, reach: Vec2::X * OUTLOOK });
        }
    }
    found
}
