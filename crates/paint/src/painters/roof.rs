//! The pieces of roofs: slopes, hips, valleys, ridges, eaves and gable ends. All are tones, to be tinted.

use super::solid::rimmed;
use crate::{
    pixels::{CLEAR, Pixel, Sample, gleam, in_light, ink, opaque, outline_of, over, paint, shadow},
    prelude::*,
    sheet::SIDE,
    source::{Drawing, schema::Rim},
};

const RIDGE: [u8; 3] = [255, 255, 246];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dirs(pub(crate) u8);

impl Dirs {
    pub(crate) fn of(dirs: &[Dir]) -> Self {
        Self::new(|dir| dirs.contains(&dir))
    }

    /// A diagonal is left out if a side next to it is included, as it would not change the shape.
    pub(crate) fn new(holds: impl Fn(Dir) -> bool) -> Self {
        let all = Dir::ALL.iter().rev().fold(0_u8, |bits, &dir| bits << 1 | u8::from(holds(dir)));
        let sides = all & 0b0101_0101;
        Self(all & !(sides.rotate_left(1) | sides.rotate_right(1)))
    }

    pub(crate) fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    pub(crate) fn sides(self) -> Self {
        Self(self.0 & 0b0101_0101)
    }

    /// How far a pixel is from the nearest of these sides and corners of a piece, and which side that faces.
    fn nearest(self, x: i32, y: i32) -> (i32, Dir) {
        let from_side = |side| match side {
            Dir::North => (y, side),
            Dir::South => (SIDE - 1 - y, side),
            Dir::West => (x, side),
            _ => (SIDE - 1 - x, side),
        };
        let from = |dir: Dir| match dir.is_diagonal() {
            true => std::cmp::max_by_key(from_side(dir.turned(-1)), from_side(dir.turned(1)), |side| side.0),
            false => from_side(dir),
        };
        let reached = Dir::ALL.into_iter().filter(|&dir| self.has(dir)).map(from);
        reached.min_by_key(|side| side.0).unwrap_or((99, Dir::South))
    }
}

/// A pixel of a slope that falls in some direction, with its courses across the fall.
fn slope(texture: &RgbaImage, falls: Dir, x: i32, y: i32) -> Pixel {
    let light = [1.02, 0.82, 0.68, 0.75, 0.86, 0.96, 1.04, 1.1][falls as usize];
    let (dx, dy) = falls.offset();
    let (along, down) = if dy == 0 { (y, x * dx) } else { (x, x * dx + y * dy) };
    in_light(texture.tiled(along, down), light)
}

/// Slopes that fall as `falls` says for each pixel, with a ridge wherever two meet.
fn slopes(texture: &RgbaImage, width: i32, height: i32, falls: impl Fn(i32, i32) -> Dir) -> RgbaImage {
    paint(width, height, |x, y| {
        let pixel = slope(texture, falls(x, y), x, y);
        let is_past_ridge = |by| falls(x - by, y) != falls(x, y) || falls(x, y - by) != falls(x, y);
        let is_past_level_ridge = |by| [falls(x - by, y), falls(x, y - by)].contains(&falls(x, y).opposite());
        match (1..=6).find(|&by| is_past_level_ridge(by)) {
            Some(1) => in_light(opaque(RIDGE), 0.66),
            Some(2) => opaque(RIDGE),
            Some(3) => in_light(opaque(RIDGE), if (x + y) % 4 == 0 { 0.76 } else { 0.92 }),
            Some(4) => in_light(pixel, 0.66),
            Some(_) => in_light(pixel, 0.88),
            None if is_past_ridge(1) => opaque(RIDGE),
            None if is_past_ridge(2) => in_light(pixel, 0.76),
            None => pixel,
        }
    })
}

/// A piece whose neighbours in some directions are lower.
pub(crate) fn hipped(texture: &RgbaImage, lower: Dirs) -> RgbaImage {
    slopes(texture, SIDE, SIDE, |x, y| lower.nearest(x, y).1)
}

/// A piece that falls south or east from a ridge along its edge.
pub(crate) fn under_ridge(texture: &RgbaImage, falls: Dir) -> RgbaImage {
    let is_beyond = |x, y| if falls == Dir::South { y < 0 } else { x < 0 };
    slopes(texture, SIDE, SIDE, |x, y| if is_beyond(x, y) { falls.opposite() } else { falls })
}

/// A piece that falls towards a corner, and may be cut off along the eaves there.
pub(crate) fn diagonal(texture: &RgbaImage, falls: Dir, is_cut: bool) -> RgbaImage {
    paint(SIDE, SIDE, |x, y| {
        let pixel = slope(texture, falls, x, y);
        match beyond(falls, x, y) {
            _ if !is_cut => pixel,
            ..-1 => pixel,
            -1 => in_light(pixel, 0.8),
            0 => outline_of(pixel),
            1..4 => shadow(0.3),
            _ => CLEAR,
        }
    })
}

