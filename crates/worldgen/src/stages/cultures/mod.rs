//! Stage 6: cultures spread from their first cities, and name everything in their own languages.

mod facts;
mod inheriting;
mod names;
mod peoples;

use burgage_atlas::{CultureId, Places};

pub(crate) use self::names::Namer;
pub(super) use self::{
    inheriting::{inherit_dungeon_names, inherit_names},
    names::name_places,
};
use super::{AtlasDraft, Kept, Origins, Recipe, landform_scale};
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

pub(super) fn spread_cultures(
    mut draft: ResMut<AtlasDraft>,
    recipe: Res<Recipe>,
    kept: Res<Kept>,
    origins: Res<Origins>,
) {
    let (atlas, content, kept) = (&mut draft.0, &recipe.content, &*kept.0);
    let seed = atlas.seed.branch("cultures");
    let old: Vec<_> = origins.0.iter().map(|&origin| kept.towns[origin?].culture).collect();
    let hearths = hearths(atlas, content, kept, &old, seed.branch("hearths"));
    let spread = spread_from(&hearths, atlas, content, seed.branch("borders"));
    let culture = |cell| spread.reach(cell).map(|reach| CultureId(reach.source.into()));
    let is_land = |cell| atlas.surface[cell] == Surface::Land;
    let mut culture_at = raster::compute(atlas.cells(), |cell| culture(cell).filter(|_| is_land(cell)));
    // A border that has moved a little changes no town's people.
    let keeps_borders = kept.peoples_asked == atlas.settings.peoples;
    for (site, old) in atlas.sites.iter_mut().zip(old) {
        let old =
            old.filter(|old| keeps_borders && old.index() < hearths.len() && !hearths.contains(&site.cell));
        site.culture = old.or(culture(site.cell)).unwrap_or_default();
        if culture_at[site.cell] != Some(site.culture) {
            Area::around(site.cell, 2).iter().for_each(|cell| culture_at[cell] = culture_at[cell].and(old));
        }
    }
    atlas.culture_at = Arc::new(culture_at);
    atlas.cultures = Arc::new(peoples::at_hearths(&hearths, atlas, content, seed));
}

/// The city where each culture starts. A kept one starts where it did, and a new one far from those before it.
fn hearths(
    atlas: &Atlas,
    content: &Content,
    kept: &Places,
    old: &[Option<CultureId>],
    seed: Seed,
) -> Vec<Cell> {
    let asked = atlas.settings.peoples;
    let usual = content.world.cultures.at(atlas.sites.len() as f32).round() as usize;
    let count = asked
        .map_or(usual.max(if kept.peoples_asked.is_none() { kept.peoples.len() } else { 0 }), |count| {
            count as usize
        });
    let mut cities: Vec<_> = atlas
        .sites
        .iter()
        .zip(old)
        .map(|(site, &old)| (site.cell, old, atlas.cells().len() as f32))
        .collect();
    // Randomness and the amount of land nearby stop them all being on remote islands.
    let appeal = |cell: Cell, remoteness: f32| {
        let land = atlas.landmass_at[cell].map_or(0, |land| atlas.landmasses[land.index()].cells);
        remoteness * (1.0 + 0.6 * seed.at(cell).unit()) * (1.0 + ramp(200.0, 2000.0, land as f32))
    };
    let mut hearths = Vec::new();
    for id in (0..count.max(1) as u32).map(CultureId) {
        let old_home = kept.peoples.get(id.index()).map(|people| people.0);
        let own = cities.iter().filter(|city| city.1 == Some(id));
        let own = old_home.and_then(|home| own.min_by_key(|city| city.0.steps_to(home)));
        // A people that nobody asked for takes no town from another.
        let may_take = asked.is_some() || old_home.is_some() || hearths.is_empty();
        let free = cities.iter().filter(|city| may_take || city.1.is_none());
        let fresh = || {
            free.max_by(|a, b| {
                a.1.is_none().cmp(&b.1.is_none()).then(appeal(a.0, a.2).total_cmp(&appeal(b.0, b.2)))
            })
        };
        let Some(&(hearth, ..)) = own.or_else(fresh) else { break };
        hearths.push(hearth);
        cities.retain(|city| city.0 != hearth);
        cities.iter_mut().for_each(|city| city.2 = city.2.min(city.0.distance(hearth)));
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
