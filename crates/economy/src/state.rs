//! The economy as plain data, and how it enters and leaves a world.

use burgage_history::EventsInHand;

use crate::{
    city::{Cities, CityRecord, HIGHEST_ALARM, MAX_TAX, PinnedSeats, Village},
    clock::{Clock, SECONDS_PER_DAY},
    frontiers::Frontiers,
    geography::{Catalog, Geography},
    ledger::Ledger,
    prelude::*,
    read::{ReadEconomy, city_views},
    trade::{Shipments, Traffic},
};

/// No count reaches this in play, and two such counts still add up.
const MOST: u32 = u32::MAX / 2;
/// The same for coin and the ledger's totals, many of which are summed.
pub const MOST_COIN: u64 = 1 << 56;

/// What makes a saved state unfit to run. A save that is merely odd is still accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Inconsistency(pub &'static str);

pub fn require(holds: bool, fault: &'static str) -> Result<(), Inconsistency> {
    if holds { Ok(()) } else { Err(Inconsistency(fault)) }
}

/// Whether a tile of a saved state is on the map or in the ring of cells round it.
pub fn is_on_map(atlas: &Atlas, tile: Tile) -> bool {
    atlas.cells().grown(1).contains(tile.cell())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EconomyState {
    pub atlas: Arc<Atlas>,
    pub clock: Clock,
    pub cities: Vec<CityRecord>,
    shipments: Shipments,
    traffic: Traffic,
    pub history: History,
    #[serde(default)]
    pub cast: Cast,
    #[serde(default)]
    frontiers: Frontiers,
    pub ledger: Ledger,
}

impl EconomyState {
    pub fn empty(atlas: Arc<Atlas>, content: &Content) -> Self {
        let (clock, cities, shipments, traffic, history, cast, frontiers) = Default::default();
        Self {
            atlas,
            clock,
            cities,
            shipments,
            traffic,
            history,
            cast,
            frontiers,
            ledger: Ledger::new(content),
        }
    }

    /// The atlas and the towns are shared, not copied.
    pub fn read(world: &World) -> Self {
        Self {
            atlas: world.atlas().clone(),
            clock: world.clock(),
            cities: city_views(world).map(|view| view.record()).collect(),
            shipments: world.shipments().clone(),
            traffic: world.resource::<Traffic>().clone(),
            history: world.resource::<History>().clone(),
            cast: world.resource::<Cast>().clone(),
            frontiers: world.resource::<Frontiers>().clone(),
            ledger: world.resource::<Ledger>().clone(),
        }
    }

    /// Replaces any earlier economy.
    pub fn install(self, world: &mut World, content: Arc<Content>) {
        Self::uninstall(world);
        world.insert_resource(Geography::new(self.atlas, &content));
        world.insert_resource(self.clock);
        world.insert_resource(self.shipments);
        world.insert_resource(self.traffic);
        world.insert_resource(self.history);
        world.insert_resource(self.cast);
        world.insert_resource(self.frontiers);
        world.insert_resource(self.ledger);
        world.init_resource::<Cities>();
        // Fresh copies lie closer together than what founding left, which speeds every turn of a large world.
        self.cities.iter().cloned().for_each(|record| record.spawn(world, &content));
        world.insert_resource(Catalog(content));
    }

    pub fn uninstall(world: &mut World) {
        for entity in world.remove_resource::<Cities>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        world.remove_resource::<Geography>();
        world.remove_resource::<Clock>();
        world.remove_resource::<Shipments>();
        world.remove_resource::<Traffic>();
        world.remove_resource::<Ledger>();
        world.remove_resource::<Catalog>();
        world.insert_resource(History::default());
        world.insert_resource(Cast::default());
        world.insert_resource(Frontiers::default());
        world.insert_resource(EventsInHand::default());
        world.insert_resource(PinnedSeats::default());
    }

    /// Checks that all it refers to is in it, and that its figures are in range.
    pub fn check(&self) -> Result<(), Inconsistency> {
        self.atlas.check().map_err(Inconsistency)?;
        let records = || self.cities.iter();
        require(self.clock.second < SECONDS_PER_DAY && self.clock.turn < MOST, "the clock is out of range")?;
        let ids = records().map(|record| record.city.id);
        require(ids.eq(self.atlas.city_ids()), "the cities do not match the map")?;
        for (record, site) in records().zip(&self.atlas.sites) {
            record.buildings.town.check(site.domain().grown(1).tiles()).map_err(Inconsistency)?;
            let is_sited = |it: &Village| {
                self.atlas.villages.get(it.id.index()).is_some_and(|site| site.city == record.city.id)
                    && record.buildings.town.settlements().skip(1).any(|id| id == it.settlement)
            };
            require(record.villages.list.iter().all(is_sited), "a village is not on the map")?;
            require(is_in_range(record), "a city's figures are out of range")?;
        }
        let mut legs = self.shipments.iter().flat_map(|shipment| shipment.legs.iter());
        require(legs.all(|leg| leg.route.index() < self.atlas.routes.len()), "a shipment is on no route")?;
        let cargo = self.shipments.iter().flat_map(|shipment| &shipment.cargo);
        let carried: u64 = cargo.map(|&(_, amount)| u64::from(amount)).sum();
        require(carried < MOST.into(), "the shipments carry too much")?;
        let mut cities = (self.shipments.iter().flat_map(|shipment| [shipment.from, shipment.to]))
            .chain(records().flat_map(|record| [record.city.parent, record.fortune.exposed_by]).flatten())
            .chain(
                records().flat_map(|record| record.achievements.inventions.iter().filter_map(|it| it.from)),
            )
            .chain(records().flat_map(|record| record.steward.ruling.pacts.iter().map(|pact| pact.partner)))
            .chain(records().flat_map(|record| record.dealings.0.iter().map(|dealing| dealing.city)));
        require(cities.all(|city| city.index() < self.cities.len()), "it names a city that does not exist")?;
        self.history
            .check(&self.atlas)
            .and(self.cast.check(&self.history, &self.atlas))
            .map_err(Inconsistency)
    }
}

fn is_in_range(CityRecord { people, market, coffers, works, estates, villages, .. }: &CityRecord) -> bool {
    let mut counts = (market.iter().flat_map(|(_, stall)| [stall.stock, stall.incoming]))
        .chain(works.sites.iter().map(|work| work.stalled))
        .chain([people.count, people.all_time_peak, people.peak, people.builders]);
    counts.all(|count| count < MOST)
        && villages
            .list
            .iter()
            .all(|it| it.people.max(it.beds) <= u16::MAX.into() && (0.0..=1.0).contains(&it.richness))
        && coffers.treasury.max(coffers.purse).max(coffers.customs) < MOST_COIN
        && coffers.tax <= MAX_TAX
        && estates.0.len() < u8::MAX.into()
        && estates.0.iter().all(|it| {
            it.coin.max(it.shortfall) < MOST_COIN && it.fright.is_none_or(|it| it.alarm <= HIGHEST_ALARM)
        })
}
