//! Keeps an entity for each chunk that is wanted. A worker makes them, a batch at a time.

mod workshop;

use std::collections::{HashMap, HashSet};

use bevy_app::{App, Plugin, Update};
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use burgage_chunk::{Chunk, Sources};

use self::workshop::{Batch, Workshop};
use crate::prelude::*;

pub struct ChunkPlugin;

impl Plugin for ChunkPlugin {
    fn build(&self, app: &mut App) {
        let make = (note_changes, take_batch, start_batch).chain().run_if(resource_exists::<ChunkSources>);
        app.init_resource::<WantedChunks>()
            .insert_resource(ChunksPerBatch(24))
            .init_resource::<ChunkIndex>()
            .add_systems(Update, (drop_old_world, make).chain().in_set(ChunkSystems));
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkSystems;

/// No chunks are made until this resource exists.
#[derive(Resource)]
pub struct ChunkSources(pub Sources);

/// The cells that should have a chunk, the most urgent first.
#[derive(Resource, Default, PartialEq)]
pub struct WantedChunks(pub Vec<Cell>);

#[derive(Resource)]
pub struct ChunksPerBatch(pub usize);

/// A finished chunk. It is replaced in place when its town or roads change.
#[derive(Component)]
pub struct Loaded(pub Arc<Chunk>);

#[derive(Resource, Default)]
pub struct ChunkIndex {
    slots: HashMap<Cell, Slot>,
    wanted: HashSet<Cell>,
    /// Counts the chunks that have been made.
    made: u64,
    /// Whether a batch should be started when the worker is free.
    may_have_work: bool,
    /// Absent while it is at work.
    workshop: Option<Workshop>,
    task: Option<Task<(Workshop, Batch)>>,
}

#[derive(Clone, Copy)]
struct Slot {
    entity: Entity,
    revision: u64,
    /// Orders chunks by age.
    made: u64,
}

impl ChunkIndex {
    pub fn get(&self, cell: Cell) -> Option<Entity> {
        self.slots.get(&cell).map(|slot| slot.entity)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether some wanted chunks may still be missing or out of date, so that another frame is needed.
    pub fn is_behind(&self) -> bool {
        self.may_have_work || self.task.is_some()
    }

    fn drop_unwanted(&mut self, commands: &mut Commands) {
        let mut dropped: Vec<_> = self.slots.extract_if(|cell, _| !self.wanted.contains(cell)).collect();
        dropped.sort_unstable_by_key(|&(cell, _)| cell);
        for (_, slot) in dropped {
            commands.entity(slot.entity).try_despawn();
        }
    }
}

fn drop_old_world(
    mut commands: Commands,
    sources: Option<Res<ChunkSources>>,
    mut index: ResMut<ChunkIndex>,
    mut known: Local<Option<Sources>>,
) {
    let current = sources.as_ref().map(|sources| &sources.0);
    let is_same = match (&*known, current) {
        (Some(known), Some(current)) => {
            Arc::ptr_eq(&known.content, &current.content) && known.fields.shares_land_with(&current.fields)
        }
        (known, current) => known.is_none() && current.is_none(),
    };
    if !is_same {
        index.wanted.clear();
        index.drop_unwanted(&mut commands);
        *index = ChunkIndex::default();
        // Drops the towns, as holding their `Arc`s would make the simulation copy each one that it changes.
        *known = current.map(|current| Sources { towns: Vec::new(), ..current.clone() });
    }
}

fn note_changes(
    mut commands: Commands,
    sources: Res<ChunkSources>,
    wanted: Res<WantedChunks>,
    mut index: ResMut<ChunkIndex>,
) {
    if sources.is_changed() || wanted.is_changed() {
        (index.wanted, index.may_have_work) = (wanted.0.iter().copied().collect(), !wanted.0.is_empty());
        index.drop_unwanted(&mut commands);
    }
}

fn take_batch(mut commands: Commands, index: ResMut<ChunkIndex>) {
    let index = index.into_inner();
    let Some((workshop, batch)) = index.task.as_mut().and_then(check_ready) else { return };
    (index.workshop, index.task) = (Some(workshop), None);
    index.may_have_work |= batch.has_left_some;
    for (chunk, revision) in
        batch.chunks.into_iter().filter(|(chunk, _)| index.wanted.contains(&chunk.cell()))
    {
        let entity = index.get(chunk.cell()).unwrap_or_else(|| commands.spawn_empty().id());
        index.made += 1;
        index.slots.insert(chunk.cell(), Slot { entity, revision, made: index.made });
        commands.entity(entity).insert(Loaded(Arc::new(chunk)));
    }
}

/// Missing chunks come first, by urgency. Then come the others, oldest first, so that no stale one waits for ever.
fn start_batch(
    sources: Res<ChunkSources>,
    wanted: Res<WantedChunks>,
    most: Res<ChunksPerBatch>,
    mut index: ResMut<ChunkIndex>,
) {
    if index.task.is_some() || !index.may_have_work {
        return;
    }
    let mut cells: Vec<_> = wanted.0.iter().map(|&cell| (cell, index.slots.get(&cell))).collect();
    cells.sort_by_key(|(_, slot)| slot.map(|it| it.made));
    let cells = cells.into_iter().map(|(cell, slot)| (cell, slot.map(|it| it.revision))).collect();
    let (mut workshop, sources, most) =
        (index.workshop.take().unwrap_or_default(), sources.0.clone(), most.0);
    index.may_have_work = false;
    index.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        let batch = workshop.run(sources, cells, most);
        (workshop, batch)
    }));
}

#[cfg(test)]
mod tests;
