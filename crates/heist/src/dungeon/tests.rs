//! Traps, prowlers and wounds, in the dungeons of a small world.

use burgage_actors::sources;
use burgage_atlas::DungeonSite;

use super::*;
use crate::{
    action::{CharacterAction as Action, Handling, Thieving},
    character::put,
    notices::take_notices,
    pack::{Item, Ware},
    tests::{HeistState, act, audit, delver::*, offers, played, reloaded, snapshot, thieve, wait},
    things::things_at,
    time::jump,
};

fn sites(world: &World) -> Vec<(DungeonId, DungeonSite)> {
    let atlas = world.atlas();
    atlas.dungeon_ids().zip(atlas.dungeons.iter().cloned()).collect()
}

fn interior(world: &World, id: DungeonId) -> Arc<Interior> {
    tile_map(world).sources().interior(PlaceId::Dungeon(id)).unwrap()
}

/// Puts the character somewhere, with no wounds and only these prowlers about, each facing them.
fn stage(world: &mut World, at: Spot, prowlers: &[(&str, Spot)]) {
    let content = Content::built_in();
    clear_prowlers(world);
    put(world, at);
    jump(world);
    let staged = |&(kind, home): &(&str, Spot)| {
        let kind = content.prowlers.require(kind).unwrap();
        let mut prowler = ProwlerRecord::new(tile_map(world), kind, home, &[]);
        (prowler.position.facing, prowler.prowling.round) = (home.towards(at).unwrap(), vec![home]);
        prowler
    };
    let prowlers = prowlers.iter().map(staged).collect();
    clear_prowlers(world);
    ProwlerRecord::spawn_all(prowlers, &content, &mut world.commands());
    world.flush();
    world.resource_mut::<Dangers>().whole_at = 0;
    take_notices(world);
}

fn vigilance(world: &World) -> Vigilance {
    prowlers(world)[0].1.vigilance
}

fn clear_prowlers(world: &mut World) {
    let all: Vec<_> = world.query_filtered::<Entity, With<Prowling>>().iter(world).collect();
    all.into_iter().for_each(|prowler| _ = world.despawn(prowler));
}

fn lone_prowler(world: &mut World) -> (Mut<'_, Prowling>, Mut<'_, Position>) {
    world.query::<(&mut Prowling, &mut Position)>().single_mut(world).unwrap()
}

/// Spots in a straight line, of which each passes its test.
fn line<const N: usize>(world: &World, tests: [fn(&TileMap, Spot) -> bool; N]) -> [Spot; N] {
    let found = sites(world).into_iter().find_map(|(id, _)| {
        let (interior, content) = (interior(world, id), Content::built_in());
        let traps: Vec<_> = interior.having(&content, Purpose::Trap).map(|(_, trap)| trap.at).collect();
        let starts = interior.squares().flat_map(|(at, _)| Dir::CARDINAL.map(|dir| (at, dir.offset())));
        let mut lines = starts.map(|(at, (dx, dy))| {
            std::array::from_fn(|n| at.tile.offset(dx * n as i32, dy * n as i32).on(at.floor))
        });
        let is_safe = |at: Spot| traps.iter().all(|trap| trap.steps_to(at) > 1);
        lines.find(|line: &[Spot; N]| {
            line.iter().zip(tests).all(|(&at, test)| test(tile_map(world), at) && is_safe(at))
        })
    });
    found.expect("some dungeon has such a line")
}

fn bare(tiles: &TileMap, at: Spot) -> bool {
    tiles.is_open(at) && tiles.passage(at).is_none() && !tiles.blocks_sight(at)
}

fn door(tiles: &TileMap, at: Spot) -> bool {
    tiles.is_open(at) && tiles.is_door(at)
}

fn locked(tiles: &TileMap, at: Spot) -> bool {
    tiles.is_locked(at) && tiles.is_door(at)
}

