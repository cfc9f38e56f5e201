//! The colours of one picture. From afar they are a mapmaker's; close up they become the tiles' own.

use burgage_atlas::Stage;
use burgage_content::{
    Colour, Content, Id, IdMap,
    schema::{Biome, Cover, Patches, TileKind},
};
use glam::Vec3A;

use crate::{Scene, Window};

/// sRGB, from 0 to 255.
pub(crate) type Rgb = Vec3A;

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
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub(crate) struct Palette<'a> {
    pub(crate) content: &'a Content,
    /// From 0 where the map is all a mapmaker's, to 1 where it should pass for the tiles.
    pub(crate) nearness: f32,
    /// There are none before the climate stage.
    pub(crate) biomes: Option<IdMap<Biome, Look<'a>>>,
}

/// How one biome looks at this scale.
pub(crate) struct Look<'a> {
    pub(crate) cover: &'a Cover,
    pub(crate) ground: Rgb,
    /// Each with its share of the land.
    pub(crate) lush: (Rgb, f32),
    pub(crate) bare: (Rgb, f32),
    pub(crate) floor: Rgb,
    pub(crate) beach: Rgb,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(&Scene { content, fields, .. }: &Scene<'a>, window: Window) -> Self {
        let nearness = ramp(2.6, -1.0, libm::log2f(window.tiles_per_pixel));
        let mut palette = Self { content, nearness, biomes: None };
        if fields.atlas().stage >= Stage::Climate {
            palette.biomes = Some(IdMap::from_fn(&content.biomes, |biome| palette.look(biome)));
        }
        palette
    }

    /// A mapmaker's colour, turning into a tile's as the map comes closer.
    pub(crate) fn nearing(&self, afar: Rgb, tile: Id<TileKind>) -> Rgb {
        afar.lerp(tile_colour(self.content, tile).unwrap_or(afar), self.nearness)
    }

    fn look(&self, biome: Id<Biome>) -> Look<'a> {
        let (cover, afar) = (self.content.covers.of_biome(biome), rgb(self.content.biomes[biome].colour));
        let ground = self.nearing(afar, cover.ground);
        let patches = |patches: Option<Patches>| {
            patches.map_or((ground, 0.0), |patches| (self.nearing(afar, patches.ground), patches.share.get()))
        };
        Look {
            cover,
            ground,
            lush: patches(cover.lush),
            bare: patches(cover.bare),
            floor: self.nearing(afar * 0.9, cover.woods.floor),
            beach: tile_colour(self.content, cover.beach).unwrap_or(ground),
        }
    }
}
