//! Checks an export's options, and calls the writer for its format.

use std::{path::Path, sync::Arc};

use burgage_sim::Snapshot;

use crate::{
    Error, Format, Subject, atlas, book,
    dungeon::Dungeon,
    gazetteer,
    picture::{self, Painter, TILE_SCALES, WORLD_SCALE_RANGE, encode_png},
    plain::joined,
    prelude::*,
    tiles::{self, RegionData},
    timelapse, tmx, town, write_json, write_to,
};

pub const LONGEST_REGION: i32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub subject: Subject,
    pub format: Format,
    /// Pixels a cell for the world, and otherwise pixels a tile. `None` picks one that suits the size.
    pub scale: Option<u32>,
    /// With `false`, a picture shows the rooms and what is in them.
    pub roofs: bool,
    pub floor: Floor,
}

impl Export {
    pub fn new(subject: Subject, format: Format) -> Self {
        let floor = if matches!(subject, Subject::Dungeon(_)) { DungeonSite::TOP } else { Floor::GROUND };
        Self { subject, format, scale: None, roofs: true, floor }
    }

    /// Such as `Oskel.png`. It holds no separator, or anything else that some system forbids in a file name.
    pub fn file_name(&self, snapshot: &Snapshot) -> String {
        let stem = burgage_save::safe_file_stem(&self.subject.title(snapshot.atlas()));
        format!("{stem}.{}", self.format.extension())
    }

    /// A failure leaves any earlier file unchanged. A Tiled map also writes `<name>-tiles.png` beside itself.
    pub fn write(
        &self,
        snapshot: &Snapshot,
        game: Game,
        content: &Arc<Content>,
        path: &Path,
    ) -> Result<(), Error> {
        self.write_from(&burgage_sim::new_world(snapshot.clone(), content.clone()), game, Some(path))
    }

    /// The checks that need no world.
    pub fn check(&self) -> Result<(), Error> {
        self.format.require_among(self.subject.formats())?;
        let is_offered = |scale| match self.subject {
            Subject::World => WORLD_SCALE_RANGE.contains(&scale),
            _ => TILE_SCALES.contains(&scale),
        };
        if let Some(scale) = self.scale.filter(|&scale| !is_offered(scale)) {
            let scales = joined(self.subject.scales());
            return Err(Error::Invalid(format!("the scale must be one of {scales}, not {scale}")));
        }
        let Subject::Region(area) = self.subject else { return Ok(()) };
        let longest = if self.format == Format::Tmx { tmx::LONGEST_SIDE } else { LONGEST_REGION };
        if area.is_empty() || area.width.max(area.height) > longest {
            let message = format!("a region as {} has from 1 to {longest} tiles a side", self.format);
            return Err(Error::Invalid(message));
        }
        if self.format == Format::Png {
            picture::tile_scale(area, self.scale)?;
        }
        Ok(())
    }

    /// Writes to a file or, without one, to standard output.
    pub fn write_from(&self, world: &World, game: Game, file: Option<&Path>) -> Result<(), Error> {
        let sources = &burgage_sim::sources(world);
        self.check()?;
        self.subject.check_within(sources.fields.atlas())?;
        let send = |bytes: Vec<u8>| write_to(file, |out| out.write_all(&bytes));
        let roofs = if self.roofs { Roofs::On } else { Roofs::Off };
        let floor = (!self.roofs).then_some(self.floor);
        let view = View { season: world.clock().season(), roofs };
        let painter = || Art::load(&sources.content).map(|art| Painter { art, view, floor: self.floor });
        let dungeon = |id| Dungeon::find(sources, id);
        let area = match self.subject {
            Subject::World | Subject::History => sources.fields.atlas().cells().tiles(),
            Subject::Town(city) => town::frame(&sources.towns[city.index()]),
            Subject::Dungeon(id) => dungeon(id)?.frame(self.floor)?,
            Subject::Region(area) => area,
        };
        match self.format {
            Format::Text => match self.subject {
                Subject::History => write_to(file, |out| book::write_text(out, world)),
                Subject::World => write_to(file, |out| atlas::write_text(out, world, game)),
                Subject::Town(city) => {
                    write_to(file, |out| town::write_text(out, world, sources, city, floor))
                }
                Subject::Dungeon(id) => dungeon(id).and_then(|it| write_to(file, |out| it.write_text(out))),
                Subject::Region(_) => write_to(file, |out| tiles::write_text(out, sources, area, floor)),
            },
            Format::Json => match self.subject {
                Subject::History => write_to(file, |out| book::write_data(out, world)),
                Subject::World => write_to(file, |out| atlas::write_data(out, world)),
                Subject::Town(city) => write_to(file, |out| town::write_data(out, world, sources, city)),
                Subject::Dungeon(id) => dungeon(id).and_then(|it| write_to(file, |out| it.write_data(out))),
                Subject::Region(_) => write_to(file, |out| write_json(out, &RegionData::of(sources, area))),
            },
            Format::Png => send(encode_png(&match self.subject {
                Subject::World => picture::world(world, self.scale)?,
                _ => painter()?.paint(sources, area, picture::tile_scale(area, self.scale)?),
            })),
            Format::Html if self.subject == Subject::History => {
                send(book::html::compose(world, &painter()?.art).into())
            }
            Format::Html => send(gazetteer::compose(world, game, painter()?, self.scale)?.into()),
            Format::Tmx => {
                let title = self.subject.title(sources.fields.atlas());
                tmx::Map::new(sources, &painter()?, area, title).write(file)
            }
            Format::Gif if let Subject::Town(city) = self.subject => {
                send(timelapse::film(world, city, painter()?, self.scale)?)
            }
            Format::Gif => send(timelapse::film_world(world, self.scale)?),
            Format::World => send(burgage_save::world_file(&world.atlas().settings)),
            Format::Csv => unreachable!("`check` refuses a format that is not offered"),
        }
    }
}
