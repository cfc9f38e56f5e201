//! Orders the streets from the centre outwards, so that a town opens each by the shortest way.

use burgage_content::schema::Zone;
use pathfinding::prelude::dijkstra_reach;

use super::{draft::Draft, outline::Outline};
use crate::{StreetKind, stretch::Stretch};
use burgage_grid::Coord;

/// How much more remote a lot counts for lying outside the wall.
const UNWALLED: f32 = 22.0;
/// How much of a lot's remoteness is the walk to it. The rest is the straight line, which keeps a town compact.
const WALKED: f32 = 0.45;

pub(super) fn order(draft: &mut Draft, outline: &Outline) {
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
    let place = |index: u16| places[usize::from(index)].expect("every street starts from another");
    for lot in &mut draft.lots {
        let ((stretch, walk), middle) = (place(lot.stretch), lot.area.centre());
        let straight = outline.measure(middle.centre() - centre.centre());
        let unwalled = if outline.encloses(middle) || lot.zone == Zone::Country { 0.0 } else { UNWALLED };
        lot.remoteness = (WALKED * walk as f32 / 10.0 + (1.0 - WALKED) * straight + unwalled) as u16;
        lot.stretch = stretch;
        lot.extras.iter_mut().for_each(|extra| *extra = place(*extra).0);
    }
}

/// The walk from one stretch to the next, in tenths of a tile. Great streets seem shorter.
fn tenths(from: &Stretch, to: &Stretch) -> u32 {
    let pace = match to.kind {
        StreetKind::Square | StreetKind::Highway | StreetKind::Quay => 8.0,
        StreetKind::Street => 11.0,
        StreetKind::Alley | StreetKind::Lane | StreetKind::Pier => 13.0,
    };
    1 + (from.middle().distance(to.middle()) * pace) as u32
}
