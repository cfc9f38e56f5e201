//! Whether a snapshot that came from a file holds together.
//!
//! It refuses only what the game could not run with. A save that is merely odd is still somebody's world.

use burgage_atlas::CityId;
use burgage_chunk::PlaceId;

use super::Snapshot;
use crate::{
    Character, Item, MAX_TAX, Persona, SECONDS_PER_DAY,
    city::{CityRecord, HIGHEST_ALARM},
};

/// No count reaches this in play, and two such counts still add up.
const MOST: u32 = u32::MAX / 2;
/// The same for coin and the ledger's totals, many of which are summed.
const MOST_TOTAL: u64 = 1 << 56;

/// The same for one stack of things, which a market prices one by one.
const MOST_ALIKE: u32 = 1 << 20;

/// What makes a snapshot unfit to install.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Inconsistency(&'static str);

impl Snapshot {
    /// Checks that all it refers to is in it, and that its figures are in range.
    pub fn check(&self) -> Result<(), Inconsistency> {
        self.atlas.check().map_err(Inconsistency)?;
        require(self.clock.second < SECONDS_PER_DAY && self.clock.turn < MOST, "the clock is out of range")?;
        let ids = self.cities.iter().map(|record| record.city.id);
        require(ids.eq(self.atlas.city_ids()), "the cities do not match the map")?;
        for (record, site) in self.cities.iter().zip(&self.atlas.sites) {
            record.fabric.town.check(site.grounds().tiles()).map_err(Inconsistency)?;
            require(is_in_range(record), "a city's figures are out of range")?;
        }
        require(
            self.play.dealt.is_sound(self.cities.len(), MOST_TOTAL),
            "a theft or a gift is out of range",
        )?;
        let is_on_the_map = |at: burgage_grid::Spot| self.atlas.cells().contains(at.tile.cell());
        require(self.play.folk.is_sound(is_on_the_map), "the townsfolk are out of place")?;
        let world = self.atlas.cells().grown(1).tiles();
        self.play.interiors.kept().values().try_for_each(|kept| kept.check(world)).map_err(Inconsistency)?;
        require(
            self.play.is_story_sound(&self.atlas, MOST_TOTAL),
            "the story names a place or a sum that cannot be",
        )?;
        self.check_shipments()?;
        self.check_character()?;
        self.check_guards()?;
        self.check_references()
    }

    fn check_character(&self) -> Result<(), Inconsistency> {
        let Some(Character { persona, pack, .. }) = &self.character else { return Ok(()) };
        let ranks_fit = persona.ranks.iter().all(|&rank| rank <= 2 * Persona::HIGHEST_RANK);
        require(
            ranks_fit && persona.culture.index() < self.atlas.cultures.len(),
            "the character is out of range",
        )?;
        let mut items = self.play.changes.left().flat_map(|(_, items)| items).chain(&pack.items);
        let is_sound = |item: &Item| {
            (1..MOST_ALIKE).contains(&item.count)
                && !matches!(item.owner, Some(PlaceId::Building(city, _)) if city.index() >= self.cities.len())
        };
        require(pack.purse < MOST_TOTAL && items.all(is_sound), "the character's things are out of range")
    }

    fn check_shipments(&self) -> Result<(), Inconsistency> {
        let mut legs = self.shipments.iter().flat_map(|shipment| shipment.legs.iter());
        require(legs.all(|leg| leg.route.index() < self.atlas.routes.len()), "a shipment is on no route")?;
        let cargo = self.shipments.iter().flat_map(|shipment| &shipment.cargo);
        let afloat: u64 = cargo.map(|&(_, amount)| u64::from(amount)).sum();
        require(afloat < MOST.into(), "the shipments carry too much")
    }

    fn check_guards(&self) -> Result<(), Inconsistency> {
        let is_on_map = |spot: burgage_grid::Spot| self.atlas.cells().grown(1).contains(spot.tile.cell());
        let (play, cities) = (&self.play, self.cities.len());
        let is_sound = play.watch.is_sound(cities, is_on_map) && play.thief.is_sound(cities, is_on_map);
        require(is_sound, "the guards are out of place")
    }

    fn check_references(&self) -> Result<(), Inconsistency> {
        let records = || self.cities.iter();
        let mut cities = (self.shipments.iter().flat_map(|shipment| [shipment.from, shipment.to]))
            .chain(self.chronicle.entries().iter().map(|entry| entry.city))
            .chain(self.play.news.cities())
            .chain(self.play.journal.places().map(|(city, _)| city))
            .chain(records().flat_map(|record| [record.city.parent, record.fortune.exposed_by]).flatten())
            .chain(records().flat_map(|record| record.dealings.0.iter().map(|dealing| dealing.city)));
        let exists = |city: CityId| city.index() < self.cities.len();
        require(cities.all(exists), "it names a city that does not exist")?;
        let mut tiles = (self.chronicle.entries().iter().map(|entry| entry.at))
            .chain(self.play.news.tiles())
            .chain(self.play.dangers.tiles())
            .chain(self.play.journal.places().map(|(_, tile)| tile))
            .chain(self.character.iter().map(|character| character.tile));
        require(tiles.all(|tile| self.atlas.cells().grown(1).contains(tile.cell())), "a place is off the map")
    }
}

fn is_in_range(CityRecord { people, market, coffers, works, estates, .. }: &CityRecord) -> bool {
    let mut counts = (market.iter().flat_map(|(_, stall)| [stall.stock, stall.incoming]))
        .chain(works.sites.iter().map(|work| work.stalled))
        .chain([people.count, people.height, people.peak, people.builders]);
    counts.all(|count| count < MOST)
        && coffers.treasury.max(coffers.purse) < MOST_TOTAL
        && coffers.tax <= MAX_TAX
        && estates.0.len() < u8::MAX.into()
        && estates.0.iter().all(|it| {
            it.coin.max(it.shortfall) < MOST_TOTAL && it.fright.is_none_or(|it| it.alarm <= HIGHEST_ALARM)
        })
}

fn require(holds: bool, fault: &'static str) -> Result<(), Inconsistency> {
    if holds { Ok(()) } else { Err(Inconsistency(fault)) }
}
