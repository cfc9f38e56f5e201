//! News starts where a thing happens, and goes only where carts and ships take it.
//!
//! A turn only notes which loads set out. Who has heard what is worked out from that list when
//! somebody talks, so no item of news is ever copied from town to town.

use std::collections::VecDeque;

use burgage_content::IdMap;
use burgage_economy::{Cities, City, Deserted, Market, Shipments, Today};

use crate::prelude::*;

/// A town with no chain of loads from another in this many days has no news of it.
const TRIPS_KEPT: u32 = 60;
/// What a load held is forgotten this many days after it set out.
const MANIFESTS_KEPT: u32 = 16;
/// A town's prices are noted once in the first number of days, and repeated for the second.
const PRICES_NOTED: u32 = 10;
const PRICES_KEPT: u32 = 40;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    /// The oldest first, as in each of the lists below.
    trips: VecDeque<Trip>,
    manifests: VecDeque<Manifest>,
    price_lists: VecDeque<PriceList>,
}

/// One load's journey. There are many, so a save holds each as a row of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub struct Trip {
    pub from: CityId,
    pub to: CityId,
    pub left: u32,
    pub due: u32,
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
    pub fn days(self) -> u32 {
        self.due - self.left
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub trip: Trip,
    pub by_sea: bool,
    /// The most valuable part of the load.
    pub cargo: (Id<Good>, u32),
}

/// One town's prices on one day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriceList {
    pub city: CityId,
    pub turn: u32,
    /// Rounded down, in tenths of a coin.
    tenths: IdMap<Good, u32>,
}

impl PriceList {
    /// A good that a mod has added since has none.
    pub fn price(&self, good: Id<Good>) -> Option<f32> {
        (self.tenths[good] > 0).then(|| self.tenths[good] as f32 / 10.0)
    }
}

/// How late one town's knowledge of each other town is.
pub struct Hearsay {
    city: CityId,
    /// The last day on which word could leave a town and be here by now.
    latest: BTreeMap<CityId, u32>,
}

impl Hearsay {
    pub fn of(world: &World, city: CityId) -> Self {
        let mut latest = BTreeMap::from([(city, world.clock().turn())]);
        for trip in world.resource::<News>().trips.iter().rev() {
            if latest.get(&trip.to).is_some_and(|&onward| trip.due <= onward) {
                latest.entry(trip.from).or_insert(trip.left);
            }
        }
        Self { city, latest }
    }

    /// Loads leave in the morning, so they carry only the news of earlier days.
    pub fn includes(&self, origin: CityId, turn: u32) -> bool {
        origin == self.city || self.latest.get(&origin).is_some_and(|&left| turn < left)
    }
}

impl News {
    /// The latest first.
    pub(crate) fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.manifests.iter().rev()
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        let trips = self.trips.iter().chain(self.manifests.iter().map(|manifest| &manifest.trip));
        trips.flat_map(|trip| [trip.from, trip.to]).chain(self.price_lists.iter().map(|list| list.city))
    }
}

/// The latest prices of each other town that word has come from.
pub fn heard_prices<'w>(world: &'w World, hearsay: &Hearsay) -> Vec<&'w PriceList> {
    let (lists, mut known) =
        (world.resource::<News>().price_lists.iter().rev(), BTreeSet::from([hearsay.city]));
    lists.filter(|list| hearsay.includes(list.city, list.turn) && known.insert(list.city)).collect()
}

pub(crate) fn note_departures(today: Today, shipments: Res<Shipments>, mut news: ResMut<News>) {
    let turn = today.turn();
    while news.trips.pop_front_if(|trip| turn.saturating_sub(trip.left) > TRIPS_KEPT).is_some() {}
    while news.manifests.pop_front_if(|it| turn.saturating_sub(it.trip.left) > MANIFESTS_KEPT).is_some() {}
    for shipment in shipments.iter().filter(|shipment| shipment.left == turn) {
        let trip = Trip { from: shipment.from, to: shipment.to, left: turn, due: shipment.due };
        let by_sea = shipment.is_by_sea(today.atlas());
        news.trips.push_back(trip);
        news.manifests.extend(shipment.cargo.first().map(|&cargo| Manifest { trip, by_sea, cargo }));
    }
}

pub(crate) fn note_prices(
    today: Today,
    index: Res<Cities>,
    cities: Query<(&City, &Market), Without<Deserted>>,
    mut news: ResMut<News>,
) {
    let (turn, goods) = (today.turn(), &today.content().goods);
    while news.price_lists.pop_front_if(|list| turn.saturating_sub(list.turn) >= PRICES_KEPT).is_some() {}
    let due = index.0.iter().skip((turn % PRICES_NOTED) as usize).step_by(PRICES_NOTED as usize);
    for (city, market) in cities.iter_many(due) {
        let tenths = IdMap::from_fn(goods, |good| (10.0 * market[good].price(&goods[good])) as u32);
        news.price_lists.push_back(PriceList { city: city.id, turn, tenths });
    }
}
