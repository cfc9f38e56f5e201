//! Patrol loops. Between them they pass every way in and the vault, and each is long enough to leave a gap.

use burgage_grid::{Area, Coord, Dir, Floor, Seed, Spot, Tile};
use burgage_layout::{Town, Use, Way};

use super::{
    Beat,
    lamps::is_clear,
    premises::{Premises, clear_near, is_walled},
    way::{bearing, find, glancing, walking},
};
use crate::ground::Ground;

/// The eighths of a circle that a guard looks aside at each move of a halt.
const GLANCE: &[i32] = &[0, 0];
const SURVEY: &[i32] = &[0, -1, -1, 0, 1, 1, 0];
const VIGIL: &[i32] = &[0, 0, 0, -1, -2, -2, -1, 0, 0, 0, 1, 2, 2, 1, 0];
/// How far along the street the guard of an unwalled house strolls.
const STROLL: i32 = 9;
/// How far from a town's centre its watch goes, and how far apart a watchman's halts are.
const WATCHED: i32 = 70;
const WARD: i32 = 30;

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
pub(super) fn round_of(ground: &mut Ground, premises: &Premises, nth: usize) -> Vec<Beat> {
    let seed = premises.building.seed.branch("round").with(nth as u64);
    let halts = match nth % 3 {
        _ if !is_walled(&premises.building) => round_a_house(ground, premises, nth),
        0 if nth == 0 => through_the_house(ground, premises, seed, premises.vault),
        0 => through_the_house(ground, premises, seed, None),
        1 => round_the_grounds(premises, nth.is_multiple_of(2)),
        _ => about_the_gate(premises, nth),
    };
    let within = match is_walled(&premises.building) {
        true => premises.building.footprint.area(),
        false => premises.building.footprint.area().grown(STROLL + 2),
    };
    let (ours, keeps_outside) =
        (premises.building.id, is_walled(&premises.building) && !nth.is_multiple_of(3));
    link(ground, &halts, |ground, spot| {
        let town = ground.get(spot).town;
        let is_indoors = town.is_some_and(|town| town.usage == Use::Room) || spot.floor != Floor::GROUND;
        let is_ours = town.is_some_and(|town| town.building == Some(ours));
        within.contains(spot.tile) && (!is_indoors || is_ours && !keeps_outside)
    })
}

fn at_vault(ground: &mut Ground, vault: Option<Spot>) -> Option<Halt> {
    let at = clear_near(ground, vault?)?;
    Some(Halt::new(at, bearing(at, vault?), GLANCE))
}

/// In at the front door, by the vault and a far room, and out by the last door to take the air.
fn through_the_house(ground: &mut Ground, premises: &Premises, seed: Seed, vault: Option<Spot>) -> Vec<Halt> {
    let doors: Vec<_> = premises.ways(Way::Door).collect();
    let porch = |way: &burgage_layout::WayIn| Halt::new(way.outside(), Some(way.inward.opposite()), SURVEY);
    let mut halts: Vec<_> = doors.first().map(porch).into_iter().chain(at_vault(ground, vault)).collect();
    let footprint = &premises.building.footprint;
    let is_room = |spot: &Spot| footprint.get(spot.tile).is_some_and(|part| part.is_inside());
    let rooms = premises.interior.squares().map(|(spot, _)| spot).filter(is_room);
    let rooms: Vec<_> = rooms.filter(|&spot| spot.floor >= Floor::GROUND && is_clear(ground, spot)).collect();
    while halts.len() < 3 && !rooms.is_empty() {
        let tries = (0..4).map(|n| rooms[seed.with(halts.len() as u64).with(n).below(rooms.len())]);
        let furthest = tries.max_by_key(|&spot| halts.iter().map(|halt| halt.at.steps_to(spot)).min());
        halts.extend(furthest.map(|spot| Halt::new(spot, None, GLANCE)));
    }
    halts.extend(doors.iter().skip(1).map(porch));
    halts
}

/// From the gate, right round the house.
fn round_the_grounds(premises: &Premises, is_reversed: bool) -> Vec<Halt> {
    let mut corners = premises.corners();
    let gate = premises.ways(Way::Gate).next();
    // The first corner is the next after the gate, going clockwise.
    corners.rotate_left(gate.map_or(0, |gate| (gate.inward.opposite() as usize / 2 + 1) % 4));
    if is_reversed {
        corners.reverse();
    }
    let gate = gate.map(|way| Halt::new(way.inside(), Some(way.inward.opposite()), SURVEY));
    gate.into_iter().chain(corners.map(|corner| Halt::new(corner, None, GLANCE))).collect()
}

