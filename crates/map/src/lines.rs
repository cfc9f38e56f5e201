//! Rivers, roads and sea lanes. Each is drawn at its true width, or wider where that would not show.

use burgage_atlas::{Stretch, Way};

use crate::{
    canvas::{Canvas, Pixel, coverage},
    colours::{Palette, Rgb, hex, ramp},
    prelude::*,
    water::SHALLOWS,
};

const RIVER: Rgb = hex(0x4c93c4);
const RIVER_BANK: Rgb = hex(0xd5e2b4);
const LANE: Rgb = hex(0xeef5f2);
const ROAD_CASING: Rgb = hex(0xf8edc8);
/// A track, a road and a highway from afar: its colour, and its width in pixels.
const ROADS: [(Rgb, f32); 3] = [(hex(0x80502c), 1.15), (hex(0x8a4526), 1.55), (hex(0x962f20), 2.1)];
/// The same for the lane to a village.
const COUNTRY_LANE: (Rgb, f32) = (hex(0x8c6840), 0.8);
/// In pixels: how far from its middle any line may be drawn beyond its true width.
const OVERDRAW: f32 = 3.0;
/// In pixels: a dash and its gap together.
const DASH: f32 = 7.0;

/// How far each pixel's centre is inside some lines, in pixels. Lines that cross or join merge in it.
struct Stencil(Vec<f32>);

impl Stencil {
    /// `width` turns a true width in tiles, and a distance along the line in pixels, into a width in pixels.
    fn trace<'a>(
        canvas: &mut Canvas,
        stretches: impl Iterator<Item = &'a Stretch>,
        width: impl Fn(f32, f32) -> f32,
    ) -> Self {
        let (mut inside, scale) = (Vec::new(), canvas.scale());
        for stretch in stretches {
            inside.resize(canvas.pixels.len(), -OVERDRAW);
            let reach = stretch.widths[0].max(stretch.widths[1]) / 2.0 + OVERDRAW * scale;
            let (min, max) = (stretch.from.min(stretch.to) - reach, stretch.from.max(stretch.to) + reach);
            let length = stretch.from.distance(stretch.to);
            canvas.visit(min, max, |index, point, _| {
                let (along, distance) = stretch.nearest(point);
                let width = width(stretch.width_at(along), (stretch.start + along * length) / scale);
                inside[index] = inside[index].max(width / 2.0 - distance / scale);
            });
        }
        Self(inside)
    }

    fn paint(&self, canvas: &mut Canvas, paint: impl Fn(&mut Pixel, f32)) {
        let near = canvas.pixels.iter_mut().zip(&self.0).filter(|&(_, &inside)| inside > -1.5);
        near.for_each(|(pixel, &inside)| paint(pixel, inside));
    }
}

/// Lines thin out once the map is so small that they would crowd it.
fn weight(scale: f32) -> f32 {
    1.0 - 0.65 * ramp(8.0, 40.0, scale)
}

pub(crate) fn paint_rivers(canvas: &mut Canvas, fields: &Fields, palette: &Palette) {
    let (scale, colour) = (canvas.scale(), palette.nearing(RIVER, palette.content.land.river));
    let rivers = fields.rivers_in(canvas.tiles(OVERDRAW));
    let least = |tiles: f32| (0.42 * tiles - 0.05).min(3.6) * weight(scale);
    let stencil = Stencil::trace(canvas, rivers, |tiles, _| (tiles / scale).max(least(tiles)));
    let mouth = palette.nearing(SHALLOWS, palette.content.land.shallows).lerp(colour, 0.4);
    stencil.paint(canvas, |pixel, inside| {
        let dry = pixel.dry();
        pixel.blend(RIVER_BANK, 0.3 * coverage(inside + 0.9) * dry);
        pixel.blend(mouth.lerp(colour, ramp(0.0, 5.0, pixel.shore)), coverage(inside) * dry);
        // The shore's ink stops at a river's mouth.
        pixel.shore += 2.0 * (inside - 0.5).max(0.0) * pixel.shore.signum();
    });
}

pub(crate) fn paint_ways(canvas: &mut Canvas, fields: &Fields, palette: &Palette) {
    let ways: Vec<_> = fields.ways_in(canvas.tiles(OVERDRAW)).collect();
    let only = |wanted: Way| ways.iter().filter(move |(_, way)| *way == wanted).map(|(stretch, _)| stretch);
    let (scale, afar) = (canvas.scale(), 1.0 - palette.nearness);

    let dashed = |_, along: f32| (2.0 * (((along / DASH).fract() - 0.5).abs() * DASH - 1.6)).min(1.0);
    let opacity = 0.75 * afar.sqrt() * weight(scale);
    Stencil::trace(canvas, only(Way::SeaLane), dashed)
        .paint(canvas, |pixel, inside| pixel.blend(LANE, opacity * coverage(inside) * (1.0 - pixel.dry())));

    let lanes = Stencil::trace(canvas, only(Way::Lane), |tiles, _| {
        (tiles / scale).max(COUNTRY_LANE.1 * weight(scale))
    });
    let surface = palette.nearing(COUNTRY_LANE.0, palette.content.land.roads[0]);
    lanes.paint(canvas, |pixel, inside| pixel.blend(surface, (1.0 - 0.3 * afar) * coverage(inside)));

    let roads = [0, 1, 2].map(|grade| {
        let least = ROADS[usize::from(grade)].1 * weight(scale);
        Stencil::trace(canvas, only(Way::Road { grade }), |tiles, _| (tiles / scale).max(least))
    });
    for road in &roads {
        road.paint(canvas, |pixel, inside| pixel.blend(ROAD_CASING, 0.55 * afar * coverage(inside + 1.0)));
    }
    for ((road, (ink, _)), tile) in roads.iter().zip(ROADS).zip(palette.content.land.roads) {
        // Close up, a road shows its own surface, with the ink as its edge.
        let (surface, edge) = (palette.nearing(ROAD_CASING, tile), ramp(0.0, 0.5, afar));
        let filled = ramp(2.5, 1.0, scale);
        road.paint(canvas, |pixel, inside| {
            pixel.blend(ink, (0.15 + 0.75 * edge) * coverage(inside + 0.4 * filled));
            pixel.blend(surface, filled * coverage(inside - 0.4 * edge));
        });
    }
}
