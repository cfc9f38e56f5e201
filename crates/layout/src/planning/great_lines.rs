//! The courses of great works that are not buildings: a bridge, a mole, an aqueduct and a canal.

use std::collections::BTreeMap;

use burgage_content::schema::{Course, GreatWork};

use super::{
    Clearance, Ground,
    districts::Districts,
    draft::{Claim, PlanDraft},
    outer_wall::{route, town_edge},
};
use crate::{
    SiteTile,
    geometry::{around_circle, simplified},
    plan::{Addition, WallPart},
    prelude::*,
    stretch::line,
};

/// A bridge is rebuilt as far as this from where it is first met.
const LONGEST_BRIDGE: i32 = 26;
/// How far a bridge's paving runs on over each bank.
const APPROACH: i32 = 3;
/// How far a mole starts from the harbour, and the lengths of its two arms.
const MOLE_START: std::ops::Range<i32> = 14..60;
const MOLE_ARMS: (f32, f32) = (24.0, 30.0);
const AQUEDUCT_LENGTH: f32 = 150.0;
const PIERS_APART: usize = 4;
/// The bearings of the town's edge that a canal follows, at the least and at the most.
const CANAL_ARC: (usize, usize) = (6, 13);
/// The most that the ground may rise along a canal.
const CANAL_RISE: f32 = 0.06;
const FOOTBRIDGES_APART: usize = 34;

type Tiles = Vec<(Tile, WallPart)>;

/// `near` is what it serves: the harbour for a mole, and otherwise the centre.
pub(crate) fn great_line(
    ground: &Ground,
    work: Id<GreatWork>,
    course: Course,
    near: Tile,
) -> Option<(Addition, Clearance)> {
    let on_the_water = |plan: fn(&PlanDraft, Tile) -> Option<Tiles>| {
        let draft = ground.draft(&Clearance::default());
        plan(&draft, near).map(|tiles| (draft, Clearance::default(), tiles))
    };
    let (mut draft, clearance, tiles) = match course {
        Course::Bridge => on_the_water(bridge),
        Course::Mole => on_the_water(mole),
        Course::Aqueduct => aqueduct(ground),
        Course::Canal => canal(ground),
    }?;
    let (line, districts) =
        (ground.line(Some(work), once_each(tiles), 0), Districts::none(&draft, ground.own.plan));
    Some((draft.finish(ground, districts, Some(line), |_| (0.0, 0.0)), clearance))
}

/// Keeps the first mention of each tile. A crossing wins over the run, and the run over an edge.
fn once_each(tiles: Tiles) -> Tiles {
    let rank = |part| [1, 0, 2][part as usize];
    let mut parts = BTreeMap::new();
    for &(tile, part) in &tiles {
        let best = parts.entry(tile).or_insert(part);
        *best = if rank(part) > rank(*best) { part } else { *best };
    }
    tiles.into_iter().filter_map(|(tile, _)| Some((tile, parts.remove(&tile)?))).collect()
}

fn bridge(draft: &PlanDraft, near: Tile) -> Option<Tiles> {
    let is_deck = |tile: Tile| draft.water.has(tile) && draft.claim(tile) == Claim::Street;
    let is_river = |tile: Tile| draft.site.ground.get(tile) == Some(&SiteTile::River);
    let is_over_a_river =
        |&tile: &Tile| draft.spine(tile).is_some() && Area::around(tile, 3).iter().any(is_river);
    let is_built = |tile: &Tile| draft.site.ground[*tile] == SiteTile::Bridge;
    let spans = draft.old.bridges.iter().copied().filter(|&tile| is_deck(tile)).filter(is_over_a_river);
    let breadth =
        |tile: Tile| Area::around(tile, 4).iter().filter(|&tile| draft.water.has(tile)).count() as i32;
    // The world's own road is the chief way over, wherever there is one, and a broad river makes a finer bridge.
    let start = spans
        .min_by_key(|tile| tile.steps_to(near) + if is_built(tile) { 0 } else { 60 } - 5 * breadth(*tile))?;
    let deck = flood(start, Area::around(start, LONGEST_BRIDGE).intersection(draft.area()), is_deck);
    let mut tiles = Vec::new();
    for tile in deck.positions_of(true) {
        let approaches = Area::around(tile, APPROACH).intersection(draft.area()).iter();
        let approaches = approaches.filter(|&it| draft.claim(it) == Claim::Street && !draft.water.has(it));
        tiles.extend(approaches.chain([tile]).map(|tile| (tile, WallPart::Wall)));
        let sides = tile.neighbours8().into_iter().filter(|&side| draft.water.has(side) && !is_deck(side));
        tiles.extend(sides.map(|side| (side, WallPart::Tower)));
    }
    Some(tiles)
}

