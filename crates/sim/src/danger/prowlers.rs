//! The prowlers of the character's level: their state, and the order of their step.

mod moving;
mod tidings;
mod vigilance;

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use burgage_content::{
    Content, Id,
    schema::{Habit, Prowler, Trap},
};
use burgage_grid::{Dir, Seed, Spot, Tile};
use serde::{Deserialize, Serialize};

use super::{Dangers, Delve, senses::Quarry};
use crate::{Catalog, Dress, Figure, Pose, Who, ground::Ground};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vigilance {
    Asleep,
    Calm,
    /// It has heard or glimpsed something, and goes to look.
    Wary,
    Chasing,
    /// A trap has caught it.
    Stunned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Prowling {
    pub(super) kind: Id<Prowler>,
    pub(super) at: Spot,
    pub(super) facing: Dir,
    pub(super) vigilance: Vigilance,
    /// Whether it saw the character in the last step, and whether they can hear it.
    pub(super) has_seen: bool,
    pub(super) is_heard: bool,
    /// The places that it goes to in turn while calm, the next one first.
    pub(super) round: Vec<Spot>,
    /// Where it last saw or heard something.
    trail: Spot,
    patience: u8,
    /// The steps until it does anything again.
    pub(super) rest: u8,
    /// What it has earned towards its next move.
    stride: u8,
}

/// What every prowler of a level goes by in one step.
struct Hunt<'a> {
    content: &'a Content,
    quarry: Quarry,
    /// Those that are set.
    traps: Vec<(Spot, &'a Trap)>,
    taken: BTreeSet<Spot>,
}

/// What comes of a prowler's step.
enum Upshot<'a> {
    Noticed,
    Stirred,
    GaveUp,
    Struck,
    Trapped(&'a Trap),
}

/// Puts the prowlers of the character's level in their homes.
pub(super) fn rouse(world: &mut World, delve: &Delve, content: &Content) {
    let kind_of = |detail| content.prowlers.iter().find(|(_, kind)| kind.detail == detail).map(|(id, _)| id);
    let homes = delve.details().filter_map(|(at, detail)| Some((at, kind_of(detail)?)));
    let shunned: Vec<_> = delve.traps(content).map(|(at, _)| at).collect();
    let prowlers = Ground::with(world, |ground, _| {
        homes.map(|(home, kind)| Prowling::new(ground, content, kind, home, &shunned)).collect()
    });
    world.resource_mut::<Dangers>().prowlers = prowlers;
}

pub(super) fn prowl(world: &mut World, delve: &Delve, content: &Content) {
    let mut prowlers = std::mem::take(&mut world.resource_mut::<Dangers>().prowlers);
    let traps =
        delve.traps(content).filter(|(at, _)| !world.resource::<Dangers>().spent.contains(at)).collect();
    let taken = prowlers.iter().map(|prowler| prowler.at).collect();
    let mut hunt = Hunt { content, quarry: Quarry::of(world, delve.at), traps, taken };
    for prowler in &mut prowlers {
        let upshots = Ground::with(world, |ground, world| {
            [prowler.heed(ground, world, &hunt), prowler.go(ground, &mut hunt)]
        });
        prowler.betray_itself(world, delve, content);
        upshots.into_iter().flatten().for_each(|upshot| prowler.report(world, upshot, content));
    }
    world.resource_mut::<Dangers>().prowlers = prowlers;
}

impl Prowling {
    pub(super) fn new(
        ground: &mut Ground,
        content: &Content,
        kind: Id<Prowler>,
        home: Spot,
        shunned: &[Spot],
    ) -> Self {
        let (rules, seed) = (&content.prowlers[kind], Seed::default().at(home.tile));
        let round = moving::plan_round(ground, rules, home, shunned);
        let vigilance = if rules.habit == Habit::Sleeps { Vigilance::Asleep } else { Vigilance::Calm };
        let facing = Dir::ALL[seed.below(8)];
        Self {
            kind,
            at: home,
            facing,
            vigilance,
            has_seen: false,
            is_heard: false,
            round,
            trail: home,
            patience: 0,
            rest: 0,
            stride: 0,
        }
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.round.iter().chain([&self.at, &self.trail]).map(|spot| spot.tile)
    }
}

pub(crate) fn figures(world: &World) -> Vec<Figure> {
    let content = &world.resource::<Catalog>().0;
    let figure = |(index, prowler): (u16, &Prowling)| Figure {
        who: Who::Prowler(prowler.at.floor, index),
        at: prowler.at,
        facing: prowler.facing,
        dress: Dress::Creature(content.prowlers[prowler.kind].detail),
        look: 0,
        holding: None,
        pose: if matches!(prowler.vigilance, Vigilance::Asleep | Vigilance::Stunned) {
            Pose::Lying
        } else {
            Pose::Standing
        },
    };
    (0..).zip(&world.resource::<Dangers>().prowlers).map(figure).collect()
}
