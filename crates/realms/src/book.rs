//! The history book: a page for everything that has a name, read from the world as it is.

mod ages;
mod armies;
mod hooks;
mod people;
mod places;
mod powers;

use std::cell::RefCell;

use burgage_content::typed;
use burgage_history::{Date, Prose, Telling};
use burgage_text::tidied;

pub use self::{ages::Age, hooks::Hook};
use crate::{faith::Faiths, gentry::Gentry, prelude::*, realm::Realms, war::Wars};

/// What a page says, besides its events.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Article {
    pub title: String,
    /// "Queen of the Kingdom of Oskel", or "Years 12 to 40".
    pub subtitle: String,
    /// The house whose arms it bears.
    pub arms: Option<HouseId>,
    /// Where to look on the map.
    pub place: Option<(CityId, Tile)>,
    pub summary: Prose,
    pub sections: Vec<Section>,
    /// A family tree, from the top down.
    pub tree: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub heading: &'static str,
    pub lines: Vec<Prose>,
}

/// One person of a family tree. Their parent is the nearest before them that is less deep.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub depth: usize,
    pub person: NotableId,
    pub has_ruled: bool,
    pub line: Prose,
}

pub struct Book<'w> {
    world: &'w World,
    wording: Wording<'w>,
    cast: &'w Cast,
    history: &'w History,
    realms: &'w Realms,
    gentry: &'w Gentry,
    wars: &'w Wars,
    faiths: &'w Faiths,
    today: u32,
    /// The names given out since the last sentence was finished.
    named: RefCell<Vec<(String, Page)>>,
}

impl<'w> Book<'w> {
    pub fn of(world: &'w World) -> Self {
        Self {
            world,
            wording: world.wording(),
            cast: world.cast(),
            history: world.resource(),
            realms: world.resource(),
            gentry: world.resource(),
            wars: world.resource(),
            faiths: world.resource(),
            today: world.clock().turn(),
            named: RefCell::default(),
        }
    }

    /// `None` for somebody who has been forgotten.
    pub fn article(&self, page: Page) -> Option<Article> {
        let mut article = match page {
            _ if !self.cast.has(page, self.wording.atlas) => return None,
            Page::Town(town) => self.town(town)?,
            Page::Work(town, work) => self.work(town, work)?,
            Page::Person(id) => self.person(id),
            Page::House(id) => self.house(id),
            Page::Realm(id) => self.realm(id),
            Page::War(id) => self.war(id),
            Page::Faith(id) => self.faith(id),
        };
        article.sections.retain(|section| !section.lines.is_empty());
        Some(Article { title: self.title(page), ..article })
    }

    pub fn title(&self, page: Page) -> String {
        self.wording.name(page, self.today)
    }

    /// What tells a page from others of the same title. It may be empty.
    pub fn gloss(&self, page: Page) -> String {
        match page {
            Page::House(id) => format!("of {}", self.title(self.cast[id].town.into())),
            Page::Person(id) => people::dates(&self.cast[id]),
            Page::War(id) => span(self.cast[id].life),
            Page::Realm(id) if self.cast[id].life.to.is_some() => span(self.cast[id].life),
            _ => String::new(),
        }
    }

    /// A realm is renamed when its form or its capital changes.
    fn former_names(&self, page: Page) -> Vec<String> {
        let styles = page.realm().into_iter().flat_map(|id| &self.cast[id].styles);
        let mut names: Vec<_> = styles.map(|style| self.wording.name(page, style.0)).collect();
        names.dedup();
        names.retain(|name| *name != self.title(page));
        names
    }

    /// The oldest first.
    pub fn events(&self, page: Page) -> impl DoubleEndedIterator<Item = &'w Event> + use<'w> {
        self.history.chronicle().filter(move |event| event.pages().any(|named| named == page))
    }

    /// Every page: the towns, then realms, wars, faiths, great works, houses and people.
    pub fn pages(&self) -> impl Iterator<Item = Page> + use<'w> {
        let (cast, ids) = (self.cast, |count: usize| 0..count as u32);
        let works: BTreeSet<_> = self
            .history
            .events()
            .iter()
            .flat_map(Event::pages)
            .filter(|it| matches!(it, Page::Work(..)))
            .collect();
        (self.wording.atlas.city_ids().map(Page::Town))
            .chain(ids(cast.realms.len()).map(|id| RealmId(id).into()))
            .chain(ids(cast.wars.len()).map(|id| WarId(id).into()))
            .chain(ids(cast.faiths.len()).map(|id| FaithId(id).into()))
            .chain(works)
            .chain(ids(cast.houses.len()).map(|id| HouseId(id).into()))
            .chain(cast.people().map(|(id, _)| id.into()))
    }

    /// The pages whose titles have every word of a query, and the events that do, the latest first.
    /// Case and accents do not count.
    pub fn search(&self, query: &str) -> (Vec<Page>, impl Iterator<Item = &'w Event> + use<'w>) {
        let words: Vec<_> = typed::folded(query).split_whitespace().map(str::to_owned).collect();
        let matches = move |text: &str| {
            let text = typed::folded(text);
            words.iter().all(|word| text.contains(word))
        };
        let is_found =
            |&page: &Page| matches(&self.title(page)) || self.former_names(page).iter().any(|it| matches(it));
        let (pages, wording) = (self.pages().filter(is_found).collect(), self.wording);
        let events = self.history.chronicle().rev().filter(move |event| {
            let telling = wording.tell(event);
            matches(&format!("{} {} {}", event.category().label(), telling.text, telling.reason))
        });
        (pages, events)
    }

    /// What a page is called today, which the next sentence will link.
    fn name(&self, page: impl Into<Page>) -> String {
        self.name_on(page, self.today)
    }

    fn name_on(&self, page: impl Into<Page>, turn: u32) -> String {
        let page = page.into();
        let name = self.wording.name(page, turn);
        self.named.borrow_mut().push((name.clone(), page));
        name
    }

    fn sentence(&self, text: String) -> Prose {
        Prose::linking(&tidied(&text), &self.named.take())
    }

    /// Also notes the names in the event, so that the next sentence links them.
    fn tell(&self, event: &Event) -> Telling {
        event.pages().for_each(|page| drop(self.name_on(page, event.turn())));
        self.wording.tell(event)
    }

    /// The reason that an event gave, or nothing.
    fn reason(&self, event: Option<EventId>) -> String {
        let Some(event) = event.and_then(|id| self.history.get(id)) else { return String::new() };
        self.tell(event).reason
    }

    /// "Years 12 to 40: Aldis Vorn, the Bold", the latest first.
    fn holders(&self, heading: &'static str, office: Office) -> Section {
        let lines = self.cast.holders(office).into_iter().rev().map(|(person, term)| {
            let epithet =
                self.cast[person].epithet.as_ref().map(|epithet| format!(", {epithet}")).unwrap_or_default();
            self.sentence(format!(
                "{}: {}{epithet}",
                span(Lifetime { from: term.from, to: term.to }),
                self.name(person)
            ))
        });
        Section { heading, lines: lines.collect() }
    }

    fn centre(&self, town: CityId) -> Option<(CityId, Tile)> {
        Some((town, self.wording.atlas.site(town).centre))
    }
}

fn year(turn: u32) -> u32 {
    Date(turn).year()
}

fn span(life: Lifetime) -> String {
    match (year(life.from), life.to.map(year)) {
        (from, None) => format!("Since year {from}"),
        (from, Some(to)) if to == from => format!("Year {from}"),
        (from, Some(to)) => format!("Years {from} to {to}"),
    }
}
