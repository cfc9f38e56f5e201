//! What coin buys outside the market: drink, rumours, tools, bribes and goodwill.

mod bribes;
mod fence;
mod shrines;
mod tavern;
mod vaults;

use crate::{
    action::{CharacterAction, Spending},
    character::{Character, arrest, city_at, is_lived_in, pay, position},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
};

pub(crate) use self::{
    fence::{fence, fence_figure},
    shrines::{Gifts, improve_homes},
    tavern::{Tab, counter_at, open_taverns, sober_up},
    vaults::{fill_bags, is_open_vault},
};

/// Where the character stands, in a town.
#[derive(Clone, Copy)]
struct Locale<'a> {
    city: CityId,
    here: Spot,
    content: &'a Content,
}

/// An offer, with the price that is paid to the townsfolk before it takes effect.
struct Bargain {
    spending: Spending,
    label: String,
    note: String,
    at: Spot,
    price: u64,
}

fn bargains(world: &World, locale: Locale) -> Vec<Bargain> {
    if arrest(world).is_some() {
        return bribes::offer_release(world, locale).into_iter().collect();
    }
    let sources = [bribes::offer, shrines::offer, tavern::offer, fence::offer];
    sources.into_iter().flat_map(|source| source(world, locale)).collect()
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    vaults::offer(world, here, offers);
    let content = world.content();
    let Some(city) = city_at(world, here).filter(|&city| is_lived_in(world, city)) else { return };
    for Bargain { spending, label, note, at, price } in bargains(world, Locale { city, here, content }) {
        let label = if price > 0 { format!("{label} ({} coin)", number(price)) } else { label };
        offers.push(Offer::new(label, note, at, CharacterAction::Spend(spending)));
    }
}

pub(crate) fn spend(world: &mut World, spending: Spending, content: &Content) -> Result<(), Refusal> {
    match spending {
        Spending::EmptyVault => return fill_bags(world, u32::MAX, content),
        Spending::FillBag => return fill_bags(world, 1, content),
        _ => {}
    }
    let here = position(world)?;
    let locale = Locale {
        city: city_at(world, here).filter(|&city| is_lived_in(world, city)).ok_or(Refusal::NotOnOffer)?,
        here,
        content,
    };
    let bargain = bargains(world, locale).into_iter().find(|bargain| bargain.spending == spending);
    let Bargain { at, price, .. } = bargain.ok_or(Refusal::NotOnOffer)?;
    if matches!(spending, Spending::Buy(tool) if !fence::has_room(world, tool, content)) {
        return Err(Refusal::Overloaded);
    }
    pay(world, locale.city, price)?;
    match spending {
        Spending::EmptyVault | Spending::FillBag => {}
        Spending::Plans(building) => fence::sell_plans(world, locale, building),
        Spending::Drink(drink) => tavern::drink(world, drink, content),
        Spending::StandRound => tavern::stand_round(world, locale),
        Spending::Rumour => tavern::hear_rumour(world, locale),
        Spending::Buy(tool) => fence::hand_over(world, tool, content),
        Spending::SellLoot => fence::buy_loot(world, locale),
        Spending::BribeGuard(building) => bribes::send_guard_home(world, locale, building),
        Spending::BribeServant(building) => bribes::unbar(world, locale, building),
        Spending::BribeWatch | Spending::BribeCaptor => bribes::buy_pardon(world, locale),
        Spending::Give(home, coin) => shrines::give(world, locale, home, coin),
    }
    world.resource_mut::<Character>().face(at);
    spend_steps(world, 1);
    Ok(())
}
