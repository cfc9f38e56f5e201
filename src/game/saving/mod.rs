//! Keeps the game safe: saves that the player asks for, autosaves, and a save on every way out.

mod copy;
mod exits;
mod jobs;
mod standby;
#[cfg(test)]
mod tests;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;
use burgage_save::{Game, GameId, Target};
use burgage_sim::Action;

pub(crate) use self::exits::plugin as exits_plugin;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveGame>()
        .add_message::<LoadGame>()
        .add_message::<Quit>()
        .add_plugins((jobs::plugin, standby::plugin));
}

#[derive(Message, Clone)]
pub(crate) enum SaveGame {
    Quick,
    /// In place of the game's earlier save of this name, if it has one.
    Named(String),
}

/// The game that is being played is autosaved first.
#[derive(Message, Clone)]
pub(crate) enum LoadGame {
    Quick,
    File(PathBuf),
}

/// Autosaves first.
#[derive(Message, Clone, Copy)]
pub(crate) enum Quit {
    ToTitle,
    ToDesktop,
}

/// The game that is being played, for as long as there is one.
#[derive(Resource)]
pub(crate) struct CurrentGame {
    game: Game,
    /// Counts the changes to it.
    revision: u64,
    /// The last revision that some save holds, and the last that an autosave does.
    saved: Option<u64>,
    autosaved: Option<u64>,
    /// For how long it has differed from its last autosave.
    at_risk_for: Duration,
}

/// Where the state that a game begins with is kept already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kept {
    Nowhere,
    InASave,
    InAnAutosave,
}

impl CurrentGame {
    pub(super) fn new(game: Game, kept: Kept) -> Self {
        let (saved, autosaved) =
            ((kept != Kept::Nowhere).then_some(0), (kept == Kept::InAnAutosave).then_some(0));
        Self { game, revision: 0, saved, autosaved, at_risk_for: Duration::ZERO }
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    /// For when one of its saves may have been deleted.
    pub(crate) fn forget_saves(&mut self) {
        (self.saved, self.autosaved) = (None, None);
    }

    /// Takes an action that was carried out.
    pub(super) fn note(&mut self, action: &Action) {
        self.game.note(action);
        self.revision += 1;
    }

    fn kept(&self) -> Kept {
        match Some(self.revision) {
            now if now == self.autosaved => Kept::InAnAutosave,
            now if now == self.saved => Kept::InASave,
            _ => Kept::Nowhere,
        }
    }
}

/// The file that `--save` names. It belongs to the first game that is begun, and follows the player into no other.
#[derive(Resource)]
pub(crate) struct SaveOnExit {
    target: Arc<Mutex<Target>>,
    game: Option<GameId>,
}

impl SaveOnExit {
    pub(crate) fn new(target: Target) -> Self {
        Self { target: Arc::new(Mutex::new(target)), game: None }
    }

    pub(super) fn offer_to(&mut self, game: GameId) {
        self.game.get_or_insert(game);
    }
}
