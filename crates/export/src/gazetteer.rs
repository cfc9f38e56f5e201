//! The world as one page of HTML: its map, an entry to read aloud for each town, its lands, and the history book.

mod city;
mod hooks;
mod sight;
mod trade;

use std::{cmp::Reverse, fmt};

use base64::{Engine, prelude::BASE64_STANDARD};
use burgage_language::Name;
use image::{DynamicImage, codecs::jpeg::JpegEncoder};

use self::city::Entry;
use crate::{
    atlas::{landmass_kind, outline},
    book::html::{Chapters, page_top},
    chart::days_by_cart,
    edition::Edition,
    picture::Painter,
    plain::markup,
    prelude::*,
    remake,
};

/// Only this many of the largest cities have a picture, which keeps the file small.
const PICTURED_CITIES: usize = 60;
/// Of its JPEGs, in percent. As PNGs they would make the page too heavy for a phone.
const QUALITY: u8 = 85;
/// How many of the largest lands, and of the longest rivers, are listed.
const LISTED: usize = 24;

struct Gazetteer<'a> {
    edition: &'a Edition<'a>,
    game: Game,
    painter: &'a Painter,
    chapters: Chapters<'a>,
    map: &'a RgbaImage,
    /// The largest first.
    entries: Vec<Entry>,
}

pub(crate) fn compose(edition: &Edition, game: Game, mut painter: Painter, map: &RgbaImage) -> String {
    painter.view.season = Season::Summer;
    let reports: Vec<_> =
        edition.atlas().city_ids().filter_map(|city| burgage_sim::report(edition.world, city)).collect();
    let mut told = hooks::Told::new();
    let mut entries: Vec<_> =
        reports.iter().map(|report| Entry::of(edition, &painter.art, report, &reports, &mut told)).collect();
    entries.sort_by_key(|entry| Reverse(entry.report.summary.population));
    let mut chapters = Chapters::of(edition.world, &painter.art);
    entries.iter().flat_map(Entry::texts).for_each(|text| chapters.admit(text));
    Gazetteer { edition, game, painter: &painter, chapters, map, entries }.to_string()
}

impl fmt::Display for Gazetteer<'_> {
    fn fmt(&self, page: &mut fmt::Formatter) -> fmt::Result {
        let (world, has_dungeons) = (self.edition.world, self.edition.dungeons().next().is_some());
        let date = world.clock().date();
        writeln!(page, "{}", page_top("A gazetteer of", self.edition))?;
        writeln!(page, "<p>As it stood on {date}. {}.</p>\n<nav>", outline(self.edition.atlas()))?;
        for section in ["Cities", "Lands", "Dungeons", "Chronicle"]
            .into_iter()
            .filter(|&it| has_dungeons || it != "Dungeons")
        {
            writeln!(page, "<a href=\"#{}\">{section}</a>", section.to_lowercase())?;
        }
        writeln!(
            page,
            "</nav>\n<label><input type=\"checkbox\" id=\"whole\"> Print the history book too</label>\n</header>"
        )?;
        self.write_map(page)?;
        self.write_index(page)?;
        for (place, entry) in self.entries.iter().enumerate() {
            self.write_entry(page, entry, place < PICTURED_CITIES)?;
        }
        self.write_lands(page)?;
        if has_dungeons {
            self.write_dungeons(page)?;
        }
        if self.edition.has_secrets() {
            let code = markup(&world.atlas().settings.code());
            let again = match remake::command(world, self.game) {
                Some(command) => format!("To make it again: <code>{}</code>", markup(&command)),
                None => remake::caveat(world).to_owned(),
            };
            writeln!(
                page,
                "<p class=\"year\"><small>Made by Burgage. Share code: <code>{code}</code><br>{again}</small></p>"
            )?;
        }
        writeln!(page, "<div class=\"book\">\n{}</div>", self.chapters)?;
        writeln!(page, "</body>\n</html>")
    }
}

