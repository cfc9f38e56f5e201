//! Runs the world stages in order, in an ECS world of their own.

use std::ops::ControlFlow;

use bevy_ecs::schedule::SingleThreadedExecutor;
use burgage_atlas::{SettingsError, Stage, WorldSettings};

use crate::{
    prelude::*,
    stages::{self, AtlasDraft, Recipe},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("no land in this world is fit for a city: try another seed, less sea or a larger map")]
    NoRoom,
}

/// Makes a world, and calls `after_stage` as each stage finishes.
///
/// If that returns `Break`, the unfinished atlas is returned.
pub fn generate(
    settings: &WorldSettings,
    content: &Arc<Content>,
    mut after_stage: impl FnMut(&Atlas) -> ControlFlow<()>,
) -> Result<Atlas, GenerateError> {
    settings.check(content)?;
    let mut world = World::new();
    let world_type = settings.find_world_type(content)?;
    world.insert_resource(Recipe { content: content.clone(), world_type });
    world.insert_resource(AtlasDraft(Atlas::blank(settings.clone())));

    for stage in Stage::ALL {
        let mut schedule = Schedule::default();
        // The systems of a stage form a chain, and each spreads its own work over the cores.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems(stages::systems(stage)).run(&mut world);

        let AtlasDraft(atlas) = world.resource_mut::<AtlasDraft>().into_inner();
        atlas.stage = stage;
        if stage == Stage::Cities && atlas.sites.is_empty() {
            return Err(GenerateError::NoRoom);
        }
        if after_stage(atlas).is_break() {
            break;
        }
    }
    Ok(world.resource::<AtlasDraft>().0.clone())
}
