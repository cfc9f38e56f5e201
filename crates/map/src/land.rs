//! The ground: blended biomes, beaches, crags, and the light on the relief.

use burgage_atlas::{Grain, ReliefRows, by_fours};

use crate::{
    canvas::{Canvas, coverage},
    colours::{Look, Palette, Rgb, hex, ramp, tile_colour},
    prelude::*,
    water::{BEYOND, Waters},
};

/// The tints of land that has no biomes yet, from the coast to the peaks.
const HEIGHTS: [Rgb; 5] = [hex(0xa9c083), hex(0xcfc892), hex(0xb9a37c), hex(0x9f9185), hex(0xe6e8ea)];
const ROCK: Rgb = hex(0xa08f78);
/// What full sun bleaches a colour towards, and what full shade multiplies it by.
const SUN: Rgb = hex(0xfffdf0);
const SHADE: Rgb = Rgb::new(0.3, 0.34, 0.47);
const SNOW_GLARE: f32 = 0.1;
/// What woods and lush ground multiply the map colour by.
const WOODED: Rgb = Rgb::new(0.8, 0.9, 0.8);
/// Level snow is dimmed by this, so that sunlit snow can be brighter.
const SNOW: Rgb = Rgb::new(0.9, 0.92, 0.95);
const LUSH: Rgb = Rgb::new(0.88, 0.97, 0.9);

pub(crate) fn paint(canvas: &mut Canvas, fields: &Fields, palette: &Palette) {
    let scale = canvas.scale();
    let waters = Waters::new(fields, palette, scale);
    let crag = tile_colour(palette.content, palette.content.land.crag).unwrap_or(ROCK);
    let nearness = palette.nearness;
    let ground = palette.biomes.as_ref().map(|looks| LandPainter { fields, looks, crag, nearness, scale });
    // Shading is weaker close up, to match the tiles.
    let contrast = 1.0 - 0.3 * nearness;
    let mut relief_rows = ReliefRows::new(fields, canvas.columns());
    let (mut reliefs, mut wet, mut dry) = (Vec::new(), Vec::new(), Vec::new());
    for (y, row) in canvas.rows() {
        reliefs.clear();
        reliefs.extend(relief_rows.at(y));
        for (column, (pixel, relief)) in row.iter_mut().zip(&reliefs).enumerate() {
            if !waters.is_charted(relief.point) {
                (pixel.colour, pixel.shore) = (BEYOND, f32::MIN);
                continue;
            }
            let shore = fields.shore_of(relief, 1.5 * scale);
            pixel.shore = shore / scale;
            if pixel.dry() < 1.0 {
                wet.push((column, shore));
            }
            if pixel.dry() > 0.0 {
                dry.push((column, shore));
            }
        }
        let shelvings = |four: [&(usize, f32); 4]| fields.shelvings(four.map(|it| reliefs[it.0].point));
        by_fours(&wet, shelvings, |&(column, shore), shelving| {
            row[column].colour = waters.colour(&reliefs[column], -shore, shelving);
        });
        let grains = |four: [&(usize, f32); 4]| fields.grains(&four.map(|it| reliefs[it.0]), scale);
        by_fours(&dry, grains, |&(column, shore), grain| {
            let (pixel, relief) = (&mut row[column], &reliefs[column]);
            let colour = match &ground {
                Some(ground) => ground.colour(relief, shore, grain),
                None => height_tint(relief.elevation),
            };
            pixel.blend(colour, pixel.dry());
            pixel.light = grain.light * pixel.dry() * contrast;
        });
        wet.clear();
        dry.clear();
    }
}

pub(crate) fn shade(canvas: &mut Canvas) {
    for pixel in canvas.pixels.iter_mut().filter(|pixel| pixel.light != 0.0) {
        // Snow is too pale to brighten much, so it is lit as if the sun were lower.
        let light = pixel.light - SNOW_GLARE * ramp(185.0, 225.0, pixel.colour.z) * pixel.dry();
        let (sunlit, shaded) = ((pixel.colour * 1.25).min(SUN).lerp(SUN, 0.4), pixel.colour * SHADE);
        pixel.colour += (sunlit - pixel.colour) * light.max(0.0) + (pixel.colour - shaded) * light.min(0.0);
    }
}

fn height_tint(elevation: f32) -> Rgb {
    let step = elevation.clamp(0.0, 0.999) * (HEIGHTS.len() - 1) as f32;
    HEIGHTS[step as usize].lerp(HEIGHTS[step as usize + 1], step.fract())
}

struct LandPainter<'a> {
    fields: &'a Fields,
    looks: &'a IdMap<Biome, Look<'a>>,
    crag: Rgb,
    nearness: f32,
    scale: f32,
}

impl LandPainter<'_> {
    #[inline]
    fn colour(&self, relief: &Relief, shore: f32, grain: Grain) -> Rgb {
        let Self { fields, looks, nearness, scale, .. } = *self;
        let (mix, bareness) = (fields.biomes(relief.point, grain), grain.bareness());
        let blended = mix.mean(|biome| looks[biome].wash);
        // Patches soften as they shrink towards a pixel.
        let sharpness = (0.05 + 0.05 * scale).recip();
        let past = |by: f32| coverage(by * sharpness);
        let (wash, wooded) = (Rgb::from_vec4(blended), past(blended.w - grain.openness()));

        // Only snow is paler than bare rock, and it stays white.
        let is_snowless = ramp(215.0, 175.0, wash.z);
        let rocky = 0.55 * ramp(0.16, 0.55, relief.elevation) * (0.3 + bareness);
        let earth = wash.lerp(wash * LUSH, 0.7 - bareness).lerp(wash * WOODED, wooded).lerp(ROCK, rocky);
        let mut colour = (wash * SNOW).lerp(earth, is_snowless);
        if nearness > 0.0 {
            let look = &looks[mix.chief()];
            let crags = mix.mean(|biome| looks[biome].cover.crags.get());
            let tiled = (look.ground)
                .lerp(look.lush.0, 0.7 * past(look.lush.1 - bareness))
                .lerp(look.bare.0, 0.7 * past(look.bare.1 + bareness - 1.0))
                .lerp(look.floor, wooded)
                .lerp(self.crag, past(crags + bareness - 1.0) * ramp(0.0, 0.01, crags));
            colour = colour.lerp(tiled, nearness);
        }
        let beach = (1.6 + 3.4 * grain.breadth()).max(2.0 * scale);
        if shore < beach + scale && fields.still_water(relief.point) == Water::Sea {
            let opacity = coverage((beach - shore) / scale) * (0.55 + 0.45 * nearness);
            colour = colour.lerp(looks[mix.chief()].beach, opacity);
        }
        colour
    }
}
