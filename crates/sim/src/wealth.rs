//! Gold in the character's hands: where it is stolen from, and everything that it buys outside the market.

mod bribes;
mod fence;
mod marks;
mod regard;
mod report;
mod shrines;
mod tavern;
mod theft;

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{Content, Id, schema::Detail};
use burgage_grid::{Area, Spot};
use burgage_layout::BuildingId;
use serde::{Deserialize, Serialize};

#[cfg(test)]
pub(crate) use self::theft::rob;
pub(crate) use self::{
    fence::{fence, figure},
    marks::{alarm, guarded, mark, owners},
    regard::{is_sheltered, regard},
    report::gold_report,
    shrines::improve_homes,
    tavern::taverns,
    theft::{come_to_light, confiscate},
};
pub use self::{
    marks::{Mark, marks},
    regard::{Esteem, Regard},
    report::{DistrictReport, GoldReport},
};
use crate::{
    Action, Catalog, Character, Clock, Geography, Offer, Refusal, action::edit, character::position,
    city::Coffers, step, words::number,
};

/// Each takes a step, and is refused unless it is on offer where the character stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spending {
    EmptyVault,
    /// By its place in the tavern's list.
    Drink(usize),
    StandRound,
    Rumour,
    Buy(Id<Detail>),
    /// Sells a fence everything stolen, but for keys and tools.
    SellLoot,
    BribeGuard(BuildingId),
    BribeServant(BuildingId),
    BribeWatch,
    BribeCaptor,
    /// Leaves so much coin at a household's shrine.
    Give(BuildingId, u64),
}

/// What the character's thefts and spending have set going.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Dealt {
    robberies: Vec<theft::Robbery>,
    /// What the last arrest took back, which a bribe can regain.
    seized: Vec<theft::Robbery>,
    bribes: Vec<bribes::Bribe>,
    gifts: Vec<shrines::Gift>,
    standings: Vec<regard::Standing>,
    /// The second, counted from the founding, at which the last drink wears off.
    sober: Option<u64>,
    /// The turns of the last round stood and the last tip passed on.
    round: Option<u32>,
    tip: Option<u32>,
}

impl Dealt {
    /// Whether a save's figures are fit to play with.
    pub(crate) fn is_sound(&self, cities: usize, most_coin: u64) -> bool {
        let sums = (self.robberies.iter().chain(&self.seized).map(|it| (it.city, it.coin)))
            .chain(self.gifts.iter().map(|it| (it.city, it.coin)))
            .chain(self.standings.iter().map(|it| (it.city, 0)));
        sums.into_iter().all(|(city, coin)| city.index() < cities && coin < most_coin)
    }
}

/// The next time that the rich count their coin and their guards change, in seconds since the founding.
fn next_morning(world: &World, content: &Content) -> u64 {
    world.resource::<Clock>().next_strike_of(content.gold.theft.found_at.get()).seconds()
}

/// Where the character stands, in a town.
#[derive(Clone, Copy)]
struct Scene<'a> {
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

fn bargains(world: &mut World, scene: Scene) -> Vec<Bargain> {
    if crate::stealth::arrest(world).is_some() {
        return bribes::offer_release(world, scene).into_iter().collect();
    }
    let sources = [theft::offer, bribes::offer, shrines::offer, tavern::offer, fence::offer];
    sources.into_iter().flat_map(|source| source(world, scene)).collect()
}

pub(crate) fn offer(world: &mut World, here: Spot, offers: &mut Vec<Offer>) {
    let content = &world.resource::<Catalog>().0.clone();
    let Some(city) = city_at(world, here) else { return };
    for Bargain { spending, label, note, at, price } in bargains(world, Scene { city, here, content }) {
        let label = if price > 0 { format!("{label} ({} coin)", number(price)) } else { label };
        offers.push(Offer::new(label, note, at, Action::Spend(spending)));
    }
}

pub(crate) fn spend(world: &mut World, spending: Spending, content: &Content) -> Result<(), Refusal> {
    let here = position(world)?;
    let scene = Scene { city: city_at(world, here).ok_or(Refusal::NotOnOffer)?, here, content };
    let bargain = bargains(world, scene).into_iter().find(|bargain| bargain.spending == spending);
    let Bargain { at, price, .. } = bargain.ok_or(Refusal::NotOnOffer)?;
    if matches!(spending, Spending::Buy(tool) if !fence::has_room(world, tool, content)) {
        return Err(Refusal::Overloaded);
    }
    pay(world, scene.city, price)?;
    match spending {
        Spending::EmptyVault => theft::empty_vault(world, scene, at),
        Spending::Drink(drink) => tavern::drink(world, drink, content),
        Spending::StandRound => tavern::stand_round(world, scene),
        Spending::Rumour => tavern::hear_rumour(world, scene),
        Spending::Buy(tool) => fence::hand_over(world, tool, content),
        Spending::SellLoot => fence::buy_loot(world, scene),
        Spending::BribeGuard(building) => bribes::send_guard_home(world, scene, building),
        Spending::BribeServant(building) => bribes::unbar(world, scene, building),
        Spending::BribeWatch | Spending::BribeCaptor => bribes::buy_pardon(world, scene),
        Spending::Give(home, coin) => shrines::give(world, scene, home, coin),
    }
    let mut character = world.resource_mut::<Character>();
    character.facing = here.towards(at).unwrap_or(character.facing);
    step::spend(world, 1);
    Ok(())
}

/// Robberies are found, drink wears off, and a district remembers what the character does in it.
pub(crate) fn take_effect(world: &mut World) {
    come_to_light(world);
    tavern::sober_up(world);
    regard::resent_thefts(world);
    regard::pass_on_tip(world);
}

/// From the character's purse to a town's people.
pub(crate) fn pay(world: &mut World, city: CityId, sum: u64) -> Result<(), Refusal> {
    let purse =
        &mut world.get_resource_mut::<Character>().ok_or(Refusal::NoCharacter)?.into_inner().pack.purse;
    *purse = purse.checked_sub(sum).ok_or(Refusal::CannotAfford(sum))?;
    edit::<Coffers>(world, city).purse += sum;
    Ok(())
}

/// From a town's people to the character's purse. Gives what they had.
pub(crate) fn earn(world: &mut World, city: CityId, most: u64) -> u64 {
    let sum = edit::<Coffers>(world, city).pay(most);
    world.resource_mut::<Character>().pack.purse += sum;
    sum
}

pub(crate) fn city_at(world: &World, spot: Spot) -> Option<CityId> {
    let mut cities = world.resource::<Geography>().fields().cities_in(Area::around(spot.tile, 0));
    cities.find(|&city| crate::town(world, city).is_some_and(|town| town.area().contains(spot.tile)))
}

/// Whether the character is on a building's lot, on any floor.
fn is_visited(world: &World, city: CityId, building: BuildingId) -> bool {
    let lot = crate::town(world, city).and_then(|town| town.building(building)).map(|it| it.footprint.area());
    lot.zip(position(world).ok()).is_some_and(|(lot, here)| lot.contains(here.tile))
}
