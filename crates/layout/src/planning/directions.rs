//! The four directions in which a highway may run at any point: along the slope and across it.

use noise::{NoiseFn, Perlin};

use crate::{Site, Slope, prelude::*};

/// The length of one swing of a winding street.
const WINDING_TILES: f64 = 42.0;

pub(super) struct Bearings {
    slope: Slope,
    centre: Vec2,
    /// What radial streets run out from.
    hub: Vec2,
    radial: f32,
    straight: f32,
    winding: f32,
    noise: Perlin,
}

impl Bearings {
    pub(super) fn new(site: &Site, style: &TownStyle, hub: Tile) -> Self {
        Self {
            slope: Slope::of(site),
            centre: site.centre.centre(),
            hub: hub.centre(),
            radial: style.radial.get(),
            straight: style.straight.get(),
            winding: style.winding.get(),
            noise: Perlin::new(site.seed.branch("winding").bits() as u32),
        }
    }

    /// The main street direction: along the contour at the centre, or along the axes if the culture prefers.
    pub(super) fn grain(&self) -> Vec2 {
        let steps = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let gradients = steps.map(|step| self.slope.gradient(Tile::containing(self.centre + step * 12.0)));
        let level =
            halved(gradients.iter().map(|&gradient| doubled(gradient.perp().normalize_or_zero())).sum());
        nearest(quartered(quadrupled(level).lerp(Vec2::X, self.straight)), level)
    }

    /// The one of the four directions that is nearest to `heading`.
    pub(super) fn follow(&self, at: Vec2, heading: Vec2) -> Vec2 {
        let uphill = self.slope.gradient(Tile::containing(at)).try_normalize().unwrap_or(heading);
        let outward = (at - self.hub).try_normalize().unwrap_or(uphill);
        // Quadrupling the angle makes four perpendicular directions equal, so they can be blended.
        let blend = quadrupled(uphill).lerp(quadrupled(outward), self.radial).lerp(Vec2::X, self.straight);
        let swing = self.noise.get([at.x, at.y].map(|along| f64::from(along) / WINDING_TILES)) as f32;
        nearest(Vec2::new(1.0, swing * self.winding).normalize().rotate(quartered(blend)), heading)
    }
}

fn nearest(axis: Vec2, heading: Vec2) -> Vec2 {
    let axis = if axis.dot(heading).abs() >= axis.perp_dot(heading).abs() { axis } else { axis.perp() };
    axis * axis.dot(heading).signum()
}

fn doubled(direction: Vec2) -> Vec2 {
    direction.rotate(direction)
}

fn halved(direction: Vec2) -> Vec2 {
    (direction.normalize_or(Vec2::X) + Vec2::X).normalize_or(Vec2::Y)
}

fn quadrupled(direction: Vec2) -> Vec2 {
    doubled(doubled(direction))
}

fn quartered(direction: Vec2) -> Vec2 {
    halved(halved(direction))
}
