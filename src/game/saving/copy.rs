//! A snapshot of the game, with everything needed to save it from any thread.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use burgage_save::{Folders, Game, Header, SaveError, Target};
use burgage_sim::Snapshot;
use image::{ImageFormat, imageops};

use super::{CurrentGame, SaveOnExit, SavedIn};
use crate::{library::Library, preferences::UserFolders, prelude::*, view::Backdrop};

const PREVIEW_PIXELS: u32 = 128;

pub(super) struct GameCopy {
    pub(super) game: Game,
    pub(super) revision: u64,
    pub(super) saved_in: SavedIn,
    snapshot: Snapshot,
    content: Arc<Content>,
    picture: Arc<RgbaImage>,
    folders: Folders,
    target: Option<Arc<Mutex<Target>>>,
}

/// Ignores poisoning, so that the game can still be saved after a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameCopy {
    /// `None` outside a game.
    pub(super) fn of(world: &World) -> Option<Self> {
        let current = world.get_resource::<CurrentGame>()?;
        let on_exit = world.get_resource::<SaveOnExit>().filter(|it| it.game == Some(current.game.id));
        Some(Self {
            game: current.game,
            revision: current.revision,
            saved_in: current.saved_in(),
            snapshot: burgage_sim::snapshot(world),
            content: world.resource::<Library>().content.clone(),
            picture: world.resource::<Backdrop>().picture.clone(),
            folders: Folders::clone(world.resource::<UserFolders>()),
            target: on_exit.map(|it| it.target.clone()),
        })
    }

    pub(super) fn save_as(&self, name: &str) -> Result<(), SaveError> {
        self.write(name, |_| self.folders.named_path(name, self.game.id, &self.content).0)
    }

    pub(super) fn quicksave(&self) -> Result<(), SaveError> {
        self.write("Quicksave", |header| self.folders.quicksave_path(header, &self.content))
    }

    /// Never overwrites `spared`, the save that is being loaded.
    pub(super) fn autosave(&self, spared: Option<&Path>) -> Result<(), SaveError> {
        let name = format!("Autosave of {}", self.snapshot.atlas().settings.seed);
        self.write(&name, |header| self.folders.autosave_path(header, &self.content, spared))
    }

    /// Run on every exit from a game. Writes an autosave and the `--save` file, each even if the other fails.
    pub(super) fn save_on_leaving(&self) -> Result<(), SaveError> {
        // The player may replace a quicksave or a named save, so the last state goes in an autosave as well.
        let autosaved = if self.saved_in == SavedIn::Autosave { Ok(()) } else { self.autosave(None) };
        let Some(mut target) = self.target.as_deref().map(lock) else { return autosaved };
        let wanted = target.path().to_owned();
        let written = target.write(self.game, &self.snapshot, &self.content, self.preview_png())?;
        if written != wanted {
            let (wanted, written) = (wanted.display(), written.display());
            burgage_cli::note(&format!("warning: {wanted} is kept, and the game is saved as {written}"));
        }
        autosaved
    }

    fn write(&self, name: &str, path: impl FnOnce(&Header) -> PathBuf) -> Result<(), SaveError> {
        let header = Header::new(name, self.game, &self.snapshot, &self.content, self.preview_png());
        burgage_save::write(&path(&header), &header, &self.snapshot, &self.content)
    }

    fn preview_png(&self) -> Vec<u8> {
        let (width, height) = self.picture.dimensions();
        let scaled = |side: u32| (side * PREVIEW_PIXELS / width.max(height)).max(1);
        let small = imageops::thumbnail(&*self.picture, scaled(width), scaled(height));
        let mut png = Cursor::new(Vec::new());
        small.write_to(&mut png, ImageFormat::Png).expect("a picture can be written to memory");
        png.into_inner()
    }
}
