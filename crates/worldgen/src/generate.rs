//! Runs the world stages in order, in an ECS world of their own.

use std::ops::ControlFlow;

use bevy_ecs::schedule::SingleThreadedExecutor;
use burgage_atlas::{Base, Places, SettingsError, Stage, WorldSettings};

use crate::{
    prelude::*,
    stages::{self, AtlasDraft, Kept, Recipe},
};

/// In points from the usual percentage of sea. Each step costs a run of the stages, so a map of more cells takes none.
const SEA_STEPS: [i32; 5] = [4, 8, 13, 20, 29];
const LARGEST_STEPPED: usize = 512 * 512;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("no land in this world is fit for a city: try another seed, less sea or a larger map")]
    NoRoom,
    #[error("no land here is fit for a city yet: raise more of it, or smooth it")]
    NothingDrawn,
}

/// Makes a world, and calls `after_stage` as each stage finishes.
///
/// If that returns `Break`, the unfinished atlas is returned.
pub fn generate(
    settings: &WorldSettings,
    content: &Arc<Content>,
    mut after_stage: impl FnMut(&Atlas) -> ControlFlow<()>,
) -> Result<Atlas, GenerateError> {
    burgage_language::prepare_name_filter();
    run_stages(settings, content, &mut after_stage)
}

fn run_stages(
    settings: &WorldSettings,
    content: &Arc<Content>,
    after_stage: &mut dyn FnMut(&Atlas) -> ControlFlow<()>,
) -> Result<Atlas, GenerateError> {
    settings.check(content)?;
    let mut world = World::new();
    let world_type = settings.find_world_type(content)?;
    world.insert_resource(Recipe { content: content.clone(), world_type });
    world.insert_resource(AtlasDraft(Atlas::blank(settings.clone())));

    for stage in Stage::ALL {
        if stage == Stage::Cities {
            world.insert_resource(Kept(kept_places(settings, content)));
        }
        let mut schedule = Schedule::default();
        // The systems of a stage form a chain, and each spreads its own work over the cores.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems(stages::systems(stage));
        // Work is shared out far more cheaply from a thread of the pool than from outside it.
        rayon::scope(|_| schedule.run(&mut world));

        let AtlasDraft(atlas) = world.resource_mut::<AtlasDraft>().into_inner();
        atlas.stage = stage;
        if stage == Stage::Cities && atlas.sites.is_empty() {
            let is_drawn = settings.edits.base == Base::OpenSea;
            return Err(if is_drawn { GenerateError::NothingDrawn } else { GenerateError::NoRoom });
        }
        if after_stage(atlas).is_break() {
            break;
        }
    }
    Ok(world.resource::<AtlasDraft>().0.clone())
}

/// An edited world keeps the places that it last had. Any other keeps those of the same seed at settings that are nearer
/// to the usual, so that a small change makes a small difference and the settings alone still decide the world.
fn kept_places(settings: &WorldSettings, content: &Arc<Content>) -> Arc<Places> {
    let own = settings.edits.places.clone();
    // After a reroll only the pins are left, and the forebear has those too.
    if let Some(places) = own.as_ref().filter(|places| !places.peoples.is_empty()) {
        return places.clone();
    }
    let mut until_named = |atlas: &Atlas| {
        if atlas.stage == Stage::Cultures { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let atlas = forebear(settings, content)
        .and_then(|settings| run_stages(&settings, content, &mut until_named).ok());
    atlas.map(|atlas| Arc::new(Places::of(&atlas, content))).or(own).unwrap_or_default()
}

/// The settings whose towns a world inherits. The sea goes by steps, since towns follow a coast best over a short way.
fn forebear(settings: &WorldSettings, content: &Content) -> Option<WorldSettings> {
    let usual = settings.at_its_usual(content);
    let change = settings.sea_percent as i32 - usual.sea_percent as i32;
    let steps = SEA_STEPS.into_iter().filter(|_| settings.cells().len() <= LARGEST_STEPPED);
    let step = steps.filter(|&step| step < change.abs()).max().unwrap_or(0);
    let sea_percent = usual.sea_percent.saturating_add_signed(step * change.signum());
    Some(WorldSettings { sea_percent, ..usual }).filter(|forebear| forebear != settings)
}
