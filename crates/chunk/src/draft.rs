//! A chunk while the stages are filling it.

use crate::{Chunk, MARGIN, TileData, prelude::*};

#[derive(Debug)]
pub struct ChunkDraft {
    pub(crate) cell: Cell,
    pub(crate) tiles: Grid<Tile, TileData>,
    pub(crate) notes: Grid<Tile, Notes>,
    pub(crate) buildings: Vec<Arc<Building>>,
    pub(crate) cell_biomes: Grid<Cell, Id<Biome>>,
}

/// Data about a tile that earlier stages pass to later ones.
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

/// What may still be placed on a tile, from most to least.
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
    pub(crate) fn is_unclaimed(&self) -> bool {
        self.room <= Room::Obstacles && !self.is_rocky
    }

    pub(crate) fn limit(&mut self, room: Room) {
        self.room = self.room.max(room);
    }
}

impl ChunkDraft {
    pub fn new(cell: Cell) -> Self {
        let area = cell.tiles().grown(MARGIN);
        let (tiles, notes) = (Grid::filled(area, TileData::default()), Grid::filled(area, Notes::default()));
        Self { cell, tiles, notes, buildings: Vec::new(), cell_biomes: Grid::default() }
    }

    pub fn finish(self) -> Chunk {
        let Self { cell, tiles, buildings, cell_biomes, .. } = self;
        let (floor, void) = (Floor::GROUND, TileData::default());
        Chunk { cell, floor, tiles, buildings, cell_biomes, void, is_opened: false, below: None }
    }
}