/// A sentry, who leaves the gate only to try the door or the hatch, and to look along the front wall.
fn about_the_gate(premises: &Premises, nth: usize) -> Vec<Halt> {
    let Some(gate) = premises.ways(Way::Gate).next() else { return Vec::new() };
    let lesser = premises.ways(Way::Door).take(1).chain(premises.ways(Way::Hatch)).cycle().nth(nth / 3);
    let corner = premises.corners().into_iter().min_by_key(|corner| corner.steps_to(gate.tile));
    let halts = [
        Some(Halt::new(gate.inside(), Some(gate.inward.opposite()), VIGIL)),
        lesser.map(|way| Halt::new(way.outside(), Some(way.inward), GLANCE)),
        corner.map(|corner| Halt::new(corner, None, GLANCE)),
    ];
    halts.into_iter().flatten().collect()
}

/// From the door, a stroll each way along the street. The first guard also looks in on the strongbox.
fn round_a_house(ground: &mut Ground, premises: &Premises, nth: usize) -> Vec<Halt> {
    let Some(door) = premises.ways(Way::Door).next() else { return Vec::new() };
    let (porch, outward) = (door.outside(), door.inward.opposite());
    let area = premises.building.footprint.area().grown(STROLL);
    let street: Vec<_> = area.iter().filter(|&tile| is_street(ground, tile.into())).collect();
    let ends = [2, -2].map(|turn| {
        let (dx, dy) = outward.turned(turn).offset();
        let end = porch.offset(dx * STROLL, dy * STROLL);
        street.iter().min_by_key(|tile| tile.distance(end) as i32).map(|&tile| Halt::new(tile, None, SURVEY))
    });
    let inner = match nth {
        0 => at_vault(ground, premises.vault),
        _ => premises.ways(Way::Window).next().map(|way| Halt::new(way.outside(), Some(way.inward), GLANCE)),
    };
    [Some(Halt::new(porch, Some(outward), VIGIL)), ends[0], ends[1], inner].into_iter().flatten().collect()
}

/// A loop of streets through one quarter of the town. The first watchman's takes in its centre.
pub(super) fn watch_round(ground: &mut Ground, town: &Town, seed: Seed, nth: usize) -> Vec<Beat> {
    let (within, built) = (Area::around(town.centre(), WATCHED), town.built_area());
    let points = town.streets().into_iter().flat_map(|street| street.line.0).map(Tile::containing);
    let points: Vec<_> = points.filter(|&tile| within.contains(tile) && built.contains(tile)).collect();
    let seed = seed.branch("watch").with(nth as u64);
    let Some(&heart) = points.get(if nth == 0 { 0 } else { seed.below(points.len()) }) else {
        return Vec::new();
    };
    let near: Vec<_> = points.into_iter().filter(|tile| tile.steps_to(heart) <= WARD).collect();
    let mut tiles = vec![heart];
    for halt in 0..2 {
        let tries = (0..4).map(|n| near[seed.with(halt).with(n).below(near.len())]);
        tiles.extend(tries.max_by_key(|&tile| tiles.iter().map(|other| other.steps_to(tile)).min()));
    }
    let halts: Vec<_> = tiles.into_iter().map(|tile| Halt::new(tile, None, SURVEY)).collect();
    let within = Area::around(heart, 2 * WARD);
    link(ground, &halts, |ground, spot| within.contains(spot.tile) && is_street(ground, spot))
}

fn is_street(ground: &mut Ground, spot: Spot) -> bool {
    let usage = ground.get(spot).town.filter(|_| spot.floor == Floor::GROUND).map(|town| town.usage);
    matches!(usage, Some(Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Quay | Use::Gate))
        && ground.is_open(spot)
}

/// Joins halts into a loop, and leaves out any that cannot be walked to.
fn link(
    ground: &mut Ground,
    halts: &[Halt],
    mut allowed: impl FnMut(&mut Ground, Spot) -> bool,
) -> Vec<Beat> {
    let halts: Vec<_> =
        halts.iter().filter_map(|&halt| Some(Halt { at: clear_near(ground, halt.at)?, ..halt })).collect();
    let Some((&first, rest)) = halts.split_first() else { return Vec::new() };
    let (mut beats, mut trail) = (Vec::<Beat>::new(), vec![first.at]);
    for (index, halt) in rest.iter().chain([&first]).enumerate() {
        let here = *trail.last().unwrap_or(&first.at);
        let way = find(ground, here, halt.at.tile, &[halt.at], |ground, spot| {
            spot == here || allowed(ground, spot)
        });
        // There is always the way that he came by.
        let back = || (index == rest.len()).then(|| trail.iter().rev().copied().collect());
        let Some(way) = way.or_else(back) else { continue };
        let heading = |pair: &[Spot]| pair[0].towards(pair[1]);
        // He turns before he sets off, which gives a thief warning.
        beats.extend(way.windows(2).find_map(heading).map(|facing| Beat { at: here, facing }));
        let facing = halt.facing.or(way.windows(2).rev().find_map(heading)).unwrap_or(Dir::South);
        beats.extend(walking(&way, facing));
        beats.extend(glancing(halt.at, facing, halt.glances));
        trail.extend(&way[1..]);
    }
    beats
}
