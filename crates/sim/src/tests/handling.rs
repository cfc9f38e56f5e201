//! Going indoors: doors, stairs, sight, and things that stay as they were left.

use burgage_chunk::PlaceId;
use burgage_content::schema::{Nature, Passage, Purpose};
use burgage_detail::{Interior, Node};
use burgage_grid::{Coord, Floor, Spot};
use burgage_layout::{Building, Condition, Part};

use super::*;
use crate::{city::Fabric, ground::Ground, things::things_at};

fn here(world: &World) -> Spot {
    world.resource::<Character>().at()
}

fn reloaded(world: &World) -> World {
    let content = Content::built_in();
    let bytes = content.with_names(|| rmp_serde::to_vec_named(&snapshot(world))).unwrap();
    resume(&content.with_names(|| rmp_serde::from_slice(&bytes)).unwrap())
}

/// The ordinary homes of the character's city, the nearest first.
fn homes(world: &World) -> Vec<(PlaceId, Arc<Building>, Arc<Interior>)> {
    let (city, sources) = (largest(world), sources(world));
    let is_home = |building: &&Arc<Building>| {
        let kind = &sources.content.buildings[building.kind];
        kind.beds > 0 && kind.estate.is_none() && !building.has_strongbox
    };
    let mut homes: Vec<_> = (town(world, city).unwrap().buildings().filter(is_home))
        .map(|building| (PlaceId::Building(city, building.id), building.clone()))
        .filter_map(|(place, building)| Some((place, building, sources.interior(place)?)))
        .collect();
    homes.sort_by_key(|home| home.1.doors[0].steps_to(here(world).tile));
    homes
}

/// Sets the character down beside the first detail that suits and is under no lock.
fn go_to(world: &mut World, suits: impl Fn(&Node) -> bool) -> (ThingId, Spot) {
    let mut things = homes(world).into_iter().filter(|home| home.2.locks().next().is_none()).flat_map(
        |(place, _, interior)| {
            let found = interior.nodes().filter(|(_, node)| suits(node));
            found.map(|(node, found)| (ThingId { place, node }, found.at)).collect::<Vec<_>>()
        },
    );
    let (thing, at) = things.next().unwrap();
    let beside = Ground::with(world, |ground, _| {
        at.tile.neighbours4().map(|tile| tile.on(at.floor)).into_iter().find(|&spot| ground.is_open(spot))
    });
    crate::character::put(world, beside.unwrap());
    (thing, at)
}

#[test]
fn a_room_is_seen_only_through_an_open_door_and_is_then_remembered() {
    let mut world = played();
    let (_, home, _) = homes(&world).remove(0);
    let (door, inward) = (Spot::from(home.doors[0]), home.facing.opposite());
    let is_seen = |world: &World| world.resource::<Sight>().sees(door.step(inward));
    act(&mut world, Action::WalkTo(door.step(home.facing))).unwrap();
    assert!(!is_seen(&world) && !world.resource::<Memory>().holds(door.step(inward)));
    act(&mut world, Action::Handle(Handling::Open(door))).unwrap();
    assert!(is_seen(&world) && is_seen(&reloaded(&world)));
    act(&mut world, Action::Handle(Handling::Close(door))).unwrap();
    assert!(!is_seen(&world) && reloaded(&world).resource::<Memory>().holds(door.step(inward)));
}

#[test]
fn the_character_walks_from_the_street_to_another_floor_and_only_by_stairs() {
    let (mut world, content) = (played(), Content::built_in());
    assert_eq!(act(&mut world, Action::Climb(Floor(1))), Err(Refusal::NoStairs));
    let landing = homes(&world).iter().find_map(|(_, _, interior)| {
        let is_stair = |object| content.tiles[object].passage.is_some_and(|passage| passage != Passage::Door);
        let mut stairs = interior.squares().filter(|(_, square)| square.object.is_some_and(is_stair));
        stairs.find(|(spot, _)| spot.floor != Floor::GROUND && interior.locks().next().is_none())
    });
    let (landing, _) = landing.unwrap();
    act(&mut world, Action::WalkTo(landing)).unwrap();
    pass_days(&mut world, 1);
    assert_eq!(here(&reloaded(&world)), landing);
}