fn hiding_place(tiles: &TileMap, at: Spot) -> bool {
    tiles.serves(at, Purpose::Hiding)
}

/// The traps of the first dungeon that can be come at in a straight line, each with the two spots before it.
fn traps(world: &World) -> Vec<[Spot; 3]> {
    let (interior, content) = (interior(world, DungeonId(0)), Content::built_in());
    let traps = interior.having(&content, Purpose::Trap).map(|(_, trap)| trap.at);
    let approach = |at: Spot| {
        let mut lines = Dir::CARDINAL.into_iter().map(|dir| [at.step(dir).step(dir), at.step(dir), at]);
        lines.find(|line| line.iter().all(|&at| bare(tile_map(world), at)))
    };
    let traps: Vec<_> = traps.filter_map(approach).collect();
    assert!(traps.len() >= 8);
    traps
}

fn walk(world: &mut World, to: Spot) {
    let dir = position(world).unwrap().towards(to).unwrap();
    act(world, Action::Step(dir)).unwrap();
}

#[test]
fn a_journey_and_two_flights_of_stairs_lead_into_every_dungeon() {
    let world = &mut played();
    for (id, site) in sites(world).into_iter().take(4) {
        act(world, Action::Delve(Delving::Journey(id))).unwrap();
        assert_eq!(position(world), Ok(site.entrance.into()));
        act(world, Action::Climb(Floor::CELLAR)).unwrap();
        act(world, Action::Climb(DungeonSite::TOP)).unwrap();
        assert!(take_notices(world).contains(&format!("{}, level 1 of {}.", site.name.text, site.levels)));
        assert!(!prowlers(world).is_empty() && perils(world).dungeon == Some(id));
        assert_eq!(act(world, Action::Delve(Delving::Journey(DungeonId(0)))), Err(Refusal::NotOnTheGround));
        assert_eq!(act(world, Action::Travel(site.city)), Err(Refusal::NotOnTheGround));
        act(world, Action::Climb(Floor::CELLAR)).unwrap();
        act(world, Action::Climb(Floor::GROUND)).unwrap();
        assert!(prowlers(world).is_empty());
    }
    let nowhere = DungeonId(u32::MAX);
    assert_eq!(act(world, Action::Delve(Delving::Journey(nowhere))), Err(Refusal::NoSuchDungeon(nowhere)));
}

#[test]
fn one_who_sneaks_spots_every_trap_in_time_and_ways_then_go_round_it() {
    let world = &mut played();
    thieve(world, Thieving::Sneak(true)).unwrap();
    for [start, before, trap] in traps(world) {
        stage(world, start, &[]);
        walk(world, before);
        assert!(perils(world).traps.iter().any(|known| known.at == trap && known.is_set));
        assert!(offers(world).iter().any(|offer| offer.action == Action::Delve(Delving::Disarm(trap))));
        let beyond = trap.step(before.towards(trap).unwrap());
        let way = tile_map(world).find_way(before, beyond, Keys::All);
        assert!(way.is_none_or(|way| !way.contains(&trap)));
    }
}

#[test]
fn a_trap_springs_once_and_does_what_its_rules_say() {
    let (world, content) = (&mut played(), Content::built_in());
    for [_, before, at] in traps(world) {
        stage(world, before, &[]);
        let delve = Delve::of(world).unwrap();
        let (_, trap) = delve.traps(&content).find(|&(spot, _)| spot == at).unwrap();
        walk(world, at);
        assert!(take_notices(world).contains(&trap.sprung));
        for _ in 0..trap.holds {
            walk(world, before);
            assert_eq!(position(world), Ok(at));
        }
        [before, at].into_iter().for_each(|to| walk(world, to));
        assert_eq!((position(world), perils(world).wounds), (Ok(at), trap.wounds));
        act(world, Action::PassSeconds(2 * 60 * u32::from(content.delving.healing))).unwrap();
        assert_eq!(perils(world).wounds, 0);
    }
}

