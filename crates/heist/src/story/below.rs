//! What a sidekick does in a dungeon, where there are no posts: keep up, and help unasked.

use burgage_actors::KnockOut;
use burgage_content::schema::Knack;

use super::{
    conduct::Accomplice,
    crew::Doing,
    route::{HEEL, room_round},
};
use crate::{dungeon::point_out_traps, prelude::*};

/// The steps for which a prowler is stopped by a bruiser, and by any other sidekick who can stop one.
const FELLED: u16 = 150;
const BAFFLED: u16 = 25;
/// A follower who is further behind than this is brought up at once.
const LOST: i32 = 12;

impl Accomplice<'_, '_, '_, '_> {
    pub(super) fn delve(&mut self) {
        if self.it.member.doing != Doing::Following {
            self.it.drop_orders();
        }
        self.keep_up();
        let (terms, at) = (self.terms(), self.it.position.at);
        let is_done = match self.sidekick.knack {
            Knack::Watch => {
                let name = self.stakes.script.given_name(self.it.member.who);
                return self.stakes.commands.run_system_cached_with(point_out_traps, (at, terms.reach, name));
            }
            _ if self.it.member.spent >= terms.uses => false,
            Knack::Tackle => self.stop_pursuer(FELLED, terms.reach),
            Knack::Distract | Knack::Snuff => self.stop_pursuer(BAFFLED, terms.reach),
            Knack::Unbolt => self.unbolt(HEEL).is_some(),
            Knack::Carry | Knack::Rope => false,
        };
        if is_done {
            self.it.member.spent += 1;
            self.say(&self.sidekick.remarks.done);
        }
    }

    fn keep_up(&mut self) {
        let (tiles, at, leader) = (self.turf.tiles, self.it.position.at, self.leader);
        let is_free = |spot: &Spot| *spot != leader && !self.others.contains(spot);
        let next = match at.steps_to(leader) {
            gap if at.floor != leader.floor || gap > LOST => {
                room_round(tiles, leader).into_iter().find(is_free)
            }
            gap if gap > HEEL => {
                tiles.find_way_near(at, leader, 1, Keys::None).and_then(|way| way.get(1).copied())
            }
            _ => None,
        };
        next.into_iter().for_each(|next| self.it.position.step_to(next));
    }

    fn stop_pursuer(&mut self, steps: u16, reach: i32) -> bool {
        let chasing = self
            .stakes
            .prowlers
            .iter()
            .filter(|(_, it, position)| it.is_chasing() && position.at.steps_to(self.leader) <= reach);
        let nearest = chasing
            .min_by_key(|(.., position)| (position.at.steps_to(self.leader), position.at))
            .map(|it| it.0);
        nearest.map(|entity| self.stakes.commands.trigger(KnockOut { entity, steps })).is_some()
    }
}
