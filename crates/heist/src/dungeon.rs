//! What makes a dungeon dangerous: traps, prowlers, and the wounds that they deal.
//!
//! Nobody dies here. Too many wounds end in a swoon, which costs the character some hours and the treasure in their pack.

mod journey;
mod prowlers;
#[cfg(test)]
mod tests;
mod traps;
mod wounds;

use std::{collections::BTreeSet, sync::Arc};

use bevy_ecs::{
    schedule::ScheduleConfigs,
    system::{ScheduleSystem, SystemParam},
};
use burgage_actors::is_jump;
use burgage_content::schema::Prowler;
use burgage_detail::Interior;

use self::{
    prowlers::{Quarry, catch_resting, inhabitants, prowl, prowlers},
    traps::tread_on_traps,
    wounds::most_wounds,
};
use crate::{
    action::Delving,
    character::{Character, position},
    notices::Notices,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    sight::Sight,
};

pub use self::prowlers::Vigilance;
pub(crate) use self::{
    prowlers::{
        ProwlerId, ProwlerRecord, Prowling, is_hunted_below, knock_out_prowler, prowler_at, prowler_figures,
        prowlers_near,
    },
    traps::{point_out_traps, struggles},
    wounds::come_round,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Dangers {
    /// The level that the character is on. Only its prowlers are about.
    level: Option<(DungeonId, Floor)>,

    /// The kinds that the character has seen, and been told about.
    met: BTreeSet<Id<Prowler>>,
    /// Traps that have been sprung or disarmed.
    spent: BTreeSet<Spot>,
    /// The steps for which a trap still holds the character.
    held: u8,
    /// The second, counted from the founding, at which the last wound will have healed.
    whole_at: u64,
}

pub(crate) fn delve(
    world: &mut World,
    delving: Delving,
    content: &Content,
    travel: journey::Travel,
) -> Result<(), Refusal> {
    match delving {
        Delving::Journey(dungeon) => journey::set_out(world, dungeon, content, travel),
        Delving::Disarm(at) => traps::disarm(world, at, content),
        Delving::Reset(at) => traps::reset(world, at, content),
    }
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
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
    fn of(world: &World) -> Option<Self> {
        Self::at(position(world).ok()?, tile_map(world))
    }

    fn at(at: Spot, tiles: &TileMap) -> Option<Self> {
        (at.floor < Floor::GROUND).then_some(())?;
        match tiles.sources().place_at(at)? {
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

/// What a danger can do to the character and the level.
#[derive(SystemParam)]
pub(crate) struct Hazards<'w> {
    clock: Res<'w, Clock>,
    catalog: Res<'w, Catalog>,
    character: Res<'w, Character>,
    dangers: ResMut<'w, Dangers>,
    tiles: ResMut<'w, TileMap>,
    noises: ResMut<'w, Noises>,
    notices: ResMut<'w, Notices>,
}

impl Hazards<'_> {
    fn delve(&self) -> Option<Delve> {
        Delve::at(self.character.at(), &self.tiles)
    }
}

pub(crate) fn dungeon_systems() -> ScheduleConfigs<ScheduleSystem> {
    let is_in_dungeon = |dangers: Res<Dangers>| dangers.level.is_some();
    let threats = (catch_resting.run_if(is_jump), (tread_on_traps, prowl).chain().run_if(not(is_jump)));
    (enter_level, threats.chain().run_if(is_in_dungeon)).chain()
}

/// Spawns the prowlers of a level that the character has just come to, in place of those of the last.
fn enter_level(
    moment: Res<Moment>,
    former: Query<Entity, With<Prowling>>,
    mut hazards: Hazards,
    mut commands: Commands,
) {
    let delve = hazards.delve();
    let (level, dangers) =
        (delve.as_ref().map(|delve| (delve.dungeon, delve.at.floor)), &mut *hazards.dangers);
    dangers.held = if moment.is_jump { 0 } else { dangers.held.saturating_sub(1) };
    if std::mem::replace(&mut dangers.level, level) == level {
        return;
    }
    former.iter().for_each(|prowler| commands.entity(prowler).despawn());
    let Some(delve) = delve else { return };
    let site = hazards.tiles.sources().fields.atlas().dungeon(delve.dungeon);
    let notice = match site.floors().position(|floor| floor == delve.at.floor) {
        Some(depth) => format!("{}, level {} of {}.", site.name.text, depth + 1, site.levels),
        None => "The stair winds on, both up and down.".to_owned(),
    };
    hazards.notices.tell(notice);
    ProwlerRecord::spawn_all(inhabitants(&delve, &hazards.tiles), &hazards.catalog.0, &mut commands);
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

pub fn perils(world: &World) -> Perils {
    let Some(character) = world.get_resource::<Character>() else { return Perils::default() };
    let (content, dangers) = (world.content(), world.resource::<Dangers>());
    let (wounds, most_wounds) =
        (dangers.wounds(character, world.clock(), content), most_wounds(character, content));
    let Some(delve) = Delve::of(world) else { return Perils { wounds, most_wounds, ..Perils::default() } };
    let quarry = Quarry::of(delve.at, world.resource());
    let prowlers = prowlers(world).into_iter().filter_map(|(_, prowler, &position)| {
        let (&Prowling { kind, vigilance, is_heard, .. }, at) = (prowler, position.at);
        let is_in_sight = world.resource::<Sight>().sees(at);
        let gaze =
            if is_in_sight { prowler.watched_tiles(position, &quarry, tile_map(world)) } else { Vec::new() };
        (is_in_sight || is_heard).then_some(KnownProwler { at, kind, vigilance, is_in_sight, gaze })
    });
    let prowlers = prowlers.collect();
    let (is_held, traps) = (dangers.held > 0, traps::known(world, &delve, content));
    Perils { dungeon: Some(delve.dungeon), wounds, most_wounds, is_held, traps, prowlers }
}
