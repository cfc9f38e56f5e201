//! Going indoors: doors, stairs, sight, and things that stay as they were left.

use burgage_content::schema::Nature;
use burgage_detail::{Hold, Interior, Node};

use super::*;
use crate::{
    things::{Find, things_at},
    view::chain,
};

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
    let (city, sources) = (largest(world), sources(world));
    let places =
        town(world, city).unwrap().buildings().map(|it| (PlaceId::Building(city, it.id), it.clone()));
    let others: Vec<_> =
        places.filter_map(|(place, it)| Some((place, it, sources.interior(place)?))).collect();
    let mut unlocked = homes(world).into_iter().chain(others).filter(|home| home.2.locks().next().is_none());
    let found = unlocked.find_map(|(place, _, interior)| {
        interior.nodes().find(|(_, node)| suits(node)).map(|(node, it)| (ThingId { place, node }, it.at))
    });
    let (thing, at) = found.unwrap();
    stand_beside(world, at);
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
        detail.nature == Nature::Item && detail.uses.is_empty() && node.hold == Some(Hold::On)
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
    assert_eq!(chain(&world, &sources(&world), thing, |_| None), None);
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
fn an_offer_is_accepted_by_its_id_or_by_the_start_of_its_label() {
    let mut world = played();
    let (_, home, _) = homes(&world).remove(0);
    put(&mut world, home.doors[0].step(home.facing).into());
    world.resource_mut::<TileMap>().doors.open.clear();
    let door = offers(&world).into_iter().find(|offer| offer.id.as_str() == "open_door").unwrap().at;
    for name in ["open_door", "OPEN the d"] {
        let mut world = resume(&snapshot(&world));
        act(&mut world, Action::Accept(name.to_owned())).unwrap();
        assert!(is_door_open(&world, door), "{name}");
    }
    let part_of_id = "open_d".to_owned();
    assert_eq!(act(&mut world, Action::Accept(part_of_id.clone())), Err(Refusal::NotOffered(part_of_id)));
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
    let (city, turn) = (largest(&world), GROWN.economy.clock.turn());
    edit_buildings(&mut world, city).alter().set_condition(home.id, Condition::Burnt, turn);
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
            chain(&world, &sources, ThingId { place, node }, |it| {
                person(&world, burgage_folk::stationed(&world, it)?)
            })
            .map(|chain| chain.to_string())
        })
        .collect();
    let is_whole = |(holder, rest): (&str, &str)| {
        holder.starts_with(char::is_uppercase)
            && rest.split(", ").count() == 3
            && rest.ends_with(&world.atlas().site(city).name.text)
    };
    let held = chains.iter().filter_map(|chain| chain.strip_prefix("spatula, held by "));
    let mut by_cooks = held.filter_map(|rest| rest.split_once(" the cook, in the kitchen of "));
    assert!(by_cooks.any(is_whole), "{chains:?}");
}
