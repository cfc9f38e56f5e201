//! The towns and names of one world, which the next keeps wherever it still can.

use burgage_grid::Cell;
use burgage_language::Name;
use serde::{Deserialize, Serialize};

use crate::{CultureId, FeatureKind};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Places {
    pub towns: Vec<KeptTown>,
    /// Where towns were removed, so that no other takes their place.
    pub cleared: Vec<Cell>,
    /// Each people's first town and name.
    pub peoples: Vec<(Cell, Name)>,
    /// The setting that gave those peoples.
    pub peoples_asked: Option<u32>,
    pub names: Vec<KeptName>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptTown {
    pub cell: Cell,
    /// Empty for a town that has just been added.
    pub name: Name,
    pub culture: Option<CultureId>,
    pub is_port: bool,
    pub has_fresh_water: bool,
    /// Of its biome, in percent.
    pub habitability: u8,
    /// It comes before the others, keeps its ground above water, and outlasts a change of seed.
    pub is_pinned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptName {
    pub of: Namesake,
    pub cell: Cell,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Namesake {
    Land,
    Sea,
    River,
    Feature(FeatureKind),
    Dungeon,
}

impl Places {
    /// A pinned town may have had to stand this many cells from its pin.
    pub const PIN_LEEWAY: i32 = 6;
    /// Twice the most that a world may ask for, since some may be pins that found no room.
    const MOST_TOWNS: usize = 4000;
    const MOST_NAMES: usize = 200_000;

    pub fn pins(&self) -> impl Iterator<Item = &KeptTown> {
        self.towns.iter().filter(|town| town.is_pinned)
    }

    pub(crate) fn pins_alone(&self, moved: impl Fn(Cell) -> Cell) -> Option<Self> {
        let pins = self.pins().map(|town| KeptTown { cell: moved(town.cell), culture: None, ..town.clone() });
        Some(Self { towns: pins.collect(), ..Self::default() }).filter(|places| !places.towns.is_empty())
    }

    pub(crate) fn check(&self, is_on_map: impl Fn(Cell) -> bool) -> Result<(), &'static str> {
        if self.towns.len().max(self.cleared.len()).max(self.peoples.len()) > Self::MOST_TOWNS
            || self.names.len() > Self::MOST_NAMES
        {
            return Err("it has more towns or names than a world can hold");
        }
        let named = (self.towns.iter().map(|town| (town.cell, &town.name)))
            .chain(self.peoples.iter().map(|(cell, name)| (*cell, name)))
            .chain(self.names.iter().map(|kept| (kept.cell, &kept.name)));
        let is_name = |name: &Name| {
            name.text.len().max(name.meaning.len()) <= 8 * Name::LONGEST
                && !name.text.contains(char::is_control)
        };
        let is_sound = named.into_iter().all(|(cell, name)| is_on_map(cell) && is_name(name));
        (is_sound && self.cleared.iter().copied().all(is_on_map))
            .then_some(())
            .ok_or("a place is off the map or misnamed")
    }
}
