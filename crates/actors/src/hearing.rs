//! Noises and speech, and who hears them.
//!
//! Ears and the screen both ask [`Noise::spread`], so what is drawn is what is heard.

use burgage_content::Content;
use burgage_grid::{Grid, can_step};
use pathfinding::prelude::dijkstra_reach;

use crate::{
    paths::{DIAGONAL, STRAIGHT},
    prelude::*,
    tile_map::TileMap,
};

/// Echoes that nobody asks for are dropped beyond this many, the oldest first.
const MOST_UNDRAWN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noise {
    pub at: Spot,
    /// In tiles.
    pub reach: u8,
    /// Guards run to a cry, and walk to anything else.
    pub is_cry: bool,
    #[serde(default)]
    pub kind: NoiseKind,
}

/// What a noise sounds like. Guards take all kinds alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoiseKind {
    #[default]
    Footstep,
    Clink,
    Picking,
    Forcing,
    Scrambling,
    Blow,
    Pebble,
    Smash,
    Shout,
    Bark,
    Bell,
    Bagging,
    Trap,
    Tripwire,
}

impl Noise {
    /// The tiles on which it is heard. It goes round corners on its own floor, and loses much in a wall or a shut door.
    pub fn spread(self, tiles: &TileMap) -> Grid<Tile, bool> {
        let (rules, area) = (&tiles.content().stealth.noise, Area::around(self.at.tile, self.reach.into()));
        let loss = Grid::from_fn(area, |tile| {
            let spot = tile.on(self.at.floor);
            let kind = &tiles.content().tiles[tiles.get(spot).top()];
            match () {
                () if tiles.is_shut(spot) => STRAIGHT * rules.door.get(),
                () if kind.blocks_sight && kind.blocks_movement => STRAIGHT * rules.wall.get(),
                () => 0,
            }
        });
        let onward = |&from: &Tile| {
            let loss = &loss;
            Dir::ALL.into_iter().filter_map(move |dir| {
                let is_clear = || can_step(from, dir, |tile| loss.get(tile) == Some(&0));
                let length = if dir.is_diagonal() { is_clear().then_some(DIAGONAL)? } else { STRAIGHT };
                Some((from.step(dir), length + loss.get(from.step(dir))?))
            })
        };
        let (mut heard, most) = (Grid::filled(area, false), STRAIGHT * i32::from(self.reach) + STRAIGHT / 2);
        dijkstra_reach(&self.at.tile, onward)
            .take_while(|it| it.total_cost <= most)
            .for_each(|it| heard[it.node] = true);
        heard
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Ears {
    /// Multiplies the reach of a noise.
    pub keenness: f32,
}

impl Default for Ears {
    fn default() -> Self {
        Self { keenness: 1.0 }
    }
}

impl Ears {
    pub fn hear(self, noise: Noise, at: Spot, tiles: &TileMap) -> bool {
        let noise = Noise { reach: (f32::from(noise.reach) * self.keenness).round() as u8, ..noise };
        let is_near =
            at.floor == noise.at.floor && at.tile.distance(noise.at.tile) <= f32::from(noise.reach) + 0.5;
        is_near && noise.reach > 0 && noise.spread(tiles)[at.tile]
    }
}

#[derive(Resource, Default)]
pub struct Noises {
    /// Made since the last [`StepSet::Senses`](crate::StepSet::Senses).
    pub(crate) unheard: Vec<Noise>,
    sounding: Vec<Noise>,
    undrawn: Vec<Noise>,
}

impl Noises {
    pub fn make(&mut self, kind: NoiseKind, at: Spot, reach: u8) {
        self.add(Noise { at, reach, is_cry: false, kind });
    }

    pub fn add(&mut self, noise: Noise) {
        if noise.reach > 0 {
            self.unheard.push(noise);
            self.undrawn.drain(..(self.undrawn.len() + 1).saturating_sub(MOST_UNDRAWN));
            self.undrawn.push(noise);
        }
    }

    /// What can be heard in this step, the oldest first.
    pub fn sounding(&self) -> &[Noise] {
        &self.sounding
    }
}

pub fn make_noise(world: &mut World, kind: NoiseKind, at: Spot, reach: u8) {
    world.resource_mut::<Noises>().make(kind, at, reach);
}

pub(crate) fn sound_noises(mut noises: ResMut<Noises>) {
    noises.sounding = std::mem::take(&mut noises.unheard);
}

/// The noises made since this was last asked, for drawing.
pub fn take_noises_to_draw(world: &mut World) -> Vec<Noise> {
    std::mem::take(&mut world.resource_mut::<Noises>().undrawn)
}

/// Somebody who tries to make out speech.
#[derive(Clone, Copy)]
pub struct Listener {
    pub at: Spot,
    /// Their rank in hearing.
    pub hearing: u8,
}

impl Listener {
    /// In tiles, with no wall between.
    pub fn earshot(self, content: &Content) -> i32 {
        let (plain, a_rank) = content.talk.earshot;
        plain.get() + a_rank.get() * i32::from(self.hearing)
    }

    pub fn makes_out(self, speaker: Spot, tiles: &TileMap) -> bool {
        let spare = self.earshot(tiles.content()) - self.at.tile.steps_to(speaker.tile);
        let muffling = tiles.content().talk.muffling.get();
        self.at.floor == speaker.floor
            && spare >= 0
            && walls_between(tiles, self.at, speaker) * muffling <= spare
    }
}

pub fn walls_between(tiles: &TileMap, from: Spot, to: Spot) -> i32 {
    let steps = from.tile.steps_to(to.tile);
    let along = |step| from.tile.centre().lerp(to.tile.centre(), step as f32 / steps as f32);
    let between = (1..steps).map(|step| Tile::containing(along(step)).on(from.floor));
    between.filter(|&spot| tiles.blocks_sight(spot)).count() as i32
}
