//! A new quarter beside a town's streets. It takes over the farms there, and follows the roads and the water.

use std::collections::BTreeSet;

use burgage_content::schema::{Belt, DistrictKind, Planner};
use pathfinding::prelude::dijkstra_reach;

use super::{
    Clearance, Extent, Ground, Quarter, alleys, bridges,
    directions::Bearings,
    districts::Districts,
    draft::{Claim, PlanDraft},
    grid_streets,
    highways::Highways,
    key_sites, lots, network, noise_streets, roads, ways,
};
use crate::{
    SiteTile, StreetKind,
    patch::Patch,
    plan::{Addition, COUNTRY},
    prelude::*,
    stretch::Stretch,
};

/// A ward's site is surveyed this far from its heart.
pub const WARD_REACH: i32 = 96;
/// Its district keeps this far inside the survey, which leaves room for the lots at its edge.
const MARGIN: i32 = 24;
/// In patches: a whole ward, and the least that is worth planning.
const SIZE: (usize, usize) = (600, 120);
const FEWEST_LOTS: usize = 14;
/// What it costs a ward to spread over a patch: by a road or the water, and anywhere else.
const SPREADING: (u32, u32) = (6, 10);
const ROADSIDE: i32 = 10;
/// What a step of a new street costs: along a road, over open ground, beside a lot, and over a river.
const STEPS: (u32, u32, u32, u32) = (1, 3, 12, 30);

#[derive(Clone, Copy, Debug, Default)]
pub struct WardPurpose {
    /// With none, the kind is drawn by chance.
    pub district: Option<Id<DistrictKind>>,
    /// Whether it must have a lot for a great work.
    pub has_precinct: bool,
}

/// Gives `None` if the site has too little room, or cannot be joined to the town's streets.
pub(crate) fn ward(ground: &Ground, purpose: WardPurpose) -> Option<(Addition, Clearance)> {
    let patches = spread(ground)?;
    let clearance = ground.clear(|area| Patch::covering(area).iter().any(|patch| patches.contains(&patch)));
    let draft = &mut ground.draft(&clearance);
    let is_waterside = |patch: &&Patch| !draft.water.is_clear(Area::around(patch.middle(), 4));
    let belt = if 7 * patches.iter().filter(is_waterside).count() > patches.len() {
        Belt::Waterside
    } else {
        Belt::Inner
    };
    let kind = purpose
        .district
        .filter(|&kind| ground.content.districts[kind].belt != Belt::Waterside || belt == Belt::Waterside);
    let districts = Districts::single(draft, ground.own.plan, belt, kind, patches);
    let is_inside = |tile: Tile| !districts.is_country(tile);

    let bearings = Bearings::new(ground.site, draft.style, draft.hub);
    let mut highways = Highways::new(&bearings, None);
    if draft.old.stretches.is_empty() {
        return None;
    }
    let is_near = |tile: Tile| Area::around(tile, 8).corners().into_iter().any(is_inside);
    for road in roads::roads_over(draft, is_near) {
        let ends = road.iter().flat_map(|stretch| [stretch.from, stretch.to]);
        ends.min_by_key(|end| end.steps_to(draft.hub)).map(|end| join(draft, end));
    }
    let heart = ground.site.centre;
    let is_clear = |&tile: &Tile| draft.taken.is_clear(Area::around(tile, 2)) || draft.spine(tile).is_some();
    let start = Area::around(heart, 12).iter().filter(is_clear).min_by_key(|tile| tile.steps_to(heart))?;
    join(draft, start)?;
    let is_through =
        |it: &&Stretch| it.kind == StreetKind::Highway || it.kind == StreetKind::Street && is_inside(it.to);
    highways.follow(&draft.stretches.iter().filter(is_through).copied().collect::<Vec<_>>());
    if purpose.has_precinct && !key_sites::precinct(draft, &districts) {
        return None;
    }
    highways.radiate(draft, &is_inside);
    highways.branch(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    roads::quays(draft, is_inside);
    bridges::link_banks(draft, is_inside);
    noise_streets::lay(draft, Quarter { districts: &districts, planner: Planner::Noise });
    grid_streets::side_streets(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    key_sites::greens(draft, &districts, belt);
    alleys::open_blocks(draft, &districts, Extent::DistrictsOnly);
    lots::line_streets(draft, &districts, Extent::DistrictsOnly);

    let hub = draft.hub;
    let addition = draft.finish(ground, districts, None, |lot| (lot.area.centre().distance(hub), 0.0));
    let is_enough = match purpose.has_precinct {
        true => addition.lots.iter().any(|lot| lot.zone == Zone::Precinct),
        false => addition.lots.len() >= FEWEST_LOTS,
    };
    is_enough.then_some((addition, clearance))
}

/// The patches that the ward takes: those that are cheapest to reach from its heart.
fn spread(ground: &Ground) -> Option<BTreeSet<Patch>> {
    let (site, within) = (ground.site, ground.site.ground.area().grown(-MARGIN));
    let is_free = |tile: Tile| {
        within.contains(tile)
            && !matches!(site.ground[tile], SiteTile::Sea | SiteTile::Lake)
            && ground.own.plan.district_at(tile) == COUNTRY
            && ground.neighbours.iter().all(|other| !other.plan.holds(tile))
    };
    let mut costs =
        Grid::from_fn(Patch::covering(within), |patch| is_free(patch.middle()).then_some(SPREADING.1));
    for (tile, _) in site.ground.iter().step_by(5).filter(|(_, it)| it.is_road() || it.is_wet()) {
        for patch in Patch::covering(Area::around(tile, ROADSIDE)).intersection(costs.area()).iter() {
            costs[patch] = costs[patch].map(|_| SPREADING.0);
        }
    }
    let onward = |&patch: &Patch| {
        let steps = Dir::ALL.map(|dir| {
            let cost = (*costs.get(patch.step(dir))?)?;
            Some((patch.step(dir), if dir.is_diagonal() { cost * 7 / 5 } else { cost }))
        });
        steps.into_iter().flatten()
    };
    let heart = Patch::of(site.centre);
    costs[heart]?;
    let patches: BTreeSet<_> = dijkstra_reach(&heart, onward).take(SIZE.0).map(|it| it.node).collect();
    (patches.len() >= SIZE.1).then_some(patches)
}

/// Lays a highway from a tile to the nearest street that leads to the centre.
pub(super) fn join(draft: &mut PlanDraft, from: Tile) -> Option<()> {
    let mut is_joined = vec![false; draft.stretches.len()];
    network::reach(draft).into_iter().for_each(|(index, ..)| is_joined[index] = true);
    let is_goal = |tile: Tile| {
        draft.spine(tile).is_some_and(|index| is_joined[usize::from(index)]) && !draft.water.has(tile)
    };
    let cost = |tile: Tile| match draft.claim(tile) {
        Claim::Street => Some(STEPS.0),
        Claim::Free | Claim::Apron if draft.solid.is_clear(Area::around(tile, 2)) => Some(STEPS.1),
        Claim::Free | Claim::Apron => Some(STEPS.2),
        Claim::Water => (draft.site.ground.get(tile) == Some(&SiteTile::River)).then_some(STEPS.3),
        Claim::Lot | Claim::Rampart => None,
    };
    let corners = ways::find(from, is_goal, |_| 0, cost)?;
    bridges::lay_through(draft, &corners, StreetKind::Highway, 3);
    Some(())
}
