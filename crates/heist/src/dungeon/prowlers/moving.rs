//! How a prowler walks its round, chases and strikes. None uses stairs or passes a lock.

use burgage_actors::find_path;
use burgage_content::schema::{Habit, Prowler, Trap};
use pathfinding::prelude::bfs_reach;

use super::{Hunt, ProwlerMutItem, Upshot, Vigilance};
use crate::prelude::*;

/// A move costs this much, and a prowler's pace is what it earns in a step.
const STRIDE: u8 = 10;
const STROLL: u8 = 5;
const PRYING: u8 = 7;
/// In steps: the pause at each end of a round, after a blow, and for each wound or hold of a trap.
const PAUSE: u16 = 5;
const RECOIL: u16 = 4;
const DAZE: u16 = 12;
/// A round stays among this many tiles nearest to home, and this far from any stairs.
const TERRITORY: usize = 320;
const FROM_STAIRS: i32 = 4;

/// The places that it goes to in turn, its home first.
pub(super) fn plan_round(tiles: &TileMap, kind: &Prowler, home: Spot, shunned: &[Spot]) -> Vec<Spot> {
    let mut round = vec![home];
    if kind.habit == Habit::Rounds {
        let onward = |&here: &Spot| moves(tiles, kind, here).into_iter().filter(|to| !shunned.contains(to));
        let mut range: Vec<_> = bfs_reach(home, onward).take(TERRITORY).collect();
        let is_stair = |at: &Spot| tiles.passage(*at).is_some_and(|passage| passage != Passage::Door);
        let stairs: Vec<_> = range.iter().copied().filter(is_stair).collect();
        range.retain(|&at| {
            tiles.passage(at).is_none() && stairs.iter().all(|stair| stair.steps_to(at) > FROM_STAIRS)
        });
        for _ in 0..2 {
            let remoteness = |at: &&Spot| round.iter().map(|other| other.steps_to(**at)).min();
            round.extend(range.iter().max_by_key(remoteness).copied());
        }
    }
    round
}

/// The moves on its own level that a kind can make.
fn moves(tiles: &TileMap, kind: &Prowler, from: Spot) -> Vec<Spot> {
    let mut moves: Vec<_> = tiles.moves(from, Keys::None).filter(|to| to.floor == from.floor).collect();
    moves.retain(|&to| kind.opens_doors || !tiles.is_shut(to));
    moves
}

impl ProwlerMutItem<'_, '_> {
    pub(super) fn go<'a>(&mut self, tiles: &mut TileMap, hunt: &mut Hunt<'a>) -> Option<Upshot<'a>> {
        let kind = &hunt.content.prowlers[self.mind.kind];
        if self.mind.rest > 0 {
            self.mind.rest -= 1;
            return None;
        }
        let pace = match self.mind.vigilance {
            Vigilance::Asleep => return None,
            Vigilance::Stunned => {
                self.mind.vigilance = Vigilance::Calm;
                return None;
            }
            Vigilance::Chasing
                if self.mind.has_seen && can_reach(tiles, self.position.at, hunt.quarry.at) =>
            {
                self.mind.rest = RECOIL;
                return Some(Upshot::Struck);
            }
            Vigilance::Calm => STROLL,
            Vigilance::Wary => PRYING.min(kind.pace),
            Vigilance::Chasing => kind.pace,
        };
        self.mind.stride = self.mind.stride.saturating_add(pace);
        while self.mind.stride >= STRIDE {
            self.mind.stride -= STRIDE;
            if let Some(trap) = self.advance(tiles, hunt) {
                return Some(Upshot::Trapped(trap));
            }
        }
        None
    }

    /// Makes one move towards its goal, or else looks about. Gives the trap that it runs into.
    fn advance<'a>(&mut self, tiles: &mut TileMap, hunt: &mut Hunt<'a>) -> Option<&'a Trap> {
        let is_calm = self.mind.vigilance == Vigilance::Calm;
        let next_stop = self.mind.round.first().copied().unwrap_or(self.position.at);
        let goal = if is_calm { next_stop } else { self.mind.trail };
        let Some(next) = self.next_move(tiles, hunt, goal) else {
            self.look_about(hunt.content, goal);
            return None;
        };
        self.position.face(next);
        if tiles.is_shut(next) {
            tiles.doors.open.insert(next);
            self.mind.rest = 1;
        } else if next != hunt.quarry.at && hunt.taken.insert(next) {
            hunt.taken.remove(&std::mem::replace(&mut self.position.at, next));
        } else if is_calm {
            // Two that meet in a passage both turn back.
            self.take_next_leg();
        }
        let (_, trap) =
            hunt.traps.swap_remove(hunt.traps.iter().position(|&(at, _)| at == self.position.at)?);
        let daze = DAZE * u16::from(trap.wounds.saturating_add(trap.holds.div_ceil(3)));
        (self.mind.vigilance, self.mind.rest, self.mind.stride, self.mind.has_seen) =
            (Vigilance::Stunned, daze.max(RECOIL), 0, false);
        Some(trap)
    }

    /// It knows where the traps are, and forgets them only in a chase.
    fn next_move(&self, tiles: &TileMap, hunt: &Hunt, goal: Spot) -> Option<Spot> {
        let kind = &hunt.content.prowlers[self.mind.kind];
        let is_safe = |to: &Spot| {
            self.mind.vigilance == Vigilance::Chasing || hunt.traps.iter().all(|(at, _)| at != to)
        };

        let near = i32::from(self.mind.vigilance == Vigilance::Wary || !tiles.is_open(goal));
        let onward = |here| moves(tiles, kind, here).into_iter().filter(is_safe).map(|to| (to, 0));
        let way = find_path(self.position.at, (goal.tile, near), onward, |here| here.steps_to(goal) <= near)?;
        way.get(1).copied()
    }

    /// What it does once it has reached its goal, or has found no way there.
    fn look_about(&mut self, content: &Content, goal: Spot) {
        match (self.mind.vigilance, content.prowlers[self.mind.kind].habit) {
            (Vigilance::Calm, Habit::Sleeps) => self.mind.vigilance = Vigilance::Asleep,
            (Vigilance::Calm, _) => {
                self.take_next_leg();
                self.mind.rest = PAUSE;
            }
            _ if !self.position.at.is_beside(goal) => self.mind.trail = self.position.at,
            _ => {}
        }
        if !self.mind.has_seen {
            self.position.facing = self.position.facing.turned(2);
        }
    }

    fn take_next_leg(&mut self) {
        let first = self.mind.round.len().min(1);
        self.mind.round.rotate_left(first);
    }
}
