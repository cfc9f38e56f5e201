//! Buildings stuck together from premade circles and squares.

use super::Floor;
use crate::prelude::*;

#[derive(Clone, Copy)]
enum Figure {
    Square,
    Circle,
}

/// A figure's middle and half of its size, in a room that runs from -1 to 1 with the street at y = -1.
/// A part that lies off the middle has a twin on the other side.
#[derive(Clone, Copy)]
struct Part(Figure, (f32, f32), (f32, f32));

const BODIES: [Part; 4] = [
    // A nave, a hall across the front, a square and a rotunda.
    Part(Figure::Square, (0.0, -0.2), (0.5, 0.8)),
    Part(Figure::Square, (0.0, -0.25), (1.0, 0.5)),
    Part(Figure::Square, (0.0, 0.0), (0.7, 0.7)),
    Part(Figure::Circle, (0.0, 0.0), (0.85, 0.85)),
];
const FRONTS: [Part; 3] = [
    // A porch, and square or round towers.
    Part(Figure::Square, (0.0, -0.6), (0.3, 0.4)),
    Part(Figure::Square, (0.68, -0.68), (0.32, 0.32)),
    Part(Figure::Circle, (0.62, -0.62), (0.4, 0.4)),
];
const BACKS: [Part; 4] = [
    // An apse, a rear wing, two wings round a court, and round towers.
    Part(Figure::Circle, (0.0, 0.5), (0.5, 0.52)),
    Part(Figure::Square, (0.0, 0.5), (0.4, 0.5)),
    Part(Figure::Square, (0.7, 0.5), (0.3, 0.5)),
    Part(Figure::Circle, (0.62, 0.6), (0.4, 0.42)),
];
const TRANSEPT: Part = Part(Figure::Square, (0.0, 0.1), (1.0, 0.3));
const ROUNDHOUSE: Part = Part(Figure::Circle, (0.0, 0.0), (1.02, 1.02));
const FRONT_RANGE: Part = Part(Figure::Square, (0.0, -0.4), (1.0, 0.6));
/// A floor narrower than this has room for only a body and one more part.
const GRAND: i32 = 9;

pub(super) fn draw(room: Area<Tile>, rng: &mut Stream) -> Floor {
    let is_grand = room.width.min(room.height) >= GRAND;
    let parts = match is_grand {
        true => [
            BODIES.choose(rng),
            FRONTS.choose(rng),
            BACKS.choose(rng),
            rng.random_bool(0.5).then_some(&TRANSEPT),
        ],
        false if rng.random() => [Some(&ROUNDHOUSE), Some(&FRONTS[0]), None, None],
        false => [Some(&FRONT_RANGE), BACKS[..2].choose(rng), None, None],
    };
    let half = Vec2::new(room.width as f32, room.height as f32) / 2.0;
    Grid::from_fn(room, |tile| {
        let at = (tile.centre() - room.min.corner()) / half - 1.0;
        parts.iter().flatten().any(|part| part.covers(Vec2::new(at.x.abs(), at.y)))
    })
}

impl Part {
    fn covers(self, at: Vec2) -> bool {
        let offset = (at - Vec2::from(self.1)) / Vec2::from(self.2);
        match self.0 {
            Figure::Square => offset.abs().max_element() <= 1.0,
            Figure::Circle => offset.length_squared() <= 1.0,
        }
    }
}
