//! Keeps the character out of new walls and fallen houses.

use burgage_chunk::TileData;
use burgage_grid::flood;
use burgage_layout::Use;
use pathfinding::prelude::bfs_reach;

use super::{
    position, put,
    thief::{hiding_place, is_hidden},
};
use crate::prelude::*;

/// Open ground that reaches neither a street nor this many tiles away is an enclosure.
const ENCLOSURE: i32 = 40;

/// Moves the character out of anything that has just been built on them or around them, or has fallen down.
pub(crate) fn step_aside(world: &mut World) {
    let Ok(at) = position(world) else { return };
    let is_hidden = is_hidden(world);
    let near = Area::around(at.tile, ENCLOSURE);
    let mut towns = world.geography().fields().cities_near(near).filter_map(|city| town(world, city));
    if !towns.any(|town| town.reach().overlaps(near)) {
        return;
    }
    let tiles = tile_map(world);
    let is_housed = tiles.sources().place_at(at).is_some() && tiles.admits(at, Keys::All)
        || is_hidden && hiding_place(tiles, at).is_some();
    let nearby = bfs_reach(at.tile, |tile| tile.neighbours4());
    let free = nearby
        .take_while(|tile| !is_housed && tile.steps_to(at.tile) <= ENCLOSURE)
        .find(|&tile| is_free(tiles, tile));
    if let Some(free) = free.map(Spot::from).filter(|&free| free != at) {
        put(world, free);
    }
}

/// Whether one could stand on a tile, and walk from it to a street or well away.
fn is_free(tiles: &TileMap, start: Tile) -> bool {
    let mut is_free = false;
    flood(start, Area::around(start, ENCLOSURE), |tile| {
        let is_open = !is_free && tiles.is_open(tile.into());
        is_free |= is_open && (tile.steps_to(start) == ENCLOSURE || is_street(&tiles.get(tile.into())));
        is_open
    });
    is_free
}

fn is_street(tile: &TileData) -> bool {
    tile.town.is_some_and(|town| {
        matches!(town.usage, Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Gate)
    })
}
