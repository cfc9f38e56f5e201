//! A rectangle of tiles as letters: the `walk` rows that scripts read, and a map for people.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
};

use burgage_chunk::TileData;
use burgage_content::schema::{Passage, Terrain};
use burgage_layout::Use;
use rayon::prelude::*;

use crate::{plain::rows, prelude::*};

const LEGEND: &str = "# wall  + door or gate  _ room  : street  = bridge or quay  \" field or garden\n\
                      & tree, fence or other obstacle  ~ water  . open ground  < > X stairs up, down and both";
/// The floors that can be exported, which cover the deepest dungeon and the tallest building.
pub const FLOORS: RangeInclusive<i8> = -20..=20;

#[derive(Serialize)]
pub(crate) struct RegionData {
    origin: Tile,
    width: i32,
    height: i32,
    floors: Vec<FloorData>,
}

#[derive(Serialize)]
struct FloorData {
    z: Floor,
    walk: Vec<String>,
}

impl RegionData {
    /// Takes each floor with its rows of letters.
    pub(crate) fn new(area: Area<Tile>, floors: impl Iterator<Item = (Floor, Vec<String>)>) -> Self {
        let floors = floors.map(|(z, walk)| FloorData { z, walk }).collect();
        Self { origin: area.min, width: area.width, height: area.height, floors }
    }

    /// The ground, and then from the lowest up each other floor that has anything on it.
    pub(crate) fn of(sources: &Sources, area: Area<Tile>) -> Self {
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
        let floors = floors.into_iter().map(|((_, floor), letters)| {
            let rows = letters.values().chunks(area.width as usize);
            (floor, rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect::<Vec<_>>())
        });
        Self::new(area, floors)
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

/// A floor with its interiors. With no floor given, the ground as it is seen from outside.
pub(crate) fn chunk_on(sources: &Sources, cell: Cell, floor: Option<Floor>) -> Chunk {
    let outside = sources.chunk(cell);
    match floor {
        Some(floor) => sources.opened(&outside, floor),
        None => outside,
    }
}

pub(crate) fn write_text(
    out: &mut dyn Write,
    sources: &Sources,
    area: Area<Tile>,
    floor: Option<Floor>,
) -> io::Result<()> {
    writeln!(out, "{} by {} tiles, from {}, {}\n", area.width, area.height, area.min.x, area.min.y)?;
    let mut letters = Grid::filled(area, ' ');
    for (cell, chunk) in by_cell(area, |cell| chunk_on(sources, cell, floor)) {
        for tile in cell.tiles().intersection(area).iter() {
            letters[tile] = map_letter(chunk.get(tile), &sources.content);
        }
    }
    rows(&letters).iter().try_for_each(|row| writeln!(out, "{row}"))?;
    writeln!(out, "\n{LEGEND}")
}

/// Works on every cell that an area touches: a row of them at a time, on all cores.
pub(crate) fn by_cell<T: Send>(
    area: Area<Tile>,
    work: impl Fn(Cell) -> T + Sync,
) -> impl Iterator<Item = (Cell, T)> {
    let cells = area.cells();
    (cells.min.y..=cells.max().y).flat_map(move |y| {
        let row = (cells.min.x..=cells.max().x).into_par_iter().map(|x| Cell::new(x, y));
        row.map(|cell| (cell, work(cell))).collect::<Vec<_>>()
    })
}

fn walk_letter(tile: &TileData, content: &Content) -> char {
    let ground = &content.tiles[tile.ground];
    match (ground.terrain, tile.town.map(|town| town.usage)) {
        (Terrain::Void, _) => ' ',
        (Terrain::Water, _) if ground.blocks_movement && !tile.is_walkable(content) => '~',
        _ if !tile.is_walkable(content) => '#',
        (_, usage) => match tile.passage(content) {
            Some(passage) => passage_letter(passage),
            None if matches!(usage, Some(Use::Door | Use::Gate)) => '+',
            None => '.',
        },
    }
}

pub(crate) fn passage_letter(passage: Passage) -> char {
    match passage {
        Passage::Door => '+',
        Passage::Up => '<',
        Passage::Down => '>',
        Passage::Both => 'X',
    }
}

fn map_letter(tile: &TileData, content: &Content) -> char {
    let walls = [content.towns.wall, content.interiors.cellar_wall];
    match (walk_letter(tile, content), tile.town.map(|town| town.usage)) {
        ('#', Some(Use::Wall | Use::TownWall | Use::Tower)) => '#',
        ('#', _) if walls.map(Some).contains(&tile.object) => '#',
        ('#', _) => '&',
        ('.', Some(Use::Room)) => '_',
        ('.', Some(Use::Road | Use::Alley | Use::Square)) => ':',
        ('.', Some(Use::Bridge | Use::Quay)) => '=',
        ('.', Some(Use::Field | Use::Garden)) => '"',
        (letter, _) => letter,
    }
}
