//! How easily the character would be noticed, as the screen shows it.

use burgage_actors::Light;

use crate::{
    character::{Burden, Character, Thief, arrest, is_hidden, is_sneaking, is_wanted, peeking},
    guards::{AlarmLevel, Alarms, Watch, is_private, onlookers},
    prelude::*,
    tricks::throwing,
    walking::footfall,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    pub light: Light,
    /// The rest of the numbers are in tiles.
    pub seen_from: i32,
    pub footfall: u8,
    pub throw: i32,
    pub throw_noise: u8,
    pub is_sneaking: bool,
    pub is_hidden: bool,
    pub is_trespassing: bool,
    pub is_wanted: bool,
    /// A guard who has hold of them still counts as chasing, so this comes first.
    pub is_arrested: bool,
    /// What the town would pay for them.
    pub bounty: u64,
    pub burden: Burden,
    /// That of the house whose ground they are on, from 0 to 1.
    pub alarm: Option<(f32, AlarmLevel)>,
    pub peeking: Option<Spot>,
    /// Where the townsfolk stand who would witness a crime.
    pub onlookers: Vec<Spot>,
}

/// None without a character.
pub fn exposure(world: &World) -> Option<Exposure> {
    let (at, content) = (world.get_resource::<Character>()?.at(), world.content());
    let (light, (throw, throw_noise)) = (Lighting::of(world).light_at(at), throwing(world, content));
    Some(Exposure {
        light,
        seen_from: Lighting::of(world).range_at(at),
        footfall: footfall(world, at),
        throw,
        throw_noise,
        is_sneaking: is_sneaking(world),
        is_hidden: is_hidden(world),
        is_trespassing: is_private(world, at),
        is_wanted: world.resource::<Watch>().city().is_some_and(|city| is_wanted(world, city)),
        is_arrested: arrest(world).is_some(),
        bounty: world.resource::<Thief>().posted.map_or(0, |(_, bounty)| bounty),
        burden: world.resource::<Character>().burden(0, content),
        alarm: world.resource::<Alarms>().here().map(|alarm| (alarm.share(), alarm.level)),
        peeking: peeking(world),
        onlookers: onlookers(world, at),
    })
}
