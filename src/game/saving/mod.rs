//! Manual saves, autosaves, and a final save on every exit.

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

use burgage_save::{Game, GameId, Target};

pub(crate) use self::exits::plugin as exits_plugin;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveGame>()
        .add_message::<LoadGame>()
        .add_message::<Quit>()
        .add_plugins((jobs::plugin, standby::plugin));
}

#[derive(Message, Clone)]
pub(crate) enum SaveGame {
    Quick,
    /// Replaces this game's earlier save of the same name, if any.
    Named(String),
}

/// The current game is autosaved first.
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

/// Exists while a game is being played.
#[derive(Resource)]
pub(crate) struct CurrentGame {
    pub(crate) game: Game,
    /// Incremented by every action.
    revision: u64,
    /// The last revision written to any save, and the last written to an autosave.
    saved: Option<u64>,
    autosaved: Option<u64>,
    /// How long it has had unsaved changes since the last autosave.
    unsaved_for: Duration,
}

/// Which kind of save holds a game's present state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SavedIn {
    Nowhere,
    ManualSave,
    Autosave,
}

impl CurrentGame {
    pub(super) fn new(game: Game, saved_in: SavedIn) -> Self {
        let (saved, autosaved) =
            ((saved_in != SavedIn::Nowhere).then_some(0), (saved_in == SavedIn::Autosave).then_some(0));
        Self { game, revision: 0, saved, autosaved, unsaved_for: Duration::ZERO }
    }

    /// Marks the game as unsaved, after one of its saves may have been deleted.
    pub(crate) fn forget_saves(&mut self) {
        (self.saved, self.autosaved) = (None, None);
    }

    /// Records a successful action.
    pub(super) fn record(&mut self, action: &Action) {
        self.game.note(action);
        self.revision += 1;
    }

    fn saved_in(&self) -> SavedIn {
        match Some(self.revision) {
            now if now == self.autosaved => SavedIn::Autosave,
            now if now == self.saved => SavedIn::ManualSave,
            _ => SavedIn::Nowhere,
        }
    }
}

/// The file given by `--save`. Only the first game that is started is written to it.
#[derive(Resource)]
pub(crate) struct SaveOnExit {
    target: Arc<Mutex<Target>>,
    game: Option<GameId>,
}

impl SaveOnExit {
    pub(crate) fn new(target: Target) -> Self {
        Self { target: Arc::new(Mutex::new(target)), game: None }
    }

    pub(super) fn claim_for(&mut self, game: GameId) {
        self.game.get_or_insert(game);
    }
}
