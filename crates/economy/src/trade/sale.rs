//! One sale between two towns: the goods, the coin, and the tolls of the towns on the way.

use bevy_ecs::system::SystemParam;

use super::shipment::Shipments;
use crate::{
    city::{Census, Cities, Coffers, Dealings, LivingCities, Market, Today, Visitors},
    ledger::Ledger,
    network::Journey,
    prelude::*,
};

/// Some of one good that would pay its way.
pub(super) struct Lot {
    pub(super) good: Id<Good>,
    pub(super) amount: f32,
    /// For one, between the prices at the two ends.
    pub(super) price: f32,
    pub(super) bulk: f32,
    /// For one, after carriage.
    pub(super) gain: f32,
    /// Whether the buyer's steward has reserved it, so that it goes first and the treasury will pay.
    pub(super) is_urgent: bool,
}

/// Everything that a sale changes, but for the shipments.
#[derive(SystemParam)]
pub(crate) struct Exchange<'w, 's> {
    index: Res<'w, Cities>,
    ledger: ResMut<'w, Ledger>,
    censuses: LivingCities<'w, 's, &'static Census>,
    traders: LivingCities<
        'w,
        's,
        (&'static mut Market, &'static mut Coffers, &'static mut Dealings, &'static mut Visitors),
    >,
}

impl Exchange<'_, '_> {
    pub(super) fn entity(&self, city: CityId) -> Entity {
        self.index.of(city)
    }

    pub(super) fn fade_dealings(&mut self) {
        self.traders.iter_mut().for_each(|(_, _, mut dealings, _)| dealings.fade());
    }

    pub(super) fn trader(&self, city: CityId) -> Option<(&Market, &Coffers)> {
        self.traders.get(self.entity(city)).ok().map(|(market, coffers, ..)| (market, coffers))
    }

    /// The seller and the buyer, if both are lived in and ships can load wherever they must.
    pub(super) fn ends(
        &self,
        from: CityId,
        journey: &Journey,
    ) -> Option<((&Market, &Coffers), (&Market, &Coffers))> {
        let has_berths = |&port: &CityId| self.censuses.get(self.entity(port)).is_ok_and(|it| it.has_berths);
        journey.ports.iter().all(has_berths).then(|| self.trader(from).zip(self.trader(journey.city)))?
    }

    /// Takes the goods from the seller and the coin from the buyer, and sends the load.
    pub(super) fn sell(
        &mut self,
        lots: &mut [Lot],
        from: CityId,
        journey: &Journey,
        shipments: &mut Shipments,
        today: &Today,
    ) {
        let (content, ends) = (today.content(), [self.entity(from), self.entity(journey.city)]);
        let Ok([mut seller, mut buyer]) = self.traders.get_many_mut(ends) else { return };
        for lot in &*lots {
            let (stall, amount) = (&mut seller.0[lot.good], lot.amount as u32);
            stall.stock -= amount;
            stall.week.exported += lot.amount;
            stall.reprice(content);
            buyer.0[lot.good].incoming += amount;
        }
        let price = buyer.1.pay(lots.iter().map(|lot| lot.amount * lot.price).sum::<f32>() as u64);
        let carriage =
            buyer.1.pay(lots.iter().map(|lot| lot.amount * lot.bulk * journey.fare).sum::<f32>() as u64);
        seller.1.purse += price;
        self.ledger.coin.carriage += carriage;
        let value = u32::try_from(price + carriage).unwrap_or(u32::MAX);
        seller.2.note(journey.city, value, 0);
        buyer.2.note(from, 0, value);
        for &port in &journey.ports {
            self.traders
                .get_mut(self.index.of(port))
                .into_iter()
                .for_each(|mut it| it.3.by_sea.add(value as f32));
        }
        journey.through.iter().for_each(|&town| self.pay_toll(town, ends[1], value, content));
        for (town, share) in today.frontiers().duties(from, journey) {
            let due = (price as f32 * share) as u64;
            let paid = self.traders.get_mut(ends[1]).map_or(0, |mut buyer| buyer.1.pay(due));
            // A ruin has no customs house, so the buyer keeps the coin.
            let host = Some(self.entity(town)).filter(|&it| self.traders.contains(it)).unwrap_or(ends[1]);
            self.traders.get_mut(host).into_iter().for_each(|mut host| host.1.customs += paid);
        }
        lots.sort_by(|a, b| (b.amount * b.price).total_cmp(&(a.amount * a.price)));
        let cargo = lots.iter().map(|lot| (lot.good, lot.amount as u32)).collect();
        let is_known = |id| self.censuses.get(ends[0]).is_ok_and(|census| census.knows[id]);
        let has_great_ships =
            journey.by_sea && content.inventions.iter().any(|(id, it)| it.great_ships && is_known(id));
        shipments.send(from, journey, cargo, value, has_great_ships, today.turn());
    }

    /// What the carters spend in a town on the way comes out of the buyer's purses.
    fn pay_toll(&mut self, town: CityId, buyer: Entity, value: u32, content: &Content) {
        let town = self.entity(town);
        let (Ok(census), Ok([mut host, mut buyer])) =
            (self.censuses.get(town), self.traders.get_many_mut([town, buyer]))
        else {
            return;
        };
        let custom = value as f32 * (1.0 + census.advantages.tolls);
        host.3.passing.add(custom);
        let toll = ((custom * content.economy.trade.toll.get()) as u64).min(buyer.1.purse);
        buyer.1.purse -= toll;
        host.1.purse += toll;
    }
}
