//! What a player has done to a world by hand. The stages replay it, so it is small and the world follows from it.

use std::sync::Arc;

use burgage_grid::{Cell, Coord, Grid, Vec2};
use serde::{Deserialize, Serialize};

use crate::Places;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edits {
    pub base: Base,
    pub strokes: Vec<Arc<Stroke>>,
    /// The towns and names as they were at the last edit.
    pub places: Option<Arc<Places>>,
}

/// What the strokes are drawn on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Base {
    /// The land that the seed and the type give.
    #[default]
    Generated,
    OpenSea,
    Picture(Arc<Heightmap>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heightmap {
    /// A value for each pixel, over the whole range. It is stretched to the map.
    pub heights: Grid<Cell, u16>,
    /// For a black and white outline, the setting of the sea that leaves its coast where it was drawn.
    pub own_sea: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub brush: Brush,
    /// In cells.
    pub radius: u16,
    pub path: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brush {
    /// Makes sea into land, and land higher.
    Raise,
    /// Makes land lower, and low land into water.
    Lower,
    Smooth,
    Range,
    Wet,
    Dry,
    Wood,
    /// With the id of a resource.
    Ore(String),
}

impl Edits {
    pub const MOST_STROKES: usize = 2000;
    /// The cells that all strokes together may sweep, which bounds the time that they take.
    const MOST_SWEPT: u64 = 400_000_000;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Fails if the stages could not replay it on a map of this size, or only slowly.
    pub(crate) fn check(&self, width: u32, height: u32) -> Result<(), &'static str> {
        let swept = |stroke: &Arc<Stroke>| {
            let side = 2 * u64::from(stroke.radius) + Stroke::LONGEST_STEP as u64;
            side * side * stroke.path.len() as u64
        };
        if self.strokes.len() > Self::MOST_STROKES
            || self.strokes.iter().map(swept).sum::<u64>() > Self::MOST_SWEPT
        {
            return Err("it has more brushwork than a world can hold");
        }
        let is_on_map =
            |cell: Cell| (0..width as i32).contains(&cell.x) && (0..height as i32).contains(&cell.y);
        let is_sound = |stroke: &Arc<Stroke>| {
            (1..=Stroke::WIDEST).contains(&stroke.radius)
                && !stroke.path.is_empty()
                && stroke.path.iter().copied().all(is_on_map)
                && stroke.path.windows(2).all(|pair| pair[0].steps_to(pair[1]) <= Stroke::LONGEST_STEP)
        };
        if !self.strokes.iter().all(is_sound) {
            return Err("a stroke is off the map, broken or too wide");
        }
        if let Base::Picture(picture) = &self.base {
            let area = picture.heights.area();
            if area.min != Cell::default() || area.width < 2 || area.height < 2 {
                return Err("its picture is too small");
            }
        }
        self.places.as_ref().map_or(Ok(()), |places| places.check(is_on_map))
    }

    /// For another seed or type. Strokes that mended the old land go with it, and pinned towns stay.
    pub(crate) fn for_other_land(&self) -> Self {
        let strokes = if self.base == Base::Generated { Vec::new() } else { self.strokes.clone() };
        Self { base: self.base.clone(), strokes, places: self.pins(Vec2::ONE) }
    }

    /// For a map that is this many times as wide and as high.
    pub(crate) fn stretched(&self, by: Vec2) -> Self {
        let stretch = |stroke: &Arc<Stroke>| {
            let radius = (f32::from(stroke.radius) * (by.x * by.y).sqrt()).round() as u16;
            let path = stroke.path.iter().map(|&cell| stretched(cell, by));
            Arc::new(Stroke::through(stroke.brush.clone(), radius, path))
        };
        Self {
            base: self.base.clone(),
            strokes: self.strokes.iter().map(stretch).collect(),
            places: self.pins(by),
        }
    }

    fn pins(&self, by: Vec2) -> Option<Arc<Places>> {
        self.places.as_ref()?.pins_alone(|cell| stretched(cell, by)).map(Arc::new)
    }
}

fn stretched(cell: Cell, by: Vec2) -> Cell {
    Cell::new(((cell.x as f32 + 0.5) * by.x) as i32, ((cell.y as f32 + 0.5) * by.y) as i32)
}

impl Stroke {
    pub const WIDEST: u16 = 256;
    const LONGEST_STEP: i32 = 16;

    /// Leaves out the points that add little to a stroke so wide, and splits long steps.
    pub fn through(brush: Brush, radius: u16, points: impl IntoIterator<Item = Cell>) -> Self {
        let radius = radius.clamp(1, Self::WIDEST);
        let (mut path, mut points) = (Vec::<Cell>::new(), points.into_iter().peekable());
        while let Some(to) = points.next() {
            let Some(&from) = path.last() else {
                path.push(to);
                continue;
            };
            let least = if points.peek().is_some() { i32::from(radius / 3).max(1) } else { 1 };
            if from.steps_to(to) >= least {
                let parts = (from.steps_to(to) - 1) / (Self::LONGEST_STEP - 1) + 1;
                let (dx, dy) = (to.x - from.x, to.y - from.y);
                path.extend((1..=parts).map(|part| from.offset(dx * part / parts, dy * part / parts)));
            }
        }
        Self { brush, radius, path }
    }
}
