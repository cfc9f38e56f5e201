//! Ground textures, and the edges where one ground gives way to another.

use super::{Quarters, chance, seamless};
use crate::{
    pixels::{CLEAR, Pixel, Sample, faded, in_light, opaque, outline_of, paint, shadow},
    prelude::*,
    sheet::SIDE,
    source::schema::Edge,
};

/// A painted texture is a strip of this many variants.
const VARIANTS: i32 = 6;
/// The tone of plain ground, which leaves room for highlights.
const PLAIN: [u8; 3] = [0xe9, 0xe9, 0xe8];
const SOIL: [u8; 3] = [0x86, 0x6a, 0x4a];
const FOAM: [u8; 3] = [0xe4, 0xf4, 0xec];

/// Paints each variant from its number and a pixel's position in it.
pub(crate) fn strip(pixel: impl Fn(i32, i32, i32) -> Pixel) -> RgbaImage {
    paint(VARIANTS * SIDE, SIDE, |x, y| pixel(x / SIDE, x % SIDE, y))
}

pub(crate) fn flat() -> RgbaImage {
    strip(|_, _, _| opaque(PLAIN))
}

/// Faint patches, which keep clear of the borders so that no pattern repeats.
pub(crate) fn mottled(seed: Seed) -> RgbaImage {
    strip(|variant, x, y| {
        let inwards = (x.min(y).min(SIDE - 1 - x.max(y)) as f32 / 2.0).min(1.0);
        let light = match seamless(seed, variant, x, y, 4) * inwards {
            ..-0.42 => 0.972,
            0.5.. => 1.024,
            _ => 1.0,
        };
        in_light(opaque(PLAIN), light)
    })
}

/// Staggered stones with dark joints. Those that cross a border are the same in every variant.
pub(crate) fn stones(seed: Seed, across: i32, down: i32) -> RgbaImage {
    let size = Vec2::new(SIDE as f32 / across as f32, SIDE as f32 / down as f32);
    let centre = |(column, row): (i32, i32)| {
        let jitter = |n| chance(seed.with(n), column.rem_euclid(across), row.rem_euclid(down)) * 0.4;
        Vec2::new(column as f32 + 0.5 * (row & 1) as f32 + jitter(0), row as f32 + 0.3 + jitter(1)) * size
    };
    let stone = |x: i32, y: i32| {
        let point = Vec2::new(x as f32, y as f32);
        let near = (point / size).floor();
        let around = (0..9).map(|n| (near.x as i32 + n % 3 - 1, near.y as i32 + n / 3 - 1));
        around.min_by_key(|&stone| (centre(stone).distance_squared(point) * 64.0) as i32).unwrap_or_default()
    };
    let owners: Vec<_> = (0..18 * 18).map(|n| stone(n % 18 - 1, n / 18 - 1)).collect();
    let owner = |x: i32, y: i32| owners[((y + 1) * 18 + x + 1) as usize];
    strip(|variant, x, y| {
        let (column, row) = owner(x, y);
        let is_inner = (0..across - 1).contains(&column) && (0..down).contains(&row);
        let own = if is_inner { seed.with(10 + variant as u64) } else { seed };
        let tone = 0.97 + 0.09 * chance(own, column.rem_euclid(across), row.rem_euclid(down));
        let is_other = |dx, dy| owner(x + dx, y + dy) != (column, row);
        let light = match (is_other(0, 1), is_other(1, 0), is_other(0, -1)) {
            (true, _, _) => 0.87,
            (_, true, _) => 0.91,
            (_, _, true) => tone + 0.03,
            _ => tone,
        };
        in_light(opaque(PLAIN), light)
    })
}

/// Strews a mark over every variant of a strip but the first, which stays plain.
pub(crate) fn strew(strip: &mut RgbaImage, mark: &RgbaImage, count: u8, seed: Seed) {
    let (width, height) = mark.size();
    for n in 0..count {
        let draw =
            |axis, length: i32| seed.with(n.into()).with(axis).below((SIDE + 1 - length).max(1) as usize);
        let variant = 1 + (i32::from(n) + seed.below(VARIANTS as usize) as i32) % (VARIANTS - 1);
        strip.draw(variant * SIDE + draw(0, width) as i32, draw(1, height) as i32, mark);
    }
}

/// How far inside a natural edge a pixel is. All grounds use the same noise, so that their edges line up.
fn wandering(quarters: Quarters, variant: i32, x: i32, y: i32) -> f32 {
    let seed = Seed::from_text("edge");
    quarters.depth(x, y, 0.35)
        + 2.4 * seamless(seed, variant, x, y, 8)
        + 1.1 * seamless(seed, variant, x, y, 4)
}

