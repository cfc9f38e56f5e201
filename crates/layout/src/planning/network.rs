//! Orders the streets from the centre outwards, so that a town opens each by the shortest way.

use pathfinding::prelude::dijkstra_reach;

use super::draft::PlanDraft;
use crate::{Lot, StreetKind, prelude::*, stretch::Stretch};

/// How much of a lot's remoteness is the walk to it, in town and in the country. The rest is the straight
/// line, which keeps a town compact. Farms keep to the highways.
const WALKED: (f32, f32) = (0.45, 0.8);

/// Leaves in the draft only the new stretches that can be reached, and gives them and the lots the plan's indices.
///
/// `distance` gives how far a lot counts as being from the centre in a straight line, and anything to add to that.
pub(super) fn order(draft: &mut PlanDraft, distance: impl Fn(&Lot) -> (f32, f32)) {
    let (all, reached) = (draft.stretches.clone(), reach(draft));
    let (old, mut places) = (&draft.old, vec![None; all.len()]);
    draft.stretches.clear();
    for (node, parent, walk) in reached {
        if let Some(&(index, _)) = old.stretches.get(node) {
            places[node] = Some((index, walk));
            continue;
        }
        let index = old.stretch_count + draft.stretches.len() as u16;
        let mut stretch = Stretch { parent: index, ..all[node] };
        if let Some((before, (parent, _))) = parent.and_then(|it| Some((all[it].middle(), places[it]?))) {
            if stretch.to.distance(before) < stretch.from.distance(before) {
                stretch = stretch.reversed();
            }
            stretch.parent = parent;
        }
        places[node] = Some((index, walk));
        draft.stretches.push(stretch);
    }
    let square = all.first().filter(|first| first.bounds().contains(draft.hub)).map(Stretch::bounds);
    draft.lots.retain_mut(|lot| {
        let Some((stretch, walk)) = places[usize::from(lot.stretch)] else { return false };
        let ((straight, more), walk) = (distance(lot), walk as f32 / 10.0);
        let walked = if lot.zone == Zone::Country { WALKED.1 } else { WALKED.0 };
        // Lots on the central square are built first.
        let is_on_square = square.is_some_and(|square| lot.area.grown(3).overlaps(square));
        lot.remoteness =
            if is_on_square { 0 } else { (walked * walk + (1.0 - walked) * straight + more) as u16 };
        lot.stretch = stretch;
        lot.extras = lot.extras.iter().filter_map(|&extra| Some(places[usize::from(extra)]?.0)).collect();
        true
    });
}

/// Each stretch that can be walked to from the centre, the nearest first, with the one before it and the walk.
pub(super) fn reach(draft: &PlanDraft) -> Vec<(usize, Option<usize>, u32)> {
    let (all, old) = (&draft.stretches, &draft.old.stretches);
    let is_passable = |it: &Stretch| !draft.masonry.has_any(it.spine()) && draft.is_off_lots(it);
    let is_passable: Vec<_> =
        (0..).zip(all).map(|(index, it)| index < old.len() || is_passable(it)).collect();
    // The last entry is a start that leads to every old stretch, or else to the central square.
    let (start, mut meets) = (all.len(), vec![Vec::new(); all.len() + 1]);
    for (a, b) in draft.links.iter().map(|&(a, b)| (usize::from(a), usize::from(b))) {
        if is_passable[a] && is_passable[b] {
            meets[a].push((b, tenths(&all[a], &all[b])));
            meets[b].push((a, tenths(&all[b], &all[a])));
        }
    }
    meets[start].extend(old.iter().enumerate().map(|(index, &(_, walk))| (index, walk)));
    if old.is_empty() && !all.is_empty() {
        meets[start].push((0, 0));
    }
    let reached = dijkstra_reach(&start, |&from| meets[from].iter().copied()).skip(1);
    reached.map(|it| (it.node, it.parent.filter(|&parent| parent != start), it.total_cost)).collect()
}

/// The walking cost between two stretches, in tenths of a tile. Larger streets cost less.
pub(super) fn tenths(from: &Stretch, to: &Stretch) -> u32 {
    let pace = match to.kind {
        StreetKind::Square | StreetKind::Highway => 7.0,
        StreetKind::Quay => 9.0,
        StreetKind::Street => 13.0,
        StreetKind::Alley | StreetKind::Lane | StreetKind::Pier => 15.0,
    };
    1 + (from.middle().distance(to.middle()) * pace) as u32
}
