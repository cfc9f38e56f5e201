//! Seas and lakes: bands of depth that follow the shore, and the ink along it.

use crate::{
    canvas::{Canvas, coverage},
    colours::{INK, Palette, Rgb, hex, ramp},
    prelude::*,
};

/// The colour of everything beyond the edge of the world.
pub const DEEP_SEA: [u8; 3] = [0x3f, 0x6b, 0x92];

pub(crate) const BEYOND: Rgb = Rgb::new(DEEP_SEA[0] as f32, DEEP_SEA[1] as f32, DEEP_SEA[2] as f32);
const SHELF: Rgb = hex(0x8fc0c8);
const LAKE: Rgb = hex(0x68a4c0);
pub(crate) const SHALLOWS: Rgb = hex(0xbfdfd8);
/// Each band's distance from the shore in tiles, and how much of the way to the deep sea it steps.
const BANDS: [(f32, f32); 5] = [(32.0, 0.2), (76.0, 0.18), (150.0, 0.15), (290.0, 0.12), (560.0, 0.09)];
/// The sea deepens over this many tiles inside the edge of the world.
const RIM: f32 = 160.0;

pub(crate) struct Waters<'a> {
    fields: &'a Fields,
    scale: f32,
    world: (Vec2, Vec2),
    shelf: Rgb,
    lake: Rgb,
    shallows: Rgb,
}

impl<'a> Waters<'a> {
    pub(crate) fn new(fields: &'a Fields, palette: &Palette, scale: f32) -> Self {
        let (tiles, land) = (fields.atlas().cells().tiles(), &palette.content.land);
        Self {
            fields,
            scale,
            world: (tiles.min.corner(), tiles.max().corner() + 1.0),
            shelf: palette.nearing(SHELF, land.sea),
            lake: palette.nearing(LAKE, land.lake),
            shallows: palette.nearing(SHALLOWS, land.shallows),
        }
    }

    #[inline]
    pub(crate) fn is_charted(&self, point: Vec2) -> bool {
        self.inside_edge(point) > 0.0
    }

    #[inline]
    pub(crate) fn colour(&self, relief: &Relief, offshore: f32, shelving: f32) -> Rgb {
        let shallow = |reach: f32| coverage((reach.max(1.9 * self.scale) - offshore) / self.scale.max(1.5));
        // A lake's surface is above sea level, so the open sea need not be looked up.
        if (offshore < 48.0 || relief.elevation > -0.02)
            && self.fields.still_water(relief.point) == Water::Lake
        {
            let depth = 0.3 * ramp(4.0, 60.0, offshore);
            return self.lake.lerp(BEYOND, depth).lerp(self.shallows, 0.6 * shallow(2.5));
        }
        let rim = ramp(0.0, RIM, self.inside_edge(relief.point));
        let rim = (rim * (2.0 - rim)).max(1e-4);
        // Bands crowd together where the bed falls steeply, and spread over a shelf.
        let depth = (-relief.elevation).max(0.0);
        let crowding = (0.7 + 1.3 * depth) * shelving / rim;
        let (reach, per_pixel) = (offshore * crowding, (1.3 * self.scale * crowding).recip());
        let mut deepness = 0.26 * ramp(0.0, 800.0, reach);
        for (from, step) in BANDS {
            // Each band starts with a fine line, as if drawn with a pen.
            let past = (reach - from) * per_pixel;
            deepness += step * (coverage(past) - 0.45 * (1.0 - (past + 0.7).abs()).max(0.0) * rim);
        }
        self.shelf.lerp(BEYOND, deepness).lerp(self.shallows, 0.8 * shallow(6.0))
    }

    #[inline]
    fn inside_edge(&self, point: Vec2) -> f32 {
        (point - self.world.0).min(self.world.1 - point).min_element()
    }
}

pub(crate) fn ink_shores(canvas: &mut Canvas, palette: &Palette) {
    let opacity = 0.8 - 0.6 * palette.nearness;
    for pixel in canvas.pixels.iter_mut().filter(|pixel| pixel.shore.abs() < 1.15) {
        pixel.blend(INK, opacity * (1.15 - pixel.shore.abs()).min(1.0));
    }
}
