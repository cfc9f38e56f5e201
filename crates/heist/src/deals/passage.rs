//! Going from city to city by cart and ship.

use std::collections::BTreeSet;

use burgage_atlas::{RouteId, RouteKind};
use burgage_economy::{Frontiers, Shipment, ShipmentId};

use crate::{
    action::{CharacterAction, Deal},
    character::{Character, Thief, is_lived_in, pay, position, put, step_aside},
    notices::{tell, warn_of_siege},
    offer::Offer,
    pack::Ware,
    prelude::*,
    refusal::Refusal,
    time::jump,
};

/// How near a cart or ship must be to be hailed, in tiles.
const HAIL: f32 = 5.0;
/// Only the routes of so many of the nearest towns are looked along.
const NEAREST: usize = 4;
/// Someone who cannot pay works their passage, with so many times the days on the way.
const WORKING: f32 = 2.0;
/// Somebody on foot takes so many times as long as a cart.
const TRUDGING: f32 = 3.0;
/// What a carter wants for hiding somebody who is sought, besides half of any bounty.
const HUSH_MONEY: u64 = 80;
/// What a toll takes for a traveller, besides its share of their goods.
const HEAD_TOLL: u64 = 3;

/// What a journey from where the character stands would take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fare {
    /// The nearest city, which they walk to first.
    pub from: CityId,
    pub days: f32,
    pub coin: u64,
    pub is_by_sea: bool,
    pub carriage: Carriage,
    /// What borders on the way will take besides.
    pub toll: u64,
    /// Whether outlaws are known to hold a road or a sea lane on the way.
    pub has_outlaws: bool,
    /// Whether the town at the end of it is under siege today.
    pub is_besieged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carriage {
    Hired,
    OwnCart,
    /// Out of a town that is looking for the character.
    Smuggled,
    /// No carter goes to or from a ruin, or stops outside a town for somebody whom it is looking for.
    OnFoot,
}

pub fn fare(world: &World, to: CityId) -> Result<Fare, Refusal> {
    let (geography, content) = (world.geography(), world.content());
    let (atlas, here) = (geography.atlas(), position(world)?);
    if atlas.sites.get(to.index()).ok_or(Refusal::NoSuchCity(to))?.centre == here.tile {
        return Err(Refusal::AlreadyThere);
    }
    let steps_to = |city: CityId| atlas.site(city).centre.steps_to(here.tile) as f32;
    let from = atlas.city_ids().min_by_key(|&city| steps_to(city) as u32).unwrap_or(to);
    let journey = geography.network.journey(from, to, atlas, content).ok_or(Refusal::NoWay)?;
    let is_sea = |route: usize| atlas.routes[route].kind == RouteKind::Sea;
    let legs = journey.legs.iter().map(|leg| leg.days() * rate(is_sea(leg.route.index()), content));
    let (usual, thief) = (legs.sum::<f32>().ceil() as u64, world.resource::<Thief>());
    let is_sought = from != to && thief.is_sought(from, world.clock());
    let (carriage, coin) = match () {
        () if is_sought && town(world, from).is_some_and(|town| town.is_built_up(here.tile)) => {
            (Carriage::Smuggled, usual + HUSH_MONEY + thief.posted.map_or(0, |(_, bounty)| bounty / 2))
        }
        () if is_sought => (Carriage::OnFoot, 0),
        () if world.resource::<Character>().career.has_cart && !journey.by_sea => (Carriage::OwnCart, 0),
        () if !is_lived_in(world, from) || !is_lived_in(world, to) => (Carriage::OnFoot, 0),
        () => (Carriage::Hired, usual),
    };
    let walk = steps_to(from) * content.time.overland_step_seconds.get() as f32 / SECONDS_PER_DAY as f32;
    let days = walk + journey.days * if carriage == Carriage::OnFoot { TRUDGING } else { 1.0 };
    let toll =
        world.resource::<Frontiers>().duties(from, &journey).map(|(_, share)| toll(world, share)).sum();
    let has_outlaws = burgage_realms::bands(world)
        .iter()
        .any(|band| journey.legs.iter().any(|leg| leg.route == band.route));
    let is_besieged = world.resource::<Frontiers>().of(to).is_besieged;
    Ok(Fare { from, days, coin, is_by_sea: journey.by_sea, carriage, toll, has_outlaws, is_besieged })
}

fn toll(world: &World, share: f32) -> u64 {
    let goods =
        world.resource::<Character>().pack.items.iter().filter(|item| matches!(item.what, Ware::Good(_)));
    HEAD_TOLL + (goods.map(|item| item.worth(world.content())).sum::<u64>() as f32 * share) as u64
}

/// As far as the purse goes, into the town's customs.
pub(crate) fn pay_toll(world: &mut World, city: CityId, share: f32) {
    let coin = toll(world, share).min(world.resource::<Character>().pack.purse);
    if coin > 0 && is_lived_in(world, city) {
        world.resource_mut::<Character>().pack.purse -= coin;
        edit::<Coffers>(world, city).customs += coin;
        tell(world, format!("The toll-keeper of {} takes {coin} coin.", world.atlas().site(city).name.text));
    }
}

