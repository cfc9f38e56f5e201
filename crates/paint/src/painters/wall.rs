//! The fronts of buildings, cut from a wall's texture.

use super::roof::{Gable, beyond};
use crate::{
    pixels::{CLEAR, Sample, in_light, outline_of, over, paint, shadow},
    prelude::*,
    sheet::SIDE,
    source::Drawing,
};

/// How far the roof overhangs each end of a front.
const OVERHANG: i32 = 2;

/// One piece of a front, which may end on the left or the right.
pub(crate) fn front(texture: &RgbaImage, variant: i32, (ends_left, ends_right): (bool, bool)) -> RgbaImage {
    paint(SIDE, SIDE, |x, y| {
        let pixel = texture.tiled(variant * SIDE + x, y);
        let from = |is_end, distance| if is_end { distance - OVERHANG } else { SIDE };
        match (from(ends_left, x), from(ends_right, SIDE - 1 - x)) {
            (..0, _) | (_, ..0) => shadow(0.4),
            (0, _) | (_, 0) => outline_of(pixel),
            // The post or quoin that a texture has at its borders turns the corner.
            (1, _) => texture.tiled(0, y),
            (_, 1) => in_light(texture.tiled(-1, y), 0.8),
            _ => pixel,
        }
    })
}

/// The foot of a front that slants away towards the south-west or south-east.
pub(crate) fn slanting(texture: &RgbaImage, corner: Dir) -> RgbaImage {
    paint(SIDE, SIDE, |x, y| match beyond(corner, x, y) {
        past @ ..=0 => texture.tiled(x, SIDE - 1 + past),
        1..6 => shadow(0.3),
        _ => CLEAR,
    })
}

pub(crate) fn under_eaves() -> RgbaImage {
    paint(SIDE, SIDE, |_, y| [0.42, 0.36, 0.2].get(y as usize).map_or(CLEAR, |&opacity| shadow(opacity)))
}

/// The triangle of wall under a gable .
pub(crate) fn gable(texture: &RgbaImage, gable: Gable) -> Drawing {
    gable.paint(|x, y, below| match below {
        ..0 => CLEAR,
        _ => over(texture.tiled(x % SIDE, y), shadow(0.04)),
    })
}
