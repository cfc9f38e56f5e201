//! What a tavern's counter sells: drink, rumours and goodwill.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::{
    Content,
    schema::{Attribute, Purpose},
};
use burgage_layout::Building;

use super::{Bargain, Dealt, Scene, Spending, regard};
use crate::{Catalog, Character, Clock, ground::Ground, step::tell, talk, view::city_view};

/// The oldest first.
pub(crate) fn taverns(world: &World, city: CityId) -> Vec<PlaceId> {
    open_taverns(world, city).map(|tavern| PlaceId::Building(city, tavern.id)).collect()
}

pub(super) fn open_taverns(world: &World, city: CityId) -> impl Iterator<Item = &Building> {
    let kinds = &world.resource::<Catalog>().0.life.inns;
    city_view(world, city).into_iter().flat_map(move |view| {
        let town = &view.fabric.town;
        let listed = town.buildings().zip(town.roll());
        listed.filter(move |(_, it)| it.is_in_use() && kinds.contains(&it.kind)).map(|(tavern, _)| &**tavern)
    })
}

fn tavern_round(world: &World, scene: Scene) -> Option<(PlaceId, burgage_layout::DistrictId)> {
    let tavern = open_taverns(world, scene.city).find(|tavern| tavern.outline.contains(scene.here.tile))?;
    Some((PlaceId::Building(scene.city, tavern.id), tavern.district))
}

pub(super) fn offer(world: &mut World, scene @ Scene { here, content, .. }: Scene) -> Vec<Bargain> {
    let interior = tavern_round(world, scene)
        .and_then(|(tavern, _)| Ground::with(world, |ground, _| ground.sources().interior(tavern)));
    let Some(interior) = interior else { return Vec::new() };
    // A tavern too cramped for a counter serves anywhere.
    let counters = interior.having(content, Purpose::Counter).map(|(_, counter)| counter.at);
    let at = counters.min_by_key(|counter| counter.steps_to(here)).unwrap_or(here);
    if !at.is_beside(here) {
        return Vec::new();
    }
    let (rules, mut bargains) = (&content.gold.tavern, Vec::new());
    let mut add = |spending, label: String, note: String, price: std::num::NonZeroU16| {
        bargains.push(Bargain { spending, label, note, at, price: price.get().into() });
    };
    if talk::has_rumour(world, scene.city) {
        let note = "Something true, that is not yet in your journal.".to_owned();
        add(Spending::Rumour, "Buy a rumour".to_owned(), note, rules.rumour);
    }
    if world.resource::<Dealt>().round != Some(world.resource::<Clock>().turn) {
        let note = "This district thinks the better of you.".to_owned();
        add(Spending::StandRound, "Stand a round".to_owned(), note, rules.round.0);
    }
    for (index, drink) in rules.drinks.iter().enumerate() {
        let drawback =
            drink.lowers.map(|lowers| format!(" and {} \u{2212}1", name(lowers))).unwrap_or_default();
        let note = format!("{:?} +1{drawback}, for {} hours.", drink.raises, drink.hours);
        add(Spending::Drink(index), format!("Drink {}", drink.name), note, drink.price);
    }
    bargains
}

fn name(attribute: Attribute) -> String {
    format!("{attribute:?}").to_lowercase()
}

/// A drink takes the place of the one before.
pub(super) fn drink(world: &mut World, index: usize, content: &Content) {
    let drink = &content.gold.tavern.drinks[index];
    world.resource_mut::<Character>().persona.tipple = Some((drink.raises, drink.lowers));
    let sober = world.resource::<Clock>().hours_on(drink.hours.get()).seconds();
    world.resource_mut::<Dealt>().sober = Some(sober);
    tell(world, format!("You drink {}, and your {} is the better for it.", drink.name, name(drink.raises)));
}

pub(super) fn sober_up(world: &mut World) {
    if world.resource::<Dealt>().sober.is_some_and(|sober| sober <= world.resource::<Clock>().seconds()) {
        world.resource_mut::<Dealt>().sober = None;
        world.resource_mut::<Character>().persona.tipple = None;
        tell(world, "Your drink has worn off.");
    }
}

pub(super) fn stand_round(world: &mut World, scene: Scene) {
    let Some((_, district)) = tavern_round(world, scene) else { return };
    world.resource_mut::<Dealt>().round = Some(world.resource::<Clock>().turn);
    tell(world, "The room drinks your health.");
    regard::shift(world, scene.city, district, scene.content.gold.tavern.round.1.into());
}

pub(super) fn hear_rumour(world: &mut World, scene: Scene) {
    if let Some(rumour) = talk::sell_rumour(world, scene.city) {
        tell(world, format!("The innkeeper leans closer. {rumour}"));
    }
}