fn mole(draft: &PlanDraft, harbour: Tile) -> Option<Tiles> {
    let is_sea =
        |tile: Tile| draft.site.ground.get(tile) == Some(&SiteTile::Sea) && draft.claim(tile) == Claim::Water;
    let is_root = |&tile: &Tile| {
        MOLE_START.contains(&tile.steps_to(harbour))
            && matches!(draft.claim(tile), Claim::Free | Claim::Apron | Claim::Street)
            && !draft.water.has(tile)
            && tile.neighbours4().into_iter().any(is_sea)
    };
    let mut roots: Vec<_> = Area::around(harbour, MOLE_START.end).iter().filter(is_root).collect();
    roots.sort_by_key(|root| (draft.owner(*root).is_none(), root.steps_to(harbour)));
    let mut tries = roots.into_iter().flat_map(|root| around_circle(8).map(move |heading| (root, heading)));
    tries.find_map(|(root, heading)| {
        // It bends towards the harbour, to shelter it.
        let elbow = root.centre() + heading * MOLE_ARMS.0;
        let turn = heading.perp() * heading.perp_dot(harbour.centre() - root.centre()).signum();
        let end = Tile::containing(elbow + (heading * 0.35 + turn).normalize() * MOLE_ARMS.1);
        let spine: Vec<_> =
            line(root, Tile::containing(elbow)).chain(line(Tile::containing(elbow), end)).collect();
        let is_clear = spine.iter().skip(1).all(|&tile| is_sea(tile))
            && spine.iter().skip(12).all(|&tile| Area::around(tile, 4).iter().all(is_sea));
        let run = spine.iter().flat_map(|&tile| Area::around(tile, 1).iter()).filter(|&tile| is_sea(tile));
        let light = Area::around(end, 2).iter().filter(|tile| tile.distance(end) < 2.5);
        let run = run.filter(|tile| tile.distance(end) >= 2.5).map(|tile| (tile, WallPart::Wall));
        is_clear.then(|| run.chain(light.map(|tile| (tile, WallPart::Tower))).collect())
    })
}

fn aqueduct<'a>(ground: &Ground<'a>) -> Option<(PlanDraft<'a>, Clearance, Tiles)> {
    let (site, hub) = (ground.site, ground.hub().centre());
    let inside = site.ground.area().grown(-6);
    let legs = town_edge(ground, 5.0).into_iter().step_by(3).filter_map(|end| {
        let spring = inside.clamp(Tile::containing(end + (end - hub).try_normalize()? * AQUEDUCT_LENGTH));
        let is_dry = |tile: Tile| !matches!(site.ground[tile], SiteTile::Sea | SiteTile::Lake);
        let is_fit = spring.centre().distance(end) > AQUEDUCT_LENGTH / 2.0
            && line(spring, Tile::containing(end)).all(is_dry);
        is_fit.then_some([spring.centre(), end])
    });
    let mut legs: Vec<_> = legs.collect();
    legs.sort_by(|a, b| site.relief[Tile::containing(b[0])].total_cmp(&site.relief[Tile::containing(a[0])]));
    let (draft, clearance, corners) = legs.iter().take(4).find_map(|leg| route(ground, leg, 2))?;
    let spine = corners.windows(2).flat_map(|leg| line(leg[0], leg[1]));
    let part = |(step, tile): (usize, Tile)| {
        let has_pier = step % PIERS_APART == 0 && draft.taken.is_clear(Area::around(tile, 1));
        (tile, if has_pier { WallPart::Tower } else { WallPart::Wall })
    };
    let mut tiles: Tiles = spine.enumerate().map(part).collect();
    tiles.dedup_by_key(|&mut (tile, _)| tile);
    Some((draft, clearance, tiles))
}

fn canal<'a>(ground: &Ground<'a>) -> Option<(PlanDraft<'a>, Clearance, Tiles)> {
    let edge = town_edge(ground, 20.0);
    let is_wet = |point: Vec2| ground.site.ground[Tile::containing(point)].is_wet();
    let meets_water = |from: Vec2, to: Vec2| {
        line(Tile::containing(from), Tile::containing(to)).any(|it| is_wet(it.centre()))
    };
    let arc = |(start, step): (usize, usize)| {
        let at = |n: usize| edge[(start + n * step) % edge.len()];
        let dry = (1..CANAL_ARC.1).take_while(|&n| !meets_water(at(n), at(n + 1))).count();
        let height = |n: usize| ground.site.relief[Tile::containing(at(n))].max(0.0);
        let dry = (1..=dry).take_while(|&n| height(n + 2) <= height(1) + CANAL_RISE).count();
        // The town's edge may run over an island.
        let is_ashore = || {
            line(Tile::containing(at(1 + dry / 2)), ground.hub())
                .all(|it| ground.site.ground[it] != SiteTile::Sea)
        };
        (meets_water(at(0), at(1)) && dry >= CANAL_ARC.0 && is_ashore())
            .then(|| (0..=dry + 2).map(at).collect::<Vec<_>>())
    };
    let starts = (0..edge.len()).flat_map(|start| [(start, 1), (start, edge.len() - 1)]);
    let points = starts.filter_map(arc).max_by_key(Vec::len)?;
    let (draft, clearance, corners) = route(ground, &simplified(&points, 8.0), 4)?;
    let mut tiles = Vec::new();
    for (step, middle) in corners.windows(2).flat_map(|leg| line(leg[0], leg[1])).enumerate() {
        for tile in Area::around(middle, 2).iter().filter(|&tile| !draft.water.has(tile)) {
            let is_bridge = draft.claim(tile) == Claim::Street
                || (step % FOOTBRIDGES_APART).abs_diff(FOOTBRIDGES_APART / 2) <= 1;
            let part = match tile.steps_to(middle) {
                2.. => WallPart::Tower,
                _ if is_bridge => WallPart::Gate,
                _ => WallPart::Wall,
            };
            tiles.push((tile, part));
        }
    }
    Some((draft, clearance, tiles))
}
