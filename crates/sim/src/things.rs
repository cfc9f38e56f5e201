//! Taking and leaving things, and working doors. What the character changes stays as it was left.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use burgage_chunk::{PlaceId, Sources};
use burgage_content::{
    Content,
    schema::{Detail, Nature, Passage, Purpose},
};
use burgage_detail::{Hold, Interior, Node, NodeId};
use burgage_grid::{Area, Seed, Spot};
use serde::{Deserialize, Serialize};

use crate::{
    Action, Character, Cities, Item, Ledger, Offer, Refusal, Ware,
    character::position,
    city::{Coffers, Market},
    ground::Ground,
    step::{self, DeedKind, did, tell},
    view::city_view,
};

/// The most of a good that one store gives up, in bulk.
const ARMFUL: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId {
    pub place: PlaceId,
    pub node: NodeId,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub(crate) taken: BTreeSet<ThingId>,
    /// In or on the furniture at a spot, or else on its floor.
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) left: BTreeMap<Spot, Vec<Item>>,
}

impl Changes {
    pub fn is_taken(&self, thing: ThingId) -> bool {
        self.taken.contains(&thing)
    }

    pub fn left(&self) -> impl Iterator<Item = (Spot, &[Item])> {
        self.left.iter().map(|(&spot, items)| (spot, items.as_slice()))
    }

    pub(crate) fn leave(&mut self, at: Spot, item: Item) {
        item.stack_on(self.left.entry(at).or_default());
    }
}

/// Each takes a step, and reaches only the character's own tile and those round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// By its place among what [`things_at`] lists. As many as there is room for.
    Take(Spot, usize),
    TakeAll(Spot),
    /// Puts so many of an item, by its place in the pack, on the floor or in the furniture at a spot.
    Put {
        item: usize,
        count: u32,
        at: Spot,
    },
    Open(Spot),
    Close(Spot),
    /// With a key from the pack.
    Unlock(Spot),
}

/// Something that can be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Find {
    pub item: Item,
    /// None for what the character left.
    pub thing: Option<ThingId>,
}

/// A spot within the character's reach that holds things, or could.
#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    pub at: Spot,
    /// As in "in the chest".
    pub whereabouts: String,
    pub is_furniture: bool,
    pub finds: Vec<Find>,
}

/// What is locked is left out. It changes nothing but what is cached.
pub fn within_reach(world: &mut World) -> Vec<Store> {
    let Ok(here) = position(world) else { return Vec::new() };
    Ground::with(world, |ground, world| {
        let store = |at: Spot| {
            (can_reach(ground, here, at) && !ground.is_locked(at)).then_some(())?;
            let (holder, finds) = (ground.get(at).thing, things_at(world, ground.sources(), at));
            let furniture = holder.and_then(|holder| whereabouts(&ground.content().details[holder]));
            let is_furniture = furniture.is_some();
            let whereabouts = furniture.unwrap_or_else(|| "at hand".to_owned());
            (is_furniture || !finds.is_empty()).then_some(Store { at, whereabouts, is_furniture, finds })
        };
        Area::around(here.tile, 1).iter().map(|tile| tile.on(here.floor)).filter_map(store).collect()
    })
}

/// None for what nothing can be put in or on.
fn whereabouts(holder: &Detail) -> Option<String> {
    let word = [(Purpose::Container, "in"), (Purpose::Surface, "on")]
        .into_iter()
        .find(|way| holder.serves(way.0))?
        .1;
    Some(format!("{word} the {}", holder.name))
}

/// What lies at a spot, in or out of furniture, whether or not that is locked.
pub fn things_at(world: &World, sources: &Sources, at: Spot) -> Vec<Find> {
    let changes = world.resource::<Changes>();
    let mut finds = Vec::new();
    if let Some((place, interior)) = sources.place_at(at) {
        for (node, _) in interior.nodes().filter(|(_, node)| node.at == at) {
            let thing = ThingId { place, node };
            finds.extend(
                item_of(world, &sources.content, thing, &interior)
                    .map(|item| Find { item, thing: Some(thing) }),
            );
        }
    }
    finds.extend(changes.left.get(&at).into_iter().flatten().map(|&item| Find { item, thing: None }));
    finds
}

