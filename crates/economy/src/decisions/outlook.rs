//! What a steward knows of the town and its neighbours when choosing.

use super::choices::DOWN_PAYMENT;
use crate::{
    city::{CityRefItem, CityView, Holdup, Market},
    geography::Geography,
    prelude::*,
    read::ReadEconomy,
    shore::Shore,
};

/// The share of its neighbours' unmet demand that a town can hope to supply.
const EXPORT_HOPE: f32 = 0.35;

/// One good, as a steward sees it. Amounts are for a usual day.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// What could be sold here and abroad.
    pub(super) demand: f32,
    /// The part of that which is abroad.
    pub(super) abroad: f32,
    /// What the town's workplaces could make, those being built included.
    pub(super) capacity: f32,
    /// Whether the town has it, makes it or can buy it.
    pub(super) is_had: bool,
    /// Whether the town could put up a workplace for it.
    pub(super) is_makeable: bool,
}

/// What a steward knows when choosing.
pub struct Outlook<'a> {
    pub(super) view: CityView<'a>,
    pub(super) content: &'a Content,
    pub(super) temperament: &'a Temperament,
    pub(super) goods: IdMap<Good, Prospect>,
    /// The treasury, less what works under way still need.
    pub(super) funds: f32,
    /// Beds to spare when the homes being built are done.
    pub(super) spare_beds: f32,
    /// Workers with no job when the workplaces being built are done.
    pub(super) spare_hands: f32,
    /// For a town that has a sea lane.
    pub(super) shore: Option<Shore<'a>>,
    pub(super) whim: Seed,
    pub(super) turn: u32,
}

impl<'a> Outlook<'a> {
    /// As things stand in a world.
    pub fn of(view: &'a CityView, world: &'a World) -> Self {
        let partners = world.geography().network.partners(view.city.id).iter();
        let neighbours = partners.filter_map(|partner| world.city(partner.city));
        let markets = neighbours.filter(|other| other.city.rank != Rank::Ruin).map(|other| other.market);
        Self::new(view, markets, world.geography(), world.clock().turn(), world.content())
    }

    pub(super) fn new<'m>(
        view: &'a CityRefItem,
        neighbours: impl Iterator<Item = &'m Market>,
        geography: &'a Geography,
        turn: u32,
        content: &'a Content,
    ) -> Self {
        let public = view.works.sites.iter().filter(|work| work.payer.is_public());
        let committed: u64 = public.map(|work| work.coin_wanted(content)).sum();
        let mut outlook = Self {
            view: view.view(),
            content,
            temperament: &content.temperaments[view.steward.temperament],
            goods: IdMap::filled(&content.goods, Prospect::default()),
            // Works are paid for as they go, so coming taxes will cover much of what is committed.
            funds: view.coffers.treasury as f32 - committed as f32 * DOWN_PAYMENT,
            spare_beds: view.census.beds as f32 - view.people.count as f32,
            spare_hands: view.people.idle(content),
            shore: Shore::of(view.city.id, geography),
            whim: view.city.seed.branch("whim").with((turn / 30).into()),
            turn,
        };
        outlook.study_home();
        neighbours.for_each(|market| outlook.study_abroad(market));
        outlook
    }

    fn study_home(&mut self) {
        let (view @ CityRefItem { city, people, market, census, .. }, content) = (self.view, self.content);
        let headroom = 1.12 + (people.growth / people.count.max(1) as f32).clamp(0.0, 0.6);
        for (good, stall) in market.iter() {
            // A high price hides demand, and a store that is too low has to be filled.
            let wanted = stall.usual.wanted.max(stall.target / 360.0) * stall.dearness.clamp(1.0, 2.2);
            // There is no call to make what comes in cheaply.
            let bought = (2.0 - stall.dearness).clamp(0.2, 1.0);
            self.goods[good].demand =
                wanted * headroom + stall.usual.exported * 1.1 - stall.usual.imported * bought;
            self.goods[good].abroad = stall.usual.exported;
            self.goods[good].is_had = stall.usual.made + stall.usual.imported > 0.02;
        }
        for workplaces in &census.workplaces {
            self.add_capacity(&content.buildings[workplaces.kind], workplaces.strength);
        }
        for &(id, strength) in &census.supplies {
            let kind = &content.villages[id];
            for &(good, amount) in &kind.makes {
                self.goods[good].capacity +=
                    amount.get() * strength * kind.seasons.mean() * (1.0 + census.advantages.yields[good]);
            }
        }
        for (id, kind) in self.under_way().map(|id| (id, &content.buildings[id])) {
            self.add_capacity(kind, self.added_by(id));
            self.spare_beds += f32::from(kind.beds);
            self.spare_hands -= f32::from(kind.workers);
        }
        for (_, kind) in
            content.buildings.iter().filter(|(_, kind)| !kind.makes.is_empty() && view.may_build(kind))
        {
            let has_land = kind.land.is_none_or(|land| city.riches[land] > 0);
            let has = |good: Id<Good>| self.goods[good].is_had || self.goods[good].is_makeable;
            if has_land && kind.uses.iter().all(|&(good, _)| has(good)) {
                kind.makes.iter().for_each(|&(good, _)| self.goods[good].is_makeable = true);
            }
        }
    }

    fn study_abroad(&mut self, market: &Market) {
        for (good, stall) in market.iter() {
            let prospect = &mut self.goods[good];
            prospect.is_had |= stall.usual.made > 0.02 && stall.dearness < 1.5;
            if stall.dearness > 1.1 {
                let unmet = stall.usual.wanted * stall.dearness.min(2.2) - stall.usual.used;
                let hope = unmet.max(0.0) * EXPORT_HOPE;
                prospect.demand += hope;
                prospect.abroad += hope;
            }
        }
    }

    fn add_capacity(&mut self, kind: &BuildingKind, strength: f32) {
        for &(good, amount) in &kind.makes {
            self.goods[good].capacity += amount.get()
                * strength
                * kind.seasons.mean()
                * (1.0 + self.view.census.advantages.yields[good]);
        }
    }

    pub(super) fn under_way(&self) -> impl Iterator<Item = Id<BuildingKind>> + use<'a> {
        self.view.works.sites.iter().filter_map(|work| work.project.kind())
    }

    pub(super) fn is_awaited(&self, good: Id<Good>) -> bool {
        self.view.works.sites.iter().any(|work| work.holdup == Some(Holdup::Material(good)))
    }

    pub(super) fn added_by(&self, kind: Id<BuildingKind>) -> f32 {
        self.view.census.added_by(kind, self.view.city, self.content)
    }
}
