//! What lies at a spot, and what taking it would yield. Looking changes nothing.

use burgage_chunk::Sources;
use burgage_content::schema::Nature;
use burgage_detail::{Hold, Interior, Node};

use burgage_history::{Date, EventId, History, Importance};

use super::Dropped;
use crate::{
    character::position,
    marks::lock_name,
    pack::{Item, Ware},
    prelude::*,
    sight::Sight,
};

/// The most of a good that one store gives up, in bulk.
const ARMFUL: u32 = 12;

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

/// What is locked is left out.
pub fn within_reach(world: &World) -> Vec<Store> {
    let Ok(here) = position(world) else { return Vec::new() };
    let tiles = tile_map(world);
    let store = |at: Spot| {
        let (furniture, finds) =
            (tiles.thing(at).and_then(whereabouts), things_at(world, tiles.sources(), at));
        let is_furniture = furniture.is_some();
        let whereabouts = furniture.unwrap_or_else(|| "at hand".to_owned());
        (is_furniture || !finds.is_empty()).then_some(Store { at, whereabouts, is_furniture, finds })
    };
    tiles.reachable_from(here).filter(|&at| !tiles.is_locked(at)).filter_map(store).collect()
}

/// Such as "in the chest". None if nothing can be put in or on it.
pub(super) fn whereabouts(holder: &Detail) -> Option<String> {
    let ways = [(Purpose::Container, "in"), (Purpose::Surface, "on")];
    let (_, word) = ways.into_iter().find(|&(purpose, _)| holder.serves(purpose))?;
    Some(format!("{word} the {}", holder.name))
}

/// What lies at a spot, in or out of furniture, whether or not that is locked.
pub(crate) fn things_at(world: &World, sources: &Sources, at: Spot) -> Vec<Find> {
    let dropped = world.resource::<Dropped>();
    let mut finds = Vec::new();
    if let Some((place, interior)) = sources.place_at(at) {
        for (node, _) in interior.nodes().filter(|(_, node)| node.at == at) {
            let thing = ThingId { place, node };
            let item = item_of(world, &sources.content, thing, &interior);
            finds.extend(item.map(|item| Find { item, thing: Some(thing) }));
        }
    }
    finds.extend(dropped.0.get(&at).into_iter().flatten().map(|&item| Find { item, thing: None }));
    finds
}

/// What taking a detail would yield now. Goods and coin in a town are part of its real stock and savings.
pub(crate) fn item_of(world: &World, content: &Content, thing: ThingId, interior: &Interior) -> Option<Item> {
    let node = interior.node(thing.node);
    let detail = &content.details[node.kind];
    if world.resource::<Taken>().contains(thing) || is_in_hand(node, interior) {
        return None;
    }
    let city = if let PlaceId::Building(city, _) = thing.place { world.city(city) } else { None };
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
    (count > 0).then(|| Item {
        what,
        count,
        owner,
        opens: node.opens,
        relic: provenance(world, thing, interior),
    })
}

/// The first thing in a dungeon's hoard was hidden after the greatest of the oldest events near it.
fn provenance(world: &World, thing: ThingId, interior: &Interior) -> Option<EventId> {
    let PlaceId::Dungeon(id) = thing.place else { return None };
    let (first, _) = interior.children(burgage_detail::hoard(world.content(), interior)?).next()?;
    let (site, events) =
        (world.atlas().dungeon(id), (first == thing.node).then(|| world.resource::<History>().chronicle())?);
    let great = events.filter(|event| event.city() == site.city && event.importance() >= Importance::Great);
    great.min_by_key(|event| std::cmp::Reverse(event.importance())).map(|event| event.id)
}

/// As [`Item::label`], but a key says what it opens.
pub fn label_of(world: &World, item: &Item) -> String {
    item.opens.map_or_else(
        || item.label(world.content()),
        |lock| format!("the key to {}", lock_name(tile_map(world), lock)),
    )
}

/// What is told of a relic.
pub fn legend_of(world: &World, item: &Item) -> Option<String> {
    let event = world.resource::<History>().get(item.relic?)?;
    let text = world.wording().tell(event).text;
    Some(format!(
        "It was hidden in year {}, and a scrap of vellum with it says: \u{201c}{text}\u{201d}",
        Date(event.turn()).year()
    ))
}

/// The furniture in sight that has something in or on it which is worth taking.
pub fn glints(world: &World) -> Vec<Spot> {
    let (content, sight) = (world.content(), world.resource::<Sight>());
    let Some((place, interior)) =
        position(world).ok().and_then(|here| tile_map(world).sources().place_at(here))
    else {
        return Vec::new();
    };
    let precious = interior.nodes().filter(|&(node, it)| {
        content.details[it.kind].worth >= content.stealth.guards.missed_worth
            && sight.sees(it.at)
            && !world.resource::<Taken>().contains(ThingId { place, node })
    });
    let mut spots: Vec<_> = precious
        .filter(|(_, it)| content.details[it.kind].nature == Nature::Item)
        .map(|(_, it)| it.at)
        .collect();
    spots.dedup();
    spots
}

fn is_in_hand(node: &Node, interior: &Interior) -> bool {
    node.hold == Some(Hold::Hand)
        || (node.hold.is_some()
            && node.parent.is_some_and(|parent| is_in_hand(interior.node(parent), interior)))
}
