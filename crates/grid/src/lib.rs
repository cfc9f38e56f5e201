//! Typed coordinates, grids, paths, sight and seeded random streams.

mod area;
mod coord;
mod dir;
mod grid;
mod index;
pub mod pairs;
mod polyline;
mod seed;
mod sight;
mod spot;
mod walk;

pub use area::Area;
pub use coord::{CHUNK_SIZE, Cell, Coord, Local, Tile};
pub use dir::Dir;
/// A point in world space, measured in tiles. Tile `(x, y)` covers `x..x + 1` and `y..y + 1`.
pub use glam::Vec2;
pub use grid::Grid;
pub use polyline::Polyline;
pub use seed::{Seed, Stream};
pub use sight::field_of_view;
pub use spot::{Floor, Spot};
pub use walk::{can_step, flood};
