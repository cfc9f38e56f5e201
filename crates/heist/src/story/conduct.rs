//! What each sidekick does in a step: keeping up, following the plan, and getting out when it goes wrong.

use bevy_ecs::{query::ReleaseStateQueryData, system::SystemParam};
use burgage_actors::Lantern;
use burgage_content::schema::Knack;

use super::{
    campaign::Campaign,
    crew::{Crew, Doing, MemberMut, MemberMutItem},
    haul::Haul,
    route::{FURTHEST, Goal, HEEL, Turf},
    script::{Blanks, Script},
    villain::Villainy,
};
use crate::{
    action::{Assignment, Cue, Duty},
    character::{Character, Thief, city_at},
    dungeon::Prowling,
    guards::{Guard, GuardRef, GuardRefItem, Watch, by_id},
    notices::Notices,
    prelude::*,
    sight::Sight,
};

/// A guard makes a sidekick out after this many steps in view.
const NOTICED: u8 = 5;
/// How far a dropped pot, and a guard's challenge, are heard.
const CLATTER: u8 = 9;
const CHALLENGE: u8 = 8;
/// A follower this far behind hurries, and one twice as far and out of sight takes a short cut.
const STRAGGLING: i32 = 6;
/// The steps before somebody who found no way looks again.
const PATIENCE: u16 = 12;

/// What a sidekick's step reads of the story, and what it can change besides the sidekick.
#[derive(SystemParam)]
pub(crate) struct Stakes<'w, 's> {
    thief: Res<'w, Thief>,
    sight: Res<'w, Sight>,
    villainy: Res<'w, Villainy>,
    pub(super) script: Res<'w, Script>,
    pub(super) character: ResMut<'w, Character>,
    pub(super) campaign: ResMut<'w, Campaign>,
    pub(super) haul: ResMut<'w, Haul>,
    pub(super) crew: ResMut<'w, Crew>,
    pub(super) notices: ResMut<'w, Notices>,
    noises: ResMut<'w, Noises>,
    pub(super) prowlers: Query<'w, 's, (Entity, &'static Prowling, &'static Position)>,
    pub(super) commands: Commands<'w, 's>,
}

/// One sidekick during their step.
pub(super) struct Accomplice<'a, 'g, 'w, 's> {
    pub(super) it: MemberMutItem<'a, 'static>,
    pub(super) sidekick: &'a Sidekick,
    /// Where the character is, and the rest of the crew.
    pub(super) leader: Spot,
    pub(super) others: Vec<Spot>,
    pub(super) guards: &'a [GuardRefItem<'g, 'static>],
    is_alarm: bool,
    pub(super) turf: Turf<'a>,
    pub(super) lighting: &'a Lighting<'a>,
    pub(super) content: &'a Content,
    pub(super) stakes: &'a mut Stakes<'w, 's>,
}

pub(crate) fn follow_plan(
    moment: Res<Moment>,
    watch: Res<Watch>,
    lights: Lights,
    guards: Query<GuardRef>,
    mut members: Query<MemberMut, (Without<Guard>, Without<Lantern>, Without<Prowling>)>,
    mut stakes: Stakes,
) {
    if moment.is_jump {
        stakes.crew.ropes.clear();
    }
    let mut order: Vec<_> =
        members.iter().filter(|it| !it.member.is_jailed()).map(|it| (it.member.who, it.entity)).collect();
    order.sort_unstable();
    let (lighting, guards, leader) = (&lights.lighting(), &by_id(guards), stakes.character.at());
    let (turf, content) =
        (Turf { tiles: lighting.tiles, economy: lighting.economy, watch: &watch }, lighting.tiles.content());
    for (who, entity) in order {
        let others = members.iter().filter(|it| it.entity != entity && !it.member.is_jailed());
        let others = others.map(|it| it.position.at).collect();
        let it = MemberMut::release_state(members.get_mut(entity).expect("it was just listed"));
        let (sidekick, stakes) = (&content.sidekicks[who], &mut stakes);
        let is_alarm = watch.is_alarm(guards, leader, turf.economy);
        let mut accomplice =
            Accomplice { it, sidekick, leader, others, guards, is_alarm, turf, lighting, content, stakes };
        match () {
            () if moment.is_jump => accomplice.catch_up(),
            () if leader.floor < Floor::CELLAR => accomplice.delve(),
            () if accomplice.it.position.at.floor < Floor::CELLAR => accomplice.rejoin(),
            () => accomplice.act(),
        }
    }
}

impl Accomplice<'_, '_, '_, '_> {
    /// Tells the player a sentence that begins with the sidekick's name.
    pub(super) fn tell(&mut self, rest: &str) {
        let name = self.stakes.script.given_name(self.it.member.who);
        self.stakes.notices.tell(name + rest);
    }

