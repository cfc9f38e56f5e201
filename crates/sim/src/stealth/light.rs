//! The light on each tile. The guards and the screen both read it from [`lightmap`].

use bevy_ecs::prelude::*;
use burgage_content::{
    Id,
    schema::{Detail, LONGEST_GLOW, LightRules},
};
use burgage_grid::{Area, Coord, Dir, Floor, Grid, Spot, Tile};
use burgage_layout::Building;

use super::{
    Watch,
    lamps::{Lamps, glow},
};
use crate::{Clock, ground::Ground};

/// From 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Light(pub u8);

/// All that a guard's eyes make of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Brightness {
    Dark,
    Dim,
    Bright,
}

impl Light {
    const FULL: u8 = 100;

    pub fn share(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FULL)
    }

    pub fn brightness(self, rules: &LightRules) -> Brightness {
        match i32::from(self.0) {
            light if light >= rules.bright.get() => Brightness::Bright,
            light if light >= rules.dim.get() => Brightness::Dim,
            _ => Brightness::Dark,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub at: Spot,
    pub kind: Id<Detail>,
    pub is_lit: bool,
    /// Whether it is one of an interior's details, and not put up by the town or the guards.
    pub is_furnishing: bool,
}

/// The light over an area of one floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lightmap {
    pub sky: Grid<Tile, Light>,
    pub flames: Grid<Tile, Light>,
}

impl Lightmap {
    pub fn at(&self, tile: Tile) -> Light {
        let part = |grid: &Grid<Tile, Light>| grid.get(tile).map_or(0, |light| light.0);
        Light((part(&self.sky) + part(&self.flames)).min(Light::FULL))
    }

    fn add(&mut self, glow: &Grid<Tile, u8>) {
        for tile in glow.area().intersection(self.flames.area()).iter() {
            self.flames[tile].0 = (self.flames[tile].0 + glow[tile]).min(Light::FULL);
        }
    }
}

/// 1 from about six in the morning to seven in the evening, and 0 at night.
pub fn daylight(days: f64) -> f32 {
    let from_midday = (days.fract() as f32 - 0.53).abs();
    ((0.36 - from_midday) / 0.09).clamp(0.0, 1.0)
}

pub(crate) fn light_at(world: &mut World, spot: Spot) -> Light {
    light_now(world, Area::around(spot.tile, 0), spot.floor).at(spot.tile)
}

pub(super) fn light_now(world: &mut World, area: Area<Tile>, floor: Floor) -> Lightmap {
    let daylight = daylight(world.resource::<Clock>().days());
    lightmap(world, area, floor, daylight, |_| true)
}

/// Of a building that `is_opened` denies, it gives the light on the roof. It changes nothing but what is cached.
pub fn lightmap(
    world: &mut World,
    area: Area<Tile>,
    floor: Floor,
    daylight: f32,
    is_opened: impl Fn(&Building) -> bool,
) -> Lightmap {
    Lamps::with(world, area.grown(LONGEST_GLOW), floor, |lamps, ground, world| {
        let content = ground.sources().content.clone();
        let rules = &content.stealth.light;
        let night = rules.night.get() as f32;
        let open =
            if floor < Floor::GROUND { 0.0 } else { night + (f32::from(Light::FULL) - night) * daylight };
        let mut map = Lightmap {
            sky: Grid::filled(area, Light(open as u8)),
            flames: Grid::filled(area, Light::default()),
        };
        for building in lamps.roofs().filter(|building| building.bounds.overlaps(area) && is_opened(building))
        {
            let tiles = building.bounds.intersection(area).iter();
            for tile in
                tiles.filter(|&tile| building.footprint.get(tile).is_some_and(|part| part.is_roofed()))
            {
                map.sky[tile] = Light((open * rules.indoors.get()) as u8);
            }
        }
        let watch = world.resource::<Watch>();
        for fixture in lamps.standing(world).filter(|fixture| fixture.glow.area().overlaps(area)) {
            if !watch.doused.contains_key(&fixture.at) && fixture.under.as_deref().is_none_or(&is_opened) {
                map.add(&fixture.glow);
            }
        }
        let reach = rules.lantern.1.get();
        for guard in watch.on_duty().filter(|guard| guard.at.floor == floor && !guard.is_down()) {
            let is_on_show = || {
                floor < Floor::GROUND
                    || lamps.roof_over(guard.at.tile).is_none_or(|building| is_opened(building))
            };
            if area.grown(reach).contains(guard.at.tile) && is_on_show() {
                map.add(&glow(ground, guard.at, reach));
            }
        }
        lamps.roofs().filter(|building| !is_opened(building)).for_each(|building| map.shade_roof(building));
        map
    })
}

impl Lightmap {
    /// What lights a wall does not light the roof above it. The front, to the south, is still seen.
    fn shade_roof(&mut self, building: &Building) {
        let is_under = |tile| building.footprint.get(tile).is_some_and(|part| part.is_roofed());
        for tile in building.bounds.intersection(self.flames.area()).iter() {
            if is_under(tile) && is_under(tile.step(Dir::South)) {
                self.flames[tile].0 /= 4;
            }
        }
    }
}

pub fn lamps_in(world: &mut World, area: Area<Tile>, floor: Floor) -> Vec<Lamp> {
    Lamps::with(world, area, floor, |lamps, _, world| {
        let near = lamps.standing(world).filter(|fixture| area.contains(fixture.at.tile));
        near.map(|fixture| Lamp {
            at: fixture.at,
            kind: fixture.kind,
            is_lit: !is_doused(world, fixture.at),
            is_furnishing: fixture.is_furnishing(),
        })
        .collect()
    })
}

pub fn is_doused(world: &World, lamp: Spot) -> bool {
    world.resource::<Watch>().doused.contains_key(&lamp)
}

/// Says whether there was a flame to put out.
pub(crate) fn douse(world: &mut World, lamp: Spot) -> bool {
    let was_lit = lamps_in(world, Area::around(lamp.tile, 0), lamp.floor).iter().any(|lamp| lamp.is_lit);
    if was_lit {
        let hours = Ground::with(world, |ground, _| ground.content().stealth.light.doused_hours.get());
        let until = world.resource::<Clock>().hours_on(hours);
        world.resource_mut::<Watch>().doused.insert(lamp, until);
    }
    was_lit
}

/// Somebody lights every flame again in the end.
pub(super) fn rekindle(world: &mut World) {
    let now = *world.resource::<Clock>();
    world.resource_mut::<Watch>().doused.retain(|_, until| *until > now);
}
