//! The world, a town, a dungeon or a region as a file for other tools.

mod atlas;
mod command;
mod details;
mod dungeon;
mod format;
mod gazetteer;
mod picture;
mod tiles;
mod timelapse;
mod tmx;
mod town;

use std::{ops::RangeInclusive, path::Path, sync::Arc};

use bevy_ecs::world::World;
use burgage_atlas::{Atlas, CityId, DungeonId, DungeonSite};
use burgage_content::Content;
use burgage_grid::{Area, Floor, Tile};
use burgage_paint::{Art, Roofs, View};
use burgage_save::Game;
use burgage_sim::{Clock, Snapshot};

pub use self::format::Format;
use self::{
    dungeon::Dungeon,
    picture::{Painter, TILE_SCALES, WORLD_SCALES},
};
pub(crate) use self::{picture::encode_png, tiles::FLOORS, tmx::tileset_beside};
pub use crate::error::Error;
use crate::output::{write_json, write_to};

/// In tiles.
pub(crate) const LONGEST_REGION: i32 = 4096;

/// What an export shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    World,
    Town(CityId),
    Dungeon(DungeonId),
    Region(Area<Tile>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub subject: Subject,
    pub format: Format,
    /// Pixels a cell for the world, and otherwise pixels a tile. `None` picks one that suits the size.
    pub scale: Option<u32>,
    /// Without them, a picture shows the rooms and what is in them.
    pub roofs: bool,
    pub floor: Floor,
}

impl Subject {
    /// The world takes any of these, and not only its [`scales`](Self::scales).
    pub(crate) const WORLD_SCALES: RangeInclusive<u32> = 1..=32;

    /// The most useful first.
    pub fn formats(self) -> &'static [Format] {
        use Format::*;
        match self {
            Self::World => &[Png, Html, Text, Json],
            Self::Town(_) => &[Png, Tmx, Gif, Text, Json],
            Self::Dungeon(_) | Self::Region(_) => &[Png, Tmx, Text, Json],
        }
    }

    /// Choices for [`Export::scale`].
    pub fn scales(self) -> &'static [u32] {
        if self == Self::World { WORLD_SCALES } else { TILE_SCALES }
    }

    fn title(self, atlas: &Atlas) -> String {
        match self {
            Self::World => format!("World {}", atlas.settings.seed),
            Self::Town(city) => {
                atlas.sites.get(city.index()).map_or("Town", |site| &site.name.text).to_owned()
            }
            Self::Dungeon(id) => {
                atlas.dungeons.get(id.index()).map_or("Dungeon", |site| &site.name.text).to_owned()
            }
            Self::Region(area) => format!("Region {} {}", area.min.x, area.min.y),
        }
    }

    fn check_within(self, atlas: &Atlas) -> Result<(), Error> {
        let world = atlas.cells().tiles();
        match self {
            Self::Town(city) if city.index() >= atlas.sites.len() => {
                Err(Error::failure(format!("there is no town {}", city.0)))
            }
            Self::Region(area) if !area.overlaps(world) => Err(Error::failure(format!(
                "the region lies outside the world, whose tiles run from 0, 0 to {}, {}",
                world.max().x,
                world.max().y
            ))),
            _ => Ok(()),
        }
    }
}

impl Export {
    pub fn new(subject: Subject, format: Format) -> Self {
        let floor = if matches!(subject, Subject::Dungeon(_)) { DungeonSite::TOP } else { Floor::GROUND };
        Self { subject, format, scale: None, roofs: true, floor }
    }

    /// Such as `Oskel.png`. It stays in its folder on every system, whatever the name holds.
    pub fn file_name(&self, snapshot: &Snapshot) -> String {
        let stem = burgage_save::safe_file_stem(&self.subject.title(&snapshot.atlas));
        format!("{stem}.{}", self.format.extension())
    }

