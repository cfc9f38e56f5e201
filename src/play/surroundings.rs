//! Copies out of the simulation the actions, containers and stalls within the character's reach.

use burgage_sim::{CharacterAction, Counter, Deal, Offer, Stalls, Store, Thieving};

use crate::{
    game::{Acted, Playing},
    prelude::*,
    screen::{InitGameResource, Phase},
    story::{ReadStory, StoryState},
    viewpoint::Viewpoint,
};

pub(super) fn plugin(app: &mut App) {
    let has_changed = on_message::<Acted>
        .or_eager(resource_exists_and_changed::<Clock>)
        .or_eager(state_changed::<Viewpoint>);
    app.init_game_resource::<Surroundings>().add_systems(
        Update,
        read.in_set(Phase::Read)
            .in_set(ReadSurroundings)
            .after(ReadStory)
            .in_set(Playing)
            .run_if(has_changed),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReadSurroundings;

#[derive(Resource, Default)]
pub(super) struct Surroundings {
    pub(super) offers: Vec<Offer>,
    /// Indices of offers. The first offer of a counter stands for all of them.
    pub(super) rows: Vec<usize>,
    /// The row that the Use key carries out.
    pub(super) marked: Option<usize>,
    /// The one that the character faces comes first.
    pub(super) stores: Vec<Store>,
    pub(super) stalls: Option<Stalls>,
}

impl Surroundings {
    pub(super) fn marked_offer(&self) -> Option<&Offer> {
        Some(&self.offers[self.rows[self.marked?]])
    }

    pub(super) fn at_counter(&self, counter: Counter) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(move |offer| offer.counter() == Some(counter))
    }
}

/// Where the character stands, and where they stood before.
#[derive(Default)]
struct Trail {
    here: Spot,
    before: Spot,
}

fn read(world: &mut World, mut trail: Local<Trail>) {
    let character = world.resource::<Character>();
    let (here, ahead) = (character.at(), character.at().step(character.facing));
    let has_moved = trail.here != here;
    if has_moved {
        *trail = Trail { here, before: trail.here };
    }
    let (offers, mut stores) = (burgage_sim::offers(world), burgage_sim::within_reach(world));
    stores.sort_by_key(|store| store.at != ahead);
    let heads_a_row = |&index: &usize| {
        let counter = offers[index].counter();
        counter.is_none() || offers[..index].iter().all(|earlier| earlier.counter() != counter)
    };
    let rows: Vec<_> = (0..offers.len()).filter(heads_a_row).collect();
    let repeated =
        world.resource::<Surroundings>().marked_offer().filter(|_| !has_moved).map(|offer| &offer.action);
    let goal = world.resource::<StoryState>().next.as_ref().and_then(|next| next.at);
    // The best is the one marked before, then stairs that lead on, then what is ahead. Talk and bribes come last.
    let unlikeliness = |offer: &Offer| {
        let stairs = if let CharacterAction::Climb(floor) = offer.action { Some(floor) } else { None };
        let leads_away = stairs.is_some_and(|floor| match goal.filter(|goal| goal.floor != here.floor) {
            Some(goal) => floor.cmp(&here.floor) != goal.floor.cmp(&here.floor),
            None => floor == trail.before.floor,
        });
        let is_talk = matches!(offer.action, CharacterAction::Ask(..) | CharacterAction::Listen);
        (
            Some(&offer.action) != repeated || stairs.is_some(),
            is_talk && offer.at != ahead || offer.counter() == Some(Counter::Gate),
            leads_away,
            stairs.is_none(),
            offer.counter() == Some(Counter::Work),
            offer.at != ahead,
        )
    };
    // Nothing that costs coin is marked unless the player marks it.
    let free = (0..rows.len()).filter(|&row| {
        !matches!(
            offers[rows[row]].action,
            CharacterAction::Deal(Deal::Ride(_)) | CharacterAction::Thieve(Thieving::DropBag)
        )
    });
    let marked = free.min_by_key(|&row| unlikeliness(&offers[rows[row]]));
    let stalls = burgage_sim::stalls(world);
    world.insert_resource(Surroundings { offers, rows, marked, stores, stalls });
}
