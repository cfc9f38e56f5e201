//! The title screen and the new-game menu, over a live preview of the world that would start.

mod character;
mod form;
mod lists;
mod logo;
mod map_tools;
mod opening;
mod preview;
mod revisions;
mod settings;
mod shaping;
mod status;
mod thumbnails;
mod title;
mod worker;

use burgage_atlas::WorldSettings;
use burgage_cli::Start;
use burgage_sim::DAYS_PER_YEAR;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        preview::plugin,
        title::plugin,
        form::plugin,
        lists::plugin,
        thumbnails::plugin,
        map_tools::plugin,
        opening::plugin,
        revisions::plugin,
        shaping::plugin,
    ));
}

/// The settings of the world to preview.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct WorldRequest {
    pub(crate) settings: WorldSettings,
    /// Days of history from the command line. Cleared when the player changes the years.
    pub(crate) turns: Option<u32>,
}

impl WorldRequest {
    pub(crate) fn history_turns(&self) -> u32 {
        self.turns.unwrap_or(self.settings.history_years * DAYS_PER_YEAR)
    }
}

/// The player has asked to start. The game begins once the preview is finished.
#[derive(Resource, Clone, Copy)]
pub(crate) struct StartWhenReady(pub(crate) Start);
