//! What each file under `art/` lists. The files themselves explain their fields to modders.

use std::collections::BTreeMap;

use burgage_content::{Listed, schema::Within};
use serde::Deserialize;

use crate::prelude::*;

macro_rules! lists {
    ($($entry:ident in $list:literal,)*) => {
        pub(super) const LISTS: &[&str] = &[$($list,)*];

        $(impl Listed for $entry {
            const LIST: &'static str = $list;

            fn id(&self) -> &str {
                &self.id
            }
        })*
    };
}

lists! {
    Swatch in "art/palette",
    Rows in "art/sprites",
    Tree in "art/trees",
    Texture in "art/textures",
    GroundArt in "art/grounds",
    Climate in "art/climates",
    Solid in "art/solids",
    Object in "art/objects",
    Roofing in "art/roofs",
    Walling in "art/walls",
    Style in "art/styles",
    Look in "art/buildings",
    Outfit in "art/outfits",
    DetailArt in "art/details",
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Swatch {
    pub(crate) id: String,
    pub(crate) key: char,
    pub(crate) colour: Colour,
    pub(crate) opacity: Option<Share>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rows {
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) finish: Finish,
    #[serde(default)]
    pub(crate) shift: (i8, i8),
    pub(crate) rows: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) enum Finish {
    Plain,
    Outlined,
    /// Outlined, and with a shadow on the ground.
    #[default]
    Standing,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tree {
    pub(crate) id: String,
    pub(crate) habit: Habit,
    pub(crate) crown: (Within<8, 48>, Within<8, 44>),
    pub(crate) trunk: Within<0, 20>,
    #[serde(default)]
    pub(crate) shift: (i8, i8),
    /// Palette keys, from dark to light.
    pub(crate) leaves: String,
    pub(crate) bark: String,
    /// Keys of fruit or blossom.
    #[serde(default)]
    pub(crate) dots: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) enum Habit {
    Round,
    Weeping,
    Conifer,
    Bare,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texture {
    pub(crate) id: String,
    pub(crate) fill: Fill,
    /// Sprites, each with how many are strewn over all the variants.
    #[serde(default)]
    pub(crate) marks: Vec<(String, u8)>,
    /// With `None` it uses a plain edge in its own colour, which saves pieces.
    pub(crate) edge: Option<Edge>,
    /// Whether it is drawn in its own colours, rather than in tones to be tinted.
    #[serde(default)]
    pub(crate) coloured: bool,
    /// Whether it meets water with a wall, rather than with foam.
    #[serde(default)]
    pub(crate) embanked: bool,
}

#[derive(Deserialize)]
pub(crate) enum Fill {
    Flat,
    Mottled,
    /// So many stones across and down.
    Stones(Within<1, 8>, Within<1, 8>),
    Pattern(String),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) enum Edge {
    Fading,
    Soft,
    Tufted,
    Broken,
    /// Straight, with a kerb.
    Kerb,
    /// A railed deck over water.
    Deck,
}

/// The time of year as it shows in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Weather {
    Spring,
    Summer,
    Autumn,
    Winter,
    Snow,
}

pub(crate) type Seasons<T> = BTreeMap<Weather, Vec<T>>;

/// How one kind of ground tile is drawn.
#[derive(Deserialize)]
#[serde(rename = "Ground", deny_unknown_fields)]
pub(crate) struct GroundArt {
    pub(crate) id: String,
    pub(crate) texture: String,
    #[serde(default)]
    pub(crate) seasons: Seasons<(String, Colour)>,
    /// Whether it is farmland, which changes with the seasons in every climate.
    #[serde(default)]
    pub(crate) tilled: bool,
    /// Small sprites that lie on it, each with the share of its pieces that it takes.
    #[serde(default)]
    pub(crate) strewn: Vec<(String, Share)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Climate {
    pub(crate) id: String,
    pub(crate) year: Option<(Weather, Weather, Weather, Weather)>,
    /// What a building has here, unless its kind says otherwise.
    pub(crate) walls: Option<String>,
    pub(crate) roof: Option<String>,
    pub(crate) door: Option<String>,
    #[serde(default)]
    pub(crate) steep: bool,
}

/// Something that joins its neighbours, such as a wall.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solid {
    pub(crate) id: String,
    pub(crate) plan: Plan,
    pub(crate) height: Within<0, 32>,
    pub(crate) top: String,
    pub(crate) face: String,
    #[serde(default)]
    pub(crate) rim: Rim,
    /// What a parapet or battlements are made of, if not of the same as the top.
    pub(crate) coping: Option<Colour>,
    /// Whether it parts the grounds on its two sides, and runs up to the walls of buildings.
    #[serde(default)]
    pub(crate) encloses: bool,
    /// Whether it parts the floors on its two sides, and runs up to doorways.
    #[serde(default)]
    pub(crate) partitions: bool,
    /// Whether it runs on into the void below ground.
    #[serde(default)]
    pub(crate) buried: bool,
    /// Another solid, into which it runs at each end.
    pub(crate) spans: Option<String>,
    #[serde(default)]
    pub(crate) styles: ByStyle<Masonry>,
}

/// What differs in each town style, by its id.
pub(crate) type ByStyle<T> = BTreeMap<String, T>;

/// How one style builds a solid.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Masonry {
    height: Option<Within<0, 32>>,
    top: Option<String>,
    face: Option<String>,
    rim: Option<Rim>,
    coping: Option<Colour>,
}

impl Solid {
    pub(crate) fn built_of(&self, masonry: &Masonry) -> Self {
        let Masonry { height, top, face, rim, coping } = masonry.clone();
        let usual = self.clone();
        Self {
            height: height.unwrap_or(usual.height),
            top: top.unwrap_or(usual.top),
            face: face.unwrap_or(usual.face),
            rim: rim.unwrap_or(usual.rim),
            coping: coping.or(usual.coping),
            ..usual
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Plan {
    /// Lines from the middle of one tile to the next, reaching so many pixels to each side.
    Lines(Within<1, 8>),
    /// Whole tiles, with their steps cut to diagonals.
    Mass,
    /// Less than whole tiles, with a wandering edge.
    Rough,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub(crate) enum Rim {
    Bare,
    #[default]
    Outlined,
    Ragged,
    Parapet,
    Battlements,
    /// The points of a palisade.
    Stakes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Object {
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) sprites: Vec<String>,
    #[serde(default)]
    pub(crate) seasons: Seasons<String>,
    #[serde(default)]
    pub(crate) solids: Vec<String>,
    /// Whether each one is a little lighter or darker than the next.
    #[serde(default)]
    pub(crate) varied: bool,
    /// Whether it is a gap in a wall, which runs up to it.
    #[serde(default)]
    pub(crate) doorway: bool,
    /// How many pixels above its foot a fire burns at night.
    pub(crate) beacon: Option<u8>,
    /// In place of its sprites.
    #[serde(default)]
    pub(crate) styles: ByStyle<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Roofing {
    pub(crate) id: String,
    /// What the gazetteer calls it, if not its id.
    pub(crate) name: Option<String>,
    pub(crate) sprite: String,
    pub(crate) pitch: Pitch,
    pub(crate) colours: Vec<Colour>,
    /// Sprites, each with the share of pieces that it lies on.
    #[serde(default)]
    pub(crate) marks: Vec<(String, Share)>,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Pitch {
    /// With the share of plain buildings that are hipped rather than gabled.
    Sloping(Share),
    Flat(Rim),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Walling {
    pub(crate) id: String,
    /// What the gazetteer calls it, if not its id.
    pub(crate) name: Option<String>,
    pub(crate) lower: String,
    pub(crate) upper: String,
    /// The solid that shows when the roof is lifted, in place of `wall`.
    pub(crate) cutaway: Option<String>,
    #[serde(default)]
    pub(crate) tints: Vec<Colour>,
}

/// What a town style builds with, at each level of wealth.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Style {
    pub(crate) id: String,
    pub(crate) walls: Vec<Vec<String>>,
    pub(crate) roofs: Vec<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Look {
    pub(crate) id: String,
    pub(crate) walls: Option<String>,
    pub(crate) roof: Option<String>,
    pub(crate) rustic: bool,
    pub(crate) door: Option<String>,
    pub(crate) windows: Option<Vec<String>>,
    pub(crate) attic: Option<String>,
    pub(crate) fronts: Option<Vec<String>>,
    pub(crate) sign: Option<String>,
    pub(crate) chimneys: Option<Vec<String>>,
    pub(crate) crown: Option<String>,
    pub(crate) turret: Option<String>,
    pub(crate) tiered: bool,
    pub(crate) top_roof: Option<String>,
    pub(crate) props: Option<Vec<String>>,
    pub(crate) yard: Option<Vec<(String, Share)>>,
    pub(crate) far_yard: Option<Vec<(String, Share)>>,
    pub(crate) outfit: Option<String>,
    /// Fields that come before these.
    pub(crate) styles: ByStyle<Look>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outfit {
    pub(crate) id: String,
    pub(crate) dress: Vec<Colour>,
    pub(crate) apron: Option<Colour>,
    pub(crate) cloak: Option<Colour>,
    #[serde(default)]
    pub(crate) skirt: bool,
    pub(crate) hat: Option<(String, Colour)>,
    /// In place of the hair of each look.
    pub(crate) hair: Option<Colour>,
    #[serde(default)]
    pub(crate) long_hair: bool,
    #[serde(default)]
    pub(crate) beard: bool,
    #[serde(default)]
    pub(crate) small: bool,
}

/// How a piece of furniture or an item is drawn, besides its sprite `detail/<id>`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DetailArt {
    pub(crate) id: String,
    /// Another template, whose looks it borrows.
    pub(crate) like: Option<String>,
    /// Any sprite, which it shows if it has none of its own.
    pub(crate) sprite: Option<String>,
    /// It is shown for templates with these uses that have no art.
    pub(crate) stands_for: Vec<Purpose>,
    pub(crate) perches: Option<Vec<(i8, i8)>>,
    pub(crate) flat: bool,
}
