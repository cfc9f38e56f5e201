//! Speaking to townsfolk and travellers.

use burgage_folk::Attitude;

use super::*;
use crate::{
    action::{Question, Sought},
    asking::interlocutor,
    roads::travellers,
    spending::fence,
    view::{dossiers, landmarks},
};

/// Puts the character beside the nearest person to a spot who is awake and in the street.
fn accost(world: &mut World, near: Spot) -> Spot {
    put(world, near);
    act(world, Action::PassSeconds(2 * 3600)).unwrap();
    wait(world, 1);
    let outdoors = townsfolk(world).into_iter().filter(|it| it.pose.is_awake()).map(|it| it.position.at);
    let at = outdoors
        .filter(|&at| at.floor == Floor::GROUND && !tile_map(world).is_room(at))
        .min_by_key(|at| at.steps_to(near))
        .unwrap();
    stand_beside(world, at);
    at
}

fn ask(world: &mut World, at: Spot, question: Question) -> String {
    take_notices(world);
    act(world, Action::Ask(at, question)).unwrap();
    take_notices(world).join(" ")
}

#[test]
fn every_question_has_an_answer_and_takes_no_time() {
    let mut world = with_purse(100);
    let centre = here(&world);
    let (at, then) = (accost(&mut world, centre), world.clock());
    for (words, question) in interlocutor(&world, at).unwrap().questions {
        let answer = ask(&mut world, at, question);
        assert!(answer.ends_with('\u{201d}') && !answer.contains(['{', '[', '<']), "{words}: {answer}");
    }
    assert_eq!((world.clock(), audit(&world)), (then, Ok(())));
    assert_eq!(
        act(&mut world, Action::Ask(at.tile.offset(9, 9).into(), Question::News)),
        Err(Refusal::NobodyThere)
    );
}

#[test]
fn the_way_to_the_fence_is_true_and_puts_it_on_the_map() {
    let mut world = played();
    let (city, centre) = (largest(&world), here(&world));
    let at = accost(&mut world, centre);
    world.insert_resource(Memory::default());
    let is_on_the_map = |world: &World| landmarks(world).iter().any(|it| it.name == "Fence");
    assert!(!is_on_the_map(&world));
    let answer = ask(&mut world, at, Question::Way(Sought::Fence));
    let way = burgage_atlas::compass(here(&world).tile, fence(&world, city).unwrap().0.tile);
    assert!(is_on_the_map(&world) && (answer.contains(way) || answer.contains("just here")), "{answer}");
}

#[test]
fn a_house_is_unknown_until_a_neighbour_tells_and_only_a_friend_says_where_its_coin_is() {
    let mut world = with_purse(100);
    let city = largest(&world);
    let mark = marks(&world, city).pop().unwrap();
    let PlaceId::Building(_, id) = mark.place else { unreachable!() };
    let notes = |world: &World| {
        dossiers(world, city).into_iter().find(|it| it.name == mark.name).map(|it| it.notes.join(" "))
    };
    world.insert_resource(Memory::default());
    assert_eq!(notes(&world), None);

    let mut neighbours = (0..40).filter_map(|minutes| {
        let mut world = resume(&snapshot(&world));
        act(&mut world, Action::PassSeconds(600 * minutes)).unwrap();
        let at = accost(&mut world, way_in(&mark, Way::Gate).outside().into());
        ask(&mut world, at, Question::House(id)).contains(" keeps ").then_some((world, at))
    });
    let (mut world, at) = neighbours.next().unwrap();
    assert!(notes(&world).unwrap().contains(" keeps ") && !world.resource::<Memory>().holds(mark.vault));
    ask(&mut world, at, Question::Tip);
    assert_eq!(interlocutor(&world, at).unwrap().attitude, Attitude::Friendly);
    ask(&mut world, at, Question::House(id));
    assert!(notes(&world).unwrap().contains("where its coin is kept"));
}

#[test]
fn somebody_who_has_been_struck_remembers_it() {
    let mut world = played();
    let centre = here(&world);
    let at = accost(&mut world, centre);
    let (id, facing) = townsfolk(&world)
        .iter()
        .find(|it| it.position.at == at)
        .map(|it| (*it.id, it.position.facing))
        .unwrap();
    put(&mut world, at.step(facing.opposite()));
    thieve(&mut world, Thieving::KnockOut(at)).unwrap();
    let known = Register::of(&world).acquaintance(id).and_then(|it| it.wronged());
    assert_eq!(known, Some(world.clock().turn()));
}

#[test]
fn a_road_is_never_long_without_travellers_by_day() {
    let (world, mut walked, mut met) = (played(), 0.0, BTreeSet::new());
    for road in world.atlas().routes.iter().filter(|it| it.kind == burgage_atlas::RouteKind::Road) {
        let points =
            (0..road.line.length() as u32).step_by(20).filter_map(|along| road.line.at(along as f32));
        met.extend(
            points.flat_map(|(point, _)| travellers(&world, Tile::containing(point).into())).map(|it| it.at),
        );
        walked += road.line.length();
    }
    assert!(walked > 1000.0 && walked / met.len() as f32 <= 140.0, "{} in {walked} paces", met.len());
}

#[test]
fn few_of_a_town_share_a_name_and_a_trade() {
    let world = resume(&GROWN);
    let all: Vec<_> =
        people(&world, largest(&world)).into_iter().filter_map(|id| person(&world, id)).collect();
    let mut counts = BTreeMap::new();
    all.iter().for_each(|it| *counts.entry(it.titled()).or_insert(0) += 1);
    let sharing: usize = counts.values().filter(|&&count| count > 1).sum();
    println!("{sharing} of {} share", all.len());
    assert!(10 * sharing <= all.len(), "{sharing} of {}", all.len());
}