    pub(super) fn say(&mut self, remark: &str) {
        let Stakes { script, character, villainy, campaign, .. } = &*self.stakes;
        let remark = Blanks::new(self.turf.economy, script, Some(character), villainy, campaign).fill(remark);
        self.tell(&format!(": \"{remark}\""));
    }

    fn is_watched(&self, spot: Spot) -> bool {
        self.guards.iter().any(|guard| guard.is_watching() && self.lighting.can_see(*guard.position, spot))
    }

    fn rejoin(&mut self) {
        self.it.position.at = self.turf.beside(self.leader, &self.others).unwrap_or(self.it.position.at);
        self.it.path.0.clear();
    }

    /// After hours or a journey they are rested, and at their posts if those are near and can be loitered at.
    fn catch_up(&mut self) {
        (self.it.member.spent, self.it.member.exposed) = (0, 0);
        let post = self.it.member.orders.front().map_or(self.it.position.at, |order| order.post);
        let is_near = post.steps_to(self.leader) <= FURTHEST;
        let can_stay = is_near && self.turf.is_public(post) && self.turf.tiles.is_open(post);
        if !is_near {
            self.it.drop_orders();
        }
        if can_stay && self.it.member.doing == Doing::Watching {
            return;
        }
        self.it.resume();
        match self.it.member.orders.front() {
            Some(_) if can_stay => self.it.position.at = post,
            _ => self.rejoin(),
        }
    }

    fn act(&mut self) {
        self.it.member.pause = self.it.member.pause.saturating_sub(1);
        if self.stakes.thief.arrest.is_some() {
            self.it.drop_orders();
        }
        self.it.member.is_cued |= match self.it.member.orders.front().map(|order| order.cue) {
            Some(Cue::Prize) => self.stakes.campaign.has_prize(),
            Some(Cue::Alarm) => self.is_alarm,
            cue => cue == Some(Cue::AtOnce),
        };
        if self.is_in_danger() && self.evade() {
            return;
        }
        match (self.it.member.doing, self.it.member.orders.front().copied()) {
            (Doing::Performing(steps), _) => self.hold_audience(steps),
            (Doing::Watching, Some(_)) if self.it.member.is_cued => self.it.resume(),
            (Doing::Watching, _) => self.warn(),
            (Doing::Fleeing | Doing::Withdrawing, _) if self.turf.is_private(self.it.position.at) => {
                self.walk(Goal::Out);
            }
            (Doing::Withdrawing, _) if self.is_alarm => {}
            (Doing::Fleeing | Doing::Withdrawing, _) => self.it.resume(),
            (Doing::Heading | Doing::Waiting, Some(order)) => self.carry_out(order),
            _ => self.follow(),
        }
    }

    /// Guards do not challenge a sidekick who passes for a servant, or one who is performing for them.
    fn is_in_danger(&self) -> bool {
        self.turf.is_private(self.it.position.at)
            && self.sidekick.knack != Knack::Unbolt
            && !matches!(self.it.member.doing, Doing::Performing(_))
    }

    /// Says whether keeping out of the guards' hands took the whole step.
    fn evade(&mut self) -> bool {
        let at = self.it.position.at;
        let is_seen = self.is_watched(at);
        self.it.member.exposed = if is_seen { self.it.member.exposed.saturating_add(1) } else { 0 };
        if self.it.member.doing == Doing::Fleeing {
            let is_held =
                is_seen && self.guards.iter().any(|it| it.position.at.is_beside(at) && it.is_watching());
            if is_held {
                self.struggle();
            }
            return is_held;
        }
        if self.it.member.exposed >= NOTICED {
            self.say(&self.sidekick.remarks.spotted);
            self.stakes.noises.make(NoiseKind::Shout, at, CHALLENGE);
            self.it.drop_orders();
            self.it.begin(Doing::Fleeing);
            return true;
        }
        let has_a_part =
            self.it.member.is_cued || self.it.member.orders.front().is_some_and(|it| it.cue == Cue::Alarm);
        if self.is_alarm && !has_a_part && self.it.member.doing != Doing::Withdrawing {
            self.it.begin(Doing::Withdrawing);
        }
        // Somebody whose moment has come does their part first.
        is_seen && !(self.it.member.is_cued && self.it.member.doing == Doing::Waiting) && self.duck()
    }

    /// Steps out of view, if there is anywhere to step.
    fn duck(&mut self) -> bool {
        let beside = self.turf.tiles.moves(self.it.position.at, Keys::None);
        let ahead = self.it.path.0.front().copied();
        let mut choices = ahead.into_iter().chain(beside.filter(|spot| spot.floor >= Floor::CELLAR));
        let Some(shelter) = choices.find(|&spot| !self.is_watched(spot)) else { return false };
        self.it.position.step_to(shelter);
        self.it.path.0.clear();
        true
    }

