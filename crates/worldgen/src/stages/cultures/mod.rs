//! Stage 6: cultures spread from their first cities, and name everything in their own languages.

mod facts;
mod names;
mod peoples;

use burgage_atlas::CultureId;

pub(crate) use self::names::Namer;
pub(super) use self::names::name_places;
use super::{AtlasDraft, Recipe, landform_scale};
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, ramp},
        spread::{Spread, along},
    },
};

/// The cost of a step for a spreading culture. Borders form where it is highest: straits, mountains and deserts.
const OPEN_LAND: f32 = 4.0;
const WASTE: f32 = 10.0;
const HEIGHTS: f32 = 50.0;
const WHIM: f32 = 8.0;
const WATER: u8 = 40;

pub(super) fn spread_cultures(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let (atlas, content) = (&mut draft.0, &recipe.content);
    let seed = atlas.seed.branch("cultures");
    let hearths = hearths(atlas, content, seed.branch("hearths"));
    let spread = spread_from(&hearths, atlas, content, seed.branch("borders"));
    let culture = |cell| spread.reach(cell).map(|reach| CultureId(reach.source.into()));

    let is_land = |cell| atlas.surface[cell] == Surface::Land;
    atlas.culture_at =
        Arc::new(raster::compute(atlas.cells(), |cell| culture(cell).filter(|_| is_land(cell))));
    atlas.sites.iter_mut().for_each(|site| site.culture = culture(site.cell).unwrap_or_default());
    atlas.cultures = Arc::new(peoples::at_hearths(&hearths, atlas, content, seed));
}

/// The city where each culture starts. Each is far from those before it.
fn hearths(atlas: &Atlas, content: &Content, seed: Seed) -> Vec<Cell> {
    let count = content.world.cultures.at(atlas.sites.len() as f32).round() as usize;
    let mut cities: Vec<_> = atlas.sites.iter().map(|site| (site.cell, atlas.cells().len() as f32)).collect();
    // Randomness and the amount of land nearby stop them all being on remote islands.
    let appeal = |&(cell, remoteness): &(Cell, f32)| {
        let land = atlas.landmass_at[cell].map_or(0, |land| atlas.landmasses[land.index()].cells);
        remoteness * (1.0 + 0.6 * seed.at(cell).unit()) * (1.0 + ramp(200.0, 2000.0, land as f32))
    };
    let mut hearths = Vec::new();
    for _ in 0..count.max(1) {
        let Some((hearth, _)) = cities.iter().copied().max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else {
            break;
        };
        hearths.push(hearth);
        cities.retain(|&(cell, _)| cell != hearth);
        cities.iter_mut().for_each(|(cell, remoteness)| *remoteness = remoteness.min(cell.distance(hearth)));
    }
    hearths
}

fn spread_from(hearths: &[Cell], atlas: &Atlas, content: &Content, seed: Seed) -> Spread {
    let whims = Fractal::new(seed, 32.0 * landform_scale(atlas.cells()), 8.0, 0.8).over(atlas.cells());
    let tolls = raster::compute(atlas.cells(), |cell| {
        if atlas.surface[cell] != Surface::Land {
            return WATER;
        }
        let waste = 1.0 - content.biomes[atlas.biomes[cell]].habitability.get();
        let height = ramp(0.15, 0.7, atlas.elevation[cell]);
        (OPEN_LAND + WASTE * waste + HEIGHTS * height + WHIM * ramp(-0.4, 0.6, whims[cell])) as u8
    });
    Spread::new(atlas.cells(), hearths, |cell, dir: Dir| Some(along(dir, tolls[cell.step(dir)].into())))
}
