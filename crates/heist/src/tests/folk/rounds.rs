//! Where townsfolk go in a day, and how they move near the character.

use burgage_actors::KnockOut;
use burgage_detail::Hold;
use burgage_folk::{Glance, Shortlist, pick_pocket, pocket, rounds, stationed};

use super::{gatherings::gatherings, *};

const STEPS_A_DAY: i32 = 2880;

fn today_at(world: &World, hour: f64) -> f64 {
    f64::from(world.clock().turn()) + hour / 24.0
}

/// The character stands in the door of the busiest tavern, or else of the oldest home.
fn block_a_door(world: &mut World, city: CityId) -> Spot {
    let (town, content) = (town(world, city).unwrap(), Content::built_in());
    let in_use = || town.buildings().filter(|building| building.is_finished() && !building.is_wrecked());
    let tavern = in_use().find(|building| content.people.taverns.contains(&building.kind));
    let door = tavern.or_else(|| in_use().find(|it| content.buildings[it.kind].beds > 0)).unwrap().doors[0];
    put(world, door.into());
    door.into()
}

#[test]
fn every_round_can_be_walked_from_bed_to_work_and_back() {
    let (mut climbs, mut abed, mut sleepers, mut seated, mut holding) = (0, 0, 0, 0, 0);
    for world in worlds() {
        let city = largest(&world);
        let day = Register::of(&world).day(city, Tick::now(&world).day).unwrap();
        let sample: Vec<_> =
            day.people().step_by(5).map(|(number, id)| (number, person(&world, id).unwrap())).collect();
        let tiles = tile_map(&world);
        for (number, person) in sample {
            let steps: Vec<_> = (0..STEPS_A_DAY).map(|step| day.posture(number, step)).collect();
            for pair in steps.windows(2).filter(|pair| pair[0].at != pair[1].at) {
                let is_a_move = tiles.moves(pair[0].at, Keys::All).any(|to| to == pair[1].at);
                assert!(is_a_move, "{person:?} cannot go from {:?} to {:?}", pair[0], pair[1]);
                climbs += usize::from(pair[0].at.floor != pair[1].at.floor);
            }
            let (first, last) = (steps[0], steps[steps.len() - 1]);
            assert!(first.at == last.at && last.within == person.home, "{person:?} is not home");
            assert!(matches!(last.pose, Pose::Abed | Pose::Lying));
            assert_eq!(last.pose == Pose::Abed, tiles.serves(last.at, Purpose::Bed));
            // Unloading a cart takes the place of the rest of the day's work.
            let unloads = steps.iter().any(|it| it.doing == Doing::Unload);
            if let Some(building) = person.job.workplace().filter(|_| !unloads) {
                let lot =
                    tiles.sources().building(PlaceId::Building(city, building)).unwrap().footprint.area();
                let at_work = steps.iter().filter(|it| it.doing == Doing::Work && lot.contains(it.at.tile));
                let worked = at_work.count();
                assert!(
                    worked > 5 * 120,
                    "{person:?}, of {:?}, works {worked} steps at {lot:?}: {:?}",
                    first.at,
                    day.engagements(number).collect::<Vec<_>>()
                );
            }
            (sleepers, abed) = (sleepers + 1, abed + usize::from(last.pose == Pose::Abed));
            seated += usize::from(steps.iter().any(|it| it.pose == Pose::Sitting));
            holding += usize::from(steps.iter().any(|it| it.held.is_some()));
        }
    }
    assert!(abed * 10 > sleepers * 8, "{abed} of {sleepers} have a bed");
    assert!(climbs > 0 && seated > 0 && holding > 0, "{climbs} {seated} {holding}");
}

#[test]
fn a_station_is_kept_by_a_real_worker_who_holds_what_it_holds() {
    let (world, mut kept) = (resume(&GROWN), 0);
    let (city, sources, now) = (largest(&world), sources(&world), world.clock().days());
    let day = Register::of(&world).day(city, Tick::now(&world).day).unwrap();
    for building in town(&world, city).unwrap().buildings() {
        let place = PlaceId::Building(city, building.id);
        let Some(interior) = sources.interior(place) else { continue };
        for (node, station) in interior.having(&sources.content, Purpose::Work) {
            let Some(id) = stationed(&world, ThingId { place, node }) else { continue };
            let keeper = person(&world, id).unwrap();
            let drawn = rounds(&world, city, now).unwrap().stationed(&world, ThingId { place, node }, now);
            assert_eq!(drawn.map(|it| it.id), Some(id));
            if keeper.job.workplace() == Some(building.id) {
                assert_eq!(keeper.trade, sources.content.details[station.kind].name);
                let in_hand = interior.children(node).find(|(_, it)| it.hold == Some(Hold::Hand));
                let mut steps = (0..STEPS_A_DAY).map(|step| day.posture(day.find(id).unwrap(), step));
                let there = steps.find(|it| it.at == station.at && it.doing == Doing::Work && !it.is_walking);
                let there =
                    there.unwrap_or_else(|| panic!("{keeper:?} is never at {station:?} of {building:?}"));
                assert_eq!(there.held.map(|held| held.0), in_hand.map(|(_, item)| item.kind));
                kept += 1;
            } else {
                assert_eq!(keeper.home, Some(building.id));
            }
        }
    }
    assert!(kept > 20, "{kept}");
}

