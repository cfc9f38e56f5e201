//! Woods, as crowns a few pixels wide. Close up they are about the size of real trees.

use burgage_content::schema::Crown;

use crate::{
    canvas::{Canvas, coverage},
    colours::{Palette, Rgb, ramp, tile_colour},
    prelude::*,
};

/// Crowns are this many pixels apart, or this many tiles if that is more.
const PIXELS_APART: f32 = 4.4;
const TILES_APART: f32 = 2.5;
/// How far a tree's shadow falls, in radii.
const SHADOW_OFFSET: Vec2 = Vec2::new(0.26, 0.36);
const SHADOW: Rgb = Rgb::new(0.6, 0.67, 0.72);
/// A crown's map colour is its biome's multiplied by this.
const FOLIAGE: Rgb = Rgb::new(0.76, 0.9, 0.72);

struct Tree {
    at: Vec2,
    /// In tiles.
    radius: f32,
    crown: Crown,
    colour: Rgb,
}

/// How many pixels beyond a canvas a tree can stand and still show on it.
pub(crate) fn reach(canvas: &Canvas) -> f32 {
    1.5 * spacing(canvas) / canvas.scale()
}

fn spacing(canvas: &Canvas) -> f32 {
    TILES_APART.max(PIXELS_APART * canvas.scale())
}

pub(crate) fn paint(
    canvas: &mut Canvas,
    fields: &Fields,
    palette: &Palette,
    is_cleared: impl Fn(Vec2) -> bool,
) {
    let (spacing, world) = (spacing(canvas), fields.atlas().cells().tiles());
    for (at, seed) in canvas.strewn(fields.atlas().seed.branch("map woods"), spacing, reach(canvas)) {
        if world.contains(Tile::containing(at))
            && let Some(tree) = grow(fields, palette, at, spacing, seed)
            && !is_cleared(at)
        {
            tree.paint(canvas, palette.nearness);
        }
    }
}

fn grow(fields: &Fields, palette: &Palette, at: Vec2, spacing: f32, seed: Seed) -> Option<Tree> {
    let (looks, relief, nearness) = (palette.biomes.as_ref()?, fields.relief(at), palette.nearness);
    if fields.shore_of(&relief, spacing) < 3.0 + 0.6 * spacing {
        return None;
    }
    let grain = fields.grain(&relief, (0.3 * spacing).max(3.0));
    let mix = fields.biomes(at, grain);
    let (wash, cover) = (mix.mean(|biome| looks[biome].wash), looks[mix.chief()].cover);
    // From afar a crown stands for a whole grove, so a wood frays at its edge and has no gaps within.
    let depth =
        wash.w - grain.openness() + 0.3 * wash.w.min(0.5) * (seed.with(4).unit() - 0.5) * (1.0 - nearness);
    let draw = seed.with(1).unit();
    let kind = match depth > 0.0 {
        true => cover.wooded.single.pick(draw * (0.3 + 0.55 * nearness))?,
        false => cover.open.single.pick(draw / nearness.max(1e-6))?,
    };
    let own = tile_colour(palette.content, kind)?;
    let colour = (Rgb::from_vec4(wash) * FOLIAGE).lerp(own, 0.3 + 0.6 * nearness);
    let is_tree = depth > 0.0 || cover.wooded.single.objects().next() == Some(kind);
    let size = if is_tree && palette.content.tiles[kind].blocks_movement { 0.46 } else { 0.2 };
    Some(Tree {
        at,
        radius: spacing * (size + 0.08 * ramp(0.0, 0.3, depth) + 0.1 * nearness + 0.12 * seed.with(2).unit()),
        crown: if is_tree { cover.woods.crown } else { Crown::Round },
        colour: colour * (0.96 + 0.08 * seed.with(3).unit()),
    })
}

impl Tree {
    fn paint(&self, canvas: &mut Canvas, nearness: f32) {
        let (radius_in_pixels, opacity) = (self.radius / canvas.scale(), 0.8 + 0.2 * nearness);
        let covers = |offset: Vec2| {
            let distance = match self.crown {
                Crown::Round => offset.length(),
                Crown::Pointed => (1.2 * offset.x.abs() - 0.55 * offset.y + 0.3).max(1.15 * offset.y),
            };
            coverage((1.0 - distance) * radius_in_pixels)
        };
        let (reach, per_radius) =
            (Vec2::new(1.0, 1.2) * self.radius + 0.5 * canvas.scale(), self.radius.recip());
        canvas.visit(self.at - reach, self.at + reach + SHADOW_OFFSET * self.radius, |_, point, pixel| {
            let (offset, opacity) = ((point - self.at) * per_radius, opacity * pixel.dry());
            let shade = (0.55 + 0.4 * nearness) * opacity * covers(offset - SHADOW_OFFSET);
            pixel.blend(pixel.colour * SHADOW, shade);
            pixel.blend(self.colour * (1.05 - 0.13 * (offset.x + offset.y)), opacity * covers(offset));
        });
    }
}
