//! The people that the camera sees in the streets, as a pure function of the town and the moment.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{Id, schema::BuildingKind};
use burgage_grid::{Area, Seed, Tile, Vec2};
use burgage_layout::{Building, Street};

use super::city_view;
use crate::{Catalog, SECONDS_PER_DAY, city::CityView};

/// The share of the people who are out of doors by day, and the share of those still out at night.
const OUT_OF_DOORS: (f32, f32) = (0.3, 0.15);
/// The share of those who still go out in a plague.
const IN_PLAGUE: f32 = 0.25;
/// A street this many tiles from the centre is half as busy as one at it.
const BUSTLE_REACH: f32 = 30.0;
/// The steps for which someone stands at each end of their walk, at most.
const LINGER: f32 = 14.0;
const MOST_BUILDERS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub at: Vec2,
    /// Of unit length.
    pub heading: Vec2,
    pub moving: bool,
    /// Where they work, if anywhere.
    pub trade: Option<Id<BuildingKind>>,
    pub builder: bool,
    /// The same for one person from moment to moment.
    pub look: u8,
}

/// Those within an area at a moment, given in days. They walk about a tile in each town step.
/// `daylight` runs from 0, when few are out, to 1.
pub fn crowd(world: &World, city: CityId, area: Area<Tile>, days: f64, daylight: f32) -> Vec<Walker> {
    let Some(view) = city_view(world, city).filter(|view| view.fabric.town.area().overlaps(area)) else {
        return Vec::new();
    };
    let step = f64::from(world.resource::<Catalog>().0.time.town_step_seconds.get());
    let scene = Scene { view: &view, area, steps: days * f64::from(SECONDS_PER_DAY) / step };
    let outdoors = OUT_OF_DOORS.0 * (OUT_OF_DOORS.1 + (1.0 - OUT_OF_DOORS.1) * daylight.clamp(0.0, 1.0));
    let mut walkers = scene.strollers(outdoors * if view.fortune.plague.is_some() { IN_PLAGUE } else { 1.0 });
    for work in view.works.sites.iter().filter(|_| daylight > 0.0) {
        if let Some(building) = work.project.building().and_then(|id| view.fabric.town.building(id)) {
            walkers.extend((0..work.builders.min(MOST_BUILDERS)).filter_map(|n| scene.builder(building, n)));
        }
    }
    walkers.retain(|walker| area.contains(Tile::containing(walker.at)));
    walkers
}

struct Scene<'a> {
    view: &'a CityView<'a>,
    area: Area<Tile>,
    /// The moment, in steps.
    steps: f64,
}

impl Scene<'_> {
    fn strollers(&self, share: f32) -> Vec<Walker> {
        let (streets, centre) = (self.view.fabric.town.streets(), self.view.fabric.town.centre().centre());
        let bustle = |street: &Street| {
            let remoteness = street.line.0.last().map_or(0.0, |end| end.distance(centre)) / BUSTLE_REACH;
            street.line.length() * f32::from(street.width) / (1.0 + remoteness)
        };
        let density =
            share * self.view.people.count as f32 / streets.iter().map(bustle).sum::<f32>().max(1.0);
        let mut walkers = Vec::new();
        for street in &streets {
            let tiles = street.line.0.iter().map(|&point| Tile::containing(point));
            if Area::bounding(tiles.clone()).is_some_and(|bounds| bounds.grown(2).overlaps(self.area)) {
                let seed = tiles.take(2).fold(self.view.city.seed, Seed::at);
                let count = (bustle(street) * density + seed.unit()) as u64;
                walkers.extend((0..count).filter_map(|n| self.stroller(street, seed.with(n))));
            }
        }
        walkers
    }

    fn stroller(&self, street: &Street, seed: Seed) -> Option<Walker> {
        let (along, outward, moving) = self.pacing(street.line.length(), seed);
        let (point, heading) = street.line.at(along)?;
        let side = (seed.with(3).unit() - 0.5) * (f32::from(street.width) - 1.0) * 0.7;
        let workplaces = &self.view.census.workplaces;
        Some(Walker {
            at: point + heading.perp() * side,
            heading: if outward { heading } else { -heading },
            moving,
            trade: workplaces
                .get(seed.with(4).below(workplaces.len() * 3 / 2 + 1))
                .map(|workplaces| workplaces.kind),
            builder: false,
            look: seed.bits() as u8,
        })
    }

    /// Builders go up and down the side of the site that faces the street.
    fn builder(&self, site: &Building, number: u32) -> Option<Walker> {
        let (seed, (dx, dy)) = (site.seed.with(number.into()), site.facing.offset());
        let (out, size) =
            (Vec2::new(dx as f32, dy as f32), Vec2::new(site.bounds.width as f32, site.bounds.height as f32));
        let (across, front) =
            (out.perp().try_normalize()?, site.bounds.min.corner() + size / 2.0 + out * (size / 2.0 + 0.5));
        let length = across.abs().dot(size) - 1.0;
        let (along, outward, moving) = self.pacing(length, seed);
        let heading = if !moving {
            -out
        } else if outward {
            across
        } else {
            -across
        };
        let at = front + across * (along - length / 2.0);
        Some(Walker { at, heading, moving, trade: None, builder: true, look: seed.bits() as u8 })
    }

    /// For someone who walks a length there and back: how far along, whether outward, and whether moving.
    fn pacing(&self, length: f32, seed: Seed) -> (f32, bool, bool) {
        let (speed, one_way) =
            (0.55 + 0.4 * seed.with(0).unit(), length + 1.0 + LINGER * seed.with(1).unit());
        let round = f64::from(2.0 * one_way);
        let walked =
            (self.steps * f64::from(speed) + f64::from(seed.with(2).unit()) * round).rem_euclid(round) as f32;
        let (outward, along) = (walked < one_way, (walked % one_way).min(length));
        (if outward { along } else { length - along }, outward, along < length)
    }
}