#[test]
fn most_traps_are_disarmed_safely_and_one_that_is_reset_catches_what_gives_chase() {
    let world = &mut played();
    let (all, mut slips, mut caught) = (traps(world), 0, 0);
    for &[start, before, trap] in &all {
        stage(world, start, &[]);
        _ = thieve(world, Thieving::Sneak(true));
        assert_eq!(act(world, Action::Delve(Delving::Disarm(trap))), Err(Refusal::NothingThere));
        walk(world, before);
        act(world, Action::Delve(Delving::Disarm(trap))).unwrap();
        slips += usize::from(take_notices(world).iter().any(|text| text.contains("slips")));
        act(world, Action::Delve(Delving::Reset(trap))).unwrap();
        let beyond = trap.step(before.towards(trap).unwrap());
        if bare(tile_map(world), beyond) {
            stage(world, start, &[("wolf", beyond)]);
            wait(world, 4);
            caught += usize::from(vigilance(world) == Vigilance::Stunned && perils(world).wounds == 0);
        }
    }
    assert!(slips < all.len() / 2 && caught >= all.len() / 3, "{slips} and {caught} of {}", all.len());
}

#[test]
fn a_prowler_notices_what_is_ahead_or_loud_but_not_one_who_sneaks_behind_it() {
    let world = &mut played();
    let [far, near, _, _, home] = line(world, [bare; 5]);
    let mut stirs = |kind, is_facing: bool, sneaks| {
        _ = thieve(world, Thieving::Sneak(sneaks));
        stage(world, far, &[(kind, home)]);
        let (mut prowler, mut position) = lone_prowler(world);
        (position.facing, prowler.rest) =
            (if is_facing { position.facing } else { position.facing.opposite() }, 9);
        walk(world, near);
        matches!(vigilance(world), Vigilance::Wary | Vigilance::Chasing)
    };
    assert!(stirs("wolf", true, true) && stirs("wolf", false, false) && !stirs("wolf", false, true));
    assert!(stirs("ghost", true, true) && !stirs("ghost", false, false));
    assert!(stirs("spider", true, false) && !stirs("spider", true, true));
    assert!(stirs("bear", true, false) && !stirs("bear", true, true));
}

#[test]
fn a_shut_door_stops_a_wolf_but_not_a_skeleton() {
    for (kind, gets_through) in [("wolf", false), ("skeleton", true)] {
        let world = &mut played();
        // A vault has no other way in.
        let [inside, gate, _, _, home] = line(world, [bare, locked, bare, bare, bare]);
        world.resource_mut::<TileMap>().doors.unlocked.insert(gate);
        world.resource_mut::<TileMap>().doors.open.insert(gate);
        stage(world, inside, &[(kind, home)]);
        wait(world, 1);
        lone_prowler(world).0.rest = 2;
        wait(world, 1);
        assert_eq!(vigilance(world), Vigilance::Chasing);
        act(world, Action::Handle(Handling::Close(gate))).unwrap();
        wait(world, 12);
        assert_eq!(perils(world).wounds > 0, gets_through);
        assert_eq!(vigilance(world) == Vigilance::Calm, !gets_through);
    }
}

#[test]
fn nothing_is_seen_through_a_door_and_one_who_hides_in_time_is_not_found() {
    let world = &mut played();
    let [here, _, _, home] = line(world, [bare, door, bare, bare]);
    stage(world, here, &[("ghost", home)]);
    wait(world, 20);
    assert_eq!(vigilance(world), Vigilance::Calm);

    let [nook, here, _, _, _, home] = line(world, [hiding_place, bare, bare, bare, bare, bare]);
    stage(world, here, &[("skeleton", home)]);
    wait(world, 2);
    assert_eq!(vigilance(world), Vigilance::Chasing);
    thieve(world, Thieving::Hide(nook)).unwrap();
    wait(world, 30);
    assert_eq!((vigilance(world), perils(world).wounds), (Vigilance::Calm, 0));
}

