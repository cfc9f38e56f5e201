//! Roofs: gabled over plain rectangles, and hipped to follow any other footprint.

use super::{
    Corner,
    canvas::{Canvas, Level::OverPeople},
    house::{House, Tier, slant_light},
    region::{Region, outer_corner},
};
use crate::painters::roof::Gable;
use crate::{
    Piece,
    painters::roof::Dirs,
    pixels::{WHITE, lit},
    prelude::*,
    tileset::Slopes,
};

/// How much lighter a slope is for each piece up from the eaves, and how many pieces that goes on for.
const SHEEN: (f32, i32) = (0.035, 3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Flat,
    Hipped,
    /// The ridge runs east and west.
    SideGabled,
    /// The ridge runs north and south.
    FrontGabled,
}

impl House<'_> {
    pub(super) fn cover(&self, tier: &Tier, canvas: &mut Canvas) -> Shape {
        let (shape, materials) = (self.shape(tier), &self.scene.art.materials);
        let Some(slopes) = self.roof.0.slopes.as_ref().filter(|_| shape == Shape::FrontGabled) else {
            let depths = tier.roof.depths();
            for corner in tier.roof.iter() {
                self.cover_corner(tier, shape, &depths, corner, canvas);
                if !tier.roof.has(corner.step(Dir::South)) && self.cut_facing(&tier.roof, corner).is_none() {
                    canvas.put(tier.level, corner.step(Dir::South), materials.under_eaves, WHITE);
                }
            }
            return shape;
        };
        let area = tier.roof.area();
        // The far gable takes the place of the top row.
        self.gabled_wing(slopes, Area::new(area.min.step(Dir::South), area.width, area.height - 1), canvas);
        shape
    }

    fn shape(&self, tier: &Tier) -> Shape {
        let Some(slopes) = &self.roof.0.slopes else { return Shape::Flat };
        let (base, rows) = (tier.base.area(), tier.roof.area().height);
        let is_steep = self.shelter.is_steep;
        let is_hipped = self.chance("hipped") < slopes.hipped_share && !is_steep || base.width.min(rows) > 8;
        let is_deep = is_steep && base.width <= 6
            || base.height as f32 + 2.5 * self.chance("ridge") > base.width as f32 + 1.0;
        if is_hipped || !tier.base.is_rectangle() || rows < 2 {
            Shape::Hipped
        } else if is_deep && Gable::WIDTHS.contains(&base.width) && self.building.is_finished() {
            Shape::FrontGabled
        } else {
            Shape::SideGabled
        }
    }

    fn cover_corner(
        &self,
        tier: &Tier,
        shape: Shape,
        depths: &Grid<Corner, u8>,
        corner: Corner,
        canvas: &mut Canvas,
    ) {
        let (roof, tint, art, area) = (self.roof.0, self.roof_tint(corner), self.scene.art, tier.roof.area());
        let open = tier.roof.open_around(corner).sides();
        // Roofers work from the eaves up, and from west to east.
        let done = (area.max().y - corner.y) * area.width + corner.x - area.min.x;
        if done as f32 >= self.building.share_of(Phase::Roof) * area.len() as f32 {
            canvas.stamp_plain(OverPeople, corner, &art.looks.fixtures.rafters);
            return canvas.put(OverPeople, corner, art.materials.eaves.get(open), WHITE);
        }
        let Some(slopes) = &roof.slopes else {
            return canvas.put(OverPeople, corner, roof.pieces.get(open), tint);
        };
        if let Some(facing) = tier.roof.step_facing(corner) {
            if facing.offset().1 > 0 {
                let wall = self.wall.0.fronts[1][0][0];
                canvas.put(tier.level, corner, wall, lit(self.wall.1, slant_light(facing)));
            }
            let piece = slopes.diagonals[facing as usize / 2][1];
            return canvas.put(OverPeople, corner, piece, lit(tint, sheen(0)));
        }
        let (piece, height) = match shape {
            Shape::SideGabled => {
                let (row, ridge) = (corner.y - area.min.y, (area.height * 2 / 5).max(1));
                let piece = match row - ridge {
                    ..0 => roof.pieces.get(Dirs::of(&[Dir::North])),
                    0 => slopes.south_of_ridge,
                    _ => roof.pieces.get(Dirs::of(&[Dir::South])),
                };
                (piece, SHEEN.1 - (row - ridge).max(ridge - 1 - row))
            }
            _ => (self.hip(slopes, &tier.roof, depths, corner), i32::from(depths[corner]) - 1),
        };
        canvas.put(OverPeople, corner, piece, lit(tint, sheen(height)));
        canvas.put(OverPeople, corner, art.materials.eaves.get(open), WHITE);
    }

    /// A roof rises evenly from all its eaves, so each piece falls towards its lower neighbours.
    fn hip(&self, slopes: &Slopes, roof: &Region, depths: &Grid<Corner, u8>, corner: Corner) -> Piece {
        let lower = |corner: Corner| Dirs::new(|dir| depths[corner.step(dir)] < depths[corner]);
        let (falls, only) = (lower(corner), |dir: Dir| Dirs(1 << dir as u8));
        let is_past_ridge =
            |dir: Dir| falls == only(dir) && lower(corner.step(dir.opposite())) == only(dir.opposite());
        // Along a diagonal, hips and valleys alternate. One plain slope stands in for both.
        let beside = |dir: Dir| [-1, 1].map(|turn| lower(corner.step(dir.turned(turn))));
        let hip = outer_corner(falls)
            .filter(|&dir| depths[corner] > 1 && beside(dir.opposite()).contains(&only(dir)));
        let valley = Dir::ALL.into_iter().find(|&dir| {
            dir.is_diagonal()
                && falls == only(dir)
                && beside(dir).iter().any(|&next| outer_corner(next) == Some(dir))
        });
        let is_over_diagonal_eaves = |dir: &Dir| {
            let ((dx, dy), steps) = (dir.offset(), i32::from(depths[corner]) - 1);
            let eaves = corner.offset(dx * steps, dy * steps);
            let near = [eaves, eaves.step(dir.turned(-1)), eaves.step(dir.turned(1))];
            let is_cut = |near: Corner| roof.has(near) && roof.step_facing(near) == Some(*dir);
            near.into_iter()
                .any(|near| is_cut(near) && [-2, 2].iter().any(|&turn| is_cut(near.step(dir.turned(turn)))))
        };
        match hip.or(valley).filter(is_over_diagonal_eaves) {
            Some(dir) => slopes.diagonals[dir as usize / 2][0],
            None if is_past_ridge(Dir::South) => slopes.south_of_ridge,
            None if is_past_ridge(Dir::East) => slopes.east_of_ridge,
            None => self.roof.0.pieces.get(falls),
        }
    }

    pub(super) fn gable(&self, width: i32) -> Gable {
        Gable { width, is_steep: self.shelter.is_steep }
    }

    /// A roof with a gable at each end, whose near one stands on the bottom edge of `area`.
    pub(super) fn gabled_wing(&self, slopes: &Slopes, area: Area<Corner>, canvas: &mut Canvas) {
        let (roof, materials) = (self.roof.0, &self.scene.art.materials);
        let tint = |corner: Corner| {
            let height = (corner.x - area.min.x).min(area.max().x - corner.x);
            lit(self.roof_tint(corner), sheen(height + 1))
        };
        for corner in area.iter() {
            let piece = match 2 * (corner.x - area.min.x) - area.width {
                ..-1 => roof.pieces.get(Dirs::of(&[Dir::West])),
                -1 => roof.pieces.get(Dirs::of(&[Dir::West, Dir::East])),
                0 => slopes.east_of_ridge,
                _ => roof.pieces.get(Dirs::of(&[Dir::East])),
            };
            canvas.put(OverPeople, corner, piece, tint(corner));
            let open = Dirs::new(|dir| dir.offset().1 == 0 && !area.contains(corner.step(dir)));
            canvas.put(OverPeople, corner, materials.eaves.get(open), WHITE);
        }
        let (size, foot) = (self.gable(area.width).index(), area.min.offset(0, area.height - 1));
        canvas.stamp_with(OverPeople, area.min.step(Dir::North), &slopes.far_gables[size], tint);
        canvas.stamp(OverPeople, foot, &self.wall.0.gables[size], self.wall.1);
        canvas.stamp_with(OverPeople, foot, &materials.barge_boards[size], tint);
        if let Some(attic) = self.look.attic.as_ref().filter(|_| area.width >= 4) {
            let middle = foot.offset((area.width - 1) / 2, 0);
            canvas.stamp_plain(OverPeople, middle, &attic[usize::from(area.width % 2 == 0)]);
        }
    }
}

fn sheen(height: i32) -> f32 {
    1.0 - SHEEN.0 * (SHEEN.1 - height.clamp(0, SHEEN.1)) as f32
}
