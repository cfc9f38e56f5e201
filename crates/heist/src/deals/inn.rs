//! A bed at an inn.

use burgage_layout::{Condition, Part};

use crate::{
    action::{CharacterAction, Deal},
    character::{is_lived_in, pay, position},
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::jump,
};

/// When guests are woken, in seconds of the day.
const CALLS: [(u32, &str); 2] = [(7 * 3600, "morning"), (22 * 3600, "nightfall")];

fn inn_at(world: &World, here: Spot) -> Option<CityId> {
    let sources = tile_map(world).sources();
    let (place @ PlaceId::Building(city, _), _) = sources.place_at(here)? else { return None };
    let building = sources.building(place)?;
    let is_open = building.condition == Condition::Kept && sources.content.life.inns.contains(&building.kind);
    (is_open && is_lived_in(world, city) && building.footprint.get(here.tile) == Some(Part::Room))
        .then_some(city)
}

/// The seconds until the next call, and its name.
fn next_call(world: &World) -> (u32, &'static str) {
    let now = world.clock().second_of_day();
    let [first, second] =
        CALLS.map(|(at, name)| ((SECONDS_PER_DAY + at - now - 1) % SECONDS_PER_DAY + 1, name));
    first.min(second)
}

pub(super) fn sleep(world: &mut World, content: &Content) -> Result<(), Refusal> {
    let city = inn_at(world, position(world)?).ok_or(Refusal::NoInn)?;
    pay(world, city, content.life.bed.into())?;
    let (seconds, name) = next_call(world);
    pass_seconds(world, seconds);
    tell(world, format!("You sleep until {name}."));
    jump(world);
    Ok(())
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    if inn_at(world, here).is_some() {
        let (label, price) = (format!("Take a bed until {}", next_call(world).1), world.content().life.bed);
        offers.push(Offer::new(label, format!("{price} coin"), here, CharacterAction::Deal(Deal::Sleep)));
    }
}
