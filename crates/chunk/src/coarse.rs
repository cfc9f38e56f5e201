//! Smooth fields, sampled every few tiles and interpolated between.

use std::ops::{Add, Mul};

use crate::prelude::*;

/// A field's value at every tile of an area. The samples lie on one lattice across the world,
/// so a tile gets the same value whichever area holds it.
pub(crate) fn interpolated<const STEP: i32, T>(area: Area<Tile>, field: impl Fn(Vec2) -> T) -> Grid<Tile, T>
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    judged::<STEP, T, T>(area, |points| points.iter().map(|&point| field(point)).collect(), |value| value)
}

/// As [`interpolated`], but samples a row at a time, and stores a function of each value.
pub(crate) fn judged<const STEP: i32, T, U>(
    area: Area<Tile>,
    field: impl Fn(&[Vec2]) -> Vec<T>,
    judge: impl Fn(T) -> U,
) -> Grid<Tile, U>
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    let blend = |from: T, to: T, position: i32| {
        let share = position.rem_euclid(STEP) as f32 / STEP as f32;
        from * (1.0 - share) + to * share
    };
    let (min, max) = (area.min, area.max());
    let (left, top) = (min.x.div_euclid(STEP), min.y.div_euclid(STEP));
    let row = |y: i32| -> Vec<T> {
        let points = (left..max.x.div_euclid(STEP) + 2).map(|x| Tile::new(x * STEP, y * STEP).centre());
        let samples = field(&points.collect::<Vec<_>>());
        let between = |x: i32| {
            let before = (x.div_euclid(STEP) - left) as usize;
            blend(samples[before], samples[before + 1], x)
        };
        (min.x..max.x + 1).map(between).collect()
    };
    let rows: Vec<_> = (top..max.y.div_euclid(STEP) + 2).map(row).collect();
    let mut values = Vec::with_capacity(area.len());
    for y in min.y..=max.y {
        let above = (y.div_euclid(STEP) - top) as usize;
        values.extend(
            rows[above].iter().zip(&rows[above + 1]).map(|(&upper, &lower)| judge(blend(upper, lower, y))),
        );
    }
    Grid::from_values(area, values)
}
