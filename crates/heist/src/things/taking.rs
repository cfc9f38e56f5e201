//! Moving things between the pack and the place where they lie.

use std::ops::Range;

use burgage_economy::Ledger;
use burgage_history::{Affair, AffairKind, History};

use super::{
    Dropped,
    finds::{Find, label_of, legend_of, things_at, whereabouts},
};
use crate::{
    character::Character,
    deeds::{DeedKind, did},
    notices::tell,
    pack::{Item, Ware},
    prelude::*,
    refusal::Refusal,
};

pub(super) fn take(
    world: &mut World,
    at: Spot,
    which: Range<usize>,
    content: &Content,
) -> Result<(), Refusal> {
    let finds = things_at(world, tile_map(world).sources(), at);
    let first_left = finds.iter().take_while(|find| find.thing.is_some()).count();
    let wanted: Vec<_> = finds.into_iter().enumerate().filter(|(index, _)| which.contains(index)).collect();
    let mut taken = Vec::new();
    // From the last, so that taking one does not shift the indices of the rest.
    for &(index, Find { item, thing }) in wanted.iter().rev() {
        let room = world.resource::<Character>().room_for(item.what, content);
        let got = match thing {
            _ if room == 0 => continue,
            Some(thing) => remove(world, thing, Item { count: item.count.min(room), ..item }, at, content),
            None => {
                let mut dropped = world.resource_mut::<Dropped>();
                let pile = dropped.0.get_mut(&at);
                let got = pile.and_then(|items| Item::split_from(items, index - first_left, room));
                dropped.0.retain(|_, items| !items.is_empty());
                got.ok_or(Refusal::NothingThere)?
            }
        };
        world.resource_mut::<Character>().pack.add(got, content);
        got.stack_on(&mut taken);
    }
    if taken.is_empty() {
        return Err(if wanted.is_empty() { Refusal::NothingThere } else { Refusal::Overloaded });
    }
    tell(world, format!("You take {}.", listed(taken.iter().rev().map(|item| label_of(world, item)))));
    taken
        .iter()
        .filter_map(|item| legend_of(world, item))
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|legend| tell(world, legend));
    Ok(())
}

/// Takes a detail out of its place, and its goods or coin out of the city's. Gives what there was.
fn remove(world: &mut World, thing: ThingId, mut item: Item, at: Spot, content: &Content) -> Item {
    world.resource_mut::<Taken>().0.insert(thing);
    if let Some(interior) = tile_map(world).sources().interior(thing.place) {
        world.resource_mut::<TileMap>().interiors.keep(thing.place, interior);
    }
    match (item.what, thing.place) {
        (Ware::Good(good), PlaceId::Building(city, _)) => {
            let stock = &mut edit::<Market>(world, city).into_inner()[good].stock;
            item.count = item.count.min(*stock);
            *stock -= item.count;
        }
        (what, PlaceId::Building(city, _)) if what.serves(Purpose::Coin, content) => {
            item.count = edit::<Coffers>(world, city).pay(item.count.into()) as u32;
        }
        (what, PlaceId::Dungeon(_)) if what.serves(Purpose::Coin, content) => {
            world.resource_mut::<Ledger>().coin.treasure += u64::from(item.count);
        }
        _ => {}
    }
    if let Some(cause) = item.relic {
        let (turn, word) = (world.clock().turn(), Some(world.resource::<Character>().name.clone()));
        let found =
            EventKind::Affair(Affair { kind: AffairKind::RelicFound, motive: None, figures: [0; 2], word });
        world.resource_mut::<History>().record(turn, cause.city, at.tile, found).cause = Some(cause);
    }
    did(world, at, DeedKind::Took { from: thing.place, worth: item.worth(content) });
    item
}

pub(super) fn put_down(
    world: &mut World,
    index: usize,
    count: u32,
    at: Spot,
    content: &Content,
) -> Result<(), Refusal> {
    let tile = tile_map(world).get(at);
    let whereabouts = tile.thing.and_then(|thing| whereabouts(&content.details[thing]));
    let whereabouts =
        whereabouts.or(tile.is_walkable(content).then(|| "down".to_owned())).ok_or(Refusal::NoRoomThere)?;
    let item = world.resource_mut::<Character>().pack.remove(index, count).ok_or(Refusal::NotCarried)?;
    world.resource_mut::<Dropped>().leave(at, item);
    tell(world, format!("You put {} {whereabouts}.", item.label(content)));
    Ok(())
}
