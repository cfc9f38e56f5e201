//! The fence, who waits in the street, buys what the market will not, and sells a thief's tools.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{Attribute, Detail, Purpose, Tool},
};
use burgage_grid::{Coord, Dir, Spot};

use super::{Bargain, Scene, Spending, city_at, earn, tavern::open_taverns};
use crate::{
    Character, Dress, Figure, Item, Persona, Pose, Ware, Who,
    action::edit,
    character::position,
    city::{Coffers, Market},
    stealth::{is_alarm, is_wanted},
    step::tell,
    view::city_view,
    words::{listed, number},
};

/// How far to one side of the door the fence stands, in tiles.
const ASIDE: i32 = 2;

/// Where a town's fence stands and faces: outside its oldest tavern, or else its oldest building.
pub(crate) fn fence(world: &World, city: CityId) -> Option<(Spot, Dir)> {
    let oldest = || city_view(world, city)?.fabric.in_use().next().map(|building| &**building);
    let host = open_taverns(world, city).next().or_else(oldest)?;
    let (lot, (dx, dy)) = (host.footprint.area(), host.facing.turned(2).offset());
    // The verge is open along the whole front, but for the lot's two corners.
    let aside = lot.grown(-1).clamp(host.doors.first()?.offset(ASIDE * dx, ASIDE * dy));
    let mut outward = std::iter::successors(Some(aside), |tile| Some(tile.step(host.facing)));
    Some((outward.find(|&tile| !lot.contains(tile))?.into(), host.facing))
}

pub(crate) fn figure(world: &World) -> Vec<Figure> {
    let figure = position(world).ok().and_then(|here| {
        let city = city_at(world, here)?;
        let (at, facing) = fence(world, city)?;
        Some(Figure {
            who: Who::Fence,
            at,
            facing: at.towards(here).filter(|_| at.is_beside(here)).unwrap_or(facing),
            dress: Dress::Outfit("fence".to_owned()),
            look: city.0 as u8,
            holding: None,
            pose: Pose::Standing,
        })
    });
    figure.into_iter().collect()
}

pub(super) fn offer(world: &mut World, scene @ Scene { city, here, content }: Scene) -> Vec<Bargain> {
    let Some((at, _)) = fence(world, city).filter(|(at, _)| at.is_beside(here)) else { return Vec::new() };
    let (pack, mut bargains) = (&world.resource::<Character>().pack, Vec::new());
    if let Some(bid) = bid(world, scene) {
        let loot = pack.items.iter().filter(|item| is_loot(item, content));
        bargains.push(Bargain {
            spending: Spending::SellLoot,
            label: format!("Sell your loot for {} coin", number(bid)),
            note: format!("The fence takes {}.", listed(loot.map(|item| item.label(content)))),
            at,
            price: 0,
        });
    }
    if is_wanted(world, city) && !is_alarm(world) {
        bargains.push(Bargain {
            spending: Spending::BribeWatch,
            label: "Have a word put in with the watch".to_owned(),
            note: "You are no longer wanted in this town.".to_owned(),
            at,
            price: content.gold.fence.watch_bribe.get().into(),
        });
    }
    // Nobody needs a second of what is sold singly.
    let is_lacking = |tool: &&Tool| tool.count.get() > 1 || pack.count(Ware::Thing(tool.item)) == 0;
    bargains.extend(content.gold.fence.tools.iter().filter(is_lacking).map(|tool| Bargain {
        spending: Spending::Buy(tool.item),
        label: format!("Buy {}", lot_of(tool.item, content).label(content)),
        note: tool.note.clone(),
        at,
        price: tool.price.get().into(),
    }));
    bargains
}

fn is_loot(item: &Item, content: &Content) -> bool {
    let is_tool = content.gold.fence.tools.iter().any(|tool| Ware::Thing(tool.item) == item.what);
    item.owner.is_some() && !is_tool && !item.what.serves(Purpose::Key, content)
}

/// What the fence would pay for all the loot, if it is worth a coin and the town has that much.
fn bid(world: &World, Scene { city, content, .. }: Scene) -> Option<u64> {
    let Character { pack, persona, .. } = world.resource();
    let (least, most) = (content.gold.fence.pays.0.get(), content.gold.fence.pays.1.get());
    let charm =
        f32::from(persona.rank(Attribute::Charm).saturating_sub(1)) / f32::from(Persona::HIGHEST_RANK - 1);
    let worth: u64 =
        pack.items.iter().filter(|item| is_loot(item, content)).map(|item| item.worth(content)).sum();
    let bid = (worth as f32 * (least + (most - least) * charm)) as u64;
    Some(bid.min(city_view(world, city).map(|view| view.coffers).map_or(0, Coffers::total)))
        .filter(|&bid| bid > 0)
}

/// Stolen goods find their way back to the town's stores.
pub(super) fn buy_loot(world: &mut World, scene @ Scene { city, content, .. }: Scene) {
    let paid = earn(world, city, bid(world, scene).unwrap_or(0));
    let items = &mut world.resource_mut::<Character>().into_inner().pack.items;
    for item in items.extract_if(.., |item| is_loot(item, content)).collect::<Vec<_>>() {
        if let Ware::Good(good) = item.what {
            edit::<Market>(world, city)[good].stock += item.count;
        }
    }
    tell(world, format!("The fence counts out {} coin, and asks nothing.", number(paid)));
}

/// A tool, in the number that it is sold in.
fn lot_of(item: Id<Detail>, content: &Content) -> Item {
    let tool = content.gold.fence.tools.iter().find(|tool| tool.item == item);
    Item::new(Ware::Thing(item), tool.map_or(1, |tool| tool.count.get().into()))
}

pub(super) fn has_room(world: &World, tool: Id<Detail>, content: &Content) -> bool {
    let Item { what, count, .. } = lot_of(tool, content);
    world.resource::<Character>().room_for(what, content) >= count
}

pub(super) fn hand_over(world: &mut World, tool: Id<Detail>, content: &Content) {
    let item = lot_of(tool, content);
    world.resource_mut::<Character>().pack.add(item, content);
    tell(world, format!("You buy {}.", item.label(content)));
}
