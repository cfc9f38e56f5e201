//! The colours of one picture: stylised map colours from afar, which blend into the tiles' own close up.

use burgage_atlas::Stage;
use burgage_content::{
    Colour, Id,
    schema::{Cover, Patches, TileKind},
};
use glam::Vec3A;

use crate::{MapSources, Window, prelude::*};

/// sRGB, from 0 to 255.
pub(crate) type Rgb = Vec3A;

/// The map colours are blended with this, so that ink shows on the darkest of them.
const PAPER: Rgb = hex(0xeee4b8);
pub(crate) const INK: Rgb = hex(0x2c3a3e);

pub(crate) const fn hex(code: u32) -> Rgb {
    let [_, red, green, blue] = code.to_be_bytes();
    Rgb::new(red as f32, green as f32, blue as f32)
}

pub(crate) fn rgb(Colour(channels): Colour) -> Rgb {
    Rgb::from(channels.map(f32::from))
}

pub(crate) fn tile_colour(content: &Content, tile: Id<TileKind>) -> Option<Rgb> {
    content.tiles[tile].colour.map(rgb)
}

/// From 0 at `from` to 1 at `to`, and level beyond them.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) * (to - from).recip()).clamp(0.0, 1.0)
}

pub(crate) struct Palette<'a> {
    pub(crate) content: &'a Content,
    /// From 0 for only the stylised map colours, to 1 for only the tiles' own.
    pub(crate) nearness: f32,
    /// There are none before the climate stage.
    pub(crate) biomes: Option<IdMap<Biome, Look<'a>>>,
}

pub(crate) struct Look<'a> {
    pub(crate) cover: &'a Cover,
    /// The map colour, with the wooded share in `w`. Both blend across a border.
    pub(crate) wash: Vec4,
    pub(crate) ground: Rgb,
    /// Each with its share of the land.
    pub(crate) lush: (Rgb, f32),
    pub(crate) bare: (Rgb, f32),
    pub(crate) floor: Rgb,
    pub(crate) beach: Rgb,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(&MapSources { content, fields, .. }: &MapSources<'a>, window: Window) -> Self {
        let approach = ramp(2.2, -1.2, libm::log2f(window.tiles_per_pixel));
        let has_biomes = fields.atlas().stage >= Stage::Climate;
        let biomes = has_biomes.then(|| IdMap::from_fn(&content.biomes, |biome| Look::of(content, biome)));
        Self { content, nearness: approach * approach, biomes }
    }

    /// Blends a map colour towards a tile's colour by `nearness`.
    pub(crate) fn nearing(&self, afar: Rgb, tile: Id<TileKind>) -> Rgb {
        afar.lerp(tile_colour(self.content, tile).unwrap_or(afar), self.nearness)
    }
}

impl<'a> Look<'a> {
    fn of(content: &'a Content, biome: Id<Biome>) -> Self {
        let (cover, colour) = (content.covers.of_biome(biome), rgb(content.biomes[biome].colour));
        let wash = colour.lerp(PAPER, 0.36 * ramp(235.0, 110.0, colour.y));
        let of_tile = |tile| tile_colour(content, tile).unwrap_or(colour);
        let patches = |patches: Option<Patches>| {
            patches.map_or((colour, -1.0), |it| (of_tile(it.ground), it.share.get()))
        };
        Self {
            cover,
            wash: wash.extend(cover.woods.share.get()),
            ground: of_tile(cover.ground),
            lush: patches(cover.lush),
            bare: patches(cover.bare),
            floor: of_tile(cover.woods.floor),
            beach: of_tile(cover.beach),
        }
    }
}
