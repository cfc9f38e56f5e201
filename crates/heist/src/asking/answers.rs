//! What a townsperson knows, in plain sentences.

use burgage_atlas::compass;
use burgage_economy::address;
use burgage_folk::{Attitude, Person, Register};
use burgage_history::{NotableId, Office, ago};
use burgage_realms::{Gentry, faith_of, ruler_of};
use burgage_text::{capitalised, round_number, so_many};

use crate::{
    action::Sought,
    character::Character,
    marks::{Forewarned, mark, seats},
    prelude::*,
    prices::{PriceBook, hear_prices},
    regard::tips,
    sight::Memory,
    spending::{fence, open_taverns},
};

/// Those whose home is within this many tiles of a house know its ways.
const NEIGHBOURS: i32 = 60;
/// The most people who matter that can be asked about.
const MOST_NOTABLES: usize = 6;
/// A price elsewhere is worth telling at this multiple of the price here.
const WORTH_TELLING: f32 = 1.3;

pub(super) enum Answer {
    /// With the place that it is about, if it is worth keeping in the journal.
    Told(String, Option<Tile>),
    Unknown,
    Withheld,
}

/// "some 40 paces to the north".
pub(super) fn bearing(from: Tile, to: Tile) -> String {
    match from.steps_to(to) {
        ..8 => "just here".to_owned(),
        paces => format!("some {} paces to the {}", round_number(paces as u64), compass(from, to)),
    }
}

pub(super) fn way(world: &World, city: CityId, sought: Sought, attitude: Attitude) -> Answer {
    let (here, content) = (world.resource::<Character>().tile, world.content());
    let Some(view) = world.city(city) else { return Answer::Unknown };
    let placed = |building: &Building| {
        let address = address(world, city, building.id)?;
        Some((format!("{}, in {}, is", address.title, address.street.meaning), *building.doors.first()?))
    };
    let found = match sought {
        Sought::Inn => {
            open_taverns(world, city).min_by_key(|it| it.bounds.centre().steps_to(here)).and_then(placed)
        }
        Sought::Fence if attitude == Attitude::Wary => return Answer::Withheld,
        Sought::Fence => {
            fence(world, city).map(|(at, _)| ("Look for a broad green hat. Its owner is".to_owned(), at.tile))
        }
        Sought::Market => Some(("The square is".to_owned(), view.buildings.town.centre())),
        Sought::Shrine => {
            let homes =
                view.buildings.in_use().filter(|it| it.is_poor() && content.buildings[it.kind].beds > 0);
            let home = homes.min_by_key(|it| it.bounds.centre().steps_to(here));
            home.and_then(|it| {
                let street = address(world, city, it.id)?.street.meaning;
                Some((
                    format!("There is a family in {street} with next to nothing. Their door is"),
                    *it.doors.first()?,
                ))
            })
        }
    };
    found.map_or(Answer::Unknown, |(what, at)| {
        Answer::Told(capitalised(&format!("{what} {}.", bearing(here, at))), Some(at))
    })
}

/// Those who have a post hear what the carters say, and tell the widest gap. It all goes in the price book.
pub(super) fn prices(world: &mut World, person: &Person) -> Answer {
    let (city, today, content) = (person.id.city, world.clock().turn(), &world.content().clone());
    if person.job.workplace().is_none() {
        return dearest(world, city).map_or(Answer::Unknown, |text| Answer::Told(text, None));
    }
    hear_prices(world, city, |_, _| true);
    let stalls =
        world.city(city).into_iter().flat_map(|view| view.market.iter()).filter(|(_, stall)| stall.stock > 0);
    let gaps = stalls.filter_map(|(good, stall)| {
        Some((
            good,
            stall.price(&content.goods[good]),
            world.resource::<PriceBook>().best(good, city, today)?,
        ))
    });
    let gain = |&(good, ours, lead): &(Id<_>, f32, crate::prices::Lead)| {
        (lead.price - ours) / f32::from(content.goods[good].bulk.get())
    };
    let widest = gaps
        .filter(|(_, ours, lead)| lead.price > WORTH_TELLING * ours)
        .max_by(|a, b| gain(a).total_cmp(&gain(b)));
    widest.map_or(Answer::Unknown, |(good, ours, lead)| {
        let (site, good) = (world.atlas().site(lead.city), content.goods[good].name.to_lowercase());
        let when = ago(today - lead.days_old, today);
        let text = format!(
            "They were paying {:.0} for {good} in {} {when}, and here it is {ours:.0}.",
            lead.price, site.name.text
        );
        Answer::Told(text, Some(site.centre))
    })
}

