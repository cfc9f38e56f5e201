//! Wounds, which heal with time, and the swoon that follows too many.

use bevy_ecs::prelude::*;
use burgage_content::{Content, schema::Attribute};

use super::Dangers;
use crate::{
    Changes, Character, Clock, Geography, SECONDS_PER_DAY, Ware,
    action::pass_seconds,
    character,
    step::{self, tell},
};

/// Everybody can take this many, and one more for each rank of strength.
const LEAST_HARDINESS: u8 = 2;

pub(super) fn now(world: &World) -> u64 {
    let clock = world.resource::<Clock>();
    u64::from(clock.turn) * u64::from(SECONDS_PER_DAY) + u64::from(clock.second)
}

fn seconds_to_heal(content: &Content) -> u64 {
    60 * u64::from(content.delving.healing.max(1))
}

pub(super) fn count(world: &World, content: &Content) -> u8 {
    let to_go = world.resource::<Dangers>().whole_at.saturating_sub(now(world));
    to_go.div_ceil(seconds_to_heal(content)).min(most(world).into()) as u8
}

pub(super) fn most(world: &World) -> u8 {
    LEAST_HARDINESS + world.resource::<Character>().persona.rank(Attribute::Strength)
}

/// A new wound sets back the healing of the last.
pub(super) fn hurt(world: &mut World, wounds: u8, content: &Content) {
    let total = count(world, content).saturating_add(wounds);
    if wounds > 0 {
        world.resource_mut::<Dangers>().whole_at = now(world) + u64::from(total) * seconds_to_heal(content);
        if total.saturating_add(1) == most(world) {
            tell(world, "Your head swims. One more wound and you will faint.");
        }
    }
}

/// After an action that left the character with too many wounds, they wake at the entrance without their treasure.
pub(crate) fn come_round(world: &mut World, content: &Content) {
    let Some((dungeon, _)) = world.resource::<Dangers>().level else { return };
    if !world.contains_resource::<Character>() || count(world, content) < most(world) {
        return;
    }
    let Some(site) = world.resource::<Geography>().atlas().dungeons.get(dungeon.index()) else { return };
    let entrance = site.entrance;
    let character = world.resource_mut::<Character>().into_inner();
    let is_treasure = |what| matches!(what, Ware::Thing(kind) if content.delving.treasures.contains(&kind));
    let (fell, dropped) =
        (character.at(), character.pack.items.extract_if(.., |item| is_treasure(item.what)));
    let dropped: Vec<_> = dropped.collect();
    dropped.iter().for_each(|&item| world.resource_mut::<Changes>().leave(fell, item));
    world.resource_mut::<Dangers>().whole_at = 0;
    character::put(world, entrance.into());
    pass_seconds(world, 60 * u32::from(content.delving.swoon));
    tell(world, "All goes dark. Hours later you come round at the entrance, having somehow crawled out.");
    if !dropped.is_empty() {
        tell(world, "Your treasure lies where you fell, if you dare go back for it.");
    }
    crate::story::forfeit_prize(world, content);
    step::jump(world);
}
