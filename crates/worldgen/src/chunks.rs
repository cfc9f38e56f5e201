//! The chunk stages as systems, which keep an entity for each chunk that is wanted.

use std::collections::{HashMap, HashSet};

use bevy_app::{App, Plugin, Update};
use burgage_chunk::{Chunk, ChunkDraft, ChunkStage, Sources};

use crate::prelude::*;

pub struct ChunkPlugin;

impl Plugin for ChunkPlugin {
    fn build(&self, app: &mut App) {
        let stages = ChunkStage::ALL.into_iter().map(|each| stage(each).into_configs());
        let stages = stages.reduce(|earlier, next| (earlier, next).chain()).expect("there are stages");
        let make = (drop_unwanted, start_drafts, stages, finish_drafts).chain().run_if(may_have_work);
        app.init_resource::<WantedChunks>()
            .insert_resource(ChunksPerFrame(24))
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
pub struct ChunksPerFrame(pub usize);

/// A finished chunk. It is replaced in place when its town or roads change.
#[derive(Component)]
pub struct Loaded(pub Arc<Chunk>);

#[derive(Resource, Default)]
pub struct ChunkIndex {
    slots: HashMap<Cell, Slot>,
    drafts: u64,
    is_behind: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    entity: Entity,
    revision: u64,
    /// The number of the draft that it came from, to order chunks by age.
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

    /// Whether some wanted chunks are still missing or out of date, so that another frame is needed.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    fn retain(&mut self, commands: &mut Commands, keep: impl Fn(Cell) -> bool) {
        let mut dropped: Vec<_> = self.slots.extract_if(|&cell, _| !keep(cell)).collect();
        dropped.sort_unstable_by_key(|&(cell, _)| cell);
        for (_, slot) in dropped {
            commands.entity(slot.entity).try_despawn();
        }
    }
}

#[derive(Component)]
struct Drafting(ChunkDraft);

fn may_have_work(
    sources: Option<Res<ChunkSources>>,
    wanted: Res<WantedChunks>,
    index: Res<ChunkIndex>,
) -> bool {
    sources.is_some_and(|sources| sources.is_changed() || wanted.is_changed() || index.is_behind)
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
        index.retain(&mut commands, |_| false);
        index.is_behind = current.is_some();
        // Drops the towns, as holding their `Arc`s would make the simulation copy each one that it changes.
        *known = current.map(|current| Sources { towns: Vec::new(), ..current.clone() });
    }
}

fn drop_unwanted(mut commands: Commands, wanted: Res<WantedChunks>, mut index: ResMut<ChunkIndex>) {
    if wanted.is_changed() {
        let wanted: HashSet<_> = wanted.0.iter().collect();
        index.retain(&mut commands, |cell| wanted.contains(&cell));
    }
}

/// Missing chunks come first, by urgency. Then come stale ones, oldest first, so that none waits for ever.
fn start_drafts(
    mut commands: Commands,
    sources: Res<ChunkSources>,
    wanted: Res<WantedChunks>,
    most: Res<ChunksPerFrame>,
    mut index: ResMut<ChunkIndex>,
) {
    let mut seen = HashSet::new();
    let mut due: Vec<_> = (wanted.0.iter().copied())
        .filter(|&cell| index.slots.get(&cell).is_none_or(|slot| slot.revision != sources.0.revision(cell)))
        .filter(|&cell| seen.insert(cell))
        .collect();
    due.sort_by_key(|cell| index.slots.get(cell).map(|slot| slot.made));
    index.is_behind = due.len() > most.0;
    for cell in due.into_iter().take(most.0) {
        let entity = index.get(cell).unwrap_or_else(|| commands.spawn_empty().id());
        commands.entity(entity).insert(Drafting(ChunkDraft::new(cell)));
        index.drafts += 1;
        let slot = Slot { entity, revision: sources.0.revision(cell), made: index.drafts };
        index.slots.insert(cell, slot);
    }
}

fn stage(stage: ChunkStage) -> impl FnMut(Res<ChunkSources>, Query<&mut Drafting>) {
    move |sources, mut drafts| drafts.iter_mut().for_each(|mut draft| draft.0.apply(stage, &sources.0))
}

fn finish_drafts(mut commands: Commands, drafts: Query<Entity, With<Drafting>>) {
    for entity in &drafts {
        commands.entity(entity).queue(|mut entity: EntityWorldMut| {
            if let Some(Drafting(draft)) = entity.take() {
                entity.insert(Loaded(Arc::new(draft.finish())));
            }
        });
    }
}

#[cfg(test)]
mod tests;
