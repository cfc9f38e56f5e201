//! The story's interface: the objective card and marker, cutscenes, the planning screen and signals.

mod card;
mod cutscenes;
mod markers;
mod plan_map;
mod planning;
mod reckoning;

use burgage_sim::{Casebook, Companion, CrewStatus, Magnate, NextStep, Reckoning, Rope};

pub(crate) use self::{
    cutscenes::ReplayScene,
    plan_map::look_of,
    reckoning::{show_renown, show_skills},
};
use crate::{
    game::Acted,
    prelude::*,
    screen::{Phase, Screen},
    ui::theme,
};

pub(crate) fn plugin(app: &mut App) {
    let has_changed = on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>);
    app.init_resource::<StoryState>()
        .add_systems(
            Update,
            read.in_set(Phase::Read).in_set(ReadStory).run_if(in_state(Screen::Game).and_then(has_changed)),
        )
        .add_plugins((card::plugin, markers::plugin, cutscenes::plugin, planning::plugin, reckoning::plugin));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadStory;

/// A copy of the story's state. Empty without a character.
#[derive(Resource, Default)]
pub(crate) struct StoryState {
    pub(crate) next: Option<NextStep>,
    pub(crate) villain: Option<Magnate>,
    pub(crate) casebook: Casebook,
    pub(crate) companions: Vec<Companion>,
    /// The titles of the scenes that have been played, oldest first.
    pub(crate) scenes: Vec<String>,
    ropes: Vec<Rope>,

    reckoning: Option<Reckoning>,
}

impl StoryState {
    fn crew(&self) -> impl Iterator<Item = &Companion> {
        self.companions.iter().filter(|companion| companion.status == CrewStatus::Hired)
    }

    fn has_plan(&self) -> bool {
        self.crew().any(|companion| companion.is_posted)
    }
}

fn read(world: &mut World) {
    let read = |next| StoryState {
        next: Some(next),
        villain: burgage_sim::villain(world),
        casebook: burgage_sim::casebook(world),
        companions: burgage_sim::companions(world),
        scenes: burgage_sim::scenes(world).iter().map(|scene| scene.title.clone()).collect(),
        ropes: burgage_sim::ropes(world).to_vec(),
        reckoning: burgage_sim::unread_reckoning(world).cloned(),
    };
    let story = burgage_sim::next_step(world).map(read).unwrap_or_default();
    world.insert_resource(story);
}

/// A crew member's colour on the card, the map and the plan.
fn crew_colour(place_in_crew: usize) -> Color32 {
    theme::series_colour([1, 3, 4, 6, 8][place_in_crew % 5])
}
