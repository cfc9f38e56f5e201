//! Who can be heard from where the player stands, and when they speak.
//!
//! A step is long enough for a whole conversation, so one is heard at once and in full. The window
//! then shows it a line at a time.

use burgage_actors::{Detain, Listener, Moment, each, tile_map, walls_between};
use burgage_economy::Catalog;

use super::{
    conversation::{Conversation, converse},
    facts::known_in,
    journal::Journal,
    speaker::{Idiom, Voice, is_grown},
    wear::LineKey,
};
use crate::{nearby::TownspersonRef, people::PersonId, prelude::*};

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

fn talked_out(world: &World) -> Vec<PersonId> {
    let since = world.clock().days() - TALKED_OUT / f64::from(SECONDS_PER_DAY);
    let recent =
        world.resource::<Journal>().entries().iter().rev().take_while(|heard| heard.when.days() > since);
    recent.flat_map(|heard| heard.speakers.iter().flatten().map(|&(id, _)| id)).collect()
}

/// Two people who stand together, and their entities.
pub(super) type Talkers = [(Entity, PersonId, Spot); 2];

/// The nearest two grown people who are together, within earshot, and not ruled out.
pub fn talkers(world: &World, listener: Listener, silent: &[PersonId]) -> Option<Talkers> {
    let (tiles, earshot) = (tile_map(world), listener.earshot(world.content()));
    let mut near = each::<TownspersonRef>(world);
    near.retain(|it| it.is_near(listener.at, earshot) && !silent.contains(it.id));
    near.sort_by_key(|it| (it.person.is_walking(), it.position.at.tile.steps_to(listener.at.tile), *it.id));
    let pairs = (0..near.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let mut pairs =
        pairs.map(|pair| pair.map(|index| (near[index].entity, *near[index].id, near[index].position.at)));
    pairs.find(|&pair @ [(.., at), (.., there)]| {
        (1..=TOGETHER).contains(&at.tile.steps_to(there.tile))
            && walls_between(tiles, at, there) == 0
            && pair.iter().all(|&(.., at)| listener.makes_out(at, tiles))
            && pair.iter().all(|&(_, id, _)| is_grown(world, id))
    })
}

/// Counts the step, and says whether it is time for more talk.
pub(crate) fn count_lull(moment: Res<Moment>, catalog: Res<Catalog>, mut lull: ResMut<Lull>) -> bool {
    if moment.is_jump {
        // Nobody is heard while days pass, but the first step afterwards finds them talking.
        *lull = Lull { steps: u16::MAX, standing: 0 };
        return false;
    }
    lull.steps = lull.steps.saturating_add(1);
    lull.standing = if moment.has_walked { 0 } else { lull.standing.saturating_add(1) };
    let (standing, walking) = catalog.0.talk.pause;
    i32::from(lull.standing) >= standing.get() || i32::from(lull.steps) >= walking.get()
}

/// It reads the whole world, because any layer may register facts to talk about.
pub(crate) fn eavesdrop(In(is_time): In<bool>, world: &World, mut commands: Commands) {
    let listener = world.resource::<Moment>().player;
    if let Some(pair) = is_time.then(|| talkers(world, listener, &talked_out(world))).flatten() {
        commands.trigger(Overheard::of(world, pair));
    }
}

/// Overhears those who are nearest, and prefers any who have not spoken yet. Says whether there were any.
pub fn listen(world: &mut World, listener: Listener) -> bool {
    let pair = talkers(world, listener, &talked_out(world)).or_else(|| talkers(world, listener, &[]));
    pair.map(|pair| world.trigger(Overheard::of(world, pair))).is_some()
}

#[derive(Event)]
pub(crate) struct Overheard {
    talkers: Talkers,
    conversation: Option<(Conversation, Vec<LineKey>)>,
}

impl Overheard {
    fn of(world: &World, talkers: Talkers) -> Self {
        let (journal, today, people) =
            (world.resource::<Journal>(), world.clock().turn(), talkers.map(|it| it.1));
        let (city, seed) = (people[0].city, world.atlas().seed.branch("talk").with(journal.count()));
        let voices = Idiom::of(world, city).and_then(|idiom| Voice::of_pair(world, people, &idiom, seed));
        let conversation = voices.and_then(|voices| {
            converse(
                world,
                &known_in(world, city),
                &voices,
                |key| journal.knows(key, today),
                &journal.wear,
                seed,
            )
        });
        Self { talkers, conversation }
    }
}

pub(crate) fn keep_overheard(
    heard: On<Overheard>,
    clock: Res<Clock>,
    mut lull: ResMut<Lull>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    *lull = Lull::default();
    if let Some((conversation, said)) = heard.conversation.clone() {
        journal.wear.add(said);
        journal.write(*clock, conversation, Some(heard.talkers.map(|(_, id, at)| (id, at))));
        let [(first, _, here), (second, _, there)] = heard.talkers;
        commands.trigger(Detain { entity: first, towards: there, steps: LINGER });
        commands.trigger(Detain { entity: second, towards: here, steps: LINGER });
    }
}
