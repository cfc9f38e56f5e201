//! Tiles on demand, for code that walks about.

use std::collections::HashMap;

use burgage_grid::{Cell, Floor, Spot};

use crate::{Chunk, Sources, TileData};

/// A cache that grows past this many chunks starts again.
const CAPACITY: usize = 1024;

/// Makes chunks, interiors included, as their tiles are asked for.
///
/// It does not notice when the sources change: call [`refresh`](Self::refresh) then.
#[derive(Debug, Default)]
pub struct TileCache {
    chunks: HashMap<(Cell, Floor), (u64, Chunk)>,
}

impl TileCache {
    pub fn get(&mut self, sources: &Sources, spot: impl Into<Spot>) -> &TileData {
        let Spot { tile, floor } = spot.into();
        let cell = tile.cell();
        if self.chunks.len() >= CAPACITY && !self.chunks.contains_key(&(cell, floor)) {
            self.chunks.clear();
        }
        let make = || (sources.revision(cell), sources.opened(&sources.chunk(cell), floor));
        self.chunks.entry((cell, floor)).or_insert_with(make).1.get(tile)
    }

    /// Forgets the chunks that would now come out differently.
    pub fn refresh(&mut self, sources: &Sources) {
        self.chunks.retain(|&(cell, _), (revision, _)| *revision == sources.revision(cell));
    }
}
