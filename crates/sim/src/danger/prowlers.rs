//! Prowlers: their habits, and how they notice, chase, strike and give up. None uses stairs or passes a lock.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use burgage_atlas::compass;
use burgage_content::{
    Content, Id,
    schema::{Attribute, Habit, Passage, Prowler, Trap},
};
use burgage_grid::{Coord, Dir, Seed, Spot, Tile};
use pathfinding::prelude::{astar, bfs_reach};
use serde::{Deserialize, Serialize};

use super::{Dangers, Delve, senses::Quarry, traps, wounds};
use crate::{
    Catalog, Character, Dress, Figure, Pose, Sight, Who,
    ground::{Ground, Keys},
    step::tell,
    things::can_reach,
    words::{capitalised, counted},
};

/// A move costs this much, and a prowler's pace is what it earns in a step.
const STRIDE: u8 = 10;
const STROLL: u8 = 5;
const PRYING: u8 = 7;
/// In steps: the pause at each end of a round, after a blow, on waking, and for each wound or hold of a trap.
const PAUSE: u8 = 5;
const RECOIL: u8 = 4;
const WAKING: u8 = 2;
const DAZE: u8 = 12;
/// A round stays among this many tiles nearest to home, and this far from any stairs.
const TERRITORY: usize = 320;
const FROM_STAIRS: i32 = 4;
/// It is heard from this many tiles away, and two more for each rank of hearing.
const EARSHOT: i32 = 3;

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

/// The moves on its own level that a kind can make.
fn moves(ground: &mut Ground, kind: &Prowler, from: Spot) -> Vec<Spot> {
    let mut moves: Vec<_> = ground.moves(from, Keys::None).filter(|to| to.floor == from.floor).collect();
    moves.retain(|&to| kind.opens_doors || !is_shut(ground, to));
    moves
}

