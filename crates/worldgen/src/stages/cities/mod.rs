//! Stage 5: places the cities. Those that are kept come first, then one on each continent, and the rest by chance.

mod keeping;
mod placing;
mod riches;
mod rule;

use burgage_atlas::Base;

use self::placing::Placing;
pub(crate) use self::{
    riches::{around as riches_round, deposits_in},
    rule::{Rule, SPACING},
};
use super::{AtlasDraft, Kept, Origins, Recipe, survey::Survey};
use crate::prelude::*;

/// On open sea, all the cities that are wanted stand once land covers this share of the map.
const FULL_LAND: f32 = 0.35;

pub(super) fn place_cities(
    mut commands: Commands,
    mut draft: ResMut<AtlasDraft>,
    recipe: Res<Recipe>,
    survey: Res<Survey>,
    kept: Res<Kept>,
) {
    let (atlas, kept) = (&draft.0, &*kept.0);
    let rule = Rule::new(atlas, &recipe.content, &survey);
    let is_spared = |cell: Cell| kept.cleared.iter().all(|cleared| cleared.steps_to(cell) > SPACING);
    let candidates = rule.draw_lots(atlas.seed.branch("cities"), |cell| f32::from(is_spared(cell)));
    let mut placing = Placing::new(atlas, &rule, &survey, &candidates);
    keeping::place_kept(&mut placing, atlas, &recipe.content, &rule, &survey, kept);
    placing.join_up(&candidates);
    for (landmass, land) in (0..).map(burgage_atlas::LandmassId).zip(atlas.landmasses.iter()) {
        if land.kind == LandmassKind::Continent {
            placing.make_sure_of(landmass);
        }
    }
    let wanted = wanted(atlas);
    for &cell in &candidates {
        if placing.count() >= wanted {
            break;
        }
        placing.pick(cell);
    }
    let (sites, origins) = placing.finish().map(|(cell, origin)| (rule.site(cell), origin)).unzip();
    commands.insert_resource(Origins(origins));
    draft.0.sites = sites;
}

/// Drawn land gains its towns as it grows, or the first island would get them all.
fn wanted(atlas: &Atlas) -> usize {
    let land =
        atlas.landmasses.iter().map(|land| land.cells).sum::<u32>() as f32 / atlas.cells().len() as f32;
    let share = if atlas.settings.edits.base == Base::OpenSea { (land / FULL_LAND).min(1.0) } else { 1.0 };
    (atlas.settings.cities as f32 * share).ceil() as usize
}
