//! The facts about a place that its name may use, the most distinctive first.

use std::cmp::Reverse;

use burgage_atlas::{Landmass, River, Sea, SiteKind};

use crate::{
    prelude::*,
    stages::survey::{GREAT_RIVER, Survey},
    tools::raster,
};

/// A city is known for a resource when it has this much of it, and for this many at most.
const RICH: u8 = 65;
const MOST_RICHES: usize = 2;
/// In degrees Celsius.
const COLD: f32 = 4.0;
const WARM: f32 = 21.0;
/// Elevations.
const HILL: f32 = 0.16;

/// In tiles.
const LITTLE_RIVER: f32 = 4.0;
/// In cells.
const LITTLE_ISLAND: u32 = 30;
const GREAT_SEA_REACH: u32 = 24;

pub(super) struct Facts<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) content: &'a Content,
}

impl<'a> Facts<'a> {
    pub(super) fn city(&self, site: &CitySite, survey: &Survey) -> Vec<&'a str> {
        let Self { atlas, content } = *self;
        let (cell, by_river) = (site.cell, survey.by_river(site.cell));
        let is = |kind: SiteKind| kind.holds(atlas, site);
        let mut facts = holding([
            ("mouth", by_river && is(SiteKind::RiverMouth)),
            ("lake", survey.by_lake(cell)),
            ("bay", is(SiteKind::Bay)),
            ("mountain", is(SiteKind::Mountains)),
        ]);

        // Deposits rank above biome yields, which neighbouring towns share.
        let mut riches: Vec<_> = site.riches.iter().filter(|&(_, &amount)| amount >= RICH).collect();
        riches.sort_by_key(|&(id, &amount)| (content.resources[id].deposits.is_none(), Reverse(amount)));
        facts.extend(riches.iter().take(MOST_RICHES).map(|&(id, _)| content.resources[id].id.as_str()));

        facts.extend(holding([
            ("ford", by_river && !site.is_port),
            ("river", by_river),
            ("coast", site.is_port),
            ("hill", atlas.elevation[cell] > HILL && raster::slope(&atlas.elevation, cell) > 0.01),
            ("island", is(SiteKind::Island)),
        ]));
        facts.extend(self.country(cell));
        facts
    }

    pub(super) fn river(&self, river: &River) -> Vec<&'a str> {
        let (source, width) = (river.cells[0], river.widths.last().copied().unwrap_or_default());
        let mut facts = holding([
            ("great", width >= GREAT_RIVER),
            ("lake", self.atlas.surface[source] == Surface::Lake),
            ("mountain", self.highest(source, 3) > SiteKind::MOUNTAIN),
        ]);
        facts.extend(self.country(river.cells[(river.cells.len() - 1) / 2]));
        facts.extend((width < LITTLE_RIVER).then_some("little"));
        facts
    }

    pub(super) fn landmass(&self, land: &Landmass) -> Vec<&'a str> {
        let mut facts = holding([
            ("great", land.kind == LandmassKind::Continent && land.cells == self.atlas.landmasses[0].cells),
            ("little", land.cells < LITTLE_ISLAND),
        ]);
        facts.extend(self.country(land.heart));
        facts.extend((land.kind != LandmassKind::Continent).then_some("island"));
        facts
    }

    pub(super) fn sea(&self, sea: &Sea) -> Vec<&'a str> {
        let size = holding([("great", sea.reach >= GREAT_SEA_REACH)]);
        size.into_iter().chain(self.whereabouts(sea.heart)).collect()
    }

    pub(super) fn coast(&self, cell: Cell) -> Vec<&'a str> {
        ["coast"].into_iter().chain(self.whereabouts(cell)).collect()
    }

    pub(super) fn country(&self, cell: Cell) -> impl Iterator<Item = &'a str> + use<'a> {
        let biome = self.content.biomes[self.atlas.biomes[cell]].id.as_str();
        std::iter::once(biome).chain(self.whereabouts(cell))
    }

    fn whereabouts(&self, cell: Cell) -> Vec<&'a str> {
        let temperature = self.atlas.climate[cell].temperature;
        let place = raster::point(cell) / raster::point(self.atlas.cells().max());
        holding([
            ("cold", temperature < COLD),
            ("warm", temperature > WARM),
            ("north", place.y < 0.25),
            ("south", place.y > 0.75),
            ("west", place.x < 0.25),
            ("east", place.x > 0.75),
        ])
    }

    fn highest(&self, cell: Cell, radius: i32) -> f32 {
        Area::around(cell, radius).iter().map(|near| *self.atlas.elevation.clamped(near)).fold(0.0, f32::max)
    }
}

fn holding<const N: usize>(claims: [(&str, bool); N]) -> Vec<&str> {
    claims.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
}
