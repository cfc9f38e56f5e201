//! Validates an atlas that was loaded from a file.

use burgage_content::schema::DungeonKind;
use burgage_grid::{Area, CHUNK_SIZE, Cell, Polyline, Tile};

use crate::{Atlas, Climate, Stage};

const WIDEST_RIVER: f32 = 4.0 * CHUNK_SIZE as f32;

impl Atlas {
    /// Fails if a game could not be played on it. Any finished atlas passes.
    pub fn check(&self) -> Result<(), &'static str> {
        require(self.settings.check_limits().is_ok(), "the world's settings are out of range")?;
        require(self.stage == Stage::Routes && !self.sites.is_empty(), "the world is unfinished")?;
        self.check_grids()?;
        self.check_places()?;
        self.check_dungeons()?;
        self.check_villages()?;
        self.check_links()
    }

    fn check_grids(&self) -> Result<(), &'static str> {
        let areas = [
            self.elevation.area(),
            self.surface.area(),
            self.climate.area(),
            self.biomes.area(),
            self.landmass_at.area(),
            self.culture_at.area(),
        ];
        require(areas.iter().all(|&area| area == self.settings.cells()), "the maps differ in size")?;
        let mut heights = self.elevation.values().iter();
        require(heights.all(|height| height.abs() <= 2.0), "a height is out of range")?;
        let is_finite = |climate: &Climate| climate.temperature.is_finite() && climate.rainfall.is_finite();
        require(self.climate.values().iter().all(is_finite), "a climate is no number")
    }

    fn check_places(&self) -> Result<(), &'static str> {
        let map = self.cells();
        let mut cells = (self.deposits.iter().map(|deposit| deposit.cell))
            .chain(self.rivers.iter().flat_map(|river| &river.cells).copied())
            .chain(self.routes.iter().flat_map(|route| &route.cells).copied())
            .chain(self.landmasses.iter().map(|landmass| landmass.heart))
            .chain(self.seas.iter().map(|sea| sea.heart))
            .chain(self.features.iter().map(|feature| feature.heart))
            .chain(self.sites.iter().flat_map(|site| [site.cell, site.centre.cell()]));
        require(cells.all(|cell| map.contains(cell)), "a place is off the map")?;
        require(self.landmasses.iter().all(|land| map.encloses(land.bounds)), "a land is off the map")?;
        let mut lines =
            self.rivers.iter().map(|river| &river.course).chain(self.routes.iter().map(|route| &route.line));
        require(lines.all(|line| runs_over(line, map)), "a river or a route is off the map")?;
        let mut widths = self.rivers.iter().flat_map(|river| &river.widths);
        require(widths.all(|width| (0.0..=WIDEST_RIVER).contains(width)), "a river's width is out of range")
    }

    fn check_dungeons(&self) -> Result<(), &'static str> {
        let map = self.cells();
        self.dungeons.iter().try_for_each(|site| {
            let has_sound_trail = site.trail.0.is_empty() || runs_over(&site.trail, map);
            require(map.contains(site.entrance.cell()) && has_sound_trail, "a dungeon is off the map")?;
            let has_sound_depth = (1..=DungeonKind::MOST_LEVELS).contains(&site.levels);
            require(has_sound_depth, "a dungeon's depth is out of range")?;
            require(site.city.index() < self.sites.len(), "a dungeon is near no city")
        })
    }

    fn check_villages(&self) -> Result<(), &'static str> {
        let map = self.cells();
        self.villages.iter().try_for_each(|site| {
            let has_sound_lane = site.lane_cells.iter().all(|&cell| map.contains(cell))
                && (site.lane.0.is_empty() || runs_over(&site.lane, map));
            require(map.contains(site.centre.cell()) && has_sound_lane, "a village is off the map")?;
            let mut cities = site.became.into_iter().chain([site.city]);
            require(cities.all(|city| city.index() < self.sites.len()), "a village belongs to no city")
        })
    }

    fn check_links(&self) -> Result<(), &'static str> {
        let mut landmasses =
            self.landmass_at.values().iter().flatten().chain(self.sites.iter().map(|site| &site.landmass));
        require(landmasses.all(|id| id.index() < self.landmasses.len()), "a place is on no landmass")?;
        let mut cultures =
            self.culture_at.values().iter().flatten().chain(self.sites.iter().map(|site| &site.culture));
        require(cultures.all(|id| id.index() < self.cultures.len()), "a place belongs to no culture")?;
        let mut ends = self.routes.iter().flat_map(|route| [route.from, route.to]);
        require(ends.all(|city| city.index() < self.sites.len()), "a route leads to no city")?;
        require(self.routes.iter().all(|route| route.grade <= 2), "a road is of no grade")
    }
}

fn runs_over(line: &Polyline, map: Area<Cell>) -> bool {
    let tiles = map.grown(1).tiles();
    !line.0.is_empty()
        && line.0.iter().all(|&point| point.is_finite() && tiles.contains(Tile::containing(point)))
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}
