//! What townsfolk make of a thief that they see.

use bevy_ecs::prelude::*;
use burgage_content::Content;
use burgage_grid::{Dir, Spot};

use super::{
    Watch,
    gaze::{can_see, longest_range},
    is_hidden, is_wanted, law,
    muster::post_at,
    senses::raise_cry,
};
use crate::{
    Catalog, Character,
    folk::{self, Folk, PersonId},
    step::tell,
    wealth,
};

/// The steps for which a witness stands and points.
const POINTING: u16 = 8;
/// The steps for which a household puts up with a stranger in plain sight, and those in which it forgets one.
const PATIENCE: u8 = 4;

/// The townsfolk who can see a spot, and would tell of what they saw there.
pub(super) fn onlookers(world: &mut World, at: Spot) -> Vec<(PersonId, Spot)> {
    let reach = longest_range(&world.resource::<Catalog>().0.stealth);
    let near = world.resource::<Folk>().near(at, reach);
    let near: Vec<(PersonId, Spot, Dir)> = near.map(|person| (person.id, person.at, person.facing)).collect();
    if near.is_empty() || wealth::is_sheltered(world, at) && post_at(world, at).is_none() {
        return Vec::new();
    }
    let seeing = near.into_iter().filter(|&(_, eye, facing)| eye != at && can_see(world, eye, facing, at));
    seeing.map(|(id, eye, _)| (id, eye)).collect()
}

pub(super) fn call_witnesses(world: &mut World, content: &Content) {
    let at = world.resource::<Character>().at();
    if let Some(&(witness, _)) = onlookers(world, at).first() {
        cry_thief(world, witness, content);
    }
}

/// Those who live or work in a guarded place first ask a stranger's business, and then call the guards.
pub(super) fn challenge_trespass(world: &mut World, content: &Content) {
    let at = world.resource::<Character>().at();
    let post = post_at(world, at).filter(|_| !is_hidden(world));
    let seeing = if post.is_some() { onlookers(world, at) } else { Vec::new() };
    let witness = seeing.into_iter().find(|&(_, eye)| post_at(world, eye) == post).map(|(id, _)| id);
    let mut watch = world.resource_mut::<Watch>();
    let before = watch.misgivings;
    watch.misgivings =
        if witness.is_some() { before.saturating_add(1).min(PATIENCE + 1) } else { before.saturating_sub(1) };
    match witness {
        Some(witness) if before == PATIENCE => cry_thief(world, witness, content),
        Some(witness) if before < PATIENCE => {
            if before == 0 {
                let name =
                    folk::person(world, witness).map_or("Somebody".to_owned(), |person| person.titled());
                tell(
                    world,
                    format!("\"Who let you in?\" {name} is about to call the guards. Get out of sight."),
                );
            }
            folk::detain(world, witness, at, 2);
        }
        _ => {}
    }
}

pub(super) fn cry_thief(world: &mut World, witness: PersonId, content: &Content) {
    let thief = world.resource::<Character>().at();
    let at = world.resource::<Folk>().get(witness).map_or(thief, |person| person.at);
    if !is_wanted(world, witness.city) {
        let name = folk::person(world, witness).map_or("Somebody".to_owned(), |person| person.titled());
        tell(world, format!("\"Thief!\" {name} saw that, and will know you again."));
    }
    folk::detain(world, witness, thief, POINTING);
    law::identify(world);
    raise_cry(world, at, post_at(world, at), thief, content);
}
