//! Rivers, roads and sea lanes as short stretches with a width, indexed by place.

use std::collections::hash_map::Entry;

use burgage_grid::{Area, Coord, Polyline, Tile, Vec2};

use super::buckets::Buckets;
use crate::{Atlas, River, RouteKind, Surface};

/// Anything this wide covers a band of tiles that touch side to side, whichever way it runs.
const NARROWEST: f32 = 1.5;
const LANE_WIDTH: f32 = 1.7;
/// How much wider a river may be at each point of its course from a spring, in tiles.
const SWELLING: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
    /// At `from` and at `to`.
    pub widths: [f32; 2],
    /// How far along the whole line `from` is.
    pub start: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    SeaLane,
    /// From a village to the nearest road.
    Lane,
    Road {
        grade: u8,
    },
}

fn road_width(grade: u8) -> f32 {
    [2.0, 2.6, 3.2][usize::from(grade.min(2))]
}

impl Way {
    /// That of the road whose tiles it has. A lane has those of a track.
    pub fn grade(self) -> Option<u8> {
        match self {
            Self::SeaLane => None,
            Self::Lane => Some(0),
            Self::Road { grade } => Some(grade),
        }
    }
}

impl Stretch {
    /// Where the middle line comes nearest to a point, from 0 at `from` to 1 at `to`, and how near.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> (f32, f32) {
        let (run, offset) = (self.to - self.from, point - self.from);
        let along = (offset.dot(run) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
        (along, offset.distance(run * along))
    }

    #[inline]
    pub fn width_at(&self, along: f32) -> f32 {
        self.widths[0] + (self.widths[1] - self.widths[0]) * along
    }

    /// How far a point is outside the stretch: negative inside it.
    #[inline]
    pub fn beyond_edge(&self, point: Vec2) -> f32 {
        let (along, distance) = self.nearest(point);
        distance - self.width_at(along) / 2.0
    }

    pub fn bounds(&self) -> Area<Tile> {
        let reach = self.widths[0].max(self.widths[1]) / 2.0;
        let (min, max) = (self.from.min(self.to) - reach, self.from.max(self.to) + reach);
        Area::spanning(Tile::containing(min), Tile::containing(max))
    }
}

fn stretches(line: &Polyline, width_at: impl Fn(usize) -> f32) -> impl Iterator<Item = Stretch> {
    line.segments().enumerate().scan(0.0, move |travelled, (n, (from, to))| {
        let start = std::mem::replace(travelled, *travelled + from.distance(to));
        Some(Stretch { from, to, widths: [n, n + 1].map(|n| width_at(n).max(NARROWEST)), start })
    })
}

impl Atlas {
    pub fn stretches_of<'a>(&self, river: &'a River) -> impl Iterator<Item = Stretch> + use<'a> {
        let mut source =
            river.cells.iter().take(1).flat_map(|&cell| cell.neighbours8().into_iter().chain([cell]));
        let drains_lake = source.any(|cell| self.surface.get(cell) == Some(&Surface::Lake));
        stretches(&river.course, move |n| {
            let width = river.widths.get(n).copied().unwrap_or_default();
            if drains_lake { width } else { width.min(NARROWEST + SWELLING * n as f32) }
        })
    }
}

pub(super) fn index_rivers(atlas: &Atlas) -> Buckets<Stretch> {
    let all = atlas.rivers.iter().flat_map(|river| atlas.stretches_of(river));
    Buckets::new(atlas.cells(), all.map(|stretch| (stretch.bounds(), stretch)))
}

/// Where routes share a stretch it is kept once, at the best grade, so that dashes do not fill each other in.
pub(super) fn index_ways(atlas: &Atlas) -> Buckets<(Stretch, Way)> {
    let mut kept: Vec<(Stretch, Way)> = Vec::new();
    let mut places = foldhash::HashMap::default();
    let routes = atlas.routes.iter().map(|route| match route.kind {
        RouteKind::Road => (&route.line, Way::Road { grade: route.grade }, road_width(route.grade)),
        RouteKind::Sea => (&route.line, Way::SeaLane, road_width(0)),
    });
    for (line, way, width) in
        routes.chain(atlas.villages.iter().map(|site| (&site.lane, Way::Lane, LANE_WIDTH)))
    {
        for stretch in stretches(line, |_| width) {
            let mut ends = [stretch.from, stretch.to].map(|end| end.to_array().map(f32::to_bits));
            ends.sort_unstable();
            match places.entry((ends, way == Way::SeaLane)) {
                Entry::Vacant(place) => {
                    place.insert(kept.len());
                    kept.push((stretch, way));
                }
                Entry::Occupied(place) if kept[*place.get()].1 < way => kept[*place.get()] = (stretch, way),
                Entry::Occupied(_) => {}
            }
        }
    }
    Buckets::new(atlas.cells(), kept.into_iter().map(|way| (way.0.bounds(), way)))
}
