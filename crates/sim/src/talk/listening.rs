//! Who can be heard from where the character stands, and when they speak.
//!
//! A step is long enough for a whole conversation, so one is heard at once and in full. The window
//! then shows it a line at a time.

use bevy_ecs::prelude::*;
use burgage_content::schema::Attribute;
use burgage_grid::{Coord, Seed, Spot};
use serde::{Deserialize, Serialize};

use super::{
    Journal,
    conversation::converse,
    facts::known_in,
    journal,
    speaker::{Idiom, Voice, is_grown},
};
use crate::{
    Action, Catalog, Character, Clock, Geography, Offer, PersonId, Refusal,
    character::position,
    folk::{self, Folk, Townsperson},
    ground::Ground,
    step::{self, DeedKind, Deeds, Moment},
};

/// Two people talk across this many tiles at most.
const TOGETHER: i32 = 2;
/// They stand where they are for this many steps, and then have no more to say for this many seconds.
const LINGER: u16 = 12;
const TALKED_OUT: f64 = 1200.0;

/// The steps since the character last overheard anything.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lull {
    steps: u16,
    /// The last of them in which the character stood still.
    standing: u16,
}

fn earshot(world: &World) -> i32 {
    let (plain, a_rank) = world.resource::<Catalog>().0.talk.earshot;
    let rank = world.get_resource::<Character>().map_or(0, |it| it.persona.rank(Attribute::Hearing));
    plain.get() + a_rank.get() * i32::from(rank)
}

/// Whether the character could make out somebody who spoke there. It changes nothing but what is cached.
pub fn is_in_earshot(world: &mut World, speaker: Spot) -> bool {
    let Ok(here) = position(world) else { return false };
    let spare = earshot(world) - here.tile.steps_to(speaker.tile);
    let muffling = world.resource::<Catalog>().0.talk.muffling.get();
    here.floor == speaker.floor && spare >= 0 && walls_between(world, here, speaker) * muffling <= spare
}

fn walls_between(world: &mut World, from: Spot, to: Spot) -> i32 {
    let steps = from.tile.steps_to(to.tile);
    let along = |step| from.tile.centre().lerp(to.tile.centre(), step as f32 / steps as f32);
    let between = (1..steps).map(|step| burgage_grid::Tile::containing(along(step)).on(from.floor));
    Ground::with(world, |ground, _| between.filter(|&spot| ground.blocks_sight(spot)).count() as i32)
}

/// The nearest two grown people who are together, within earshot, and not ruled out.
fn talkers(world: &mut World, is_silent: impl Fn(PersonId) -> bool) -> Option<[(PersonId, Spot); 2]> {
    let here = position(world).ok()?;
    let about = world.resource::<Folk>().near(here, earshot(world)).filter(|it| !is_silent(it.id));
    let mut near: Vec<_> = about
        .map(|it: &Townsperson| (it.is_walking(), it.at.tile.steps_to(here.tile), it.id, it.at))
        .collect();
    near.sort_by_key(|&(is_walking, distance, id, _)| (is_walking, distance, id));
    let pairs = near.iter().enumerate().flat_map(|(place, &(.., id, at))| {
        near[..place].iter().map(move |&(.., other, there)| [(other, there), (id, at)])
    });
    pairs.into_iter().find(|&pair @ [(_, at), (_, there)]| {
        (1..=TOGETHER).contains(&at.tile.steps_to(there.tile))
            && walls_between(world, at, there) == 0
            && pair.iter().all(|&(_, at)| is_in_earshot(world, at))
            && pair.iter().all(|&(id, _)| is_grown(world, id))
    })
}

pub(crate) fn eavesdrop(world: &mut World) {
    let has_walked = world.resource::<Deeds>().0.iter().any(|deed| deed.kind == DeedKind::Walked);
    let (standing, walking) = world.resource::<Catalog>().0.talk.pause;
    let is_jump = world.resource::<Moment>().is_jump;
    let mut lull = world.resource_mut::<Lull>();
    if is_jump {
        // Nobody is heard while days fly by, but the first step afterwards finds them talking.
        *lull = Lull { steps: u16::MAX, standing: 0 };
        return;
    }
    lull.steps = lull.steps.saturating_add(1);
    lull.standing = if has_walked { 0 } else { lull.standing.saturating_add(1) };
    if i32::from(lull.standing) >= standing.get() || i32::from(lull.steps) >= walking.get() {
        let talked_out = talked_out(world);
        if let Some(pair) = talkers(world, |id| talked_out.contains(&id)) {
            hear(world, pair);
        }
    }
}

fn talked_out(world: &World) -> Vec<PersonId> {
    let since = world.resource::<Clock>().days() - TALKED_OUT / f64::from(crate::SECONDS_PER_DAY);
    let recent =
        world.resource::<Journal>().entries().iter().rev().take_while(|heard| heard.when.days() > since);
    recent.flat_map(|heard| heard.speakers.iter().flatten().map(|&(id, _)| id)).collect()
}

fn hear(world: &mut World, speakers @ [(first, here), (second, there)]: [(PersonId, Spot); 2]) {
    let (journal, today, city) = (world.resource::<Journal>(), world.resource::<Clock>().turn, first.city);
    let seed: Seed = world.resource::<Geography>().atlas().seed.branch("talk").with(journal.count());
    let voices =
        Idiom::of(world, city).and_then(|idiom| Voice::of_pair(world, [first, second], &idiom, seed));
    let conversation = voices.and_then(|voices| {
        converse(world, &known_in(world, city), &voices, |key| journal.knows(key, today), seed)
    });
    world.insert_resource(Lull::default());
    if let Some(conversation) = conversation {
        journal::write(world, conversation, Some(speakers));
        folk::detain(world, first, there, LINGER);
        folk::detain(world, second, here, LINGER);
    }
}

pub(crate) fn offer(world: &mut World, _: Spot, offers: &mut Vec<Offer>) {
    if let Some([(_, at), _]) = talkers(world, |_| false) {
        offers.push(Offer::new("Listen", "What you hear goes in the journal.", at, Action::Listen));
    }
}

/// Spends a step on those who are nearest, and prefers any who have not spoken yet.
pub(crate) fn listen(world: &mut World) -> Result<(), Refusal> {
    position(world)?;
    let talked_out = talked_out(world);
    let pair = talkers(world, |id| talked_out.contains(&id)).or_else(|| talkers(world, |_| false));
    hear(world, pair.ok_or(Refusal::NobodyTalking)?);
    step::spend(world, 1);
    Ok(())
}
