//! A chunk on its way through the stages.

use std::sync::Arc;

use burgage_grid::{Cell, Floor, Grid, Tile};
use burgage_layout::Building;

use crate::{Chunk, MARGIN, Sources, TileData, stages};

/// The chunk stages, in the order that they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChunkStage {
    Ground,
    Water,
    Roads,
    Town,
    Entrances,
    Landmarks,
    Decoration,
}

impl ChunkStage {
    pub const ALL: [Self; 7] = [
        Self::Ground,
        Self::Water,
        Self::Roads,
        Self::Town,
        Self::Entrances,
        Self::Landmarks,
        Self::Decoration,
    ];
}

#[derive(Debug)]
pub struct Draft {
    pub(crate) cell: Cell,
    pub(crate) tiles: Grid<Tile, TileData>,
    pub(crate) notes: Grid<Tile, Notes>,
    pub(crate) buildings: Vec<Arc<Building>>,
}

/// What the earlier stages tell the later ones about a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notes {
    /// See [`burgage_atlas::Grain`].
    pub(crate) breadth: f32,
    pub(crate) bareness: f32,
    /// How thick the woods are, from 0 at their edge to 1.
    pub(crate) woods: f32,
    pub(crate) is_rocky: bool,
    pub(crate) wetness: Wetness,
    pub(crate) room: Room,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wetness {
    #[default]
    Dry,
    /// Beside fresh water.
    Waterside,
    /// In the shallows of a lake.
    Afloat,
}

/// What a tile has room for, from most to least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Room {
    #[default]
    Anything,
    /// Trees and boulders, but no crag.
    Obstacles,
    /// Only what can be walked through.
    Undergrowth,
    Nothing,
}

impl Notes {
    /// Whether no water, road, town or crag has a claim on the tile.
    pub(crate) fn is_unclaimed(&self) -> bool {
        self.room <= Room::Obstacles && !self.is_rocky
    }

    pub(crate) fn limit(&mut self, room: Room) {
        self.room = self.room.max(room);
    }
}

impl Draft {
    /// A chunk of void.
    pub fn new(cell: Cell) -> Self {
        let area = cell.tiles().grown(MARGIN);
        let (tiles, notes) = (Grid::filled(area, TileData::default()), Grid::filled(area, Notes::default()));
        Self { cell, tiles, notes, buildings: Vec::new() }
    }

    /// Runs one stage. Each expects the ones before it to have run, with the same sources.
    pub fn apply(&mut self, stage: ChunkStage, sources: &Sources) {
        let area = self.tiles.area().intersection(sources.fields.atlas().cells().tiles());
        if area.is_empty() {
            return;
        }
        let run = match stage {
            ChunkStage::Ground => stages::ground::lay,
            ChunkStage::Water => stages::water::pour,
            ChunkStage::Roads => stages::roads::lay,
            ChunkStage::Town => stages::town::build,
            ChunkStage::Entrances => stages::entrances::open,
            ChunkStage::Landmarks => stages::landmarks::place,
            ChunkStage::Decoration => stages::decoration::scatter,
        };
        run(self, sources, area);
    }

    pub fn finish(self) -> Chunk {
        Chunk {
            is_opened: false,
            below: None,
            cell: self.cell,
            floor: Floor::GROUND,
            tiles: self.tiles,
            buildings: self.buildings,
            void: TileData::default(),
        }
    }
}
