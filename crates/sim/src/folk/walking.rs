//! One step of the townsfolk near the character.
//!
//! Each follows their round, and steps aside or stands back for whoever is in the way. Nobody stands back
//! twice running: where there is no way round they squeeze past, so no door or stair can jam.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use burgage_content::schema::Passage;
use burgage_grid::{Area, Floor, Spot, Tile};

use super::{Day, Folk, Posture, Tick, Townsperson, day_of, meet, muster::Hiring, townsperson::Upset};
use crate::{
    Catalog, Character, Geography, Pose, SECONDS_PER_DAY,
    ground::{Ground, Keys},
    step::Moment,
};

/// Those within this many tiles have been met.
const MEETING: i32 = 2;
/// A step overland is several in town. More than this many at once are a jump.
const LONGEST_STRIDE: i32 = 12;

pub(crate) fn go_about(world: &mut World) {
    let (at, now) = (world.resource::<Character>().at(), Tick::now(world));
    let area = Area::around(at.tile, world.resource::<Catalog>().0.people.reach.get());
    let city = world.resource::<Geography>().fields().cities_in(area).next();
    city.into_iter().for_each(|city| Hiring::settle(world, city));
    let (folk, step_seconds) =
        (world.resource::<Folk>(), world.resource::<Catalog>().0.time.town_step_seconds);
    let steps =
        now.step.wrapping_sub(folk.step).rem_euclid(SECONDS_PER_DAY.div_ceil(step_seconds.get()) as i32);
    let is_jump = world.resource::<Moment>().is_jump;
    // While days pass over a character who stands by, the crowd alone is drawn, and no day need be planned.
    let is_wanted = at.floor >= Floor::CELLAR && !(is_jump && folk.around == Some(at));
    let day = city.filter(|_| is_wanted).and_then(|city| day_of(world, city, now.day));
    Ground::with(world, |ground, world| {
        let folk = world.resource_mut::<Folk>().into_inner();
        match &day {
            Some(day) if !is_jump && steps <= LONGEST_STRIDE => {
                folk.about.retain(|it| day.find(it.id).is_some() && day.grounds().contains(it.at.tile));
                for step in now.step - steps + 1..=now.step {
                    Street { day, ground, character: at, step, taken: HashSet::new() }
                        .advance(&mut folk.about);
                }
            }
            _ => folk.about.clear(),
        }
        day.iter().for_each(|day| folk.gather(day, now.step, area));
        folk.tend_doors(ground, at);
        (folk.step, folk.around) = (now.step, Some(at));
    });
    let met =
        world.resource::<Folk>().iter().filter(|it| it.at.floor == at.floor && it.at.steps_to(at) <= MEETING);
    met.map(|person| person.id).collect::<Vec<_>>().into_iter().for_each(|id| meet(world, id));
}

impl Folk {
    /// Takes over from the crowd, and hands back to it, where the crowd has each person. So one who is late
    /// is kept until they have caught up, however far they go.
    fn gather(&mut self, day: &Day, step: i32, area: Area<Tile>) {
        self.about.retain(|person| {
            let is_on_round = || {
                let posture = day.find(person.id).map(|number| day.posture(number, step));
                person.upset.is_none()
                    && person.way.is_empty()
                    && posture.is_some_and(|it| it.at == person.at)
            };
            area.contains(person.at.tile) || !is_on_round()
        });
        let strangers = day.people().filter(|&(_, id)| self.get(id).is_none());
        let newcomers: Vec<_> = strangers
            .filter_map(|(number, id)| Some(Townsperson::new(id, day.seen(number, step, area, |_| true)?)))
            .collect();
        self.about.extend(newcomers);
        self.about.sort_by_key(|person| person.id);
    }

    /// A door stands open while somebody is in it. One that was found open is left so.
    fn tend_doors(&mut self, ground: &mut Ground, character: Spot) {
        let about = &self.about;
        self.held_open.retain(|&door| {
            let is_in_use = door == character || about.iter().any(|person| person.at == door);
            if !is_in_use {
                ground.doors.open.remove(&door);
            }
            is_in_use
        });
        for person in about.iter().filter(|person| person.has_moved) {
            if ground.passage(person.at) == Some(Passage::Door) && ground.doors.open.insert(person.at) {
                self.held_open.insert(person.at);
            }
        }
    }
}

