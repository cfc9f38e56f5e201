//! The content and art in use: what is built in, with the mods that are switched on.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use burgage_content::{Content, Files, Problems};
use burgage_paint::Art;

use crate::preferences::{Preferences, UserFolders};

#[derive(Resource, Clone)]
pub(crate) struct Library {
    pub(crate) content: Arc<Content>,
    pub(crate) art: Arc<Art>,
    /// The mods named on the command line, which stay on whatever the menu says.
    pub(crate) fixed_mods: Vec<PathBuf>,
}

impl Library {
    /// A share code does not hold the mods.
    pub(crate) fn code_copied(&self) -> String {
        match &self.content.files().rule_changing_mods()[..] {
            [] => "Copied the share code.".to_owned(),
            mods => format!(
                "Copied the share code. It gives this world only with these mods on: {}.",
                mods.join(", ")
            ),
        }
    }

    pub(crate) fn load(
        fixed_mods: &[PathBuf],
        folders: &UserFolders,
        preferences: &Preferences,
    ) -> Result<Self, Problems> {
        let installed = burgage_content::find_mods(&folders.mods);
        let chosen =
            installed.iter().filter(|found| preferences.mods.contains(&found.name)).map(|found| &found.path);
        let files =
            chosen.chain(fixed_mods).try_fold(Files::built_in(), |files, folder| files.with_mod(folder))?;
        let content = Content::load(files)?;
        Ok(Self {
            art: Arc::new(Art::load(&content)?),
            content: Arc::new(content),
            fixed_mods: fixed_mods.to_vec(),
        })
    }
}
