//! Guards as the screen shows them.

use burgage_actors::longest_range;

use super::guard::{Alert, CERTAIN, GuardId, GuardRefItem, Task, on_duty};
use crate::{
    character::{Character, rank},
    prelude::*,
    sight::Sight,
};

/// How many of a guard's coming moves are shown.
pub(crate) const FORESIGHT: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct GuardView {
    pub id: GuardId,
    /// None for the night watch.
    pub post: Option<PlaceId>,
    pub at: Spot,
    pub facing: Dir,
    pub alert: Alert,
    /// From 0 to 1, at which he has made the thief out.
    pub suspicion: f32,
    /// Such as "Relighting a flame".
    pub doing: &'static str,
    pub next: Vec<Position>,
    /// Whether the character sees or hears him. They always do when he is near enough to see them.
    pub is_noticed: bool,
}

/// Those of the town that the character is in.
pub fn guards(world: &World) -> Vec<GuardView> {
    let Some(character) = world.get_resource::<Character>() else { return Vec::new() };
    let rules = &world.content().stealth;
    let earshot = rules.noise.earshot.at(rank(world, Attribute::Hearing)).max(longest_range(rules));
    let view = |guard: GuardRefItem| GuardView {
        id: *guard.id,
        post: guard.post,
        at: guard.position.at,
        facing: guard.position.facing,
        alert: guard.alert(),
        suspicion: f32::from(guard.suspicion) / f32::from(CERTAIN),
        doing: match guard.task {
            Task::Round => "On his round",
            Task::Return => "Going back to his round",
            Task::Talk => "Talking",
            Task::Stare(_) => "Suspicious",
            Task::Inspect(_) => "Coming to look",
            Task::Relight(_) => "Relighting a flame",
            Task::Shut(_) => "Has seen an open door",
            Task::Rouse(_) => "Waking a fallen guard",
            Task::Search { .. } => "Searching",
            Task::Chase { .. } => "Chasing you",
            Task::Stunned { is_down: true, .. } => "Out cold",
            Task::Stunned { .. } => "Blinded",
        },
        next: guard.intentions().take(FORESIGHT).collect(),
        is_noticed: guard.position.at.steps_to(character.at()) <= earshot
            || world.resource::<Sight>().sees(guard.position.at),
    };
    on_duty(world).into_iter().map(view).collect()
}

pub(crate) fn guard_figures(world: &World) -> impl Iterator<Item = Figure<GuardId>> {
    on_duty(world).into_iter().map(|guard| {
        let dress = Dress::Outfit(if guard.post.is_some() { "guard" } else { "watchman" }.to_owned());
        Figure {
            look: Seed::default().with(guard.id.0.into()).bits() as u8,
            holding: (!guard.is_down()).then_some(world.content().stealth.light.lantern.0),
            ..Figure::new(*guard.id, *guard.position, guard.pose(), dress)
        }
    })
}
