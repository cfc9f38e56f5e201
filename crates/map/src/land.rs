//! The ground: blended biomes, beaches, crags, and the light on the relief.

use burgage_atlas::{Fields, Relief, Water};
use burgage_content::{IdMap, schema::Biome};
use burgage_grid::Vec2;

use crate::{
    canvas::{Canvas, coverage},
    colours::{Look, Palette, Rgb, hex, ramp},
    water::Waters,
};

/// The tints of land that has no biomes yet, from the coast to the peaks.
const HEIGHTS: [Rgb; 5] = [hex(0x9db877), hex(0xc4c088), hex(0xb39c76), hex(0x9a8c80), hex(0xeeeeec)];
const ROCK: Rgb = hex(0x8a8278);
const PEAK: Rgb = hex(0xd9d4c8);
/// What full sun and full shade multiply a colour by. Shadows lean blue, and highlights yellow.
const SUN: Rgb = Rgb::new(1.36, 1.33, 1.22);
const SHADE: Rgb = Rgb::new(0.44, 0.48, 0.6);

pub(crate) fn paint(canvas: &mut Canvas, fields: &Fields, palette: &Palette) {
    let ((min, max), scale) = (canvas.corners(), canvas.scale());
    let waters = Waters::new(fields, palette, scale);
    canvas.visit(min, max, |_, point, pixel| {
        let Some(relief) = waters.is_charted(point).then(|| fields.relief(point)) else {
            (pixel.colour, pixel.shore) = (waters.beyond(), f32::MIN);
            return;
        };
        pixel.shore = relief.shore / scale;
        let dry = pixel.dry();
        if dry < 1.0 {
            pixel.colour = waters.colour(point, &relief);
        }
        if dry > 0.0 {
            let ground = match &palette.biomes {
                Some(looks) => Ground { fields, palette, looks, scale }.colour(point, &relief),
                None => height_tint(relief.elevation),
            };
            pixel.blend(ground, dry);
            pixel.light = fields.light(point, &relief, scale) * dry;
        }
    });
}

pub(crate) fn shade(canvas: &mut Canvas) {
    for pixel in &mut canvas.pixels {
        let full = if pixel.light > 0.0 { SUN } else { SHADE };
        pixel.blend(pixel.colour * full, pixel.light.abs());
    }
}

fn height_tint(elevation: f32) -> Rgb {
    let step = elevation.clamp(0.0, 0.999) * (HEIGHTS.len() - 1) as f32;
    HEIGHTS[step as usize].lerp(HEIGHTS[step as usize + 1], step.fract())
}

struct Ground<'a> {
    fields: &'a Fields,
    palette: &'a Palette<'a>,
    looks: &'a IdMap<Biome, Look<'a>>,
    scale: f32,
}

impl Ground<'_> {
    #[inline]
    fn colour(&self, point: Vec2, relief: &Relief) -> Rgb {
        let Self { fields, palette, looks, scale } = *self;
        let grain = fields.grain(point, scale);
        let (mix, openness, bareness) = (fields.biomes(point, grain), grain.openness(), grain.bareness());
        // Patches soften as they shrink towards a pixel.
        let past = |by: f32| coverage(by / (0.04 + 0.07 * scale));
        let wooded = past(2.0 * (mix.mean(|biome| looks[biome].cover.woods.share.get()) - openness));
        let within = |look: &Look| {
            let patched = (look.ground)
                .lerp(look.lush.0, past(look.lush.1 - bareness))
                .lerp(look.bare.0, past(look.bare.1 + bareness - 1.0));
            patched.lerp(look.floor, wooded)
        };
        let blended: Rgb = mix.0.iter().map(|&(biome, share)| within(&looks[biome]) * share).sum();
        let afar = 1.0 - palette.nearness;
        let mut colour = (blended * (1.0 + 0.06 * afar * (bareness - 0.5)))
            .lerp(ROCK.max(blended * 0.8), 0.45 * afar * ramp(0.22, 0.55, relief.elevation))
            .lerp(PEAK.max(blended), 0.8 * afar * ramp(0.55, 0.95, relief.elevation));
        if palette.nearness > 0.0 {
            let crags = mix.mean(|biome| looks[biome].cover.crags.get());
            let crag = past(crags + bareness - 1.0) * ramp(0.0, 0.05, crags);
            colour = colour.lerp(palette.nearing(colour, palette.content.land.crag), crag);
        }
        let beach = (1.6 + 3.4 * (0.7 * openness + 0.3 * bareness)).max(1.3 * scale);
        if relief.shore < beach + scale && fields.still_water(point) == Water::Sea {
            let opacity = coverage((beach - relief.shore) / scale) * (1.0 - 0.5 * afar);
            colour = colour.lerp(looks[mix.chief()].beach, opacity);
        }
        colour
    }
}
