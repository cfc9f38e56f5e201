//! The land that a town is planned on.

use crate::prelude::*;

/// The land that a town may fill. Both grids cover the same area.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub seed: Seed,
    /// A dry tile, where the world's roads meet.
    pub centre: Tile,
    pub style: Id<TownStyle>,
    pub ground: Grid<Tile, SiteTile>,
    /// Height, on any scale.
    pub relief: Grid<Tile, f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SiteTile {
    #[default]
    Land,
    /// Crags, which are not built on.
    Rough,
    Sea,
    Lake,
    River,
    /// A world road on dry land.
    Road,
    /// A world road over water.
    Bridge,
}

impl SiteTile {
    #[inline]
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Sea | Self::Lake | Self::River | Self::Bridge)
    }

    pub fn is_road(self) -> bool {
        matches!(self, Self::Road | Self::Bridge)
    }
}
