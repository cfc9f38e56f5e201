//! One step of the townsfolk near the player.
//!
//! Each follows their round, and steps aside or stands back for whoever is in the way. Nobody stands back
//! twice running: where there is no way round they squeeze past, so no door or stair can jam.

use std::collections::HashSet;

use bevy_ecs::{query::QueryData, schedule::ScheduleConfigs, system::ScheduleSystem};
use burgage_actors::{Keys, Moment, Path, Position, TileMap};
use burgage_economy::Economy;

use super::{LastStep, Townsperson, TownspersonRecord, Upset};
use crate::{
    people::{Acquaintances, Community, Day, Hiring, Meeting, PersonId, Posture, Tick, Townsfolk},
    prelude::*,
};

/// Those within this many tiles have been met.
const MEETING: i32 = 2;
/// In a larger city, people take turns to be looked for, and so appear a few tiles inside the edge.
const LOOKED_FOR: usize = 2000;
/// A step overland is several in town. More than this many at once are a jump.
const LONGEST_STRIDE: i32 = 12;

pub(crate) fn walking_systems() -> ScheduleConfigs<ScheduleSystem> {
    (settle_hiring, todays_rounds.pipe(follow_rounds), tend_doors, find_meetings.pipe(remember_meetings))
        .chain()
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Pedestrian {
    entity: Entity,
    id: &'static PersonId,
    position: &'static mut Position,
    pose: &'static mut Pose,
    path: &'static mut Path,
    person: &'static mut Townsperson,
}

/// The area in which townsfolk are entities.
fn surroundings(moment: &Moment, content: &Content) -> Area<Tile> {
    Area::around(moment.player.at.tile, content.people.reach.get())
}

fn nearby_community(moment: &Moment, economy: &dyn ReadEconomy) -> Option<Community> {
    Community::around(surroundings(moment, economy.content()), economy)
}

fn settle_hiring(moment: Res<Moment>, economy: Economy, mut hiring: ResMut<Hiring>) {
    nearby_community(&moment, &economy).into_iter().for_each(|it| hiring.settle(it.city, &economy));
}

fn todays_rounds(moment: Res<Moment>, last: Res<LastStep>, folk: Townsfolk) -> Option<Arc<Day>> {
    let (register, at) = (folk.register(), moment.player.at);
    // While days pass over a player who stands by, only the crowd is drawn, and no day need be planned.
    let is_wanted = at.floor >= Floor::CELLAR && !(moment.is_jump && last.around == Some(at));
    let community = nearby_community(&moment, register.economy).filter(|_| is_wanted)?;
    register.day(community, Tick::now(register.economy).day)
}

/// Moves everybody on. People are spawned and despawned only where their round has them, so one who is late is
/// kept until they have caught up, however far they go.
fn follow_rounds(
    In(day): In<Option<Arc<Day>>>,
    moment: Res<Moment>,
    economy: Economy,
    tiles: Res<TileMap>,
    mut last: ResMut<LastStep>,
    mut people: Query<Pedestrian>,
    mut commands: Commands,
) {
    let (player, now, content) = (moment.player.at, Tick::now(&economy).step, economy.content());
    let steps_a_day = SECONDS_PER_DAY.div_ceil(content.time.town_step_seconds.get()) as i32;
    let steps = now.wrapping_sub(last.step).rem_euclid(steps_a_day);
    (last.step, last.around) = (now, Some(player));
    let mut about: Vec<_> = people.iter_mut().collect();
    about.sort_unstable_by_key(|it| *it.id);
    let mut despawn = |it: PedestrianItem| commands.entity(it.entity).despawn();
    let Some(day) = day.as_deref() else { return about.into_iter().for_each(despawn) };

    let is_unbroken = !moment.is_jump && steps <= LONGEST_STRIDE;
    let stays = |it: &PedestrianItem| {
        is_unbroken && day.find(*it.id).is_some() && day.grounds().contains(it.position.at.tile)
    };
    about.extract_if(.., |it| !stays(it)).for_each(&mut despawn);
    for step in (now - steps + 1..=now).take_while(|_| is_unbroken) {
        Street { day, tiles: &tiles, player, step, taken: HashSet::new() }.advance(&mut about);
    }

    let area = surroundings(&moment, content);
    let is_on_round = |it: &PedestrianItem| {
        let is_in_place = |number| day.posture(number, now).at == it.position.at;
        it.person.upset.is_none() && it.path.0.is_empty() && day.find(*it.id).is_some_and(is_in_place)
    };
    about.extract_if(.., |it| !area.contains(it.position.at.tile) && is_on_round(it)).for_each(despawn);
    let turns = if is_unbroken && steps == 1 { 1 + day.people().len() / LOOKED_FOR } else { 1 };
    let strangers = day
        .people()
        .skip(now as usize % turns)
        .step_by(turns)
        .filter(|(_, id)| about.binary_search_by_key(id, |it| *it.id).is_err());
    let scope = day.scope(area);
    let newcomers = strangers.filter_map(|(number, id)| {
        Some(TownspersonRecord::new(id, day.seen(number, now, &scope, |_| true)?))
    });
    commands.spawn_batch(newcomers.collect::<Vec<_>>());
}

/// A door stands open while somebody is in it. One that was found open is left so.
fn tend_doors(
    moment: Res<Moment>,
    people: Query<(&Position, &Townsperson)>,
    mut tiles: ResMut<TileMap>,
    mut last: ResMut<LastStep>,
) {
    let is_in_use = |door: &Spot| *door == moment.player.at || people.iter().any(|(it, _)| it.at == *door);
    for door in last.held_open.extract_if(.., |door| !is_in_use(door)) {
        tiles.doors.open.remove(&door);
    }
    for (position, _) in people.iter().filter(|(_, person)| person.has_moved) {
        if tiles.is_shut(position.at) {
            tiles.doors.open.insert(position.at);
            last.held_open.insert(position.at);
        }
    }
}

fn find_meetings(
    moment: Res<Moment>,
    people: Query<(&PersonId, &Position)>,
    folk: Townsfolk,
) -> Vec<Meeting> {
    let player = moment.player.at;
    let near =
        people.iter().filter(|(_, it)| it.at.floor == player.floor && it.at.steps_to(player) <= MEETING);
    near.filter_map(|(&id, _)| folk.register().meet(id)).collect()
}

fn remember_meetings(In(meetings): In<Vec<Meeting>>, mut met: ResMut<Acquaintances>) {
    for meeting in meetings {
        met.remember(meeting);
    }
}

struct Street<'a> {
    day: &'a Day,
    tiles: &'a TileMap,
    player: Spot,
    step: i32,
    /// Where somebody will be when this step is over.
    taken: HashSet<Spot>,
}

