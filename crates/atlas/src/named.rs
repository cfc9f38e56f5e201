//! Everything in an atlas that has a name.

use std::sync::Arc;

use burgage_grid::Cell;
use burgage_language::Name;
use serde::{Deserialize, Serialize};

use crate::{Atlas, CityId, CultureId, DungeonId, FeatureId, LandmassId, RiverId, SeaId, VillageId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Town(CityId),
    Village(VillageId),
    People(CultureId),
    Land(LandmassId),
    Sea(SeaId),
    River(RiverId),
    Feature(FeatureId),
    Dungeon(DungeonId),
}

impl Atlas {
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let each = |count: usize, place: fn(u32) -> Place| (0..count as u32).map(place);
        each(self.sites.len(), |id| Place::Town(CityId(id)))
            .chain(each(self.villages.len(), |id| Place::Village(VillageId(id))))
            .chain(each(self.cultures.len(), |id| Place::People(CultureId(id))))
            .chain(each(self.landmasses.len(), |id| Place::Land(LandmassId(id))))
            .chain(each(self.seas.len(), |id| Place::Sea(SeaId(id))))
            .chain(each(self.rivers.len(), |id| Place::River(RiverId(id))))
            .chain(each(self.features.len(), |id| Place::Feature(FeatureId(id))))
            .chain(each(self.dungeons.len(), |id| Place::Dungeon(DungeonId(id))))
    }

    pub fn name_of(&self, place: Place) -> Option<&Name> {
        Some(match place {
            Place::Town(id) => &self.sites.get(id.index())?.name,
            Place::Village(id) => &self.villages.get(id.index())?.name,
            Place::People(id) => &self.cultures.get(id.index())?.name,
            Place::Land(id) => &self.landmasses.get(id.index())?.name,
            Place::Sea(id) => &self.seas.get(id.index())?.name,
            Place::River(id) => &self.rivers.get(id.index())?.name,
            Place::Feature(id) => &self.features.get(id.index())?.name,
            Place::Dungeon(id) => &self.dungeons.get(id.index())?.name,
        })
    }

    pub fn name_mut(&mut self, place: Place) -> Option<&mut Name> {
        Some(match place {
            Place::Town(id) => &mut self.sites.get_mut(id.index())?.name,
            Place::Village(id) => &mut Arc::make_mut(self.villages.get_mut(id.index())?).name,
            Place::People(id) => &mut Arc::make_mut(&mut self.cultures).get_mut(id.index())?.name,
            Place::Land(id) => &mut Arc::make_mut(&mut self.landmasses).get_mut(id.index())?.name,
            Place::Sea(id) => &mut Arc::make_mut(&mut self.seas).get_mut(id.index())?.name,
            Place::River(id) => &mut Arc::make_mut(&mut self.rivers).get_mut(id.index())?.name,
            Place::Feature(id) => &mut Arc::make_mut(&mut self.features).get_mut(id.index())?.name,
            Place::Dungeon(id) => &mut Arc::make_mut(&mut self.dungeons).get_mut(id.index())?.name,
        })
    }

    /// A cell that is in it or on it.
    pub fn cell_of(&self, place: Place) -> Option<Cell> {
        Some(match place {
            Place::Town(id) => self.sites.get(id.index())?.cell,
            Place::Village(id) => self.villages.get(id.index())?.centre.cell(),
            Place::People(id) => self.sites.iter().find(|site| site.culture == id)?.cell,
            Place::Land(id) => self.landmasses.get(id.index())?.heart,
            Place::Sea(id) => self.seas.get(id.index())?.heart,
            Place::River(id) => {
                let cells = &self.rivers.get(id.index())?.cells;
                *cells.get(cells.len() * 2 / 3)?
            }
            Place::Feature(id) => self.features.get(id.index())?.heart,
            Place::Dungeon(id) => self.dungeons.get(id.index())?.entrance.cell(),
        })
    }

    /// What sort of thing it is, such as "River". It must be in this atlas.
    pub fn sort_of(&self, place: Place) -> &'static str {
        match place {
            Place::Town(_) => "Town",
            Place::Village(_) => "Village",
            Place::People(_) => "People",
            Place::Land(id) => self.landmasses[id.index()].kind.name(),
            Place::Sea(_) => "Sea",
            Place::River(_) => "River",
            Place::Feature(id) => self.features[id.index()].kind.name(),
            Place::Dungeon(_) => "Dungeon",
        }
    }
}
