//! The part of a world that an export shows.

use crate::{
    Error,
    picture::{TILE_SCALES, WORLD_SCALES},
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    World,
    /// The history book.
    History,
    Town(CityId),
    Dungeon(DungeonId),
    Region(Area<Tile>),
}

impl Subject {
    /// The scales that a menu offers.
    pub fn scales(self) -> &'static [u32] {
        if self == Self::World { WORLD_SCALES } else { TILE_SCALES }
    }

    pub(crate) fn title(self, atlas: &Atlas) -> String {
        match self {
            Self::World => format!("World {}", atlas.settings.seed),
            Self::History => format!("History of {}", atlas.settings.seed),
            Self::Town(city) => {
                atlas.sites.get(city.index()).map_or("Town", |site| &site.name.text).to_owned()
            }
            Self::Dungeon(id) => {
                atlas.dungeons.get(id.index()).map_or("Dungeon", |site| &site.name.text).to_owned()
            }
            Self::Region(area) => format!("Region {} {}", area.min.x, area.min.y),
        }
    }

    pub(crate) fn check_within(self, atlas: &Atlas) -> Result<(), Error> {
        let world = atlas.cells().tiles();
        match self {
            Self::Town(city) if city.index() >= atlas.sites.len() => {
                Err(Error::NotFound(format!("there is no town {}", city.0)))
            }
            Self::Region(area) if !area.overlaps(world) => Err(Error::NotFound(format!(
                "the region lies outside the world, whose tiles run from 0, 0 to {}, {}",
                world.max().x,
                world.max().y
            ))),
            _ => Ok(()),
        }
    }
}
