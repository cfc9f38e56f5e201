//! A new wall round all that a town has built so far.

use super::{
    Clearance, Ground,
    districts::Districts,
    draft::{Claim, PlanDraft},
    wall::Circuit,
    ways,
};
use crate::{
    geometry::{around_circle, edges, simplified},
    plan::Addition,
    plan::LotState,
    prelude::*,
    stretch::line,
};

const BEARINGS: usize = 72;
/// The ground between the outermost lots and the wall.
const MARGIN: f32 = 9.0;
/// How much of its reach the outline keeps from one bearing to the next, which smooths over its hollows.
const EASING: f32 = 0.95;
/// How far the wall may stray from the outline to run straight.
const TOLERANCE: f32 = 4.0;
/// No lot stands this near to its middle line.
const CLEARANCE: i32 = 3;
/// What a step along a street costs, against one over open ground. It makes the wall cross them squarely.
const ON_A_STREET: u32 = 6;
/// A lot with fewer than so many others within so many tiles is left outside.
const COMPANY: (usize, i32) = (6, 24);

/// It follows the corners that a player has drawn, if there are any.
pub(crate) fn outer_wall(ground: &Ground, drawn: &[Tile]) -> Option<(Addition, Clearance)> {
    let mut ring: Vec<_> = if drawn.is_empty() {
        town_edge(ground, MARGIN)
    } else {
        drawn.iter().map(|tile| tile.centre()).collect()
    };
    if edges(&ring).map(|(from, to)| from.perp_dot(to)).sum::<f32>() < 0.0 {
        ring.reverse();
    }
    ring.push(ring[0]);
    let (mut draft, clearance, corners) = route(ground, &simplified(&ring, TOLERANCE), CLEARANCE)?;
    let mut corners: Vec<_> = corners.into_iter().map(Tile::centre).collect();
    if corners.first() != corners.last() {
        return None;
    }
    corners.pop();
    let circuit = Circuit::reserve(&mut draft, &corners);
    circuit.open_posterns(&mut draft);
    let wall = ground.line(None, circuit.masonry(&draft), circuit.length(&draft));
    let districts = Districts::none(&draft, ground.own.plan);
    (!wall.tiles.is_empty()).then(|| (draft.finish(ground, districts, Some(wall), |_| (0.0, 0.0)), clearance))
}

/// A point beyond the town's lots on each bearing from its centre, clockwise. Farms and lone houses are left outside.
pub(super) fn town_edge(ground: &Ground, margin: f32) -> Vec<Vec2> {
    let (hub, bearings) = (ground.hub().centre(), around_circle(BEARINGS).collect::<Vec<_>>());
    let mut reach = [0.0_f32; BEARINGS];
    let kept = ground
        .own_lots()
        .filter(|(id, lot)| lot.zone != Zone::Country && ground.own.lots[id.index()] == LotState::Kept);
    let kept: Vec<_> = kept.map(|(_, lot)| lot.area).collect();
    let has_company = |lot: &&Area<Tile>| {
        kept.iter()
            .filter(|other| other.centre().steps_to(lot.centre()) <= COMPANY.1)
            .nth(COMPANY.0)
            .is_some()
    };
    let lots = kept.iter().filter(has_company).flat_map(|lot| lot.corners());
    let walls = ground.own.plan.lines.iter().filter(|line| line.work.is_none());
    for tile in lots.chain(walls.flat_map(|line| line.tiles.iter().step_by(8).map(|&(tile, _)| tile))) {
        let offset = tile.centre() - hub;
        let turns =
            libm::atan2f(offset.y, offset.x).rem_euclid(std::f32::consts::TAU) / std::f32::consts::TAU;
        for bearing in [0, 1].map(|next| ((turns * BEARINGS as f32) as usize + next) % BEARINGS) {
            reach[bearing] = reach[bearing].max(offset.length());
        }
    }
    for step in (0..2 * BEARINGS).chain((0..2 * BEARINGS).rev()) {
        let beside = reach[(step + 1) % BEARINGS].max(reach[(step + BEARINGS - 1) % BEARINGS]);
        reach[step % BEARINGS] = reach[step % BEARINGS].max(beside * EASING);
    }
    let inside = ground.site.ground.area().grown(-2 * CLEARANCE - 2);
    let point =
        |(bearing, reach): (Vec2, f32)| inside.clamp(Tile::containing(hub + bearing * (reach + margin)));
    bearings.into_iter().zip(reach).map(point).map(Tile::centre).collect()
}

/// Clears the farms along a line of points, and bends it round whatever else is in the way.
/// If the line is a ring, so is the result.
pub(super) fn route<'a>(
    ground: &Ground<'a>,
    points: &[Vec2],
    room: i32,
) -> Option<(PlanDraft<'a>, Clearance, Vec<Tile>)> {
    let legs = edges(points).take(points.len().checked_sub(1)?);
    let course: Vec<_> =
        legs.flat_map(|(from, to)| line(Tile::containing(from), Tile::containing(to))).collect();
    let is_crossed =
        |area: Area<Tile>| course.iter().step_by(2).any(|&tile| area.grown(room + 2).contains(tile));
    let clearance = Clearance { adopted: Vec::new(), ..ground.clear(is_crossed) };
    let draft = ground.draft(&clearance);
    let mut is_near_a_lot = Grid::filled(draft.area(), false);
    let masonry = draft.old.blocked.iter().map(|&tile| Area::around(tile, 0));
    for area in draft.obstacles().chain(masonry) {
        is_near_a_lot.fill(area.grown(room).intersection(draft.area()), true);
    }
    let inside = draft.area().grown(-room - 1);
    let cost = |tile: Tile| match draft.claim(tile) {
        _ if !inside.contains(tile) || is_near_a_lot[tile] => None,
        Claim::Street | Claim::Apron => Some(ON_A_STREET),
        _ => Some(1),
    };
    let mut stops: Vec<_> =
        points.iter().copied().map(Tile::containing).filter(|&it| cost(it).is_some()).collect();
    if points.first() == points.last() && stops.first() != stops.last() {
        stops.push(*stops.first()?);
    }
    let mut corners = vec![*stops.first()?];
    for leg in stops.windows(2) {
        corners.extend(ways::between(leg[0], leg[1], 1.5, cost)?.into_iter().skip(1));
    }
    (corners.len() > 1).then_some((draft, clearance, corners))
}
