//! Runs the chunk stages as systems over a batch of drafts, in an ECS world of their own.

use bevy_ecs::schedule::SingleThreadedExecutor;
use burgage_chunk::{Chunk, ChunkDraft, ChunkStage, Sources};

use super::ChunkSources;
use crate::prelude::*;

pub(super) struct Workshop {
    world: World,
    stages: Schedule,
}

/// What one run has made.
pub(super) struct Batch {
    /// Each with its revision.
    pub(super) chunks: Vec<(Chunk, u64)>,
    /// Whether more were due than it had room for.
    pub(super) has_left_some: bool,
}

#[derive(Component)]
struct Drafting(ChunkDraft);

impl Default for Workshop {
    fn default() -> Self {
        let systems = ChunkStage::ALL.into_iter().map(|each| stage(each).into_configs());
        let mut stages = Schedule::default();
        stages.set_executor(SingleThreadedExecutor::new());
        stages
            .add_systems(systems.reduce(|earlier, next| (earlier, next).chain()).expect("there are stages"));
        Self { world: World::new(), stages }
    }
}

impl Workshop {
    /// Makes the first so many cells whose known revision is not the present one.
    pub(super) fn run(&mut self, sources: Sources, cells: Vec<(Cell, Option<u64>)>, most: usize) -> Batch {
        let revised = cells.into_iter().map(|(cell, known)| (cell, known, sources.revision(cell)));
        let mut due = revised.filter(|&(_, known, revision)| known != Some(revision));
        let start = |(cell, _, revision)| (self.world.spawn(Drafting(ChunkDraft::new(cell))).id(), revision);
        let drafts: Vec<_> = due.by_ref().take(most).map(start).collect();
        let has_left_some = due.next().is_some();

        self.world.insert_resource(ChunkSources(sources));
        self.stages.run(&mut self.world);
        // Holding the towns would make the simulation copy each one that it changes.
        self.world.remove_resource::<ChunkSources>();

        let finish = |(entity, revision): (Entity, u64)| {
            let Drafting(draft) =
                self.world.entity_mut(entity).take::<Drafting>().expect("no stage removes a draft");
            self.world.despawn(entity);
            (draft.finish(), revision)
        };
        Batch { chunks: drafts.into_iter().map(finish).collect(), has_left_some }
    }
}

fn stage(stage: ChunkStage) -> impl FnMut(Res<ChunkSources>, Query<&mut Drafting>) {
    move |sources, mut drafts| drafts.iter_mut().for_each(|mut draft| draft.0.apply(stage, &sources.0))
}