    fn struggle(&mut self) {
        if self.sidekick.knack == Knack::Tackle && self.perform() {
            return self.say(&self.sidekick.remarks.done);
        }
        let Some(city) = city_at(self.turf.economy, self.it.position.at) else { return };
        let until = self.turf.economy.clock().turn() + u32::from(self.content.story.sentence_days);
        self.it.begin(Doing::Jailed { city, until });
        self.tell(" is caught, and says nothing of you. You can stand bail from the journal.");
    }

    fn carry_out(&mut self, order: Assignment) {
        let remarks = &self.sidekick.remarks;
        if self.it.position.at != order.post {
            if !self.walk(Goal::Post(order.post)) {
                self.say(&remarks.thwarted);
                self.next_order();
            }
        } else if self.it.member.is_cued {
            self.do_duty(order);
        } else if self.it.member.doing == Doing::Heading {
            self.it.begin(Doing::Waiting);
            self.say(&remarks.ready);
        }
    }

    fn do_duty(&mut self, order: Assignment) {
        let (remarks, knack) = (&self.sidekick.remarks, self.sidekick.knack);
        if order.duty != Duty::Knack {
            self.stakes.noises.make(
                NoiseKind::Smash,
                order.post,
                if order.duty == Duty::Clatter { CLATTER } else { 0 },
            );
            return self.next_order();
        }
        let is_done = self.perform();
        self.say(if is_done { &remarks.done } else { &remarks.thwarted });
        // A signal that came too soon can be given again, and a porter can be loaded again.
        let can_repeat = !is_done || (knack == Knack::Carry && self.it.member.orders.len() == 1);
        if can_repeat && matches!(order.cue, Cue::Owl | Cue::Cat) {
            self.it.member.is_cued = false;
            return self.it.begin(Doing::Waiting);
        }
        self.next_order();
        match knack {
            Knack::Watch => self.it.begin(Doing::Watching),
            Knack::Distract if is_done => self.it.begin(Doing::Performing(self.sidekick.steps)),
            _ => {}
        }
    }

    fn next_order(&mut self) {
        self.it.member.orders.pop_front();
        self.it.member.is_cued = false;
        self.it.resume();
    }

    fn follow(&mut self) {
        let gap = self.it.position.at.steps_to(self.leader);
        if self.turf.is_private(self.it.position.at) {
            self.walk(Goal::Out);
        } else if !self.turf.is_public(self.leader) {
            self.it.path.0.clear();
        } else if gap > 2 * STRAGGLING && !self.stakes.sight.sees(self.it.position.at) {
            self.rejoin();
        } else if gap > HEEL || self.it.position.at.floor != self.leader.floor {
            for _ in 0..1 + usize::from(gap > STRAGGLING) {
                self.it.path.0.clear();
                self.walk(Goal::Heel(self.leader));
            }
        }
        if self.others.contains(&self.it.position.at) || self.it.position.at == self.leader {
            self.make_room();
        }
    }

    /// Steps off a tile that another of the crew is on, as near the character as may be.
    fn make_room(&mut self) {
        let (at, leader) = (self.it.position.at, self.leader);
        let beside = self.turf.tiles.moves(at, Keys::None);
        let is_taken = |spot: Spot| spot == leader || self.others.contains(&spot);
        let is_free = |&spot: &Spot| spot.floor == at.floor && !is_taken(spot) && self.turf.is_public(spot);
        if let Some(spot) = beside.filter(is_free).min_by_key(|spot| spot.steps_to(leader)) {
            self.it.position.at = spot;
            self.it.path.0.clear();
        }
    }

    /// Takes a step on the way, or waits for a guard to look elsewhere. Says whether there is a way.
    fn walk(&mut self, goal: Goal) -> bool {
        if !self.it.path.0.front().is_some_and(|&next| self.turf.tiles.is_open(next)) {
            if self.it.member.pause > 0 {
                return true;
            }
            let route = self.turf.find_route(self.sidekick.knack, self.it.position.at, goal);
            self.it.member.pause = if route.is_some() { 0 } else { PATIENCE };
            self.it.path.0 = route.unwrap_or_default();
        }
        let Some(&next) = self.it.path.0.front() else { return false };
        let is_careful = self.sidekick.knack != Knack::Unbolt && self.it.member.doing != Doing::Fleeing;
        let is_barred =
            is_careful && self.it.member.exposed == 0 && self.turf.is_private(next) && self.is_watched(next);
        if !is_barred {
            self.it.path.0.pop_front();
            self.it.position.step_to(next);
        }
        true
    }
}
