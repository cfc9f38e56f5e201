//! Light, sight and noise, and what guards do about each thing that a thief can try.

use burgage_content::schema::{Attribute, Purpose};
use burgage_grid::{Area, Coord, Dir, Floor, Spot, Tile};
use burgage_layout::Way;

use super::{burglar, *};
use crate::{
    character::put,
    ground::Ground,
    stealth::{self, Watch, is_wanted},
};

/// Night has fallen on a town with a compound.
static NIGHT: LazyLock<Snapshot> = LazyLock::new(|| {
    let mut world = played();
    thieve(&mut world, Thieving::WaitForDark).unwrap();
    snapshot(&world)
});

/// A compound by night, whose guard of the grounds stands still on a straight stretch of his walk.
struct Stage {
    world: World,
    mark: Mark,
    guard: GuardView,
}

impl Stage {
    fn new() -> Self {
        let mut world = resume(&NIGHT);
        let mark = marks(&world, largest(&world)).into_iter().find(|mark| mark.is_compound).unwrap();
        let id = guards(&world).iter().filter(|guard| guard.post == Some(mark.place)).nth(1).unwrap().id;
        let others = guards(&world).into_iter().filter(|other| other.id != id);
        others.for_each(|other| world.resource_mut::<Watch>().guards[usize::from(other.id.0)].post = None);
        world.resource_mut::<Watch>().guards.retain(|guard| guard.post.is_some());
        for _ in 0..400 {
            let guard = guards(&world).remove(0);
            let line = (-1..=7).map(|tiles| along(guard.at, guard.facing, tiles)).collect::<Vec<_>>();
            let is_clear = |spot: Spot| is_open(&mut world, spot) && stealth::is_private(&world, spot);
            if !guard.facing.is_diagonal()
                && guard.at.steps_to(mark.gate) > 14
                && line.into_iter().all(is_clear)
            {
                assert!(stealth::detain(&mut world, guard.id, guard.at.step(guard.facing), 60));
                return Self { world, mark, guard };
            }
            wait(&mut world, 1);
        }
        panic!("the guard never walks in a straight line");
    }

    /// So many tiles before the guard, or behind him.
    fn ahead(&self, tiles: i32) -> Spot {
        along(self.guard.at, self.guard.facing, tiles)
    }

    fn stand(&mut self, tiles_ahead: i32) {
        let spot = self.ahead(tiles_ahead);
        put(&mut self.world, spot);
        crate::sight::survey(&mut self.world);
    }

    fn now(&self) -> GuardView {
        guards(&self.world).remove(0)
    }

    /// Waits until he is calm or has his thief, and gives the states that he went through.
    fn follow(&mut self) -> Vec<Alert> {
        let mut alerts = vec![self.now().alert];
        for _ in 0..600 {
            wait(&mut self.world, 1);
            alerts.push(self.now().alert);
            alerts.dedup();
            if arrest(&self.world).is_some() || alerts.len() > 1 && self.now().doing == "On his round" {
                break;
            }
        }
        alerts
    }

    fn slip_away(&mut self) {
        let centre = self.world.resource::<Geography>().atlas().site(self.mark.city).centre;
        put(&mut self.world, centre.into());
    }

    fn is_wanted(&self) -> bool {
        is_wanted(&self.world, self.mark.city)
    }
}

fn along(from: Spot, dir: Dir, tiles: i32) -> Spot {
    from.tile.offset(dir.offset().0 * tiles, dir.offset().1 * tiles).on(from.floor)
}

fn is_open(world: &mut World, spot: Spot) -> bool {
    Ground::with(world, |ground, _| ground.is_open(spot) && !ground.blocks_sight(spot))
}

fn thieve(world: &mut World, trick: Thieving) -> Result<(), Refusal> {
    act(world, Action::Thieve(trick))
}

fn give(world: &mut World, tool: &str) {
    let content = Content::built_in();
    let item = Item::new(Ware::Thing(content.details.require(tool).unwrap()), 1);
    world.resource_mut::<Character>().pack.add(item, &content);
}

