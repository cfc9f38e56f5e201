//! Copies out of the simulation what the open page of the book shows.

use burgage_grid::Seed;
use burgage_sim::{
    Age, Article, Book, Category, Event, EventId, History, Importance, Page, Prose, ReadEconomy,
};

use crate::{game::CurrentGame, map::Selection, preferences::Preferences, prelude::*};

/// The most events and pages in one list.
pub(super) const LISTED: usize = 60;
/// The most causes that are shown above an event.
const CAUSES: usize = 8;

/// What the reader has asked for, besides the page.
#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Bookmark {
    pub(super) query: String,
    /// The age that is open in the contents.
    pub(super) age: Option<usize>,
    pub(super) with_small_things: bool,
    /// How many events are passed over at the top of a list.
    pub(super) skipped: usize,
}

#[derive(Resource, Default)]
pub(super) enum Reading {
    #[default]
    Shut,
    Contents {
        starred: Vec<Heading>,
        realms: Vec<Heading>,
        wars: Vec<Heading>,
        ages: Vec<Age>,
        entries: Entries,
    },
    Found {
        pages: Vec<Heading>,
        entries: Entries,
    },
    Page {
        page: Page,
        article: Box<Article>,
        arms: Option<Seed>,
        entries: Entries,
    },
    Event {
        entry: Entry,
        causes: Vec<Entry>,
        effects: Vec<Entry>,
    },
    Forgotten,
}

pub(super) struct Heading {
    pub(super) page: Page,
    pub(super) title: String,
    pub(super) gloss: String,
}

#[derive(Clone)]
pub(in crate::panels) struct Entry {
    pub(in crate::panels) id: EventId,
    pub(in crate::panels) at: Tile,
    pub(in crate::panels) category: Category,
    pub(in crate::panels) text: Prose,
    pub(in crate::panels) reason: Prose,
    pub(super) has_cause: bool,
}

/// Part of a list, and whether more follows.
#[derive(Default)]
pub(super) struct Entries(pub(super) Vec<Entry>, pub(super) bool);

impl Entry {
    pub(in crate::panels) fn of(event: &Event, economy: &dyn ReadEconomy) -> Self {
        let [text, reason] = economy.wording().linked(event);
        Self {
            id: event.id,
            at: event.at,
            category: event.category(),
            text,
            reason,
            has_cause: event.cause.is_some(),
        }
    }
}

pub(super) fn read(world: &World, selection: Res<Selection>, bookmark: Res<Bookmark>) -> Reading {
    let (book, history) = (Book::of(world), world.resource::<History>());
    let heading = |page| Heading { page, title: book.title(page), gloss: book.gloss(page) };
    let part = |events: &mut dyn Iterator<Item = &Event>| {
        let entries =
            events.skip(bookmark.skipped).take(LISTED).map(|event| Entry::of(event, world)).collect();
        Entries(entries, events.next().is_some())
    };
    match *selection {
        Selection::Contents if !bookmark.query.trim().is_empty() => {
            let (pages, mut events) = book.search(&bookmark.query);
            Reading::Found {
                pages: pages.into_iter().take(LISTED).map(heading).collect(),
                entries: part(&mut events),
            }
        }
        Selection::Contents => {
            let (ages, mut realms) = (book.ages(), burgage_sim::realms(world));
            realms.sort_by_key(|realm| std::cmp::Reverse(realm.people));
            let least = if bookmark.with_small_things { Importance::Notable } else { Importance::Momentous };
            let mut events: Vec<_> = (bookmark.age.and_then(|age| ages.get(age)).into_iter())
                .flat_map(|age| {
                    history
                        .from(age.life.from)
                        .iter()
                        .take_while(|event| age.life.to.is_none_or(|end| event.turn() < end))
                })
                .filter(|event| event.category().is_chronicled() && event.importance() >= least)
                .collect();
            history.sort_for_reading(&mut events);
            let game = world.get_resource::<CurrentGame>().into_iter();
            let stars =
                game.flat_map(|current| world.resource::<Preferences>().alerts.stars(current.game.id));
            let wars: std::collections::BTreeSet<_> = realms.iter().filter_map(|realm| realm.war).collect();
            Reading::Contents {
                starred: stars.filter(|&page| world.cast().has(page, world.atlas())).map(heading).collect(),
                wars: wars.into_iter().map(|war| heading(war.into())).collect(),
                realms: realms.iter().take(LISTED).map(|realm| heading(realm.id.into())).collect(),
                entries: part(&mut events.into_iter()),
                ages,
            }
        }
        Selection::Page(page) => book.article(page).map_or(Reading::Forgotten, |article| {
            let is_brief = matches!(page, Page::Town(_) | Page::Realm(_)) && !bookmark.with_small_things;
            let least = if is_brief { Importance::Great } else { Importance::Trifling };
            let mut events: Vec<_> = book.events(page).filter(|event| event.importance() >= least).collect();
            history.sort_for_reading(&mut events);
            // A life or a war is read from its start, and what goes on for centuries from today.
            if matches!(page, Page::Town(_) | Page::Realm(_) | Page::House(_) | Page::Faith(_)) {
                events.reverse();
            }
            let arms = article.arms.map(|house| world.wording().arms(house));
            Reading::Page { page, article: Box::new(article), arms, entries: part(&mut events.into_iter()) }
        }),
        Selection::Event(id) => history.get(id).map_or(Reading::Forgotten, |event| Reading::Event {
            entry: Entry::of(event, world),
            causes: history.causes(event).take(CAUSES).map(|cause| Entry::of(cause, world)).collect(),
            effects: history.effects(id).take(LISTED).map(|effect| Entry::of(effect, world)).collect(),
        }),
        _ => Reading::Shut,
    }
}
