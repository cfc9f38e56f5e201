//! How a prowler walks its round, chases and strikes. None uses stairs or passes a lock.

use burgage_content::{
    Content,
    schema::{Habit, Passage, Prowler, Trap},
};
use burgage_grid::{Dir, Spot};
use pathfinding::prelude::{astar, bfs_reach};

use super::{Hunt, Prowling, Upshot, Vigilance};
use crate::{
    ground::{Ground, Keys},
    things::can_reach,
};

/// A move costs this much, and a prowler's pace is what it earns in a step.
const STRIDE: u8 = 10;
const STROLL: u8 = 5;
const PRYING: u8 = 7;
/// In steps: the pause at each end of a round, after a blow, and for each wound or hold of a trap.
const PAUSE: u8 = 5;
const RECOIL: u8 = 4;
const DAZE: u8 = 12;
/// A round stays among this many tiles nearest to home, and this far from any stairs.
const TERRITORY: usize = 320;
const FROM_STAIRS: i32 = 4;

/// The places that it goes to in turn, its home first.
pub(super) fn plan_round(ground: &mut Ground, kind: &Prowler, home: Spot, shunned: &[Spot]) -> Vec<Spot> {
    let mut round = vec![home];
    if kind.habit == Habit::Rounds {
        let onward = |&here: &Spot| moves(ground, kind, here).into_iter().filter(|to| !shunned.contains(to));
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
    round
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
    pub(super) fn go<'a>(&mut self, ground: &mut Ground, hunt: &mut Hunt<'a>) -> Option<Upshot<'a>> {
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
}