#[test]
fn streets_have_pools_of_light_with_dark_between_and_a_cellar_is_dark_at_noon() {
    let mut world = resume(&NIGHT);
    let (rules, area) =
        (&Content::built_in().stealth.light, Area::around(world.resource::<Character>().tile, 30));
    let night = lightmap(&mut world, area, Floor::GROUND, 0.0, |_| true);
    let dark = area.iter().filter(|&tile| night.at(tile).brightness(rules) == Brightness::Dark).count();
    assert!(
        (area.len() / 3..area.len() * 19 / 20).contains(&dark),
        "{dark} of {} tiles are dark",
        area.len()
    );
    let posts: Vec<_> =
        lamps_in(&mut world, area, Floor::GROUND).into_iter().filter(|lamp| !lamp.is_furnishing).collect();
    assert!(posts.len() >= 8);
    for lamp in posts {
        assert_eq!(night.at(lamp.at.tile).brightness(rules), Brightness::Bright);
        assert_eq!(light_at(&mut world, lamp.at), night.at(lamp.at.tile));
    }
    let [street, cellar] =
        [Floor::GROUND, Floor::CELLAR].map(|floor| lightmap(&mut world, area, floor, 1.0, |_| true).sky);
    assert!(street.values().contains(&Light(100)) && street.values().contains(&Light(50)));
    assert!(cellar.values().iter().all(|&light| light == Light(0)));
}

#[test]
fn no_light_passes_a_wall() {
    let mut world = resume(&NIGHT);
    let area = Area::around(world.resource::<Character>().tile, 25);
    for lamp in
        lamps_in(&mut world, area.grown(8), Floor::GROUND).into_iter().filter(|lamp| lamp.is_furnishing)
    {
        stealth::douse(&mut world, lamp.at);
    }
    world.resource_mut::<Watch>().guards.clear();
    let (map, sources) = (lightmap(&mut world, area, Floor::GROUND, 0.0, |_| true), sources(&world));
    let town = &sources.towns[largest(&world).index()];
    let homes = town.buildings().filter(|it| it.is_finished() && !it.is_wrecked() && it.ways_in.is_empty());
    let homes =
        homes.filter(|it| it.footprint.iter().all(|(_, part)| part != burgage_layout::Part::Courtyard));
    let rooms = homes
        .flat_map(|it| it.footprint.iter())
        .filter(|&(tile, part)| part.is_inside() && area.contains(tile));
    let rooms: Vec<_> = rooms.map(|(tile, _)| tile).collect();
    let is_beside_light = |tile: &&Tile| Area::around(**tile, 2).iter().any(|near| map.at(near) > Light(40));
    assert!(rooms.iter().filter(is_beside_light).count() > 5, "no lamp stands near a house");
    assert!(rooms.iter().all(|&tile| map.flames[tile] == Light(0)));
}

#[test]
fn nobody_is_seen_through_a_wall_or_from_afar_in_the_dark_and_the_gaze_drawn_is_the_gaze_used() {
    let Stage { mut world, mark, .. } = Stage::new();
    let rules = &Content::built_in().stealth;
    let (mut walled, mut shadowed, mut far) = (0, 0, 0);
    let eyes =
        patrols(&mut resume(&NIGHT), mark.city).into_iter().filter(|patrol| patrol.post == Some(mark.place));
    for (index, eye) in eyes.flat_map(|patrol| patrol.steps).step_by(5).enumerate() {
        let facing = Dir::ALL[index % 8];
        let drawn = gaze(&mut world, eye, facing);
        for target in Area::around(eye.tile, 10).iter().map(|tile| tile.on(eye.floor)) {
            if !is_open(&mut world, target) {
                continue;
            }
            let is_seen = stealth::can_see(&mut world, eye, facing, target);
            assert_eq!(is_seen, drawn.iter().any(|&(tile, _)| tile == target.tile));
            let (distance, is_ahead) =
                (eye.steps_to(target), target == along(eye, facing, eye.steps_to(target)));
            let mut between = (1..distance).map(|tiles| along(eye, facing, tiles));
            if is_ahead && Ground::with(&mut world, |ground, _| between.any(|spot| ground.blocks_sight(spot)))
            {
                walled += 1;
                assert!(!is_seen, "{target:?} is seen through a wall from {eye:?}");
            } else if (is_ahead || is_seen) && distance > rules.sight.dark.get() {
                let is_dark = light_at(&mut world, target).brightness(&rules.light) == Brightness::Dark;
                (shadowed, far) = (shadowed + i32::from(is_dark), far + i32::from(is_seen));
                assert!(!is_dark || !is_seen, "{target:?} is seen in the dark from {eye:?}");
            }
        }
    }
    assert!(
        walled > 5 && shadowed > 5 && far > 5,
        "{walled} behind walls, {shadowed} in the dark, {far} far"
    );
}

