//! Walking, travelling, and being built on.

use burgage_chunk::TileCache;
use burgage_grid::{Coord, Dir, Tile};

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

        let (next, left) = (CityId((city.0 + 1) % GROWN.atlas.sites.len() as u32), GROWN.clock().days());
        act(&mut world, Action::Travel(next)).unwrap();
        assert!(place(&world).steps_to(GROWN.atlas.site(next).centre) < 8 && is_open(&world, place(&world)));
        assert!(world.resource::<Clock>().days() > left + 0.2);
        assert!((8..18).contains(&(world.resource::<Clock>().second_of_day() / 3600)), "they arrive by day");
    }
}

#[test]
fn a_step_takes_time_unless_it_is_blocked() {
    let mut blocked = 0;
    for dir in Dir::ALL {
        let mut world = resume(&GROWN);
        let city = largest(&world);
        act(&mut world, Action::Arrive(city)).unwrap();
        for _ in 0..40 {
            let (from, then) = (place(&world), world.resource::<Clock>().second_of_day());
            let outcome = act(&mut world, Action::Step(dir));
            let took = world.resource::<Clock>().second_of_day() - then;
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
    let first_new =
        town(&later, city).unwrap().buildings().find(|building| building.begun > 0 && building.is_finished());
    let wall = first_new
        .unwrap()
        .bounds
        .iter()
        .find(|&tile| !is_open(&later, tile) && is_open(&resume(&NEW), tile))
        .unwrap();

    let mut world = resume(&NEW);
    act(&mut world, Action::Arrive(city)).unwrap();
    world.resource_mut::<Character>().tile = wall;
    pass_days(&mut world, 150);
    assert!(place(&world) != wall && is_open(&world, place(&world)));
}
