//! The light on each tile. Guards and the screen both read it from [`Lighting::lightmap`].

mod lamps;

use std::collections::BTreeMap;

use bevy_ecs::system::SystemParam;
use burgage_content::schema::LightRules;
use burgage_economy::{Clock, Economy, ReadEconomy, Today};
use burgage_grid::{Floor, Grid};

use self::lamps::{glow, is_roofed};
use crate::{
    actor::{Pose, Position, each},
    prelude::*,
    things::Taken,
    tile_map::{TileMap, tile_map},
};

pub(crate) use self::lamps::LampCache;
pub use self::lamps::{LampSurveyor, Nearby};

/// From 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Light(pub u8);

/// The three levels of light that decide how far a guard sees.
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
    /// In tiles.
    pub reach: i32,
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

    /// Dims the flames on a roof, since what lights a wall does not reach over it. The south front stays lit.
    fn shade_roof(&mut self, building: &Building) {
        for tile in building.bounds.intersection(self.flames.area()).iter() {
            if is_roofed(building, tile) && is_roofed(building, tile.step(Dir::South)) {
                self.flames[tile].0 /= 4;
            }
        }
    }
}

/// 1 from about six in the morning to seven in the evening, and 0 at night.
pub fn daylight(days: f64) -> f32 {
    let from_midday = (days.fract() as f32 - 0.53).abs();
    ((0.36 - from_midday) / 0.09).clamp(0.0, 1.0)
}

/// Lights the tiles round an actor, unless they are lying down.
#[derive(Component, Default)]
pub struct Lantern;

/// Flames that are out, each with when it will be lit again if nobody does it sooner.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doused(#[serde(with = "burgage_grid::pairs")] pub BTreeMap<Spot, Clock>);

/// Puts out the flame at a spot.
#[derive(Event)]
pub struct Douse(pub Spot);

pub(crate) fn put_out_flame(douse: On<Douse>, today: Today, mut doused: ResMut<Doused>) {
    doused.0.insert(douse.0, today.clock.hours_on(today.content().stealth.light.doused_hours.get()));
}

pub(crate) fn rekindle(clock: Res<Clock>, mut doused: ResMut<Doused>) {
    doused.0.retain(|_, until| *until > *clock);
}

pub fn is_doused(world: &World, lamp: Spot) -> bool {
    world.resource::<Doused>().0.contains_key(&lamp)
}

/// Gives a system the [`Lighting`].
#[derive(SystemParam)]
pub struct Lights<'w, 's> {
    economy: Economy<'w, 's>,
    tiles: Res<'w, TileMap>,
    doused: Res<'w, Doused>,
    taken: Res<'w, Taken>,
    cache: Res<'w, LampCache>,
    lanterns: Query<'w, 's, (&'static Position, &'static Pose, &'static Lantern)>,
}

impl Lights<'_, '_> {
    pub fn lighting(&self) -> Lighting<'_> {
        let Self { economy, tiles, doused, taken, cache, lanterns } = self;
        Lighting { economy, tiles, doused, taken, cache, lanterns: lit(lanterns) }
    }
}

fn lit<'a>(bearers: impl IntoIterator<Item = (&'a Position, &'a Pose, &'a Lantern)>) -> Vec<Spot> {
    bearers.into_iter().filter(|(_, pose, _)| pose.is_awake()).map(|(position, ..)| position.at).collect()
}

/// Everything that light depends on.
pub struct Lighting<'a> {
    pub economy: &'a dyn ReadEconomy,
    pub tiles: &'a TileMap,
    doused: &'a Doused,
    taken: &'a Taken,
    cache: &'a LampCache,
    lanterns: Vec<Spot>,
}

impl<'a> Lighting<'a> {
    pub fn of(world: &'a World) -> Self {
        let lanterns = lit(each::<(&Position, &Pose, &Lantern)>(world));
        let (doused, taken, cache) = (world.resource(), world.resource(), world.resource());
        Self { economy: world, tiles: tile_map(world), doused, taken, cache, lanterns }
    }

    pub fn light_at(&self, spot: Spot) -> Light {
        self.light_now(Area::around(spot.tile, 0), spot.floor).at(spot.tile)
    }

    pub fn light_now(&self, area: Area<Tile>, floor: Floor) -> Lightmap {
        self.lightmap(area, floor, daylight(self.economy.clock().days()), |_| true)
    }

    /// Gives the light inside each building that `is_opened`, and the light on the roof of any other.
    pub fn lightmap(
        &self,
        area: Area<Tile>,
        floor: Floor,
        daylight: f32,
        is_opened: impl Fn(&Building) -> bool,
    ) -> Lightmap {
        self.lightmap_from(&self.lamps_near(area, floor), area, floor, daylight, is_opened)
    }

    /// Every lamp that could light an area.
    pub fn lamps_near(&self, area: Area<Tile>, floor: Floor) -> Nearby {
        self.cache.lighting(self.tiles, area, floor)
    }

    /// As [`lightmap`](Self::lightmap), from lamps that have been found already.
    pub fn lightmap_from(
        &self,
        lamps: &Nearby,
        area: Area<Tile>,
        floor: Floor,
        daylight: f32,
        is_opened: impl Fn(&Building) -> bool,
    ) -> Lightmap {
        let rules = &self.tiles.content().stealth.light;
        let night = rules.night.get() as f32;
        let open =
            if floor < Floor::GROUND { 0.0 } else { night + (f32::from(Light::FULL) - night) * daylight };
        let sky = Grid::filled(area, Light(open as u8));
        let mut map = Lightmap { sky, flames: Grid::filled(area, Light::default()) };
        for building in lamps.roofs().filter(|it| it.bounds.overlaps(area) && is_opened(it)) {
            for tile in building.bounds.intersection(area).iter().filter(|&tile| is_roofed(building, tile)) {
                map.sky[tile] = Light((open * rules.indoors.get()) as u8);
            }
        }
        for fixture in lamps.standing(self.economy, self.taken).filter(|it| it.glow.area().overlaps(area)) {
            if !self.doused.0.contains_key(&fixture.at) && fixture.under.as_deref().is_none_or(&is_opened) {
                map.add(&fixture.glow);
            }
        }
        let reach = rules.lantern.1.get();
        let within = area.grown(reach);
        for &at in self.lanterns.iter().filter(|at| at.floor == floor && within.contains(at.tile)) {
            if floor < Floor::GROUND || lamps.roof_over(at.tile).is_none_or(|building| is_opened(building)) {
                map.add(&glow(self.tiles, at, reach));
            }
        }
        lamps.roofs().filter(|building| !is_opened(building)).for_each(|building| map.shade_roof(building));
        map
    }

    pub fn lamps_in(&self, area: Area<Tile>, floor: Floor) -> Vec<Lamp> {
        self.lamps_from(&self.cache.covering(self.tiles, area, floor), area)
    }

    /// As [`lamps_in`](Self::lamps_in), from lamps that have been found already.
    pub fn lamps_from(&self, lamps: &Nearby, area: Area<Tile>) -> Vec<Lamp> {
        let near = lamps.standing(self.economy, self.taken).filter(|fixture| area.contains(fixture.at.tile));
        near.map(|fixture| Lamp {
            at: fixture.at,
            kind: fixture.kind,
            reach: fixture.glow.area().width / 2,
            is_lit: !self.doused.0.contains_key(&fixture.at),
            is_furnishing: fixture.is_furnishing(),
        })
        .collect()
    }

    pub fn is_burning(&self, lamp: Spot) -> bool {
        self.lamps_in(Area::around(lamp.tile, 0), lamp.floor).iter().any(|lamp| lamp.is_lit)
    }
}
