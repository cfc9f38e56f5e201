//! What is named on the map, and how each name is lettered.

use burgage_atlas::{CityId, DungeonId, Landmass, LandmassKind, River};

use crate::prelude::*;

const CELL: f32 = CHUNK_SIZE as f32;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Empty for a city that has no name yet, which still gets its marker.
    pub text: String,
    /// In tiles.
    pub at: Vec2,
    pub kind: LabelKind,
    /// From 0 to 1. Where two labels want one place, the more important gets it.
    pub importance: f32,
    /// About how many tiles across the thing is. Its name is left out while that would be much longer.
    pub extent: f32,
    /// How far its text is turned about its middle, clockwise in radians.
    pub tilt: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    City(CityId),
    Dungeon(DungeonId),
    Continent,
    Island,
    Sea,
    River,
}

impl Label {
    pub fn font_size(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) => (8.5 + 8.5 * self.importance).round(),
            LabelKind::Dungeon(_) => 11.0,
            LabelKind::Continent => 20.0,
            LabelKind::Sea => 17.0,
            LabelKind::Island | LabelKind::River => 12.0,
        }
    }

    pub fn letter_spacing(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) | LabelKind::Dungeon(_) => 0.3,
            LabelKind::Continent => 7.0,
            LabelKind::Sea => 4.0,
            LabelKind::Island | LabelKind::River => 1.0,
        }
    }

    pub fn is_italic(&self) -> bool {
        matches!(self.kind, LabelKind::Sea | LabelKind::River | LabelKind::Dungeon(_))
    }

    pub fn colours(&self) -> ([u8; 3], [u8; 3]) {
        match self.kind {
            LabelKind::City(_) => ([0x2a, 0x20, 0x1a], [0xf7, 0xef, 0xd8]),
            LabelKind::Continent | LabelKind::Island => ([0xfb, 0xf3, 0xdc], [0x45, 0x3a, 0x2c]),
            LabelKind::Dungeon(_) => ([0x4a, 0x26, 0x44], [0xee, 0xe4, 0xd4]),
            LabelKind::Sea => ([0xd8, 0xea, 0xee], [0x3a, 0x63, 0x88]),
            LabelKind::River => ([0x1f, 0x4c, 0x74], [0xe4, 0xee, 0xe0]),
        }
    }

    /// The radius of its marker in pixels. Only cities and dungeons have one.
    pub fn marker_radius(&self) -> Option<f32> {
        match self.kind {
            LabelKind::City(_) => Some(2.2 + 6.0 * self.importance * self.importance),
            LabelKind::Dungeon(_) => Some(4.0),
            _ => None,
        }
    }
}

/// Everything that could be named, the most important first. `populations` is by [`CityId`], and may be short.
pub fn labels(atlas: &Atlas, populations: &[u32]) -> Vec<Label> {
    let cities = atlas.city_ids().map(|city| {
        let (site, size) =
            (atlas.site(city), (populations.get(city.index()).copied().unwrap_or(0) as f32).sqrt());
        let importance = 0.36 + 0.64 * size / (size + 45.0);
        Label::level(&site.name.text, site.centre.centre(), LabelKind::City(city), importance, f32::INFINITY)
    });
    let seas = (atlas.seas.iter()).map(|sea| {
        Label::level(&sea.name.text, sea.heart.centre(), LabelKind::Sea, 0.32, 1.5 * sea.reach as f32 * CELL)
    });
    // A dungeon under a town has no room for a marker of its own.
    let dungeons = atlas.dungeon_ids().filter(|&id| !atlas.dungeon(id).is_under_town).map(|id| {
        let site = atlas.dungeon(id);
        Label::level(&site.name.text, site.entrance.centre(), LabelKind::Dungeon(id), 0.1, 11.0 * CELL)
    });
    let rivers = atlas.rivers.iter().filter_map(Label::of_river);
    let features = atlas.landmasses.iter().map(Label::of_land).chain(seas).chain(dungeons).chain(rivers);
    let mut labels: Vec<_> = cities.chain(features.filter(|label| !label.text.is_empty())).collect();
    labels.sort_by(|a, b| b.importance.total_cmp(&a.importance));
    labels
}

impl Label {
    fn level(text: &str, at: Vec2, kind: LabelKind, importance: f32, extent: f32) -> Self {
        Self { text: text.to_owned(), at, kind, importance, extent, tilt: 0.0 }
    }

    fn of_land(land: &Landmass) -> Self {
        let (name, at, across) = (&land.name.text, land.heart.centre(), (land.cells as f32).sqrt());
        match land.kind {
            LandmassKind::Continent => {
                Self::level(&name.to_uppercase(), at, LabelKind::Continent, 0.35, across * CELL)
            }
            LandmassKind::Island | LandmassKind::DesertIsland => {
                Self::level(name, at, LabelKind::Island, 0.3 * across / (across + 8.0), across * CELL)
            }
        }
    }

    /// A river's name goes along the stretch that is straightest and nearest to horizontal.
    fn of_river(river: &River) -> Option<Self> {
        let (points, length) = (&river.course.0, river.course.length());
        let reach = |tenth: usize| {
            let [from, middle, to] =
                [tenth - 1, tenth, tenth + 1].map(|n| points.get(points.len() * n / 10).copied());
            let (at, heading) = (from?.midpoint(to?), (to? - from?).try_normalize()?);
            Some((middle?.distance(at) + 12.0 * heading.y.abs(), at.midpoint(middle?), heading))
        };
        let (_, at, heading) = (3..=8).filter_map(reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let importance = 0.2 * length / (length + 20.0 * CELL);
        let label = Self::level(&river.name.text, at, LabelKind::River, importance, length / 6.0);
        Some(Self { tilt: libm::atanf(heading.y / heading.x), ..label })
    }
}
