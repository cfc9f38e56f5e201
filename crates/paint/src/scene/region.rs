//! A set of corners, such as those that a building covers.

use super::Corner;
use crate::{painters::roof::Dirs, prelude::*};

#[derive(Clone)]
pub(super) struct Region(Grid<Corner, bool>);

impl Region {
    pub(super) fn new(within: Area<Corner>, holds: impl Fn(Corner) -> bool) -> Self {
        let area = Area::bounding(within.iter().filter(|&corner| holds(corner))).unwrap_or_default();
        Self(Grid::from_fn(area, holds))
    }

    pub(super) fn area(&self) -> Area<Corner> {
        self.0.area()
    }

    #[inline]
    pub(super) fn has(&self, corner: Corner) -> bool {
        self.0.get(corner) == Some(&true)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Corner> {
        self.0.iter().filter(|(_, holds)| **holds).map(|(corner, _)| corner)
    }

    pub(super) fn is_rectangle(&self) -> bool {
        !self.0.values().contains(&false)
    }

    /// How many steps lead on from a corner before one leaves the region.
    pub(super) fn run(&self, from: Corner, dir: Dir) -> i32 {
        let steps = std::iter::successors(Some(from.step(dir)), |corner| Some(corner.step(dir)));
        steps.take_while(|&corner| self.has(corner)).count() as i32
    }

    pub(super) fn open_around(&self, corner: Corner) -> Dirs {
        Dirs::new(|dir| !self.has(corner.step(dir)))
    }

    /// The way that a corner faces if it is one step of a diagonal edge, and so is better cut off.
    pub(super) fn step_facing(&self, corner: Corner) -> Option<Dir> {
        let open = self.open_around(corner).sides();
        let facing = outer_corner(open)?;
        [-2, 2].iter().any(|&turn| self.has(corner.step(facing.turned(turn)))).then_some(facing)
    }

    /// For each corner in and just around it, the fewest eight-way steps that lead out.
    pub(super) fn depths(&self) -> Grid<Corner, u8> {
        let area = self.area();
        let mut depths =
            Grid::from_fn(area.grown(2), |corner| if self.has(corner) { u8::MAX - 1 } else { 0 });
        for index in (0..area.len()).chain((0..area.len()).rev()) {
            let corner = area.position_of(index);
            depths[corner] =
                corner.neighbours8().iter().map(|&next| depths[next] + 1).fold(depths[corner], u8::min);
        }
        depths
    }
}

/// The diagonal between two sides, if those are all that there is.
pub(super) fn outer_corner(dirs: Dirs) -> Option<Dir> {
    let diagonals = [Dir::NorthEast, Dir::SouthEast, Dir::SouthWest, Dir::NorthWest];
    diagonals.into_iter().find(|&dir| dirs.0 == 1 << dir.turned(-1) as u8 | 1 << dir.turned(1) as u8)
}
