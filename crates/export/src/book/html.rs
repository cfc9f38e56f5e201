//! The history book as HTML, in which every name and every cause is a link. The gazetteer ends with the same.

use std::{collections::BTreeMap, fmt};

use base64::{Engine, prelude::BASE64_STANDARD};
use burgage_sim::{Article, Importance, Prose};

use super::Entries;
use crate::{STYLE, edition::Edition, plain::markup, png::encode_png, prelude::*};

/// The ages with their events, and then a page for each thing that has a name.
pub(crate) struct Chapters<'a> {
    world: &'a World,
    art: &'a Art,
    book: Book<'a>,
    entries: Entries<'a>,
    /// The ids of the events on each page. A person or a house that is in none has no page here, which keeps the file small.
    pages: BTreeMap<Page, Vec<usize>>,
}

pub(crate) fn compose(edition: &Edition, art: &Art) -> String {
    let (top, date) = (page_top("The history of", edition), edition.world.clock().date());
    let chapters = Chapters::of(edition.world, art);
    format!("{top}\n<p>As it stood on {date}.</p>\n</header>\n{chapters}</body>\n</html>\n")
}

/// A page as far as its heading, which ends with the world's name. It leaves the `<header>` open.
pub(crate) fn page_top(title: &str, edition: &Edition) -> String {
    let name = markup(&edition.book_name());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title} {name}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header>\n<h1>{title} {name}</h1>"
    )
}

impl<'a> Chapters<'a> {
    pub(crate) fn of(world: &'a World, art: &'a Art) -> Self {
        let (book, entries) = (Book::of(world), Entries::of(world));
        let always = book.pages().filter(|page| !matches!(page, Page::Person(_) | Page::House(_)));
        let mut pages: BTreeMap<_, Vec<_>> = always.map(|page| (page, Vec::new())).collect();
        for (id, event) in
            entries.list.iter().enumerate().filter(|(_, event)| event.importance() >= Importance::Notable)
        {
            event.pages().for_each(|page| pages.entry(page).or_default().push(id));
        }
        Self { world, art, book, entries, pages }
    }

    /// Gives a page to everybody whom a text names.
    pub(crate) fn admit(&mut self, prose: &Prose) {
        for page in prose.0.iter().filter_map(|span| span.link) {
            self.pages.entry(page).or_default();
        }
    }

    /// A short link to an event, if the book has it.
    pub(crate) fn cite(&self, event: burgage_sim::EventId) -> Option<String> {
        self.entries.numbers.get(&event).map(|&id| self.mention(id))
    }

    pub(crate) fn prose(&self, prose: &Prose) -> String {
        let spans = prose.0.iter().map(|span| match span.link.filter(|page| self.pages.contains_key(page)) {
            Some(page) => format!("<a href=#{}>{}</a>", anchor(page), markup(&span.text)),
            None => markup(&span.text),
        });
        spans.collect()
    }

    /// A short link to an event.
    fn mention(&self, id: usize) -> String {
        let event = self.entries.list[id];
        format!("<a href=#e{id}>{}, {}</a>", event.category().label(), Date(event.turn()).year())
    }

    fn write_ages(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (ages, mut effects) = (self.book.ages(), BTreeMap::<usize, Vec<usize>>::new());
        for (id, event) in self.entries.list.iter().enumerate() {
            self.entries
                .cause(event)
                .into_iter()
                .for_each(|cause| effects.entry(cause).or_default().push(id));
        }
        writeln!(out, "<h2 id=\"chronicle\">Chronicle</h2>\n<ul class=\"columns\">")?;
        for (number, age) in ages.iter().enumerate() {
            writeln!(
                out,
                "<li><a href=#a{number}>The {}</a>, <small>from year {}</small>",
                markup(&age.name),
                Date(age.life.from).year()
            )?;
        }
        writeln!(out, "</ul>")?;
        for (number, age) in ages.iter().enumerate() {
            writeln!(
                out,
                "<h3 class=\"year\" id=a{number}>The {}</h3>\n<ul class=\"annals\">",
                markup(&age.name)
            )?;
            for (id, event) in self.entries.during(age) {
                let [text, reason] = self.world.wording().linked(event).map(|it| self.prose(&it));
                let class = if event.importance() == Importance::Momentous { " class=great" } else { "" };
                write!(
                    out,
                    "<li id=e{id}{class}><time>Year {}</time>{text} <i>{reason}</i>",
                    Date(event.turn()).year()
                )?;
                let cause = self.entries.cause(event).map(|cause| format!("← {}", self.mention(cause)));
                let effects = effects
                    .get(&id)
                    .into_iter()
                    .flatten()
                    .map(|&effect| format!("→ {}", self.mention(effect)));
                match cause.into_iter().chain(effects).collect::<Vec<_>>().join(" ") {
                    links if links.is_empty() => writeln!(out)?,
                    links => writeln!(out, " <small>{links}</small>")?,
                }
            }
            writeln!(out, "</ul>")?;
        }
        Ok(())
    }

    fn write_article(&self, out: &mut fmt::Formatter, page: Page, article: &Article) -> fmt::Result {
        write!(out, "<section id={}>", anchor(page))?;
        if let Page::House(house) = page {
            let arms = BASE64_STANDARD.encode(encode_png(&self.art.arms(self.world.wording().arms(house))));
            write!(out, "<img alt=\"Arms\" src=\"data:image/png;base64,{arms}\">")?;
        }
        writeln!(
            out,
            "<h3>{} <i>{}</i></h3><p>{}",
            markup(&article.title),
            markup(&article.subtitle),
            self.prose(&article.summary)
        )?;
        // A person's summary has their kin, and their house has the tree.
        if page.person().is_none() {
            for section in &article.sections {
                let lines: Vec<_> = section.lines.iter().map(|line| self.prose(line)).collect();
                writeln!(out, "<p><b>{}</b><br>{}", section.heading, lines.join("<br>"))?;
            }
            for branch in &article.tree {
                writeln!(out, "<div>{}{}</div>", "&emsp;".repeat(branch.depth), self.prose(&branch.line))?;
            }
        }
        let events: Vec<_> = self.pages[&page].iter().map(|&id| self.mention(id)).collect();
        writeln!(out, "<p><small>{}</small></section>", events.join(" · "))
    }
}

impl fmt::Display for Chapters<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut parts: Vec<_> = self.book.pages().filter(|page| self.pages.contains_key(page)).collect();
        parts.dedup_by_key(|page| page.part());
        let parts = parts.iter().map(|&page| format!("<a href=#{}>{}</a>", anchor(page), page.part()));
        writeln!(out, "<nav><p>{}</nav>", parts.collect::<Vec<_>>().join(" · "))?;
        self.write_ages(out)?;
        let mut part = "";
        for page in self.book.pages().filter(|page| self.pages.contains_key(page)) {
            if std::mem::replace(&mut part, page.part()) != page.part() {
                writeln!(out, "<h2>{part}</h2>")?;
            }
            self.book.article(page).map_or(Ok(()), |article| self.write_article(out, page, &article))?;
        }
        Ok(())
    }
}

fn anchor(page: Page) -> String {
    match page {
        Page::Town(id) => format!("t{}", id.0),
        Page::Person(id) => format!("p{}", id.0),
        Page::House(id) => format!("h{}", id.0),
        Page::Realm(id) => format!("r{}", id.0),
        Page::War(id) => format!("w{}", id.0),
        Page::Faith(id) => format!("f{}", id.0),
        Page::Work(town, work) => format!("g{}-{}", town.0, work.index()),
    }
}