/// How many pixels past the diagonal of a piece a pixel is, towards a corner.
pub(super) fn beyond(corner: Dir, x: i32, y: i32) -> i32 {
    let (dx, dy) = corner.offset();
    ((2 * x + 1 - SIDE) * dx + (2 * y + 1 - SIDE) * dy) / 2
}

/// The line that is laid over a sloping roof where it ends.
pub(crate) fn eaves(open: Dirs) -> RgbaImage {
    paint(SIDE, SIDE, |x, y| match open.nearest(x, y) {
        (0, _) => ink(0.8),
        (1, Dir::North | Dir::West) => gleam(0.3),
        (1, _) => shadow(0.22),
        _ => CLEAR,
    })
}

pub(crate) fn flat(texture: &RgbaImage, rim: Rim, open: Dirs) -> RgbaImage {
    let depth = |x, y| open.nearest(x, y).0 as f32 + 0.5;
    paint(SIDE, SIDE, |x, y| rimmed(texture.tiled(x, y), rim, x, y, &depth))
}

/// The end of a roof whose ridge runs north and south.
#[derive(Clone, Copy)]
pub(crate) struct Gable {
    /// In pieces.
    pub(crate) width: i32,
    pub(crate) is_steep: bool,
}

impl Gable {
    pub(crate) const WIDTHS: std::ops::RangeInclusive<i32> = 2..=8;
    /// In pixels. Any higher, and it would be cut off at the edge of a chunk.
    const HIGHEST: i32 = 2 * SIDE;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::WIDTHS.flat_map(|width| [false, true].map(|is_steep| Self { width, is_steep }))
    }

    /// Its place among them all.
    pub(crate) fn index(self) -> usize {
        2 * (self.width - Self::WIDTHS.start()) as usize + usize::from(self.is_steep)
    }

    /// How many pieces high it is.
    pub(crate) fn rows(self) -> i32 {
        (self.peak() + SIDE - 1) / SIDE
    }

    fn peak(self) -> i32 {
        (self.width * SIDE / if self.is_steep { 2 } else { 4 }).min(Self::HIGHEST)
    }

    /// How high it is over a column of pixels.
    fn rise(self, x: i32) -> i32 {
        x.min(self.width * SIDE - 1 - x) * 2 * self.peak() / (self.width * SIDE)
    }

    /// `pixel` is also given how far below the slope it is.
    pub(super) fn paint(self, pixel: impl Fn(i32, i32, i32) -> Pixel) -> Drawing {
        let height = (self.rows() + 1) * SIDE;
        let image = paint(self.width * SIDE, height, |x, y| pixel(x, y, self.rise(x) - (height - 1 - y)));
        Drawing { image, foot: (0, height) }
    }
}

/// The pointed far end of a roof.
pub(crate) fn far_gable(texture: &RgbaImage, gable: Gable) -> Drawing {
    let falls = |x, _| if 2 * x < gable.width * SIDE { Dir::West } else { Dir::East };
    let roof = slopes(texture, gable.width * SIDE, SIDE, falls);
    gable.paint(|x, y, below| match (below, gable.rise(x)) {
        (..0, _) => CLEAR,
        (0, _) | (_, 0) => outline_of(roof.tiled(x, y)),
        (1, _) => over(roof.tiled(x, y), gleam(0.3)),
        _ => roof.tiled(x, y),
    })
}

/// The boards that edge the near gable, and their shadow on the wall.
pub(crate) fn barge_boards(gable: Gable) -> Drawing {
    gable.paint(|x, _, below| {
        let board = in_light(opaque(RIDGE), if 2 * x < gable.width * SIDE { 0.8 } else { 0.56 });
        match below {
            -3 => in_light(board, 1.3),
            -2..0 => board,
            0 => outline_of(board),
            1..4 => shadow(0.36),
            _ => CLEAR,
        }
    })
}

/// The shadow on a piece of ground from what stands in some directions from it.
pub(crate) fn cast_shadow(standing: Dirs) -> RgbaImage {
    const REACH: (i32, i32) = (13, 6);
    let [west, north, corner] = [Dir::West, Dir::North, Dir::NorthWest].map(|dir| standing.has(dir));
    paint(SIDE, SIDE, |x, y| {
        let (is_near_west, is_near_north) = (x < REACH.0, y < REACH.1);
        let is_shaded = (west && is_near_west && (corner || 2 * y >= x))
            || (north && is_near_north && (corner || x >= 2 * y))
            || (corner && is_near_west && is_near_north);
        if is_shaded { shadow(0.33) } else { CLEAR }
    })
}
