//! Posts the guards of the town that the character is in.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_grid::{Seed, Spot};

use super::{
    Alert, PACE, Watch, daylight,
    guard::{Guard, Roster},
    premises::{Premises, encloses},
    rounds::{round_of, watch_round},
};
use crate::{
    Catalog, Character, Clock, Geography, Sight,
    ground::{Ground, Keys},
    view::city_view,
    wealth,
};

/// The night watch is out while there is less daylight than this.
const DUSK: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    /// None for the night watch.
    pub post: Option<PlaceId>,
    /// Each is one move from the last, and the first from the end.
    pub steps: Vec<Spot>,
}

/// The loops that a town's guards walk, whether or not anybody is there. It changes nothing but what is cached.
pub fn patrols(world: &mut World, city: CityId) -> Vec<Patrol> {
    let guards = match world.resource::<Watch>() {
        watch if watch.city() == Some(city) => watch.guards.clone(),
        _ => roster(world, city).map(|roster| recruit(world, &roster)).unwrap_or_default(),
    };
    let patrol = |guard: Guard| {
        let mut steps: Vec<_> = guard.round.iter().map(|beat| beat.at).collect();
        steps.dedup();
        steps.truncate(steps.len() - usize::from(steps.len() > 1 && steps.first() == steps.last()));
        Patrol { post: guard.post, steps }
    };
    guards.into_iter().map(patrol).collect()
}

/// Whether being there is trespass.
pub(crate) fn is_private(world: &World, spot: Spot) -> bool {
    post_at(world, spot).is_some()
}

pub(super) fn post_at(world: &World, spot: Spot) -> Option<PlaceId> {
    let roster = world.resource::<Watch>().roster.as_ref()?;
    let town = &city_view(world, roster.city)?.fabric.town;
    roster.posts.iter().map(|&(place, _)| place).find(|place| match *place {
        PlaceId::Building(_, id) => town.building(id).is_some_and(|building| encloses(building, spot)),
        PlaceId::Dungeon(_) => false,
    })
}

pub(super) fn muster(world: &mut World, is_jump: bool) {
    let cell = world.resource::<Character>().tile.cell();
    let city = world.resource::<Geography>().fields().cities_in(cell.tiles()).next();
    let (wanted, watch) = (city.and_then(|city| roster(world, city)), world.resource::<Watch>());
    let is_new_town = watch.city() != wanted.as_ref().map(|roster| roster.city);
    if watch.roster != wanted && (is_jump || is_new_town || is_unobserved_change(world, wanted.as_ref())) {
        let guards = wanted.as_ref().map(|roster| recruit(world, roster)).unwrap_or_default();
        let mut watch = world.resource_mut::<Watch>();
        let mut former = std::mem::replace(&mut watch.guards, guards);
        // Those whose rounds have not changed go on as they were.
        for guard in &mut watch.guards {
            let same = former.iter().position(|old| (old.post, &old.round) == (guard.post, &guard.round));
            same.into_iter().for_each(|index| *guard = former.swap_remove(index));
        }
        watch.roster = wanted;
    }
    if is_jump {
        let beat = beats_so_far(world);
        let mut watch = world.resource_mut::<Watch>();
        watch.gaps.clear();
        watch.guards.iter_mut().enumerate().for_each(|(index, guard)| place(guard, beat, index));
    }
    change_shifts(world, is_jump || is_new_town);
}

/// Guards are not hired or sent home in the middle of a job.
fn is_unobserved_change(world: &World, wanted: Option<&Roster>) -> bool {
    let is_calm = world.resource::<Watch>().on_duty().all(|guard| guard.alert() == Alert::Calm);
    wanted.is_some() && is_calm && !is_private(world, world.resource::<Character>().at())
}

fn roster(world: &World, city: CityId) -> Option<Roster> {
    let rules = &world.resource::<Catalog>().0.stealth.guards;
    let people = city_view(world, city)?.people.count;
    let watchmen = 1 + people / rules.people_a_watchman.get() as u32 + u32::from(wealth::alarm(world, city));
    (people > 0).then(|| Roster {
        city,
        posts: wealth::guarded(world, city).into_iter().map(|post| (post.place, post.guards)).collect(),
        watchmen: watchmen.min(rules.most_watchmen.get() as u32) as u8,
    })
}

fn recruit(world: &mut World, roster: &Roster) -> Vec<Guard> {
    let (seed, beat) =
        (world.resource::<Geography>().atlas().seed.with(roster.city.0.into()), beats_so_far(world));
    let mut guards = Ground::with(world, |ground, _| {
        let mut guards = Vec::new();
        for &(place, count) in &roster.posts {
            let Some(premises) = Premises::of(ground, place) else { continue };
            // The vault's key is on its keeper, and the others carry those of the doors.
            let doors = premises
                .interior
                .locks()
                .map(|(spot, _)| spot)
                .filter(|&spot| ground.admits(spot, Keys::All));
            let keys: Vec<_> = premises.vault.into_iter().chain(doors).collect();
            guards.extend((0..count.into()).filter_map(|nth| {
                Guard::new(Some(place), round_of(ground, &premises, nth), keys.get(nth).copied())
            }));
        }
        let town = ground.sources().towns[roster.city.index()].clone();
        let rounds = (0..roster.watchmen.into()).map(|nth| watch_round(ground, &town, seed, nth));
        let watchmen = rounds.filter_map(|round| Guard::new(None, round, None));
        guards.extend(watchmen.map(|guard| Guard { is_on_duty: false, ..guard }));
        guards
    });
    guards.iter_mut().enumerate().for_each(|(index, guard)| place(guard, beat, index));
    guards
}

/// How many moves a guard would have made who had walked since the founding.
fn beats_so_far(world: &World) -> usize {
    let step = world.resource::<Catalog>().0.time.town_step_seconds.get();
    (world.resource::<Clock>().seconds() / u64::from(step * PACE)) as usize
}

fn place(guard: &mut Guard, beats_so_far: usize, index: usize) {
    guard.take_up(beats_so_far + Seed::default().with(index as u64).below(guard.round.len()));
    guard.suspicion = 0;
}

/// The night watch comes out and goes home where the character cannot see it happen.
fn change_shifts(world: &mut World, is_afresh: bool) {
    let is_night = daylight(world.resource::<Clock>().days()) < DUSK;
    world.resource_scope(|world, mut watch: Mut<Watch>| {
        let is_free =
            |guard: &Guard| guard.alert() == Alert::Calm && !world.resource::<Sight>().sees(guard.at);
        for guard in watch.guards.iter_mut().filter(|guard| guard.post.is_none()) {
            if is_afresh || is_free(guard) {
                guard.is_on_duty = is_night;
            }
        }
    });
}
