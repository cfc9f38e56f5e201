//! An honest living: trading at a market, paying for a ride or a bed, and putting coin into buildings and loads.

mod hideout;
mod inn;
mod market;
mod passage;
mod patronage;
mod purchases;

use crate::{action::Deal, offer::Offer, prelude::*, refusal::Refusal};

pub(crate) use self::passage::{pay_toll, routes_near, travel};
pub use self::{
    market::{Quote, Stalls, stalls},
    passage::{Carriage, Fare, fare},
    purchases::{Listing, for_sale},
};

pub(crate) fn deal(world: &mut World, deal: Deal, content: &Content) -> Result<(), Refusal> {
    match deal {
        Deal::Buy(good, count) => market::buy(world, good, count, content),
        Deal::Sell(good, count) => market::sell(world, market::place_in_pack(world, good)?, count, content),
        Deal::SellItem(item, count) => market::sell(world, item, count, content),
        Deal::Ride(shipment) => passage::ride(world, shipment),
        Deal::Sleep => inn::sleep(world, content),
        Deal::BuyCart | Deal::BuyHouse(_) | Deal::BuyWorkshop(_) | Deal::Stake(_) => {
            purchases::purchase(world, deal)
        }
        Deal::Improve(_) | Deal::Stash(_) | Deal::Draw(_) | Deal::LieLow => {
            hideout::keep_house(world, deal, content)
        }
        Deal::Sponsor(work, coin) => patronage::sponsor(world, work, coin, content),
    }
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    inn::offer(world, here, offers);
    hideout::offer(world, here, offers);
    passage::offer(world, here, offers);
    patronage::offer(world, here, offers);
}
