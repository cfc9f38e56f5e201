//! What a carter can tell at the end of a journey: the load, and the prices where it began.

use burgage_content::{Content, Id, schema::Good};
use serde::{Deserialize, Serialize};

use super::Trip;
use crate::{
    Shipment,
    city::{Market, Stall},
    turn::Today,
};

/// A gap in price is worth remembering when one end pays this many times the other.
pub(crate) const WIDE_GAP: f32 = 1.4;
/// And when the cheap end has this many to sell.
const ENOUGH: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) trip: Trip,
    pub(crate) by_sea: bool,
    /// The most valuable part of the load.
    pub(crate) cargo: (Id<Good>, u32),
    /// What would best be carried back to where the load came from.
    pub(crate) dear: Option<Quote>,
    /// What would best be fetched from there.
    pub(crate) cheap: Option<Quote>,
}

/// A good, and its price to the nearest coin on the day that a load left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quote(pub(crate) Id<Good>, pub(crate) u32);

impl Manifest {
    pub(super) fn of(
        trip: Trip,
        shipment: &Shipment,
        [from, to]: [&Market; 2],
        today: &Today,
    ) -> Option<Self> {
        let content = today.content();
        let quote = |good| Quote(good, from[good].price(&content.goods[good]).round() as u32);
        Some(Self {
            trip,
            by_sea: shipment.is_by_sea(today.atlas()),
            cargo: *shipment.cargo.first()?,
            dear: best_to_carry(to, from, content).map(quote),
            cheap: best_to_carry(from, to, content).map(quote),
        })
    }
}

/// The good that gains most for its bulk, once the loads that are already on their way have come in.
fn best_to_carry(seller: &Market, buyer: &Market, content: &Content) -> Option<Id<Good>> {
    let gains = seller.iter().filter_map(|(id, here)| {
        let (there, good) = (&buyer[id], &content.goods[id]);
        if there.dearness < WIDE_GAP * here.dearness || here.stock < ENOUGH {
            return None;
        }
        let lasting = Stall::clearing(there.demand(), there.supply() + there.incoming as f32, content);
        let gain =
            (lasting - WIDE_GAP * here.dearness) * f32::from(good.price.get()) / f32::from(good.bulk.get());
        (gain > 0.0).then_some((id, gain))
    });
    gains.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}
