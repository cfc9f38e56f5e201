//! Robbing a vault, and what follows when its owner next looks inside.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::schema::Purpose;
use burgage_grid::{Area, Spot};
use burgage_layout::BuildingId;
use serde::{Deserialize, Serialize};

use super::{Bargain, Dealt, Scene, Spending, is_visited, marks::seats, next_morning};
use crate::{
    Catalog, Character, Chronicle, Clock, Entry, Geography, Happening, Ware,
    action::edit,
    city::{Estates, Fright, HIGHEST_ALARM, Market, Works},
    ground::Ground,
    news::{self, Affair},
    stealth::is_wanted,
    step::{DeedKind, did, tell},
    things::can_reach,
    view::city_view,
    words::{number, round_number},
};

/// One that has not yet come to light. Until then, a thief who is caught must hand the coin back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Robbery {
    pub(super) city: CityId,
    building: BuildingId,
    pub(super) coin: u64,
    /// When its owner next looks, in seconds since the founding.
    found: u64,
}

pub(super) fn offer(world: &mut World, Scene { city, here, content }: Scene) -> Vec<Bargain> {
    let Some((_, coin)) = vault_round(world, city, here).filter(|&(_, coin)| coin > 0) else {
        return Vec::new();
    };
    let vault = Ground::with(world, |ground, _| {
        Area::around(here.tile, 1).iter().map(|tile| tile.on(here.floor)).find_map(|at| {
            let vault = ground.get(at).thing.map(|thing| &content.details[thing])?;
            let is_open =
                vault.serves(Purpose::Vault) && !ground.is_locked(at) && can_reach(ground, here, at);
            is_open.then_some((at, &vault.name))
        })
    });
    let bargain = |(at, name)| Bargain {
        spending: Spending::EmptyVault,
        label: format!("Empty the {name}"),
        note: format!("It holds {} coin.", number(coin)),
        at,
        price: 0,
    };
    vault.map(bargain).into_iter().collect()
}

/// The mark whose house a spot is in, and its coin.
fn vault_round(world: &World, city: CityId, spot: Spot) -> Option<(BuildingId, u64)> {
    seats(world, city).find(|(_, seat)| seat.outline.contains(spot.tile)).map(|(it, seat)| (seat.id, it.coin))
}

pub(super) fn empty_vault(world: &mut World, Scene { city, here, .. }: Scene, vault: Spot) {
    let Some((building, _)) = vault_round(world, city, here) else { return };
    let worth = rob(world, city, building, u64::MAX);
    did(world, vault, DeedKind::Took { from: PlaceId::Building(city, building), worth });
    tell(world, format!("You take {} coin. It will be missed in the morning.", number(worth)));
}

/// Moves coin from a mark's vault to the character's purse, and gives how much there was.
pub(crate) fn rob(world: &mut World, city: CityId, building: BuildingId, most: u64) -> u64 {
    let found = next_morning(world, &world.resource::<Catalog>().0);
    let coin = edit::<Estates>(world, city).seated_at(building).map_or(0, |family| {
        let coin = most.min(family.coin);
        family.coin -= coin;
        coin
    });
    world.resource_mut::<Character>().pack.purse += coin;
    let robberies = &mut world.resource_mut::<Dealt>().into_inner().robberies;
    match robberies.iter_mut().find(|it| (it.city, it.building) == (city, building)) {
        Some(earlier) => earlier.coin += coin,
        None if coin > 0 => robberies.push(Robbery { city, building, coin, found }),
        None => {}
    }
    coin
}

/// Hands back what is left of a robbery that has not come to light, and gives how much that was.
fn restore(world: &mut World, Robbery { city, building, coin, .. }: Robbery) -> u64 {
    let coin = coin.min(world.resource::<Character>().pack.purse);
    let returned = edit::<Estates>(world, city).seated_at(building).map_or(0, |family| {
        family.coin += coin;
        coin
    });
    world.resource_mut::<Character>().pack.purse -= returned;
    returned
}

