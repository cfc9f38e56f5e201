//! Seas and lakes: bands of depth that follow the shore, and the ink along it.

use burgage_atlas::{Fields, Relief, Water};
use burgage_grid::Vec2;

use crate::{
    canvas::{Canvas, coverage},
    colours::{Palette, Rgb, hex, ramp},
};

/// The colour of everything beyond the edge of the world.
pub const DEEP_SEA: [u8; 3] = [0x39, 0x62, 0x8a];

const SHELF: Rgb = hex(0x7db0c0);
const LAKE: Rgb = hex(0x6aa3bd);
const SHALLOWS: Rgb = hex(0xa3cdd0);
const INK: Rgb = hex(0x263a45);
/// Each band's distance from the shore in tiles, and how much of the way to the deep sea it steps.
const BANDS: [(f32, f32); 4] = [(34.0, 0.17), (80.0, 0.16), (160.0, 0.13), (300.0, 0.09)];
/// The sea deepens over this many tiles inside the edge of the world.
const RIM: f32 = 200.0;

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
    pub(crate) fn beyond(&self) -> Rgb {
        Rgb::from(DEEP_SEA.map(f32::from))
    }

    #[inline]
    pub(crate) fn colour(&self, point: Vec2, relief: &Relief) -> Rgb {
        let offshore = -relief.shore;
        let shallow = |reach: f32| coverage((reach.max(1.6 * self.scale) - offshore) / self.scale.max(1.5));
        // A lake's surface is above sea level, so the open sea need not be looked up.
        if (offshore < 48.0 || relief.elevation > -0.02) && self.fields.still_water(point) == Water::Lake {
            return self.lake.lerp(self.shallows, 0.7 * shallow(2.5));
        }
        let rim = ramp(0.0, RIM, self.inside_edge(point));
        let rim = (rim * (2.0 - rim)).max(1e-4);
        // Bands crowd together where the bed falls steeply, and spread over a shelf.
        let depth = (-relief.elevation).max(0.0);
        let reach = offshore * (0.75 + 1.3 * depth) / rim;
        let banded: f32 =
            BANDS.iter().map(|(from, step)| step * coverage((reach - from) / (1.5 * self.scale))).sum();
        let smooth = 0.45 * ramp(0.0, 1.0, (reach / 1500.0 + 0.9 * depth) * ramp(0.0, 120.0, reach));
        self.shelf.lerp(self.beyond(), banded + smooth).lerp(self.shallows, 0.85 * shallow(6.0))
    }

    #[inline]
    fn inside_edge(&self, point: Vec2) -> f32 {
        (point - self.world.0).min(self.world.1 - point).min_element()
    }
}

pub(crate) fn ink_shores(canvas: &mut Canvas, palette: &Palette) {
    let opacity = 0.72 - 0.55 * palette.nearness;
    for pixel in canvas.pixels.iter_mut().filter(|pixel| pixel.shore.abs() < 1.0) {
        pixel.blend(INK, opacity * (1.0 - pixel.shore.abs()));
    }
}
