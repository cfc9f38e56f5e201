//! Each thing that a thief can try.

use burgage_actors::Ears;

use super::*;

fn give(world: &mut World, tool: &str) {
    let content = Content::built_in();
    let item = Item::new(Ware::Thing(content.details.require(tool).unwrap()), 1);
    world.resource_mut::<Character>().pack.add(item, &content);
}

#[test]
fn a_stone_draws_a_guard_only_if_he_is_inside_its_ring() {
    for tiles in [5, 6] {
        let mut stage = Stage::new();
        stage.stand(7);
        let landing = stage.ahead(tiles);
        thieve(&mut stage.world, Thieving::Throw(landing.tile)).unwrap();
        let noise = take_noises_to_draw(&mut stage.world)[0];
        assert_eq!(Ears::default().hear(noise, stage.guard.at, tile_map(&stage.world)), tiles == 5);
        stage.slip_away();
        wait(&mut stage.world, 14);
        assert_eq!(stage.now().at.is_beside(landing), tiles == 5);
        let far = Tile::new(i32::MAX, i32::MIN);
        assert_eq!(thieve(&mut stage.world, Thieving::Throw(far)), Err(Refusal::OutOfReach));
    }
}

#[test]
fn a_guard_is_robbed_or_knocked_out_only_from_behind_and_wakes_to_search() {
    let mut stage = Stage::new();
    let at = stage.guard.at;
    stage.stand(1);
    assert_eq!(thieve(&mut stage.world, Thieving::KnockOut(at)), Err(Refusal::NotBehind));
    stage.stand(-1);
    thieve(&mut stage.world, Thieving::KnockOut(at)).unwrap();
    thieve(&mut stage.world, Thieving::PickPocket(at)).unwrap();
    let key = stage.world.resource::<Character>().pack.items.iter().find_map(|item| item.opens).unwrap();
    assert!(tile_map(&stage.world).is_locked(key));
    stage.slip_away();
    assert_eq!(stage.follow(), [Alert::Stunned, Alert::Searching, Alert::Calm]);
    assert!(!stage.is_wanted());
}

#[test]
fn a_hidden_thief_is_passed_by_unless_the_guard_saw_them_hide() {
    for is_seen_hiding in [false, true] {
        let mut stage = Stage::new();
        // Something to hide in is wherever he happens to be looking.
        let nook = stage.ahead(3);
        let tiles = tile_map(&stage.world).get(nook).top();
        stage.world =
            resume_with(&snapshot(&stage.world), |content| content.stealth.thief.hiding_tiles.push(tiles));
        stage.stand(3);
        wait(&mut stage.world, is_seen_hiding.into());
        thieve(&mut stage.world, Thieving::Hide(nook)).unwrap();
        wait(&mut stage.world, 90);
        assert_eq!(arrest(&stage.world).is_some(), is_seen_hiding);
    }
}

#[test]
fn deft_fingers_and_lockpicks_open_a_lock_in_fewer_tries_and_a_crowbar_in_one() {
    let tries = |deftness: u8, tool: Option<&str>, trick: fn(Spot) -> Thieving| {
        let Stage { mut world, mark, .. } = Stage::new();
        keep_guards(&mut world, |_| false);
        let mut character = world.resource_mut::<Character>();
        character.persona.ranks[Attribute::Deftness as usize] = deftness;
        character.pack.items.retain(|item| !item.what.serves(Purpose::Lockpick, &Content::built_in()));
        tool.into_iter().for_each(|tool| give(&mut world, tool));
        let locks = sources(&world).interior(mark.place).unwrap();
        let (lock, _) = locks.locks().max_by_key(|(_, lock)| lock.difficulty).unwrap();
        let beside = Dir::CARDINAL.map(|dir| lock.step(dir)).into_iter().find(|&spot| is_open(&world, spot));
        put(&mut world, beside.unwrap());
        let tries = (0..99).take_while(|_| thieve(&mut world, trick(lock)).is_ok()).count();
        is_unlocked(&world, lock).then_some(tries)
    };
    assert_eq!((tries(1, None, Thieving::Pick), tries(1, None, Thieving::Force)), (None, None));
    let [clumsy, deft] = [1, 5].map(|deftness| tries(deftness, Some("lockpick"), Thieving::Pick).unwrap());
    assert!(deft < clumsy && deft < tries(5, None, Thieving::Pick).unwrap());
    assert_eq!(tries(1, Some("crowbar"), Thieving::Force), Some(1));
}

