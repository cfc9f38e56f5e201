//! The sidekicks who have been hired, and those who wait to be.

use std::collections::{BTreeSet, VecDeque};

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{Payoff, Sidekick},
};
use burgage_grid::{Dir, Spot};
use serde::{Deserialize, Serialize};

use super::{
    Assignment, Hitch, Rope, Script, Speaker, portrait,
    script::{Blanks, given_name},
};
use crate::{Figure, Pose, Who, character::position, stealth::is_private, step::tell};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Band {
    pub(super) members: Vec<Member>,
    /// Everybody who has ever been hired.
    pub(super) met: BTreeSet<Id<Sidekick>>,
    /// The town that the character is in, and where those for hire stand in it.
    pub(super) town: Option<CityId>,
    pub(super) recruits: Vec<(Id<Sidekick>, Spot)>,
    pub(super) ropes: Vec<Rope>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) who: Id<Sidekick>,
    pub(super) at: Spot,
    pub(super) facing: Dir,
    pub(super) doing: Doing,
    /// What is left of their part in the plan.
    pub(super) orders: VecDeque<Assignment>,
    /// Whether the signal for the first of those has been given.
    pub(super) is_cued: bool,
    pub(super) route: VecDeque<Spot>,
    /// Steps until they next look for a way, or give a warning.
    pub(super) pause: u16,
    /// For how many steps on end a guard has had them in view.
    pub(super) exposed: u8,
    /// How often they have used their knack since they last rested.
    pub(super) spent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Doing {
    /// With the character, or waiting for them outside.
    Following,
    Heading,
    Waiting,
    Watching,
    /// For so many more steps.
    Performing(u16),
    /// Out of guarded ground until an alarm is over.
    Withdrawing,
    Fleeing,
    Jailed {
        city: CityId,
        until: u32,
    },
}

impl Member {
    pub(super) fn new(who: Id<Sidekick>, at: Spot) -> Self {
        let (orders, route) = Default::default();
        let (facing, doing) = (Dir::South, Doing::Following);
        Self { who, at, facing, doing, orders, is_cued: false, route, pause: 0, exposed: 0, spent: 0 }
    }

    pub(super) fn is_jailed(&self) -> bool {
        matches!(self.doing, Doing::Jailed { .. })
    }

    pub(super) fn begin(&mut self, doing: Doing) {
        (self.doing, self.pause) = (doing, 0);
        self.route.clear();
    }

    /// Goes on to the first order that is left, or back to the character.
    pub(super) fn resume(&mut self) {
        self.begin(if self.orders.is_empty() { Doing::Following } else { Doing::Heading });
    }

    pub(super) fn drop_orders(&mut self) {
        self.orders.clear();
        self.is_cued = false;
        if !self.is_jailed() {
            self.resume();
        }
    }

    pub(super) fn say(&self, world: &mut World, remark: &str, content: &Content) {
        let remark = Blanks::of(world, content).fill(remark);
        tell(world, format!("{}: \"{remark}\"", given_name(world, self.who)));
    }
}

impl Band {
    pub(super) fn at_liberty(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.is_jailed())
    }

    /// The job is over.
    pub(super) fn stand_down(&mut self) {
        self.ropes.clear();
        for member in &mut self.members {
            member.drop_orders();
            member.spent = 0;
        }
    }

    pub(super) fn cities(&self) -> impl Iterator<Item = CityId> {
        let jails = self.members.iter().filter_map(|member| match member.doing {
            Doing::Jailed { city, .. } => Some(city),
            _ => None,
        });
        jails.chain(self.town)
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let members = self.members.iter().flat_map(|member| {
            member
                .orders
                .iter()
                .map(|order| order.post)
                .chain(member.route.iter().copied())
                .chain([member.at])
        });
        let ropes = self.ropes.iter().flat_map(|rope| [rope.foot, rope.head]);
        members.chain(ropes).chain(self.recruits.iter().map(|&(_, at)| at))
    }
}

/// Their place in the band.
pub(super) fn find(world: &World, who: Id<Sidekick>) -> Result<usize, Hitch> {
    let place = world.resource::<Band>().members.iter().position(|member| member.who == who);
    place.ok_or_else(|| Hitch::NotInCrew(given_name(world, who)))
}

/// A sidekick's figures, as their finished threads have left them.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) cut: u8,
    pub(super) reach: i32,
    pub(super) uses: u8,
}

impl Terms {
    pub(super) fn of(world: &World, who: Id<Sidekick>, content: &Content) -> Self {
        let sidekick = &content.sidekicks[who];
        let first = Self { cut: sidekick.cut, reach: sidekick.reach.into(), uses: 1 };
        world.resource::<Script>().payoffs(who, content).fold(first, |terms, payoff| match payoff {
            Payoff::Mastery => Self { reach: first.reach * 3 / 2, uses: 2, ..terms },
            Payoff::Discount(points) => Self { cut: terms.cut.saturating_sub(points), ..terms },
        })
    }
}

pub(crate) fn figures(world: &World) -> Vec<Figure> {
    let figure = |who, at, facing, pose| {
        let likeness = portrait(world, Speaker::Sidekick(who));
        Figure {
            who: Who::Sidekick(who),
            at,
            facing,
            dress: likeness.dress,
            look: likeness.look,
            holding: None,
            pose,
        }
    };
    let (band, here) = (world.resource::<Band>(), position(world).ok());
    let members = band.at_liberty().map(|member| {
        let pose = match member.doing {
            Doing::Performing(_) => Pose::Lying,
            Doing::Fleeing => Pose::Standing,
            Doing::Waiting | Doing::Watching => Pose::Crouching,
            _ if is_private(world, member.at) => Pose::Crouching,
            _ => Pose::Standing,
        };
        figure(member.who, member.at, member.facing, pose)
    });
    let recruits = band.recruits.iter().map(|&(who, at)| {
        figure(who, at, here.and_then(|here| at.towards(here)).unwrap_or(Dir::South), Pose::Standing)
    });
    members.chain(recruits).collect()
}
