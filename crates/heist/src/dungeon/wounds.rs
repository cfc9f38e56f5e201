//! Wounds, which heal with time, and the swoon that follows too many.

use super::{Dangers, Hazards};
use crate::{
    character::{Character, put},
    notices::tell,
    pack::Ware,
    prelude::*,
    things::Dropped,
};

/// Everybody can take this many, and one more for each rank of strength.
const LEAST_HARDINESS: u8 = 2;

fn seconds_to_heal(content: &Content) -> u64 {
    60 * u64::from(content.delving.healing.max(1))
}

/// At this many the character swoons.
pub(super) fn most_wounds(character: &Character, content: &Content) -> u8 {
    let toughness = character.perk(Perk::Hardiness, content).min(100) as u8;
    LEAST_HARDINESS + character.persona.rank(Attribute::Strength) + toughness
}

impl Dangers {
    pub(super) fn wounds(&self, character: &Character, now: Clock, content: &Content) -> u8 {
        let to_go = self.whole_at.saturating_sub(now.seconds());
        to_go.div_ceil(seconds_to_heal(content)).min(most_wounds(character, content).into()) as u8
    }
}

impl Hazards<'_> {
    /// A new wound sets back the healing of the last.
    pub(super) fn hurt(&mut self, wounds: u8) {
        let total = self.dangers.wounds(&self.character, *self.clock, &self.catalog.0).saturating_add(wounds);
        if wounds > 0 {
            self.dangers.whole_at =
                self.clock.seconds() + u64::from(total) * seconds_to_heal(&self.catalog.0);
            if total.saturating_add(1) == most_wounds(&self.character, &self.catalog.0) {
                self.notices.tell("Your head swims. One more wound and you will faint.");
            }
        }
    }
}

/// After an action that left the character with too many wounds, they wake at the entrance, and without their treasure
/// unless a porter is with them. Says whether they did.
pub(crate) fn come_round(world: &mut World, has_porter: bool, content: &Content) -> bool {
    let dangers = world.resource::<Dangers>();
    let has_swooned = |it: &Character| dangers.wounds(it, world.clock(), content) >= most_wounds(it, content);
    let level = dangers.level.filter(|_| world.get_resource().is_some_and(has_swooned));
    let Some(site) = level.and_then(|(dungeon, _)| world.atlas().dungeons.get(dungeon.index())) else {
        return false;
    };
    let entrance = site.entrance;
    let character = world.resource_mut::<Character>().into_inner();
    let is_treasure = |what| matches!(what, Ware::Thing(kind) if content.delving.treasures.contains(&kind));
    let (fell, dropped) =
        (character.at(), character.pack.items.extract_if(.., |item| !has_porter && is_treasure(item.what)));
    let dropped: Vec<_> = dropped.collect();
    dropped.iter().for_each(|&item| world.resource_mut::<Dropped>().leave(fell, item));
    world.resource_mut::<Dangers>().whole_at = 0;
    put(world, entrance.into());
    pass_seconds(world, 60 * u32::from(content.delving.swoon));
    tell(world, "All goes dark. Hours later you come round at the entrance, having somehow crawled out.");
    if !dropped.is_empty() {
        tell(world, "Your treasure lies where you fell, if you dare go back for it.");
    }
    true
}
