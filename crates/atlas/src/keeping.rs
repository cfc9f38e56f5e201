//! Reads the places of a world that the next is to keep, and finds the towns that stand for its pins.

use burgage_content::Content;
use burgage_grid::Coord;

use crate::{Atlas, CityId, KeptName, KeptTown, Namesake, Place, Places};

impl Places {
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
