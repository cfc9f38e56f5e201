//! An honest living: trading at a market, paying for a ride or a bed, and paying towards a building.

mod inn;
mod market;
mod passage;
mod patronage;

use crate::{action::Deal, offer::Offer, prelude::*, refusal::Refusal};

pub(crate) use self::passage::travel;
pub use self::{
    market::{Quote, Stalls, stalls},
    passage::{Fare, fare},
};

pub(crate) fn deal(world: &mut World, deal: Deal, content: &Content) -> Result<(), Refusal> {
    match deal {
        Deal::Buy(good, count) => market::buy(world, good, count, content),
        Deal::Sell(good, count) => market::sell(world, market::place_in_pack(world, good)?, count, content),
        Deal::SellItem(item, count) => market::sell(world, item, count, content),
        Deal::Ride(shipment) => passage::ride(world, shipment),
        Deal::Sleep => inn::sleep(world, content),
        Deal::Sponsor(work, coin) => patronage::sponsor(world, work, coin, content),
    }
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    inn::offer(world, here, offers);
    passage::offer(world, here, offers);
    patronage::offer(world, here, offers);
}
