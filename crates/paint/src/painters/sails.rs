use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use crate::{
    pixels::{CLEAR, Sample, in_light, opaque, paint},
    prelude::*,
    source::Drawing,
};

const SPAN: i32 = 48;
const CLOTH: [u8; 3] = [0xf6, 0xee, 0xd6];
const WOOD: [u8; 3] = [0x7c, 0x56, 0x3a];

/// The four sails, rotated by a share of a quarter turn, with the same foot as their tower.
pub(crate) fn turned(tower: &Drawing, share: f32) -> Drawing {
    let hub = Vec2::splat(SPAN as f32 / 2.0);
    let first = SQRT_2 * Vec2::from_angle(FRAC_PI_4 - share * FRAC_PI_2);
    let arms = [first, first.perp(), -first, -first.perp()];
    let sails = paint(SPAN, SPAN, |x, y| {
        let offset = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - hub;
        let measure = |arm: Vec2| (offset.dot(arm).round() as i32, offset.perp_dot(arm).round() as i32);
        let on_arm = |arm: Vec2| match measure(arm) {
            (0..32, -1..=1) => Some(opaque(WOOD)),
            (out @ 8..31, side @ 2..10) if out % 6 == 2 || side > 8 => Some(in_light(opaque(CLOTH), 0.74)),
            (8..31, 2..10) => Some(opaque(CLOTH)),
            _ => None,
        };
        arms.into_iter().find_map(on_arm).unwrap_or(CLEAR)
    });
    let image = Drawing::from(sails).outlined().image;
    let middle = image.size().0 / 2;
    Drawing { image, foot: (middle, middle - tower.image.size().1 / 4 + tower.foot.1) }
}

pub(crate) fn fit(tower: &Drawing) -> Drawing {
    let Drawing { image: sails, foot } = turned(tower, 0.0);
    let (side, left, top) = (sails.size().0, foot.0 - tower.foot.0, foot.1 - tower.foot.1);
    let height = side.max(top + tower.image.size().1);
    let mut image = paint(side, height, |x, y| tower.image.at(x - left, y - top));
    image.draw(0, 0, &sails);
    Drawing { image, foot }
}
