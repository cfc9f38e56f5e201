//! The story in the window: the next step and its marker, scenes, the planning screen and signals.

mod card;
mod chart;
mod markers;
mod planning;
mod scenes;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_paint::Art;
use burgage_sim::{Casebook, Character, Clock, Companion, Footing, Magnate, NextStep, Portrait, Rope};

pub(crate) use self::scenes::Retell;
use crate::{
    game::{Acted, Replay, floor_name},
    scene::role_of,
    screen::{Phase, Screen},
    ui::Icons,
};

pub(crate) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Game).and_then(resource_exists::<Character>);
    let has_changed = on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>);
    app.init_resource::<Tale>()
        .configure_sets(Update, Telling.run_if(is_playing()))
        .configure_sets(
            EguiPrimaryContextPass,
            Telling.run_if(is_playing().and_then(not(resource_exists::<Replay>))),
        )
        .add_systems(Update, read.in_set(Phase::Read).run_if(in_state(Screen::Game).and_then(has_changed)))
        .add_plugins((card::plugin, markers::plugin, scenes::plugin, planning::plugin));
}

/// Systems that need a character.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Telling;

/// A copy of where the story stands. It is empty without a character.
#[derive(Resource, Default)]
pub(crate) struct Tale {
    pub(crate) next: Option<NextStep>,
    pub(crate) villain: Option<Magnate>,
    pub(crate) casebook: Casebook,
    pub(crate) companions: Vec<Companion>,
    /// The titles of those that have been played, the oldest first.
    pub(crate) scenes: Vec<String>,
    ropes: Vec<Rope>,
}

impl Tale {
    fn crew(&self) -> impl Iterator<Item = &Companion> {
        self.companions.iter().filter(|companion| companion.footing == Footing::Hired)
    }

    fn has_plan(&self) -> bool {
        self.crew().any(|companion| companion.is_posted)
    }
}

fn read(world: &mut World) {
    let read = |next| Tale {
        next: Some(next),
        villain: burgage_sim::villain(world),
        casebook: burgage_sim::casebook(world),
        companions: burgage_sim::companions(world),
        scenes: burgage_sim::scenes(world).iter().map(|scene| scene.title.clone()).collect(),
        ropes: burgage_sim::ropes(world).to_vec(),
    };
    let tale = burgage_sim::next_step(world).map(read).unwrap_or_default();
    world.insert_resource(tale);
}

/// Somebody standing, and facing the player.
pub(crate) fn figure(ui: &mut egui::Ui, portrait: &Portrait, side: f32, icons: &Icons, art: &Art) {
    icons.sprite(ui, art.person(role_of(&portrait.dress, art), portrait.look, Vec2::Y, None), side);
}

/// Each of the crew has a colour, on the card, the map and the plan alike.
fn colour_of(place_in_crew: usize) -> egui::Color32 {
    crate::ui::theme::series_colour([1, 3, 4, 6, 8][place_in_crew % 5])
}
