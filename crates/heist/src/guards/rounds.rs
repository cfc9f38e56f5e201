//! Patrol loops. Between them they pass every way in and the vault, and each is long enough to leave a gap.

use std::collections::BTreeSet;

use burgage_actors::{Defences, clear_near, is_clear, is_walled};
use burgage_layout::{StreetKind, Town, Use, Way, WayIn};

use super::paths::{bearing, find, glancing, walking};
use crate::prelude::*;

/// The eighths of a circle that a guard looks aside at each move of a halt.
const GLANCE: &[i32] = &[0, 0];
const SURVEY: &[i32] = &[0, -1, -1, 0, 1, 1, 0];
const VIGIL: &[i32] = &[0, 0, 0, -1, -2, -2, -1, 0, 0, 0, 1, 2, 2, 1, 0];
/// How far along the street the guard of an unwalled house strolls.
const STROLL: i32 = 9;
/// How far from a town's centre its watch goes, and how far apart a watchman's halts are.
const WATCHED: i32 = 70;
const WARD: i32 = 30;
/// How far a captain and a sentry pace from their posts.
const PACING: usize = 6;
/// How far a vault can be from the door of its room.
const ROOM: usize = 8;
const MOST_GATES: usize = 5;
/// Two ways out of a town that are nearer than this are one gate.
const GATES_APART: i32 = 12;

/// Where a guard halts, which way he faces there, and for how long.
#[derive(Clone, Copy)]
struct Halt {
    at: Spot,
    facing: Option<Dir>,
    glances: &'static [i32],
}

impl Halt {
    fn new(at: impl Into<Spot>, facing: Option<Dir>, glances: &'static [i32]) -> Self {
        Self { at: at.into(), facing, glances }
    }
}

/// The first guard keeps the vault, the second the grounds, and the third the gate. More take the same in turn.
pub(super) fn round_of(tiles: &TileMap, defences: &Defences, nth: usize) -> Vec<Position> {
    let seed = defences.building.seed.branch("round").with(nth as u64);
    let has_wall = is_walled(&defences.building);
    let halts = match nth % 3 {
        _ if !has_wall => round_a_house(tiles, defences, nth),
        0 if nth == 0 => through_the_house(tiles, defences, seed, defences.vault),
        0 => through_the_house(tiles, defences, seed, None),
        1 => round_the_grounds(defences, nth.is_multiple_of(2)),
        _ => about_the_gate(defences, nth),
    };
    let lot = defences.building.footprint.area();
    let within = if has_wall { lot } else { lot.grown(STROLL + 2) };
    let (ours, keeps_outside) = (defences.building.id, has_wall && !nth.is_multiple_of(3));
    link(tiles, &halts, |spot| {
        let town = tiles.get(spot).town;
        let is_indoors = town.is_some_and(|town| town.usage == Use::Room) || spot.floor != Floor::GROUND;
        let is_ours = town.is_some_and(|town| town.building == Some(ours));
        within.contains(spot.tile) && (!is_indoors || is_ours && !keeps_outside)
    })
}

fn at_vault(tiles: &TileMap, vault: Option<Spot>) -> Option<Halt> {
    let at = clear_near(tiles, vault?)?;
    Some(Halt::new(at, bearing(at, vault?), GLANCE))
}

/// In at the front door, by the vault and a far room, and out by the last door to take the air.
fn through_the_house(tiles: &TileMap, defences: &Defences, seed: Seed, vault: Option<Spot>) -> Vec<Halt> {
    let doors: Vec<_> = defences.ways(Way::Door).collect();
    let porch = |way: &WayIn| Halt::new(way.outside(), Some(way.inward.opposite()), SURVEY);
    let mut halts: Vec<_> = doors.first().map(porch).into_iter().chain(at_vault(tiles, vault)).collect();
    let footprint = &defences.building.footprint;
    let is_room = |spot: &Spot| footprint.get(spot.tile).is_some_and(|part| part.is_inside());
    let rooms = defences.interior.squares().map(|(spot, _)| spot).filter(is_room);
    let rooms: Vec<_> = rooms.filter(|&spot| spot.floor >= Floor::GROUND && is_clear(tiles, spot)).collect();
    while halts.len() < 3 && !rooms.is_empty() {
        let tries = (0..4).map(|n| rooms[seed.with(halts.len() as u64).with(n).below(rooms.len())]);
        let furthest = tries.max_by_key(|&spot| halts.iter().map(|halt| halt.at.steps_to(spot)).min());
        halts.extend(furthest.map(|spot| Halt::new(spot, None, GLANCE)));
    }
    halts.extend(doors.iter().skip(1).map(porch));
    halts
}