/// What taking a detail would yield now. Goods and coin in a town are part of its real stock and savings.
pub fn item_of(world: &World, content: &Content, thing: ThingId, interior: &Interior) -> Option<Item> {
    let node = interior.node(thing.node);
    let detail = &content.details[node.kind];
    if world.resource::<Changes>().is_taken(thing) || is_in_hand(node, interior) {
        return None;
    }
    let city = if let PlaceId::Building(city, _) = thing.place { city_view(world, city) } else { None };
    let (what, count) = match (node.good, city) {
        (Some(good), Some(city)) => {
            let share = (city.market[good].stock as f32 * content.life.stock_indoors.get()).ceil() as u32;
            (Ware::Good(good), share.min(ARMFUL.div_ceil(Ware::Good(good).bulk(content))))
        }
        _ if detail.nature != Nature::Item || detail.serves(Purpose::Stock) => return None,
        _ if detail.serves(Purpose::Coin) => {
            let luck = 0.5 + Seed::default().at(node.at.tile).with(thing.node.0.into()).unit();
            let savings = city.map_or(u64::MAX, |city| city.coffers.total());
            (Ware::Thing(node.kind), ((detail.worth as f32 * luck).ceil() as u64).min(savings) as u32)
        }
        _ => (Ware::Thing(node.kind), 1),
    };
    let owner = city.is_some_and(|city| city.people.count > 0).then_some(thing.place);
    (count > 0).then_some(Item { what, count, owner, opens: node.opens })
}

fn is_in_hand(node: &Node, interior: &Interior) -> bool {
    node.hold == Some(Hold::Hand)
        || (node.hold.is_some()
            && node.parent.is_some_and(|parent| is_in_hand(interior.node(parent), interior)))
}

pub(crate) fn handle(world: &mut World, handling: Handling, content: &Content) -> Result<(), Refusal> {
    use Handling::*;
    let (Take(at, _) | TakeAll(at) | Put { at, .. } | Open(at) | Close(at) | Unlock(at)) = handling;
    let here = position(world)?;
    if !Ground::with(world, |ground, _| can_reach(ground, here, at)) {
        return Err(Refusal::OutOfReach);
    }
    let is_locked = Ground::with(world, |ground, _| ground.is_locked(at));
    match handling {
        Unlock(_) if !is_locked => return Err(Refusal::NothingThere),
        Unlock(_) => turn_key(world, at)?,
        _ if is_locked => return Err(Refusal::Locked),
        Take(_, index) => take(world, at, index..index.saturating_add(1), content)?,
        TakeAll(_) => take(world, at, 0..usize::MAX, content)?,
        Put { item, count, .. } => put(world, item, count, at, content)?,
        Open(_) | Close(_) => swing(world, at, handling == Open(at), here)?,
    }
    let mut character = world.resource_mut::<Character>();
    character.facing = here.towards(at).unwrap_or(character.facing);
    step::spend(world, 1);
    Ok(())
}

/// Nobody reaches through the corner where two walls meet.
pub(crate) fn can_reach(ground: &mut Ground, from: Spot, to: Spot) -> bool {
    from.is_beside(to)
        && from.towards(to).filter(|dir| dir.is_diagonal()).is_none_or(|dir| {
            [-1, 1].into_iter().any(|turn| {
                let side = ground.get(from.step(dir.turned(turn)));
                !ground.content().tiles[side.top()].blocks_sight
            })
        })
}

fn take(
    world: &mut World,
    at: Spot,
    which: std::ops::Range<usize>,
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
    tell(world, format!("You take {}.", crate::words::listed(taken.iter().rev())));
    Ok(())
}

