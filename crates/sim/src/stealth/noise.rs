//! Sounds. Each is a plain circle on one floor, so that the ring on the screen tells all there is to know.

use bevy_ecs::prelude::*;
use burgage_grid::{Coord, Spot};
use serde::{Deserialize, Serialize};

use super::Watch;

/// Echoes that nobody asks for are dropped beyond this many, the oldest first.
const MOST_ECHOES: usize = 16;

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

    pub(crate) fn reaches(self, ear: Spot) -> bool {
        ear.floor == self.at.floor && ear.tile.distance(self.at.tile) <= self.radius()
    }
}

#[derive(Resource, Default)]
pub(crate) struct Sounds {
    ringing: Vec<Noise>,
    echoes: Vec<Noise>,
}

/// It is heard when the guards next listen.
pub(crate) fn make_noise(world: &mut World, at: Spot, reach: u8) {
    sound(world, Noise { at, reach, is_cry: false });
}

pub(super) fn sound(world: &mut World, noise: Noise) {
    if noise.reach > 0 {
        world.resource_mut::<Watch>().unheard.push(noise);
        let echoes = &mut world.resource_mut::<Sounds>().echoes;
        echoes.drain(..(echoes.len() + 1).saturating_sub(MOST_ECHOES));
        echoes.push(noise);
    }
}

pub(super) fn let_ring(world: &mut World) {
    world.resource_mut::<Sounds>().ringing = std::mem::take(&mut world.resource_mut::<Watch>().unheard);
}

/// What is heard in this step, from the guards' part of it onwards.
pub(crate) fn noises(world: &World) -> &[Noise] {
    &world.resource::<Sounds>().ringing
}

/// The noises made since this was last asked, for drawing.
pub fn echoes(world: &mut World) -> Vec<Noise> {
    std::mem::take(&mut world.resource_mut::<Sounds>().echoes)
}
