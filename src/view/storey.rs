//! The floor on show, and the chunks in view with that floor's interiors in them.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*, window::RequestRedraw};
use burgage_chunk::{Chunk, TileData};
use burgage_grid::{Cell, Floor, Tile};
use burgage_paint::Prop;
use burgage_worldgen::{ChunkSources, Loaded};

use super::{Appearance, levels::Levels};
use crate::library::Library;

/// Opening a chunk furnishes every building in it, so the work is spread over frames.
const MOST_OPENED_A_FRAME: usize = 4;

/// The floor that the Street level shows. From further off it is always the ground.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Storey(pub(crate) Floor);

#[derive(Resource, Default)]
pub(crate) struct OpenChunks(HashMap<Cell, OpenChunk>);

struct OpenChunk {
    outside: Arc<Chunk>,
    chunk: Arc<Chunk>,
    appearance: Appearance,
    props: Vec<Prop>,
}

impl OpenChunks {
    pub(crate) fn chunks(&self) -> impl Iterator<Item = &Arc<Chunk>> {
        self.0.values().map(|open| &open.chunk)
    }

    pub(crate) fn tile(&self, tile: Tile) -> Option<&TileData> {
        self.0.get(&tile.cell()).map(|open| open.chunk.get(tile))
    }

    /// What no roof hides, each with its floor. On any one tile, the nearest comes last.
    pub(crate) fn props(&self) -> impl Iterator<Item = (Floor, &Prop)> {
        self.0.values().flat_map(|open| open.props.iter().map(|prop| (open.chunk.floor(), prop)))
    }
}

pub(super) fn open_chunks(
    library: Res<Library>,
    sources: Option<Res<ChunkSources>>,
    levels: Res<Levels>,
    storey: Res<Storey>,
    appearance: Res<Appearance>,
    loaded: Query<&Loaded>,
    mut open: ResMut<OpenChunks>,
    mut turn: Local<usize>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(sources) = sources.filter(|_| levels.street) else { return open.0.clear() };
    let mut due: Vec<_> =
        loaded.iter().map(|loaded| &loaded.0).filter(|chunk| levels.cells.contains(chunk.cell())).collect();
    open.0.retain(|&cell, _| due.iter().any(|chunk| chunk.cell() == cell));
    let is_current =
        |open: &OpenChunk, outside| Arc::ptr_eq(&open.outside, outside) && open.chunk.floor() == storey.0;
    due.retain(|&outside| {
        !open
            .0
            .get(&outside.cell())
            .is_some_and(|open| is_current(open, outside) && open.appearance == *appearance)
    });
    // Taking turns stops a few busy chunks from starving the rest.
    *turn += MOST_OPENED_A_FRAME;
    for &outside in due.iter().cycle().skip(*turn % due.len().max(1)).take(MOST_OPENED_A_FRAME.min(due.len()))
    {
        let known = open.0.get(&outside.cell()).filter(|open| is_current(open, outside));
        let chunk =
            known.map_or_else(|| Arc::new(sources.0.opened(outside, storey.0)), |open| open.chunk.clone());
        let mut props = burgage_paint::props(&library.art, &sources.0, &chunk, &appearance.0);
        props.retain(|prop| chunk.area().contains(prop.tile));
        open.0.insert(
            outside.cell(),
            OpenChunk { outside: outside.clone(), chunk, appearance: *appearance, props },
        );
        redraw.write(RequestRedraw);
    }
}
