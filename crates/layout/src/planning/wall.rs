//! The town wall, its towers and gates, and the street that runs inside it.

use super::draft::{Claim, PlanDraft};
use crate::{
    SiteTile, StreetKind,
    geometry::{edges, inset},
    mask::Mask,
    plan::WallPart,
    prelude::*,
    stretch::{Stretch, line},
};

const THICKNESS: i32 = 2;
/// The wall with the open ground on both sides of it.
const RAMPART: i32 = 6;
/// From the middle of the wall to the middle of the street inside it.
const STREET_INSET: f32 = 3.5;
const TOWER_RADIUS: i32 = 2;
/// The most wall between two towers, and the least.
const TOWER_SPACING: (i32, i32) = (30, 7);
/// How far a gate's towers stand from the road.
const GATE_FLANK: usize = 4;
/// The most steps along an outer wall between two ways through it.
const GATES_APART: u32 = 90;
/// The most steps over a river that a wall takes on an arch.
const WIDEST_WATER_GATE: usize = 22;

pub(super) struct Circuit {
    /// The middle line of the wall, clockwise, and whether each tile of it is a corner.
    course: Vec<(Tile, bool)>,
    /// The middle line of the street inside it.
    pub street: Vec<Stretch>,
    pub street_spine: Mask,
}

impl Circuit {
    /// Takes the corners clockwise.
    pub(super) fn reserve(draft: &mut PlanDraft, corners: &[Vec2]) -> Self {
        let mut course = Vec::new();
        for side in sides(corners) {
            course.extend(side.spine().filter(|&tile| tile != side.to).map(|tile| (tile, tile == side.from)));
        }
        for &(tile, _) in &course {
            let margin = Area::new(tile.offset(1 - RAMPART / 2, 1 - RAMPART / 2), RAMPART, RAMPART);
            margin.iter().for_each(|tile| draft.reserve(tile, Claim::Rampart));
        }
        let street: Vec<_> = sides(&inset(corners, STREET_INSET)).flat_map(Stretch::pieces).collect();
        let street_spine = Mask::from_tiles(draft.area(), street.iter().flat_map(Stretch::spine));
        Self { course, street, street_spine }
    }

    /// Lays each dry, unbuilt run of the street that some other street leads to.
    pub(super) fn lay_street(&self, draft: &mut PlanDraft) {
        let is_wet = |stretch: &Stretch| draft.solid.has_any(stretch.spine());
        let mut street = self.street.clone();
        street.rotate_left(self.street.iter().position(is_wet).unwrap_or(0));
        let is_met =
            |run: &&[Stretch]| run.iter().flat_map(Stretch::spine).any(|tile| draft.spine(tile).is_some());
        let runs: Vec<_> = street.split(is_wet).filter(is_met).flatten().copied().collect();
        for stretch in runs {
            draft.add(stretch);
        }
    }

    /// Keeps gateways where no street crosses yet, so that later wards can be reached.
    pub(super) fn open_posterns(&self, draft: &mut PlanDraft) {
        let mut since = 0;
        for &(tile, is_corner) in &self.course {
            let way = Area::new(tile, THICKNESS, THICKNESS);
            since = if draft.claim(tile) == Claim::Street { 0 } else { since + 1 };
            if since >= GATES_APART && !is_corner && draft.solid.is_clear(way.grown(RAMPART)) {
                way.iter().for_each(|tile| draft.seize(tile, Claim::Apron));
                since = 0;
            }
        }
    }

    pub(super) fn length(&self, draft: &PlanDraft) -> u32 {
        let steps = self.course.iter().filter(|(tile, _)| !draft.water.has(*tile)).count();
        // The middle line has no diagonal steps, so it is about a fifth longer than the wall.
        steps as u32 * 5 / 6
    }

