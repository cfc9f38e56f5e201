//! The fence, who waits in the street, buys what the market will not, and sells a thief's tools.

use burgage_content::schema::Tool;

use super::{Bargain, Locale, tavern::open_taverns};
use crate::{
    action::Spending,
    character::{Character, Thief, city_at, earn, is_lived_in, position},
    deeds::{DeedKind, did},
    guards::{is_alarm, patrols},
    marks::{Mark, mark, marks},
    notices::tell,
    pack::{Item, Ware},
    persona::Persona,
    prelude::*,
    sight::{Memory, Trails},
};

/// How far to one side of the door the fence stands, in tiles.
const ASIDE: i32 = 2;

/// Where a town's fence stands and faces: outside its oldest tavern, or else its oldest building.
pub(crate) fn fence(world: &World, city: CityId) -> Option<(Spot, Dir)> {
    is_lived_in(world, city).then_some(())?;
    let oldest = || world.city(city)?.buildings.in_use().next().map(|building| &**building);
    let host = open_taverns(world, city).next().or_else(oldest)?;
    let (lot, (dx, dy)) = (host.footprint.area(), host.facing.turned(2).offset());
    // The verge is open along the whole front, but for the lot's two corners.
    let aside = lot.grown(-1).clamp(host.doors.first()?.offset(ASIDE * dx, ASIDE * dy));
    let mut outward = std::iter::successors(Some(aside), |tile| Some(tile.step(host.facing)));
    Some((outward.find(|&tile| !lot.contains(tile))?.into(), host.facing))
}

pub(crate) fn fence_figure(world: &World) -> Option<Figure<()>> {
    let here = position(world).ok()?;
    let city = city_at(world, here)?;
    let (at, facing) = fence(world, city)?;
    let facing = at.towards(here).filter(|_| at.is_beside(here)).unwrap_or(facing);
    Some(Figure {
        look: city.0 as u8,
        ..Figure::new((), Position { at, facing }, Pose::Standing, Dress::Outfit("fence".to_owned()))
    })
}

pub(super) fn offer(world: &World, locale @ Locale { city, here, content }: Locale) -> Vec<Bargain> {
    let Some((at, _)) = fence(world, city).filter(|(at, _)| at.is_beside(here)) else { return Vec::new() };
    let (pack, mut bargains) = (&world.resource::<Character>().pack, Vec::new());
    if let Some(bid) = bid(world, locale) {
        // Whose each thing was is nothing to a fence, so those of a kind are counted together.
        let mut loot = Vec::new();
        pack.items
            .iter()
            .filter(|item| is_loot(item, content))
            .for_each(|item| Item::new(item.what, item.count).stack_on(&mut loot));
        bargains.push(Bargain {
            spending: Spending::SellLoot,
            label: format!("Sell your loot for {} coin", number(bid)),
            note: format!("The fence takes {}.", listed(loot.iter().map(|item| item.label(content)))),
            at,
            price: 0,
        });
    }
    let thief = world.resource::<Thief>();
    if thief.is_sought(city, world.clock()) && !is_alarm(world) {
        bargains.push(Bargain {
            spending: Spending::BribeWatch,
            label: "Have a word put in with the watch".to_owned(),
            note: "You are no longer wanted in this town, and any bounty that it knows of is lifted."
                .to_owned(),
            at,
            price: u64::from(content.gold.fence.watch_bribe.get())
                .max(thief.posted.map_or(0, |(_, bounty)| 2 * bounty)),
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
    let is_known =
        |mark: &Mark| mark.grounds.iter().all(|tile| world.resource::<Memory>().holds(tile.into()));
    let unknown = marks(world, city).into_iter().filter(|mark| !is_known(mark));
    bargains.extend(unknown.map(|mark| Bargain {
        spending: Spending::Plans(mark.building),
        label: format!("Buy the plans of {}", mark.name),
        note: "Every room, the vault, and where the guards walk.".to_owned(),
        at,
        price: u64::from(content.gold.fence.plans.get()) * u64::from(mark.guards.max(1)),
    }));
    bargains
}

pub(super) fn sell_plans(world: &mut World, Locale { city, here, .. }: Locale, building: BuildingId) {
    let Some(mark) = mark(world, city, building) else { return };
    let interior = tile_map(world).sources().interior(mark.place);
    let rounds = patrols(world, city).into_iter().filter(|patrol| patrol.post == Some(mark.place));
    world.resource_mut::<Trails>().0.extend(rounds.flat_map(|patrol| patrol.steps));
    let (mut memory, rooms) =
        (world.resource_mut::<Memory>(), interior.iter().flat_map(|it| it.squares().map(|(at, _)| at)));
    rooms.chain(mark.grounds.grown(1).iter().map(Spot::from)).for_each(|at| memory.note(at));
    did(world, here, DeedKind::Fenced);
    tell(world, format!("The plans of {} are drawn on the back of a laundry list.", mark.name));
}

fn is_loot(item: &Item, content: &Content) -> bool {
    let is_treasure = matches!(item.what, Ware::Thing(kind) if content.delving.treasures.contains(&kind));
    (item.owner.is_some() || is_treasure)
        && !item.what.is_tool(content)
        && !item.what.serves(Purpose::Key, content)
}

/// What the fence would pay for all the loot, if it is worth a coin and the town has that much.
fn bid(world: &World, Locale { city, content, .. }: Locale) -> Option<u64> {
    let character @ Character { pack, persona, .. } = world.resource();
    let (least, most) = (content.gold.fence.pays.0.get(), content.gold.fence.pays.1.get());
    let charm =
        f32::from(persona.rank(Attribute::Charm).saturating_sub(1)) / f32::from(Persona::HIGHEST_RANK - 1);
    let worth: u64 =
        pack.items.iter().filter(|item| is_loot(item, content)).map(|item| item.worth(content)).sum();
    let bid = (worth as f32
        * (least + (most - least) * charm + character.perk(Perk::Fencing, content) as f32 / 100.0).min(1.0))
        as u64;
    Some(bid.min(world.city(city).map(|view| view.coffers).map_or(0, Coffers::total))).filter(|&bid| bid > 0)
}

/// Stolen goods find their way back to the town's stores.
pub(super) fn buy_loot(world: &mut World, locale @ Locale { city, content, .. }: Locale) {
    let paid = earn(world, city, bid(world, locale).unwrap_or(0));
    let items = &mut world.resource_mut::<Character>().into_inner().pack.items;
    for item in items.extract_if(.., |item| is_loot(item, content)).collect::<Vec<_>>() {
        if let Ware::Good(good) = item.what {
            edit::<Market>(world, city)[good].stock += item.count;
        }
    }
    did(world, locale.here, DeedKind::Fenced);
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
    did(world, world.resource::<Character>().at(), DeedKind::Fenced);
    tell(world, format!("You buy {}.", item.label(content)));
}
