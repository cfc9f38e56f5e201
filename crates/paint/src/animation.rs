//! Animated smoke, flames, sails, ripples and lit windows.
//!
//! Each is a pure function of its position and the time, so a paused game stands still.

use std::f32::consts::TAU;

use crate::{Art, PIECE_PIXELS, Sprite, pixels::at_share, prelude::*};

/// In seconds: the life of a puff of smoke, a quarter turn of sails, and the time from one ripple to the next.
const PUFF: f64 = 4.5;
const QUARTER_TURN: f64 = 1.6;
const RIPPLE: f64 = 4.0;
/// In seconds: one round of a flame's frames.
const FLICKER: f64 = 0.5;
/// The days for which a burnt building has flames, and for which it smokes.
pub const BURNING_DAYS: u32 = 10;
const SMOKING_DAYS: u32 = 30;
/// How far a puff gets from its chimney, in tiles.
const PLUME: Vec2 = Vec2::new(0.9, -1.7);
/// The share of homes with a fire, in the cold and the warm half of the year.
const FIRES: (f32, f32) = (0.85, 0.35);
/// The share of a building's windows that are lit in the evening.
const LIT_WINDOWS: f32 = 0.8;
/// Each house goes dark at an hour within `BEDTIME`, and lights up at one within `RISING`.
const BEDTIME: (f32, f32) = (22.0, 24.0);
const RISING: (f32, f32) = (4.5, 7.0);

/// One animated thing on a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    pub(crate) kind: AnimationKind,
    /// In tiles.
    pub foot: Vec2,
    pub(crate) seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AnimationKind {
    Hearth,
    /// Thicker smoke, which never stops.
    Furnace,
    /// In a building that burnt on this turn.
    Blaze(u32),
    Sails,
    Ripple,
    /// A fire that is lit at night.
    Beacon,
    /// It takes the seed of its building.
    Window(Sprite),
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// The animation clock, which runs in real time at walking pace.
    pub seconds: f64,
    pub turn: u32,
    pub hour: f32,
    /// From 0 at night to 1.
    pub daylight: f32,
    pub season: Season,
}

/// One sprite of some [`Animation`] at a [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimatedSprite {
    pub sprite: Sprite,
    /// In tiles.
    pub centre: Vec2,
    pub opacity: f32,
    pub height: Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    OnTheWater,
    OverTheRoofs,
    /// The night does not darken it.
    Aglow,
}

impl Animation {
    /// Calls `show` with each sprite that is visible at this moment.
    pub fn sprites_at(&self, art: &Art, moment: &Moment, mut show: impl FnMut(AnimatedSprite)) {
        let frames = &art.figures.frames;
        let phase =
            |period: f64| (moment.seconds / period + f64::from(self.seed.unit())).rem_euclid(1.0) as f32;
        let mut put = |sprite: Sprite, drift: Vec2, opacity: f32, height| {
            let size = Vec2::new(sprite.width as f32, sprite.height as f32);
            let to_centre = (size / 2.0 - Vec2::from(sprite.foot.map(|it| it as f32))) / PIECE_PIXELS as f32;
            if opacity > 0.0 {
                show(AnimatedSprite { sprite, centre: self.foot + to_centre + drift, opacity, height });
            }
        };
        match self.kind {
            AnimationKind::Hearth | AnimationKind::Furnace | AnimationKind::Blaze(_) => {
                if self.is_aflame(moment.turn) {
                    put(art.flame(moment.seconds, self.seed), Vec2::ZERO, 1.0, Height::Aglow);
                }
                let (puffs, thickness) = self.smoke(moment);
                for puff in 0..puffs {
                    let age = (phase(PUFF) + puff as f32 / puffs as f32).fract();
                    let sway = 0.12 * age * (TAU * (age + self.seed.with(puff).unit())).sin();
                    let drift = Vec2::new(PLUME.x * age * age + sway, PLUME.y * age);
                    let opacity = thickness * (8.0 * age).min(1.0) * (1.0 - age * age);
                    put(at_share(&frames.puffs, age), drift, opacity, Height::OverTheRoofs);
                }
            }
            AnimationKind::Beacon => put(
                art.flame(moment.seconds, self.seed),
                Vec2::ZERO,
                (1.5 - 2.0 * moment.daylight).min(1.0),
                Height::Aglow,
            ),
            AnimationKind::Sails => {
                put(at_share(&frames.sails, phase(QUARTER_TURN)), Vec2::ZERO, 1.0, Height::OverTheRoofs);
            }
            AnimationKind::Ripple => {
                let age = 1.5 * phase(RIPPLE);
                let opacity = 2.6 * age * (1.0 - age);
                put(at_share(&frames.ripples, age), Vec2::X * 0.2 * age, opacity, Height::OnTheWater);
            }
            AnimationKind::Window(glow) if self.is_lit(moment.hour) => {
                put(glow, Vec2::ZERO, (1.5 - 2.0 * moment.daylight).min(1.0), Height::Aglow);
            }
            AnimationKind::Window(_) => {}
        }
    }

    pub fn is_aflame(&self, turn: u32) -> bool {
        matches!(self.kind, AnimationKind::Blaze(since) if turn < since + BURNING_DAYS)
    }

    /// How many puffs there are at once, and how thick each is.
    fn smoke(&self, moment: &Moment) -> (u64, f32) {
        let fires = if matches!(moment.season, Season::Autumn | Season::Winter) { FIRES.0 } else { FIRES.1 };
        match self.kind {
            AnimationKind::Furnace => (7, 0.85),
            AnimationKind::Blaze(since) => (if moment.turn < since + SMOKING_DAYS { 3 } else { 0 }, 0.85),
            _ if self.seed.branch("fire").unit() < fires => (5, 0.7),
            _ => (0, 0.0),
        }
    }

    fn is_lit(&self, hour: f32) -> bool {
        let between = |(from, to): (f32, f32)| from + (to - from) * self.seed.unit();
        let own = self.seed.with(self.foot.x as u64).with(self.foot.y as u64);
        (between(RISING)..between(BEDTIME)).contains(&hour) && own.unit() < LIT_WINDOWS
    }
}

impl Art {
    /// Each seed flickers in its own time.
    pub fn flame(&self, seconds: f64, seed: Seed) -> Sprite {
        at_share(&self.figures.frames.flames, (seconds / FLICKER + f64::from(seed.unit())).fract() as f32)
    }
}