/// The part of a texture that covers some quarters of a piece.
pub(crate) fn edge(texture: &RgbaImage, style: Edge, quarters: Quarters, variant: i32) -> RgbaImage {
    let seed = Seed::from_text("fringe");
    let depth = |x: i32, y: i32| match style {
        Edge::Deck | Edge::Kerb => quarters.depth(x, y, 0.0) + 1.0,
        Edge::Fading => wandering(quarters, variant, x, y),
        Edge::Soft => wandering(quarters, variant, x, y) + 1.2 * seamless(seed, variant, x, y, 2),
        Edge::Broken => quarters.depth(x, y, 0.2) + 3.0 * chance(seed, x / 3, y / 3) - 1.0,
        Edge::Tufted => wandering(quarters, variant, x, y) + 2.0 * chance(seed, x, y.div_euclid(2) & 7) - 0.6,
    };
    paint(SIDE, SIDE, |x, y| {
        let (pixel, here) = (texture.tiled(x + variant * SIDE, y), depth(x, y));
        match (style, here) {
            (Edge::Fading, ..-4.0) => CLEAR,
            (Edge::Fading, ..0.0) => faded(pixel, 0.33),
            (Edge::Fading, ..4.0) => faded(pixel, 0.67),
            (Edge::Soft, -1.6..0.6) => faded(pixel, 0.5),
            (Edge::Broken, -1.5..0.0) => faded(pixel, 0.3),
            (Edge::Tufted, ..0.0) if depth(x, y - 1) >= 0.0 => shadow(0.09),
            (Edge::Tufted, 0.0..) if depth(x, y + 1) < 0.0 => in_light(pixel, 0.92),
            (Edge::Deck, ..0.0) if depth(x, y - 3) >= 0.0 => {
                in_light(pixel, if x % 8 < 2 { 0.6 } else { 0.4 })
            }
            (Edge::Deck, ..0.0) if depth(x - 4, y - 6) >= 0.0 => shadow(0.3),
            (Edge::Deck, 0.0..1.1) => outline_of(pixel),
            (Edge::Deck, 1.1..3.6) if (x + y) % 8 < 2 => opaque([200, 196, 200]),
            (Edge::Deck, 1.1..3.6) => opaque([255; 3]),
            (Edge::Deck, 3.6..5.1) => in_light(pixel, 0.62),
            (Edge::Kerb, 0.0..1.1) => in_light(pixel, 0.7),
            (Edge::Kerb, 1.1..3.1) => opaque([250; 3]),
            (_, ..0.0) => CLEAR,
            _ => pixel,
        }
    })
}

/// The foam and pale water round land that covers some quarters.
pub(crate) fn foam(land: Quarters, variant: i32) -> RgbaImage {
    let seed = Seed::from_text("foam");
    paint(SIDE, SIDE, |x, y| {
        let breaking = seamless(seed, variant, x, y, 4);
        let opacity = match wandering(land, variant, x, y) {
            -2.6.. => 0.8,
            -5.6..-4.5 if breaking > 0.05 => 0.5,
            -5.6.. => 0.18,
            _ => 0.0,
        };
        faded(opaque(FOAM), opacity)
    })
}

/// The strip of bare soil that a plough leaves beside ground that covers some quarters.
pub(crate) fn headland(beside: Quarters) -> RgbaImage {
    paint(SIDE, SIDE, |x, y| match wandering(beside, 0, x, y) {
        -3.6.. => faded(opaque(SOIL), 0.85),
        -5.2.. => shadow(0.25),
        _ => CLEAR,
    })
}

/// The kerb round paved land that covers some quarters, and the wall that it shows to the south.
pub(crate) fn embankment(kerb: &RgbaImage, face: &RgbaImage, land: Quarters) -> RgbaImage {
    let depth = |x, y| land.depth(x, y, 0.0) + 1.0;
    paint(SIDE, SIDE, |x, y| match (depth(x, y), (1..=6).find(|up| depth(x, y - up) >= 0.0)) {
        (5.0.., _) => CLEAR,
        (4.0.., _) => shadow(0.2),
        (0.0..1.1, _) if depth(x, y + 1) >= 0.0 => outline_of(kerb.tiled(x, y)),
        (0.0.., _) => kerb.tiled(x, y),
        (_, Some(up)) => face.tiled(x, up - 1),
        _ if depth(x - 4, y - 2) >= 0.0 => shadow(0.3),
        (-2.0.., _) => faded(opaque(FOAM), 0.35),
        _ => CLEAR,
    })
}
