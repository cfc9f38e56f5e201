//! The small signs of life: smoke, turning sails, ripples and lit windows.
//!
//! Each is a pure function of where it is and of the moment, so a paused game stands still.

use std::f32::consts::TAU;

use burgage_content::schema::Season;
use burgage_grid::{Seed, Vec2};

use crate::{Art, PIECE_PIXELS, Sprite, figures::Shelves, kit::Workshop, painters::sails};

/// In seconds: the life of a puff of smoke, a quarter turn of sails, and the time from one ripple to the next.
const PUFF: f64 = 4.5;
const QUARTER_TURN: f64 = 1.6;
const RIPPLE: f64 = 4.0;
const SAIL_FRAMES: usize = 12;
/// How far a puff gets from its chimney, in tiles.
const PLUME: Vec2 = Vec2::new(0.9, -1.7);
/// The share of homes that have a fire in, in the cold and the warm half of the year.
const FIRES: (f32, f32) = (0.85, 0.35);
/// The share of a building's windows that are lit of an evening.
const LIT_WINDOWS: f32 = 0.8;
/// Each house goes dark at some hour between these, and lights up again at one between those.
const BEDTIME: (f32, f32) = (22.0, 24.0);
const RISING: (f32, f32) = (4.5, 7.0);

/// Something on a chunk that stirs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Life {
    pub(crate) kind: Stirring,
    /// In tiles.
    pub foot: Vec2,
    pub(crate) seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stirring {
    Hearth,
    /// Thicker smoke, which never stops.
    Furnace,
    Sails,
    Ripple,
    /// It takes the seed of its building.
    Window(Sprite),
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// On the wall, as they pass at walking pace.
    pub seconds: f64,
    pub hour: f32,
    /// From 0 at night to 1.
    pub daylight: f32,
    pub season: Season,
}

/// One sprite of some [`Life`] at a [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stir {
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

pub(crate) struct Frames {
    puffs: [Sprite; 4],
    ripples: [Sprite; 3],
    sails: [Sprite; SAIL_FRAMES],
}

impl Frames {
    pub(crate) fn make(shop: &mut Workshop, shelves: &mut Shelves) -> Self {
        let tower = shop.fixture("crown/mill_tower");
        let mut frame = |name, number: usize| shelves.add(shop.fixture(&format!("{name}/{}", number + 1)));
        Self {
            puffs: std::array::from_fn(|number| frame("smoke", number)),
            ripples: std::array::from_fn(|number| frame("ripple", number)),
            sails: std::array::from_fn(|n| shelves.add(sails::turned(&tower, n as f32 / SAIL_FRAMES as f32))),
        }
    }
}

impl Life {
    /// Hands over each sprite that shows.
    pub fn stir(&self, art: &Art, moment: &Moment, mut show: impl FnMut(Stir)) {
        let frames = &art.figures.life;
        let phase =
            |period: f64| (moment.seconds / period + f64::from(self.seed.unit())).rem_euclid(1.0) as f32;
        let mut put = |sprite: Sprite, drift: Vec2, opacity: f32, height| {
            let size = Vec2::new(sprite.width as f32, sprite.height as f32);
            let to_centre = (size / 2.0 - Vec2::from(sprite.foot.map(|it| it as f32))) / PIECE_PIXELS as f32;
            if opacity > 0.0 {
                show(Stir { sprite, centre: self.foot + to_centre + drift, opacity, height });
            }
        };
        match self.kind {
            Stirring::Hearth | Stirring::Furnace => {
                let (puffs, thickness) = self.smoke(moment.season);
                for puff in 0..puffs {
                    let age = (phase(PUFF) + puff as f32 / puffs as f32).fract();
                    let sway = 0.12 * age * (TAU * (age + self.seed.with(puff).unit())).sin();
                    let drift = Vec2::new(PLUME.x * age * age + sway, PLUME.y * age);
                    let opacity = thickness * (8.0 * age).min(1.0) * (1.0 - age * age);
                    put(frame_at(&frames.puffs, age), drift, opacity, Height::OverTheRoofs);
                }
            }
            Stirring::Sails => {
                put(frame_at(&frames.sails, phase(QUARTER_TURN)), Vec2::ZERO, 1.0, Height::OverTheRoofs);
            }
            Stirring::Ripple => {
                let age = 1.5 * phase(RIPPLE);
                let opacity = 2.6 * age * (1.0 - age);
                put(frame_at(&frames.ripples, age), Vec2::X * 0.2 * age, opacity, Height::OnTheWater);
            }
            Stirring::Window(glow) if self.is_lit(moment.hour) => {
                put(glow, Vec2::ZERO, (1.5 - 2.0 * moment.daylight).min(1.0), Height::Aglow);
            }
            Stirring::Window(_) => {}
        }
    }

    /// How many puffs there are at once, and how thick each is.
    fn smoke(&self, season: Season) -> (u64, f32) {
        let fires = if matches!(season, Season::Autumn | Season::Winter) { FIRES.0 } else { FIRES.1 };
        match self.kind {
            Stirring::Furnace => (7, 0.85),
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

fn frame_at(frames: &[Sprite], share: f32) -> Sprite {
    frames[((share * frames.len() as f32) as usize).min(frames.len() - 1)]
}
