//! Walking, travelling, and being built on.

use burgage_chunk::TileCache;

use super::*;

fn place(world: &World) -> Tile {
    world.resource::<Character>().tile
}

fn is_open(world: &World, tile: Tile) -> bool {
    TileCache::default().get(&sources(world), tile).is_walkable(&Content::built_in())
}

#[test]
fn the_character_can_start_in_any_city_and_travel_to_the_next() {
    for city in city_ids(&resume(&GROWN)) {
        let mut world = resume(&GROWN);
        act(&mut world, Action::Arrive(city)).unwrap();
        assert!(is_open(&world, place(&world)));
        assert_eq!(act(&mut world, Action::Arrive(city)), Err(Refusal::HasCharacter));

        let (next, left) =
            (CityId((city.0 + 1) % world.atlas().sites.len() as u32), GROWN.economy.clock.days());
        act(&mut world, Action::Travel(next)).unwrap();
        assert!(place(&world).steps_to(world.atlas().site(next).centre) < 8);
        assert!(is_open(&world, place(&world)));
        assert!(world.clock().days() > left + 0.2);
        assert!((8..18).contains(&(world.clock().second_of_day() / 3600)), "they arrive by day");
    }
}

#[test]
fn a_step_takes_time_unless_it_is_blocked() {
    let mut blocked = 0;
    for dir in Dir::ALL {
        let mut world = played();
        for _ in 0..40 {
            let (from, then) = (place(&world), world.clock().second_of_day());
            let outcome = act(&mut world, Action::Step(dir));
            let took = world.clock().second_of_day() - then;
            if outcome.is_err() {
                assert!(matches!(outcome, Err(Refusal::Blocked(_))) && (place(&world), took) == (from, 0));
                blocked += 1;
                break;
            }
            assert!(place(&world) == from.step(dir) && took >= 30);
        }
        assert!(is_open(&world, place(&world)));
    }
    assert!(blocked > 0);
}

#[test]
fn the_character_steps_out_of_a_rising_wall() {
    let (mut later, city) = (resume(&NEW), CityId(0));
    pass_days(&mut later, 150);
    let mut world = resume(&NEW);
    let first_new = town(&later, city).unwrap().buildings().find(|it| it.begun > 0 && it.is_finished());
    let is_new_wall = |&tile: &Tile| !is_open(&later, tile) && is_open(&world, tile);
    let wall = first_new.unwrap().bounds.iter().find(is_new_wall).unwrap();

    act(&mut world, Action::Arrive(city)).unwrap();
    world.resource_mut::<Character>().tile = wall;
    pass_days(&mut world, 150);
    assert!(place(&world) != wall && is_open(&world, place(&world)));
}

#[test]
fn looking_at_a_town_changes_nothing() {
    let (mut watched, mut unseen) = (resume(&GROWN), resume(&GROWN));
    let mut walkers = 0;
    for day in 0..120 {
        let city = CityId(day % watched.atlas().sites.len() as u32);
        let (town, days) = (town(&watched, city).unwrap(), watched.clock().days());
        if day % 11 == 0 {
            walkers += crowd(&watched, city, town.area(), days, |_| false).len();
        }
        let _ = (summaries(&watched), report(&watched, city), snapshot(&watched));
        let _ = (sources(&watched).chunk(town.centre().cell()), town.as_of(day));
        pass_days(&mut watched, 1);
    }
    pass_days(&mut unseen, 120);
    assert!(walkers > 0);
    assert!(snapshot(&watched) == snapshot(&unseen));
}

#[test]
fn seconds_add_up_to_the_same_turns() {
    let (mut by_turns, mut by_hours) = (resume(&NEW), resume(&NEW));
    pass_days(&mut by_turns, 30);
    (0..30 * 24).for_each(|_| act(&mut by_hours, Action::PassSeconds(3600)).unwrap());
    assert!(snapshot(&by_turns) == snapshot(&by_hours));
}
