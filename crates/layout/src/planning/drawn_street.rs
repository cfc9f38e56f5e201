//! A street or a country lane along a line that a player has drawn, with lots on both sides.

use std::collections::BTreeSet;

use burgage_content::schema::Belt;

use super::{Clearance, Extent, Ground, bridges, districts::Districts, draft::Claim, lots, ward::join, ways};
use crate::{
    SiteTile, StreetKind,
    patch::Patch,
    plan::{Addition, COUNTRY},
    prelude::*,
    stretch::line,
};

/// A street's district reaches this many tiles from it.
const DEPTH: i32 = 15;
/// What a step costs: along a street or over open ground, and over a river.
const STEPS: (u32, u32) = (1, 12);

/// The most tiles by which a street may stray from its line, to get round what stands there.
const LEEWAY: i32 = 8;

/// The tiles of the line through some corners.
pub(crate) fn drawn_course(points: &[Tile]) -> Vec<Tile> {
    points.windows(2).flat_map(|leg| line(leg[0], leg[1])).collect()
}

/// Gives `None` if no street can follow the line and be joined to the town's, or if it would add nothing.
pub(crate) fn drawn_street(ground: &Ground, points: &[Tile], is_lane: bool) -> Option<(Addition, Clearance)> {
    let course = drawn_course(points);
    let is_free = |tile: Tile| {
        ground.site.ground.get(tile).is_some_and(|it| !matches!(it, SiteTile::Sea | SiteTile::Lake))
            && ground.own.plan.district_at(tile) == COUNTRY
            && ground.neighbours.iter().all(|other| !other.plan.holds(tile))
    };
    let beside = course
        .iter()
        .step_by(3)
        .filter(|_| !is_lane)
        .flat_map(|&tile| Patch::covering(Area::around(tile, DEPTH)).iter());
    let patches: BTreeSet<_> = beside.filter(|patch| is_free(patch.middle())).collect();
    let is_in_the_way = |area: Area<Tile>| {
        Patch::covering(area).iter().any(|patch| patches.contains(&patch))
            || course.iter().any(|&tile| area.grown(2).contains(tile))
    };
    let clearance = ground.clear(is_in_the_way);
    let draft = &mut ground.draft(&clearance);
    let districts = match is_lane {
        true => Districts::none(draft, ground.own.plan),
        false => Districts::single(draft, ground.own.plan, Belt::Inner, None, patches),
    };
    let cost = |tile: Tile| match draft.claim(tile) {
        _ if !draft.area().grown(-3).contains(tile) => None,
        Claim::Street => Some(STEPS.0),
        Claim::Free | Claim::Apron => draft.solid.is_clear(Area::around(tile, 2)).then_some(STEPS.0),
        Claim::Water => (draft.site.ground.get(tile) == Some(&SiteTile::River)).then_some(STEPS.1),
        Claim::Lot | Claim::Rampart => None,
    };
    let stand = |&point: &Tile| {
        let near = Area::around(point, 6)
            .iter()
            .filter(|&tile| cost(tile) == Some(STEPS.0) && !draft.water.has(tile));
        near.min_by_key(|tile| tile.steps_to(point))
    };
    let stops: Vec<_> = points.iter().filter_map(stand).collect();
    let mut way = vec![*stops.first()?];
    for leg in stops.windows(2).filter(|leg| leg[0] != leg[1]) {
        way.extend(ways::between(leg[0], leg[1], 2.0, cost)?.into_iter().skip(1));
    }
    let laid = drawn_course(&way);
    let strays = laid.iter().any(|tile| course.iter().all(|drawn| drawn.steps_to(*tile) > LEEWAY));
    if strays || draft.old.stretches.is_empty() {
        return None;
    }
    let is_new = laid.iter().filter(|&&tile| draft.owner(tile).is_none()).count() > laid.len() / 3;
    join(draft, way.iter().copied().min_by_key(|tile| tile.steps_to(draft.hub))?)?;
    let (kind, width) = if is_lane { (StreetKind::Lane, 2) } else { (StreetKind::Street, 3) };
    bridges::lay_through(draft, &way, kind, width);
    lots::line_streets(draft, &districts, if is_lane { Extent::FarmsOnly } else { Extent::DistrictsOnly });
    let is_beside = |area: Area<Tile>| course.iter().step_by(2).any(|&tile| area.grown(DEPTH).contains(tile));
    draft.lots.retain(|lot| {
        is_beside(lot.area) && (!is_lane || ground.own.plan.district_at(lot.area.centre()) == COUNTRY)
    });
    let hub = draft.hub;
    // The player wants it built on, so its lots count as nearer than they are.
    let addition = draft.finish(ground, districts, None, |lot| (0.3 * lot.area.centre().distance(hub), 0.0));
    ((is_new || !addition.lots.is_empty()) && !addition.stretches.is_empty()).then_some((addition, clearance))
}
