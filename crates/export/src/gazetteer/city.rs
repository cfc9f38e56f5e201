//! One town's entry.

use std::fmt;

use burgage_content::{Id, schema::Good};
use burgage_sim::{Hook, Prose};
use burgage_text::so_many;

use super::{Gazetteer, glossed, hooks, image, sight, trade};
use crate::{
    edition::Edition,
    plain::{joined, markup},
    prelude::*,
    town::rank_and_size,
};

/// A picture shows the middle of a town: this many tiles across and down, at this many pixels a tile.
const VIEW: (i32, i32) = (72, 54);
const SCALE: u32 = 8;
/// The most neighbours that are listed.
const NEIGHBOURS: usize = 5;

pub(super) struct Entry {
    pub(super) report: CityReport,
    /// What a traveller sees, to be read aloud.
    sight: Prose,
    /// Each with its heading.
    paragraphs: Vec<(&'static str, Prose)>,
    hooks: Vec<Hook>,
}

impl Entry {
    /// `all` has every town's report, by id.
    pub(super) fn of(
        edition: &Edition,
        art: &Art,
        report: &CityReport,
        all: &[CityReport],
        told: &mut hooks::Told,
    ) -> Self {
        let (city, book) = (report.summary.id, Book::of(edition.world));
        let mut paragraphs = match report.summary.population {
            0 => vec![("Its story", trade::linked(edition, report, &report.account.join(" ")))],
            _ => {
                let power = Prose::from_iter([book.standing(city), Prose::plain(" "), book.officers(city)]);
                let ambitions = [book.ambitions(city), trade::next_work(report)];
                let ambitions = ambitions.into_iter().filter(|_| edition.has_secrets()).collect();
                vec![
                    ("Living", trade::livelihood(edition, report)),
                    ("Power", power),
                    ("Ambitions", ambitions),
                ]
            }
        };
        paragraphs.retain(|(_, text)| !text.to_string().trim().is_empty());
        let hooks = if edition.has_secrets() { hooks::three(edition, report, all, told) } else { Vec::new() };
        Self { report: report.clone(), sight: sight::describe(edition, art, report), paragraphs, hooks }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &Prose> {
        let paragraphs = self.paragraphs.iter().map(|(_, text)| text);
        paragraphs.chain(self.hooks.iter().map(|hook| &hook.text)).chain([&self.sight])
    }
}

impl Gazetteer<'_> {
    pub(super) fn write_entry(
        &self,
        page: &mut fmt::Formatter,
        entry: &Entry,
        is_pictured: bool,
    ) -> fmt::Result {
        let (report, id) = (&entry.report, entry.report.summary.id);
        let site = self.edition.atlas().site(id);
        writeln!(page, "<article id=\"city-{}\">\n<h3>{}</h3>", id.0, glossed(&site.name))?;
        let (size, year) = (rank_and_size(report), report.founded.year());
        let settlers = report
            .parent
            .map(|parent| format!(" by settlers from {}", self.link(parent)))
            .unwrap_or_default();
        writeln!(
            page,
            "<p><small>{size}, founded in year {year}{settlers} (town {0}). <a class=\"screen\" href=#t{0}>Its history</a></small></p>",
            id.0
        )?;
        if is_pictured {
            let area = Area::new(site.centre.offset(-VIEW.0 / 2, -VIEW.1 / 2), VIEW.0, VIEW.1);
            let picture = self.painter.paint(&self.edition.sources, area, SCALE);
            writeln!(page, "{}", image(&picture, &format!("The middle of {}", site.name.text)))?;
        }
        writeln!(page, "<blockquote>{}</blockquote>", self.chapters.prose(&entry.sight))?;
        for (heading, text) in &entry.paragraphs {
            writeln!(page, "<p><b>{heading}.</b> {}</p>", self.chapters.prose(text))?;
        }
        // A ruin's roads lead to it no longer.
        let mut partners: Vec<_> = report.partners.iter().filter(|_| report.summary.population > 0).collect();
        partners.sort_by_key(|it| it.days);
        let journeys = joined(partners.iter().take(NEIGHBOURS).map(|it| {
            format!(
                "{} ({}{})",
                self.link(it.city),
                so_many(it.days, "day"),
                if it.by_sea { " by sea" } else { "" }
            )
        }));
        if !journeys.is_empty() {
            writeln!(page, "<p><b>Onward.</b> {journeys}.</p>")?;
        }
        if !entry.hooks.is_empty() {
            writeln!(page, "<aside>\n<h4>Hooks</h4>\n<ol>")?;
            for Hook { text, event, .. } in &entry.hooks {
                let source = event
                    .and_then(|event| self.chapters.cite(event))
                    .map(|link| format!(" <small>({link})</small>"));
                writeln!(page, "<li>{}{}</li>", self.chapters.prose(text), source.unwrap_or_default())?;
            }
            writeln!(page, "</ol>\n</aside>")?;
        }
        writeln!(page, "</article>")
    }

    pub(super) fn goods(&self, goods: &[Id<Good>]) -> String {
        joined(goods.iter().map(|&good| markup(&self.edition.sources.content.goods[good].name)))
    }
}
