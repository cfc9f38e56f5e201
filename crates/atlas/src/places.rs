//! The towns and names of one world, which the next keeps wherever it still can.

use burgage_content::Content;
use burgage_grid::{Cell, Coord};
use burgage_language::Name;
use serde::{Deserialize, Serialize};

use crate::{Atlas, CityId, CultureId, FeatureKind, Place, WorldSettings};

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
    const MOST_NAMES: usize = 200_000;

    /// The towns come first and in the atlas's order. Pins that found no room follow them.
    pub fn of(atlas: &Atlas, content: &Content) -> Self {
        let earlier = atlas.settings.edits.places.as_deref();
        let town = |city: CityId| {
            let site = atlas.site(city);
            KeptTown {
                cell: site.cell,
                name: site.name.clone(),
                culture: Some(site.culture),
                is_port: site.is_port,
                has_fresh_water: site.has_fresh_water,
                habitability: (content.biomes[atlas.biomes[site.cell]].habitability.get() * 100.0) as u8,
                is_pinned: atlas.is_pinned(city),
            }
        };
        let name = |place: Place| {
            let of = match place {
                Place::Land(_) => Namesake::Land,
                Place::Sea(_) => Namesake::Sea,
                Place::River(_) => Namesake::River,
                Place::Feature(id) => Namesake::Feature(atlas.features[id.index()].kind),
                Place::Dungeon(_) => Namesake::Dungeon,
                Place::Town(_) | Place::Village(_) | Place::People(_) => return None,
            };
            Some(KeptName { of, cell: atlas.cell_of(place)?, name: atlas.name_of(place)?.clone() })
        };
        Self {
            towns: atlas.city_ids().map(town).chain(atlas.homeless_pins().cloned()).collect(),
            cleared: earlier.map(|places| places.cleared.clone()).unwrap_or_default(),
            peoples: atlas.cultures.iter().map(|culture| (culture.hearth, culture.name.clone())).collect(),
            peoples_asked: atlas.settings.peoples,
            names: atlas.places().filter_map(name).collect(),
        }
    }

    pub fn pins(&self) -> impl Iterator<Item = &KeptTown> {
        self.towns.iter().filter(|town| town.is_pinned)
    }

    pub(crate) fn pins_alone(&self, moved: impl Fn(Cell) -> Cell) -> Option<Self> {
        let pins = self.pins().map(|town| KeptTown { cell: moved(town.cell), culture: None, ..town.clone() });
        Some(Self { towns: pins.collect(), ..Self::default() }).filter(|places| !places.towns.is_empty())
    }

    pub(crate) fn check(&self, is_on_map: impl Fn(Cell) -> bool) -> Result<(), &'static str> {
        let most = 2 * *WorldSettings::CITIES.end() as usize;
        if self.towns.len().max(self.cleared.len()).max(self.peoples.len()) > most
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

impl Atlas {
    fn pins(&self) -> impl Iterator<Item = &KeptTown> {
        self.settings.edits.places.iter().flat_map(|places| places.pins())
    }

    /// The town that stands for a pin.
    fn town_for(&self, pin: &KeptTown) -> Option<CityId> {
        let near = self.city_ids().map(|city| (self.site(city).cell.steps_to(pin.cell), city));
        near.min().filter(|&(steps, _)| steps <= Places::PIN_LEEWAY).map(|(_, city)| city)
    }

    pub fn is_pinned(&self, city: CityId) -> bool {
        let is_near = |pin: &&KeptTown| pin.cell.steps_to(self.site(city).cell) <= Places::PIN_LEEWAY;
        self.pins().filter(is_near).any(|pin| self.town_for(pin) == Some(city))
    }

    /// The pinned towns that found no ground to stand on.
    pub fn homeless_pins(&self) -> impl Iterator<Item = &KeptTown> {
        self.pins().filter(|pin| self.town_for(pin).is_none())
    }
}
