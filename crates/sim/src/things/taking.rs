//! Moving things between the pack and the place where they lie.

use std::ops::Range;

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_content::{Content, schema::Purpose};
use burgage_grid::Spot;

use super::{
    Changes, ThingId,
    finds::{Find, things_at, whereabouts},
};
use crate::{
    Character, Cities, Item, Ledger, Refusal, Ware,
    city::{Coffers, Market},
    ground::Ground,
    step::{DeedKind, did, tell},
    words::listed,
};

pub(super) fn take(
    world: &mut World,
    at: Spot,
    which: Range<usize>,
    content: &Content,
) -> Result<(), Refusal> {
    let finds = Ground::with(world, |ground, world| things_at(world, ground.sources(), at));
    let first_left = finds.iter().take_while(|find| find.thing.is_some()).count();
    let wanted: Vec<_> = finds.into_iter().enumerate().filter(|(index, _)| which.contains(index)).collect();
    let mut taken = Vec::new();
    // From the last, so that the places of the rest hold.
    for &(index, Find { item, thing }) in wanted.iter().rev() {
        let room = world.resource::<Character>().room_for(item.what, content);
        let got = match thing {
            _ if room == 0 => continue,
            Some(thing) => remove(world, thing, Item { count: item.count.min(room), ..item }, at, content),
            None => {
                let mut changes = world.resource_mut::<Changes>();
                let got = changes
                    .left
                    .get_mut(&at)
                    .and_then(|items| Item::split_from(items, index - first_left, room));
                changes.left.retain(|_, items| !items.is_empty());
                got.ok_or(Refusal::NothingThere)?
            }
        };
        world.resource_mut::<Character>().pack.add(got, content);
        taken.push(got.label(content));
    }
    if taken.is_empty() {
        return Err(if wanted.is_empty() { Refusal::NothingThere } else { Refusal::Overloaded });
    }
    tell(world, format!("You take {}.", listed(taken.iter().rev())));
    Ok(())
}

/// Takes a detail out of its place, and its goods or coin out of the city's. Gives what there was.
fn remove(world: &mut World, thing: ThingId, mut item: Item, at: Spot, content: &Content) -> Item {
    world.resource_mut::<Changes>().taken.insert(thing);
    Ground::with(world, |ground, _| {
        ground
            .sources()
            .interior(thing.place)
            .into_iter()
            .for_each(|interior| ground.interiors.keep(thing.place, interior));
    });
    let city = if let PlaceId::Building(city, _) = thing.place {
        world.resource::<Cities>().get(city)
    } else {
        None
    };
    match (item.what, city.map(|city| world.entity_mut(city))) {
        (Ware::Good(good), Some(mut city)) => {
            let stock = &mut city.get_mut::<Market>().expect("a city has a market").into_inner()[good].stock;
            item.count = item.count.min(*stock);
            *stock -= item.count;
        }
        (what, Some(mut city)) if what.serves(Purpose::Coin, content) => {
            item.count = city.get_mut::<Coffers>().expect("a city has coffers").pay(item.count.into()) as u32;
        }
        (what, None) if what.serves(Purpose::Coin, content) => {
            world.resource_mut::<Ledger>().coin.treasure += u64::from(item.count);
        }
        _ => {}
    }
    did(world, at, DeedKind::Took { from: thing.place, worth: item.worth(content) });
    item
}

pub(super) fn put(
    world: &mut World,
    index: usize,
    count: u32,
    at: Spot,
    content: &Content,
) -> Result<(), Refusal> {
    let tile = Ground::with(world, |ground, _| ground.get(at));
    let whereabouts = tile.thing.and_then(|thing| whereabouts(&content.details[thing]));
    let whereabouts =
        whereabouts.or(tile.is_walkable(content).then(|| "down".to_owned())).ok_or(Refusal::NoRoomThere)?;
    let item = world.resource_mut::<Character>().pack.remove(index, count).ok_or(Refusal::NotCarried)?;
    world.resource_mut::<Changes>().leave(at, item);
    tell(world, format!("You put {} {whereabouts}.", item.label(content)));
    Ok(())
}