/// What a town is shortest of.
pub(super) fn dearest(world: &World, city: CityId) -> Option<String> {
    let wanted = world
        .city(city)?
        .market
        .iter()
        .filter(|(_, stall)| stall.usual.wanted > 0.0 && stall.dearness > WORTH_TELLING);
    let (good, stall) = wanted.max_by(|a, b| a.1.dearness.total_cmp(&b.1.dearness))?;
    let (good, town) = (&world.content().goods[good], &world.atlas().site(city).name.text);
    Some(format!("{town} is crying out for {}, at {:.0} coin.", good.name.to_lowercase(), stall.price(good)))
}

/// The ruler, the priest, and those in office who live in a town.
pub(super) fn notables(world: &World, city: CityId) -> Vec<NotableId> {
    let locals = world.resource::<Gentry>().living_in(city).map(|(id, _)| id);
    let mut all: Vec<_> = locals
        .chain(ruler_of(world, city).map(|it| it.1))
        .chain(faith_of(world, city).and_then(|it| it.1))
        .collect();
    all.retain(|&id| world.cast()[id].offices().next().is_some());
    all.sort_by_key(|&id| (world.cast()[id].offices().min(), id));
    all.dedup();
    all.truncate(MOST_NOTABLES);
    all
}

/// Only a friend says what they think of somebody.
pub(super) fn about_person(world: &World, city: CityId, id: NotableId, attitude: Attitude) -> Answer {
    if !notables(world, city).contains(&id) {
        return Answer::Unknown;
    } else if attitude == Attitude::Wary {
        return Answer::Withheld;
    }
    let (wording, today) = (world.wording(), world.clock().turn());
    let (person, he) = (&wording.cast[id], wording.cast[id].gendered(["She", "He"]));
    let mut sentences = Vec::from_iter(person.offices().min().map(|office| {
        let the = if matches!(office, Office::Ruler(_) | Office::Captain(_)) { "the " } else { "" };
        format!(
            "{} is {} of {the}{}.",
            person.name(),
            wording.title(person, office, today),
            wording.name(office.page(), today)
        )
    }));
    let home = world
        .resource::<Gentry>()
        .living_in(city)
        .find(|it| it.0 == id)
        .and_then(|(_, home)| town(world, city)?.building(home));
    sentences.extend(
        home.and_then(|home| address(world, city, home.id))
            .map(|address| format!("{he} lives in {}.", address.street.meaning)),
    );
    sentences.push(match attitude {
        Attitude::Friendly => format!("{he} is {}, between ourselves.", wording.traits(id)),
        _ => format!("{he} is {} years old.", person.age(today)),
    });
    Answer::Told(sentences.join(" "), home.map(|home| home.bounds.centre()))
}

/// Neighbours know a house's guards, and tell a friend where its coin is and how to get in. Its own people want a coin first.
pub(super) fn about_house(world: &mut World, person: &Person, id: BuildingId, attitude: Attitude) -> Answer {
    let (city, is_insider) = (person.id.city, [person.home, person.job.workplace()].contains(&Some(id)));
    let Some((mark, seat)) = mark(world, city, id).zip(seats(world, city).find(|(_, seat)| seat.id == id))
    else {
        return Answer::Unknown;
    };
    let haunts = [person.home, person.job.workplace()]
        .into_iter()
        .flatten()
        .filter_map(|it| town(world, city)?.building(it));
    let is_paid = Register::of(world).acquaintance(person.id).is_some_and(|it| it.obliged.is_some());
    if !haunts.into_iter().any(|it| it.bounds.centre().steps_to(mark.grounds.centre()) <= NEIGHBOURS) {
        let way = bearing(world.resource::<Character>().tile, mark.gate.tile);
        return Answer::Told(format!("It is {way}. Ask somebody who lives by it."), None);
    } else if attitude == Attitude::Wary || is_insider && !is_paid {
        return Answer::Withheld;
    }
    let extra = world.resource::<Forewarned>().precautions(world, city, seat);
    let kept = [
        Some(so_many((mark.guards + extra.guards).into(), "guard")),
        extra.captain.then(|| "a captain".to_owned()),
        (extra.dogs > 0).then(|| counted(extra.dogs.into(), "dog")),
        extra.bell.then(|| "an alarm bell".to_owned()),
    ];
    let mut sentences = vec![format!("{} keeps {}.", mark.owner, listed(kept.into_iter().flatten()))];
    if attitude == Attitude::Friendly {
        let mut tips = tips(&mark).into_iter().map(|(tip, _)| tip);
        sentences
            .extend(tips.next().into_iter().chain(tips.nth(usize::from(person.look) % tips.len().max(1))));
        world.resource_mut::<Memory>().note(mark.vault);
    } else {
        sentences.push("I could tell a friend more.".to_owned());
    }
    Answer::Told(sentences.join(" "), Some(mark.grounds.centre()))
}
