//! Generates and caches chunks for code that reads single tiles.

use burgage_grid::Spot;
use foldhash::HashMap;

use crate::{Chunk, Sources, TileData, prelude::*};

/// The cache is cleared when it grows past this many chunks.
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

    /// Drops the chunks that are out of date.
    pub fn refresh(&mut self, sources: &Sources) {
        self.chunks.retain(|&(cell, _), (revision, _)| *revision == sources.revision(cell));
    }
}
