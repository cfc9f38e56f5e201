//! Checks an export's options, and calls the writer for its format.

use std::path::Path;

use burgage_atlas::{Fields, Headcounts};

use crate::{
    Audience, Error, Format, Look, Style, Subject, atlas, book,
    chart::{self, Chart},
    dungeon::Dungeon,
    edition::{Edition, world_name},
    gazetteer, geojson,
    picture::{self, Painter, TILE_SCALES, WORLD_SCALE_RANGE},
    plain::joined,
    png::{encode_png, encode_relief},
    prelude::*,
    tiles::{self, RegionData},
    timelapse, tmx, town, vtt, write_json, write_to,
};

pub const LONGEST_REGION: i32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub subject: Subject,
    pub format: Format,
    /// Pixels a cell for the world, and otherwise pixels a tile. `None` picks one that suits the size.
    pub scale: Option<u32>,
    /// The floor whose rooms are shown. `None` leaves the roofs on, if the subject and the format allow.
    pub floor: Option<Floor>,
    /// `None` picks one that suits the rest.
    pub style: Option<Style>,
    /// Whether it has a title, a compass and a legend.
    pub has_key: bool,
    pub has_grid: bool,
    pub audience: Audience,
}

impl Export {
    pub fn new(subject: Subject, format: Format) -> Self {
        let audience = Audience::GameMaster;
        Self {
            subject,
            format,
            scale: None,
            floor: None,
            style: None,
            has_key: false,
            has_grid: false,
            audience,
        }
    }

    pub fn takes_key(&self) -> bool {
        matches!(self.format, Format::Png | Format::Svg)
    }

    pub fn takes_grid(&self) -> bool {
        self.takes_key() || self.format == Format::Vtt
    }

    pub fn takes_style(&self) -> bool {
        match self.subject {
            Subject::World => self.takes_key() || self.format == Format::Html,
            Subject::Town(_) => self.takes_key() && self.floor.is_none(),
            _ => false,
        }
    }

    /// Whether it has a players' copy. A world file is the whole world.
    pub fn takes_players(&self) -> bool {
        self.format != Format::World
    }

    pub fn shown_style(&self) -> Style {
        self.style.unwrap_or(match (self.subject, self.format) {
            (Subject::World, Format::Svg) => Style::Political,
            (Subject::Town(_), _) if self.takes_style() && (self.has_key || self.format == Format::Svg) => {
                Style::Parchment
            }
            _ => Style::Relief,
        })
    }

    pub fn shown_floor(&self) -> Option<Floor> {
        self.floor.or(match (self.subject, self.format) {
            (Subject::Dungeon(_), _) => Some(DungeonSite::TOP),
            (Subject::Building(..), _) | (_, Format::Vtt) => Some(Floor::GROUND),
            _ => None,
        })
    }

