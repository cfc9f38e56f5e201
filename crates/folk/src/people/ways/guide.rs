//! Finds one walk at a time in a great city. It is A*, steered by the known distances to a few far-flung landmarks.

use std::{
    collections::BinaryHeap,
    sync::{Mutex, PoisonError},
};

use super::{Node, UNREACHED, Ways};

/// The last two are the map's north and west edges, so that a square's bearings are all that a search reads of it.
const LANDMARKS: usize = 16;
/// The steps still to go count for one part in this many more, which makes a search far narrower and a walk a little longer.
const EAGERNESS: u16 = 4;

pub(super) struct Guide {
    /// For each square, the steps to each landmark.
    bearings: Vec<[u16; LANDMARKS]>,
    /// Kept between searches, so that each costs only what it reaches.
    field: Mutex<Vec<u16>>,
}

/// The least and the most steps from some squares to each landmark.
pub(in crate::people) struct Span([(u16, u16); LANDMARKS]);

impl Guide {
    /// Each landmark is the square furthest from the centre and from those before it.
    pub(super) fn new(ways: &Ways, centre: Node) -> Self {
        let mut nearest = ways.field(centre).to_vec();
        let fields: [Box<[u16]>; LANDMARKS] = std::array::from_fn(|landmark| {
            if let Some(axis) = landmark.checked_sub(LANDMARKS - 2) {
                return ways
                    .nodes()
                    .map(|node| ways.spot(node).tile)
                    .map(|tile| [tile.y, tile.x][axis] as u16)
                    .collect();
            }
            let field =
                ways.steps_to(ways.nodes().max_by_key(|node| nearest[node.index()]).unwrap_or(centre));
            nearest.iter_mut().zip(&field).for_each(|(nearest, &steps)| *nearest = steps.min(*nearest));
            field
        });
        let bearings: Vec<_> =
            ways.nodes().map(|node| fields.each_ref().map(|field| field[node.index()])).collect();
        Self { field: vec![UNREACHED; bearings.len()].into(), bearings }
    }

    /// No walk between two squares is shorter, and most are little longer.
    pub(super) fn at_least(&self, from: Node, goal: Node) -> u16 {
        gap(&self.bearings[from.index()], &self.bearings[goal.index()])
    }

    pub(super) fn span(&self, nodes: impl Iterator<Item = Node>) -> Span {
        let mut span = [(UNREACHED, 0); LANDMARKS];
        for bearing in nodes.map(|node| &self.bearings[node.index()]) {
            span.iter_mut()
                .zip(bearing)
                .for_each(|(range, &steps)| *range = (range.0.min(steps), range.1.max(steps)));
        }
        Span(span)
    }

    /// No walk from a square to any of those in a span is shorter.
    pub(super) fn at_least_to(&self, from: Node, span: &Span) -> u16 {
        let gaps = self.bearings[from.index()].iter().zip(span.0);
        gaps.map(|(&steps, (least, most))| least.saturating_sub(steps).max(steps.saturating_sub(most)))
            .fold(0, u16::max)
    }

    /// Shows `read` the steps to the goal from `from`, and from the squares of at least one short walk between them.
    pub(super) fn search<R>(&self, ways: &Ways, from: Node, goal: Node, read: impl FnOnce(&[u16]) -> R) -> R {
        let mut field = self.field.lock().unwrap_or_else(PoisonError::into_inner);
        let target = self.bearings[from.index()];
        // The most promising comes first, and then the furthest along. It is one number, which is quick to compare.
        let entry = |node: Node, steps: u16| {
            let to_go = gap(&self.bearings[node.index()], &target);
            let least = steps.saturating_add(to_go).saturating_add(to_go / EAGERNESS);
            u64::from(!least) << 48 | u64::from(steps) << 32 | u64::from(node.0)
        };
        let (mut open, mut reached) = (BinaryHeap::from([entry(goal, 0)]), vec![goal]);
        field[goal.index()] = 0;
        while let Some(best) = open.pop().filter(|&best| Node(best as u32) != from) {
            let (node, steps) = (Node(best as u32), (best >> 32) as u16);
            let further = steps.saturating_add(1);
            for &next in ways.neighbours(node) {
                if field[next.index()] == UNREACHED {
                    field[next.index()] = further;
                    reached.push(next);
                    open.push(entry(next, further));
                }
            }
        }
        let result = read(&field);
        reached.into_iter().for_each(|node| field[node.index()] = UNREACHED);
        result
    }
}

#[inline]
fn gap(here: &[u16; LANDMARKS], there: &[u16; LANDMARKS]) -> u16 {
    let gaps: [u16; LANDMARKS] =
        std::array::from_fn(|it| here[it].saturating_sub(there[it]) | there[it].saturating_sub(here[it]));
    gaps.into_iter().fold(0, u16::max)
}
