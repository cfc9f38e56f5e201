//! Where names go, so that none overlaps another.

use crate::{Label, LabelKind, Window, prelude::*};

/// In pixels: the least space between two names, and between two markers.
const NAME_GAP: f32 = 2.0;
const MARKER_GAP: f32 = 5.0;
/// A thing that is fewer pixels across than this gets no marker.
const LEAST_EXTENT: f32 = 16.0;
/// A name that does not fit beside its marker may be placed as if the marker had this radius in pixels.
const WIDEST_MARKER: f32 = 8.0;

/// How many of the most important names are placed before those of continents.
const BEFORE_CONTINENTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLabel<'a> {
    pub label: &'a Label,
    /// Where its marker goes, if it has one.
    pub anchor: Vec2,
    /// The top left of its text, before any tilt. A city keeps its marker when there is no room for its name.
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
/// No name goes in a rectangle of `hidden`, each of which is given by its top left and bottom right corners.
/// `labels` come most important first, and `measure` gives the width and height of one's text in pixels.
pub fn declutter<'a>(
    labels: &'a [Label],
    window: Window,
    hidden: &[[Vec2; 2]],
    mut measure: impl FnMut(&Label) -> Vec2,
) -> Vec<PlacedLabel<'a>> {
    // Cities and continents go first, so that a dungeon's marker never takes the place of their names.
    let (cities, others) =
        labels.iter().partition(|label| matches!(label.kind, LabelKind::City(_) | LabelKind::Continent));
    let mut taken = Vec::new();
    let space = |&[min, max]: &[Vec2; 2]| Space { centre: min.midpoint(max), half: (max - min) / 2.0 };
    let hidden: Vec<_> = hidden.iter().map(space).collect();
    [cities, others].map(|labels| place(labels, window, &hidden, &mut measure, &mut taken)).concat()
}

fn place<'a>(
    labels: Vec<&'a Label>,
    window: Window,
    hidden: &[Space],
    measure: &mut impl FnMut(&Label) -> Vec2,
    taken: &mut Vec<Space>,
) -> Vec<PlacedLabel<'a>> {
    let is_inside = |space: Space| {
        (space.centre - space.half).min(window.size() - space.centre - space.half).min_element() >= 0.0
    };
    let mut placed = Vec::new();
    for label in labels {
        let anchor = window.to_pixels(label.at);
        let marker = label.marker_radius().map(|radius| Space { centre: anchor, half: Vec2::splat(radius) });
        if is_inside(Space { centre: anchor, half: Vec2::ZERO })
            && marker.is_none_or(|it| {
                it.is_clear(taken, MARKER_GAP) && label.extent / window.tiles_per_pixel >= LEAST_EXTENT
            })
        {
            taken.extend(marker);
            placed.push(PlacedLabel { label, anchor, text_at: None });
        }
    }
    // A continent's long name would find no gap among those of all its towns.
    let lesser = placed.len().min(BEFORE_CONTINENTS);
    placed[lesser..].sort_by_key(|it| it.label.kind != LabelKind::Continent);
    for PlacedLabel { label, anchor, text_at } in &mut placed {
        // Measuring is costly, so what is too small for even one letter is ruled out first.
        let room = 1.6 * label.extent / window.tiles_per_pixel;
        if label.text.is_empty() || room < label.font_size() {
            continue;
        }
        let size = measure(label);
        let (along, middles) = (Vec2::from_angle(label.tilt).abs(), offsets(label, size / 2.0, room));
        let half = (along * size.x + Vec2::new(along.y, along.x) * size.y) / 2.0;
        let mut spaces = middles.into_iter().map(|offset| Space { centre: *anchor + offset, half });
        if size.x <= room
            && let Some(space) = spaces.find(|&space| {
                is_inside(space) && space.is_clear(taken, NAME_GAP) && space.is_clear(hidden, 0.0)
            })
        {
            taken.push(space);
            *text_at = Some(space.centre - size / 2.0);
        }
    }
    placed.retain(|placed| placed.text_at.is_some() || placed.label.marker_radius().is_some());
    placed
}

/// Where the middle of a label's text may go, from its anchor, best first.
fn offsets(label: &Label, half: Vec2, room: f32) -> Vec<Vec2> {
    let scaled = |steps: &[(f32, f32)], by: Vec2| -> Vec<Vec2> {
        steps.iter().map(|&step| Vec2::from(step) * by).collect()
    };
    match (label.kind, label.marker_radius()) {
        (_, Some(radius)) => {
            let sides = [(0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0)];
            let corners = [(0.8, -1.0), (-0.8, -1.0), (0.8, 1.0), (-0.8, 1.0)];
            let [near, far] = [radius, radius.max(WIDEST_MARKER)].map(|it| half + it + NAME_GAP + 0.5);
            [scaled(&sides, near), scaled(&corners, near), scaled(&sides, far)].concat()
        }
        (LabelKind::River, _) => {
            let bank = Vec2::from_angle(label.tilt).perp() * (half.y + 4.0);
            vec![-bank, bank]
        }
        // A name would hide a small island, so it goes beside it.
        (LabelKind::Island, _) if room < 4.0 * half.x => {
            scaled(&[(0.0, 1.0), (0.0, -1.0)], half + 0.4 * room)
        }
        _ => {
            let steps = if label.kind == LabelKind::Continent { 16 } else { 8 };
            let lattice =
                Area::around(Tile::default(), steps).iter().map(|step| step.corner() * 1.3 * half.y);
            let mut near: Vec<_> =
                lattice.filter(|step| step.length() < 0.22 * room + 1.5 * half.y).collect();
            near.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            near
        }
    }
}
