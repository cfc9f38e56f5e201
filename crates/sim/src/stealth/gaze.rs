//! The one rule of what somebody on watch can see: a quarter circle ahead, as far as the light allows.

use bevy_ecs::prelude::*;
use burgage_content::schema::StealthRules;
use burgage_grid::{Area, Dir, Spot, Tile};

use super::{
    Brightness, Light, Watch,
    light::{light_at, light_now},
};
use crate::{Catalog, ground::Ground};

/// Somebody near is made out twice as fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closeness {
    Near,
    Far,
}

/// From how far somebody standing in a light is seen.
pub(super) fn range(light: Light, rules: &StealthRules) -> i32 {
    match light.brightness(&rules.light) {
        Brightness::Dark => rules.sight.dark.get(),
        Brightness::Dim => rules.sight.dim.get(),
        Brightness::Bright => rules.sight.bright.get(),
    }
}

pub(super) fn longest_range(rules: &StealthRules) -> i32 {
    rules.sight.bright.get().max(rules.sight.dim.get()).max(rules.sight.dark.get())
}

/// With no regard to walls.
fn closeness(eye: Tile, facing: Dir, target: Tile, range: i32) -> Option<Closeness> {
    let (dx, dy, (fx, fy)) = (target.x - eye.x, target.y - eye.y, facing.offset());
    if dx.abs().max(dy.abs()) > range {
        return None;
    }
    let (ahead, aside, squared) = (dx * fx + dy * fy, dx * fy - dy * fx, dx * dx + dy * dy);
    (ahead >= aside.abs() && squared <= range * (range + 1))
        .then_some(if 4 * squared <= range * (range + 1) { Closeness::Near } else { Closeness::Far })
}

/// How well a spot is seen, given the range that its light allows.
pub(super) fn sees(
    ground: &mut Ground,
    eye: Spot,
    facing: Dir,
    target: Spot,
    range: i32,
) -> Option<Closeness> {
    closeness(eye.tile, facing, target.tile, range)
        .filter(|_| eye.floor == target.floor && ground.view(eye, range)[target.tile])
}

pub(crate) fn can_see(world: &mut World, eye: Spot, facing: Dir, target: Spot) -> bool {
    let content = world.resource::<Catalog>().0.clone();
    let is_ahead = closeness(eye.tile, facing, target.tile, longest_range(&content.stealth)).is_some();
    is_ahead && eye.floor == target.floor && {
        let range = range(light_at(world, target), &content.stealth);
        Ground::with(world, |ground, _| sees(ground, eye, facing, target, range).is_some())
    }
}

/// Every tile on which somebody would be seen from a spot.
pub fn gaze(world: &mut World, eye: Spot, facing: Dir) -> Vec<(Tile, Closeness)> {
    let content = world.resource::<Catalog>().0.clone();
    let reach = longest_range(&content.stealth);
    let light = light_now(world, Area::around(eye.tile, reach), eye.floor);
    Ground::with(world, |ground, _| {
        let view = ground.view(eye, reach);
        let seen = view.iter().filter(|(_, is_seen)| **is_seen).filter_map(|(tile, _)| {
            let closeness = closeness(eye.tile, facing, tile, range(light.at(tile), &content.stealth))?;
            let kind = &content.tiles[ground.get(tile.on(eye.floor)).top()];
            (!kind.blocks_movement || !kind.blocks_sight).then_some((tile, closeness))
        });
        seen.collect()
    })
}

pub(crate) fn is_watched(world: &mut World, spot: Spot) -> bool {
    let eyes: Vec<_> = world.resource::<Watch>().alert().map(|guard| (guard.at, guard.facing)).collect();
    eyes.into_iter().any(|(eye, facing)| can_see(world, eye, facing, spot))
}