/// Takes back tonight's coin and everything else that is stolen, and gives the worth of it all.
pub(crate) fn confiscate(world: &mut World) -> u64 {
    let content = world.resource::<Catalog>().0.clone();
    let (mut robberies, mut seized) =
        (std::mem::take(&mut world.resource_mut::<Dealt>().robberies), Vec::new());
    for robbery in &mut robberies {
        let coin = restore(world, *robbery);
        robbery.coin -= coin;
        seized.push(Robbery { coin, ..*robbery });
    }
    robberies.retain(|robbery| robbery.coin > 0);
    let mut worth = seized.iter().map(|robbery| robbery.coin).sum();
    let dealt = world.resource_mut::<Dealt>().into_inner();
    (dealt.robberies, dealt.seized) = (robberies, seized);
    let items = &mut world.resource_mut::<Character>().into_inner().pack.items;
    let is_stolen = |item: &mut crate::Item| matches!(item.owner, Some(PlaceId::Building(..)));
    for item in items.extract_if(.., is_stolen).collect::<Vec<_>>() {
        worth += item.worth(&content);
        if let (Ware::Good(good), Some(PlaceId::Building(city, _))) = (item.what, item.owner) {
            edit::<Market>(world, city)[good].stock += item.count;
        }
    }
    worth
}

/// Regains the coin that was last confiscated.
pub(super) fn take_back(world: &mut World) {
    for Robbery { city, building, coin, .. } in std::mem::take(&mut world.resource_mut::<Dealt>().seized) {
        rob(world, city, building, coin);
    }
}

/// A robbery is found in the morning, once the thief has left the lot.
pub(crate) fn come_to_light(world: &mut World) {
    let is_due = |world: &World, robbery: &Robbery| {
        robbery.found <= world.resource::<Clock>().seconds()
            && !is_visited(world, robbery.city, robbery.building)
    };
    while let Some(index) = world.resource::<Dealt>().robberies.iter().position(|it| is_due(world, it)) {
        let robbery = world.resource_mut::<Dealt>().robberies.remove(index);
        raise_alarm(world, robbery);
    }
}

fn raise_alarm(world: &mut World, Robbery { city, building, coin, .. }: Robbery) -> Option<()> {
    let (turn, content) = (world.resource::<Clock>().turn, &world.resource::<Catalog>().0.clone());
    let view = city_view(world, city)?;
    let seat = view.fabric.town.building(building)?.clone();
    let index = view.estates.0.iter().position(|family| family.seat == Some(building))?;

    let family = &mut edit::<Estates>(world, city).into_inner().0[index];
    family.fright = Some(Fright { turn, alarm: (family.alarm(turn, content) + 1).min(HIGHEST_ALARM) });
    family.shortfall += (coin as f32 * content.gold.theft.made_good.get()) as u64;
    let (victim, is_backer) = (family.name(), family.has_compound);
    if is_backer {
        edit::<Works>(world, city).back(index as u8);
    }
    let doors = &mut world.resource_mut::<Ground>().into_inner().doors;
    for doors in [&mut doors.open, &mut doors.unlocked] {
        doors.retain(|door| !seat.footprint.area().contains(door.tile));
    }

    let town = &world.resource::<Geography>().atlas().site(city).name.text;
    let text = format!("{victim} of {town} is robbed of some {} coin.", round_number(coin));
    let kind = content.buildings[seat.kind].spoken();
    let cause = format!("A thief got into the {kind}, which now has new locks and more guards.");
    tell(world, format!("{victim} has found the loss, and is hiring guards instead of builders."));
    let entry = Entry::new(turn, city, Happening::Robbery, seat.bounds.centre(), text, cause);
    world.resource_mut::<Chronicle>().record(entry);
    let thief = is_wanted(world, city).then(|| world.resource::<Character>().name.clone());
    news::start(world, city, Affair::Robbery { building, worth: coin, thief });
    Some(())
}