#[test]
fn a_trespasser_in_view_is_suspected_then_chased_then_fined() {
    let mut stage = Stage::new();
    stage.stand(3);
    assert_eq!(stage.follow(), [Alert::Calm, Alert::Suspicious, Alert::Chasing]);
    let (Arrest { fine, .. }, world) = (arrest(&stage.world).unwrap(), &mut stage.world);
    assert_eq!(act(world, Action::Step(Dir::North)), Err(Refusal::Arrested));
    let purse = world.resource::<Character>().pack.purse;
    act(world, Action::Accept("Pay the fine".to_owned())).unwrap();
    assert_eq!(world.resource::<Character>().pack.purse, purse - fine);
    assert_eq!((arrest(world), audit(world)), (None, Ok(())));
    assert!(!stealth::is_private(world, world.resource::<Character>().at()) && !stage.is_wanted());
}

#[test]
fn a_bribed_guard_gives_back_the_take_to_a_thief_who_has_savings() {
    let mut stage = Stage::new();
    let take = wealth::rob(&mut stage.world, stage.mark.city, stage.mark.building, u64::MAX);
    stage.stand(2);
    stage.follow();
    let (world, bribe) = (&mut stage.world, Action::Spend(Spending::BribeCaptor));
    assert_eq!(act(world, bribe.clone()), Err(Refusal::CannotAfford(take / 2)));
    wealth::earn(world, stage.mark.city, take);
    let purse = world.resource::<Character>().pack.purse;
    act(world, bribe).unwrap();
    assert_eq!(world.resource::<Character>().pack.purse, purse - take / 2 + take);
    assert_eq!((arrest(world), audit(world)), (None, Ok(())));
}

#[test]
fn the_cells_cost_days_and_the_take_but_not_the_game() {
    let mut stage = Stage::new();
    let (purse, turn) =
        (stage.world.resource::<Character>().pack.purse, stage.world.resource::<Clock>().turn());
    assert!(wealth::rob(&mut stage.world, stage.mark.city, stage.mark.building, u64::MAX) > 0);
    stage.stand(2);
    stage.follow();
    thieve(&mut stage.world, Thieving::Submit).unwrap();
    assert_eq!(stage.world.resource::<Character>().pack.purse, purse);
    assert!(stage.world.resource::<Clock>().turn() >= turn + 3 && !stage.is_wanted());
    assert_eq!(thieve(&mut stage.world, Thieving::Submit), Err(Refusal::NotArrested));
    assert!(Dir::ALL.into_iter().any(|dir| act(&mut stage.world, Action::Step(dir)).is_ok()));
}

#[test]
fn a_glimpse_is_looked_into_and_a_lost_thief_is_searched_for_and_given_up() {
    use Alert::*;
    for (steps_in_view, expected) in
        [(1, vec![Suspicious, Investigating, Calm]), (7, vec![Chasing, Searching, Calm])]
    {
        let mut stage = Stage::new();
        stage.stand(3);
        wait(&mut stage.world, steps_in_view);
        stage.slip_away();
        assert_eq!(stage.follow(), expected);
        assert_eq!(stage.is_wanted(), expected[0] == Chasing);
    }
}

#[test]
fn standing_in_the_street_before_a_guard_is_no_crime() {
    let mut world = resume(&NIGHT);
    let watchman = guards(&world).into_iter().find(|guard| guard.post.is_none()).unwrap();
    assert!(stealth::detain(&mut world, watchman.id, watchman.at.step(watchman.facing), 40));
    put(&mut world, watchman.at.step(watchman.facing));
    wait(&mut world, 20);
    assert!(stealth::is_watched(&mut world, watchman.at.step(watchman.facing)));
    assert!(guards(&world).iter().all(|guard| guard.alert == Alert::Calm));
}

