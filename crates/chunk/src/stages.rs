//! The chunk stages. Each writes the part of a draft that lies inside the world.

pub(crate) mod decoration;
pub(crate) mod entrances;
pub(crate) mod ground;
pub(crate) mod landmarks;
pub(crate) mod roads;
pub(crate) mod town;
pub(crate) mod water;

use burgage_atlas::Stretch;
use burgage_content::{
    Content, IdMap,
    schema::{Biome, Cover},
};
use burgage_grid::{Area, Tile};

/// No river, road or town affects a tile farther than this from its edge.
pub(crate) const REACH: i32 = 5;

pub(crate) type Covers<'a> = IdMap<Biome, &'a Cover>;

pub(crate) fn covers(content: &Content) -> Covers<'_> {
    IdMap::from_fn(&content.biomes, |biome| content.covers.of_biome(biome))
}

/// The tiles of an area that may be within reach of a stretch, each with how far it is beyond the edge.
fn beside(stretch: &Stretch, area: Area<Tile>) -> impl Iterator<Item = (Tile, f32)> {
    let near = stretch.bounds().grown(REACH).intersection(area);
    near.iter().map(|tile| (tile, stretch.beyond_edge(tile.centre())))
}