    /// Such as `Oskel.png`. It holds no separator, or anything else that some system forbids in a file name.
    pub fn file_name(&self, sources: &Sources) -> String {
        let (atlas, is_for_players) = (sources.fields.atlas(), self.audience == Audience::Players);
        let world = if is_for_players { world_name(atlas) } else { atlas.settings.seed.clone() };
        let title = match self.subject {
            Subject::World => format!("World {world}"),
            Subject::History => format!("History of {world}"),
            Subject::Building(city, id) => {
                format!("{} {} {}", atlas.site(city).name.text, self.subject.title(sources), id.0)
            }
            _ => self.subject.title(sources),
        };
        // They tell apart the exports of one place, so that one does not replace another.
        let marks = [
            self.shown_floor().filter(|_| self.format != Format::Json).map(Floor::name),
            (self.takes_style() && self.shown_style() != Style::Relief)
                .then(|| self.shown_style().name().to_owned()),
            is_for_players.then(|| "players".to_owned()),
        ];
        let marks: String =
            marks.into_iter().flatten().map(|mark| format!(" - {}", mark.to_lowercase())).collect();
        format!("{}{marks}.{}", burgage_save::safe_file_stem(&title), self.format.extension())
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
        let misfits = [
            (self.has_key && !self.takes_key(), "a key goes only on a png or an svg"),
            (self.has_grid && !self.takes_grid(), "a grid goes only on a png, an svg or a dd2vtt"),
            (
                self.shown_style() != Style::Relief && !self.takes_style(),
                "that style is only for a map of the world, or of a town with its roofs on",
            ),
            (
                self.audience == Audience::Players && !self.takes_players(),
                "a world file holds every secret, so it has no players' copy",
            ),
        ];
        if let Some((_, message)) = misfits.into_iter().find(|misfit| misfit.0) {
            return Err(Error::Invalid(message.to_owned()));
        }
        let Subject::Region(area) = self.subject else { return Ok(()) };
        let longest = match self.format {
            Format::Tmx => tmx::LONGEST_SIDE,
            Format::Vtt => vtt::LONGEST_SIDE,
            _ => LONGEST_REGION,
        };
        if area.is_empty() || area.width.max(area.height) > longest {
            let message = format!("a region as {} has from 1 to {longest} tiles a side", self.format);
            return Err(Error::Invalid(message));
        }
        matches!(self.format, Format::Png | Format::Vtt).then(|| self.tile_scale(area)).transpose().map(drop)
    }

    /// Whether, on the first day, it is a map too small to show more of a town than its marker.
    pub fn shows_only_sites(&self, atlas: &Atlas) -> bool {
        let plain =
            Self { scale: self.scale, audience: self.audience, ..Self::new(Subject::World, Format::Png) };
        let style = self.style.filter(|&style| style != Style::Relief);
        Self { style, ..*self } == plain && chart::world::is_distant(atlas, self.scale)
    }

    /// Writes such a map, for which no town need be planned.
    pub fn write_sites(
        &self,
        fields: &Fields,
        content: &Content,
        people: &Headcounts,
        file: Option<&Path>,
    ) -> Result<(), Error> {
        self.check()?;
        let chart = chart::world::of_sites(fields, content, people, self.audience, self.scale)?;
        write_to(file, |out| out.write_all(&encode_relief(&chart.into_picture())))
    }