    /// Every tile of the wall in the order of building, which starts at a gate.
    pub(super) fn masonry(&self, draft: &PlanDraft) -> Vec<(Tile, WallPart)> {
        // Land that no street reaches needs no wall.
        let home = Mask::flooded(draft.area(), draft.site.centre, |tile| draft.claim(tile) != Claim::Water);
        let is_site = |tile: Tile| home.has(tile) && !draft.water.has(tile);
        let is_kept_open = |tile: Tile| matches!(draft.claim(tile), Claim::Street | Claim::Apron);
        let is_way = |tile: Tile| {
            let is_through = |owner: u16| draft.stretches[usize::from(owner)].kind != StreetKind::Street;
            draft.site.ground.get(tile).is_some_and(|ground| ground.is_road())
                || draft.spine(tile).is_some()
                || draft.owner(tile).map_or(is_kept_open(tile), is_through)
        };
        let mut course = self.course.clone();
        course.rotate_left(self.course.iter().position(|&(tile, _)| is_way(tile)).unwrap_or(0));

        let mut parts = Grid::filled(draft.area(), None);
        let mut order = Vec::new();
        let mut put = |tile: Tile, part: WallPart| {
            if is_site(tile) && draft.claim(tile) != Claim::Lot && !draft.masonry.has(tile) {
                match &mut parts[tile] {
                    Some(old) => *old = part.max(*old),
                    empty => {
                        *empty = Some(part);
                        order.push(tile);
                    }
                }
            }
        };
        let towers = towers(&course, |tile| !is_site(tile), is_way);
        let verges = Mask::from_tiles(draft.area(), draft.lots.iter().flat_map(|lot| lot.verge().iter()));
        for (index, &(tile, _)) in course.iter().enumerate() {
            for tile in Area::new(tile, THICKNESS, THICKNESS).iter() {
                put(tile, if is_way(tile) { WallPart::Gate } else { WallPart::Wall });
            }
            if towers.contains(&index) {
                let is_round = |near: &Tile| near.distance(tile) < TOWER_RADIUS as f32 + 0.5;
                let fits = |&near: &Tile| !is_way(near) && !verges.has(near) && is_clear_of_lots(draft, near);
                let tower = Area::around(tile, TOWER_RADIUS).iter().filter(is_round).filter(fits);
                tower.for_each(|tile| put(tile, WallPart::Tower));
            }
        }
        let masonry = order.into_iter().filter_map(|tile| Some((tile, parts[tile]?)));
        masonry
            .chain(water_gates(draft, &course, |tile| parts.get(tile).is_some_and(Option::is_some)))
            .collect()
    }
}

/// The course over each river that has masonry on both banks.
fn water_gates(
    draft: &PlanDraft,
    course: &[(Tile, bool)],
    is_built: impl Fn(Tile) -> bool,
) -> Vec<(Tile, WallPart)> {
    let is_river =
        |tile: Tile| matches!(draft.site.ground.get(tile), Some(SiteTile::River | SiteTile::Bridge));
    let runs: Vec<_> = course.chunk_by(|a, b| is_river(a.0) == is_river(b.0)).collect();
    let spanned = runs.windows(3).filter(|three| {
        let banks = [three[0][three[0].len() - 1], three[2][0]];
        is_river(three[1][0].0)
            && three[1].len() <= WIDEST_WATER_GATE
            && banks.iter().all(|bank| is_built(bank.0))
    });
    spanned.flat_map(|three| three[1]).map(|&(tile, _)| (tile, WallPart::Gate)).collect()
}

/// A tower may narrow a street, but not where a lot opens on it.
fn is_clear_of_lots(draft: &PlanDraft, tile: Tile) -> bool {
    draft.claim(tile) == Claim::Rampart
        || tile.neighbours8().iter().all(|&near| draft.claim(near) != Claim::Lot)
}

fn sides(ring: &[Vec2]) -> impl Iterator<Item = Stretch> {
    edges(ring)
        .map(|(from, to)| Stretch::new(Tile::containing(from), Tile::containing(to), StreetKind::Street, 2))
}

/// Places along the course: beside each gate, at the water's edge, on corners, and evenly between.
fn towers(
    course: &[(Tile, bool)],
    is_gap: impl Fn(Tile) -> bool,
    is_way: impl Fn(Tile) -> bool,
) -> Vec<usize> {
    let count = course.len();
    let tile = |index: usize| course[index % count].0;
    let ends = |is_break: &dyn Fn(Tile) -> bool, flank: usize| -> Vec<usize> {
        let changes = (0..count).filter(|&index| is_break(tile(index)) != is_break(tile(index + 1)));
        let beside = |index| if is_break(tile(index)) { index + flank } else { index + count + 1 - flank };
        changes.map(|index| beside(index) % count).collect()
    };
    let mut towers = ends(&is_way, GATE_FLANK);
    let add = |towers: &mut Vec<usize>, index: usize| {
        let is_apart = towers.iter().all(|&other| tile(other).steps_to(tile(index)) >= TOWER_SPACING.1);
        if is_apart && !is_way(tile(index)) {
            towers.push(index % count);
        }
    };
    for index in ends(&is_gap, 2).into_iter().chain((0..count).filter(|&index| course[index].1)) {
        add(&mut towers, index);
    }
    towers.sort_unstable();
    let nexts = towers.iter().skip(1).copied().chain(towers.first().map(|first| first + count));
    let gaps: Vec<_> = towers.iter().copied().zip(nexts).collect();
    for (from, to) in gaps {
        let spans = line(tile(from), tile(to)).count().div_ceil(TOWER_SPACING.0 as usize);
        (1..spans).for_each(|n| add(&mut towers, from + (to - from) * n / spans));
    }
    towers.retain(|&index| !is_gap(tile(index)));
    towers
}
