//! Robbing a vault, and what follows when its owner next looks inside.

use burgage_economy::{Buildings, Cities, Estates, Works};
use burgage_history::History;

use super::next_morning;
use crate::{
    character::{Character, Thief},
    notices::Notices,
    pack::{Item, Pack, Ware},
    prelude::*,
};

/// One that has not yet come to light. Until then, a thief who is caught must hand the coin back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Robbery {
    pub(crate) city: CityId,
    building: BuildingId,
    pub(crate) coin: u64,
    /// When its owner next looks, in seconds since the founding.
    found: u64,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Robberies {
    pub(crate) unfound: Vec<Robbery>,
    /// What the last arrest took back, which a bribe can regain.
    pub(crate) seized: Vec<Robbery>,
    #[serde(default)]
    pub(crate) tools: Vec<Item>,
}

/// Moves coin from a mark's vault to the character's purse, and gives how much there was.
pub(crate) fn rob(world: &mut World, city: CityId, building: BuildingId, most: u64) -> u64 {
    let found = next_morning(world);
    let coin = edit::<Estates>(world, city).seated_at(building).map_or(0, |family| {
        let coin = most.min(family.coin);
        family.coin -= coin;
        coin
    });
    world.resource_mut::<Character>().pack.purse += coin;
    let robberies = &mut world.resource_mut::<Robberies>().into_inner().unfound;
    match robberies.iter_mut().find(|it| (it.city, it.building) == (city, building)) {
        Some(earlier) => earlier.coin += coin,
        None if coin > 0 => robberies.push(Robbery { city, building, coin, found }),
        None => {}
    }
    coin
}

/// Gives back one bag's share of tonight's coin, and says how much that was.
pub(crate) fn drop_bag(world: &mut World) -> Option<u64> {
    let Pack { bags, purse, .. } = world.resource::<Character>().pack;
    let robberies = &mut world.resource_mut::<Robberies>().into_inner().unfound;
    let robbery = robberies.last_mut()?;
    let (Robbery { city, building, .. }, coin) =
        (*robbery, robbery.coin.checked_div(bags.into())?.min(purse));
    robbery.coin -= coin;
    robberies.retain(|it| it.coin > 0);
    let taken_back = edit::<Estates>(world, city).seated_at(building).map_or(0, |family| {
        family.coin += coin;
        coin
    });
    let pack = &mut world.resource_mut::<Character>().into_inner().pack;
    (pack.bags, pack.purse) = (bags - 1, purse - taken_back);
    Some(taken_back)
}

/// Regains the coin and the tools that were last confiscated.
pub(crate) fn take_back(world: &mut World) {
    let Robberies { seized, tools, .. } = world.resource_mut::<Robberies>().into_inner();
    let (seized, tools) = (std::mem::take(seized), std::mem::take(tools));
    tools.into_iter().for_each(|tool| tool.stack_on(&mut world.resource_mut::<Character>().pack.items));
    for Robbery { city, building, coin, .. } in seized {
        rob(world, city, building, coin);
    }
}

/// Takes back tonight's coin and everything else that is stolen, and takes the tools too.
pub(crate) fn confiscate(
    catalog: Res<Catalog>,
    mut character: ResMut<Character>,
    mut robberies: ResMut<Robberies>,
    index: Res<Cities>,
    mut cities: Query<(&mut Estates, &mut Market)>,
) {
    let has_spares = character.perk(Perk::SpareTools, &catalog.0) > 0;
    let (pack, Robberies { unfound, seized, tools }) = (&mut character.pack, &mut *robberies);
    seized.clear();
    pack.bags = 0;
    unfound.retain_mut(|robbery| {
        let (mut estates, _) = cities.get_mut(index.of(robbery.city)).expect("a city has estates");
        let coin = estates.seated_at(robbery.building).map_or(0, |family| {
            let coin = robbery.coin.min(pack.purse);
            family.coin += coin;
            coin
        });
        pack.purse -= coin;
        robbery.coin -= coin;
        seized.push(Robbery { coin, ..*robbery });
        robbery.coin > 0
    });
    for item in pack.items.extract_if(.., |item| matches!(item.owner, Some(PlaceId::Building(..)))) {
        if let (Ware::Good(good), Some(PlaceId::Building(city, _))) = (item.what, item.owner) {
            cities.get_mut(index.of(city)).expect("a city has a market").1[good].stock += item.count;
        }
    }
    *tools = pack.items.extract_if(.., |item| !has_spares && item.what.is_tool(&catalog.0)).collect();
}

/// A robbery is found in the morning, once the thief has left the lot.
pub(crate) fn find_robberies(
    today: Today,
    character: Res<Character>,
    thief: Res<Thief>,
    index: Res<Cities>,
    mut cities: Query<(&Buildings, &mut Estates, &mut Works)>,
    mut robberies: ResMut<Robberies>,
    mut tiles: ResMut<TileMap>,
    mut history: ResMut<History>,
    mut notices: ResMut<Notices>,
) {
    let now = *today.clock;
    robberies.unfound.retain(|&Robbery { city, building, coin, found }| {
        let (buildings, mut estates, mut works) = cities.get_mut(index.of(city)).expect("a city has estates");
        let seat = buildings.town.building(building);
        if found > now.seconds() || seat.is_some_and(|seat| seat.footprint.area().contains(character.tile)) {
            return true;
        }
        let family = (0..).zip(&mut estates.0).find(|(_, family)| family.seat == Some(building));
        let Some((seat, (number, family))) = seat.zip(family) else { return false };
        family.suffer_loss(coin, now.turn(), today.content());
        if family.has_compound {
            works.back(number);
        }
        let doors = &mut tiles.doors;
        for doors in [&mut doors.open, &mut doors.unlocked] {
            doors.retain(|door| !seat.footprint.area().contains(door.tile));
        }
        let (victim, thief) = (family.name(), thief.is_wanted(city, now).then(|| character.name.clone()));
        notices.tell(format!("{victim} has found the loss, and is hiring guards instead of builders."));
        let robbery = EventKind::Robbery { building, kind: seat.kind, victim, coin, thief };
        history.record(now.turn(), city, seat.bounds.centre(), robbery);
        false
    });
}
