//! The floor on show, and the chunks in view with that floor's interiors in them, made ready on workers.

use std::sync::Arc;

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};
use burgage_chunk::{Chunk, Sources, TileData};
use burgage_grid::{Area, Cell, Floor, Tile};
use burgage_paint::{Art, Life, Placed, Prop};
use burgage_worldgen::{ChunkIndex, ChunkSources, Loaded};

use super::{Appearance, Lens, levels::Levels};
use crate::{library::Library, screen::Phase};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Storey>()
        .init_resource::<OpenChunks>()
        .add_systems(Update, open_chunks.in_set(Phase::Mirror));
}

/// The floor that the Street level shows. From further off it is always the ground.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Storey(pub(crate) Floor);

#[derive(Resource, Default)]
pub(crate) struct OpenChunks(HashMap<Cell, OpenChunk>);

/// What a chunk is opened from.
#[derive(Clone)]
struct Order {
    outside: Arc<Chunk>,
    floor: Floor,
    appearance: Appearance,
}

pub(super) struct OpenChunk {
    order: Order,
    chunk: Arc<Chunk>,
    pieces: Arc<[Placed]>,
    props: Vec<Prop>,
    life: Vec<Life>,
    /// Every floor of every place that touches the chunk, with the tiles that it may cover.
    floors: Vec<(Floor, Area<Tile>)>,
}

impl OpenChunks {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn chunk(&self, cell: Cell) -> Option<&Chunk> {
        self.0.get(&cell).map(|open| &*open.chunk)
    }

    pub(crate) fn tile(&self, tile: Tile) -> Option<&TileData> {
        Some(self.chunk(tile.cell())?.get(tile))
    }

    /// What no roof hides, each with its floor. On any one tile, the nearest comes last.
    pub(crate) fn props(&self) -> impl Iterator<Item = (Floor, &Prop)> {
        self.0.values().flat_map(|open| open.props.iter().map(|prop| (open.order.floor, prop)))
    }

    pub(crate) fn life(&self) -> impl Iterator<Item = &Life> {
        self.0.values().flat_map(|open| &open.life)
    }

    /// With repeats.
    pub(crate) fn floors_in(&self, area: Area<Tile>) -> impl Iterator<Item = Floor> {
        let floors = self.0.values().flat_map(|open| &open.floors);
        floors.filter(move |(_, reach)| reach.overlaps(area)).map(|&(floor, _)| floor)
    }

    pub(super) fn pieces(&self, cell: Cell) -> Option<&Arc<[Placed]>> {
        self.0.get(&cell).map(|open| &open.pieces)
    }
}

impl Order {
    fn has_tiles_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.outside, &other.outside) && self.floor == other.floor
    }

    /// Pieces that come out as they were stay the same [`Arc`], so that their tilemaps are left alone.
    fn fill(self, art: &Art, sources: &Sources, before: Option<Arc<[Placed]>>) -> OpenChunk {
        let (chunk, view) = (Arc::new(sources.opened(&self.outside, self.floor)), &self.appearance.0);
        let (area, mut props) = (chunk.area(), burgage_paint::props(art, sources, &chunk, view));
        props.retain(|prop| area.contains(prop.tile));
        let (pieces, life) = burgage_paint::living_street(art, &sources.content, &chunk, view);
        let pieces = before.filter(|before| **before == pieces).unwrap_or_else(|| pieces.into());
        let mut floors = Vec::new();
        for place in
            [Floor::GROUND, Floor::CELLAR.down()].map(|floor| sources.places_in(area, floor)).concat()
        {
            let reach = sources.building(place).map_or(area, |building| building.footprint.area());
            let interior = sources.interior(place);
            floors.extend(interior.iter().flat_map(|it| it.floors()).map(|floor| (floor, reach)));
        }
        OpenChunk { order: self, chunk, pieces, props, life, floors }
    }
}

pub(super) fn open_chunks(
    library: Res<Library>,
    sources: Option<Res<ChunkSources>>,
    lens: Res<Lens>,
    levels: Res<Levels>,
    storey: Res<Storey>,
    appearance: Res<Appearance>,
    index: Res<ChunkIndex>,
    loaded: Query<&Loaded>,
    mut open: ResMut<OpenChunks>,
    mut under_way: Local<HashMap<Cell, Task<OpenChunk>>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_wanted = |cell: Cell| {
        levels.street && !library.is_changed() && levels.near.contains(cell) && index.get(cell).is_some()
    };
    if !open.0.keys().all(|&cell| is_wanted(cell)) {
        open.0.retain(|&cell, _| is_wanted(cell));
    }
    under_way.retain(|&cell, task| {
        is_wanted(cell) && check_ready(task).map(|finished| open.0.insert(cell, finished)).is_none()
    });
    let Some(sources) = sources.filter(|_| levels.street) else { return };

    let mut cells: Vec<_> = levels.near.iter().filter(|cell| !under_way.contains_key(cell)).collect();
    cells.sort_by_key(|cell| cell.centre().distance(lens.centre()) as u32);
    for cell in cells {
        let Some(Loaded(outside)) = index.get(cell).and_then(|entity| loaded.get(entity).ok()) else {
            continue;
        };
        let order = Order { outside: outside.clone(), floor: storey.0, appearance: *appearance };
        let known = open.0.get(&cell);
        if !known.is_some_and(|it| it.order.has_tiles_of(&order) && it.order.appearance == order.appearance) {
            let (art, sources, before) =
                (library.art.clone(), sources.0.clone(), known.map(|it| it.pieces.clone()));
            under_way.insert(
                cell,
                AsyncComputeTaskPool::get().spawn(async move { order.fill(&art, &sources, before) }),
            );
        }
    }
    if !under_way.is_empty() || open.is_changed() {
        redraw.write(RequestRedraw);
    }
}
