//! A windmill's tower and sails.

use burgage_grid::Vec2;

use crate::{
    pixels::{CLEAR, Sample, in_light, opaque, paint},
    source::Drawing,
};

const SPAN: i32 = 60;
const CLOTH: [u8; 3] = [0xf6, 0xee, 0xd6];
const WOOD: [u8; 3] = [0x7c, 0x56, 0x3a];

/// Fixes four sails to the top of a tower.
pub(crate) fn fit(tower: &Drawing) -> Drawing {
    let hub = Vec2::splat(SPAN as f32 / 2.0);
    let sails = paint(SPAN, SPAN, |x, y| {
        let offset = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - hub;
        let arms = [Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0), Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0)];
        let on_arm = |arm: Vec2| match (offset.dot(arm) as i32, offset.perp_dot(arm).round() as i32) {
            (0..42, -1..=1) => Some(opaque(WOOD)),
            (out @ 10..41, side @ 2..14) if out % 6 == 4 || side > 12 => Some(in_light(opaque(CLOTH), 0.74)),
            (10..41, 2..14) => Some(opaque(CLOTH)),
            _ => None,
        };
        arms.into_iter().find_map(on_arm).unwrap_or(CLEAR)
    });
    let sails = Drawing::from(sails).outlined().image;
    let ((width, height), side) = (tower.image.size(), sails.size().0);
    let top = side / 2 - height / 4;
    let mut image =
        paint(side, side.max(top + height), |x, y| tower.image.at(x - (side - width) / 2, y - top));
    image.draw(0, 0, &sails);
    Drawing { image, foot: (side / 2, top + tower.foot.1) }
}
