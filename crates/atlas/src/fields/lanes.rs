//! Four points at a time, each in one lane of a vector. Every lane gets the very bits that `Vec2` would give.

use std::ops::{Add, Div, Mul};

use burgage_grid::Vec2;
use glam::Vec4;

#[derive(Clone, Copy)]
pub(super) struct Points {
    pub(super) x: Vec4,
    pub(super) y: Vec4,
}

impl Points {
    #[inline]
    pub(super) fn new(points: [Vec2; 4]) -> Self {
        Self { x: points.map(|point| point.x).into(), y: points.map(|point| point.y).into() }
    }

    #[inline]
    pub(super) fn map(self, change: impl Fn(Vec4) -> Vec4) -> Self {
        Self { x: change(self.x), y: change(self.y) }
    }

    #[inline]
    pub(super) fn turned(self, by: Vec2) -> Self {
        Self { x: by.x * self.x - by.y * self.y, y: by.y * self.x + by.x * self.y }
    }

    #[inline]
    pub(super) fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(super) fn length(self) -> Vec4 {
        root(self.dot(self))
    }
}

#[inline]
pub(super) fn root(values: Vec4) -> Vec4 {
    values.map(f32::sqrt)
}

impl Add for Points {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Mul<Vec4> for Points {
    type Output = Self;

    #[inline]
    fn mul(self, by: Vec4) -> Self {
        self.map(|axis| axis * by)
    }
}

impl Div<Vec4> for Points {
    type Output = Self;

    #[inline]
    fn div(self, by: Vec4) -> Self {
        self.map(|axis| axis / by)
    }
}

/// Gives each item to `visit` with its result from a function that takes four at a time.
#[inline]
pub fn by_fours<T, R>(items: &[T], four: impl Fn([&T; 4]) -> [R; 4], mut visit: impl FnMut(&T, R)) {
    for chunk in items.chunks(4) {
        let results = four(std::array::from_fn(|lane| chunk.get(lane).unwrap_or(&chunk[0])));
        chunk.iter().zip(results).for_each(|(item, result)| visit(item, result));
    }
}
