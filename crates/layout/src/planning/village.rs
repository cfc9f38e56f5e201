//! A village: a green, its lane, a few crooked tracks, and lots for cottages and fields.

use burgage_content::schema::Belt;

use super::{Clearance, Extent, Ground, districts::Districts, draft::PlanDraft, key_sites, lots, roads};
use crate::{
    StreetKind,
    geometry::around_circle,
    patch::Patch,
    plan::Addition,
    prelude::*,
    stretch::{Stretch, line},
};

/// The tiles of ground for each home, and what is added to the radius that this gives.
const ROOM: (f32, f32) = (190.0, 9.0);
/// A place with fewer lots than this has only a yard, and no green.
const HAMLET: usize = 9;
const TRACK_STEP: f32 = 8.0;
/// How far tracks run beyond the homes, for the fields' sake.
const FIELDS: f32 = 16.0;
/// No track starts in a direction whose cosine with another's is more than this.
const APART: f32 = 0.45;

/// Plans about so many lots for homes, and so many for farms and the like.
pub(crate) fn village(ground: &Ground, homes: usize, farms: usize) -> Addition {
    let (centre, draft) = (ground.site.centre, &mut ground.draft(&Clearance::default()));
    let radius = (homes as f32 * ROOM.0 / std::f32::consts::PI).sqrt() + ROOM.1;
    let is_free =
        |tile: Tile| ground.neighbours.iter().chain([&ground.own]).all(|it| it.plan.district_at(tile).0 == 0);
    let patches = Patch::covering(draft.area()).iter();
    let patches = patches.filter(|patch| patch.middle().distance(centre) < radius && is_free(patch.middle()));
    let mut districts = Districts::single(draft, ground.own.plan, Belt::Village, None, patches);

    key_sites::central_square(draft, if homes < HAMLET { 4..=5 } else { 8..=11 });
    roads::world_roads(draft, StreetKind::Lane);
    lay_tracks(draft, radius + FIELDS, if homes < HAMLET { 3 } else { 5 });
    if homes >= HAMLET {
        let on_green = |stretch: &Stretch| stretch.kind == StreetKind::Square;
        key_sites::place(draft, &districts, Zone::Green, key_sites::GREEN, on_green, |it| {
            it.distance(centre)
        });
    }
    lots::line_streets(draft, &districts, Extent::WithFarms);

    let (id, mut room) = (districts.newest(), [homes, farms]);
    draft.lots.sort_by_key(|lot| lot.area.centre().distance(centre) as i32);
    draft.lots.retain_mut(|lot| {
        let left = &mut room[usize::from(lot.zone == Zone::Country)];
        lot.district = id;
        left.checked_sub(1).inspect(|&fewer| *left = fewer).is_some()
    });
    districts.annex(id, draft.lots.iter().flat_map(|lot| Patch::covering(lot.area).iter()));
    draft.finish(ground, districts, None, |lot| (lot.area.centre().distance(centre), 0.0))
}

/// Runs tracks out from the green, in the directions that have none, until it has so many.
fn lay_tracks(draft: &mut PlanDraft, length: f32, most: usize) {
    let (centre, rng) = (draft.site.centre, &mut draft.stream("tracks"));
    let near = draft.stretches.iter().skip(1).filter(|it| (6..14).contains(&it.to.steps_to(centre)));
    let mut headings: Vec<_> =
        near.map(|it| (it.to.centre() - centre.centre()).normalize_or_zero()).collect();
    headings.dedup_by(|a, b| a.dot(*b) > APART);
    // Lots line a track best if it keeps near an axis.
    let ways = [0, 2, 4, 6, 1, 3, 5, 7].map(|n| (n + 2 * draft.site.seed.below(4)) % 8);
    for straight in ways.into_iter().filter_map(|n| around_circle(8).nth(n)) {
        if headings.len() >= most || headings.iter().any(|other| other.dot(straight) > APART) {
            continue;
        }
        let mut at = centre.centre();
        while at.distance(centre.centre()) < length {
            let next = at + straight.rotate(Vec2::new(1.0, rng.random_range(-0.3..0.3))) * TRACK_STEP;
            let (from, to) = (Tile::containing(at), Tile::containing(next));
            let is_clear = |tile| draft.solid.is_clear(Area::around(tile, 2)) && !draft.rough.has(tile);
            if !line(from, to).skip(3).all(is_clear)
                || !draft.is_unobstructed(line(from, to))
                || draft.water.has_any(line(from, to))
            {
                break;
            }
            draft.lay(from, to, StreetKind::Lane, 2);
            at = next;
        }
        headings.extend((at != centre.centre()).then_some(straight));
    }
}
