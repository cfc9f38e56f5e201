//! Noises and speech, and who hears them.
//!
//! A noise is a plain circle on one floor, so that the ring on the screen tells the player all there is to know.

use burgage_content::Content;

use crate::{
    prelude::*,
    tile_map::{Keys, TileMap},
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
}

impl Noise {
    /// Whoever stands with the middle of their tile inside this circle hears it.
    pub fn radius(self) -> f32 {
        f32::from(self.reach) + 0.5
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Ears {
    /// Multiplies the radius of a noise.
    pub keenness: f32,
    /// Whether a noise must also find an open way to them, as it must through solid rock.
    pub needs_a_way: bool,
}

impl Default for Ears {
    fn default() -> Self {
        Self { keenness: 1.0, needs_a_way: false }
    }
}

impl Ears {
    pub fn hear(self, noise: Noise, at: Spot, tiles: &TileMap) -> bool {
        let radius = noise.radius() * self.keenness;
        let is_short = |way: Vec<Spot>| (way.len() - 1) as f32 <= 2.0 * radius;
        at.floor == noise.at.floor
            && at.tile.distance(noise.at.tile) <= radius
            && (!self.needs_a_way || tiles.find_way_near(at, noise.at, 1, Keys::All).is_some_and(is_short))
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
    pub fn make(&mut self, at: Spot, reach: u8) {
        self.add(Noise { at, reach, is_cry: false });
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

pub fn make_noise(world: &mut World, at: Spot, reach: u8) {
    world.resource_mut::<Noises>().make(at, reach);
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
