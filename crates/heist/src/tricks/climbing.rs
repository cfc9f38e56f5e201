//! Through windows and over walls.

use super::busy;
use crate::{
    character::{Thief, carries, put, rank},
    deeds::DeedKind,
    guards::PACE,
    prelude::*,
    refusal::Refusal,
};

/// Something one tile thick, with room to stand on its far side.
pub(crate) struct Obstacle {
    pub(crate) label: String,
    pub(crate) beyond: Spot,
    pub(crate) steps: u32,
    /// How far the sound of crossing it carries.
    pub(crate) noise: u8,
}

impl Obstacle {
    pub(crate) fn ahead(world: &World, from: Spot, dir: Dir, content: &Content) -> Option<Self> {
        let (rules, beyond) = (&content.stealth, from.step(dir).step(dir));
        let tiles = tile_map(world);
        let data = tiles.get(from.step(dir));
        if dir.is_diagonal() || data.is_walkable(content) || !tiles.is_open(beyond) {
            return None;
        }
        let easy = |label| Self { label, beyond, steps: PACE, noise: 0 };
        let over = || format!("Climb the {}", content.tiles[data.top()].name.to_lowercase());
        if tiles.serves(from.step(dir), Purpose::Window) {
            Some(easy("Climb through the window".to_owned()))
        } else if rules.thief.low_tiles.contains(&data.top()) {
            Some(easy(over()))
        } else if !rules.thief.high_tiles.contains(&data.top()) {
            None
        } else if carries(world, rules.tools.rope) {
            Some(easy(over()))
        } else {
            let steps = rules.thief.scramble.at(rank(world, Attribute::Strength)) as u32;
            Some(Self { steps, noise: rules.noise.scrambling.get() as u8, ..easy(over()) })
        }
    }
}

pub(super) fn clamber(world: &mut World, from: Spot, dir: Dir, content: &Content) -> Result<(), Refusal> {
    let Obstacle { beyond, steps, noise, .. } =
        Obstacle::ahead(world, from, dir, content).ok_or(Refusal::NoClimb)?;
    world.resource_mut::<Thief>().hiding = None;
    make_noise(world, NoiseKind::Scrambling, from.step(dir), noise);
    // The last of the time is spent on the far side, so that an easy climb is like a move while sneaking.
    let landing = steps.min(PACE);
    if busy(world, from.step(dir), DeedKind::Clambered, steps - landing) {
        put(world, beyond);
        busy(world, beyond, DeedKind::Clambered, landing);
    }
    Ok(())
}
