//! The Street level: keeps a [`Mirror`] of each chunk in view.

use std::time::Duration;

use bevy::{
    image::ImageSampler,
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    window::RequestRedraw,
};
use bevy_ecs_tilemap::TilemapPlugin;
use burgage_grid::Cell;

use super::{OpenChunks, budget::Budget, levels::Levels, mirror::Mirror, storey::open_chunks, texture};
use crate::{library::Library, screen::Phase};

/// A new tilemap draws nothing until its pipeline and texture are ready.
const WARM_UP: Duration = Duration::from_millis(600);
/// Past so many, spent mirrors are despawned whatever the budget, so that they never pile up.
const MOST_SPENT: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin).init_resource::<Mirrors>().add_systems(
        Update,
        (load_sheet.run_if(resource_changed::<Library>), keep_mirrors)
            .chain()
            .after(open_chunks)
            .in_set(Phase::Mirror),
    );
}

#[derive(Resource, Default)]
struct Mirrors {
    pages: Vec<Handle<Image>>,
    by_cell: HashMap<Cell, Hung>,
    /// Hidden, until there is time to despawn them.
    spent: Vec<Mirror>,
}

struct Hung {
    mirror: Mirror,
    since: Instant,
    updated: Instant,
}

fn load_sheet(library: Res<Library>, mut images: ResMut<Assets<Image>>, mut mirrors: ResMut<Mirrors>) {
    let pages = library.art.pages().iter().map(|page| texture(page.clone(), ImageSampler::nearest()));
    mirrors.pages = pages.map(|page| images.add(page)).collect();
}

/// A mirror is thousands of entities, so the work is spread over frames.
fn keep_mirrors(world: &mut World) {
    let deadline = Instant::now() + world.resource::<Budget>().0;
    world.resource_scope(|world, mut mirrors: Mut<Mirrors>| {
        mirrors.retire(world);
        let is_behind = mirrors.catch_up(world, deadline) | mirrors.clear_away(world, deadline);
        let mut levels = world.resource_mut::<Levels>();
        let is_warm = |cell| mirrors.by_cell.get(&cell).is_some_and(|hung| hung.since.elapsed() > WARM_UP);
        levels.street_is_whole = levels.street && levels.cells.iter().all(is_warm);
        if is_behind || levels.street && !levels.street_is_whole {
            world.write_message(RequestRedraw);
        }
    });
}

impl Mirrors {
    fn retire(&mut self, world: &mut World) {
        let open = world.resource::<OpenChunks>();
        let closed: Vec<_> = self.by_cell.extract_if(|&cell, _| open.chunk(cell).is_none()).collect();
        for (_, Hung { mirror, .. }) in closed {
            mirror.hide(world);
            self.spent.push(mirror);
        }
    }

    /// Says whether anything was out of date. The longest neglected goes first, so busy chunks starve no others.
    fn catch_up(&mut self, world: &mut World, deadline: Instant) -> bool {
        let (open, levels) = (world.resource::<OpenChunks>(), world.resource::<Levels>());
        let wanted = levels.cells.iter().filter_map(|cell| Some((cell, open.pieces(cell)?.clone())));
        let mut due: Vec<_> = wanted
            .filter(|(cell, pieces)| {
                !self.by_cell.get(cell).is_some_and(|hung| hung.mirror.is_showing(pieces))
            })
            .collect();
        due.sort_by_key(|(cell, _)| self.by_cell.get(cell).map(|hung| hung.updated));
        let is_behind = !due.is_empty();
        for (cell, pieces) in due {
            let now = Instant::now();
            let new = || Hung { mirror: Mirror::new(cell), since: now, updated: now };
            let hung = self.by_cell.entry(cell).or_insert_with(new);
            hung.mirror.show(world, &self.pages, pieces);
            hung.updated = now;
            if Instant::now() + now.elapsed() > deadline {
                break;
            }
        }
        is_behind
    }

    /// Says whether any are left.
    fn clear_away(&mut self, world: &mut World, deadline: Instant) -> bool {
        while let Some(mirror) = self.spent.last_mut() {
            if mirror.crumble(world) {
                self.spent.pop();
            }
            if Instant::now() > deadline && self.spent.len() <= MOST_SPENT {
                break;
            }
        }
        !self.spent.is_empty()
    }
}
