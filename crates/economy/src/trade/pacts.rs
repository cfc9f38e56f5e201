//! The monthly loads that a town's ruler has agreed with its neighbours.

use super::{
    detours::Detours,
    sale::{Exchange, Lot},
    shipment::Shipments,
};
use crate::{
    city::{City, LivingCities, Steward, Today},
    prelude::*,
};

const DAYS_APART: u32 = 30;
/// The most of the seller's store that goes in one load, and of the buyer's coin that is spent on it.
const SHARES: (f32, f32) = (0.4, 0.2);
/// A buyer takes what fills its store to this many times what it would like.
const FULL: f32 = 1.5;

pub(crate) fn honour_pacts(
    today: Today,
    mut shipments: ResMut<Shipments>,
    mut exchange: Exchange,
    towns: LivingCities<(&City, &Steward)>,
    mut detours: Local<Detours>,
) {
    detours.forget_if_stale(&today);
    let mut due: Vec<_> = towns
        .iter()
        .filter(|(city, steward)| !steward.ruling.pacts.is_empty() && today.comes_round(city, DAYS_APART))
        .collect();
    due.sort_by_key(|(city, _)| city.id);
    for (city, pact) in
        due.into_iter().flat_map(|(city, steward)| steward.ruling.pacts.iter().map(|pact| (city.id, pact)))
    {
        let outward = today.network().partners(city).iter().find(|journey| journey.city == pact.partner);
        let Some(outward) = outward.and_then(|journey| detours.way(city, journey, &today)) else { continue };
        let (from, journey) =
            if pact.buys { (pact.partner, outward.reversed(city)) } else { (city, outward.clone()) };
        let Some(((seller, _), (buyer, coffers))) = exchange.ends(from, &journey) else { continue };
        let (kind, here, there) = (&today.content().goods[pact.good], &seller[pact.good], &buyer[pact.good]);
        let (price, bulk) = ((here.price(kind) + there.price(kind)) / 2.0, f32::from(kind.bulk.get()));
        let amount = (SHARES.0 * here.stock as f32)
            .min(FULL * there.target - there.stock as f32 - there.incoming as f32)
            .min(SHARES.1 * (coffers.purse + coffers.treasury) as f32 / (price + bulk * journey.fare))
            .floor();
        if amount >= 1.0 {
            let lot = Lot { good: pact.good, amount, price, bulk, gain: 0.0, is_urgent: true };
            exchange.sell(&mut [lot], from, &journey, &mut shipments, &today);
        }
    }
}
