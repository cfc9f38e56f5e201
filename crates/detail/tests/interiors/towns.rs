//! Towns grown without an economy, on a flat coast.

use burgage_grid::Grid;
use burgage_layout::{Site, SiteTile};

use super::*;

const HOMES: [&str; 6] = ["hut", "cottage", "house", "townhouse", "house", "townhouse"];

/// Homes, and by turns every other kind of building. The number picks the culture as well as the plan.
pub(crate) fn town(content: &Content, number: usize, buildings: usize) -> Town {
    let (seed, area) =
        (Seed::from_text("town").with(number as u64), Area::new(Tile::new(640, 960), 288, 288));
    let centre = area.centre();
    let ground =
        Grid::from_fn(area, |tile| if tile.x > centre.x + 40 { SiteTile::Sea } else { SiteTile::Land });
    let relief = Grid::from_fn(area, |tile| (centre.x - tile.x) as f32);
    let style = content.styles.ids().cycle().nth(number).unwrap();
    let mut town = Town::plan(&Site { seed, centre, style, ground, relief }, content);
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
