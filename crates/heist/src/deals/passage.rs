//! Going from city to city by cart and ship.

use burgage_atlas::RouteKind;
use burgage_economy::{Shipment, ShipmentId};

use crate::{
    action::{CharacterAction, Deal},
    character::{Character, pay, position, put, step_aside},
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::jump,
};

/// How near a cart or ship must be to be hailed, in tiles.
const HAIL: f32 = 5.0;
/// Someone who cannot pay works their passage, with so many times the days on the way.
const WORKING: f32 = 2.0;

/// What a journey from where the character stands would take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fare {
    /// The nearest city, which they walk to first.
    pub from: CityId,
    pub days: f32,
    pub coin: u64,
    pub is_by_sea: bool,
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
    let coin = legs.sum::<f32>().ceil() as u64;
    let walk = steps_to(from) * content.time.overland_step_seconds.get() as f32 / SECONDS_PER_DAY as f32;
    Ok(Fare { from, days: walk + journey.days, coin, is_by_sea: journey.by_sea })
}

fn rate(is_afloat: bool, content: &Content) -> f32 {
    if is_afloat { content.life.ship_fare_a_day } else { content.life.cart_fare_a_day }.into()
}

pub(crate) fn travel(world: &mut World, to: CityId) -> Result<(), Refusal> {
    let Fare { from, days, coin, is_by_sea } = fare(world, to)?;
    may_leave(world)?;
    let (days, how) = match (pay(world, from, coin), is_by_sea) {
        _ if from == to => (days, "You walk".to_owned()),
        (Ok(()), true) => (days, format!("For {coin} coin, a ship takes you")),
        (Ok(()), false) => (days, format!("For {coin} coin, a carter takes you")),
        (Err(_), _) => (WORKING * days, "You cannot pay the fare, and work your passage".to_owned()),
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
    tell(world, format!("{how} to {name}. You arrive {when}."));
    jump(world);
}

/// The loads that are near and still on their way, each with the days left, the fare and whether it is afloat.
fn passing(world: &World, here: Spot) -> impl Iterator<Item = (&Shipment, f32, u64, bool)> {
    let (atlas, content, now) = (world.atlas(), world.content(), world.clock().days());
    world.shipments().iter().filter(move |_| here.floor == Floor::GROUND).filter_map(move |shipment| {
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
        let note = format!("{coin} coin, {days:.1} days");
        Offer::new(label, note, here, CharacterAction::Deal(Deal::Ride(shipment.id)))
    }));
}
