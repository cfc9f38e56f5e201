//! The ways to shape a building.

use burgage_content::schema::Shape;
use burgage_grid::{Area, Grid, Stream, Tile};

pub(crate) fn fits(shape: Shape, _room: Area<Tile>) -> bool {
    shape == Shape::Rectangle
}

pub(crate) fn inside(_shape: Shape, room: Area<Tile>, _rng: &mut Stream) -> Grid<Tile, bool> {
    Grid::filled(room, true)
}