fn is_shut(ground: &mut Ground, at: Spot) -> bool {
    ground.passage(at) == Some(Passage::Door) && !ground.doors.open.contains(&at)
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
        let mut round = vec![home];
        if rules.habit == Habit::Rounds {
            let onward =
                |&here: &Spot| moves(ground, rules, here).into_iter().filter(|to| !shunned.contains(to));
            let mut range: Vec<_> = bfs_reach(home, onward).take(TERRITORY).collect();
            let is_stair = |at: &Spot| ground.passage(*at).is_some_and(|passage| passage != Passage::Door);
            let stairs: Vec<_> = range.iter().copied().filter(is_stair).collect();
            range.retain(|&at| {
                ground.passage(at).is_none() && stairs.iter().all(|stair| stair.steps_to(at) > FROM_STAIRS)
            });
            for _ in 0..2 {
                let remoteness = |at: &&Spot| round.iter().map(|other| other.steps_to(**at)).min();
                round.extend(range.iter().max_by_key(remoteness).copied());
            }
        }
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

    /// A first glimpse only stops it, which gives the character one step in which to get out of sight.
    fn heed(&mut self, ground: &mut Ground, world: &World, hunt: &Hunt) -> Option<Upshot<'static>> {
        let (was, kind) = (self.vigilance, &hunt.content.prowlers[self.kind]);
        if was == Vigilance::Stunned {
            return None;
        }
        let sees = self.sees(ground, hunt.content, &hunt.quarry);
        let had_seen = std::mem::replace(&mut self.has_seen, sees);
        let Some(trail) = sees.then_some(hunt.quarry.at).or_else(|| self.hears(ground, world, hunt.content))
        else {
            return self.lose_interest();
        };
        // What is blind hunts by ear.
        let is_sure =
            (sees && had_seen) || (kind.sight == 0 && was == Vigilance::Wary && trail == hunt.quarry.at);
        (self.trail, self.patience) = (trail, kind.patience);
        self.facing = self.at.towards(trail).unwrap_or(self.facing);
        match was {
            Vigilance::Wary if is_sure => {
                self.vigilance = Vigilance::Chasing;
                Some(Upshot::Noticed)
            }
            Vigilance::Asleep | Vigilance::Calm => {
                (self.vigilance, self.rest) =
                    (Vigilance::Wary, if was == Vigilance::Asleep { WAKING } else { 1 });
                Some(Upshot::Stirred)
            }
            _ => None,
        }
    }

    fn lose_interest(&mut self) -> Option<Upshot<'static>> {
        // A noise is worth walking all the way to.
        let is_on_its_way = self.vigilance == Vigilance::Wary && !self.at.is_beside(self.trail);
        if !matches!(self.vigilance, Vigilance::Wary | Vigilance::Chasing) || is_on_its_way {
            return None;
        }
        self.patience = self.patience.saturating_sub(1);
        let was = self.vigilance;
        if self.patience == 0 {
            self.vigilance = Vigilance::Calm;
        }
        (self.patience == 0 && was == Vigilance::Chasing).then_some(Upshot::GaveUp)
    }

    fn go<'a>(&mut self, ground: &mut Ground, hunt: &mut Hunt<'a>) -> Option<Upshot<'a>> {
        let kind = &hunt.content.prowlers[self.kind];
        if self.rest > 0 {
            self.rest -= 1;
            return None;
        }
        let pace = match self.vigilance {
            Vigilance::Asleep => return None,
            Vigilance::Stunned => {
                self.vigilance = Vigilance::Calm;
                return None;
            }
            Vigilance::Chasing if self.has_seen && can_reach(ground, self.at, hunt.quarry.at) => {
                self.rest = RECOIL;
                return Some(Upshot::Struck);
            }
            Vigilance::Calm => STROLL,
            Vigilance::Wary => PRYING.min(kind.pace),
            Vigilance::Chasing => kind.pace,
        };
        self.stride = self.stride.saturating_add(pace);
        while self.stride >= STRIDE {
            self.stride -= STRIDE;
            if let Some(trap) = self.advance(ground, hunt) {
                return Some(Upshot::Trapped(trap));
            }
        }
        None
    }

    /// Makes one move towards its goal, or else looks about. Gives the trap that it runs into.
    fn advance<'a>(&mut self, ground: &mut Ground, hunt: &mut Hunt<'a>) -> Option<&'a Trap> {
        let is_calm = self.vigilance == Vigilance::Calm;
        let goal = if is_calm { self.round.first().copied().unwrap_or(self.at) } else { self.trail };
        let Some(next) = self.next_move(ground, hunt, goal) else {
            self.look_about(hunt.content, goal);
            return None;
        };
        self.facing = self.at.towards(next).unwrap_or(self.facing);
        if is_shut(ground, next) {
            ground.doors.open.insert(next);
            self.rest = 1;
        } else if next != hunt.quarry.at && hunt.taken.insert(next) {
            hunt.taken.remove(&std::mem::replace(&mut self.at, next));
        } else if is_calm {
            // Two that meet in a passage both turn back.
            self.take_next_leg();
        }
        let (_, trap) = hunt.traps.swap_remove(hunt.traps.iter().position(|&(at, _)| at == self.at)?);
        let daze = DAZE.saturating_mul(trap.wounds.saturating_add(trap.holds.div_ceil(3)));
        (self.vigilance, self.rest, self.stride, self.has_seen) =
            (Vigilance::Stunned, daze.max(RECOIL), 0, false);
        Some(trap)
    }

    /// It knows where the traps are, and forgets them only in a chase.
    fn next_move(&self, ground: &mut Ground, hunt: &Hunt, goal: Spot) -> Option<Spot> {
        let kind = &hunt.content.prowlers[self.kind];
        let is_safe =
            |to: &Spot| self.vigilance == Vigilance::Chasing || hunt.traps.iter().all(|(at, _)| at != to);
        let cost =
            |from: Spot, to: Spot| if from.towards(to).is_some_and(Dir::is_diagonal) { 14 } else { 10 };
        let near = i32::from(self.vigilance == Vigilance::Wary || !ground.is_open(goal));
        let onward = |&here: &Spot| {
            moves(ground, kind, here).into_iter().filter(is_safe).map(move |to| (to, cost(here, to)))
        };
        let (way, _) = astar(
            &self.at,
            onward,
            |here| 10 * (here.steps_to(goal) - near).max(0),
            |here| here.steps_to(goal) <= near,
        )?;
        way.get(1).copied()
    }

    /// It has got where it was going, or cannot.
    fn look_about(&mut self, content: &Content, goal: Spot) {
        match (self.vigilance, content.prowlers[self.kind].habit) {
            (Vigilance::Calm, Habit::Sleeps) => self.vigilance = Vigilance::Asleep,
            (Vigilance::Calm, _) => {
                self.take_next_leg();
                self.rest = PAUSE;
            }
            _ if !self.at.is_beside(goal) => self.trail = self.at,
            _ => {}
        }
        if !self.has_seen {
            self.facing = self.facing.turned(2);
        }
    }

    fn take_next_leg(&mut self) {
        let first = self.round.len().min(1);
        self.round.rotate_left(first);
    }

    /// Tells the character of it when it comes within earshot, and what to make of it when they first see one.
    fn betray_itself(&mut self, world: &mut World, delve: &Delve, content: &Content) {
        let (kind, distance) = (&content.prowlers[self.kind], self.at.tile.distance(delve.at.tile) as i32);
        let earshot = EARSHOT + 2 * i32::from(world.resource::<Character>().persona.rank(Attribute::Hearing));
        let was_heard = self.is_heard;
        // It has to go well away before it is news again.
        self.is_heard = distance <= earshot + if was_heard { EARSHOT } else { 0 };
        if !world.resource::<Sight>().sees(self.at) {
            if self.is_heard && !was_heard {
                tell(world, format!("{} to the {}.", kind.sound, compass(delve.at.tile, self.at.tile)));
            }
        } else if world.resource_mut::<Dangers>().met.insert(self.kind) {
            tell(
                world,
                format!("{}. {}", capitalised(&counted(1, &content.details[kind.detail].name)), kind.advice),
            );
        }
    }

    fn report(&self, world: &mut World, upshot: Upshot, content: &Content) {
        let kind = &content.prowlers[self.kind];
        let name = &content.details[kind.detail].name;
        match upshot {
            Upshot::Noticed => {
                // Nobody wants to be caught for having forgotten to stand up.
                crate::stealth::stand_up(world);
                tell(world, kind.notices.clone());
            }
            Upshot::Stirred if self.is_heard => tell(world, format!("The {name} has sensed something.")),
            Upshot::GaveUp if self.is_heard => tell(world, format!("The {name} gives up the hunt.")),
            Upshot::Stirred | Upshot::GaveUp => {}
            Upshot::Struck => {
                tell(world, kind.strikes.clone());
                wounds::hurt(world, kind.wounds, content);
            }
            Upshot::Trapped(trap) => {
                traps::use_up(world, self.at);
                tell(world, format!("The {name} blunders into the {}.", content.details[trap.detail].name));
            }
        }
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