/// Takes a detail out of its place, and its goods or coin out of the city's. Gives what there was.
pub(crate) fn remove(world: &mut World, thing: ThingId, mut item: Item, at: Spot, content: &Content) -> Item {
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

fn put(world: &mut World, index: usize, count: u32, at: Spot, content: &Content) -> Result<(), Refusal> {
    let tile = Ground::with(world, |ground, _| ground.get(at));
    let whereabouts = tile.thing.and_then(|thing| whereabouts(&content.details[thing]));
    let whereabouts =
        whereabouts.or(tile.is_walkable(content).then(|| "down".to_owned())).ok_or(Refusal::NoRoomThere)?;
    let item =
        world.resource_mut::<Character>().pack.remove(index, count.max(1)).ok_or(Refusal::NotCarried)?;
    world.resource_mut::<Changes>().leave(at, item);
    tell(world, format!("You put {} {whereabouts}.", item.label(content)));
    Ok(())
}

fn swing(world: &mut World, at: Spot, is_opening: bool, here: Spot) -> Result<(), Refusal> {
    let has_moved = Ground::with(world, |ground, _| {
        let is_door = at != here && ground.passage(at) == Some(Passage::Door);
        is_door && if is_opening { ground.doors.open.insert(at) } else { ground.doors.open.remove(&at) }
    });
    if has_moved && is_opening {
        did(world, at, DeedKind::Opened);
    }
    has_moved.then_some(()).ok_or(Refusal::NothingThere)
}

fn has_key(world: &World, lock: Spot) -> bool {
    world.resource::<Character>().pack.items.iter().any(|item| item.opens == Some(lock))
}

pub(crate) fn turn_key(world: &mut World, lock: Spot) -> Result<(), Refusal> {
    if !has_key(world, lock) {
        return Err(Refusal::Locked);
    }
    world.resource_mut::<Ground>().doors.unlocked.insert(lock);
    world.resource_mut::<Character>().pack.items.retain(|item| item.opens != Some(lock));
    did(world, lock, DeedKind::Unlocked);
    tell(world, "The key turns, and you leave it in the lock.");
    Ok(())
}

/// Lets go of what is known of buildings that have burnt or been pulled down, since another will stand there.
pub(crate) fn forget_fallen(world: &mut World) {
    let has_fallen = |place: &PlaceId| match *place {
        PlaceId::Building(city, id) => {
            crate::town(world, city).and_then(|town| town.building(id)).is_none_or(|it| it.is_wrecked())
        }
        PlaceId::Dungeon(_) => false,
    };
    let kept = world.resource::<Ground>().interiors.kept().iter();
    let fallen: Vec<_> = kept
        .filter(|(place, _)| has_fallen(place))
        .map(|(&place, interior)| (place, interior.clone()))
        .collect();
    for (place, interior) in fallen {
        world.resource_mut::<Changes>().taken.retain(|thing| thing.place != place);
        let ground = world.resource_mut::<Ground>().into_inner();
        ground.interiors.forget(place);
        for spots in [&mut ground.doors.open, &mut ground.doors.unlocked] {
            spots.retain(|&spot| interior.square(spot).is_none());
        }
    }
}

/// Stairs, doors, and locks that the character has the key to.
pub(crate) fn offer(world: &mut World, here: Spot, offers: &mut Vec<Offer>) {
    Ground::with(world, |ground, world| {
        for to in ground.moves(here, crate::ground::Keys::None).filter(|to| to.floor != here.floor) {
            let label = if to.floor > here.floor { "Go up" } else { "Go down" };
            offers.push(Offer::new(label, "", here, Action::Climb(to.floor)));
        }
        for at in Area::around(here.tile, 1).iter().map(|tile| tile.on(here.floor)).filter(|&at| at != here) {
            let (label, handling) = match (ground.is_locked(at), ground.doors.open.contains(&at)) {
                _ if !can_reach(ground, here, at) => continue,
                (true, _) if has_key(world, at) => ("Unlock", Handling::Unlock(at)),
                (false, _) if ground.passage(at) != Some(Passage::Door) => continue,
                (false, true) => ("Close the door", Handling::Close(at)),
                (false, false) => ("Open the door", Handling::Open(at)),
                (true, _) => continue,
            };
            offers.push(Offer::new(label, "", at, Action::Handle(handling)));
        }
    });
}
