//! The history book, as text, as JSON or as a page of HTML.

pub(crate) mod html;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use burgage_sim::{EventId, HouseId};

use crate::{edition::Edition, prelude::*, printable, write_json};

/// The events that the book shows, the oldest first. An event's id is its place here.
struct Entries<'w> {
    list: Vec<&'w Event>,
    numbers: BTreeMap<EventId, usize>,
}

impl<'w> Entries<'w> {
    fn of(world: &'w World) -> Self {
        let history = world.resource::<History>();
        let mut list: Vec<_> = history.chronicle().collect();
        history.sort_for_reading(&mut list);
        Self { numbers: list.iter().map(|event| event.id).zip(0..).collect(), list }
    }

    fn cause(&self, event: &Event) -> Option<usize> {
        self.numbers.get(&event.cause?).copied()
    }

    /// With their ids.
    fn during(&self, age: &burgage_sim::Age) -> impl Iterator<Item = (usize, &'w Event)> {
        let is_within = |turn| age.life.from <= turn && age.life.to.is_none_or(|end| turn < end);
        self.list.iter().copied().enumerate().filter(move |(_, event)| is_within(event.turn()))
    }
}

pub(crate) fn write_text(out: &mut dyn Write, edition: &Edition) -> io::Result<()> {
    let world = edition.world;
    let (entries, name) = (Entries::of(world), printable(&edition.book_name()));
    writeln!(out, "The history of {name}, to {}", world.clock().date())?;
    for age in Book::of(world).ages() {
        writeln!(out, "\nTHE {}\n", printable(&age.name.to_uppercase()))?;
        for (id, event) in entries.during(&age) {
            let (telling, year) = (world.wording().tell(event), Date(event.turn()).year());
            let cause = entries.cause(event).map(|cause| format!(" (See {cause}.)")).unwrap_or_default();
            let line = format!("{id:>5}  Year {year}: {} {}", telling.text, telling.reason);
            writeln!(out, "{}{cause}", printable(line.trim_end()))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct BookData<'a> {
    ages: Vec<AgeData>,
    events: Vec<EventData>,
    people: Vec<PersonData<'a>>,
    houses: Vec<Lasting>,
    realms: Vec<Lasting>,
    wars: Vec<Lasting>,
    faiths: Vec<Lasting>,
}

#[derive(Serialize)]
struct AgeData {
    name: String,
    from: u32,
}

#[derive(Serialize)]
struct EventData {
    id: usize,
    turn: u32,
    kind: String,
    importance: u8,
    text: String,
    reason: String,
    cause: Option<usize>,
    cities: Vec<CityId>,
    realms: Vec<RealmId>,
    people: Vec<NotableId>,
}

#[derive(Serialize)]
struct PersonData<'a> {
    id: NotableId,
    name: String,
    house: Option<HouseId>,
    born: i32,
    died: Option<u32>,
    parents: &'a [NotableId],
}

#[derive(Serialize)]
struct Lasting {
    id: u32,
    name: String,
    founded: u32,
    ended: Option<u32>,
}

pub(crate) fn write_data(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let (entries, book, cast) = (Entries::of(world), Book::of(world), world.cast());
    let events = entries.list.iter().enumerate().map(|(id, event)| {
        let telling = world.wording().tell(event);
        EventData {
            id,
            turn: event.turn(),
            kind: event.category().label().to_lowercase().replace(' ', "_"),
            importance: event.importance() as u8,
            text: telling.text,
            reason: telling.reason,
            cause: entries.cause(event),
            cities: event.pages().filter_map(Page::town).collect(),
            realms: event.pages().filter_map(Page::realm).collect(),
            people: event.pages().filter_map(Page::person).collect(),
        }
    });
    let people = cast.people().map(|(id, it)| PersonData {
        id,
        name: it.name(),
        house: it.house,
        born: it.born,
        died: it.died,
        parents: &it.parents,
    });
    let mut data = BookData {
        ages: book.ages().into_iter().map(|age| AgeData { name: age.name, from: age.life.from }).collect(),
        events: events.collect(),
        people: people.collect(),
        houses: Vec::new(),
        realms: Vec::new(),
        wars: Vec::new(),
        faiths: Vec::new(),
    };
    for page in book.pages() {
        let (list, id, life) = match page {
            Page::House(id) => (&mut data.houses, id.0, cast[id].life),
            Page::Realm(id) => (&mut data.realms, id.0, cast[id].life),
            Page::War(id) => (&mut data.wars, id.0, cast[id].life),
            Page::Faith(id) => (&mut data.faiths, id.0, cast[id].life),
            _ => continue,
        };
        list.push(Lasting { id, name: book.title(page), founded: life.from, ended: life.to });
    }
    write_json(out, &data)
}
