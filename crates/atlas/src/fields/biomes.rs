//! Where biomes meet: over a few cells on level ground, and sharply on a mountainside.

use std::ops::{Add, Mul};

use burgage_content::{Id, schema::Biome};
use burgage_grid::{Area, CHUNK_SIZE, Cell, Coord, Grid, Vec2};

use rayon::prelude::*;

use super::{Fields, Grain, spline::Between};
use crate::Atlas;

/// A biome blends this many cells beyond its border.
const REACH: i32 = 3;
/// The difference in elevation that halves the blending.
const STEP: f32 = 0.06;

/// A cell's biome, with a share of the nearest other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Blend {
    own: Id<Biome>,
    other: Id<Biome>,
    share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BiomeMix([(Blend, f32); 4]);

impl BiomeMix {
    /// Some property of a biome, blended between those that meet here.
    #[inline]
    pub fn mean<T: Add<Output = T> + Mul<f32, Output = T>>(&self, value: impl Fn(Id<Biome>) -> T) -> T {
        let part = |corner: usize| {
            let (Blend { own, other, share }, weight) = self.0[corner];
            value(own) * (weight - weight * share) + value(other) * (weight * share)
        };
        part(0) + part(1) + part(2) + part(3)
    }

    #[inline]
    pub fn chief(&self) -> Id<Biome> {
        let first = self.0[0].0.own;
        if self.0.iter().all(|(blend, _)| blend.own == first) {
            return first;
        }
        let weight =
            |of| self.0.iter().map(|(blend, weight)| weight * f32::from(blend.own == of)).sum::<f32>();
        let weighed = self.0.iter().map(|(blend, _)| (blend.own, weight(blend.own)));
        weighed.fold((first, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
    }
}

impl Fields {
    /// The biomes at a point. `grain` bends their borders. Before the climate stage it is always the first biome.
    #[inline]
    pub fn biomes(&self, point: Vec2, grain: Grain) -> BiomeMix {
        BiomeMix(Between::new(point + grain.drift()).corners(&self.land.blends))
    }
}

pub(super) fn blends(atlas: &Atlas, shore: &Grid<Cell, f32>) -> Grid<Cell, Blend> {
    let origin = Cell::default();
    let mut offsets: Vec<_> =
        Area::around(origin, REACH).iter().map(|to| (to, to.distance(origin))).collect();
    offsets.retain(|&(_, distance)| distance > 0.0 && distance <= REACH as f32);
    offsets.sort_by(|a, b| a.1.total_cmp(&b.1));
    let height = |cell| atlas.elevation[cell].max(0.0);
    let blend_at = |cell| {
        let own = atlas.biomes.get(cell).copied().unwrap_or_default();
        let blend = |&(offset, distance): &(Cell, f32)| {
            let near = cell.offset(offset.x, offset.y);
            let other = *atlas.biomes.get(near).filter(|&&other| other != own)?;
            let (nearness, climb) =
                (1.0 - (distance - 0.5) / REACH as f32, (height(near) - height(cell)) / STEP);
            Some(Blend { own, other, share: 0.5 * nearness / (1.0 + climb * climb) })
        };
        let is_seen = shore[cell] > -(REACH * CHUNK_SIZE) as f32;
        let blended = if is_seen { offsets.iter().find_map(blend) } else { None };
        blended.unwrap_or(Blend { own, other: own, share: 0.0 })
    };
    let area = shore.area();
    Grid::from_values(
        area,
        (0..area.len()).into_par_iter().map(|index| blend_at(area.position_of(index))).collect(),
    )
}
