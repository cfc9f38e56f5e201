//! The one record of events, which the chronicle, the news card, talk and exports all read.

use bevy_ecs::resource::Resource;
use burgage_atlas::{Atlas, CityId};
use burgage_grid::Tile;
use serde::{Deserialize, Serialize};

use crate::{Category, Event, EventId, EventKind};

/// The record holds this many events, and a few more for each city.
const EVENTS: usize = 1000;
const EVENTS_PER_CITY: usize = 40;

/// In order of id.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History(Vec<Event>);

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
        self.0.insert_mut(index, Event { id: EventId { turn, city, number }, at, kind, cause: None })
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

    /// Drops a quarter of a full record: the events that are oldest for their category.
    pub fn prune(&mut self, cities: usize, today: u32) {
        let capacity = Self::capacity(cities);
        if self.0.len() > capacity {
            self.0.sort_by_key(|event| today.saturating_sub(event.turn()) / event.category().retention());
            self.0.truncate(capacity * 3 / 4);
            self.0.sort_by_key(|event| event.id);
        }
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
