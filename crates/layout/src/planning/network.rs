//! Orders the streets from the centre outwards, so that a town opens each by the shortest way.

use pathfinding::prelude::dijkstra_reach;

use super::{draft::PlanDraft, outline::Outline};
use crate::{StreetKind, prelude::*, stretch::Stretch};

/// How much more remote a lot counts for lying outside the wall.
const UNWALLED: f32 = 22.0;
/// How much of a lot's remoteness is the walk to it, in town and in the country. The rest is the straight
/// line, which keeps a town compact. Farms keep to the highways.
const WALKED: (f32, f32) = (0.45, 0.8);

pub(super) fn order(draft: &mut PlanDraft, outline: &Outline) {
    let (old, centre) = (std::mem::take(&mut draft.stretches), draft.site.centre);
    let mut meets = vec![Vec::new(); old.len()];
    for &(a, b) in &draft.links {
        meets[usize::from(a)].push(usize::from(b));
        meets[usize::from(b)].push(usize::from(a));
    }
    let onward = |&from: &usize| {
        let old = &old;
        meets[from].iter().map(move |&to| (to, tenths(&old[from], &old[to])))
    };
    let mut places = vec![None; old.len()];
    for reached in dijkstra_reach(&0, onward) {
        let mut stretch = old[reached.node];
        if let Some((parent, _)) = reached.parent.and_then(|parent| places[parent]) {
            let before: &Stretch = &draft.stretches[usize::from(parent)];
            if stretch.to.distance(before.middle()) < stretch.from.distance(before.middle()) {
                stretch = stretch.reversed();
            }
            stretch.parent = parent;
        }
        places[reached.node] = Some((draft.stretches.len() as u16, reached.total_cost));
        draft.stretches.push(stretch);
    }
    draft.lots.retain_mut(|lot| {
        let Some((stretch, walk)) = places[usize::from(lot.stretch)] else { return false };
        let (middle, walk) = (lot.area.centre(), walk as f32 / 10.0);
        let straight = outline.measure(middle.centre() - centre.centre());
        let (walked, unwalled) = match lot.zone {
            Zone::Country => (WALKED.1, 0.0),
            _ => (WALKED.0, if outline.encloses(middle) { 0.0 } else { UNWALLED }),
        };
        // Lots on the central square are built first.
        let is_on_square = lot.area.grown(3).overlaps(old[0].bounds());
        lot.remoteness =
            if is_on_square { 0 } else { (walked * walk + (1.0 - walked) * straight + unwalled) as u16 };
        lot.stretch = stretch;
        lot.extras = lot.extras.iter().filter_map(|&extra| Some(places[usize::from(extra)]?.0)).collect();
        true
    });
}

/// The walking cost between two stretches, in tenths of a tile. Larger streets cost less.
fn tenths(from: &Stretch, to: &Stretch) -> u32 {
    let pace = match to.kind {
        StreetKind::Square | StreetKind::Highway => 7.0,
        StreetKind::Quay => 9.0,
        StreetKind::Street => 13.0,
        StreetKind::Alley | StreetKind::Lane | StreetKind::Pier => 15.0,
    };
    1 + (from.middle().distance(to.middle()) * pace) as u32
}
