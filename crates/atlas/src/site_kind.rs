//! The kinds of place in which a town may stand.

use burgage_grid::{Area, Cell, Coord};

use crate::{Atlas, CitySite, LandmassKind, River, Surface};

/// A site may be of several kinds. They are listed from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    RiverMouth,
    Island,
    Bay,
    Port,
    Lakeside,
    Mountains,
    Riverside,
    Inland,
}

impl SiteKind {
    pub const ALL: [Self; 8] = [
        Self::RiverMouth,
        Self::Island,
        Self::Bay,
        Self::Port,
        Self::Lakeside,
        Self::Mountains,
        Self::Riverside,
        Self::Inland,
    ];
    /// The elevation of a mountain.
    pub const MOUNTAIN: f32 = 0.45;

    pub fn name(self) -> &'static str {
        ["River mouth", "Island", "Bay", "Port", "Lakeside", "Mountains", "Riverside", "Inland"]
            [self as usize]
    }

    pub fn holds(self, atlas: &Atlas, site: &CitySite) -> bool {
        let near = |radius| Area::around(site.cell, radius).iter();
        let count =
            |radius, surface| near(radius).filter(|&cell| *atlas.surface.clamped(cell) == surface).count();
        let is_by = |cell: &Cell| cell.steps_to(site.cell) <= 2;
        match self {
            Self::RiverMouth => {
                let mut mouths = atlas.rivers.iter().filter_map(|river| river.cells.last());
                site.is_port
                    && site.has_fresh_water
                    && mouths.any(|mouth| is_by(mouth) && atlas.surface[*mouth] == Surface::Sea)
            }
            Self::Island => atlas.landmasses[site.landmass.index()].kind != LandmassKind::Continent,
            // The land wraps round its water.
            Self::Bay => site.is_port && count(5, Surface::Sea) * 5 < near(5).count(),
            Self::Port => site.is_port,
            Self::Lakeside => site.has_fresh_water && count(2, Surface::Lake) > 0,
            Self::Mountains => near(4).any(|cell| *atlas.elevation.clamped(cell) > Self::MOUNTAIN),
            Self::Riverside => {
                let may_reach = |river: &&River| {
                    river
                        .cells
                        .first()
                        .is_some_and(|it| it.steps_to(site.cell) <= river.cells.len() as i32 + 2)
                };
                site.has_fresh_water
                    && atlas.rivers.iter().filter(may_reach).flat_map(|river| &river.cells).any(is_by)
            }
            Self::Inland => !site.is_port,
        }
    }
}
