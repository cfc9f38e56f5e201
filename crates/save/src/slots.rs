//! Which file in the saves folder each save of a game goes to. No game shares one with another.

use std::path::{Path, PathBuf};

use burgage_content::{Content, typed};

use crate::{
    Folders, GameId, Header, container::EXTENSION, list, permission::MayReplace, read_header, safe_file_stem,
};

/// How many autosaves are kept of each game.
pub const AUTOSAVES: usize = 3;
/// Of the seed, in a slot's file name.
const MOST_LETTERS: usize = 20;

/// A save that the game names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Autosave,
    Quicksave,
}

impl Slot {
    /// `None` for a save that the player named.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        [Self::Autosave, Self::Quicksave].into_iter().find(|slot| name.starts_with(slot.prefix()))
    }

    /// No safe stem begins with an underscore, so a slot is never the file of a named save.
    fn prefix(self) -> &'static str {
        match self {
            Self::Autosave => "_autosave",
            Self::Quicksave => "_quicksave",
        }
    }
}

impl Folders {
    /// A free slot, or else the oldest but for two: the one that is `spared`, as it is being loaded, and the one
    /// that is furthest on, for as long as the game has not caught up with it.
    pub fn autosave_path(&self, header: &Header, content: &Content, spared: Option<&Path>) -> PathBuf {
        let slots: Vec<_> = self.slots(Slot::Autosave, header, content).take(AUTOSAVES).collect();
        let moment = |header: &Header| (header.turn, header.second);
        let furthest = (slots.iter().filter_map(|(path, held)| Some((path, held.as_ref()?))))
            .filter(|(_, held)| moment(held) > moment(header))
            .max_by_key(|(_, held)| (moment(held), held.saved_at));
        let kept = [furthest.map(|(path, _)| path.as_path()), spared];
        let oldest = (slots.iter().filter(|(path, _)| !kept.contains(&Some(path))))
            .min_by_key(|(_, held)| held.as_ref().map(|held| held.saved_at));
        oldest.expect("there are more slots than are kept").0.clone()
    }

    pub fn quicksave_path(&self, header: &Header, content: &Content) -> PathBuf {
        self.slots(Slot::Quicksave, header, content).next().expect("there are endless slots").0
    }

    /// The game's latest quicksave, preferably one that opens under this content.
    pub fn find_quicksave(&self, game: GameId, content: &Content) -> Option<PathBuf> {
        let quicksaves = self.saves_of(game).filter(|(path, _)| Slot::of(path) == Some(Slot::Quicksave));
        quicksaves.min_by_key(|(_, header)| header.require_mods(content).is_err()).map(|(path, _)| path)
    }

    /// The file for a save that the player names, with the game's earlier save of that name if it holds one.
    ///
    /// Names that differ get files that differ, even where a file's name cannot tell them apart.
    pub fn named_path(&self, name: &str, game: GameId, content: &Content) -> (PathBuf, Option<Header>) {
        let is_namesake = |(path, header): &(PathBuf, Header)| {
            Slot::of(path).is_none()
                && typed::tidied(&header.name).to_lowercase() == typed::tidied(name).to_lowercase()
                && MayReplace::SavesOf(game, content).check(path).is_ok()
        };
        match self.saves_of(game).find(is_namesake) {
            Some((path, header)) => (path, Some(header)),
            None => (free_path(&self.saves, &safe_file_stem(name), " "), None),
        }
    }

    /// Newest first.
    fn saves_of(&self, game: GameId) -> impl Iterator<Item = (PathBuf, Header)> {
        let sound = list(&self.saves).into_iter().filter_map(|(path, header)| Some((path, header.ok()?)));
        sound.filter(move |(_, header)| header.game_id() == game)
    }

    /// Each with what it holds. One that may not be replaced is passed over, and so is one from before a mod was added.
    fn slots(
        &self,
        slot: Slot,
        header: &Header,
        content: &Content,
    ) -> impl Iterator<Item = (PathBuf, Option<Header>)> {
        let (game, seed) = (header.game_id(), header.settings().map(|settings| settings.seed));
        let seed = safe_file_stem(&seed.unwrap_or_default().chars().take(MOST_LETTERS).collect::<String>());
        let name = move |number: u32| format!("{} {seed} {game} {number}.{EXTENSION}", slot.prefix());
        (1..)
            .map(move |number| self.saves.join(name(number)))
            .filter(move |path| !path.exists() || MayReplace::SavesOf(game, content).check(path).is_ok())
            .map(|path| (path.clone(), read_header(&path).ok()))
            .filter(|(_, held)| {
                held.as_ref().is_none_or(|held| header.mods.iter().all(|name| held.mods.contains(name)))
            })
    }
}

/// A save's name that nothing has, with a number after the stem if need be.
pub(crate) fn free_path(folder: &Path, stem: &str, gap: &str) -> PathBuf {
    let stems = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{gap}{number}")));
    let mut paths = stems.map(|stem| folder.join(format!("{stem}.{EXTENSION}")));
    paths.find(|path| !path.exists()).expect("there are endless names")
}