#[test]
fn ivy_and_windows_are_quick_and_quiet_and_a_bare_wall_is_so_only_with_a_rope() {
    let Stage { mut world, mark, .. } = Stage::new();
    keep_guards(&mut world, |_| false);
    let climb = |world: &mut World, from: Tile, dir: Dir| {
        put(world, from.into());
        let before = world.clock().seconds();
        thieve(world, Thieving::Clamber(dir)).ok()?;
        assert_eq!(here(world), along(from.into(), dir, 2));
        Some(((world.clock().seconds() - before) / 30, take_noises_to_draw(world).len()))
    };
    let ways = [Way::Climb, Way::Window].map(|kind| way_in(&mark, kind));
    for way in ways {
        assert_eq!(climb(&mut world, way.outside(), way.inward), Some((2, 0)));
    }
    let (ivy, inward) = (ways[0].outside(), ways[0].inward);
    assert_eq!(climb(&mut world, ivy.step(inward.turned(2)), inward), Some((6, 1)));
    give(&mut world, "rope");
    assert_eq!(climb(&mut world, ivy.step(inward.turned(2)), inward), Some((2, 0)));
    assert_eq!(climb(&mut world, ivy, inward.turned(1)), None);
}

#[test]
fn a_peek_shows_what_is_behind_a_door_and_takes_no_time() {
    let Stage { mut world, mark, .. } = Stage::new();
    let door = way_in(&mark, Way::Door);
    put(&mut world, door.outside().into());
    world.resource_mut::<Character>().facing = door.inward;
    survey(&mut world);
    let (before, sees_in) =
        (world.clock(), |world: &World| world.resource::<Sight>().sees(door.inside().into()));
    assert!(!sees_in(&world));
    thieve(&mut world, Thieving::Peek).unwrap();
    assert!(sees_in(&world) && world.clock() == before && !is_door_open(&world, door.tile.into()));
    act(&mut world, Action::Step(door.inward.opposite())).unwrap();
    assert!(!sees_in(&world));
}

#[test]
fn a_picked_pocket_names_the_thief_only_if_somebody_sees_or_feels_it() {
    let mut world = played();
    wait(&mut world, 1);
    world.resource_mut::<Character>().persona.ranks[Attribute::Deftness as usize] = 5;
    let (start, city) = (snapshot(&world), largest(&world));
    let everybody = figures(&world).into_iter();
    let people = everybody.filter(|it| matches!(it.who, Who::Person(_)) && it.pose == Pose::Standing);
    let (mut witnessed, mut unwitnessed) = (0, 0);
    for person in people.take(40) {
        let (mut world, behind) = (resume(&start), person.at.step(person.facing.opposite()));
        put(&mut world, behind);
        let savings = purse(&world);
        if !is_open(&world, behind) || thieve(&mut world, Thieving::PickPocket(person.at)).is_err() {
            continue;
        }
        let is_seen = !exposure(&world).unwrap().onlookers.is_empty() || is_watched(&world, behind);
        let is_felt = purse(&world) == savings;
        assert_eq!((is_wanted(&world, city), audit(&world)), (is_seen || is_felt, Ok(())));
        (witnessed, unwitnessed) =
            (witnessed + i32::from(is_seen), unwitnessed + i32::from(!is_seen && !is_felt));
        if witnessed > 0 && unwitnessed > 0 {
            return;
        }
    }
    panic!("{witnessed} thefts were seen and {unwitnessed} were not");
}
