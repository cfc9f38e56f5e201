//! The people whom the character has met, who are the only ones that a save names.

use bevy_ecs::prelude::*;
use burgage_language::Name;
use serde::{Deserialize, Serialize};

use super::{Folk, Job, PersonId, muster::roll_of, person::names};
use crate::{Catalog, Cities, Clock, city::Coffers, view::city_view};

/// The days before a picked pocket has coin in it again.
const REFILLS: u32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Acquaintance {
    pub(super) names: [Name; 2],
    /// As it was when they were last met.
    pub(super) job: Job,
    /// The turns on which they were last wronged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) robbed: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) struck: Option<u32>,
}

/// From now on they keep their name, their place on the roll and, while it lasts, their post.
pub(crate) fn meet(world: &mut World, id: PersonId) {
    let Some((roll, view)) = roll_of(world, id.city).zip(city_view(world, id.city)) else { return };
    let Some(member) = roll.get(id) else { return };
    let (names, job) = (names(world, member, &view), member.job);
    let met = &mut world.resource_mut::<Folk>().into_inner().met;
    met.entry(id).or_insert(Acquaintance { names, job, robbed: None, struck: None }).job = job;
}

/// The coin that somebody carries, which is part of their town's purse.
pub(crate) fn pocket(world: &World, id: PersonId) -> u64 {
    let carried = || {
        let (roll, view) = (roll_of(world, id.city)?, city_view(world, id.city)?);
        let (member, turn) = (roll.get(id)?, world.resource::<Clock>().turn);
        let robbed = world.resource::<Folk>().met.get(&id).and_then(|known| known.robbed);
        let home = member.home.and_then(|home| view.fabric.town.building(home));
        let means = match member.job {
            _ if robbed.is_some_and(|then| turn.saturating_sub(then) < REFILLS) => 0.0,
            Job::Child => 0.0,
            Job::Seeking => 0.3,
            Job::Post(_, 0) => 2.0,
            Job::Owner => 6.0,
            _ => 1.0,
        } * (1.0 + home.map_or(0.0, |home| f32::from(home.wealth)) / 2.0);
        let share = view.coffers.purse as f32 / roll.members.len() as f32;
        let usual = share * world.resource::<Catalog>().0.people.carried.get() * means;
        Some(((usual * (0.5 + member.seed.with(turn.into()).unit())).ceil() as u64).min(view.coffers.purse))
    };
    carried().unwrap_or(0)
}

/// Takes their coin out of the town's purse. The caller must put it somewhere that the ledger counts.
pub(crate) fn pick_pocket(world: &mut World, id: PersonId) -> u64 {
    let (coin, turn) = (pocket(world, id), world.resource::<Clock>().turn);
    let Some(city) = world.resource::<Cities>().get(id.city).filter(|_| coin > 0) else { return 0 };
    meet(world, id);
    world.resource_mut::<Folk>().met.entry(id).and_modify(|known| known.robbed = Some(turn));
    world.get_mut::<Coffers>(city).expect("a city has all of its components").purse -= coin;
    coin
}