#[test]
fn a_walker_is_heard_from_behind_and_a_sneak_is_not() {
    for is_sneaking in [false, true] {
        let mut stage = Stage::new();
        stage.stand(0);
        thieve(&mut stage.world, Thieving::Sneak(is_sneaking)).unwrap();
        let before = stage.world.resource::<Clock>().seconds();
        act(&mut stage.world, Action::Step(stage.guard.facing.opposite())).unwrap();
        assert_eq!(stage.now().alert == Alert::Calm, is_sneaking);
        assert_eq!(echoes(&mut stage.world).is_empty(), is_sneaking);
        assert_eq!(stage.world.resource::<Clock>().seconds() - before, if is_sneaking { 60 } else { 30 });
    }
}

#[test]
fn a_stone_draws_a_guard_only_if_he_is_inside_its_ring() {
    for tiles in [5, 6] {
        let mut stage = Stage::new();
        stage.stand(7);
        let landing = stage.ahead(tiles);
        thieve(&mut stage.world, Thieving::Throw(landing.tile)).unwrap();
        assert_eq!(echoes(&mut stage.world)[0].reaches(stage.guard.at), tiles == 5);
        stage.slip_away();
        wait(&mut stage.world, 14);
        assert_eq!(stage.now().at.is_beside(landing), tiles == 5);
        assert_eq!(
            thieve(&mut stage.world, Thieving::Throw(Tile::new(i32::MAX, i32::MIN))),
            Err(Refusal::OutOfReach)
        );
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
    assert!(Ground::with(&mut stage.world, |ground, _| ground.is_locked(key)));
    stage.slip_away();
    assert_eq!(stage.follow(), [Alert::Stunned, Alert::Searching, Alert::Calm]);
    assert!(!stage.is_wanted());
}

#[test]
fn a_doused_torch_leaves_its_gate_dark_until_a_guard_relights_it() {
    let Stage { mut world, mark, .. } = Stage::new();
    let torches = lamps_in(&mut world, mark.grounds.grown(-1), Floor::GROUND)
        .into_iter()
        .filter(|it| !it.is_furnishing);
    let torch = torches.min_by_key(|torch| torch.at.steps_to(mark.gate)).unwrap().at;
    let (lit, home) = (light_at(&mut world, torch), world.resource::<Character>().at());
    put(&mut world, torch);
    thieve(&mut world, Thieving::Douse(torch)).unwrap();
    assert!(light_at(&mut world, torch) < lit);
    assert_eq!(thieve(&mut world, Thieving::Douse(torch)), Err(Refusal::NothingThere));
    put(&mut world, home);
    let was_relit = (0..400).any(|_| {
        wait(&mut world, 1);
        !is_doused(&world, torch)
    });
    assert!(was_relit && guards(&world)[0].at.is_beside(torch));
}

#[test]
fn a_hidden_thief_is_passed_by_unless_the_guard_saw_them_hide() {
    for is_seen_hiding in [false, true] {
        let mut stage = Stage::new();
        // Something to hide in is wherever he happens to be looking.
        let nook = stage.ahead(3);
        let ground = Ground::with(&mut stage.world, |ground, _| ground.get(nook).top());
        stage.world =
            resume_with(&snapshot(&stage.world), |content| content.stealth.thief.hiding_tiles.push(ground));
        stage.stand(3);
        wait(&mut stage.world, is_seen_hiding.into());
        thieve(&mut stage.world, Thieving::Hide(nook)).unwrap();
        wait(&mut stage.world, 90);
        assert_eq!(arrest(&stage.world).is_some(), is_seen_hiding);
    }
}

#[test]
fn an_empty_vault_is_noticed_by_its_keeper_and_names_nobody() {
    let mut world = resume(&NIGHT);
    let mark = marks(&world, largest(&world)).remove(0);
    assert_eq!(burglar::fetch(&mut world, mark.vault_thing), burglar::Outcome::Unseen);
    let centre = world.resource::<Geography>().atlas().site(mark.city).centre;
    put(&mut world, centre.into());
    let is_noticed = (0..500).any(|_| {
        wait(&mut world, 1);
        assert!(!stealth::is_alarm(&world), "a search far away is no concern of the character");
        guards(&world).iter().any(|guard| guard.alert == Alert::Searching)
    });
    assert!(is_noticed && !is_wanted(&world, mark.city));
}

#[test]
fn deft_fingers_and_lockpicks_open_a_lock_in_fewer_tries_and_a_crowbar_in_one() {
    let tries = |deftness: u8, tool: Option<&str>, trick: fn(Spot) -> Thieving| {
        let Stage { mut world, mark, .. } = Stage::new();
        world.resource_mut::<Watch>().guards.clear();
        let mut character = world.resource_mut::<Character>();
        character.persona.ranks[Attribute::Deftness as usize] = deftness;
        character.pack.items.retain(|item| !item.what.serves(Purpose::Lockpick, &Content::built_in()));
        tool.into_iter().for_each(|tool| give(&mut world, tool));
        let locks = sources(&world).interior(mark.place).unwrap();
        let (lock, _) = locks.locks().max_by_key(|(_, lock)| lock.difficulty).unwrap();
        let beside =
            Dir::CARDINAL.map(|dir| lock.step(dir)).into_iter().find(|&spot| is_open(&mut world, spot));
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
    world.resource_mut::<Watch>().guards.clear();
    let climb = |world: &mut World, from: Tile, dir: Dir| {
        put(world, from.into());
        let before = world.resource::<Clock>().seconds();
        thieve(world, Thieving::Clamber(dir)).ok()?;
        assert_eq!(world.resource::<Character>().at(), along(from.into(), dir, 2));
        Some(((world.resource::<Clock>().seconds() - before) / 30, echoes(world).len()))
    };
    let way = |kind| *mark.ways_in.iter().find(|way| way.kind == kind).unwrap();
    for way in [way(Way::Climb), way(Way::Window)] {
        assert_eq!(climb(&mut world, way.outside(), way.inward), Some((2, 0)));
    }
    let (ivy, inward) = (way(Way::Climb).outside(), way(Way::Climb).inward);
    assert_eq!(climb(&mut world, ivy.step(inward.turned(2)), inward), Some((6, 1)));
    give(&mut world, "rope");
    assert_eq!(climb(&mut world, ivy.step(inward.turned(2)), inward), Some((2, 0)));
    assert_eq!(climb(&mut world, ivy, inward.turned(1)), None);
}

#[test]
fn a_peek_shows_what_is_behind_a_door_and_takes_no_time() {
    let Stage { mut world, mark, .. } = Stage::new();
    let door = *mark.ways_in.iter().find(|way| way.kind == Way::Door).unwrap();
    put(&mut world, door.outside().into());
    world.resource_mut::<Character>().facing = door.inward;
    crate::sight::survey(&mut world);
    let (before, sees_in) =
        (*world.resource::<Clock>(), |world: &World| world.resource::<Sight>().sees(door.inside().into()));
    assert!(!sees_in(&world));
    thieve(&mut world, Thieving::Peek).unwrap();
    assert!(
        sees_in(&world) && *world.resource::<Clock>() == before && !is_door_open(&world, door.tile.into())
    );
    act(&mut world, Action::Step(door.inward.opposite())).unwrap();
    assert!(!sees_in(&world));
}

#[test]
fn a_picked_pocket_names_the_thief_only_if_somebody_sees_or_feels_it() {
    let mut world = played();
    wait(&mut world, 1);
    world.resource_mut::<Character>().persona.ranks[Attribute::Deftness as usize] = 5;
    let (start, city) = (snapshot(&world), largest(&world));
    let people = figures(&world)
        .into_iter()
        .filter(|it| matches!(it.who, Who::Person(_)) && it.pose == Pose::Standing);
    let (mut witnessed, mut unwitnessed) = (0, 0);
    for person in people.take(40) {
        let (mut world, behind) = (resume(&start), person.at.step(person.facing.opposite()));
        put(&mut world, behind);
        let purse = world.resource::<Character>().pack.purse;
        if !is_open(&mut world, behind) || thieve(&mut world, Thieving::PickPocket(person.at)).is_err() {
            continue;
        }
        let is_seen =
            !exposure(&mut world).unwrap().onlookers.is_empty() || stealth::is_watched(&mut world, behind);
        let is_felt = world.resource::<Character>().pack.purse == purse;
        assert_eq!((is_wanted(&world, city), audit(&world)), (is_seen || is_felt, Ok(())));
        (witnessed, unwitnessed) =
            (witnessed + i32::from(is_seen), unwitnessed + i32::from(!is_seen && !is_felt));
        if witnessed > 0 && unwitnessed > 0 {
            return;
        }
    }
    panic!("{witnessed} thefts were seen and {unwitnessed} were not");
}
