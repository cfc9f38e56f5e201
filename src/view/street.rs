//! The Street level: keeps [`ChunkTilemaps`] for each chunk in view.

use std::time::Duration;

use bevy::platform::{collections::HashMap, time::Instant};
use bevy_ecs_tilemap::TilemapPlugin;

use super::{
    OpenChunks, budget::Budget, interiors::open_chunks, levels::Levels, texture, tilemaps::ChunkTilemaps,
};
use crate::{library::Library, prelude::*, screen::Phase};

/// A new tilemap draws nothing until its pipeline and texture are ready.
const WARM_UP: Duration = Duration::from_millis(600);
/// With more hidden chunks than this, they are despawned even over budget.
const MOST_HIDDEN: usize = 24;

pub(super) fn plugin(app: &mut App) {
    let systems = (load_pages.run_if(resource_changed::<Library>), sync_tilemaps).chain();
    app.add_plugins(TilemapPlugin)
        .init_resource::<StreetLevel>()
        .add_systems(Update, systems.after(open_chunks).in_set(Phase::DrawMap));
}

#[derive(Resource, Default)]
struct StreetLevel {
    pages: Vec<Handle<Image>>,
    by_cell: HashMap<Cell, ShownChunk>,
    /// Hidden, until there is time to despawn them.
    hidden: Vec<ChunkTilemaps>,
}

struct ShownChunk {
    tilemaps: ChunkTilemaps,
    since: Instant,
    updated: Instant,
}

fn load_pages(library: Res<Library>, mut images: ResMut<Assets<Image>>, mut street: ResMut<StreetLevel>) {
    let pages = library.art.pages().iter().map(|page| texture(page.clone(), ImageSampler::nearest()));
    street.pages = pages.map(|page| images.add(page)).collect();
}

/// A chunk is thousands of entities, so the work is spread over frames.
fn sync_tilemaps(world: &mut World) {
    let deadline = Instant::now() + world.resource::<Budget>().0;
    world.resource_scope(|world, mut street: Mut<StreetLevel>| {
        street.hide_closed(world);
        let is_behind = street.update_outdated(world, deadline) | street.despawn_hidden(world, deadline);
        let mut levels = world.resource_mut::<Levels>();
        let is_warm = |cell| street.by_cell.get(&cell).is_some_and(|shown| shown.since.elapsed() > WARM_UP);
        levels.street_covers_view = levels.street && levels.cells.iter().all(is_warm);
        if is_behind || levels.street && !levels.street_covers_view {
            world.write_message(RequestRedraw);
        }
    });
}

impl StreetLevel {
    fn hide_closed(&mut self, world: &mut World) {
        let open = world.resource::<OpenChunks>();
        let closed: Vec<_> = self.by_cell.extract_if(|&cell, _| open.chunk(cell).is_none()).collect();
        for (_, ShownChunk { tilemaps, .. }) in closed {
            tilemaps.hide(world);
            self.hidden.push(tilemaps);
        }
    }

    /// Updates outdated chunks, the longest-waiting first. Returns whether there were any.
    fn update_outdated(&mut self, world: &mut World, deadline: Instant) -> bool {
        let (open, levels) = (world.resource::<OpenChunks>(), world.resource::<Levels>());
        let wanted = levels.cells.iter().filter_map(|cell| Some((cell, open.pieces(cell)?.clone())));
        let mut due: Vec<_> = wanted.collect();
        due.retain(|(cell, pieces)| !self.by_cell.get(cell).is_some_and(|it| it.tilemaps.is_showing(pieces)));
        due.sort_by_key(|(cell, _)| self.by_cell.get(cell).map(|shown| shown.updated));
        let is_behind = !due.is_empty();
        for (cell, pieces) in due {
            let now = Instant::now();
            let new = || ShownChunk { tilemaps: ChunkTilemaps::new(cell), since: now, updated: now };
            let shown = self.by_cell.entry(cell).or_insert_with(new);
            shown.tilemaps.show(world, &self.pages, pieces);
            shown.updated = now;
            if Instant::now() + now.elapsed() > deadline {
                break;
            }
        }
        is_behind
    }

    /// Returns whether any hidden chunks are left.
    fn despawn_hidden(&mut self, world: &mut World, deadline: Instant) -> bool {
        while let Some(tilemaps) = self.hidden.last_mut() {
            if tilemaps.despawn_batch(world) {
                self.hidden.pop();
            }
            if Instant::now() > deadline && self.hidden.len() <= MOST_HIDDEN {
                break;
            }
        }
        !self.hidden.is_empty()
    }
}
