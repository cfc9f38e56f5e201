//! An honest living: trading at a market, paying for a ride or a bed, and paying towards a building.

mod inn;
mod market;
mod passage;
mod patronage;

use bevy_ecs::prelude::*;
use burgage_content::{Content, Id, schema::Good};
pub use market::{Quote, Stalls, stalls};
pub(crate) use passage::travel;
pub use passage::{Fare, fare};
use serde::{Deserialize, Serialize};

use crate::{Offer, Refusal, ShipmentId, WorkId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    /// As many, up to the count, as there are, and as the purse and the pack allow.
    Buy(Id<Good>, u32),
    /// Up to so many of what was honestly come by.
    Sell(Id<Good>, u32),
    /// The same for any item, by its place in the pack.
    SellItem(usize, u32),
    /// Goes with a cart or ship that is near, to where it is bound.
    Ride(ShipmentId),
    /// Takes a bed at the inn that the character is in, until the next dawn or dusk.
    Sleep,
    /// Pays so much coin for hired builders, who bring their own materials.
    Sponsor(WorkId, u64),
}

pub(crate) fn deal(world: &mut World, deal: Deal, content: &Content) -> Result<(), Refusal> {
    match deal {
        Deal::Buy(good, count) => market::buy(world, good, count, content),
        Deal::Sell(good, count) => market::sell_good(world, good, count, content),
        Deal::SellItem(item, count) => market::sell(world, item, count, content),
        Deal::Ride(shipment) => passage::ride(world, shipment, content),
        Deal::Sleep => inn::sleep(world, content),
        Deal::Sponsor(work, coin) => patronage::sponsor(world, work, coin, content),
    }
}

pub(crate) fn offer(world: &mut World, here: burgage_grid::Spot, offers: &mut Vec<Offer>) {
    inn::offer(world, here, offers);
    passage::offer(world, here, offers);
    patronage::offer(world, here, offers);
}