/// From the gate, right round the house.
fn round_the_grounds(defences: &Defences, is_reversed: bool) -> Vec<Halt> {
    let mut corners = defences.corners();
    let gate = defences.ways(Way::Gate).next();
    // The first corner is the next after the gate, going clockwise.
    corners.rotate_left(gate.map_or(0, |gate| (gate.inward.opposite() as usize / 2 + 1) % 4));
    if is_reversed {
        corners.reverse();
    }
    let gate = gate.map(|way| Halt::new(way.inside(), Some(way.inward.opposite()), SURVEY));
    gate.into_iter().chain(corners.map(|corner| Halt::new(corner, None, GLANCE))).collect()
}

/// A sentry, who leaves the gate only to try the door or the hatch, and to look along the front wall.
fn about_the_gate(defences: &Defences, nth: usize) -> Vec<Halt> {
    let Some(gate) = defences.ways(Way::Gate).next() else { return Vec::new() };
    let lesser = defences.ways(Way::Door).take(1).chain(defences.ways(Way::Hatch)).cycle().nth(nth / 3);
    let corner = defences.corners().into_iter().min_by_key(|corner| corner.steps_to(gate.tile));
    let halts = [
        Some(Halt::new(gate.inside(), Some(gate.inward.opposite()), VIGIL)),
        lesser.map(|way| Halt::new(way.outside(), Some(way.inward), GLANCE)),
        corner.map(|corner| Halt::new(corner, None, GLANCE)),
    ];
    halts.into_iter().flatten().collect()
}

/// From the door, a stroll each way along the street. The first guard also looks in on the strongbox.
fn round_a_house(tiles: &TileMap, defences: &Defences, nth: usize) -> Vec<Halt> {
    let Some(door) = defences.ways(Way::Door).next() else { return Vec::new() };
    let (porch, outward) = (door.outside(), door.inward.opposite());
    let area = defences.building.footprint.area().grown(STROLL);
    let street: Vec<_> = area.iter().filter(|&tile| is_street(tiles, tile.into())).collect();
    let ends = [2, -2].map(|turn| {
        let (dx, dy) = outward.turned(turn).offset();
        let end = porch.offset(dx * STROLL, dy * STROLL);
        street.iter().min_by_key(|tile| tile.distance(end) as i32).map(|&tile| Halt::new(tile, None, SURVEY))
    });
    let inner = match nth {
        0 => at_vault(tiles, defences.vault),
        _ => defences.ways(Way::Window).next().map(|way| Halt::new(way.outside(), Some(way.inward), GLANCE)),
    };
    [Some(Halt::new(porch, Some(outward), VIGIL)), ends[0], ends[1], inner].into_iter().flatten().collect()
}

/// He stands before the door of the vault's room, and now and then paces a little way towards the street.
pub(super) fn captains_round(tiles: &TileMap, defences: &Defences) -> Vec<Position> {
    let ends = at_vault(tiles, defences.vault).zip(defences.ways(Way::Door).next());
    let way = ends
        .and_then(|(vault, door)| tiles.find_way(vault.at, door.outside().into(), Keys::All))
        .unwrap_or_default();
    let post = way.iter().take(ROOM).position(|&at| tiles.is_door(at)).map_or(0, |door| door + 2);
    let (Some(&at), Some(&end)) = (way.get(post), way.iter().take(post + PACING).next_back()) else {
        return Vec::new();
    };
    let vigil = Halt::new(at, bearing(at, end), VIGIL);
    link(tiles, &[vigil, vigil, Halt::new(end, None, GLANCE)], |spot| {
        defences.building.footprint.area().grown(2).contains(spot.tile)
    })
}

/// Round the grounds against the guard, or to and fro before a house that has none.
pub(super) fn dogs_round(tiles: &TileMap, defences: &Defences, nth: usize) -> Vec<Position> {
    match is_walled(&defences.building) {
        true => round_of(tiles, defences, 4 + 3 * nth),
        false => round_of(tiles, defences, 1),
    }
}

