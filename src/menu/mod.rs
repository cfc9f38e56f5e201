//! The title screen and the new-game menu, over a live preview of the world that would start.

mod form;
mod hero;
mod lists;
mod logo;
mod map_tools;
mod preview;
mod status;
mod thumbnails;
mod title;
mod worker;

use bevy::prelude::*;
use burgage_atlas::WorldSettings;
use burgage_cli::Start;
use burgage_sim::DAYS_PER_YEAR;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        preview::plugin,
        title::plugin,
        form::plugin,
        lists::plugin,
        thumbnails::plugin,
        map_tools::plugin,
    ));
}

/// The world that the menu describes.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) settings: WorldSettings,
    /// Days of history from the command line, which stand until the player changes the years.
    pub(crate) turns: Option<u32>,
}

impl Recipe {
    pub(crate) fn history_turns(&self) -> u32 {
        self.turns.unwrap_or(self.settings.history_years * DAYS_PER_YEAR)
    }
}

/// The player has chosen to start, perhaps before the history has run its course.
#[derive(Resource, Clone, Copy)]
pub(crate) struct StartWhenReady(pub(crate) Start);