#[test]
fn a_swoon_leaves_the_treasure_where_it_fell_and_the_character_at_the_entrance() {
    let (world, content) = (&mut played(), Content::built_in());
    let [here, _, home] = line(world, [bare; 3]);
    let crown = Item::new(Ware::Thing(content.details.require("crown").unwrap()), 1);
    let pack = world.resource::<Character>().pack.clone();
    world.resource_mut::<Character>().pack.add(crown, &content);
    stage(world, here, &[("skeleton", home)]);
    let dungeon = perils(world).dungeon.unwrap();
    wait(world, 60);
    let entrance = world.atlas().dungeon(dungeon).entrance;
    assert_eq!((position(world), perils(world).wounds), (Ok(entrance.into()), 0));
    assert_eq!(world.resource::<Character>().pack, pack);
    assert!(things_at(world, &sources(world), here).iter().any(|find| find.item == crown));
    audit(world).unwrap();
}

#[test]
fn a_game_that_is_resumed_in_a_chase_goes_on_as_if_it_had_never_stopped() {
    let world = &mut played();
    let [here, _, _, _, home] = line(world, [bare; 5]);
    stage(world, here, &[("rat", home)]);
    wait(world, 2);
    let resumed = &mut reloaded(world);
    [&mut *world, resumed].into_iter().for_each(|world| wait(world, 10));
    assert!(perils(world).wounds > 0 && snapshot(world) == snapshot(resumed));

    lone_prowler(world).1.at.tile.x = i32::MAX;
    assert!(HeistState::read(world).check(world.atlas()).is_err());
}

/// Finds the two keys of the deepest level, empties the hoard and climbs out. Says whether it got that far.
fn plunder(world: &mut World, id: DungeonId, site: &DungeonSite, manner: Manner) -> bool {
    let mut stops = keys_and_hoard(world, id).into_iter();
    put(world, site.entrance.into());
    jump(world);
    stops.all(|at| creep_to(world, at, manner) && act(world, Action::Handle(Handling::TakeAll(at))).is_ok())
        && creep_to(world, site.entrance.into(), manner)
}

#[test]
fn nobody_can_rest_in_a_chase() {
    let world = &mut played();
    let [here, _, _, _, home] = line(world, [bare; 5]);
    stage(world, here, &[("skeleton", home)]);
    wait(world, 2);
    act(world, Action::PassSeconds(3600)).unwrap();
    assert_eq!(position(world).unwrap().floor, Floor::GROUND);
}

/// With `BURGAGE_SEEDS` set it tries every dungeon, and not only the three shallowest.
#[test]
fn a_careful_delver_brings_up_hoards_and_is_hurt_far_less_than_a_reckless_one() {
    let mut sites = sites(&played());
    sites.sort_by_key(|(_, site)| site.levels);
    sites.truncate(std::env::var("BURGAGE_SEEDS").map_or(3, |_| usize::MAX));
    let [careful, reckless] = [Manner::Careful, Manner::Reckless].map(|manner| {
        let (mut hoards, mut wounds, mut crossings) = (0, 0, 0);
        for (id, site) in &sites {
            let world = &mut played();
            let (has_hoard, tally) = (plunder(world, *id, site, manner), *world.resource::<Tally>());
            println!("{}, {}: hoard {has_hoard}, {tally:?}", site.name.text, site.depth());
            (hoards, wounds, crossings) =
                (hoards + u32::from(has_hoard), wounds + tally.wounds, crossings + tally.crossings);
        }
        (hoards, wounds as f32 / crossings as f32)
    });
    println!("hoards and wounds a crossing: careful {careful:?}, reckless {reckless:?}");
    assert!(careful.0 > 0 && careful.0 >= reckless.0 && careful.1 < 0.75 * reckless.1);
}