#[test]
fn people_are_out_and_talking_from_morning_to_night() {
    for world in worlds() {
        let city = largest(&world);
        let (area, count) = (town(&world, city).unwrap().area(), people(&world, city).len());
        let outdoors = |hour| crowd(&world, city, area, today_at(&world, hour), |_| false).len();
        for hour in (7..=20).map(f64::from) {
            let pairs = gatherings(&world, city, today_at(&world, hour)).len();
            let out = outdoors(hour);
            assert!(out * 12 > count && pairs > 0, "at {hour}: {out} of {count}, {pairs}");
        }
        assert!(outdoors(27.5) * 100 <= count);
    }
}

#[test]
fn a_shortlist_gives_the_whole_crowd_for_as_long_as_it_is_fresh() {
    for (world, shows_insides) in worlds().zip([false, true].into_iter().cycle()) {
        let (city, noon) = (largest(&world), today_at(&world, 12.0));
        let area = Area::around(town(&world, city).unwrap().centre(), 30);
        let (rounds, glance) =
            (rounds(&world, city, noon).unwrap(), |days| Glance::new(&world, area, days, shows_insides));
        let shortlist = Shortlist::new(rounds.clone(), glance(noon));
        let moments = (0..).map(|half| noon + f64::from(half) / 2.0 / f64::from(STEPS_A_DAY));
        let fresh: Vec<_> = moments.take_while(|&days| shortlist.is_fresh(&rounds, glance(days))).collect();
        assert!(fresh.len() > 10);
        for days in fresh {
            let everybody = rounds.crowd(&world, area, days, |_| shows_insides);
            assert!(!everybody.is_empty());
            assert_eq!(shortlist.crowd(&world, area, days, |_| shows_insides), everybody);
        }
    }
}

#[test]
fn carters_unload_beside_a_load_when_it_comes() {
    let (world, mut loads) = (resume(&GROWN), 0);
    let (atlas, tomorrow) = (world.atlas(), world.clock().turn() + 1);
    for load in world.shipments().iter().filter(|load| load.due == tomorrow).take(3) {
        let (now, (place, _, is_afloat)) = (load.arrival() + 0.02, load.position(atlas, load.due.into()));
        let rounds = rounds(&world, load.to, now).unwrap();
        let all = people(&world, load.to).into_iter().map(|id| rounds.whereabouts(&world, id, now).unwrap());
        let mut unloading = all.filter(|it| it.has_arrived && it.day[it.current].doing == Doing::Unload);
        assert!(unloading.any(|it| is_afloat || it.day[it.current].at.centre().distance(place) < 4.0));
        loads += 1;
    }
    assert!(loads > 0);
}

#[test]
fn nobody_jumps_jams_or_is_drawn_twice_though_the_character_stands_in_a_door() {
    for (mut world, hour) in worlds().zip([18, 6, 20, 12]) {
        let city = largest(&world);
        act(&mut world, Action::Arrive(city)).unwrap();
        let door = block_a_door(&mut world, city);
        wait_until(&mut world, hour);
        let (mut last, mut passed, mut handed_over) = (drawn(&world, city), 0, 0);
        let (mut crushed, mut moves, mut talkers) = (0, 0, BTreeSet::new());
        for _ in 0..150 {
            let simulated = BTreeSet::from_iter(townsfolk(&world).iter().map(|it| *it.id));
            wait(&mut world, 1);
            let (now, folk) = (drawn(&world, city), townsfolk(&world));
            assert_eq!(now.len() as u32, populations(&world)[city.index()]);
            if let Some((&id, at)) = now.iter().find(|(id, at)| at.steps_to(last[id]) > 1) {
                let days = world.clock().days();
                let round = rounds(&world, city, days).unwrap().whereabouts(&world, id, days);
                let record = folk.iter().find(|it| *it.id == id).map(|it| it.record());
                panic!("a jump from {:?} to {at:?} by {record:?} at {days}: {round:?}", last[&id]);
            }
            handed_over += folk.iter().filter(|it| !simulated.contains(it.id)).count();
            passed += folk.iter().filter(|it| it.position.at == door).count();
            for walker in folk.iter().filter(|it| it.person.is_walking()) {
                let is_door = tile_map(&world).is_door(walker.position.at);
                assert!(!is_door || is_door_open(&world, walker.position.at));
                let is_shared =
                    folk.iter().any(|it| it.id != walker.id && it.position.at == walker.position.at);
                crushed += usize::from(is_shared && walker.pose.is_awake());
                moves += 1;
            }
            // Nobody is held up for long, unless they have stopped to talk.
            talkers.extend(folk.iter().filter(|it| it.person.is_detained()).map(|it| *it.id));
            let tick = Tick::now(&world);
            let day = Register::of(&world).day(city, tick.day).unwrap();
            for it in folk.iter().filter(|it| !talkers.contains(it.id)) {
                assert!(it.position.at.steps_to(day.posture(day.find(*it.id).unwrap(), tick.step).at) <= 6);
            }
            last = now;
        }
        assert!(passed > 0 && handed_over > 0, "{passed} {handed_over}");
        assert!(crushed * 10 < moves, "{crushed} of {moves} moves were onto somebody");
        assert!(Dir::CARDINAL.into_iter().any(|dir| act(&mut world, Action::Step(dir)).is_ok()));
    }
}

