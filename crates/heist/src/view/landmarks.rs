//! The places of a town that the character has seen or been told the way to.

use crate::{
    character::{city_at, is_lived_in, position},
    prelude::*,
    property::Property,
    sight::Memory,
    spending::{fence, open_taverns},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmark {
    pub name: &'static str,
    pub at: Spot,
}

/// Of the town that they are in, with only the nearest inn.
pub fn landmarks(world: &World) -> Vec<Landmark> {
    let Ok(here) = position(world) else { return Vec::new() };
    let Some((city, town)) = city_at(world, here)
        .filter(|&it| is_lived_in(world, it))
        .and_then(|city| Some((city, town(world, city)?)))
    else {
        return Vec::new();
    };
    let is_known = |at: &Spot| world.resource::<Memory>().holds(*at);
    let door = |building: &Building| building.doors.first().map(|&tile| Spot::from(tile));
    let inn = open_taverns(world, city).filter_map(door).filter(is_known).min_by_key(|at| at.steps_to(here));
    let home = world.resource::<Property>().houses.iter().find(|house| house.0 == city);
    let places = [
        ("Market", Some(town.centre().into())),
        ("Inn", inn),
        ("Fence", fence(world, city).filter(|(at, _)| is_known(at)).map(|(at, facing)| at.step(facing))),
        ("Hideout", home.and_then(|&(_, id)| door(town.building(id)?))),
    ];
    places.into_iter().filter_map(|(name, at)| Some(Landmark { name, at: at? })).collect()
}
