//! A rectangle of tiles as letters: the `walk` rows that scripts read, and a map for people.

use std::io::{self, Write};

use burgage_chunk::{Sources, TileData};
use burgage_content::{Content, schema::Terrain};
use burgage_grid::{Area, Cell, Grid, Tile};
use burgage_layout::Use;
use rayon::prelude::*;
use serde::Serialize;

use super::atlas::rows;

const LEGEND: &str = "# wall  + door or gate  _ room  : street  = bridge or quay  \" field or garden\n\
                      & tree, fence or other obstacle  ~ water  . open ground";

#[derive(Serialize)]
pub(super) struct RegionData {
    origin: Tile,
    width: i32,
    height: i32,
    floors: [Floor; 1],
}

#[derive(Serialize)]
struct Floor {
    z: i8,
    walk: Vec<String>,
}

impl RegionData {
    pub(super) fn of(sources: &Sources, area: Area<Tile>) -> Self {
        let ground = Floor { z: 0, walk: letters(sources, area, walk_letter) };
        Self { origin: area.min, width: area.width, height: area.height, floors: [ground] }
    }
}

pub(super) fn write_text(out: &mut dyn Write, sources: &Sources, area: Area<Tile>) -> io::Result<()> {
    writeln!(out, "{} by {} tiles, from {}, {}\n", area.width, area.height, area.min.x, area.min.y)?;
    letters(sources, area, map_letter).iter().try_for_each(|row| writeln!(out, "{row}"))?;
    writeln!(out, "\n{LEGEND}")
}

/// Works on every cell that an area touches: a row of them at a time, on all cores.
pub(super) fn by_cell<T: Send>(
    area: Area<Tile>,
    work: impl Fn(Cell) -> T + Sync,
) -> impl Iterator<Item = (Cell, T)> {
    let cells = area.cells();
    (cells.min.y..=cells.max().y).flat_map(move |y| {
        let row = (cells.min.x..=cells.max().x).into_par_iter().map(|x| Cell::new(x, y));
        row.map(|cell| (cell, work(cell))).collect::<Vec<_>>()
    })
}

fn letters(sources: &Sources, area: Area<Tile>, letter: fn(&TileData, &Content) -> char) -> Vec<String> {
    let mut letters = Grid::filled(area, ' ');
    for (cell, chunk) in by_cell(area, |cell| sources.chunk(cell)) {
        for tile in cell.tiles().intersection(area).iter() {
            letters[tile] = letter(chunk.get(tile), &sources.content);
        }
    }
    rows(&letters)
}

fn walk_letter(tile: &TileData, content: &Content) -> char {
    let ground = &content.tiles[tile.ground];
    match (ground.terrain, tile.town.map(|town| town.usage)) {
        (Terrain::Void, _) => ' ',
        (Terrain::Water, _) if ground.blocks_movement && !tile.is_walkable(content) => '~',
        _ if !tile.is_walkable(content) => '#',
        (_, Some(Use::Door | Use::Gate)) => '+',
        _ => '.',
    }
}

fn map_letter(tile: &TileData, content: &Content) -> char {
    match (walk_letter(tile, content), tile.town.map(|town| town.usage)) {
        ('#', Some(Use::Wall | Use::TownWall | Use::Tower)) => '#',
        ('#', _) => '&',
        ('.', Some(Use::Room)) => '_',
        ('.', Some(Use::Road | Use::Alley | Use::Square)) => ':',
        ('.', Some(Use::Bridge | Use::Quay)) => '=',
        ('.', Some(Use::Field | Use::Garden)) => '"',
        (letter, _) => letter,
    }
}
