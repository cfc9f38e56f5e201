//! A value for every position of an area.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Area, Coord};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    try_from = "Unchecked<P, T>",
    bound(deserialize = "P: Coord + Deserialize<'de>, T: Deserialize<'de>")
)]
pub struct Grid<P, T> {
    area: Area<P>,
    values: Vec<T>,
}

impl<P: Coord, T> Grid<P, T> {
    pub fn filled(area: Area<P>, value: T) -> Self
    where
        T: Clone,
    {
        Self { area, values: vec![value; area.len()] }
    }

    pub fn from_fn(area: Area<P>, mut value: impl FnMut(P) -> T) -> Self {
        let mut values = Vec::with_capacity(area.len());
        area.iter().for_each(|position| values.push(value(position)));
        Self { area, values }
    }

    /// Takes one value for each position, row by row.
    pub fn from_values(area: Area<P>, values: Vec<T>) -> Self {
        assert_eq!(values.len(), area.len(), "a grid needs one value for each position");
        Self { area, values }
    }

    #[inline]
    pub fn area(&self) -> Area<P> {
        self.area
    }

    #[inline]
    pub fn get(&self, position: P) -> Option<&T> {
        self.values.get(self.area.index_of(position)?)
    }

    #[inline]
    pub fn get_mut(&mut self, position: P) -> Option<&mut T> {
        self.values.get_mut(self.area.index_of(position)?)
    }

    #[inline]
    pub fn clamped(&self, position: P) -> &T {
        &self[self.area.clamp(position)]
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (P, &T)> {
        self.area.iter().zip(&self.values)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<P, U> {
        Grid { area: self.area, values: self.values.iter().map(convert).collect() }
    }
}

impl<P: Coord, T: Copy + PartialEq> Grid<P, T> {
    /// The positions that hold a value, row by row.
    pub fn positions_of(&self, wanted: T) -> impl Iterator<Item = P> {
        self.iter().filter(move |&(_, &value)| value == wanted).map(|(position, _)| position)
    }

    /// Positions outside the grid are ignored.
    pub fn fill(&mut self, area: Area<P>, value: T) {
        let area = area.intersection(self.area);
        let Some(first) = self.area.index_of(area.min) else { return };
        for row in self.values[first..].chunks_mut(self.area.width as usize).take(area.height as usize) {
            row[..area.width as usize].fill(value);
        }
    }
}

impl<P: Coord, T> Default for Grid<P, T> {
    fn default() -> Self {
        Self { area: Area::new(P::new(0, 0), 0, 0), values: Vec::new() }
    }
}

impl<P: Coord, T> Index<P> for Grid<P, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, position: P) -> &T {
        self.get(position).expect("the position is inside the grid")
    }
}

impl<P: Coord, T> IndexMut<P> for Grid<P, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, position: P) -> &mut T {
        self.get_mut(position).expect("the position is inside the grid")
    }
}

#[derive(Deserialize)]
struct Unchecked<P, T> {
    area: Area<P>,
    values: Vec<T>,
}

impl<P: Coord, T> TryFrom<Unchecked<P, T>> for Grid<P, T> {
    type Error = &'static str;

    fn try_from(Unchecked { area, values }: Unchecked<P, T>) -> Result<Self, Self::Error> {
        if area.width >= 0 && area.height >= 0 && area.len() == values.len() {
            Ok(Self { area, values })
        } else {
            Err("a grid's values do not fill its area")
        }
    }
}
