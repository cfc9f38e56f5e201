//! Merchants ship goods wherever the gap in price beats the cost of the journey.

use super::shipment::Shipments;
use crate::{
    city::{
        Cities, City, Coffers, Dealings, FADING, LivingCities, Market, People, Stall, Stance, Steward, Today,
    },
    geography::Geography,
    ledger::Ledger,
    network::Journey,
    prelude::*,
};

/// The coin that a load must clear for each day of its journey, or nobody troubles to set out.
const WORTH_A_DAY: f32 = 14.0;
/// A town with full markets sends two loads at a time, and another for each so many people.
const PEOPLE_PER_LOAD: f32 = 500.0;
const MOST_LOADS: usize = 5;

/// Some of one good that would pay its way.
struct Lot {
    good: Id<Good>,
    amount: f32,
    /// For one, between the prices at the two ends.
    price: f32,
    bulk: f32,
    /// For one, after carriage.
    gain: f32,
    /// Whether the buyer's steward has reserved it, so that it goes first and the treasury will pay.
    is_urgent: bool,
}

/// One market's offer to another.
struct Venture<'a> {
    seller: &'a Market,
    buyer: &'a Market,
    journey: &'a Journey,
    favoured: Option<Id<Good>>,
    content: &'a Content,
}

impl Venture<'_> {
    /// As much as would close the gap in price to the merchant's margin and the fare.
    #[inline]
    fn lot(&self, good: Id<Good>, here: &Stall) -> Option<Lot> {
        let (there, kind) = (&self.buyer[good], &self.content.goods[good]);
        let (usual, bulk) = (f32::from(kind.price.get()), f32::from(kind.bulk.get()));
        let margin = if self.favoured == Some(good) { 0.0 } else { self.content.economy.trade.margin.get() };
        let pays = usual * (there.dearness - here.dearness * (1.0 + margin)) > bulk * self.journey.fare;
        if !pays || here.stock == 0 || here.stance == Stance::Keep {
            return None;
        }
        let gap = 1.0 + margin + bulk * self.journey.fare / here.price(kind);
        // Price is the root of demand over supply, so this solves `there = gap × here` for the amount moved.
        let (arriving, held) = (there.supply() + there.incoming as f32, gap * gap * here.demand());
        let amount = (there.demand() * here.supply() - held * arriving) / (there.demand() + held);
        (amount >= 1.0).then(|| Lot {
            good,
            amount: amount.min(here.stock as f32),
            price: usual
                * Stall::clearing(here.demand() + there.demand(), here.supply() + arriving, self.content),
            bulk,
            gain: usual * (Stall::clearing(there.demand(), arriving, self.content) - here.dearness)
                - bulk * self.journey.fare,
            is_urgent: there.stance == Stance::Keep,
        })
    }

    /// Fills `lots` with the best that the room and the buyer's coin allow.
    /// Says whether they are worth the trip.
    fn load(&self, lots: &mut Vec<Lot>, mut room: f32, coffers: &Coffers) -> bool {
        lots.clear();
        lots.extend(self.seller.iter().filter_map(|(good, stall)| self.lot(good, stall)));
        if !self.is_worth_the_trip(lots) {
            return false;
        }
        lots.sort_by(|a, b| {
            b.is_urgent.cmp(&a.is_urgent).then((b.gain / b.bulk).total_cmp(&(a.gain / a.bulk)))
        });
        let mut coin = coffers.purse as f32;
        lots.retain_mut(|lot| {
            let cost = lot.price + lot.bulk * self.journey.fare;
            let budget = coin + if lot.is_urgent { coffers.treasury as f32 / 2.0 } else { 0.0 };
            lot.amount = lot.amount.min(room / lot.bulk).min(budget / cost).floor().max(0.0);
            room -= lot.amount * lot.bulk;
            coin -= lot.amount * cost;
            lot.amount > 0.0
        });
        self.is_worth_the_trip(lots)
    }

    fn is_worth_the_trip(&self, lots: &[Lot]) -> bool {
        lots.iter().map(|lot| lot.amount * lot.gain).sum::<f32>() > WORTH_A_DAY * (1.0 + self.journey.days)
    }
}

/// One end of a sale.
type Party<'a> = (Mut<'a, Market>, Mut<'a, Coffers>, Mut<'a, Dealings>);

/// Takes the goods from the seller and the coin from the buyer, and says what the buyer paid.
fn settle(
    lots: &[Lot],
    fare: f32,
    seller: &mut Party,
    buyer: &mut Party,
    ledger: &mut Ledger,
    content: &Content,
) -> u32 {
    for lot in lots {
        let (stall, amount) = (&mut seller.0[lot.good], lot.amount as u32);
        stall.stock -= amount;
        stall.week.exported += lot.amount;
        stall.dearness = Stall::clearing(stall.demand(), stall.supply(), content);
        buyer.0[lot.good].incoming += amount;
    }
    let price = buyer.1.pay(lots.iter().map(|lot| lot.amount * lot.price).sum::<f32>() as u64);
    let carriage = buyer.1.pay(lots.iter().map(|lot| lot.amount * lot.bulk * fare).sum::<f32>() as u64);
    seller.1.purse += price;
    ledger.coin.carriage += carriage;
    u32::try_from(price + carriage).unwrap_or(u32::MAX)
}

/// Cities load in order of id, since each load changes what the next would find.
pub(crate) fn dispatch(
    today: Today,
    geography: Res<Geography>,
    index: Res<Cities>,
    mut shipments: ResMut<Shipments>,
    mut ledger: ResMut<Ledger>,
    senders: LivingCities<(&City, &People, &Steward)>,
    mut traders: LivingCities<(&mut Market, &mut Coffers, &mut Dealings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    let interval = u32::from(content.economy.trade.interval.get());
    if turn.is_multiple_of(FADING.0) {
        traders.iter_mut().for_each(|(.., mut dealings)| dealings.fade());
    }
    let mut lots = Vec::new();
    for &entity in index.0.iter().skip((turn % interval) as usize).step_by(interval as usize) {
        let Ok((city, people, steward)) = senders.get(entity) else { continue };
        let commerce = people.boon(Boon::Commerce, content);
        let mut loads = 2 + ((commerce * people.count as f32 / PEOPLE_PER_LOAD) as usize).min(MOST_LOADS - 2);
        // Partners take turns to be asked first, so that a small one is not always outbid.
        let partners = geography.network.partners(city.id);
        let first = (turn / interval) as usize % partners.len().max(1);
        for journey in partners[first..].iter().chain(&partners[..first]) {
            let Ok([mut seller, mut buyer]) = traders.get_many_mut([entity, index.of(journey.city)]) else {
                continue;
            };
            let venture =
                Venture { seller: &seller.0, buyer: &buyer.0, journey, favoured: steward.favoured, content };
            if !venture.load(&mut lots, journey.holds * (0.6 + 0.8 * commerce), &buyer.1) {
                continue;
            }
            let value = settle(&lots, journey.fare, &mut seller, &mut buyer, &mut ledger, content);
            seller.2.note(journey.city, value, 0);
            buyer.2.note(city.id, 0, value);
            lots.sort_by(|a, b| (b.amount * b.price).total_cmp(&(a.amount * a.price)));
            let cargo = lots.iter().map(|lot| (lot.good, lot.amount as u32)).collect();
            shipments.send(city.id, journey, cargo, value, turn);
            loads -= 1;
            if loads == 0 {
                break;
            }
        }
    }
}
