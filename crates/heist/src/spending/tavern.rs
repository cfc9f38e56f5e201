//! What a tavern's counter sells: drink, rumours and goodwill.

use std::num::NonZeroU16;

use burgage_folk::{has_rumour, sell_rumour};
use burgage_layout::DistrictId;

use super::{Bargain, Locale};
use crate::{
    action::Spending,
    character::Character,
    notices::{Notices, tell},
    prelude::*,
    regard::win_regard,
};

/// The oldest first.
pub(crate) fn open_taverns(world: &World, city: CityId) -> impl Iterator<Item = &Building> {
    let kinds = &world.content().life.inns;
    world.city(city).into_iter().flat_map(move |view| {
        let town = &view.buildings.town;
        let listed = town.buildings().zip(town.roll());
        listed.filter(move |(_, it)| it.is_in_use() && kinds.contains(&it.kind)).map(|(tavern, _)| &**tavern)
    })
}

fn tavern_round(world: &World, locale: Locale) -> Option<(PlaceId, DistrictId)> {
    let (town, tile) = (town(world, locale.city)?, locale.here.tile);
    let is_open =
        |id| town.listing(id).is_some_and(|it| it.is_in_use() && locale.content.life.inns.contains(&it.kind));
    let tavern = town.building_at(tile).filter(|it| it.outline.contains(tile) && is_open(it.id))?;
    Some((PlaceId::Building(locale.city, tavern.id), tavern.district))
}

/// The counter of the tavern that the character is in, if they stand at it.
pub(crate) fn counter_at(world: &World, city: CityId, here: Spot) -> Option<Spot> {
    let content = world.content();
    let interior =
        tile_map(world).sources().interior(tavern_round(world, Locale { city, here, content })?.0)?;
    // A tavern too cramped for a counter serves anywhere.
    let counters = interior.having(content, Purpose::Counter).map(|(_, counter)| counter.at);
    Some(counters.min_by_key(|counter| counter.steps_to(here)).unwrap_or(here))
        .filter(|at| at.is_beside(here))
}

pub(super) fn offer(world: &World, locale @ Locale { here, content, .. }: Locale) -> Vec<Bargain> {
    let Some(at) = counter_at(world, locale.city, here) else { return Vec::new() };
    let (rules, mut bargains) = (&content.gold.tavern, Vec::new());
    let mut add = |spending, label: String, note: String, price: NonZeroU16| {
        bargains.push(Bargain { spending, label, note, at, price: price.get().into() });
    };
    if has_rumour(world, locale.city) {
        let note = "Something true, that is not yet in your journal.".to_owned();
        add(Spending::Rumour, "Buy a rumour".to_owned(), note, rules.rumour);
    }
    if world.resource::<Tab>().round != Some(world.clock().turn()) {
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
    let sober = world.clock().hours_on(drink.hours.get()).seconds();
    world.resource_mut::<Tab>().sober = Some(sober);
    tell(world, format!("You drink {}, and your {} is the better for it.", drink.name, name(drink.raises)));
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tab {
    /// The second, counted from the founding, at which the last drink wears off.
    sober: Option<u64>,
    /// The turn on which the last round was stood.
    round: Option<u32>,
}

pub(crate) fn sober_up(
    clock: Res<Clock>,
    mut tab: ResMut<Tab>,
    mut character: ResMut<Character>,
    mut notices: ResMut<Notices>,
) {
    if tab.sober.take_if(|sober| *sober <= clock.seconds()).is_some() {
        character.persona.tipple = None;
        notices.tell("Your drink has worn off.");
    }
}

pub(super) fn stand_round(world: &mut World, locale: Locale) {
    let Some((_, district)) = tavern_round(world, locale) else { return };
    world.resource_mut::<Tab>().round = Some(world.clock().turn());
    tell(world, "The room drinks your health.");
    win_regard(world, locale.city, district, locale.content.gold.tavern.round.1.into());
}

pub(super) fn hear_rumour(world: &mut World, locale: Locale) {
    if let Some(rumour) = sell_rumour(world, locale.city) {
        tell(world, format!("The innkeeper leans closer. {rumour}"));
    }
}