fn rate(is_afloat: bool, content: &Content) -> f32 {
    if is_afloat { content.life.ship_fare_a_day } else { content.life.cart_fare_a_day }.into()
}

pub(crate) fn travel(world: &mut World, to: CityId) -> Result<(), Refusal> {
    let Fare { from, days, coin, is_by_sea, carriage, .. } = fare(world, to)?;
    may_leave(world)?;
    let (days, how) = match (carriage, pay(world, from, coin)) {
        _ if from == to => (days, "You walk".to_owned()),
        (Carriage::Smuggled, Err(_)) => return Err(Refusal::NoCarter(coin)),
        (Carriage::Smuggled, Ok(())) => {
            (days, format!("For {coin} coin, you are taken under a load of hides"))
        }
        (Carriage::OnFoot, _) => (days, "No carter will take you, so you make your own way".to_owned()),
        (Carriage::OwnCart, _) => (days, "You drive your cart".to_owned()),
        (Carriage::Hired, Ok(())) if is_by_sea => (days, format!("For {coin} coin, a ship takes you")),
        (Carriage::Hired, Ok(())) => (days, format!("For {coin} coin, a carter takes you")),
        (Carriage::Hired, Err(_)) => {
            (WORKING * days, "You cannot pay the fare, and work your passage".to_owned())
        }
    };
    go(world, to, days, &how);
    Ok(())
}

fn may_leave(world: &World) -> Result<(), Refusal> {
    (position(world)?.floor == Floor::GROUND).then_some(()).ok_or(Refusal::NotOnTheGround)
}

/// Moves the character and passes the days. Nobody is let into a town by night, so they arrive by day.
fn go(world: &mut World, to: CityId, days: f32, how: &str) {
    let site = world.atlas().site(to);
    let (centre, name, set_out) = (site.centre, site.name.text.clone(), world.clock().turn());
    put(world, centre.into());
    step_aside(world);
    pass_seconds(world, (days * SECONDS_PER_DAY as f32) as u32);
    pass_seconds(world, world.clock().seconds_until_day());
    let when = match world.clock().turn() - set_out {
        0 => "the same day".to_owned(),
        1 => "the next day".to_owned(),
        days => format!("after {days} days"),
    };
    let arrival = warn_of_siege(world, to, format!("{how} to {name}. You arrive {when}."));
    tell(world, arrival);
    jump(world);
}

/// The routes that end at so many of the nearest towns, in order of id.
pub(crate) fn routes_near(world: &World, here: Tile, towns: usize) -> BTreeSet<RouteId> {
    let mut nearest = Vec::from_iter(world.atlas().city_ids());
    nearest.sort_by_key(|&city| world.atlas().site(city).centre.steps_to(here));
    let links = nearest.into_iter().take(towns).flat_map(|city| world.geography().network.links(city));
    links.map(|(_, leg)| leg.route).collect()
}

/// The loads that are near and still on their way, each with the days left, the fare and whether it is afloat.
fn passing(world: &World, here: Spot) -> impl Iterator<Item = (&Shipment, f32, u64, bool)> {
    let (atlas, content, now) = (world.atlas(), world.content(), world.clock().days());
    let thief = world.resource::<Thief>();
    let near = routes_near(world, here.tile, NEAREST);
    let is_welcome = move |load: &&Shipment| {
        let is_on_its_way = load.legs.iter().any(|leg| near.contains(&leg.route));
        here.floor == Floor::GROUND && is_on_its_way && !thief.is_sought(load.from, world.clock())
    };
    world.shipments().iter().filter(is_welcome).filter_map(move |shipment| {
        let (at, _, is_afloat) = shipment.position(atlas, now);
        let is_near = at.distance(here.tile.centre()) <= HAIL;
        let is_bound_away = !atlas.site(shipment.to).grounds().contains(here.tile.cell());
        let days = (f64::from(shipment.due) - now).max(0.0) as f32;
        // A seat on a load that is going anyway is half price.
        (is_near && is_bound_away)
            .then(|| (shipment, days, (days * rate(is_afloat, content) / 2.0).ceil() as u64, is_afloat))
    })
}

pub(super) fn ride(world: &mut World, id: ShipmentId) -> Result<(), Refusal> {
    may_leave(world)?;
    let found = passing(world, position(world)?).find(|(shipment, ..)| shipment.id == id);
    let (&Shipment { from, to, .. }, days, coin, is_afloat) = found.ok_or(Refusal::OutOfReach)?;
    pay(world, from, coin)?;
    go(world, to, days, if is_afloat { "You sail with the cargo" } else { "You ride on top of the load" });
    Ok(())
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let (atlas, purse) = (world.atlas(), world.resource::<Character>().pack.purse);
    let affordable = passing(world, here).find(|&(_, _, coin, _)| coin <= purse);
    offers.extend(affordable.map(|(shipment, days, coin, is_afloat)| {
        let verb = if is_afloat { "Sail" } else { "Ride with the cart" };
        let label = format!("{verb} to {}", atlas.site(shipment.to).name.text);
        let note = warn_of_siege(world, shipment.to, format!("{coin} coin, {days:.1} days"));
        Offer::new(label, note, here, CharacterAction::Deal(Deal::Ride(shipment.id)))
    }));
}