#[test]
fn what_is_taken_stays_gone_and_what_is_put_down_stays_there() {
    let (mut world, content) = (played(), Content::built_in());
    let is_loose = |node: &Node| {
        let detail = &content.details[node.kind];
        detail.nature == Nature::Item && detail.uses.is_empty() && node.hold == Some(burgage_detail::Hold::On)
    };
    let (thing, from) = go_to(&mut world, is_loose);
    let finds = |world: &World, at| things_at(world, &sources(world), at);
    let index = finds(&world, from).iter().position(|find| find.thing == Some(thing)).unwrap();
    let item = finds(&world, from)[index].item;
    act(&mut world, Action::Handle(Handling::Take(from, index))).unwrap();
    assert_eq!(item.owner, Some(thing.place));

    let (_, chest) = go_to(&mut world, |node| content.details[node.kind].serves(Purpose::Container));
    let carried = world.resource::<Character>().pack.items.iter().position(|other| *other == item).unwrap();
    act(&mut world, Action::Handle(Handling::Put { item: carried, count: 1, at: chest })).unwrap();
    pass_days(&mut world, 3);
    let world = reloaded(&world);
    assert!(finds(&world, from).iter().all(|find| find.thing != Some(thing)));
    assert_eq!(finds(&world, chest).last(), Some(&Find { item, thing: None }));
    assert_eq!(chain(&world, &sources(&world), thing), None);
}

#[test]
fn goods_and_coin_indoors_come_out_of_the_city() {
    let (mut world, content) = (played(), Content::built_in());
    let (city, before) = (largest(&world), world.resource::<Character>().pack.clone());
    let stocked: Vec<_> =
        report(&world, city).unwrap().goods.iter().filter(|it| it.stock > 0).map(|it| it.good).collect();
    let (_, store) = go_to(&mut world, |node| {
        content.details[node.kind].nature == Nature::Item
            && node.good.is_some_and(|good| stocked.contains(&good))
    });
    act(&mut world, Action::Handle(Handling::TakeAll(store))).unwrap();
    let (_, savings) = go_to(&mut world, |node| content.details[node.kind].serves(Purpose::Coin));
    act(&mut world, Action::Handle(Handling::TakeAll(savings))).unwrap();
    let pack = &world.resource::<Character>().pack;
    assert!(pack.purse > before.purse && pack.items.iter().any(|item| matches!(item.what, Ware::Good(_))));
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn nothing_is_handled_from_afar() {
    let mut world = played();
    let far = here(&world).tile.offset(2, 0).into();
    assert_eq!(act(&mut world, Action::Handle(Handling::TakeAll(far))), Err(Refusal::OutOfReach));
}

#[test]
fn a_house_that_was_entered_is_kept_until_it_burns() {
    let mut world = played();
    let (place, home, _) = homes(&world).remove(0);
    let inside = home.doors[0].step(home.facing.opposite());
    assert_eq!(home.footprint.get(inside), Some(Part::Room));
    act(&mut world, Action::WalkTo(inside.into())).unwrap();
    assert!(sources(&reloaded(&world)).interiors.kept().contains_key(&place));
    let city = largest(&world);
    edit::<Fabric>(&mut world, city).alter().set_condition(home.id, Condition::Burnt, GROWN.turn());
    pass_days(&mut world, 1);
    assert!(!sources(&world).interiors.kept().contains_key(&place));
}

#[test]
fn the_spatula_is_traced_from_the_hand_of_a_cook_to_the_town() {
    let (world, content) = (resume(&GROWN), Content::built_in());
    let (city, sources, spatula) =
        (largest(&world), sources(&world), content.details.find("spatula").unwrap());
    let places = town(&world, city).unwrap().buildings().map(|building| PlaceId::Building(city, building.id));
    let chains: Vec<_> = (places.filter_map(|place| Some((place, sources.interior(place)?))))
        .filter_map(|(place, interior)| {
            let (node, _) = interior.nodes().find(|(_, node)| node.kind == spatula)?;
            chain(&world, &sources, ThingId { place, node }).map(|chain| chain.to_string())
        })
        .collect();
    let is_whole = |chain: &String| {
        let (holder, rest) =
            chain.strip_prefix("spatula, held by ")?.split_once(" the cook, in the kitchen of ")?;
        let is_named = holder.starts_with(char::is_uppercase);
        (is_named && rest.split(", ").count() == 3 && rest.ends_with(&GROWN.atlas.site(city).name.text))
            .then_some(())
    };
    assert!(chains.iter().any(|chain| is_whole(chain).is_some()), "{chains:?}");
}