struct Street<'a> {
    day: &'a Day,
    ground: &'a mut Ground,
    character: Spot,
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
    fn advance(mut self, about: &mut [Townsperson]) {
        let wishes: Vec<_> = about.iter_mut().map(|person| self.wish(person)).collect();
        let stays = |person: &Townsperson, wish: &Option<Wish>| {
            wish.as_ref().is_none_or(|wish| wish.posture.at == person.at && person.at != self.character)
        };
        let staying: HashSet<_> = (about.iter().zip(&wishes))
            .filter(|(person, wish)| stays(person, wish))
            .map(|(person, _)| person.at)
            .chain([self.character])
            .collect();
        self.taken.clone_from(&staying);
        for (person, wish) in about.iter_mut().zip(wishes) {
            person.has_moved = false;
            wish.into_iter().for_each(|wish| self.grant(person, wish, &staying));
        }
    }

    fn wish(&mut self, person: &mut Townsperson) -> Option<Wish> {
        let (day, number) = (self.day, self.day.find(person.id)?);
        let posture = |lag: u16, ahead: i32| day.posture(number, self.step - i32::from(lag) + ahead);
        if let Some(Upset::Detained(left) | Upset::OutCold(left)) = &mut person.upset
            && *left > 0
        {
            *left -= 1;
            person.lag = person.lag.saturating_add(1);
            return None;
        }
        if person.is_out_cold() {
            person.lag = 0;
        }
        person.upset = None;
        // Time is made up wherever they would have stood still.
        while person.lag > 0
            && person.way.is_empty()
            && posture(person.lag, 0).at == posture(person.lag, 1).at
        {
            person.lag -= 1;
        }
        let (last, next) = (posture(person.lag, -1), posture(person.lag, 0));
        let is_next = person.at == next.at
            || person.at == last.at && last.at.steps_to(next.at) == 1
            || self.ground.moves(person.at, Keys::All).any(|at| at == next.at);
        if person.way.is_empty() && !is_next {
            // With no way back, they are simply found where they should be.
            let way = self.ground.find_way(person.at, next.at, Keys::All).unwrap_or_else(|| vec![next.at; 2]);
            person.way = way.into_iter().skip(1).rev().collect();
        }
        Some(match person.way[..] {
            [] => Wish { posture: next, then: posture(person.lag, 1).at },
            [.., at] => {
                let then = person.way[person.way.len().saturating_sub(2)];
                Wish { posture: Posture { at, pose: Pose::Standing, is_walking: true, ..next }, then }
            }
        })
    }

    fn grant(&mut self, person: &mut Townsperson, Wish { posture, then }: Wish, staying: &HashSet<Spot>) {
        let is_shared_bed = posture.pose == Pose::Abed && posture.at != self.character;
        let is_own = posture.at == person.at && person.at != self.character;
        let to = if is_own || is_shared_bed || !self.taken.contains(&posture.at) {
            posture.at
        } else if then == posture.at && person.way.is_empty() {
            // Their place is taken, so they stand beside it.
            let is_clear = !self.taken.contains(&person.at);
            Some(person.at).filter(|_| is_clear).or_else(|| self.aside(person.at, then)).unwrap_or(posture.at)
        } else if let Some(aside) = self.aside(person.at, then) {
            aside
        } else if person.has_waited || staying.contains(&posture.at) || self.taken.contains(&person.at) {
            posture.at
        } else {
            (person.has_waited, person.lag) = (true, person.lag.saturating_add(1));
            self.taken.insert(person.at);
            return;
        };
        if person.way.pop().is_some() && !person.way.is_empty() {
            person.lag = person.lag.saturating_add(1);
        }
        let heading = person.at.towards(to).filter(|_| posture.is_walking || to != posture.at);
        person.facing = heading.unwrap_or(posture.facing);
        person.pose = if to == posture.at { posture.pose } else { Pose::Standing };
        (person.has_moved, person.has_waited) = (to != person.at, false);
        (person.at, person.doing) = (to, posture.doing);
        self.taken.insert(to);
    }

    /// A free square that leads on just as well.
    fn aside(&mut self, from: Spot, then: Spot) -> Option<Spot> {
        let mut squares = self.ground.moves(from, Keys::None).filter(|at| !self.taken.contains(at));
        squares.find(|&at| at.is_beside(then) && self.ground.moves(at, Keys::All).any(|next| next == then))
    }
}