    /// Writes to a file or, without one, to standard output. A failure leaves any earlier file unchanged.
    /// A Tiled map also writes `<name>-tiles.png` beside itself.
    pub fn write_from(&self, world: &World, game: Game, file: Option<&Path>) -> Result<(), Error> {
        self.check()?;
        if world.clock().turn() == 0 && self.shows_only_sites(world.atlas()) {
            return self.write_sites(
                world.geography().fields(),
                world.content(),
                &burgage_sim::headcounts(world),
                file,
            );
        }
        let (floor, is_data) = (self.shown_floor(), self.format == Format::Json);
        let area = self.subject.frame(&burgage_sim::sources(world), floor.unwrap_or_default())?;
        let has_insides =
            !matches!(self.subject, Subject::World | Subject::History) && (floor.is_some() || is_data);
        let edition = &Edition::new(world, self.audience, has_insides.then_some(area));
        let (sources, send) =
            (&edition.sources, |bytes: Vec<u8>| write_to(file, |out| out.write_all(&bytes)));
        let dungeon = |id| Dungeon::find(edition, id);
        match self.format {
            Format::Text => match self.subject {
                Subject::History => write_to(file, |out| book::write_text(out, edition)),
                Subject::World => write_to(file, |out| atlas::write_text(out, edition, game)),
                Subject::Town(city) => write_to(file, |out| town::write_text(out, edition, city, floor)),
                Subject::Dungeon(id) => write_to(file, |out| dungeon(id).write_text(out)),
                Subject::Building(..) | Subject::Region(_) => {
                    write_to(file, |out| tiles::write_text(out, sources, area, floor))
                }
            },
            Format::Json => match self.subject {
                Subject::History => write_to(file, |out| book::write_data(out, world)),
                Subject::World => write_to(file, |out| atlas::write_data(out, edition)),
                Subject::Town(city) => write_to(file, |out| town::write_data(out, edition, city)),
                Subject::Dungeon(id) => write_to(file, |out| dungeon(id).write_data(out)),
                Subject::Building(..) | Subject::Region(_) => {
                    write_to(file, |out| write_json(out, &RegionData::of(sources, area)))
                }
            },
            Format::Png => {
                let is_relief = self.subject == Subject::World && self.shown_style() == Style::Relief;
                let encode = if is_relief { encode_relief } else { encode_png };
                send(encode(&self.chart(edition, area)?.into_picture()))
            }
            Format::Svg => send(self.chart(edition, area)?.into_svg().into()),
            Format::GeoJson => write_to(file, |out| geojson::write(out, edition)),
            Format::Html if self.subject == Subject::History => {
                send(book::html::compose(edition, &self.painter(edition)?.art).into())
            }
            Format::Html => {
                let map = self.chart(edition, area)?.into_picture();
                send(gazetteer::compose(edition, game, self.painter(edition)?, &map).into())
            }
            Format::Tmx => {
                tmx::Map::new(sources, &self.painter(edition)?, area, self.subject.title(sources)).write(file)
            }
            Format::Vtt => {
                let scale = self.tile_scale(area)?;
                let picture = vtt::paint(edition, &self.painter(edition)?, area, scale);
                let picture = chart::town::over(picture, edition, self.subject, area, floor, self.look())
                    .into_picture();
                write_to(file, |out| vtt::write(out, edition, area, floor.unwrap_or_default(), &picture))
            }
            Format::Gif if let Subject::Town(city) = self.subject => {
                send(timelapse::film(edition, city, self.painter(edition)?, self.scale)?)
            }
            Format::Gif => send(timelapse::film_world(edition, self.scale)?),
            Format::World => send(burgage_save::world_file(&world.atlas().settings)),
            Format::Csv => unreachable!("`check` refuses a format that is not offered"),
        }
    }

    fn look(&self) -> Look {
        Look {
            style: self.shown_style(),
            has_key: self.has_key,
            has_grid: self.has_grid,
            is_in_page: self.format == Format::Html,
        }
    }

    fn chart(&self, edition: &Edition, area: Area<Tile>) -> Result<Chart, Error> {
        match self.subject {
            Subject::World => chart::world::chart(edition, self.look(), self.scale),
            Subject::Town(city) if self.shown_style() != Style::Relief => {
                chart::town::plan(edition, city, area, self.look(), self.scale)
            }
            subject => {
                let scale = self.tile_scale(area)?;
                let picture = self.painter(edition)?.paint(&edition.sources, area, scale);
                Ok(chart::town::over(picture, edition, subject, area, self.shown_floor(), self.look()))
            }
        }
    }

    fn painter(&self, edition: &Edition) -> Result<Painter, Error> {
        let building = self.subject.place().and_then(|place| edition.sources.building(place));
        let roofs = match (building, self.shown_floor()) {
            (Some(building), _) => Roofs::OffOne(building.seed),
            (_, Some(_)) => Roofs::Off,
            (_, None) => Roofs::On,
        };
        let view = View { season: edition.world.clock().season(), roofs };
        Ok(Painter {
            art: Art::load(&edition.sources.content)?,
            view,
            floor: self.shown_floor().unwrap_or_default(),
        })
    }

    /// The scale asked for, or else the default. Fails if the picture would be too large.
    fn tile_scale(&self, area: Area<Tile>) -> Result<u32, Error> {
        let scale = self.scale.unwrap_or_else(|| match self.format {
            Format::Vtt => picture::scale_to_fit(area, picture::TILES_SIDE, vtt::SCALE),
            _ if self.has_key => picture::scale_to_fit(area, picture::KEYED_SIDE, vtt::SCALE),
            _ => picture::scale_to_fit(area, picture::TILES_SIDE, PIECE_PIXELS),
        });
        picture::check_size(area.width, area.height, scale, picture::MOST_PIXELS).map(|()| scale)
    }
}
