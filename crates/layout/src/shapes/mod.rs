//! The ways to shape a building. Each draws a floor, and walls then close round it.

mod fractal;
mod grand;
mod grown;
mod parts;
mod points;
mod wings;

use burgage_content::schema::Shape;

use crate::{geometry::crossings, prelude::*};

/// Which tiles are inside the walls. The street is to the north.
type Floor = Grid<Tile, bool>;

pub(crate) fn fits(shape: Shape, room: Area<Tile>) -> bool {
    let least_side = match shape {
        Shape::Rectangle => 1,
        Shape::Wings => return room.width >= 3 && room.height >= 4,
        Shape::Corner | Shape::Grown => 4,
        Shape::Parts | Shape::Points => 5,
        Shape::Fractal => 9,
        Shape::Cross | Shape::Court | Shape::Ring => 14,
    };
    room.width.min(room.height) >= least_side
}

/// One connected floor with no hole in it. `side_street` is the side, west or east, that another street passes.
pub(crate) fn inside(shape: Shape, room: Area<Tile>, side_street: Option<Dir>, rng: &mut Stream) -> Floor {
    let drawn = match shape {
        Shape::Rectangle | Shape::Court => return Grid::filled(room, true),
        Shape::Wings => return wings::draw(room, rng),
        Shape::Corner => return wings::corner(room, side_street.unwrap_or(Dir::West)),
        Shape::Grown => grown::draw(room, rng),
        Shape::Parts => parts::draw(room, rng),
        Shape::Points => points::draw(room, rng),
        Shape::Fractal => fractal::draw(room, rng),
        Shape::Cross => grand::cross(room, rng),
        Shape::Ring => grand::oval(room),
    };
    let is_drawn = |tile: Tile| drawn.get(tile) == Some(&true);
    let heart = room.iter().filter(|&tile| is_drawn(tile)).min_by_key(|tile| tile.steps_to(room.centre()));
    let joined = flood(heart.unwrap_or(room.centre()), room.grown(1), is_drawn);
    let outside = flood(room.grown(1).min, room.grown(1), |tile| !joined[tile]);
    Grid::from_fn(room, |tile| !outside[tile])
}

/// Fills a ring of points, which is first stretched to the room.
fn filled(ring: &[Vec2], room: Area<Tile>) -> Floor {
    let (min, max) = ring.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    // A little more than the room, so that the ring's sharp tips reach its edges.
    let size = Vec2::new(room.width as f32, room.height as f32) + 0.6;
    let stretched =
        |&point: &Vec2| room.min.corner() - 0.3 + (point - min) / (max - min).max(Vec2::splat(0.01)) * size;
    let ring: Vec<_> = ring.iter().map(stretched).collect();
    let rows: Vec<_> =
        (0..room.height).map(|row| crossings(&ring, (room.min.y + row) as f32 + 0.501)).collect();
    Grid::from_fn(room, |tile| {
        rows[(tile.y - room.min.y) as usize].iter().filter(|&&x| x < tile.centre().x).count() % 2 == 1
    })
}
