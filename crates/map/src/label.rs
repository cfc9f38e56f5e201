//! What is named on the map, and where the names go so that none overlaps another.

use burgage_atlas::{Atlas, CityId, LandmassKind};
use burgage_grid::{CHUNK_SIZE, Vec2};

use crate::Window;

/// In pixels: the least space between two names, and between two markers.
const NAME_GAP: f32 = 2.0;
const MARKER_GAP: f32 = 5.0;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    City(CityId),
    Continent,
    Island,
    Sea,
    River,
}

impl Label {
    /// The size of its lettering in pixels.
    pub fn font_size(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) => (9.0 + 7.0 * self.importance).round(),
            LabelKind::Continent => 22.0,
            LabelKind::Sea => 16.0,
            LabelKind::Island | LabelKind::River => 12.0,
        }
    }

    /// The space to add between its letters, in pixels.
    pub fn letter_spacing(&self) -> f32 {
        match self.kind {
            LabelKind::City(_) => 0.3,
            LabelKind::Continent => 5.0,
            LabelKind::Sea => 3.0,
            LabelKind::Island | LabelKind::River => 1.0,
        }
    }

    /// Water is lettered in italics.
    pub fn is_italic(&self) -> bool {
        matches!(self.kind, LabelKind::Sea | LabelKind::River)
    }

    /// The colours of its letters, and of the outline around them.
    pub fn colours(&self) -> ([u8; 3], [u8; 3]) {
        match self.kind {
            LabelKind::City(_) => ([0x2a, 0x20, 0x1a], [0xf7, 0xef, 0xd8]),
            LabelKind::Continent | LabelKind::Island => ([0xfb, 0xf3, 0xdc], [0x45, 0x3a, 0x2c]),
            LabelKind::Sea => ([0xcf, 0xe4, 0xec], [0x35, 0x5a, 0x80]),
            LabelKind::River => ([0x1f, 0x4c, 0x74], [0xe4, 0xee, 0xe0]),
        }
    }

    /// The radius of its marker in pixels. Only a city has one.
    pub fn marker_radius(&self) -> Option<f32> {
        matches!(self.kind, LabelKind::City(_)).then_some(0.6 + 5.6 * self.importance)
    }
}

/// Everything that could be named, the most important first. `populations` is by [`CityId`], and may be short.
pub fn labels(atlas: &Atlas, populations: &[u32]) -> Vec<Label> {
    let cell = CHUNK_SIZE as f32;
    let label = |text: &str, at, kind, importance, extent| Label {
        text: text.to_owned(),
        at,
        kind,
        importance,
        extent,
    };
    let lands = atlas.landmasses.iter().map(|land| {
        let across = (land.cells as f32).sqrt();
        let (kind, importance) = match land.kind {
            LandmassKind::Continent => (LabelKind::Continent, 0.35),
            LandmassKind::Island | LandmassKind::DesertIsland => {
                (LabelKind::Island, 0.3 * across / (across + 8.0))
            }
        };
        label(&land.name.text, land.heart.centre(), kind, importance, across * cell)
    });
    let seas = (atlas.seas.iter()).map(|sea| {
        label(&sea.name.text, sea.heart.centre(), LabelKind::Sea, 0.32, 1.5 * sea.reach as f32 * cell)
    });
    let rivers = atlas.rivers.iter().filter_map(|river| {
        let length = river.course.length();
        let importance = 0.2 * length / (length + 20.0 * cell);
        Some(label(
            &river.name.text,
            river.course.at(0.55 * length)?.0,
            LabelKind::River,
            importance,
            length / 5.0,
        ))
    });
    let cities = atlas.city_ids().map(|city| {
        let (site, size) =
            (atlas.site(city), (populations.get(city.index()).copied().unwrap_or(0) as f32).sqrt());
        let importance = 0.36 + 0.64 * size / (size + 45.0);
        label(&site.name.text, site.centre.centre(), LabelKind::City(city), importance, f32::INFINITY)
    });
    let named = lands.chain(seas).chain(rivers).filter(|label| !label.text.is_empty());
    let mut labels: Vec<_> = cities.chain(named).collect();
    labels.sort_by(|a, b| b.importance.total_cmp(&a.importance));
    labels
}

/// A label that has found room. Positions are in pixels from the window's corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLabel<'a> {
    pub label: &'a Label,
    /// Where its marker goes, if it has one.
    pub anchor: Vec2,
    /// The top left of its text. A city keeps its marker when there is no room for its name.
    pub text_at: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct Space {
    centre: Vec2,
    half: Vec2,
}

impl Space {
    fn is_clear(self, taken: &[Self], gap: f32) -> bool {
        taken.iter().all(|other| (self.centre - other.centre).abs().cmpge(self.half + other.half + gap).any())
    }
}

/// Chooses which labels a window shows, and where. No name covers a marker or another name, or leaves the window.
///
/// `labels` come most important first, and `measure` gives the width and height of one's text in pixels.
pub fn declutter<'a>(
    labels: &'a [Label],
    window: Window,
    mut measure: impl FnMut(&Label) -> Vec2,
) -> Vec<PlacedLabel<'a>> {
    let is_inside = |space: Space| {
        (space.centre - space.half).min(window.size() - space.centre - space.half).min_element() >= 0.0
    };
    let (mut taken, mut placed) = (Vec::new(), Vec::new());
    for label in labels {
        let anchor = window.to_pixels(label.at);
        let marker = label.marker_radius().map(|radius| Space { centre: anchor, half: Vec2::splat(radius) });
        if is_inside(Space { centre: anchor, half: Vec2::ZERO })
            && marker.is_none_or(|it| it.is_clear(&taken, MARKER_GAP))
        {
            taken.extend(marker);
            placed.push(PlacedLabel { label, anchor, text_at: None });
        }
    }
    for PlacedLabel { label, anchor, text_at } in &mut placed {
        // Measuring is costly, so what is too small for even one letter is ruled out first.
        let room = 1.6 * label.extent / window.tiles_per_pixel;
        if label.text.is_empty() || room < label.font_size() {
            continue;
        }
        let half = measure(label) / 2.0;
        let mut spaces =
            offsets(label, half).into_iter().map(|offset| Space { centre: *anchor + offset, half });
        if 2.0 * half.x <= room
            && let Some(space) = spaces.find(|&space| is_inside(space) && space.is_clear(&taken, NAME_GAP))
        {
            taken.push(space);
            *text_at = Some(space.centre - half);
        }
    }
    placed.retain(|placed| placed.text_at.is_some() || placed.label.marker_radius().is_some());
    placed
}

/// Where the middle of a label's text may go, from its anchor, best first.
fn offsets(label: &Label, half: Vec2) -> [Vec2; 7] {
    match label.marker_radius() {
        Some(radius) => {
            let beside = half + radius + NAME_GAP + 0.5;
            [(0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.8, -1.0), (-0.8, -1.0), (0.8, 1.0)]
                .map(|side| Vec2::from(side) * beside)
        }
        None => [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0].map(|lines| Vec2::new(0.0, lines * 1.5 * half.y)),
    }
}