#[test]
fn neither_looking_nor_saving_changes_what_townsfolk_do() {
    let (mut plain, mut watched) = (played(), played());
    let city = largest(&plain);
    for (round, hour) in [9, 19, 23, 0].into_iter().enumerate() {
        for world in [&mut plain, &mut watched] {
            wait_until(world, hour);
            // Dealings in the market must not change who is at work today.
            edit::<Market>(world, city).iter_mut().for_each(|(_, stall)| stall.dearness /= 2.0);
        }
        for step in 0..30 {
            drawn(&watched, city);
            gatherings(&watched, city, today_at(&watched, f64::from(step)));
            if step == 10 + round as u32 {
                watched = reloaded(&watched);
            }
            let dir = Dir::ALL[(step as usize / 4 + round) % 8];
            assert_eq!(act(&mut plain, Action::Step(dir)), act(&mut watched, Action::Step(dir)));
        }
        assert_eq!(drawn(&plain, city), drawn(&watched, city));
    }
    assert!(snapshot(&plain) == snapshot(&watched));
}

#[test]
fn somebody_who_is_robbed_and_knocked_out_remembers_it_and_goes_back_to_their_round() {
    let mut world = played();
    wait_until(&mut world, 10);
    let (city, at) = (largest(&world), here(&world));
    let mut walkers = townsfolk(&world).into_iter().filter(|it| it.is_near(at, 20) && it.person.is_walking());
    let (entity, id, fell) =
        walkers.find(|it| pocket(&world, *it.id) > 0).map(|it| (it.entity, *it.id, it.position.at)).unwrap();
    let purse = edit::<Coffers>(&mut world, city).purse;
    let coin = pick_pocket(&mut world, id);
    assert_eq!(edit::<Coffers>(&mut world, city).purse + coin, purse);
    assert_eq!((pick_pocket(&mut world, id), person(&world, id).unwrap().mood.cause), (0, Cause::Robbed));

    world.trigger(KnockOut { entity, steps: 20 });
    world.flush();
    for _ in 0..20 {
        wait(&mut world, 1);
        assert_eq!(world.get::<Position>(entity).unwrap().at, fell);
        assert!(!world.get::<Pose>(entity).unwrap().is_awake());
    }
    let is_back = (0..400).any(|_| {
        wait(&mut world, 1);
        let (now, victim) = (Tick::now(&world), world.get::<Position>(entity));
        let day = Register::of(&world).day(city, now.day).unwrap();
        victim.is_none_or(|it| it.at == day.posture(day.find(id).unwrap(), now.step).at)
    });
    assert!(is_back && person(&world, id).unwrap().mood.cause == Cause::Struck);
}

#[test]
fn a_market_day_and_a_feast_fill_the_square() {
    use burgage_economy::Gathering;
    for world in worlds() {
        let city = largest(&world);
        let (view, square) = (world.city(city).unwrap(), Area::around(world.atlas().site(city).centre, 32));
        let throng = |gathering: Option<Gathering>| {
            let is_dry = |&turn: &u32| {
                (6..14).all(|hour| {
                    !burgage_economy::Sky::over(
                        &world,
                        square.centre().cell(),
                        f64::from(turn) + f64::from(hour) / 24.0,
                    )
                    .is_wet()
                })
            };
            let day = (world.clock().turn()..)
                .take(1000)
                .filter(is_dry)
                .find(|&turn| view.gathering(turn) == gathering)?;
            let at = |hour: f64| {
                burgage_folk::crowd(&world, city, square, f64::from(day) + hour / 24.0, |_| false).len()
            };
            Some(at(10.0) + at(13.5))
        };
        let [usual, market, feast] = [None, Some(Gathering::Market), Some(Gathering::Feast)].map(throng);
        println!("{usual:?} {market:?} {feast:?}");
        let half_as_many_again = usual.map(|usual| usual * 3 / 2);
        assert!(
            market >= half_as_many_again && feast >= half_as_many_again,
            "{usual:?} {market:?} {feast:?}"
        );
    }
}
