//! The line that a town's wall will take: a union of shifted rectangles, fitted to the land.

use super::{directions::Bearings, draft::PlanDraft};
use crate::{
    SiteTile,
    geometry::{around_circle, edges, rows, simplified},
    mask::Mask,
    prelude::*,
    stretch::line,
};

const TRIES: usize = 4;
/// The step at which the land is sampled.
const SAMPLE: i32 = 6;
/// The ground left between the wall and the edge of the grounds.
const MARGIN: f32 = 14.0;
/// How far the wall may stray from the shape to run straight.
const TOLERANCE: f32 = 2.5;
/// A town shifts towards water only at these distances. Nearer water is inside the wall anyway.
const HARBOUR_REACH: std::ops::Range<f32> = 26.0..60.0;

pub(super) struct Outline {
    shape: Shape,
    /// Clockwise.
    pub corners: Vec<Vec2>,
    inside: Mask,
}

/// Rectangles that all hold the middle, in a frame whose x runs along the town's length.
struct Shape {
    middle: Vec2,
    length: Vec2,
    /// Opposite corners of each. The first has an area of one.
    rectangles: Vec<(Vec2, Vec2)>,
    rounding: f32,
    scale: f32,
}

impl Outline {
    pub(super) fn fit(draft: &PlanDraft, bearings: &Bearings) -> Self {
        let (rng, area, centre) = (&mut draft.stream("outline"), draft.area(), draft.site.centre.centre());
        let lattice = Area::new(Tile::default(), area.width / SAMPLE, area.height / SAMPLE);
        let (water, land): (Vec<_>, Vec<_>) =
            (lattice.iter().map(|at| area.min.centre() + at.corner() * SAMPLE as f32))
                .partition(|&point| draft.water.has(Tile::containing(point)));
        let near: Vec<_> = land.iter().filter(|point| point.distance(centre) < 70.0).collect();
        let inland = near.iter().map(|&&point| point - centre).sum::<Vec2>() / near.len().max(1) as f32;
        let middle = centre + inland * 0.6 + towards_a_harbour(draft, &water);
        // On a small island the walled area is limited, to leave room for fields.
        let samples = 1000 * rng.random_range(draft.style.walled.numbers()) / (SAMPLE * SAMPLE);
        let samples = (samples as usize).min(land.len() * 3 / 7);
        let candidates = (0..TRIES).map(|_| {
            let mut shape = Shape::random(draft.style, middle, bearings.grain(), rng);
            let mut outwardness: Vec<_> = land.iter().map(|&point| shape.outwardness(point)).collect();
            if samples > 0 {
                shape.scale = outwardness.select_nth_unstable_by(samples, f32::total_cmp).1.max(60.0);
            }
            let corners = shape.corners(area);
            (shape, corners)
        });
        let (shape, corners) =
            candidates.min_by_key(|(_, corners)| awkwardness(draft, corners)).expect("outlines were tried");
        let mut inside = Mask::empty(area);
        rows(&corners, area).for_each(|row| inside.fill(row));
        Self { shape, corners, inside }
    }

    #[inline]
    pub(super) fn encloses(&self, tile: Tile) -> bool {
        self.inside.has(tile)
    }

    /// Zero in the middle, and about one on the wall.
    pub(super) fn outwardness(&self, tile: Tile) -> f32 {
        self.shape.outwardness(tile.centre())
    }

    /// The length of an offset, counted short along the town's length and long across it.
    pub(super) fn measure(&self, offset: Vec2) -> f32 {
        self.shape.outwardness(self.shape.middle + offset) * self.shape.scale * 0.6
    }

    pub(super) fn outward(&self, at: Vec2) -> Vec2 {
        let detour = |&(from, to): &(Vec2, Vec2)| from.distance(at) + at.distance(to) - from.distance(to);
        let nearest = edges(&self.corners).min_by(|a, b| detour(a).total_cmp(&detour(b)));
        nearest.map_or(Vec2::X, |(from, to)| (from - to).perp().normalize_or(Vec2::X))
    }
}

impl Shape {
    fn random(style: &TownStyle, middle: Vec2, length: Vec2, rng: &mut Stream) -> Self {
        let stretch = (1.0 + 2.0 * style.elongation.get() * rng.random_range(0.6..1.2)).sqrt();
        let half = Vec2::new(stretch, 1.0 / stretch) / 2.0;
        let mut rectangles = vec![(-half, half)];
        let first_side = rng.random_range(0..4);
        for n in 0..rng.random_range(style.annexes.numbers()) {
            let mut sides: [f32; 4] = std::array::from_fn(|_| rng.random_range(0.3..0.85));
            sides[(first_side + n as usize) % 4] = rng.random_range(1.3..1.7);
            rectangles.push((-half * Vec2::new(sides[0], sides[1]), half * Vec2::new(sides[2], sides[3])));
        }
        Self { middle, length, rectangles, rounding: style.rounding.get(), scale: 1.0 }
    }

    fn outwardness(&self, point: Vec2) -> f32 {
        let offset = point - self.middle;
        let local = Vec2::new(self.length.dot(offset), self.length.perp_dot(offset));
        let within = |&(min, max): &(Vec2, Vec2)| (local / min).max(local / max).max_element();
        let angular = self.rectangles.iter().map(within).fold(f32::MAX, f32::min);
        let round = (local / self.rectangles[0].1).length() / 1.2;
        (angular + (round - angular) * self.rounding) / self.scale
    }

    fn corners(&self, grounds: Area<Tile>) -> Vec<Vec2> {
        let (min, max) = (grounds.min.corner() + MARGIN, grounds.max().corner() - MARGIN);
        let on_wall = |direction: Vec2| {
            (self.middle + direction / self.outwardness(self.middle + direction)).min(max).max(min)
        };
        let start = self.length.rotate(self.rectangles[0].1.normalize());
        let mut ring: Vec<_> = around_circle(240).map(|turn| on_wall(start.rotate(turn))).collect();
        ring.push(ring[0]);
        let mut corners = simplified(&ring, TOLERANCE);
        corners.pop();
        corners
    }
}

/// The shift that takes a town down to a sea or a lake, where it would otherwise stop just short.
fn towards_a_harbour(draft: &PlanDraft, water: &[Vec2]) -> Vec2 {
    let is_open = |point: &&Vec2| {
        matches!(draft.site.ground[Tile::containing(**point)], SiteTile::Sea | SiteTile::Lake)
    };
    let offsets = water.iter().filter(is_open).map(|&point| point - draft.site.centre.centre());
    let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
    let in_reach = nearest.filter(|offset| HARBOUR_REACH.contains(&offset.length()));
    in_reach.map_or(Vec2::ZERO, |offset| offset - offset.normalize() * HARBOUR_REACH.start)
}

/// The tiles of a wall that would lie on a road or skirt the water's edge.
fn awkwardness(draft: &PlanDraft, corners: &[Vec2]) -> usize {
    let tiles = edges(corners).flat_map(|(from, to)| line(Tile::containing(from), Tile::containing(to)));
    let cost = |tile: Tile| match draft.site.ground.get(tile) {
        Some(SiteTile::Road | SiteTile::Bridge) => 3,
        Some(SiteTile::Land) => usize::from(!draft.water.is_clear(Area::around(tile, 4))),
        _ => 0,
    };
    tiles.map(cost).sum()
}
