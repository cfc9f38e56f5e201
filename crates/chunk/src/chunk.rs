//! A finished chunk, and what it knows of each tile.

use burgage_content::schema::{Detail, Passage};
use burgage_detail::Lock;
use burgage_layout::TownTile;

use crate::prelude::*;

/// How many of its neighbours' tiles a chunk also holds on each side, so that painting it needs no other.
pub const MARGIN: i32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub(crate) cell: Cell,
    pub(crate) floor: Floor,
    pub(crate) tiles: Grid<Tile, TileData>,
    pub(crate) buildings: Vec<Arc<Building>>,
    /// Those of its cell and the eight round it.
    pub(crate) cell_biomes: Grid<Cell, Id<Biome>>,
    pub(crate) void: TileData,
    pub(crate) is_opened: bool,
    pub(crate) below: Option<Box<Chunk>>,
}

impl Chunk {
    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn floor(&self) -> Floor {
        self.floor
    }

    /// Whether it came from [`Sources::opened`](crate::Sources::opened), and so has its furniture.
    pub fn is_opened(&self) -> bool {
        self.is_opened
    }

    /// The ground that an upper floor looks down on.
    pub fn below(&self) -> Option<&Self> {
        self.below.as_deref()
    }

    /// The chunk's own tiles, without the margin.
    pub fn area(&self) -> Area<Tile> {
        self.cell.tiles()
    }

    /// A tile of the chunk or its margin. Any other is void.
    #[inline]
    pub fn get(&self, tile: Tile) -> &TileData {
        self.tiles.get(tile).unwrap_or(&self.void)
    }

    /// The buildings that touch the chunk or its margin, in order of id.
    pub fn buildings(&self) -> &[Arc<Building>] {
        &self.buildings
    }

    /// The biome that one of its buildings was built for, which is the same in every chunk that it touches.
    pub fn biome_of(&self, building: &Building) -> Id<Biome> {
        self.cell_biomes.get(building.bounds.centre().cell()).copied().unwrap_or_default()
    }
}

/// One tile. The default is void, and blocks both movement and sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileData {
    pub ground: Id<TileKind>,
    pub object: Option<Id<TileKind>>,
    pub biome: Id<Biome>,
    /// The light on the relief, from the top left: 0 on the flat and negative in shade.
    pub shade: i8,
    pub town: Option<TownTile>,
    /// On farmland, a number that tells one parcel from the next.
    pub parcel: u16,
    pub landmark: Option<Id<Landmark>>,
    /// The furniture on it. Only an [opened](crate::Sources::opened) chunk has this or a lock.
    pub thing: Option<Id<Detail>>,
    pub lock: Option<Lock>,
}

impl TileData {
    pub fn is_walkable(&self, content: &Content) -> bool {
        !self.kinds(content).any(|kind| kind.blocks_movement)
            && !self.thing.is_some_and(|thing| content.details[thing].blocks_movement)
    }

    pub fn blocks_sight(&self, content: &Content) -> bool {
        self.kinds(content).any(|kind| kind.blocks_sight)
            || self.thing.is_some_and(|thing| content.details[thing].blocks_sight)
    }

    pub fn passage(&self, content: &Content) -> Option<Passage> {
        self.kinds(content).find_map(|kind| kind.passage)
    }

    pub fn top(&self) -> Id<TileKind> {
        self.object.unwrap_or(self.ground)
    }

    /// The name and description of the landmark or else what is seen here, such as "Oak. A broad old tree."
    pub fn describe(&self, content: &Content) -> String {
        let (kind, landmark) = (&content.tiles[self.top()], self.landmark.map(|id| &content.landmarks[id]));
        let (name, description) =
            landmark.map_or((&kind.name, &kind.description), |it| (&it.name, &it.description));
        format!("{name}. {description}")
    }

    fn kinds<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a TileKind> {
        self.object.into_iter().chain([self.ground]).map(|kind| &content.tiles[kind])
    }
}
