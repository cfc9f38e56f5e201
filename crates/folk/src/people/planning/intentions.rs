//! Which round somebody keeps, and what they make of it today.

use burgage_content::schema::{Call, Round};

use std::ops::Range;

use burgage_economy::Gathering;

use super::{Planner, UNLOADING};
use crate::{
    people::{Job, jobs::trade_at, roll::Member},
    prelude::*,
};

/// How much of the hour of a call is habit. The rest changes from day to day.
const HABIT: f32 = 0.7;

const MARKET_HOURS: Range<f32> = 7.0..15.0;
const FEAST_HOURS: Range<f32> = 6.0..20.0;

impl<'a> Planner<'a> {
    pub(super) fn goes_to_the_gathering(&self, member: &Member) -> bool {
        self.agenda.gathering.is_some_and(|it| it == Gathering::Feast || member.job.workplace().is_none())
    }

    /// The chance that a market day or a feast takes somebody from what they would have done at an hour.
    fn pull_of_the_square(&self, member: &Member, doing: Doing, hour: f32) -> f32 {
        let rules = &self.content.people;
        match (self.agenda.gathering, doing) {
            (Some(Gathering::Market), Doing::Home | Doing::Chat | Doing::Tavern)
                if self.goes_to_the_gathering(member) && MARKET_HOURS.contains(&hour) =>
            {
                rules.drawn_by_market.get()
            }
            (Some(Gathering::Feast), _) if doing != Doing::Sleep && FEAST_HOURS.contains(&hour) => {
                rules.drawn_by_feast.get()
            }
            _ => 0.0,
        }
    }

    fn round_of(&self, member: &Member) -> &'a Round {
        let (content, common) = (self.content, &self.content.people.rounds);
        let any = |rounds: &[Id<Round>]| rounds[member.seed.branch("round").below(rounds.len())];
        &content.rounds[match member.job {
            Job::Post(id, post) => {
                self.agenda.buildings.town.building(id).map_or(any(&common.seeking), |building| {
                    let rounds = &trade_at(building.kind, content).rounds;
                    rounds[usize::from(post) % rounds.len()]
                })
            }
            Job::Builder(_) => any(&common.builder),
            Job::Seeking => any(&common.seeking),
            Job::Housekeeping => any(&common.housekeeping),
            Job::Retired | Job::Owner => any(&common.retired),
            Job::Child if member.age < content.people.infancy => any(&common.infant),
            Job::Child => any(&common.child),
        }]
    }

    /// What somebody means to do today, and the step by which they mean to be there.
    pub(super) fn intentions(&self, member: &Member, unloading: Option<f32>) -> Vec<(i32, Doing)> {
        let (habit, whim) = (member.seed.branch("habit"), member.seed.with(self.day as u64));
        let shut_in = if self.agenda.has_plague { self.content.people.shut_in_by_plague.get() } else { 0.0 };
        let intention = |(Call(hours, choices), number): (&Call, u64)| {
            let (habit, whim) = (habit.with(number), whim.with(number));
            let share = HABIT * habit.unit() + (1.0 - HABIT) * whim.unit();
            let mut weighted =
                choices.iter().flat_map(|&(it, weight)| std::iter::repeat_n(it, weight.get().into()));
            let hour = hours.least + share * (hours.most - hours.least);
            let is_drawn = |doing| whim.with(2).unit() < self.pull_of_the_square(member, doing, hour);
            // Nobody goes all the way home between two spells of work.
            let is_soaked = (member.job.workplace().is_none() || hour > MARKET_HOURS.end)
                && self.agenda.is_wet[hour as usize % 24]
                && whim.with(1).unit() < self.content.people.shut_in_by_rain.get();
            let doing = match weighted.nth(whim.with(0).below(weighted.clone().count())).unwrap_or_default() {
                doing if is_drawn(doing) => Doing::Market,
                doing @ (Doing::Sleep | Doing::Work) => doing,
                _ if whim.with(1).unit() < shut_in => Doing::Home,
                Doing::Chat | Doing::Market if is_soaked => Doing::Home,
                doing => doing,
            };
            (hour, doing)
        };
        let mut calls: Vec<_> = self.round_of(member).calls.iter().zip(0..).map(intention).collect();
        if let Some(hour) = unloading {
            let bedtime = calls.pop().map_or(0.0, |(bedtime, _)| bedtime);
            calls.retain(|&(earlier, _)| earlier < hour - UNLOADING.1);
            let home = hour + UNLOADING.1 + 0.4;
            calls.extend([(hour, Doing::Unload), (home, Doing::Home), (bedtime.max(home), Doing::Sleep)]);
        }
        calls.into_iter().map(|(hour, doing)| (self.step_at(hour), doing)).collect()
    }
}
