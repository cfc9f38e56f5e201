//! Towns grown without an economy, on a flat coast.

use burgage_grid::Grid;
use burgage_layout::{Lot, Site, SiteTile, Siting, Surroundings, WARD_REACH, WardPurpose};

use super::*;

const HOMES: [&str; 6] = ["hut", "cottage", "house", "townhouse", "house", "townhouse"];

/// The sea lies east of this.
const SHORE: i32 = 824;

fn site(content: &Content, number: usize, area: Area<Tile>) -> Site {
    let ground = Grid::from_fn(area, |tile| if tile.x > SHORE { SiteTile::Sea } else { SiteTile::Land });
    let relief = Grid::from_fn(area, |tile| (SHORE - 40 - tile.x) as f32);
    let style = content.styles.ids().cycle().nth(number).unwrap();
    Site { seed: Seed::from_text("town").with(number as u64), centre: area.centre(), style, ground, relief }
}

/// Homes, and by turns every other kind of building. The number picks the culture as well as the plan.
pub(crate) fn town(content: &Content, number: usize, buildings: usize) -> Town {
    let mut town = Town::plan(&site(content, number, Area::new(Tile::new(640, 960), 288, 288)), content);
    let homes = HOMES.iter().cycle().map(|home| content.buildings.require(home).unwrap());
    let kinds = content.buildings.ids().cycle().zip(homes).flat_map(<[_; 2]>::from);
    for (kind, turn) in kinds.zip(0..4 * buildings as u32) {
        town.set_wealth((number as u32 + turn / 7) as u8 % 4);
        if let Some(id) = town.begin(content, kind, turn) {
            town.set_progress(id, 100, turn);
        }
        if town.buildings().count() == buildings {
            break;
        }
    }
    town
}

/// Adds two great works in wards of their own, and then the other kinds that a town lacks.
pub(crate) fn complete(town: &mut Town, content: &Content, number: usize) {
    let (great, common): (Vec<_>, Vec<_>) =
        content.buildings.ids().partition(|&id| content.buildings[id].great);
    let raise = |town: &mut Town, kind| {
        // What works the land needs a yard, which the last small lots of a full town do not leave.
        let suits = |lot: &Lot| content.buildings[kind].land.is_none() || lot.area.len() >= 80;
        let siting = Siting { suits: Some(&suits), ..Siting::default() };
        town.begin_at(content, kind, siting, 900).into_iter().for_each(|id| town.set_progress(id, 100, 900));
    };
    for &kind in great.iter().cycle().skip(2 * number).take(2) {
        town.ward_sites(|tile| (tile.x < SHORE).then_some(0.0)).into_iter().find(|&heart| {
            let site = &site(content, number, Area::around(heart, WARD_REACH));
            let purpose = WardPurpose { district: None, has_precinct: true };
            town.add_ward(Surroundings { site, neighbours: &[], content, turn: 900 }, purpose)
        });
        raise(town, kind);
    }
    for &kind in common.iter().cycle().skip(9 * number).take(common.len()) {
        if town.in_use(kind).is_empty() {
            raise(town, kind);
        }
    }
}
