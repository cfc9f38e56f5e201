//! Guards as the screen shows them.

use burgage_actors::{Closeness, longest_range};

use super::{
    guard::{Alert, CERTAIN, GuardId, GuardRefItem, Role, Task, on_duty},
    senses::{nose, scent},
};
use crate::{
    character::{Character, arrest, rank},
    prelude::*,
    sight::{Lookout, Sight},
};

/// How many of a guard's coming moves are shown.
pub(crate) const FORESIGHT: usize = 6;
/// A lookout keeps track of every guard within this many tiles, through walls and floors.
const LOOKOUT_RANGE: i32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct GuardView {
    pub id: GuardId,
    /// None for the night watch.
    pub post: Option<PlaceId>,
    pub at: Spot,
    pub facing: Dir,
    pub role: Role,
    pub alert: Alert,
    /// From 0 to 1, at which he has made the thief out.
    pub suspicion: f32,
    /// Such as "Relighting a flame".
    pub doing: &'static str,
    pub next: Vec<Position>,
    /// Whether the character sees or hears him. They always do when he is near enough to see them.
    pub is_noticed: bool,
    /// Whether they know where he is looking: he is in sight, or a lookout is tracking him.
    pub is_tracked: bool,
}

/// The tiles on which a guard of some role would notice the character.
pub fn watched_tiles(world: &World, role: Role, eye: Position) -> Vec<(Tile, Closeness)> {
    if role != Role::Dog {
        return Lighting::of(world).gaze(eye);
    }
    let nose = nose(world.resource(), world.content());
    scent(eye).tiles(nose, |_| nose, tile_map(world))
}

/// Those of the town that the character is in.
pub fn guards(world: &World) -> Vec<GuardView> {
    let Some(character) = world.get_resource::<Character>() else { return Vec::new() };
    let rules = &world.content().stealth;
    let earshot = rules.noise.earshot.at(rank(world, Attribute::Hearing)).max(longest_range(rules))
        + character.perk(Perk::Earshot, world.content());
    let lookouts = each::<(&Lookout, &Position)>(world);
    let is_tracked = |at: Spot| {
        world.resource::<Sight>().sees(at)
            || lookouts.iter().any(|(_, it)| it.at.steps_to(at) <= LOOKOUT_RANGE)
    };
    let view = |guard: GuardRefItem| GuardView {
        id: *guard.id,
        post: guard.post,
        at: guard.position.at,
        facing: guard.position.facing,
        role: guard.role,
        alert: guard.alert(),
        suspicion: f32::from(guard.suspicion) / f32::from(CERTAIN),
        doing: match guard.task {
            Task::Round if guard.role == Role::Dog => "A dog, which smells you even in hiding",
            Task::Round if guard.role == Role::Captain => "A captain, whom no noise will draw away",
            Task::Round => "On his round",
            Task::Sweep(_) => "Trying every hiding place",
            Task::Return => "Going back to his round",
            Task::Talk => "Talking",
            Task::Stare(_) => "Suspicious",
            Task::Inspect(_) => "Coming to look",
            Task::Relight(_) => "Relighting a flame",
            Task::Shut(_) => "Has seen an open door",
            Task::Rouse(_) => "Waking a fallen guard",
            Task::Search { .. } => "Searching",
            Task::Chase { .. } if arrest(world).is_some() => "Arresting you",
            Task::Chase { .. } => "Chasing you",
            Task::Stunned { is_down: true, .. } => "Out cold",
            Task::Stunned { .. } => "Blinded",
        },
        next: guard.intentions().take(FORESIGHT).collect(),
        is_noticed: guard.position.at.steps_to(character.at()) <= earshot || is_tracked(guard.position.at),
        is_tracked: is_tracked(guard.position.at),
    };
    on_duty(world).into_iter().map(view).collect()
}

pub(crate) fn guard_figures(world: &World) -> impl Iterator<Item = Figure<GuardId>> {
    on_duty(world).into_iter().map(|guard| {
        let dress = match (guard.role, guard.post) {
            (Role::Dog, _) => Dress::Creature(world.content().stealth.guards.dog.0),
            (Role::Captain, _) => Dress::Outfit("captain".to_owned()),
            (_, Some(_)) => Dress::Outfit("guard".to_owned()),
            (_, None) => Dress::Outfit("watchman".to_owned()),
        };
        Figure {
            look: Seed::default().with(guard.id.0.into()).bits() as u8,
            holding: (!guard.is_down() && guard.role != Role::Dog)
                .then_some(world.content().stealth.light.lantern.0),
            ..Figure::new(*guard.id, *guard.position, guard.pose(), dress)
        }
    })
}
