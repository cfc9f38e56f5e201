//! The Street level: tilemaps that mirror the chunks in view, one for each layer of art.

use std::{sync::Arc, time::Duration};

use bevy::{image::ImageSampler, platform::collections::HashMap, prelude::*, window::RequestRedraw};
use bevy_ecs_tilemap::prelude::*;
use burgage_chunk::Chunk;
use burgage_grid::{CHUNK_SIZE, Cell};
use burgage_paint::{PIECE_OFFSET, PIECE_PIXELS, Placed};
use burgage_worldgen::ChunkIndex;

use super::{Appearance, OpenChunks, Storey, depth, levels::Levels, place, storey::open_chunks, texture};
use crate::{library::Library, screen::Phase};

const MAP_SIZE: TilemapSize = TilemapSize { x: CHUNK_SIZE as u32, y: CHUNK_SIZE as u32 };
/// Mirroring a chunk spawns thousands of entities, so the work is spread over frames.
const MOST_MIRRORED_A_FRAME: usize = 3;
/// A new tilemap draws nothing until its pipeline and texture are ready.
const WARM_UP: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .init_resource::<Mirrors>()
        .init_resource::<Storey>()
        .init_resource::<OpenChunks>()
        .add_systems(
            Update,
            (load_sheet.run_if(resource_changed::<Library>), open_chunks, drop_mirrors, mirror_chunks)
                .chain()
                .in_set(Phase::Mirror),
        );
}

#[derive(Resource, Default)]
struct Mirrors {
    pages: Vec<Handle<Image>>,
    by_cell: HashMap<Cell, Mirror>,
}

/// The entities that show one chunk, and what they were last made to show.
struct Mirror {
    cell: Cell,
    /// By layer and page of art. There is no map until there is a tile for it.
    maps: HashMap<(u8, usize), Entity>,
    /// By map and position.
    tiles: HashMap<(Entity, TilePos), (Entity, Placed)>,
    shows: Option<(Arc<Chunk>, Appearance)>,
    since: Duration,
}

impl Mirror {
    fn new(cell: Cell, now: Duration) -> Self {
        Self { cell, maps: default(), tiles: default(), shows: None, since: now }
    }

    fn map(&mut self, commands: &mut Commands, placed: &Placed, pages: &[Handle<Image>]) -> Entity {
        let (layer, page) = (placed.layer, placed.piece.page());
        *self.maps.entry((layer, page)).or_insert_with(|| {
            let tile_size = TilemapTileSize::from(Vec2::splat(PIECE_PIXELS as f32));
            let corner =
                place(self.cell.tiles().min.corner() + PIECE_OFFSET, depth::STREET + f32::from(layer));
            let map = TilemapBundle {
                tile_size,
                grid_size: tile_size.into(),
                size: MAP_SIZE,
                texture: TilemapTexture::Single(pages[page].clone()),
                transform: corner.with_scale(Vec2::from(tile_size).recip().extend(1.0)),
                anchor: TilemapAnchor::TopLeft,
                render_settings: TilemapRenderSettings { render_chunk_size: MAP_SIZE.into(), y_sort: false },
                ..default()
            };
            commands.spawn(map).id()
        })
    }

    fn is_showing(&self, chunk: &Arc<Chunk>, appearance: &Appearance) -> bool {
        self.shows.as_ref().is_some_and(|shown| Arc::ptr_eq(&shown.0, chunk) && shown.1 == *appearance)
    }

    /// Writes only what differs, because any write to a tile rebuilds its whole mesh.
    fn show(&mut self, commands: &mut Commands, pages: &[Handle<Image>], pieces: Vec<Placed>) {
        let mut stale = std::mem::take(&mut self.tiles);
        for placed in pieces {
            let position = TilePos::new(placed.local.x as u32, (CHUNK_SIZE - 1 - placed.local.y) as u32);
            let [red, green, blue] = placed.tint;
            let map = self.map(commands, &placed, pages);
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(map),
                texture_index: TileTextureIndex(placed.piece.index()),
                color: TileColor(Color::srgb_u8(red, green, blue)),
                flip: TileFlip { x: placed.flip_x, ..default() },
                ..default()
            };
            let entity = match stale.remove(&(map, position)) {
                Some((entity, before)) if before == placed => entity,
                Some((entity, _)) => {
                    commands.entity(entity).insert((tile.texture_index, tile.color, tile.flip)).id()
                }
                None => commands.spawn(tile).id(),
            };
            self.tiles.insert((map, position), (entity, placed));
        }
        stale.into_values().for_each(|(entity, _)| commands.entity(entity).despawn());
    }

    fn despawn(self, commands: &mut Commands) {
        let tiles = self.tiles.into_values().map(|(entity, _)| entity);
        tiles.chain(self.maps.into_values()).for_each(|entity| commands.entity(entity).despawn());
    }
}

fn load_sheet(
    mut commands: Commands,
    library: Res<Library>,
    mut images: ResMut<Assets<Image>>,
    mut mirrors: ResMut<Mirrors>,
) {
    let pages = library.art.pages().iter().map(|page| texture(page.clone(), ImageSampler::nearest()));
    mirrors.pages = pages.map(|page| images.add(page)).collect();
    mirrors.by_cell.drain().for_each(|(_, mirror)| mirror.despawn(&mut commands));
}

fn drop_mirrors(
    mut commands: Commands,
    levels: Res<Levels>,
    index: Res<ChunkIndex>,
    mut mirrors: ResMut<Mirrors>,
) {
    // Those just out of view are kept, so that pacing along a chunk's edge does not rebuild them.
    let is_spare =
        |&cell: &Cell| !levels.street || !levels.cells.grown(1).contains(cell) || index.get(cell).is_none();
    mirrors
        .by_cell
        .extract_if(|cell, _| is_spare(cell))
        .for_each(|(_, mirror)| mirror.despawn(&mut commands));
}

fn mirror_chunks(
    mut commands: Commands,
    library: Res<Library>,
    appearance: Res<Appearance>,
    time: Res<Time<Real>>,
    open: Res<OpenChunks>,
    mut levels: ResMut<Levels>,
    mirrors: ResMut<Mirrors>,
    mut turn: Local<usize>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    levels.street_is_whole = false;
    if !levels.street {
        return;
    }
    let (Mirrors { pages, by_cell }, now) = (mirrors.into_inner(), time.elapsed());
    let mut due: Vec<_> = open.chunks().collect();
    due.retain(|chunk| {
        levels.cells.contains(chunk.cell())
            && !by_cell.get(&chunk.cell()).is_some_and(|mirror| mirror.is_showing(chunk, &appearance))
    });
    // Taking turns stops a few busy chunks from starving the rest.
    *turn += MOST_MIRRORED_A_FRAME;
    for chunk in due.iter().cycle().skip(*turn % due.len().max(1)).take(MOST_MIRRORED_A_FRAME.min(due.len()))
    {
        let mirror = by_cell.entry(chunk.cell()).or_insert_with(|| Mirror::new(chunk.cell(), now));
        mirror.show(
            &mut commands,
            pages,
            burgage_paint::street(&library.art, &library.content, chunk, &appearance.0),
        );
        mirror.shows = Some((Arc::clone(chunk), *appearance));
    }

    let is_warm = |cell| by_cell.get(&cell).is_some_and(|mirror| now - mirror.since > WARM_UP);
    levels.street_is_whole = levels.cells.iter().all(is_warm);
    if !due.is_empty() || !levels.street_is_whole {
        redraw.write(RequestRedraw);
    }
}