/// What somebody means to do in a step.
struct Wish {
    posture: Posture,
    /// Where they mean to be a step later.
    then: Spot,
}

impl Street<'_> {
    /// Those who stay keep their squares, and those who go leave theirs, so two can pass in a doorway.
    fn advance(mut self, about: &mut [PedestrianItem]) {
        let wishes: Vec<_> = about.iter_mut().map(|it| self.wish(it)).collect();
        let stays = |it: &PedestrianItem, wish: &Option<Wish>| {
            wish.as_ref()
                .is_none_or(|wish| wish.posture.at == it.position.at && it.position.at != self.player)
        };
        let staying: HashSet<_> = (about.iter().zip(&wishes))
            .filter(|(it, wish)| stays(it, wish))
            .map(|(it, _)| it.position.at)
            .chain([self.player])
            .collect();
        self.taken.clone_from(&staying);
        for (it, wish) in about.iter_mut().zip(wishes) {
            it.person.has_moved = false;
            wish.into_iter().for_each(|wish| self.grant(it, wish, &staying));
        }
    }

    fn wish(&self, it: &mut PedestrianItem) -> Option<Wish> {
        let (day, number) = (self.day, self.day.find(*it.id)?);
        let posture = |lag: u16, ahead: i32| day.posture(number, self.step - i32::from(lag) + ahead);
        if let Some(Upset::Detained(left) | Upset::OutCold(left)) = &mut it.person.upset
            && *left > 0
        {
            *left -= 1;
            it.person.lag = it.person.lag.saturating_add(1);
            return None;
        }
        if it.person.is_out_cold() {
            it.person.lag = 0;
        }
        it.person.upset = None;
        // Time is made up wherever they would have stood still.
        while it.person.lag > 0
            && it.path.0.is_empty()
            && posture(it.person.lag, 0).at == posture(it.person.lag, 1).at
        {
            it.person.lag -= 1;
        }
        let (last, next) = (posture(it.person.lag, -1), posture(it.person.lag, 0));
        let is_next = it.position.at == next.at
            || it.position.at == last.at && last.at.steps_to(next.at) == 1
            || self.tiles.moves(it.position.at, Keys::All).any(|at| at == next.at);
        if it.path.0.is_empty() && !is_next {
            // With no way back to their round, they jump to it.
            let way =
                self.tiles.find_way(it.position.at, next.at, Keys::All).unwrap_or_else(|| vec![next.at; 2]);
            it.path.0 = way.into_iter().skip(1).collect();
        }
        Some(match it.path.0.front() {
            None => Wish { posture: next, then: posture(it.person.lag, 1).at },
            Some(&at) => {
                let then = it.path.0.get(1).copied().unwrap_or(at);
                Wish { posture: Posture { at, pose: Pose::Standing, is_walking: true, ..next }, then }
            }
        })
    }

    fn grant(&mut self, it: &mut PedestrianItem, Wish { posture, then }: Wish, staying: &HashSet<Spot>) {
        let is_shared_bed = posture.pose == Pose::Abed && posture.at != self.player;
        let is_own = posture.at == it.position.at && it.position.at != self.player;
        let to = if is_own || is_shared_bed || !self.taken.contains(&posture.at) {
            posture.at
        } else if then == posture.at && it.path.0.is_empty() {
            // Their place is taken, so they stand beside it.
            let here = it.position.at;
            if self.taken.contains(&here) { self.aside(here, then).unwrap_or(posture.at) } else { here }
        } else if let Some(aside) = self.aside(it.position.at, then) {
            aside
        } else if it.person.has_waited
            || staying.contains(&posture.at)
            || self.taken.contains(&it.position.at)
        {
            posture.at
        } else {
            (it.person.has_waited, it.person.lag) = (true, it.person.lag.saturating_add(1));
            self.taken.insert(it.position.at);
            return;
        };
        if it.path.0.pop_front().is_some() && !it.path.0.is_empty() {
            it.person.lag = it.person.lag.saturating_add(1);
        }
        let heading = it.position.at.towards(to).filter(|_| posture.is_walking || to != posture.at);
        it.position.facing = heading.unwrap_or(posture.facing);
        *it.pose = if to == posture.at { posture.pose } else { Pose::Standing };
        (it.person.has_moved, it.person.has_waited) = (to != it.position.at, false);
        (it.position.at, it.person.doing) = (to, posture.doing);
        self.taken.insert(to);
    }

    /// A free square that leads on just as well.
    fn aside(&self, from: Spot, then: Spot) -> Option<Spot> {
        let mut squares = self.tiles.moves(from, Keys::None).filter(|at| !self.taken.contains(at));
        squares.find(|&at| at.is_beside(then) && self.tiles.moves(at, Keys::All).any(|next| next == then))
    }
}
