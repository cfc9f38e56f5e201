//! The displayed floor, and the chunks in view with that floor's interiors added by background tasks.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use burgage_chunk::{Chunk, TileData};
use burgage_layout::Use;
use burgage_paint::{Animation, Art, Placed, Prop};
use burgage_worldgen::{ChunkIndex, Loaded};

use super::{Appearance, Lens, levels::Levels};
use crate::{
    library::Library,
    prelude::*,
    screen::{InitGameResource, Phase},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<ShownFloor>()
        .init_resource::<OpenChunks>()
        .add_systems(Update, open_chunks.in_set(Phase::DrawMap));
}

/// The floor that the Street level shows. The other levels always show the ground.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct ShownFloor(pub(crate) Floor);

#[derive(Resource, Default)]
pub(crate) struct OpenChunks(HashMap<Cell, OpenChunk>);

/// The inputs that an [`OpenChunk`] is built from.
#[derive(Clone)]
struct ChunkRequest {
    outside: Arc<Chunk>,
    floor: Floor,
    appearance: Appearance,
}

pub(super) struct OpenChunk {
    request: ChunkRequest,
    chunk: Arc<Chunk>,
    pieces: Arc<[Placed]>,
    props: Vec<Prop>,
    life: Vec<Animation>,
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

    /// A building site and a ruin are open to the sky, and have none.
    pub(crate) fn is_room(&self, tile: Tile) -> bool {
        let mut buildings = self.chunk(tile.cell()).into_iter().flat_map(|chunk| chunk.buildings());
        self.tile(tile).and_then(|data| data.town).is_some_and(|town| town.usage == Use::Room)
            && buildings.any(|it| it.bounds.contains(tile) && it.has_roof())
    }

    /// The props that no roof hides, each with its floor. On any one tile, the frontmost comes last.
    pub(crate) fn props(&self) -> impl Iterator<Item = (Floor, &Prop)> {
        self.0.values().flat_map(|open| open.props.iter().map(|prop| (open.request.floor, prop)))
    }

    pub(crate) fn life(&self) -> impl Iterator<Item = &Animation> {
        self.0.values().flat_map(|open| &open.life)
    }

    /// May yield a floor more than once.
    pub(crate) fn floors_in(&self, area: Area<Tile>) -> impl Iterator<Item = Floor> {
        let floors = self.0.values().flat_map(|open| &open.floors);
        floors.filter(move |(_, reach)| reach.overlaps(area)).map(|&(floor, _)| floor)
    }

    pub(super) fn pieces(&self, cell: Cell) -> Option<&Arc<[Placed]>> {
        self.0.get(&cell).map(|open| &open.pieces)
    }
}

impl ChunkRequest {
    fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.outside, &other.outside)
            && (self.floor, self.appearance) == (other.floor, other.appearance)
    }

    /// Reuses the old [`Arc`] if the pieces are unchanged, so that their tilemaps are not rebuilt.
    fn build(self, art: &Art, sources: &Sources, before: Option<Arc<[Placed]>>) -> OpenChunk {
        let (chunk, view) = (Arc::new(sources.opened(&self.outside, self.floor)), &self.appearance.0);
        let (area, mut props) = (chunk.area(), burgage_paint::props(art, sources, &chunk, view));
        props.retain(|prop| area.contains(prop.tile));
        let (pieces, life) = burgage_paint::animated_street(art, &sources.content, &chunk, view);
        let pieces = before.filter(|before| **before == pieces).unwrap_or_else(|| pieces.into());
        let mut floors = Vec::new();
        let places = [Floor::GROUND, Floor::CELLAR.down()].map(|floor| sources.places_in(area, floor));
        for place in places.concat() {
            let reach = sources.building(place).map_or(area, |building| building.footprint.area());
            let interior = sources.interior(place);
            floors.extend(interior.iter().flat_map(|it| it.floors()).map(|floor| (floor, reach)));
        }
        OpenChunk { request: self, chunk, pieces, props, life, floors }
    }
}

pub(super) fn open_chunks(
    library: Res<Library>,
    sources: Option<Res<ChunkSources>>,
    lens: Res<Lens>,
    levels: Res<Levels>,
    storey: Res<ShownFloor>,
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
        let request = ChunkRequest { outside: outside.clone(), floor: storey.0, appearance: *appearance };
        let known = open.0.get(&cell);
        if !known.is_some_and(|it| it.request.is_same_as(&request)) {
            let (art, sources, before) =
                (library.art.clone(), sources.0.clone(), known.map(|it| it.pieces.clone()));
            let building = async move { request.build(&art, &sources, before) };
            under_way.insert(cell, AsyncComputeTaskPool::get().spawn(building));
        }
    }
    if !under_way.is_empty() || open.is_changed() {
        redraw.write(RequestRedraw);
    }
}
