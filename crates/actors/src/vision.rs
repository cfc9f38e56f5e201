//! The one rule of what somebody on watch sees: a quarter circle ahead, as far as their range, and not past walls.

use burgage_content::schema::StealthRules;
use burgage_economy::Sky;

use crate::{
    actor::Position,
    light::{Brightness, Light, Lighting},
    prelude::*,
    tile_map::TileMap,
};

/// Somebody near is made out twice as fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closeness {
    Near,
    Far,
}

/// Somebody's field of view.
#[derive(Clone, Copy)]
pub struct Gaze {
    pub eye: Position,
    pub is_all_round: bool,
}

impl Gaze {
    pub fn ahead(eye: Position) -> Self {
        Self { eye, is_all_round: false }
    }

    /// With no regard to walls.
    fn closeness(self, target: Tile, range: i32) -> Option<Closeness> {
        let (eye, (fx, fy)) = (self.eye.at.tile, self.eye.facing.offset());
        let (dx, dy) = (target.x - eye.x, target.y - eye.y);
        if dx.abs().max(dy.abs()) > range {
            return None;
        }
        let (ahead, aside, squared) = (dx * fx + dy * fy, dx * fy - dy * fx, dx * dx + dy * dy);
        ((self.is_all_round || ahead >= aside.abs()) && squared <= range * (range + 1))
            .then_some(if 4 * squared <= range * (range + 1) { Closeness::Near } else { Closeness::Far })
    }

    pub fn sees(self, target: Spot, range: i32, tiles: &TileMap) -> Option<Closeness> {
        let eye = self.eye.at;
        self.closeness(target.tile, range)
            .filter(|_| eye.floor == target.floor && tiles.view(eye, range)[target.tile])
    }

    /// Every tile on which somebody would be seen. No tile's range may be over `reach`.
    pub fn tiles(self, reach: i32, range: impl Fn(Tile) -> i32, tiles: &TileMap) -> Vec<(Tile, Closeness)> {
        let view = tiles.view(self.eye.at, reach);
        let seen = view.iter().filter(|(_, is_seen)| **is_seen).filter_map(|(tile, _)| {
            let closeness = self.closeness(tile, range(tile))?;
            let kind = &tiles.content().tiles[tiles.get(tile.on(self.eye.at.floor)).top()];
            (!kind.blocks_movement || !kind.blocks_sight).then_some((tile, closeness))
        });
        seen.collect()
    }
}

/// From how far a person sees somebody who stands in a light.
fn sight_range(light: Light, rules: &StealthRules) -> i32 {
    match light.brightness(&rules.light) {
        Brightness::Dark => rules.sight.dark.get(),
        Brightness::Dim => rules.sight.dim.get(),
        Brightness::Bright => rules.sight.bright.get(),
    }
}

pub fn longest_range(rules: &StealthRules) -> i32 {
    rules.sight.bright.get().max(rules.sight.dim.get()).max(rules.sight.dark.get())
}

/// What people see, whose range depends on the light and the weather.
impl Lighting<'_> {
    pub fn range_at(&self, target: Spot) -> i32 {
        self.range_in(self.light_at(target), target, self.is_air_thick(target))
    }

    fn is_air_thick(&self, at: Spot) -> bool {
        Sky::over(self.economy, at.tile.cell(), self.economy.clock().days()).is_thick()
    }

    fn range_in(&self, light: Light, target: Spot, is_air_thick: bool) -> i32 {
        let rules = &self.tiles.content().stealth;
        let range = sight_range(light, rules);
        if is_air_thick && self.tiles.is_outdoors(target) { range.min(rules.sight.fog.get()) } else { range }
    }

    pub fn can_see(&self, eye: Position, target: Spot) -> bool {
        let (gaze, reach) = (Gaze::ahead(eye), longest_range(&self.tiles.content().stealth));
        // The light is the costly part, so it is worked out last.
        gaze.closeness(target.tile, reach).is_some()
            && eye.at.floor == target.floor
            && gaze.sees(target, self.range_at(target), self.tiles).is_some()
    }

    pub fn gaze(&self, eye: Position) -> Vec<(Tile, Closeness)> {
        let rules = &self.tiles.content().stealth;
        let reach = longest_range(rules);
        let light = self.light_now(Area::around(eye.at.tile, reach), eye.at.floor);
        let is_thick = self.is_air_thick(eye.at);
        Gaze::ahead(eye).tiles(
            reach,
            |tile| self.range_in(light.at(tile), tile.on(eye.at.floor), is_thick),
            self.tiles,
        )
    }
}
