//! Turns the tiles that block sight into lines.
//!
//! To the game's sight such a tile is a diamond, and a ray meets a diamond exactly when it meets the cross of its
//! diagonals. So each tile gives up to four arms from its middle, less those that no ray could meet first.
//! A wall becomes a line along its middle, and its face stays in view from both sides.

use burgage_content::schema::{Passage, Purpose};
use burgage_grid::Dir;

use crate::{
    prelude::*,
    tiles::{by_cell, chunk_on},
};

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Open,
    Solid,
    Door,
    Window,
}

pub(super) struct Opening {
    pub(super) tile: Tile,
    /// The way that its wall runs: east or south.
    pub(super) along: Vec2,
    pub(super) is_door: bool,
}

pub(super) struct Walls {
    area: Area<Tile>,
    /// It has a border of one tile round the area.
    fills: Grid<Tile, Fill>,
}

impl Walls {
    pub(super) fn survey(sources: &Sources, area: Area<Tile>, floor: Floor) -> Self {
        let (content, mut fills) = (&*sources.content, Grid::filled(area.grown(1), Fill::Open));
        for (cell, chunk) in by_cell(fills.area(), |cell| chunk_on(sources, cell, Some(floor))) {
            for tile in cell.tiles().intersection(fills.area()).iter() {
                fills[tile] = match chunk.get(tile) {
                    data if !data.blocks_sight(content) => Fill::Open,
                    data if data.passage(content) == Some(Passage::Door) => Fill::Door,
                    data if data.thing.is_some_and(|it| content.details[it].serves(Purpose::Window)) => {
                        Fill::Window
                    }
                    _ => Fill::Solid,
                };
            }
        }
        Self { area, fills }
    }

    fn is_solid(&self, tile: Tile) -> bool {
        self.fills[tile] == Fill::Solid
    }

    pub(super) fn openings(&self) -> impl Iterator<Item = Opening> {
        let tiles = self.area.iter().filter(|&tile| matches!(self.fills[tile], Fill::Door | Fill::Window));
        tiles.map(|tile| {
            let jambs = |dir: Dir| {
                [dir, dir.opposite()]
                    .into_iter()
                    .filter(|&it| self.fills[tile.step(it)] != Fill::Open)
                    .count()
            };
            let along = if jambs(Dir::South) > jambs(Dir::East) { Vec2::Y } else { Vec2::X };
            Opening { tile, along, is_door: self.fills[tile] == Fill::Door }
        })
    }

    fn has_arm(&self, tile: Tile, dir: Dir) -> bool {
        let is_flanked =
            |tile: Tile| [2, -2].into_iter().all(|turn| self.is_solid(tile.step(dir.turned(turn))));
        let next = tile.step(dir);
        self.is_solid(tile) && !(is_flanked(tile) && (!self.is_solid(next) || is_flanked(next)))
    }

    /// Arms that continue one another are joined.
    pub(super) fn lines(&self) -> Vec<[Vec2; 2]> {
        let Area { min, width, height } = self.area;
        let rows = (0..height).map(|y| (min.offset(0, y), Dir::East, width));
        let columns = (0..width).map(|x| (min.offset(x, 0), Dir::South, height));
        let mut lines = Vec::<[Vec2; 2]>::new();
        for (start, dir, length) in rows.chain(columns) {
            let ((dx, dy), first) = (dir.offset(), lines.len());
            let half = Tile::new(dx, dy).corner() / 2.0;
            for tile in (0..length).map(|n| start.offset(n * dx, n * dy)) {
                let arms = [(dir.opposite(), tile.centre() - half), (dir, tile.centre())];
                for (_, from) in arms.into_iter().filter(|&(arm, _)| self.has_arm(tile, arm)) {
                    match lines[first..].last_mut().filter(|line| line[1] == from) {
                        Some(line) => line[1] = from + half,
                        None => lines.push([from, from + half]),
                    }
                }
            }
        }
        lines
    }
}