/// Where a town's highways pass its wall or leave its houses, each with the way that leads out.
pub(crate) fn town_gates(tiles: &TileMap, town: &Town) -> Vec<Position> {
    let wall: BTreeSet<_> = town.wall_tiles().collect();
    let mut gates: Vec<Position> = Vec::new();
    let highways = town.streets().into_iter().filter(|street| street.kind == StreetKind::Highway);
    let mut crossings: Vec<_> = highways
        .flat_map(|street| {
            let along: Vec<_> = (0..street.line.length() as u32)
                .filter_map(|along| Some(Tile::containing(street.line.at(along as f32)?.0)))
                .collect();
            let crosses = |pair: &&[Tile]| {
                wall.contains(&pair[0]) || town.is_built_up(pair[0]) != town.is_built_up(pair[1])
            };
            along.windows(2).filter(crosses).map(|pair| pair[0]).collect::<Vec<_>>()
        })
        .collect();
    crossings.sort_by_key(|tile| (!wall.contains(tile), tile.steps_to(town.centre())));
    for at in crossings.into_iter().map(Spot::from) {
        if gates.len() < MOST_GATES
            && gates.iter().all(|gate| gate.at.steps_to(at) >= GATES_APART)
            && is_street(tiles, at)
        {
            gates.extend(bearing(town.centre().into(), at).map(|facing| Position { at, facing }));
        }
    }
    gates
}

/// He faces the town from its gate, and paces out along the road and back.
pub(super) fn sentry_round(tiles: &TileMap, Position { at, facing }: Position) -> Vec<Position> {
    let out = (0..PACING).fold(at, |at, _| at.step(facing));
    let halts = [Halt::new(at, Some(facing.opposite()), VIGIL), Halt::new(out, Some(facing), SURVEY)];
    link(tiles, &halts, |spot| spot.floor == Floor::GROUND && spot.steps_to(at) <= 2 * PACING as i32)
}

/// A loop of streets through one quarter of the town. The first watchman's takes in its centre.
pub(super) fn watch_round(tiles: &TileMap, town: &Town, seed: Seed, nth: usize) -> Vec<Position> {
    let (within, built) = (Area::around(town.centre(), WATCHED), town.built_area());
    let points = town.streets().into_iter().flat_map(|street| street.line.0).map(Tile::containing);
    let points: Vec<_> = points.filter(|&tile| within.contains(tile) && built.contains(tile)).collect();
    let seed = seed.branch("watch").with(nth as u64);
    let Some(&heart) = points.get(if nth == 0 { 0 } else { seed.below(points.len()) }) else {
        return Vec::new();
    };
    let near: Vec<_> = points.into_iter().filter(|tile| tile.steps_to(heart) <= WARD).collect();
    let mut stops = vec![heart];
    for halt in 0..2 {
        let tries = (0..4).map(|n| near[seed.with(halt).with(n).below(near.len())]);
        stops.extend(tries.max_by_key(|&tile| stops.iter().map(|other| other.steps_to(tile)).min()));
    }
    let halts: Vec<_> = stops.into_iter().map(|tile| Halt::new(tile, None, SURVEY)).collect();
    let within = Area::around(heart, 2 * WARD);
    link(tiles, &halts, |spot| within.contains(spot.tile) && is_street(tiles, spot))
}

fn is_street(tiles: &TileMap, spot: Spot) -> bool {
    let usage = tiles.get(spot).town.filter(|_| spot.floor == Floor::GROUND).map(|town| town.usage);
    matches!(usage, Some(Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Quay | Use::Gate))
        && tiles.is_open(spot)
}

/// Joins halts into a loop, and leaves out any that cannot be walked to.
fn link(tiles: &TileMap, halts: &[Halt], mut allowed: impl FnMut(Spot) -> bool) -> Vec<Position> {
    let halts: Vec<_> =
        halts.iter().filter_map(|&halt| Some(Halt { at: clear_near(tiles, halt.at)?, ..halt })).collect();
    let Some((&first, rest)) = halts.split_first() else { return Vec::new() };
    let (mut beats, mut trail) = (Vec::<Position>::new(), vec![first.at]);
    for (index, halt) in rest.iter().chain([&first]).enumerate() {
        let here = *trail.last().unwrap_or(&first.at);
        let way = find(tiles, here, halt.at.tile, &[halt.at], |spot| spot == here || allowed(spot));
        // If no way closes the loop, he goes back the way that he came.
        let back = || (index == rest.len()).then(|| trail.iter().rev().copied().collect());
        let Some(way) = way.or_else(back) else { continue };
        let heading = |pair: &[Spot]| pair[0].towards(pair[1]);
        // He turns before he sets off, which gives a thief warning.
        beats.extend(way.windows(2).find_map(heading).map(|facing| Position { at: here, facing }));
        let facing = halt.facing.or(way.windows(2).rev().find_map(heading)).unwrap_or(Dir::South);
        beats.extend(walking(&way, facing));
        beats.extend(glancing(halt.at, facing, halt.glances));
        trail.extend(&way[1..]);
    }
    beats
}
