//! The file that `--save` names.

use std::path::{Path, PathBuf};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_sim::Snapshot;

use crate::{
    Game, Header, Replacement, SaveError, game::write_as, identity::Run, permission::MayReplace,
    slots::free_path,
};

/// What a run begins with.
#[derive(Clone, Copy)]
pub enum Outset<'a> {
    New(&'a WorldSettings),
    Loaded(&'a Header),
}

#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    overwrites: bool,
    /// The save that this run loaded, or last wrote here.
    own: Option<Header>,
}

impl Target {
    /// Refuses, before any work, a file that could not be written or that holds what the run would lose.
    pub fn claim(
        path: &Path,
        overwrites: bool,
        outset: Outset,
        turns: u32,
        content: &Content,
    ) -> Result<Self, SaveError> {
        let (run, own) = match outset {
            Outset::New(settings) => (Run::new(settings, content, turns), None),
            Outset::Loaded(header) => {
                let (mods, turn) = (content.files().rule_changing_mods(), header.turn.saturating_add(turns));
                (Run { mods, turn, ..header.run() }, Some(header.clone()))
            }
        };
        let target = Self { path: path.to_owned(), overwrites, own };
        Replacement::check_as(path, target.may_replace(&run)).map_err(|cause| cause.at(path))?;
        Ok(target)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the file written. That is one beside the target, if the target has since come to hold what must be kept.
    pub fn write(
        &mut self,
        game: Game,
        snapshot: &Snapshot,
        content: &Content,
        preview_png: Vec<u8>,
    ) -> Result<PathBuf, SaveError> {
        let run = Run::new(&snapshot.atlas().settings, content, snapshot.turn());
        if self.may_replace(&run).check(&self.path).is_err() {
            self.step_aside("new");
        }
        let header = Header::new(&self.stem(), game, snapshot, content, preview_png);
        write_as(&self.path, self.may_replace(&run), &header, snapshot, content)?;
        // `--overwrite` covers the file that was there at first, and not one that is put there later.
        (self.own, self.overwrites) = (Some(header), false);
        Ok(self.path.clone())
    }

    /// The place for a run that was cut short, which replaces nothing.
    pub fn interrupted(mut self) -> Self {
        if self.path.exists() {
            self.step_aside("interrupted");
        }
        self
    }

    fn step_aside(&mut self, label: &str) {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        self.path = free_path(folder, &format!("{}-{label}", self.stem()), "-");
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn may_replace<'a>(&'a self, run: &'a Run) -> MayReplace<'a> {
        if self.overwrites {
            MayReplace::AnySoundSave
        } else {
            MayReplace::SavesWithin { run, own: self.own.as_ref() }
        }
    }
}
