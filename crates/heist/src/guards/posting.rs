//! Posts the guards of the town that the character is in.

use bevy_ecs::entity_disabling::Disabled;
use burgage_actors::Defences;
use burgage_economy::Frontiers;

use super::{
    guard::{Alert, Guard, GuardId, GuardMut, GuardRecord, GuardRef, PACE, Role},
    rounds::{captains_round, dogs_round, round_of, sentry_round, town_gates, watch_round},
    watch::{Roster, Watch},
};
use crate::{
    character::{Thief, city_at},
    marks::{Bribes, Forewarned, guards_at},
    prelude::*,
    sight::Sight,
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

/// The loops that a town's guards walk, whether or not anybody is there.
pub fn patrols(world: &World, city: CityId) -> Vec<Patrol> {
    let recruited = || Some(recruit(tile_map(world), &roster_of(world, city)?));
    loops_of(posted(world, city).or_else(recruited).unwrap_or_default())
}

/// As [`patrols`]. Finding them takes too long for a frame, so it is left to whichever thread calls the result.
pub fn deferred_patrols(world: &World, city: CityId) -> impl FnOnce() -> Vec<Patrol> + Send + use<> {
    let posted = posted(world, city);
    let unposted =
        posted.is_none().then(|| Some((TileMap::detached(world), roster_of(world, city)?))).flatten();
    move || loops_of(posted.or(unposted.map(|(tiles, roster)| recruit(&tiles, &roster))).unwrap_or_default())
}

fn posted(world: &World, city: CityId) -> Option<Vec<GuardRecord>> {
    (world.resource::<Watch>().city() == Some(city)).then(|| GuardRecord::read_all(world))
}

fn roster_of(world: &World, city: CityId) -> Option<Roster> {
    roster(world, world.resource(), world.resource(), city)
}

fn loops_of(guards: Vec<GuardRecord>) -> Vec<Patrol> {
    let patrol = |GuardRecord { guard, .. }| {
        let mut steps: Vec<_> = guard.round.iter().map(|beat| beat.at).collect();
        steps.dedup();
        steps.truncate(steps.len() - usize::from(steps.len() > 1 && steps.first() == steps.last()));
        Patrol { post: guard.post, steps }
    };
    guards.into_iter().map(patrol).collect()
}

pub(super) fn post_guards(
    moment: Res<Moment>,
    economy: Economy,
    bribes: Res<Bribes>,
    forewarned: Res<Forewarned>,
    thief: Res<Thief>,
    frontiers: Res<Frontiers>,
    tiles: Res<TileMap>,
    guards: Query<(Entity, (&GuardId, &Guard, &Position, Has<Disabled>))>,
    mut watch: ResMut<Watch>,
    mut commands: Commands,
) {
    let here = moment.player.at;
    let city = city_at(&economy, here);
    let wanted = city.and_then(|city| {
        let has_sentries = thief.is_sought(city, economy.clock()) || frontiers.of(city).is_besieged;
        Some(Roster { has_sentries, ..roster(&economy, &bribes, &forewarned, city)? })
    });
    let is_new_town = watch.city() != wanted.as_ref().map(|roster| roster.city);
    // Guards are not hired or sent home in the middle of a job.
    let is_quiet = || {
        watch.post_at(here, &economy).is_none()
            && guards.iter().all(|(_, (_, guard, ..))| guard.alert() == Alert::Calm)
    };
    if watch.roster == wanted || !(moment.is_jump || is_new_town || is_quiet()) {
        return;
    }
    let mut former = GuardRecord::in_order(guards.iter().map(|(_, guard)| guard));
    let mut posted = wanted.as_ref().map(|roster| recruit(&tiles, roster)).unwrap_or_default();
    for (record, id) in posted.iter_mut().zip(0..) {
        record.position = place(&mut record.guard, GuardId(id), &economy);
        record.is_on_duty |= is_new_town && is_night(economy.clock());
        // Those whose rounds have not changed go on as they were.
        let is_same = |old: &GuardRecord| {
            (old.guard.post, &old.guard.round) == (record.guard.post, &record.guard.round)
        };
        if let Some(index) = former.iter().position(is_same) {
            *record = former.swap_remove(index);
        }
    }
    guards.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    GuardRecord::spawn_all(posted, &mut commands);
    let belled = wanted.iter().flat_map(|it| it.posts.iter().zip(&it.precautions)).filter(|(_, it)| it.bell);
    watch.bells = belled
        .filter_map(|(&(place, _), _)| Some((place, Defences::of(&tiles, place)?.bell(&tiles)?)))
        .collect();
    watch.roster = wanted;
}

fn roster(
    economy: &dyn ReadEconomy,
    bribes: &Bribes,
    forewarned: &Forewarned,
    city: CityId,
) -> Option<Roster> {
    let (view, content) = (economy.city(city)?, economy.content());
    let (rules, alarm) = (&content.stealth.guards, view.alarm(economy.clock().turn(), content));
    let watchmen = 1 + view.people.count / rules.people_a_watchman.get() as u32 + u32::from(alarm);
    let posts =
        view.seats().map(|seat| (PlaceId::Building(city, seat.1.id), guards_at(economy, bribes, city, seat)));
    let watchmen = watchmen.min(rules.most_watchmen.get() as u32) as u8;
    let precautions = view.seats().map(|seat| forewarned.precautions(economy, city, seat)).collect();
    (view.people.count > 0).then(|| Roster {
        city,
        posts: posts.collect(),
        watchmen,
        precautions,
        has_sentries: false,
    })
}

/// They have their rounds, but no place on them yet.
fn recruit(tiles: &TileMap, roster: &Roster) -> Vec<GuardRecord> {
    let mut guards = Vec::new();
    for (&(place, count), extra) in roster.posts.iter().zip(&roster.precautions) {
        let Some(defences) = Defences::of(tiles, place) else { continue };
        // The vault's key is on its keeper, and the others carry those of the doors.
        let doors =
            defences.interior.locks().map(|(spot, _)| spot).filter(|&spot| tiles.admits(spot, Keys::All));
        let keys: Vec<_> = defences.vault.into_iter().chain(doors).collect();
        let captain = extra.captain.then(|| (Role::Captain, captains_round(tiles, &defences)));
        let men = (0..count.saturating_add(extra.guards).into())
            .map(|nth| (Role::Guard, round_of(tiles, &defences, nth)));
        let dogs = (0..extra.dogs.into())
            .map(|nth| GuardRecord::new(Some(place), Role::Dog, dogs_round(tiles, &defences, nth), None));
        let men =
            captain.into_iter().chain(men).enumerate().map(|(nth, (role, round))| {
                GuardRecord::new(Some(place), role, round, keys.get(nth).copied())
            });
        guards.extend(men.chain(dogs).flatten());
    }
    let town = &tiles.sources().towns[roster.city.index()];
    let seed = tiles.sources().fields.atlas().seed.with(roster.city.0.into());
    let watchman =
        |nth: usize| GuardRecord::new(None, Role::Guard, watch_round(tiles, town, seed, nth), None);
    guards.extend((0..usize::from(roster.watchmen)).filter_map(watchman));
    for gate in roster.has_sentries.then(|| town_gates(tiles, town)).into_iter().flatten() {
        guards.extend(GuardRecord::new(None, Role::Sentry, sentry_round(tiles, gate), None));
    }

    guards
}

/// Puts a guard where he would be had he walked his round since the founding.
fn place(guard: &mut Guard, id: GuardId, economy: &dyn ReadEconomy) -> Position {
    let beats = economy.clock().seconds() / u64::from(economy.content().time.town_step_seconds.get() * PACE);
    guard.suspicion = 0;
    guard.take_up(beats as usize + Seed::default().with(id.0.into()).below(guard.round.len()))
}

pub(super) fn resume_rounds(
    economy: Economy,
    mut guards: Query<GuardMut, Allow<Disabled>>,
    mut watch: ResMut<Watch>,
) {
    watch.gaps.clear();
    for mut it in &mut guards {
        (*it.position, *it.pose) = (place(&mut it.guard, *it.id, &economy), Pose::Standing);
    }
}

fn is_night(clock: Clock) -> bool {
    daylight(clock.days()) < DUSK
}

/// The night watch comes out and goes home where the character cannot see it happen.
pub(super) fn change_shifts(
    moment: Res<Moment>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    guards: Query<(GuardRef, Has<Disabled>)>,
    mut commands: Commands,
) {
    for (guard, is_off_duty) in &guards {
        let is_due = guard.is_watchman() && is_off_duty == is_night(*clock);
        if is_due && (moment.is_jump || guard.alert() == Alert::Calm && !sight.sees(guard.position.at)) {
            match is_off_duty {
                true => commands.entity(guard.entity).remove::<Disabled>(),
                false => commands.entity(guard.entity).insert(Disabled),
            };
        }
    }
}
