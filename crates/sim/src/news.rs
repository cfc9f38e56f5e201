//! News starts where a thing happens, and goes only where carts and ships take it.
//!
//! A turn only notes which loads set out. Who has heard what is worked out from that list when
//! somebody talks, so no item of news is ever copied from town to town.

mod affair;
mod manifest;

use std::collections::{BTreeMap, VecDeque};

pub(crate) use affair::{Affair, Report, start};
use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_grid::Tile;
pub(crate) use manifest::{Manifest, Quote, WIDE_GAP};
use serde::{Deserialize, Serialize};

use crate::{Cities, Clock, Shipments, city::Market, turn::Today};

/// A town with no chain of loads from another in this many days has no news of it.
const TRIPS_KEPT: u32 = 60;
/// Prices older than this many days are not worth repeating.
const MANIFESTS_KEPT: u32 = 16;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    /// In order of setting out, as the manifests are.
    trips: VecDeque<Trip>,
    manifests: VecDeque<Manifest>,
    /// The oldest first.
    reports: Vec<Report>,
}

/// One load's journey. There are many, so a save holds each as a row of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub(crate) struct Trip {
    pub(crate) from: CityId,
    pub(crate) to: CityId,
    pub(crate) left: u32,
    pub(crate) due: u32,
}

impl From<[u32; 4]> for Trip {
    fn from([from, to, left, days]: [u32; 4]) -> Self {
        Self { from: CityId(from), to: CityId(to), left, due: left.saturating_add(days) }
    }
}

impl From<Trip> for [u32; 4] {
    fn from(trip: Trip) -> Self {
        [trip.from.0, trip.to.0, trip.left, trip.days()]
    }
}

impl Trip {
    pub(crate) fn days(self) -> u32 {
        self.due - self.left
    }
}

/// How late one town's knowledge of each other town is.
pub(crate) struct Hearsay {
    city: CityId,
    /// The last day on which word could leave a town and be here by now.
    latest: BTreeMap<CityId, u32>,
}

impl Hearsay {
    pub(crate) fn of(world: &World, city: CityId) -> Self {
        let mut latest = BTreeMap::from([(city, world.resource::<Clock>().turn)]);
        for trip in world.resource::<News>().trips.iter().rev() {
            if latest.get(&trip.to).is_some_and(|&onward| trip.due <= onward) {
                latest.entry(trip.from).or_insert(trip.left);
            }
        }
        Self { city, latest }
    }

    /// Loads leave in the morning, so they carry only the news of earlier days.
    pub(crate) fn includes(&self, origin: CityId, turn: u32) -> bool {
        origin == self.city || self.latest.get(&origin).is_some_and(|&left| turn < left)
    }
}

/// Whether word of what happened in `origin` on a turn has reached a city.
pub fn has_heard(world: &World, city: CityId, origin: CityId, turn: u32) -> bool {
    Hearsay::of(world, city).includes(origin, turn)
}

impl News {
    /// The latest first.
    pub(crate) fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.manifests.iter().rev()
    }

    /// The latest first.
    pub(crate) fn reports(&self) -> impl Iterator<Item = &Report> {
        self.reports.iter().rev()
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        let trips = self.trips.iter().chain(self.manifests.iter().map(|manifest| &manifest.trip));
        trips.flat_map(|trip| [trip.from, trip.to]).chain(self.reports.iter().map(|report| report.city))
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.reports.iter().map(|report| report.at)
    }
}

pub(crate) fn note_departures(
    today: Today,
    shipments: Res<Shipments>,
    index: Res<Cities>,
    markets: Query<&Market>,
    mut news: ResMut<News>,
) {
    let turn = today.turn();
    while news.trips.pop_front_if(|trip| turn.saturating_sub(trip.left) > TRIPS_KEPT).is_some() {}
    while news.manifests.pop_front_if(|it| turn.saturating_sub(it.trip.left) > MANIFESTS_KEPT).is_some() {}
    for shipment in shipments.iter().filter(|shipment| shipment.left == turn) {
        let trip = Trip { from: shipment.from, to: shipment.to, left: turn, due: shipment.due };
        news.trips.push_back(trip);
        if let Ok(markets) = markets.get_many([index.of(trip.from), index.of(trip.to)]) {
            news.manifests.extend(Manifest::of(trip, shipment, markets, &today));
        }
    }
}
