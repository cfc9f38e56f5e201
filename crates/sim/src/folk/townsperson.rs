//! The townsfolk near the character, and what can be done to them.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use burgage_content::schema::Doing;
use burgage_grid::{Dir, Spot};
use serde::{Deserialize, Serialize};

use super::{PersonId, Posture, Tick, acquaintance::Acquaintance, day_of, meet, muster::Hiring};
use crate::{Changes, Clock, Figure, Pose};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Folk {
    /// In order of id, and all of one city.
    pub(super) about: Vec<Townsperson>,
    /// The step of the day that they have come to, and where the character was then.
    pub(super) step: i32,
    pub(super) around: Option<Spot>,
    /// Doors that townsfolk have opened, and will shut behind them.
    pub(super) held_open: BTreeSet<Spot>,
    pub(super) hiring: Option<Hiring>,
    #[serde(with = "burgage_grid::pairs")]
    pub(super) met: BTreeMap<PersonId, Acquaintance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Townsperson {
    pub(crate) id: PersonId,
    pub(crate) at: Spot,
    pub(crate) facing: Dir,
    pub(crate) doing: Doing,
    pub(super) pose: Pose,
    pub(super) has_moved: bool,
    /// The steps that they are behind their round.
    pub(super) lag: u16,
    /// Whether they stood back for somebody in the last step.
    pub(super) has_waited: bool,
    pub(super) upset: Option<Upset>,
    /// A way of their own, off their round, with its next square last.
    pub(super) way: Vec<Spot>,
}

/// What keeps somebody from their round, for so many steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Upset {
    Detained(u16),
    OutCold(u16),
}

impl Townsperson {
    pub(super) fn new(id: PersonId, Posture { at, facing, doing, pose, is_walking, .. }: Posture) -> Self {
        let (upset, way) = Default::default();
        Self { id, at, facing, doing, pose, has_moved: is_walking, lag: 0, has_waited: false, upset, way }
    }

    pub(crate) fn is_awake(&self) -> bool {
        !matches!(self.pose, Pose::Abed | Pose::Lying)
    }

    pub(crate) fn is_walking(&self) -> bool {
        self.has_moved
    }

    #[cfg(test)]
    pub(crate) fn is_detained(&self) -> bool {
        matches!(self.upset, Some(Upset::Detained(_)))
    }

    pub(crate) fn is_out_cold(&self) -> bool {
        matches!(self.upset, Some(Upset::OutCold(_)))
    }
}

impl Folk {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Townsperson> + Clone {
        self.about.iter()
    }

    pub(crate) fn get(&self, id: PersonId) -> Option<&Townsperson> {
        self.about.binary_search_by_key(&id, |person| person.id).ok().map(|index| &self.about[index])
    }

    /// Those awake on a spot's floor, whatever walls are between.
    pub(crate) fn near(&self, spot: Spot, reach: i32) -> impl Iterator<Item = &Townsperson> + Clone {
        self.iter()
            .filter(move |it| it.at.floor == spot.floor && it.at.steps_to(spot) <= reach && it.is_awake())
    }

    /// Whether it is fit to run with, if it came from a file.
    pub(crate) fn is_sound(&self, is_on_the_map: impl Fn(Spot) -> bool) -> bool {
        let spots = self.iter().flat_map(|person| person.way.iter().copied().chain([person.at]));
        self.about.is_sorted_by(|a, b| a.id < b.id)
            && spots.chain(self.held_open.iter().copied()).all(is_on_the_map)
    }
}

fn edit(world: &mut World, id: PersonId, change: impl FnMut(&mut Townsperson)) {
    let mut folk = world.resource_mut::<Folk>();
    folk.about
        .iter_mut()
        .find(|person| person.id == id && !person.is_out_cold())
        .into_iter()
        .for_each(change);
}

/// Wakes somebody, and keeps them where they are, turned to a spot.
pub(crate) fn detain(world: &mut World, id: PersonId, towards: Spot, steps: u16) {
    edit(world, id, |person| {
        person.upset = Some(Upset::Detained(steps));
        person.facing = person.at.towards(towards).unwrap_or(person.facing);
        person.pose = if person.is_awake() { person.pose } else { Pose::Standing };
    });
}

pub(crate) fn knock_out(world: &mut World, id: PersonId, steps: u16) {
    if world.resource::<Folk>().get(id).is_none() {
        return;
    }
    meet(world, id);
    let turn = world.resource::<Clock>().turn;
    world.resource_mut::<Folk>().met.entry(id).and_modify(|known| known.struck = Some(turn));
    edit(world, id, |person| {
        person.pose = if person.is_awake() { Pose::Lying } else { person.pose };
        (person.upset, person.has_moved, person.way) = (Some(Upset::OutCold(steps)), false, Vec::new());
    });
}

pub(crate) fn figures(world: &World) -> Vec<Figure> {
    let (folk, changes) = (world.resource::<Folk>(), world.resource::<Changes>());
    let day = folk.about.first().and_then(|first| day_of(world, first.id.city, Tick::now(world).day));
    let figure = |&Townsperson { id, at, facing, pose, lag, .. }: &Townsperson| {
        let (day, number) = (day.as_ref()?, day.as_ref()?.find(id)?);
        let posture = day.posture(number, folk.step.saturating_sub(lag.into()));
        Some(day.figure(number, &Posture { at, facing, pose, ..posture }, changes))
    };
    folk.iter().filter_map(figure).collect()
}
