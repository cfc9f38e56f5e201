//! The one record of events, which the chronicle, the news card, talk and exports all read.

use std::collections::BTreeSet;

use bevy_ecs::resource::Resource;
use burgage_atlas::{Atlas, CityId};
use burgage_grid::Tile;
use serde::{Deserialize, Serialize};

use crate::{Category, Event, EventId, EventKind, Page};

/// Besides great events and their causes, the record holds this many, and a few more for each city.
const EVENTS: usize = 1000;
const EVENTS_PER_CITY: usize = 40;

/// In order of id.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History(Vec<Event>);

/// Events that a layer may yet give as a cause. It adds them before each year's [pruning](History::prune).
#[derive(Resource, Default)]
pub struct EventsInHand(pub Vec<EventId>);

impl History {
    /// The oldest first.
    pub fn events(&self) -> &[Event] {
        &self.0
    }

    /// The events that are shown as history, the oldest first.
    pub fn chronicle(&self) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.0.iter().filter(|event| event.category().is_chronicled())
    }

    pub fn get(&self, id: EventId) -> Option<&Event> {
        self.0.binary_search_by_key(&id, |event| event.id).ok().map(|index| &self.0[index])
    }

    /// Every event from a turn onwards, the oldest first.
    pub fn from(&self, turn: u32) -> &[Event] {
        &self.0[self.0.partition_point(|event| event.turn() < turn)..]
    }

    /// Adds a name to an event that does not have it.
    pub fn credit(&mut self, id: EventId, page: Page) {
        if let Ok(index) = self.0.binary_search_by_key(&id, |event| event.id)
            && !self.0[index].names.contains(&page)
        {
            self.0[index].names.push(page);
        }
    }

    /// Gives an event a cause that was recorded after it.
    pub fn attribute(&mut self, id: EventId, cause: EventId) {
        if let Ok(index) = self.0.binary_search_by_key(&id, |event| event.id) {
            self.0[index].cause = Some(cause);
        }
    }

    /// What led to an event, the nearest first.
    pub fn causes<'a>(&'a self, event: &'a Event) -> impl Iterator<Item = &'a Event> {
        // The limit ends a loop in a damaged save.
        std::iter::successors(Some(event), |event| self.get(event.cause?)).skip(1).take(self.0.len())
    }

    /// Sorts events by day and, within a day, each after its causes.
    pub fn sort_for_reading(&self, events: &mut [&Event]) {
        let depth =
            |event: &Event| self.causes(event).take_while(|cause| cause.turn() == event.turn()).count();
        events.sort_by_cached_key(|event| (event.turn(), depth(event), event.id));
    }

    /// The events that name one as their cause, the oldest first.
    pub fn effects(&self, id: EventId) -> impl Iterator<Item = &Event> {
        self.from(id.turn).iter().filter(move |event| event.cause == Some(id))
    }

    /// One city's events from a turn onwards, the latest first.
    pub fn since(&self, city: CityId, turn: u32) -> impl Iterator<Item = &Event> {
        let recent = self.0.iter().rev().take_while(move |event| event.turn() >= turn);
        recent.filter(move |event| event.city() == city)
    }

    /// One city's latest event of a category, from a turn onwards.
    pub fn latest(&self, city: CityId, category: Category, turn: u32) -> Option<EventId> {
        self.since(city, turn).find(|event| event.category() == category).map(|event| event.id)
    }

    /// Adds an event with no cause, which the caller may then set.
    pub fn record(&mut self, turn: u32, city: CityId, at: Tile, kind: EventKind) -> &mut Event {
        let index = self.0.partition_point(|other| (other.turn(), other.city()) <= (turn, city));
        let last = self.0[..index].last().filter(|last| (last.turn(), last.city()) == (turn, city));
        let number = last.map_or(0, |last| last.id.number.saturating_add(1));
        self.0.insert_mut(
            index,
            Event { id: EventId { turn, city, number }, at, kind, cause: None, names: Vec::new() },
        )
    }

    /// As [`record`](Self::record), but a repeat of one of the day's events is merged into it.
    pub fn record_or_merge(&mut self, turn: u32, city: CityId, at: Tile, kind: EventKind) -> &mut Event {
        let today = self.0.partition_point(|event| event.turn() < turn);
        let absorbs = |event: &mut Event| (event.city(), event.at) == (city, at) && event.kind.absorb(&kind);
        match self.0[today..].iter_mut().position(absorbs) {
            Some(index) => &mut self.0[today + index],
            None => self.record(turn, city, at, kind),
        }
    }

    pub fn capacity(cities: usize) -> usize {
        EVENTS + EVENTS_PER_CITY * cities
    }

    /// Forgets the lesser events beyond its capacity that are oldest for their rank, unless they led to one that
    /// is kept or `in_hand` names them.
    pub fn prune(&mut self, cities: usize, today: u32, in_hand: impl IntoIterator<Item = EventId>) {
        let staleness =
            |event: &Event| Some(today.saturating_sub(event.turn()) / event.importance().retention()?);
        let mut lesser: Vec<_> =
            self.0.iter().filter_map(|event| Some((staleness(event)?, event.id))).collect();
        if lesser.len() <= Self::capacity(cities) {
            return;
        }
        lesser.sort_unstable();
        let mut doomed: BTreeSet<_> = lesser[Self::capacity(cities)..].iter().map(|&(_, id)| id).collect();
        in_hand.into_iter().for_each(|id| _ = doomed.remove(&id));
        let kept = self.0.iter().filter(|event| !doomed.contains(&event.id));
        let mut wanted: Vec<_> = kept.filter_map(|event| event.cause).collect();
        while let Some(id) = wanted.pop() {
            if doomed.remove(&id) {
                wanted.extend(self.get(id).and_then(|event| event.cause));
            }
        }
        self.0.retain(|event| !doomed.contains(&event.id));
    }

    /// Checks that a loaded record is in order, and refers only to the atlas's places.
    pub fn check(&self, atlas: &Atlas) -> Result<(), &'static str> {
        let mut cities = self.0.iter().flat_map(|event| event.other_city().into_iter().chain([event.city()]));
        if !cities.all(|city| city.index() < atlas.sites.len()) {
            Err("it names a city that does not exist")
        } else if self
            .0
            .iter()
            .filter_map(|event| event.kind.village())
            .any(|it| it.index() >= atlas.villages.len())
        {
            Err("it names a village that does not exist")
        } else if !self.0.iter().all(|event| atlas.cells().grown(1).contains(event.at.cell())) {
            Err("a place is off the map")
        } else {
            self.0.is_sorted_by_key(|event| event.id).then_some(()).ok_or("its history is out of order")
        }
    }
}
