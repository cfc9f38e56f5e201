//! Guards and the character's exposure, as the screen shows them.

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_content::schema::Attribute;
use burgage_grid::{Dir, Seed, Spot};

use super::{
    Alert, Beat, GuardId, Light, Watch,
    gaze::{longest_range, range},
    guard::{CERTAIN, Guard, Task},
    is_hidden, is_private, is_sneaking, is_wanted, light_at, peeking,
    thief::{footfall, rank},
    tricks::throwing,
    witnesses::onlookers,
};
use crate::{Catalog, Character, Dress, Figure, Pose, Sight, Who};

/// How many of a guard's coming moves are shown.
const FORESIGHT: usize = 6;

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
    /// Such as "Relighting a lamp".
    pub doing: &'static str,
    pub next: Vec<Beat>,
    /// Whether the character sees or hears him. They always do when he is near enough to see them.
    pub is_noticed: bool,
}

/// How easily the character would be noticed.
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
    pub peeking: Option<Spot>,
    /// Where the townsfolk stand who would witness a crime.
    pub onlookers: Vec<Spot>,
}

fn on_duty(world: &World) -> impl Iterator<Item = (GuardId, &Guard)> {
    (0..=u16::MAX).map(GuardId).zip(&world.resource::<Watch>().guards).filter(|(_, guard)| guard.is_on_duty)
}

/// Those of the town that the character is in.
pub fn guards(world: &World) -> Vec<GuardView> {
    let (rules, Some(character)) =
        (&world.resource::<Catalog>().0.stealth, world.get_resource::<Character>())
    else {
        return Vec::new();
    };
    let earshot = rules.noise.earshot.at(rank(world, Attribute::Hearing)).max(longest_range(rules));
    let view = |(id, guard): (GuardId, &Guard)| GuardView {
        id,
        post: guard.post,
        at: guard.at,
        facing: guard.facing,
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
        is_noticed: guard.at.steps_to(character.at()) <= earshot || world.resource::<Sight>().sees(guard.at),
    };
    on_duty(world).map(view).collect()
}

/// None without a character. It changes nothing but what is cached.
pub fn exposure(world: &mut World) -> Option<Exposure> {
    let (at, content) = (world.get_resource::<Character>()?.at(), world.resource::<Catalog>().0.clone());
    let (light, (throw, throw_noise)) = (light_at(world, at), throwing(world, &content));
    Some(Exposure {
        light,
        seen_from: range(light, &content.stealth),
        footfall: footfall(world, at),
        throw,
        throw_noise,
        is_sneaking: is_sneaking(world),
        is_hidden: is_hidden(world),
        is_trespassing: is_private(world, at),
        is_wanted: world.resource::<Watch>().city().is_some_and(|city| is_wanted(world, city)),
        peeking: peeking(world),
        onlookers: onlookers(world, at).into_iter().map(|(_, eye)| eye).collect(),
    })
}

pub(crate) fn guard_figures(world: &World) -> Vec<Figure> {
    let lantern = world.resource::<Catalog>().0.stealth.light.lantern.0;
    let figure = |(id, guard): (GuardId, &Guard)| Figure {
        who: Who::Guard(id),
        at: guard.at,
        facing: guard.facing,
        dress: Dress::Outfit(if guard.post.is_some() { "guard" } else { "watchman" }.to_owned()),
        look: Seed::default().with(id.0.into()).bits() as u8,
        holding: (!guard.is_down()).then_some(lantern),
        pose: match guard.alert() {
            _ if guard.is_down() => Pose::Lying,
            Alert::Stunned => Pose::Crouching,
            _ => Pose::Standing,
        },
    };
    on_duty(world).map(figure).collect()
}

/// The character's.
pub(crate) fn pose(world: &World) -> Pose {
    match (is_hidden(world), is_sneaking(world)) {
        (true, _) => Pose::Hidden,
        (false, true) => Pose::Crouching,
        (false, false) => Pose::Standing,
    }
}
