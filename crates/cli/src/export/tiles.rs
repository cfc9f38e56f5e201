//! A rectangle of tiles as letters: the `walk` rows that scripts read, and a map for people.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    ops::RangeInclusive,
};

use burgage_chunk::{Chunk, Sources, TileData};
use burgage_content::{
    Content,
    schema::{Passage, Terrain},
};
use burgage_grid::{Area, Cell, Floor, Grid, Tile};
use burgage_layout::Use;
use rayon::prelude::*;
use serde::Serialize;

use super::atlas::rows;

const LEGEND: &str = "# wall  + door or gate  _ room  : street  = bridge or quay  \" field or garden\n\
                      & tree, fence or other obstacle  ~ water  . open ground  < > X stairs up, down and both";
/// No dungeon is deeper, and no steeple higher.
pub(crate) const FLOORS: RangeInclusive<i8> = -20..=20;

#[derive(Serialize)]
pub(super) struct RegionData {
    origin: Tile,
    width: i32,
    height: i32,
    /// The ground, and then from the lowest up each other floor that has anything on it.
    floors: Vec<FloorData>,
}

#[derive(Serialize)]
struct FloorData {
    z: i8,
    walk: Vec<String>,
}

impl RegionData {
    pub(super) fn of(sources: &Sources, area: Area<Tile>) -> Self {
        let opened = by_cell(area, |cell| {
            let (outside, part) = (sources.chunk(cell), cell.tiles().intersection(area));
            let letters = |floor| {
                let chunk = sources.opened(&outside, floor);
                (floor, Grid::from_fn(part, |tile| walk_letter(chunk.get(tile), &sources.content) as u8))
            };
            floors_of(sources, cell).into_iter().map(letters).collect::<Vec<_>>()
        });
        let mut floors = BTreeMap::new();
        for (floor, part) in opened.flat_map(|(_, parts)| parts) {
            if floor == Floor::GROUND || part.values().iter().any(|&letter| letter != b' ') {
                let whole =
                    floors.entry((floor != Floor::GROUND, floor)).or_insert_with(|| Grid::filled(area, b' '));
                part.iter().for_each(|(tile, &letter)| whole[tile] = letter);
            }
        }
        let floors = floors.into_iter().map(|((_, floor), letters)| FloorData {
            z: floor.0,
            walk: letters
                .values()
                .chunks(area.width as usize)
                .map(|row| String::from_utf8_lossy(row).into())
                .collect(),
        });
        Self { origin: area.min, width: area.width, height: area.height, floors: floors.collect() }
    }
}

/// The ground, and the floors of every place that reaches into a cell.
fn floors_of(sources: &Sources, cell: Cell) -> BTreeSet<Floor> {
    let places: BTreeSet<_> =
        (*FLOORS.start()..=0).flat_map(|z| sources.places_in(cell.tiles(), Floor(z))).collect();
    let mut floors = BTreeSet::from([Floor::GROUND]);
    for interior in places.into_iter().filter_map(|place| sources.interior(place)) {
        floors.extend(interior.chunks().filter(|chunk| chunk.1 == cell).map(|chunk| chunk.0));
    }
    floors
}

/// One floor with its interiors or, with none, the ground without them.
pub(super) fn chunk_on(sources: &Sources, cell: Cell, floor: Option<Floor>) -> Chunk {
    let outside = sources.chunk(cell);
    match floor {
        Some(floor) => sources.opened(&outside, floor),
        None => outside,
    }
}

pub(super) fn write_text(
    out: &mut dyn Write,
    sources: &Sources,
    area: Area<Tile>,
    floor: Option<Floor>,
) -> io::Result<()> {
    writeln!(out, "{} by {} tiles, from {}, {}\n", area.width, area.height, area.min.x, area.min.y)?;
    letters(sources, area, floor).iter().try_for_each(|row| writeln!(out, "{row}"))?;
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

fn letters(sources: &Sources, area: Area<Tile>, floor: Option<Floor>) -> Vec<String> {
    let mut letters = Grid::filled(area, ' ');
    for (cell, chunk) in by_cell(area, |cell| chunk_on(sources, cell, floor)) {
        for tile in cell.tiles().intersection(area).iter() {
            letters[tile] = map_letter(chunk.get(tile), &sources.content);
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
        (_, usage) => match tile.passage(content) {
            Some(Passage::Door) => '+',
            Some(Passage::Up) => '<',
            Some(Passage::Down) => '>',
            Some(Passage::Both) => 'X',
            None if matches!(usage, Some(Use::Door | Use::Gate)) => '+',
            None => '.',
        },
    }
}

fn map_letter(tile: &TileData, content: &Content) -> char {
    match (walk_letter(tile, content), tile.town.map(|town| town.usage)) {
        ('#', Some(Use::Wall | Use::TownWall | Use::Tower)) => '#',
        ('#', _)
            if tile.object == Some(content.towns.wall)
                || tile.object == Some(content.interiors.cellar_wall) =>
        {
            '#'
        }
        ('#', _) => '&',
        ('.', Some(Use::Room)) => '_',
        ('.', Some(Use::Road | Use::Alley | Use::Square)) => ':',
        ('.', Some(Use::Bridge | Use::Quay)) => '=',
        ('.', Some(Use::Field | Use::Garden)) => '"',
        (letter, _) => letter,
    }
}
