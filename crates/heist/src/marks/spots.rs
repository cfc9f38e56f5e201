//! Particular places within a building, and what they are called.

use burgage_actors::is_clear;
use burgage_content::schema::{Goal, Nature};
use burgage_layout::Way;

use super::Mark;
use crate::prelude::*;

/// A prize in a yard stands this far inside the wall, off the guards' walk.
const YARD_MARGIN: i32 = 3;

/// Where in a mark a kind of deed is done. A house that lacks a cell or a yard has its best bed for those.
pub(crate) fn spot_for(goal: Goal, mark: &Mark, tiles: &TileMap) -> Option<Spot> {
    let (interior, content) = (tiles.sources().interior(mark.place)?, tiles.content());
    let remoteness = |at: &Spot| (at.floor.0.abs(), at.steps_to(mark.gate));
    let bed = || interior.having(content, Purpose::Bed).map(|(_, bed)| bed.at).max_by_key(remoteness);
    let found = match goal {
        Goal::Vault | Goal::Gate => Some(mark.vault),
        Goal::Bedside => None,
        Goal::Cell => {
            let is_cell = |at| {
                interior
                    .square(at)
                    .is_some_and(|it| interior.node(it.region).kind == content.stealth.law.cell)
            };
            interior
                .squares()
                .map(|(at, _)| at)
                .filter(|&at| is_cell(at) && tiles.is_open(at) && !tiles.is_door(at))
                .max_by_key(remoteness)
        }
        Goal::Yard => {
            let footprint = &tiles.sources().building(mark.place)?.footprint;
            let is_roomy = |tile: &Tile| {
                let mut around = Area::around(*tile, 1).iter();
                around.all(|near| {
                    is_clear(tiles, near.into()) && footprint.get(near).is_some_and(|part| !part.is_roofed())
                })
            };
            mark.grounds.grown(-YARD_MARGIN).iter().filter(is_roomy).map(Spot::from).max_by_key(remoteness)
        }
    };
    found.or_else(bed)
}

/// "the vault", "the door of the strongroom" or "the postern".
pub(crate) fn lock_name(tiles: &TileMap, lock: Spot) -> String {
    let name = || {
        if let Some(thing) = tiles.thing(lock) {
            return Some(format!("the {}", thing.name));
        }
        let (place, interior) = tiles.sources().place_at(lock)?;
        for way in tiles.sources().building(place).into_iter().flat_map(|building| &building.ways_in) {
            match way.kind {
                Way::Hatch if lock == Spot::from(way.inside()).down() => {
                    return Some("the cellar door".to_owned());
                }
                Way::Door if lock == way.tile.into() => {
                    return Some(format!("the {} door", side(way.inward.opposite())));
                }
                Way::Postern if lock == way.tile.into() => return Some("the postern".to_owned()),
                _ => {}
            }
        }
        // A door belongs to the smaller of the two spaces that it joins.
        let beside = Dir::CARDINAL.map(|dir| lock.step(dir)).into_iter().filter(|&at| tiles.is_open(at));
        let regions = beside.filter_map(|at| Some(interior.square(at)?.region));
        let region =
            regions.min_by_key(|&region| interior.squares().filter(|(_, it)| it.region == region).count())?;
        let room = &tiles.content().details[interior.node(region).kind];
        (room.nature == Nature::Room).then(|| format!("the {}", room.name))
    };
    name().unwrap_or_else(|| "a door".to_owned())
}

pub(crate) fn side(dir: Dir) -> &'static str {
    burgage_atlas::compass(Tile::default(), Tile::default().step(dir))
}
