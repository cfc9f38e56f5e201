//! Small map symbols: waves on the open sea, and dunes, reeds or tufts on open land.

use burgage_content::schema::Hatching;

use crate::{
    canvas::{Canvas, coverage},
    colours::{Palette, Rgb},
    prelude::*,
};

/// Strokes, each from one point to another, in pixels from the middle of a mark.
type Mark = &'static [[f32; 4]];

const WAVE: Mark = &[
    [-7.0, 0.8, -4.5, 0.6],
    [-4.5, 0.6, -2.5, -1.0],
    [-2.5, -1.0, -0.5, 0.6],
    [-0.5, 0.6, 1.0, 0.6],
    [1.0, 0.6, 3.0, -1.0],
    [3.0, -1.0, 5.0, 0.6],
    [5.0, 0.6, 7.0, 0.8],
];
const DUNE: Mark =
    &[[-5.0, 1.0, -2.0, -0.4], [-2.0, -0.4, 0.5, -1.4], [0.5, -1.4, 2.0, 0.0], [2.0, 0.0, 5.0, 1.0]];
const REEDS: Mark =
    &[[-3.5, 1.0, 3.5, 1.0], [0.0, 0.5, 0.0, -2.6], [-1.4, 0.5, -2.4, -1.6], [1.4, 0.5, 2.4, -1.6]];
const TUFT: Mark = &[[-0.6, 1.0, -1.6, -1.0], [0.6, 1.0, 1.4, -1.4]];

/// In pixels: how far a mark reaches from its middle, and how far apart marks are.
const REACH: Vec2 = Vec2::new(8.0, 4.0);
const WAVES_APART: f32 = 46.0;
const MARKS_APART: f32 = 13.0;
/// What a stroke multiplies the colour under it by.
const ON_WATER: Rgb = Rgb::new(1.32, 1.24, 1.16);
const ON_LAND: Rgb = Rgb::new(0.7, 0.69, 0.62);

pub(crate) fn paint(
    canvas: &mut Canvas,
    fields: &Fields,
    palette: &Palette,
    is_cleared: impl Fn(Vec2) -> bool,
) {
    let (scale, seed) = (canvas.scale(), fields.atlas().seed.branch("map hatching"));
    let (afar, world) = (1.0 - palette.nearness, fields.atlas().cells().tiles());
    let open_sea = world.grown(-(2.0 * REACH.x * scale) as i32);
    for (at, seed) in canvas.strewn(seed, WAVES_APART * scale, REACH.x) {
        let is_offshore = || fields.shore(at) < -(26.0 * scale).max(100.0);
        if seed.with(1).unit() < 0.45 && open_sea.contains(Tile::containing(at)) && is_offshore() {
            draw(canvas, at, WAVE, ON_WATER, 0.4 + 0.4 * seed.with(2).unit());
        }
    }
    let Some(looks) = &palette.biomes else { return };
    for (at, seed) in canvas.strewn(seed.with(0), MARKS_APART * scale, REACH.x) {
        let (tile, relief) = (Tile::containing(at), fields.relief(at));
        if !world.contains(tile) || fields.shore_of(&relief, 0.0) < REACH.x * scale || is_cleared(at) {
            continue;
        }
        let grain = fields.grain(&relief, 2.0 * scale);
        let (mark, chance, opacity) = match looks[fields.biomes(at, grain).chief()].cover.hatching {
            Some(Hatching::Dunes) => (DUNE, 0.7, 0.5),
            Some(Hatching::Reeds) => (REEDS, 0.9, 0.8),
            Some(Hatching::Tufts) => (TUFT, 0.5, 0.45),
            None => continue,
        };
        // Slopes get fewer marks, as they are shaded.
        if seed.with(1).unit() < chance - 4.0 * grain.light.abs() {
            draw(canvas, at, mark, ON_LAND, opacity * afar);
        }
    }
}

fn draw(canvas: &mut Canvas, at: Vec2, mark: Mark, tone: Rgb, opacity: f32) {
    let scale = canvas.scale();
    canvas.visit(at - REACH * scale, at + REACH * scale, |_, point, pixel| {
        let distance = |&[x, y, to_x, to_y]: &[f32; 4]| {
            let (run, offset) = (Vec2::new(to_x - x, to_y - y), (point - at) / scale - Vec2::new(x, y));
            offset.distance_squared(run * (offset.dot(run) / run.length_squared()).clamp(0.0, 1.0))
        };
        let nearest = mark.iter().map(distance).fold(f32::MAX, f32::min).sqrt();
        pixel.blend(pixel.colour * tone, opacity * coverage(0.42 - nearest));
    });
}
