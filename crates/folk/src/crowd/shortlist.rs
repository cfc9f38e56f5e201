//! The few of a city's people who could be in view for the next moments, so that a frame need not ask them all.

use std::ops::Range;

use super::{Posture, Rounds, Walker, tick};
use crate::prelude::*;

/// The steps that a shortlist is made for, and how many must be left of them for it to be fresh.
const STEPS: (i32, i32) = (16, 6);
/// The view is widened by one part in so many of its longer side, and half of that must be left.
const MARGIN: i32 = 5;

/// What a camera sees, and when.
#[derive(Clone, Copy)]
pub struct Glance {
    area: Area<Tile>,
    step: i32,
    shows_insides: bool,
}

impl Glance {
    /// Only the hour of the moment counts.
    pub fn new(world: &World, area: Area<Tile>, days: f64, shows_insides: bool) -> Self {
        Self { area, step: tick(world, days).step, shows_insides }
    }

    fn margin(self) -> i32 {
        self.area.width.max(self.area.height) / MARGIN
    }
}

pub struct Shortlist {
    rounds: Rounds,
    area: Area<Tile>,
    steps: Range<i32>,
    has_insides: bool,
    /// By their numbers on the roll.
    people: Vec<usize>,
    /// Theirs at each of the steps, and at the one after. A frame reads these in order, where the day's are scattered.
    postures: Vec<Vec<Posture>>,
}

impl Shortlist {
    /// Also finds their ways and furnishes their rooms. That takes too long for a frame, and can be done on any thread.
    pub fn new(rounds: Rounds, glance: Glance) -> Self {
        let (day, area, steps) =
            (&rounds.0, glance.area.grown(glance.margin()), glance.step..glance.step + STEPS.0);
        let scope = day.scope(area);
        let is_seen = |&person: &usize| {
            steps.clone().any(|step| day.seen(person, step, &scope, |_| glance.shows_insides).is_some())
        };
        let people: Vec<_> = day.people().map(|(number, _)| number).filter(is_seen).collect();
        let at = |step| people.iter().map(|&person| day.posture(person, step)).collect();
        let postures = (steps.start..=steps.end).map(at).collect();
        Self { rounds, area, steps, has_insides: glance.shows_insides, people, postures }
    }

    /// Whether it will serve for a while yet. If not, the next should be begun.
    pub fn is_fresh(&self, rounds: &Rounds, glance: Glance) -> bool {
        Arc::ptr_eq(&self.rounds.0, &rounds.0)
            && self.area.encloses(glance.area.grown(glance.margin() / 2))
            && (self.steps.start..self.steps.end - STEPS.1).contains(&glance.step)
            && self.has_insides == glance.shows_insides
    }

    /// As [`Rounds::crowd`], but for those who have come into view since it was made.
    pub fn crowd(
        &self,
        world: &World,
        area: Area<Tile>,
        days: f64,
        is_opened: impl Fn(BuildingId) -> bool,
    ) -> Vec<Walker> {
        let now = tick(world, days);
        let posture = |index: usize, step: i32| {
            let known = usize::try_from(step - self.steps.start).ok().and_then(|row| self.postures.get(row));
            known.map_or_else(|| self.rounds.0.posture(self.people[index], step), |row| row[index])
        };
        let seen = self.people.iter().enumerate().filter_map(|(index, &number)| {
            let seen = Some(posture(index, now.step)).filter(|it| it.is_seen(area, &is_opened))?;
            Some((number, [seen, posture(index, now.step + 1)]))
        });
        self.rounds.walkers(world, now, seen)
    }
}