    /// Replaces the file, or leaves it whole. A Tiled map also writes `<name>-tiles.png` beside itself.
    pub fn write(
        &self,
        snapshot: &Snapshot,
        game: Game,
        content: &Arc<Content>,
        path: &Path,
    ) -> Result<(), Error> {
        self.deliver(&burgage_sim::new_world(snapshot.clone(), content.clone()), game, Some(path))
    }

    /// The checks that need no world.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.format.require_among(self.subject.formats())?;
        let is_offered = |scale| match self.subject {
            Subject::World => Subject::WORLD_SCALES.contains(&scale),
            _ => TILE_SCALES.contains(&scale),
        };
        if let Some(scale) = self.scale.filter(|&scale| !is_offered(scale)) {
            let scales: Vec<_> = self.subject.scales().iter().map(u32::to_string).collect();
            return Err(Error::usage(format!("the scale must be one of {}, not {scale}", scales.join(", "))));
        }
        let Subject::Region(area) = self.subject else { return Ok(()) };
        let longest = if self.format == Format::Tmx { tmx::LONGEST_SIDE } else { LONGEST_REGION };
        if area.is_empty() || area.width.max(area.height) > longest {
            return Err(Error::usage(format!(
                "a region as {} has from 1 to {longest} tiles a side",
                self.format
            )));
        }
        if self.format == Format::Png {
            picture::tile_scale(area, self.scale)?;
        }
        Ok(())
    }

    /// Writes to a file or, without one, to standard output.
    pub(crate) fn deliver(&self, world: &World, game: Game, file: Option<&Path>) -> Result<(), Error> {
        let sources = &burgage_sim::sources(world);
        self.check()?;
        self.subject.check_within(sources.fields.atlas())?;
        let send = |bytes: Vec<u8>| write_to(file, |out| out.write_all(&bytes));
        let roofs = if self.roofs { Roofs::On } else { Roofs::Off };
        let floor = (!self.roofs).then_some(self.floor);
        let view = View { season: world.resource::<Clock>().season(), roofs };
        let painter = || Art::load(&sources.content).map(|art| Painter { art, view, floor: self.floor });
        let area = match self.subject {
            Subject::World => sources.fields.atlas().cells().tiles(),
            Subject::Town(city) => town::frame(&sources.towns[city.index()]),
            Subject::Dungeon(id) => Dungeon::find(sources, id)?.frame(self.floor)?,
            Subject::Region(area) => area,
        };
        match (self.subject, self.format) {
            (Subject::World, Format::Json) => write_to(file, |out| atlas::write_data(out, world)),
            (Subject::World, Format::Png) => send(encode_png(&picture::world(world, self.scale)?)),
            (Subject::World, Format::Html) => {
                send(gazetteer::compose(world, game, painter()?, self.scale)?.into())
            }
            (Subject::World, _) => write_to(file, |out| atlas::write_text(out, world, game)),
            (_, Format::Png) => {
                send(encode_png(&painter()?.paint(sources, area, picture::tile_scale(area, self.scale)?)))
            }
            (_, Format::Tmx) => {
                let title = self.subject.title(sources.fields.atlas());
                tmx::Map::new(sources, &painter()?, area, title).write(file)
            }
            (Subject::Town(city), Format::Gif) => send(timelapse::film(world, city, painter()?, self.scale)?),
            (Subject::Town(city), Format::Json) => {
                write_to(file, |out| town::write_data(out, world, sources, city))
            }
            (Subject::Town(city), _) => {
                write_to(file, |out| town::write_text(out, world, sources, city, floor))
            }
            (Subject::Dungeon(id), format) => {
                let dungeon = Dungeon::find(sources, id)?;
                write_to(file, |out| {
                    if format == Format::Json { dungeon.write_data(out) } else { dungeon.write_text(out) }
                })
            }
            (Subject::Region(_), Format::Json) => {
                write_to(file, |out| write_json(out, &tiles::RegionData::of(sources, area)))
            }
            (Subject::Region(_), _) => write_to(file, |out| tiles::write_text(out, sources, area, floor)),
        }
    }
}
