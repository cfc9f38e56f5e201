//! A steward whose people are running out of food or fuel buys it outright, whether or not a merchant would.

use super::detours::Detours;
use super::{
    sale::{Exchange, Lot},
    shipment::Shipments,
};
use crate::{
    city::{City, LivingCities, Market, People, Today},
    network::Journey,
    prelude::*,
};

/// In days of a need: the store below which a steward buys, the store that is bought up to, and what a seller keeps.
const LOW: f32 = 12.0;
const SAFE: f32 = 40.0;
const KEPT: f32 = 50.0;

pub(crate) fn send_relief(
    today: Today,
    mut shipments: ResMut<Shipments>,
    mut exchange: Exchange,
    towns: LivingCities<(&City, &People)>,
    mut detours: Local<Detours>,
) {
    detours.forget_if_stale(&today);
    let content = today.content();
    for id in today.atlas().city_ids() {
        let Some((city, people)) = towns.get(exchange.entity(id)).ok().filter(|it| today.is_market_day(it.0))
        else {
            continue;
        };
        for (_, need) in content.needs.iter().filter(|(_, need)| need.is_vital() && !need.goods.is_empty()) {
            let daily = |city: &City, people: &People| {
                let climate = if need.against_cold { city.chill } else { 1.0 };
                people.count as f32 * need.per_year.get() * climate / DAYS_PER_YEAR as f32
            };
            let in_hand =
                |exchange: &Exchange| exchange.trader(id).map_or(0.0, |it| in_store(it.0, need, true));
            if in_hand(&exchange) >= LOW * daily(city, people) {
                continue;
            }
            for partner in today.network().partners(id) {
                let Some(partner) = detours.way(id, partner, &today) else { continue };
                let (wanted, journey) =
                    (SAFE * daily(city, people) - in_hand(&exchange), partner.reversed(id));
                let Ok((other, others)) = towns.get(exchange.entity(partner.city)) else { continue };
                let Some(((seller, _), (_, coffers))) = exchange.ends(partner.city, &journey) else {
                    continue;
                };
                let amount = wanted.min(in_store(seller, need, false) - KEPT * daily(other, others));
                let mut lots =
                    share_of_store(seller, need, amount, coffers.total() as f32, &journey, content);
                if !lots.is_empty() {
                    exchange.sell(&mut lots, partner.city, &journey, &mut shipments, &today);
                }
            }
        }
    }
}

/// How much of a need a market could meet.
fn in_store(market: &Market, need: &Need, with_incoming: bool) -> f32 {
    let amount = |good: Id<Good>| {
        market[good].stock as f32 + if with_incoming { market[good].incoming as f32 } else { 0.0 }
    };
    need.goods.iter().map(|&(good, worth)| amount(good) * worth.get()).sum()
}

/// The same share of each good that meets a need, to meet so much of it or to use up the coin.
fn share_of_store(
    seller: &Market,
    need: &Need,
    amount: f32,
    coin: f32,
    journey: &Journey,
    content: &Content,
) -> Vec<Lot> {
    let whole = |&(good, _): &(Id<Good>, Amount)| {
        let (kind, stall) = (&content.goods[good], &seller[good]);
        Lot {
            good,
            amount: stall.stock as f32,
            price: stall.price(kind),
            bulk: kind.bulk.get().into(),
            gain: 0.0,
            is_urgent: true,
        }
    };
    let mut lots: Vec<_> = need.goods.iter().map(whole).collect();
    lots.sort_by_key(|lot| lot.good);
    lots.dedup_by_key(|lot| lot.good);
    let cost: f32 = lots.iter().map(|lot| lot.amount * (lot.price + lot.bulk * journey.fare)).sum();
    let share = (amount / in_store(seller, need, false).max(1.0)).min(coin / cost.max(1.0)).clamp(0.0, 0.9);
    lots.retain_mut(|lot| {
        lot.amount = (lot.amount * share).floor();
        lot.amount > 0.0
    });
    lots
}
