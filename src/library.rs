//! The loaded content, art and sounds: the built-in files plus the enabled mods.

use std::{path::PathBuf, sync::Arc};

use burgage_content::{Files, Problems};
use burgage_paint::{Art, Role};
use burgage_sim::Dress;
use burgage_sound::Sounds;

use crate::{
    preferences::{Preferences, UserFolders},
    prelude::*,
};

#[derive(Resource, Clone)]
pub(crate) struct Library {
    pub(crate) content: Arc<Content>,
    pub(crate) art: Arc<Art>,
    pub(crate) sounds: Sounds,
    /// The mods named on the command line, which stay on whatever the menu says.
    pub(crate) fixed_mods: Vec<PathBuf>,
}

impl Library {
    /// The notice for a copied share code. It names the mods needed, since the code does not hold them.
    pub(crate) fn code_copied_notice(&self, settings: &burgage_atlas::WorldSettings) -> String {
        if let Some(caveat) = settings.code_caveat() {
            return format!("Copied the share code. {caveat}");
        }
        let mods = self.content.files().rule_changing_mods();
        if mods.is_empty() {
            return "Copied the share code.".to_owned();
        }
        format!("Copied the share code. It gives this world only with these mods on: {}.", mods.join(", "))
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
        let art = Arc::new(Art::load(&content)?);
        let sounds = Sounds::load(&content)?;
        Ok(Self { art, sounds, content: Arc::new(content), fixed_mods: fixed_mods.to_vec() })
    }
}

pub(crate) fn ware_sprite(ware: Ware, art: &Art) -> Option<burgage_paint::Sprite> {
    match ware {
        Ware::Good(good) => Some(art.icon(good)),
        Ware::Thing(kind) => art.detail(kind, false),
    }
}

pub(crate) fn role_for_dress(dress: &Dress, art: &Art) -> Role {
    match dress {
        Dress::Character => Role::Player,
        Dress::Builder => Role::Builder,
        &Dress::Worker(kind) => Role::Worker(kind),
        Dress::Outfit(id) => art.outfit(id),
        Dress::Townsfolk | Dress::Creature(_) => Role::Townsfolk,
    }
}
