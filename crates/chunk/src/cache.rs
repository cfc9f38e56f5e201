//! Tiles on demand, for code that walks about.

use std::collections::HashMap;

use burgage_grid::{Cell, Tile};

use crate::{Chunk, Sources, TileData};

/// A cache that grows past this many chunks starts again.
const CAPACITY: usize = 1024;

/// Makes chunks as their tiles are asked for.
///
/// It does not notice when the sources change: call [`refresh`](Self::refresh) then.
#[derive(Debug, Default)]
pub struct TileCache {
    chunks: HashMap<Cell, (u64, Chunk)>,
}

impl TileCache {
    pub fn get(&mut self, sources: &Sources, tile: Tile) -> &TileData {
        let cell = tile.cell();
        if self.chunks.len() >= CAPACITY && !self.chunks.contains_key(&cell) {
            self.chunks.clear();
        }
        self.chunks.entry(cell).or_insert_with(|| (sources.revision(cell), sources.chunk(cell))).1.get(tile)
    }

    /// Forgets the chunks that would now come out differently.
    pub fn refresh(&mut self, sources: &Sources) {
        self.chunks.retain(|&cell, (revision, _)| *revision == sources.revision(cell));
    }
}
