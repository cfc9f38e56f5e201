//! The part of a world that an export shows.

use burgage_layout::BuildingId;

use crate::{
    Error,
    details::own_name,
    dungeon,
    edition::world_name,
    picture::{TILE_SCALES, WORLD_SCALES},
    plain::{joined, printable},
    prelude::*,
    town,
};

/// The tiles of street shown round a building's lot.
const SURROUNDINGS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    World,
    /// The history book.
    History,
    Town(CityId),
    Building(CityId, BuildingId),
    Dungeon(DungeonId),
    Region(Area<Tile>),
}

impl Subject {
    /// The scales that a menu offers.
    pub fn scales(self) -> &'static [u32] {
        if self == Self::World { WORLD_SCALES } else { TILE_SCALES }
    }

    /// The floors that a menu offers, from the top down.
    pub fn floors(self, sources: &Sources) -> Vec<Floor> {
        let mut floors = match self {
            Self::World | Self::History => return Vec::new(),
            Self::Town(_) | Self::Region(_) => BTreeSet::from([Floor::CELLAR, Floor(1)]),
            Self::Dungeon(id) => sources.fields.atlas().dungeon(id).floors().collect(),
            Self::Building(..) => self
                .place()
                .and_then(|place| sources.interior(place))
                .iter()
                .flat_map(|it| it.floors())
                .collect(),
        };
        floors.insert(Floor::GROUND);
        floors.into_iter().rev().collect()
    }

    pub(crate) fn place(self) -> Option<PlaceId> {
        match self {
            Self::Building(city, id) => Some(PlaceId::Building(city, id)),
            Self::Dungeon(id) => Some(PlaceId::Dungeon(id)),
            _ => None,
        }
    }

    pub fn title(self, sources: &Sources) -> String {
        let atlas = sources.fields.atlas();
        match self {
            Self::World | Self::History => world_name(atlas),
            Self::Town(city) => atlas.site(city).name.text.clone(),
            Self::Building(city, id) => sources
                .building(PlaceId::Building(city, id))
                .map_or_else(String::new, |it| own_name(it, sources, city)),
            Self::Dungeon(id) => atlas.dungeon(id).name.text.clone(),
            Self::Region(area) => format!("Region {} {}", area.min.x, area.min.y),
        }
    }

    /// The rectangle that shows it on a floor. Fails if the world has no such thing, or it has no such floor.
    pub fn frame(self, sources: &Sources, floor: Floor) -> Result<Area<Tile>, Error> {
        let (atlas, lack) = (sources.fields.atlas(), |message: String| Error::NotFound(printable(&message)));
        let world = atlas.cells().tiles();
        match self {
            Self::World | Self::History => Ok(world),
            Self::Town(city) | Self::Building(city, _) if city.index() >= atlas.sites.len() => {
                Err(lack(format!("there is no town {}", city.0)))
            }
            Self::Town(city) => Ok(town::frame(&sources.towns[city.index()])),
            Self::Building(city, id) => {
                let town = &atlas.site(city).name.text;
                let Some(building) = sources.building(PlaceId::Building(city, id)) else {
                    return Err(lack(format!(
                        "{town} has no building {}; `town {}` lists their ids",
                        id.0, city.0
                    )));
                };
                let floors = self.floors(sources);
                floors.contains(&floor).then(|| building.footprint.area().grown(SURROUNDINGS)).ok_or_else(
                    || {
                        let floors = joined(floors.iter().rev().map(|floor| floor.0));
                        lack(format!("building {} of {town} has no floor {}; it has {floors}", id.0, floor.0))
                    },
                )
            }
            Self::Dungeon(id) => dungeon::frame(sources, id, floor),
            Self::Region(area) if area.overlaps(world) => Ok(area),
            Self::Region(_) => Err(lack(format!(
                "the region lies outside the world, whose tiles run from 0, 0 to {}, {}",
                world.max().x,
                world.max().y
            ))),
        }
    }
}
