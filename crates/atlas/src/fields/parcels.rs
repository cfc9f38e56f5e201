//! Cuts all land into the parcels that it would have if it were farmed.
//!
//! Parcels lie side by side in groups, and each group runs its own way. Cleared land ends at the edge of a
//! parcel, so it never shows the square cell that it belongs to.

use burgage_grid::{Area, Cell, Seed, Tile, Vec2};

use super::Fields;

/// The distance between the middles of two groups, in tiles.
const GROUPS_APART: f32 = 46.0;
/// The least width and length of a parcel, and the most that a group adds to each.
const SIZE: (Vec2, Vec2) = (Vec2::new(8.0, 15.0), Vec2::new(7.0, 14.0));
/// How far a parcel may look for the cell whose use it follows.
const STRAY: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parcel {
    /// The cell whose use it has. It is the point's own, or one beside that.
    pub cell: Cell,
    pub seed: Seed,
    /// How far inside the parcel the point is, and inside its group.
    pub depth: f32,
    pub depth_in_group: f32,
}

impl Fields {
    #[inline]
    pub fn parcel(&self, point: Vec2) -> Parcel {
        let (world, home) = (self.atlas.seed.with(0x7061_7263), Tile::containing(point / GROUPS_APART));
        let pair = |seed: Seed| {
            Vec2::new((seed.bits() & 0xffff) as f32, (seed.bits() >> 16 & 0xffff) as f32) / 65_536.0
        };
        let mut nearest = [(f32::MAX, Vec2::ZERO, world); 2];
        for square in Area::around(home, 1).iter() {
            let seed = world.at(square);
            let middle = (square.corner() + 0.1 + 0.8 * pair(seed)) * GROUPS_APART;
            let group = (middle.distance_squared(point), middle, seed);
            if group.0 < nearest[0].0 {
                nearest = [group, nearest[0]];
            } else if group.0 < nearest[1].0 {
                nearest[1] = group;
            }
        }
        let [(near, middle, seed), (far, other, _)] = nearest;
        let grain = (pair(seed.with(0)) - 0.5).normalize_or(Vec2::X);
        let (size, offset) = (SIZE.0 + SIZE.1 * pair(seed.with(1)), point - middle);
        let local = Vec2::new(grain.dot(offset), grain.perp_dot(offset)) / size;
        let (index, inside) = (local.floor(), (local - local.floor() - 0.5).abs());
        let seed = seed.at(Tile::new(index.x as i32, index.y as i32));
        let centre = middle + grain.rotate((index + 0.5) * size);
        let depth_in_group = (far - near) / (2.0 * middle.distance(other)).max(1e-3);
        Parcel {
            cell: Cell::containing(centre + (pair(seed) - 0.5) * 2.0 * STRAY),
            seed,
            depth: ((0.5 - inside) * size).min_element().min(depth_in_group),
            depth_in_group,
        }
    }
}
