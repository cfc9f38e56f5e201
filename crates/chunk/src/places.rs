//! Finds the interiors of buildings and dungeons, and lays them over a chunk one floor at a time.

use burgage_atlas::DungeonId;
use burgage_detail::Interior;
use burgage_grid::Spot;

use crate::{Chunk, PlaceId, Sources, TileData, prelude::*};

impl Sources {
    pub fn building(&self, place: PlaceId) -> Option<&Arc<Building>> {
        let PlaceId::Building(city, id) = place else { return None };
        self.towns.get(city.index())?.building(id)
    }

    /// A building site and a ruin have none.
    pub fn interior(&self, place: PlaceId) -> Option<Arc<Interior>> {
        match place {
            PlaceId::Building(city, _) => {
                let building = self.building(place).filter(|building| has_inside(building))?;
                let version = building.seed.with(building.condition as u64).with(building.wealth.into());
                let version = version.with(building.has_strongbox.into());
                Some(self.interiors.get(place, version, || {
                    burgage_detail::furnish(&self.content, &self.towns[city.index()], building)
                }))
            }
            PlaceId::Dungeon(id) => {
                let site = self.fields.atlas().dungeons.get(id.index())?;
                Some(self.interiors.get(place, site.seed, || burgage_detail::dig(&self.content, site)))
            }
        }
    }

    pub fn places_in(&self, area: Area<Tile>, floor: Floor) -> Vec<PlaceId> {
        let buildings = self.towns_near(area).filter(|_| floor >= Floor::CELLAR).flat_map(|(city, town)| {
            let whole = town.buildings_in(area).filter(|building| has_inside(building));
            whole.map(move |building| PlaceId::Building(city, building.id))
        });
        let is_there = |&id: &DungeonId| self.fields.atlas().dungeon(id).may_touch(area, floor);
        buildings.chain(self.fields.dungeons_in(area).filter(is_there).map(PlaceId::Dungeon)).collect()
    }

    /// The place that has a square at a spot. A wall that two share goes to the older.
    pub fn place_at(&self, spot: Spot) -> Option<(PlaceId, Arc<Interior>)> {
        let places = self.places_in(Area::around(spot.tile, 0), spot.floor).into_iter();
        places
            .filter_map(|place| Some((place, self.interior(place)?)))
            .find(|(_, interior)| interior.square(spot).is_some())
    }

    /// One floor of a chunk, with its interiors. On any floor but the ground, all else is void.
    pub fn opened(&self, outside: &Chunk, floor: Floor) -> Chunk {
        let area = outside.tiles.area();
        let below = (floor > Floor::GROUND).then(|| Box::new(outside.clone()));
        let mut chunk = Chunk { floor, below, is_opened: true, ..outside.clone() };
        if floor != Floor::GROUND {
            chunk.tiles = Grid::filled(area, TileData::default());
        }
        for place in self.places_in(area, floor).into_iter().rev() {
            let Some(interior) = self.interior(place) else { continue };
            let reach =
                self.building(place).map_or(area, |building| building.footprint.area().intersection(area));
            for spot in reach.iter().map(|tile| tile.on(floor)) {
                let Some(square) = interior.square(spot) else { continue };
                let data = &mut chunk.tiles[spot.tile];
                *data = TileData {
                    ground: square.ground.unwrap_or(data.ground),
                    object: square.object.or(data.object),
                    thing: square.thing.map(|thing| interior.node(thing).kind),
                    lock: interior.lock(spot),
                    ..outside.tiles[spot.tile]
                };
            }
        }
        chunk
    }
}

fn has_inside(building: &Building) -> bool {
    building.is_finished() && !building.is_wrecked()
}
