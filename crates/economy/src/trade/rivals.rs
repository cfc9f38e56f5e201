//! A load that merchants send because somebody else has shown them that it pays.

use super::{
    sale::{Exchange, Lot},
    shipment::Shipments,
};
use crate::{
    city::{Stall, Today},
    prelude::*,
};

/// The ratio between two prices that is not worth a rival's trouble.
const NARROW: f32 = 1.15;
/// A load is made up in this many parts of what the seller can spare.
const PARTS: u32 = 24;

/// Sends as much of a good as would close the gap between two towns' prices. Says whether there was a gap to close.
pub fn send_rival_load(world: &mut World, from: CityId, to: CityId, good: Id<Good>) -> bool {
    world.run_system_cached_with(close_gap, (from, to, good)).expect("a game is installed")
}

fn close_gap(
    In((from, to, good)): In<(CityId, CityId, Id<Good>)>,
    today: Today,
    mut exchange: Exchange,
    mut shipments: ResMut<Shipments>,
) -> bool {
    let content = today.content();
    let journey = today.network().journey(from, to, today.atlas(), content);
    let Some(journey) = journey.filter(|it| from != to && today.frontiers().is_open(from, it)) else {
        return false;
    };
    let Some(((seller, _), (buyer, coffers))) = exchange.ends(from, &journey) else { return false };
    let (here, there, kind) = (&seller[good], &buyer[good], &content.goods[good]);
    let (usual, bulk) = (f32::from(kind.price.get()), f32::from(kind.bulk.get()));
    let price =
        |stall: &Stall, more: f32| usual * Stall::clearing(stall.demand(), stall.supply() + more, content);
    let ends = |amount: f32| (price(here, -amount), price(there, there.incoming as f32 + amount));
    let pays = |&amount: &f32| {
        let (low, high) = ends(amount);
        high > NARROW * low + bulk * journey.fare && amount * high < coffers.purse as f32
    };
    let amounts =
        (1..=PARTS).map(|part| (u64::from(here.stock / 2) * u64::from(part) / u64::from(PARTS)) as f32);
    let Some(amount) = amounts.take_while(pays).last().filter(|&amount| amount >= 1.0) else { return false };
    let (low, high) = ends(amount);
    let lot = Lot { good, amount, price: (low + high) / 2.0, bulk, gain: high - low, is_urgent: false };
    exchange.sell(&mut [lot], from, &journey, &mut shipments, &today);
    true
}
