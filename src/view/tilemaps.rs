//! The tilemaps that show one chunk: one for each layer and page of art.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy_ecs_tilemap::prelude::*;
use burgage_grid::CHUNK_SIZE;
use burgage_paint::{PIECE_OFFSET, PIECE_PIXELS, Placed};

use super::{depth, place};
use crate::prelude::*;

const MAP_SIZE: TilemapSize = TilemapSize { x: CHUNK_SIZE as u32, y: CHUNK_SIZE as u32 };
/// How many tiles are despawned at a time.
const DESPAWN_BATCH: usize = 512;

pub(super) struct ChunkTilemaps {
    cell: Cell,
    /// By layer and page. Each is spawned with its first tile.
    maps: HashMap<(u8, usize), Entity>,
    pieces: Arc<[Placed]>,
    /// The entity of each piece.
    tiles: Vec<Entity>,
}

/// The key that a chunk's pieces are sorted by.
fn slot(placed: &Placed) -> impl Ord + use<> {
    (placed.local.y, placed.local.x, placed.layer, placed.piece.page())
}

fn look(placed: &Placed) -> (TileTextureIndex, TileColor, TileFlip) {
    let ([red, green, blue], flip) = (placed.tint, TileFlip { x: placed.flip_x, ..default() });
    (TileTextureIndex(placed.piece.index()), TileColor(Color::srgb_u8(red, green, blue)), flip)
}

impl ChunkTilemaps {
    pub(super) fn new(cell: Cell) -> Self {
        Self { cell, maps: default(), pieces: default(), tiles: default() }
    }

    pub(super) fn is_showing(&self, pieces: &Arc<[Placed]>) -> bool {
        Arc::ptr_eq(&self.pieces, pieces)
    }

    /// Writes only what differs, because any write to a tile rebuilds its whole mesh.
    pub(super) fn show(&mut self, world: &mut World, pages: &[Handle<Image>], pieces: Arc<[Placed]>) {
        let before = std::mem::replace(&mut self.pieces, pieces.clone());
        let mut old = before.iter().zip(std::mem::take(&mut self.tiles)).peekable();
        let (mut kept, mut new) = (Vec::new(), Vec::new());
        for placed in pieces.iter() {
            while let Some((_, gone)) = old.next_if(|(old, _)| slot(old) < slot(placed)) {
                world.despawn(gone);
            }
            let same = old.next_if(|(old, _)| slot(old) == slot(placed));
            match same {
                Some((old, _)) if old == placed => {}
                Some((_, entity)) => _ = world.entity_mut(entity).insert(look(placed)),
                None => new.push(self.tile(world, pages, placed)),
            }
            kept.push(same.map(|(_, entity)| entity));
        }
        old.for_each(|(_, gone)| _ = world.despawn(gone));
        let mut spawned = world.spawn_batch(new);
        self.tiles = kept.into_iter().filter_map(|entity| entity.or_else(|| spawned.next())).collect();
    }

    pub(super) fn hide(&self, world: &mut World) {
        self.maps.values().for_each(|&map| _ = world.entity_mut(map).insert(Visibility::Hidden));
    }

    /// Despawns one batch of tiles. Returns whether all are gone.
    pub(super) fn despawn_batch(&mut self, world: &mut World) -> bool {
        let kept = self.tiles.len().saturating_sub(DESPAWN_BATCH);
        self.tiles.drain(kept..).for_each(|tile| _ = world.despawn(tile));
        if kept == 0 {
            self.maps.drain().for_each(|(_, map)| _ = world.despawn(map));
        }
        kept == 0
    }

    fn tile(&mut self, world: &mut World, pages: &[Handle<Image>], placed: &Placed) -> TileBundle {
        let (layer, page, cell) = (placed.layer, placed.piece.page(), self.cell);
        let spawn_map = || world.spawn(map(cell, layer, &pages[page])).id();
        let map = self.maps.entry((layer, page)).or_insert_with(spawn_map);
        let (texture_index, color, flip) = look(placed);
        let position = TilePos::new(placed.local.x as u32, (CHUNK_SIZE - 1 - placed.local.y) as u32);
        TileBundle { position, tilemap_id: TilemapId(*map), texture_index, color, flip, ..default() }
    }
}

fn map(cell: Cell, layer: u8, page: &Handle<Image>) -> TilemapBundle {
    let tile_size = TilemapTileSize::from(Vec2::splat(PIECE_PIXELS as f32));
    let corner = place(cell.tiles().min.corner() + PIECE_OFFSET, depth::STREET + f32::from(layer));
    TilemapBundle {
        tile_size,
        grid_size: tile_size.into(),
        size: MAP_SIZE,
        texture: TilemapTexture::Single(page.clone()),
        transform: corner.with_scale(Vec2::from(tile_size).recip().extend(1.0)),
        anchor: TilemapAnchor::TopLeft,
        render_settings: TilemapRenderSettings { render_chunk_size: MAP_SIZE.into(), y_sort: false },
        ..default()
    }
}
