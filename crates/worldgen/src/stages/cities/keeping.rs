//! Puts the towns of an earlier world back, each in its old cell or the best one near it.

use burgage_atlas::{KeptTown, Places};
use rayon::prelude::*;

use super::{Placing, Rule};
use crate::{prelude::*, stages::survey::Survey};

/// How many cells a town may move.
const SLIDE: i32 = 16;
/// On land of fewer cells than this a town must be a port, as there may be no room for another.
const SMALL_LAND: u32 = 400;
/// How many cells a town would move so as to stay a port, and to keep its fresh water.
const WORTH_OF_SEA: f32 = 7.0;
const WORTH_OF_FRESH_WATER: f32 = 5.0;

pub(super) fn place_kept(
    placing: &mut Placing,
    atlas: &Atlas,
    content: &Content,
    rule: &Rule,
    survey: &Survey,
    kept: &Places,
) {
    let mut towns: Vec<_> = kept.towns.iter().enumerate().collect();
    towns.sort_by_key(|(_, town)| !town.is_pinned);
    towns.truncate(atlas.settings.cities as usize);
    let choices = |town: &KeptTown| {
        let cost = |cell: Cell| {
            rule.weight(cell).filter(|&weight| weight > 0.0)?;
            if atlas.landmasses[rule.landmass(cell).index()].cells < SMALL_LAND && !survey.by_sea(cell) {
                return None;
            }
            if town.is_pinned {
                return Some(cell.distance(town.cell));
            }
            let habitability = content.biomes[atlas.biomes[cell]].habitability.get();
            let lost = WORTH_OF_SEA * f32::from(town.is_port && !survey.by_sea(cell))
                + WORTH_OF_FRESH_WATER * f32::from(town.has_fresh_water && !survey.has_fresh_water(cell));
            (habitability * 300.0 >= f32::from(town.habitability)).then(|| cell.distance(town.cell) + lost)
        };
        let near = Area::around(town.cell, if town.is_pinned { Places::PIN_LEEWAY } else { SLIDE });
        let mut costs: Vec<_> =
            near.intersection(atlas.cells()).iter().filter_map(|cell| Some((cost(cell)?, cell))).collect();
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        costs
    };
    let mut towns: Vec<_> =
        towns.into_par_iter().map(|(origin, town)| (origin, town.is_pinned, choices(town))).collect();
    // A town that must move never takes the room of one that need not.
    towns.sort_by_key(|(_, is_pinned, choices)| (!is_pinned, choices.first().map(|best| best.0.to_bits())));
    for (origin, is_pinned, choices) in towns {
        if let Some((_, cell)) = choices.into_iter().find(|&(_, cell)| placing.is_open(cell)) {
            placing.keep(cell, origin, is_pinned);
        }
    }
}
