//! What a power outside the towns may do to them during a turn. Each change keeps the ledger right.

use bevy_ecs::{query::QueryData, system::SystemParam};
use burgage_atlas::RouteId;

use crate::{
    city::{
        Buildings, Census, Cities, City, Coffers, Dealings, Estates, Fortune, Market, People, Project,
        Steward, Survey, Today, Visitors, Works, burn,
    },
    ledger::Ledger,
    prelude::*,
    trade::Shipments,
};

/// What a sack takes from a town's appeal.
const TERROR: f32 = 0.14;
/// So many newcomers at once are given a ward of their own.
const SUBURB: u32 = 80;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct TownParts {
    pub city: &'static City,
    pub census: &'static Census,
    pub fortune: &'static Fortune,
    pub dealings: &'static Dealings,
    pub people: &'static mut People,
    pub coffers: &'static mut Coffers,
    pub estates: &'static mut Estates,
    pub steward: &'static mut Steward,
    pub visitors: &'static mut Visitors,
    pub works: &'static mut Works,
    pub buildings: &'static mut Buildings,
    market: &'static mut Market,
}

/// For systems that run after [`TurnSet::Consume`](crate::TurnSet::Consume) and before the next stage.
#[derive(SystemParam)]
pub struct Towns<'w, 's> {
    today: Today<'w>,
    index: Res<'w, Cities>,
    ledger: ResMut<'w, Ledger>,
    shipments: ResMut<'w, Shipments>,
    parts: Query<'w, 's, TownParts>,
}

impl<'s> Towns<'_, 's> {
    /// Ruins included.
    pub fn ids(&self) -> impl Iterator<Item = CityId> + use<> {
        (0..self.index.len() as u32).map(CityId)
    }

    pub fn get(&self, city: CityId) -> TownPartsReadOnlyItem<'_, 's> {
        self.parts.get(self.index.of(city)).expect("a city has all of its components")
    }

    pub fn get_mut(&mut self, city: CityId) -> TownPartsItem<'_, 's> {
        self.parts.get_mut(self.index.of(city)).expect("a city has all of its components")
    }

    pub fn people(&self, city: CityId) -> u32 {
        self.get(city).people.count
    }

    /// Books coin that a higher layer has paid to soldiers.
    pub fn book_pay(&mut self, coin: u64) {
        self.ledger.coin.soldiers += coin;
    }

    /// Uses up to half of the store of what meets a need, and says how much of the amount that met.
    pub fn requisition(&mut self, city: CityId, need: Id<Need>, amount: f32) -> f32 {
        let goods = &self.today.content().needs[need].goods;
        let Ok(mut town) = self.parts.get_mut(self.index.of(city)) else { return 0.0 };
        let store: f32 =
            goods.iter().map(|&(good, worth)| town.market[good].stock as f32 * worth.get()).sum();
        let (share, mut met) = ((amount / store.max(1.0)).min(0.5), 0.0);
        for &(good, worth) in goods {
            let stall = &mut town.market[good];
            let taken = stall.take((stall.stock as f32 * share).ceil() as u32);
            stall.week.wanted += taken as f32;
            self.ledger.goods[good].consumed += u64::from(taken);
            met += taken as f32 * worth.get();
        }
        met
    }

    /// Burns a share of a town, from a place outwards, and frightens its people. Gives the buildings lost.
    pub fn burn(&mut self, city: CityId, at: Tile, share: f32) -> u32 {
        let Ok(mut town) = self.parts.get_mut(self.index.of(city)) else { return 0 };
        town.people.appeal.frighten(TERROR);
        let (most, turn) = ((town.census.standing as f32 * share).ceil() as usize, self.today.turn());
        burn(at, i32::MAX, most, town.census, &mut town.buildings, &mut town.market, &mut self.ledger, turn)
    }

    /// Takes a share of a town's treasury, purses and vaults. The caller must put it somewhere that the ledger counts.
    pub fn plunder(&mut self, city: CityId, share: f32) -> u64 {
        let mut town = self.get_mut(city);
        let Coffers { treasury, purse, .. } = &mut *town.coffers;
        let hoards =
            [treasury, purse].into_iter().chain(town.estates.0.iter_mut().map(|family| &mut family.coin));
        let taken = hoards.map(|coin| {
            let part = ((*coin as f32 * share) as u64).min(*coin);
            *coin -= part;
            part
        });
        taken.sum()
    }

    /// Adds people who have come all at once. If they are many, a ward is laid out for them.
    pub fn take_in(&mut self, city: CityId, people: u32) {
        let (turn, mut town) = (self.today.turn(), self.get_mut(city));
        town.people.count += people;
        if people >= SUBURB && town.works.next_ward <= turn {
            town.works.survey = Some(Survey::Ward);
        }
    }

    /// Begins a building if the town may have another and has a lot for it, and gives its place.
    pub fn commission(&mut self, city: CityId, kind: Id<BuildingKind>, reason: String) -> Option<Tile> {
        let (content, turn) = (self.today.content(), self.today.turn());
        let mut town = self.parts.get_mut(self.index.of(city)).ok()?;
        let rising = town.works.sites.iter().filter(|work| work.project.kind() == Some(kind)).count() as u32;
        let (limit, count) = (content.buildings[kind].limit, town.census.counts[kind] + rising);
        let is_allowed = limit.is_none_or(|limit| count < limit.get().into())
            && content.buildings[kind].rank <= town.city.rank;
        let id = is_allowed.then(|| town.buildings.touch().begin(content, kind, turn))??;
        let work = town.works.open(Project::Building(kind, id), reason, &town.buildings.town, turn, content);
        Some(work.project.place(&town.buildings.town))
    }

    /// Robs one load that uses a route, and gives its worth.
    pub fn waylay(&mut self, route: RouteId) -> Option<u32> {
        let load = self.shipments.seize(route)?;
        let mut buyer = self.parts.get_mut(self.index.of(load.to)).ok()?;
        for &(good, amount) in &load.cargo {
            buyer.market[good].incoming = buyer.market[good].incoming.saturating_sub(amount);
            self.ledger.goods[good].lost += u64::from(amount);
        }
        Some(load.value)
    }
}
