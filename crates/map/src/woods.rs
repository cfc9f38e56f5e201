//! Woods, as crowns a few pixels wide. Close up they are about the size of real trees.

use burgage_atlas::Fields;
use burgage_content::schema::Crown;
use burgage_grid::{Area, Seed, Tile, Vec2};

use crate::{
    canvas::{Canvas, coverage},
    colours::{Palette, Rgb, tile_colour},
    towns::Plans,
};

/// Crowns are this many pixels apart, or this many tiles if that is more.
const PIXELS_APART: f32 = 3.7;
const TILES_APART: f32 = 2.3;
/// A crown and its shadow stay within this many spacings of where it stands.
const SPREAD: f32 = 1.1;
const SHADOW: Rgb = Rgb::new(0.62, 0.68, 0.74);

struct Tree {
    at: Vec2,
    /// In tiles.
    radius: f32,
    crown: Crown,
    colour: Rgb,
}

/// How many pixels beyond a canvas a tree can stand and still show on it.
pub(crate) fn reach(canvas: &Canvas) -> f32 {
    (SPREAD + 1.0) * spacing(canvas) / canvas.scale()
}

fn spacing(canvas: &Canvas) -> f32 {
    TILES_APART.max(PIXELS_APART * canvas.scale())
}

pub(crate) fn paint(canvas: &mut Canvas, fields: &Fields, palette: &Palette, towns: &Plans) {
    let ((min, max), spacing) = (canvas.corners(), spacing(canvas));
    let (seed, world) = (fields.atlas().seed.branch("map woods"), fields.atlas().cells().tiles());
    let plots = Area::spanning(Tile::containing(min / spacing), Tile::containing(max / spacing)).grown(2);
    for plot in plots.iter() {
        let seed = seed.at(plot);
        let stagger = if plot.y % 2 == 0 { 0.0 } else { 0.5 };
        let jitter = Vec2::new(seed.unit() + stagger, seed.with(0).unit());
        let at = (plot.corner() + 0.7 * jitter) * spacing;
        if world.contains(Tile::containing(at))
            && let Some(tree) = grow(fields, palette, at, spacing, seed)
            && !towns.has_cleared(Tile::containing(at))
        {
            tree.paint(canvas, spacing, palette.nearness);
        }
    }
}

/// The tree at a point, where the tiles have woods.
fn grow(fields: &Fields, palette: &Palette, at: Vec2, spacing: f32, seed: Seed) -> Option<Tree> {
    let looks = palette.biomes.as_ref()?;
    if fields.shore(at) < 3.0 + 0.4 * spacing {
        return None;
    }
    let grain = fields.grain(at, 0.6 * spacing);
    let mix = fields.biomes(at, grain);
    if grain.openness() >= mix.mean(|biome| looks[biome].cover.woods.share.get()) {
        return None;
    }
    let look = &looks[mix.chief()];
    // From afar a crown stands for a whole grove, so the gaps between single trees close.
    let kind = look.cover.wooded.single.pick(seed.with(1).unit() * (0.4 + 0.6 * palette.nearness))?;
    let colour = tile_colour(palette.content, kind)?.lerp(look.ground, 0.3 * (1.0 - palette.nearness));
    let size = if palette.content.tiles[kind].blocks_movement { 0.56 } else { 0.3 };
    Some(Tree {
        at,
        radius: spacing * (size + 0.14 * seed.with(2).unit()),
        crown: look.cover.woods.crown,
        colour: colour * (0.94 + 0.12 * seed.with(3).unit()),
    })
}

impl Tree {
    fn paint(&self, canvas: &mut Canvas, spacing: f32, nearness: f32) {
        let (radius_in_pixels, opacity) = (self.radius / canvas.scale(), 0.62 + 0.38 * nearness);
        let covers = |offset: Vec2| {
            let distance = match self.crown {
                Crown::Round => offset.length(),
                Crown::Pointed => (1.3 * offset.x.abs() - 0.55 * offset.y + 0.28).max(1.2 * offset.y),
            };
            coverage((1.0 - distance) * radius_in_pixels)
        };
        canvas.visit(self.at - SPREAD * spacing, self.at + SPREAD * spacing, |_, point, pixel| {
            let (offset, opacity) = ((point - self.at) / self.radius, opacity * pixel.dry());
            pixel.blend(pixel.colour * SHADOW, opacity * covers(offset - Vec2::new(0.28, 0.34)));
            pixel.blend(self.colour * (1.04 - 0.17 * (offset.x + offset.y)), opacity * covers(offset));
        });
    }
}