impl Gazetteer<'_> {
    fn write_map(&self, page: &mut fmt::Formatter) -> fmt::Result {
        writeln!(page, "<div class=\"map\">\n{}", image(self.map, "A map of the world"))?;
        let tiles = self.edition.atlas().cells().tiles();
        for (id, site) in self.edition.atlas().sites.iter().enumerate() {
            let left = 100.0 * site.centre.x as f32 / tiles.width as f32;
            let top = 100.0 * site.centre.y as f32 / tiles.height as f32;
            let name = markup(&site.name.text);
            let style = format!("left:{left:.2}%;top:{top:.2}%");
            writeln!(page, "<a href=\"#city-{id}\" title=\"{name}\" style=\"{style}\"></a>")?;
        }
        writeln!(page, "</div>")
    }

    fn write_index(&self, page: &mut fmt::Formatter) -> fmt::Result {
        writeln!(page, "<h2 id=\"cities\">Cities</h2>\n<div class=\"scroll\"><table>")?;
        writeln!(
            page,
            "<tr><th>City<th>Rank<th class=\"number\">People<th class=\"wide\">Land<th class=\"wide\">Known for"
        )?;
        let mut summaries: Vec<_> = self.entries.iter().map(|entry| &entry.report.summary).collect();
        summaries.sort_by_cached_key(|it| burgage_content::typed::folded(&it.name));
        for summary in summaries {
            let land = markup(
                &self.edition.atlas().landmasses[self.edition.atlas().site(summary.id).landmass.index()]
                    .name
                    .text,
            );
            let (link, goods) = (self.link(summary.id), self.goods(&summary.specialities));
            let (rank, people) = (summary.rank.name(), burgage_text::number(summary.population));
            writeln!(
                page,
                "<tr><td>{link}<td>{rank}<td class=\"number\">{people}<td class=\"wide\">{land}<td class=\"wide\">{goods}"
            )?;
        }
        writeln!(page, "</table></div>")
    }

    fn write_lands(&self, page: &mut fmt::Formatter) -> fmt::Result {
        let atlas = self.edition.atlas();
        let peoples = atlas.cultures.iter().enumerate().map(|(index, culture)| {
            let cities = atlas.sites.iter().filter(|site| site.culture.index() == index).count();
            (cities, &culture.name, tally(cities, "city"))
        });
        let lands = (atlas.landmasses.iter())
            .map(|land| (land.cells as usize, &land.name, landmass_kind(land.kind).replace('_', " ")));
        let rivers = (atlas.rivers.iter()).map(|river| {
            (
                river.cells.len(),
                &river.name,
                format!(
                    "{} by cart",
                    tally(days_by_cart(&self.edition.sources.content, river.course.length()), "day")
                ),
            )
        });
        writeln!(page, "<h2 id=\"lands\">Lands</h2>")?;
        write_greatest(page, "Peoples", peoples.collect())?;
        write_greatest(page, "The largest lands", lands.collect())?;
        write_greatest(page, "The longest rivers", rivers.collect())
    }

    fn write_dungeons(&self, page: &mut fmt::Formatter) -> fmt::Result {
        writeln!(page, "<h2 id=\"dungeons\">Dungeons</h2>\n<div class=\"scroll\"><table>")?;
        writeln!(page, "<tr><th>Dungeon<th>Kind<th class=\"number\">Levels<th>Where")?;
        for (DungeonId(id), site) in self.edition.dungeons() {
            let (name, kind) =
                (markup(&site.name.text), markup(&self.edition.sources.content.dungeons[site.kind].name));
            let (city, place) = (site.city.0, markup(&site.whereabouts(self.edition.atlas())));
            let link = format!("<a href=\"#city-{city}\">{place}</a>");
            writeln!(
                page,
                "<tr><td>{name} <small>({id})</small><td>{kind}<td class=\"number\">{}<td>{link}",
                site.levels
            )?;
        }
        writeln!(page, "</table></div>")
    }

    fn link(&self, city: CityId) -> String {
        format!("<a href=\"#city-{}\">{}</a>", city.0, markup(&self.edition.atlas().site(city).name.text))
    }
}

/// Each thing is a size to sort by, a name and a note.
fn write_greatest(
    page: &mut fmt::Formatter,
    heading: &str,
    mut things: Vec<(usize, &Name, String)>,
) -> fmt::Result {
    if things.is_empty() {
        return Ok(());
    }
    things.sort_by_key(|&(size, ..)| Reverse(size));
    writeln!(page, "<h3>{heading}</h3>\n<ul class=\"columns\">")?;
    for (_, name, note) in things.iter().take(LISTED) {
        writeln!(page, "<li>{}, <small>{note}</small>", glossed(name))?;
    }
    writeln!(page, "</ul>")
}

fn glossed(name: &Name) -> String {
    format!("{} <i>“{}”</i>", markup(&name.text), markup(&name.meaning))
}

fn image(picture: &RgbaImage, description: &str) -> String {
    let (mut jpeg, opaque) = (Vec::new(), DynamicImage::from(picture.clone()).into_rgb8());
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(&opaque)
        .expect("a picture can be encoded in memory");
    let data = BASE64_STANDARD.encode(jpeg);
    format!("<img alt=\"{}\" src=\"data:image/jpeg;base64,{data}\">", markup(description))
}
