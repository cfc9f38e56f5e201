//! The chunk stages. Each writes the part of a draft that lies inside the world.

mod decoration;
mod entrances;
mod farmland;
pub(crate) mod ground;
mod landmarks;
pub(crate) mod roads;
mod town;
pub(crate) mod water;

use burgage_atlas::Stretch;
use burgage_content::IdMap;

use crate::{Chunk, ChunkDraft, Sources, prelude::*, sources::REACH};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChunkStage {
    Ground,
    Water,
    Roads,
    Town,
    Entrances,
    Landmarks,
    Farmland,
    Decoration,
}

impl ChunkStage {
    pub const ALL: [Self; 8] = [
        Self::Ground,
        Self::Water,
        Self::Roads,
        Self::Town,
        Self::Entrances,
        Self::Landmarks,
        Self::Farmland,
        Self::Decoration,
    ];
}

impl ChunkDraft {
    /// Runs one stage. Each expects the ones before it to have run, with the same sources.
    pub fn apply(&mut self, stage: ChunkStage, sources: &Sources) {
        let area = self.tiles.area().intersection(sources.fields.atlas().cells().tiles());
        if area.is_empty() {
            return;
        }
        let run = match stage {
            ChunkStage::Ground => ground::lay,
            ChunkStage::Water => water::pour,
            ChunkStage::Roads => roads::lay,
            ChunkStage::Town => town::build,
            ChunkStage::Entrances => entrances::open,
            ChunkStage::Landmarks => landmarks::place,
            ChunkStage::Farmland => farmland::clear,
            ChunkStage::Decoration => decoration::scatter,
        };
        run(self, sources, area);
    }
}

impl Sources {
    /// The ground floor as it is seen from outside. Runs every stage.
    pub fn chunk(&self, cell: Cell) -> Chunk {
        let mut draft = ChunkDraft::new(cell);
        for stage in ChunkStage::ALL {
            draft.apply(stage, self);
        }
        draft.finish()
    }
}

type Covers<'a> = IdMap<Biome, &'a Cover>;

fn covers(content: &Content) -> Covers<'_> {
    IdMap::from_fn(&content.biomes, |biome| content.covers.of_biome(biome))
}

/// The tiles of an area that may be within reach of a stretch, each with how far it is beyond the edge.
pub(crate) fn beside(stretch: &Stretch, area: Area<Tile>) -> impl Iterator<Item = (Tile, f32)> {
    let near = stretch.bounds().grown(REACH).intersection(area);
    near.iter().map(|tile| (tile, stretch.beyond_edge(tile.centre())))
}
