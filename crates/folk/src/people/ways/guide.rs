//! Finds one walk at a time in a great city. It is A*, steered by the known distances to a few far-flung landmarks.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::{Mutex, PoisonError},
};

use super::{Node, UNREACHED, Ways};

const LANDMARKS: usize = 16;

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
        let fields = [(); LANDMARKS].map(|()| {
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
    pub(super) fn at_least(&self, ways: &Ways, from: Node, goal: Node) -> u16 {
        let (here, there) = (&self.bearings[from.index()], &self.bearings[goal.index()]);
        let mut steps = ways.spot(from).steps_to(ways.spot(goal)) as u16;
        for landmark in 0..LANDMARKS {
            steps = steps.max(here[landmark].abs_diff(there[landmark]));
        }
        steps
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

    /// Shows `read` the steps to the goal from `from`, and from the squares of at least one shortest walk between them.
    pub(super) fn search<R>(&self, ways: &Ways, from: Node, goal: Node, read: impl FnOnce(&[u16]) -> R) -> R {
        let mut field = self.field.lock().unwrap_or_else(PoisonError::into_inner);
        let at_least = |node| self.at_least(ways, node, from);
        let (mut open, mut reached) =
            (BinaryHeap::from([(Reverse(at_least(goal)), 0_u16, goal)]), vec![goal]);
        field[goal.index()] = 0;
        while let Some((_, steps, node)) = open.pop().filter(|&(.., node)| node != from) {
            let further = steps.saturating_add(1);
            for &next in ways.neighbours(node) {
                if field[next.index()] > further {
                    field[next.index()] = further;
                    reached.push(next);
                    open.push((Reverse(further.saturating_add(at_least(next))), further, next));
                }
            }
        }
        let result = read(&field);
        reached.into_iter().for_each(|node| field[node.index()] = UNREACHED);
        result
    }
}
