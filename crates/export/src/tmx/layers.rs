//! Cuts the art afresh along the edges of tiles.
//!
//! The game's pieces are centred on corners, so a tile shows a quarter of each of four. Each combination that a
//! layer has becomes a tile of the tileset. If there are too many, the rarest are laid as four tiles of one quarter.

use std::{cmp::Reverse, collections::HashMap};

use burgage_paint::{FIRST_LAYER_OVER_PEOPLE, LAYERS, Placed};

use super::tileset::{Gid, Mark, Quarters, Tileset};
use crate::prelude::*;

/// The tiles of a sheet 4096 pixels square, which any graphics card can hold.
const MOST_TILES: usize = 256 * 256;

/// By layer, the piece at the north-west corner of each tile.
pub(super) struct Corners(Vec<Grid<Tile, Option<Mark>>>);

impl Corners {
    pub(super) fn round(area: Area<Tile>) -> Self {
        Self(vec![Grid::filled(Area::new(area.min, area.width + 1, area.height + 1), None); LAYERS])
    }

    pub(super) fn area(&self) -> Area<Tile> {
        self.0[0].area()
    }

    pub(super) fn put(&mut self, cell: Cell, placed: &Placed) {
        if let Some(corner) = self.0[usize::from(placed.layer)].get_mut(cell.tile(placed.local)) {
            *corner = Some(Mark::of(placed));
        }
    }

    /// A game that uses the map draws its people above the "ground" layers and below the "overhead" ones.
    pub(super) fn cut(&self, area: Area<Tile>, tileset: &mut Tileset) -> Vec<(String, Grid<Tile, Gid>)> {
        let whole = commonest(
            area.iter().flat_map(|tile| stack(&self.0, tile)),
            MOST_TILES.saturating_sub(tileset.len() as usize),
        );
        let (under, over) = self.0.split_at(FIRST_LAYER_OVER_PEOPLE);
        let mut named = Vec::new();
        for (name, sources) in [("ground", under), ("overhead", over)] {
            let mut layers = Vec::new();
            for tile in area.iter() {
                let parts = stack(sources, tile)
                    .flat_map(|it| if whole.contains_key(&it) { vec![it] } else { apart(it).collect() });
                for (height, quarters) in parts.enumerate() {
                    if height == layers.len() {
                        layers.push(Grid::filled(area, Gid::NONE));
                    }
                    layers[height][tile] = tileset.gid(quarters);
                }
            }
            named.extend(
                layers.into_iter().zip(1..).map(|(layer, number)| (format!("{name} {number}"), layer)),
            );
        }
        named
    }
}

/// What a tile shows of some layers, from the bottom up.
fn stack(layers: &[Grid<Tile, Option<Mark>>], tile: Tile) -> impl Iterator<Item = Quarters> {
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| tile.offset(dx, dy));
    layers.iter().map(move |layer| corners.map(|corner| layer[corner])).take_while(|it| *it != [None; 4])
}

fn apart(quarters: Quarters) -> impl Iterator<Item = Quarters> {
    (0..4)
        .filter(move |&n| quarters[n].is_some())
        .map(move |n| std::array::from_fn(|m| quarters[m].filter(|_| m == n)))
}

/// As many as leave room for the quarters of the rest, each with how often it is used.
fn commonest(all: impl Iterator<Item = Quarters>, room: usize) -> HashMap<Quarters, u32> {
    let mut counts = HashMap::<_, u32>::new();
    all.for_each(|quarters| *counts.entry(quarters).or_default() += 1);
    if counts.len() <= room {
        return counts;
    }
    let marks: std::collections::HashSet<_> = counts.keys().flatten().flatten().copied().collect();
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(quarters, count)| (Reverse(count), quarters));
    counts.into_iter().take(room.saturating_sub(4 * marks.len())).collect()
}
