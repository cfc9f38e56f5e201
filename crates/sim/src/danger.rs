//! What makes a dungeon dangerous: traps, prowlers, and the wounds that they deal.
//!
//! Nobody dies here. Too many wounds end in a swoon, which costs the character some hours and the treasure in their pack.

#[cfg(test)]
pub(crate) mod delver;
mod journey;
mod prowlers;
mod senses;
#[cfg(test)]
mod tests;
mod traps;
mod wounds;

use std::{collections::BTreeSet, sync::Arc};

use bevy_ecs::prelude::*;
use burgage_atlas::DungeonId;
use burgage_chunk::PlaceId;
use burgage_content::{
    Content, Id,
    schema::{Detail, Prowler},
};
use burgage_detail::Interior;
use burgage_grid::{Floor, Spot, Tile};
use serde::{Deserialize, Serialize};

use self::prowlers::Prowling;
pub use self::prowlers::Vigilance;
pub(crate) use self::{prowlers::figures, traps::struggles, wounds::come_round};
use crate::{
    Catalog, Geography, Offer, Refusal, Sight,
    character::position,
    ground::Ground,
    step::{Moment, tell},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Dangers {
    /// The level that the character is on. Only its prowlers are about.
    level: Option<(DungeonId, Floor)>,
    prowlers: Vec<Prowling>,
    /// The kinds that the character has seen, and been told about.
    met: BTreeSet<Id<Prowler>>,
    /// Traps that have been sprung or disarmed.
    spent: BTreeSet<Spot>,
    /// The steps for which a trap still holds the character.
    held: u8,
    /// The second, counted from the founding, at which the last wound will have healed.
    whole_at: u64,
}

impl Dangers {
    /// Every spot that a prowler is at or bound for.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.prowlers.iter().flat_map(Prowling::tiles)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delving {
    /// Goes to a dungeon's entrance by the routes and its trail, while the time passes.
    Journey(DungeonId),
    /// Tries to make a trap safe, and may spring it instead.
    Disarm(Spot),
    /// Sets a trap again, for whatever gives chase.
    Reset(Spot),
}

pub(crate) fn delve(world: &mut World, delving: Delving, content: &Content) -> Result<(), Refusal> {
    match delving {
        Delving::Journey(dungeon) => journey::set_out(world, dungeon, content),
        Delving::Disarm(at) => traps::disarm(world, at, content),
        Delving::Reset(at) => traps::reset(world, at, content),
    }
}

pub(crate) fn offer(world: &mut World, here: Spot, offers: &mut Vec<Offer>) {
    traps::offer(world, here, offers);
    journey::offer(world, here, offers);
}

/// The character, and the dungeon that they are in.
struct Delve {
    at: Spot,
    dungeon: DungeonId,
    interior: Arc<Interior>,
}

impl Delve {
    fn of(world: &mut World) -> Option<Self> {
        let at = position(world).ok().filter(|at| at.floor < Floor::GROUND)?;
        match Ground::with(world, |ground, _| ground.sources().place_at(at))? {
            (PlaceId::Dungeon(dungeon), interior) => Some(Self { at, dungeon, interior }),
            _ => None,
        }
    }

    /// The details on the character's level.
    fn details(&self) -> impl Iterator<Item = (Spot, Id<Detail>)> {
        let nodes = self.interior.nodes().map(|(_, node)| (node.at, node.kind));
        nodes.filter(|(at, _)| at.floor == self.at.floor)
    }
}

/// Runs in each step.
pub(crate) fn threaten(world: &mut World) {
    let (delve, content) = (Delve::of(world), world.resource::<Catalog>().0.clone());
    let level = delve.as_ref().map(|delve| (delve.dungeon, delve.at.floor));
    let is_jump = world.resource::<Moment>().is_jump;
    let mut dangers = world.resource_mut::<Dangers>();
    dangers.held = if is_jump { 0 } else { dangers.held.saturating_sub(1) };
    let is_new = std::mem::replace(&mut dangers.level, level) != level;
    if is_new {
        dangers.prowlers.clear();
    }
    let Some(delve) = delve else { return };
    if is_new {
        announce(world, &delve);
        prowlers::rouse(world, &delve, &content);
    }
    if !is_jump {
        traps::tread(world, &delve, &content);
        prowlers::prowl(world, &delve, &content);
    } else if world.resource::<Dangers>().prowlers.iter().any(|it| it.vigilance == Vigilance::Chasing) {
        tell(world, "You stand still for too long, and what hunts you finds you.");
        wounds::hurt(world, wounds::most(world), &content);
    }
}

fn announce(world: &mut World, delve: &Delve) {
    let site = world.resource::<Geography>().atlas().dungeon(delve.dungeon);
    let text = match site.floors().position(|floor| floor == delve.at.floor) {
        Some(depth) => format!("{}, level {} of {}.", site.name.text, depth + 1, site.levels),
        None => "The stair winds on, both up and down.".to_owned(),
    };
    tell(world, text);
}

/// What the character knows of the dangers round them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Perils {
    /// The dungeon that they are in.
    pub dungeon: Option<DungeonId>,
    pub wounds: u8,
    /// At this many they swoon.
    pub most_wounds: u8,
    pub is_held: bool,
    pub traps: Vec<KnownTrap>,
    pub prowlers: Vec<KnownProwler>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownTrap {
    pub at: Spot,
    pub detail: Id<Detail>,
    pub is_set: bool,
}

/// One that is in sight or within earshot.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownProwler {
    pub at: Spot,
    pub kind: Id<Prowler>,
    pub vigilance: Vigilance,
    pub is_in_sight: bool,
    /// The tiles on which it would see the character now. Empty unless it is in sight.
    pub gaze: Vec<Tile>,
}

/// It changes nothing but what is cached.
pub fn perils(world: &mut World) -> Perils {
    if position(world).is_err() {
        return Perils::default();
    }
    let content = world.resource::<Catalog>().0.clone();
    let (wounds, most_wounds) = (wounds::count(world, &content), wounds::most(world));
    let Some(delve) = Delve::of(world) else { return Perils { wounds, most_wounds, ..Perils::default() } };
    let quarry = senses::Quarry::of(world, delve.at);
    let prowlers = Ground::with(world, |ground, world| {
        let known = world.resource::<Dangers>().prowlers.iter().filter_map(|prowler| {
            let is_in_sight = world.resource::<Sight>().sees(prowler.at);
            let gaze = if is_in_sight { prowler.gaze(ground, &content, &quarry) } else { Vec::new() };
            let Prowling { at, kind, vigilance, .. } = *prowler;
            (is_in_sight || prowler.is_heard).then_some(KnownProwler {
                at,
                kind,
                vigilance,
                is_in_sight,
                gaze,
            })
        });
        known.collect()
    });
    let (is_held, traps) = (world.resource::<Dangers>().held > 0, traps::known(world, &delve, &content));
    Perils { dungeon: Some(delve.dungeon), wounds, most_wounds, is_held, traps, prowlers }
}
