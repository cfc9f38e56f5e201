//! What each sidekick does in a step: keeping up, following the plan, and getting out when it goes wrong.

use bevy_ecs::prelude::*;
use burgage_content::{
    Content,
    schema::{Knack, Sidekick},
};
use burgage_grid::{Floor, Spot};

use super::{
    Assignment, Band, Campaign, Cue, Duty,
    band::{Doing, Member},
    hiring::release,
    knacks,
    route::{FURTHEST, Goal, HEEL, find_route, room_round},
    script::given_name,
};
use crate::{
    Alert, Catalog, Character, Clock, Geography, Sight,
    ground::{Ground, Keys},
    guards,
    stealth::{arrest, is_alarm, is_private, is_watched, make_noise},
    step::{Moment, tell},
    wealth,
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

pub(crate) fn follow_plan(world: &mut World) {
    let (content, is_jump) = (&world.resource::<Catalog>().0.clone(), world.resource::<Moment>().is_jump);
    if is_jump {
        world.resource_mut::<Band>().ropes.clear();
    }
    for place in 0..world.resource::<Band>().members.len() {
        let mut member = world.resource::<Band>().members[place].clone();
        let sidekick = &content.sidekicks[member.who];
        let mut actor =
            Actor { leader: world.resource::<Character>().at(), member: &mut member, sidekick, content };
        match actor.member.doing {
            Doing::Jailed { until, .. } if until > world.resource::<Clock>().turn => {}
            Doing::Jailed { .. } => release(world, actor.member),
            _ if is_jump => actor.catch_up(world),
            _ => actor.act(world),
        }
        world.resource_mut::<Band>().members[place] = member;
    }
}

/// Whether a follower would go there with the character.
fn is_public(world: &World, spot: Spot) -> bool {
    spot.floor >= Floor::CELLAR && !is_private(world, spot)
}

fn is_taken(world: &World, member: &Member, spot: Spot) -> bool {
    world.resource::<Band>().at_liberty().any(|other| other.who != member.who && other.at == spot)
}

/// Puts a sidekick beside the character, or as near as they would follow.
pub(super) fn rejoin(world: &mut World, member: &mut Member) {
    let (leader, atlas) = (world.resource::<Character>().at(), world.resource::<Geography>().atlas());
    let meeting = match atlas.dungeon_nearest(leader.tile).filter(|_| leader.floor < Floor::CELLAR) {
        Some(dungeon) => atlas.dungeon(dungeon).entrance.into(),
        None if is_private(world, leader) => find_route(world, Knack::Rope, leader, Goal::Out)
            .and_then(|way| way.back().copied())
            .unwrap_or(member.at),
        None => leader,
    };
    let room = Ground::with(world, |ground, _| room_round(ground, meeting));
    let is_free = |&spot: &Spot| is_public(world, spot) && !is_taken(world, member, spot);
    member.at = room.into_iter().find(is_free).unwrap_or(meeting);
    member.route.clear();
}

struct Actor<'a> {
    member: &'a mut Member,
    sidekick: &'a Sidekick,
    /// Where the character is.
    leader: Spot,
    content: &'a Content,
}

impl Actor<'_> {
    /// After hours or a journey they are rested, and at their posts if those are near and can be loitered at.
    fn catch_up(&mut self, world: &mut World) {
        let member = &mut *self.member;
        (member.spent, member.exposed) = (0, 0);
        let post = member.orders.front().map_or(member.at, |order| order.post);
        let is_near = post.steps_to(self.leader) <= FURTHEST;
        let can_stay =
            is_near && is_public(world, post) && Ground::with(world, |ground, _| ground.is_open(post));
        if !is_near {
            member.drop_orders();
        }
        if can_stay && member.doing == Doing::Watching {
            return;
        }
        member.resume();
        match member.orders.front() {
            Some(_) if can_stay => member.at = post,
            _ => rejoin(world, member),
        }
    }

    fn act(&mut self, world: &mut World) {
        self.member.pause = self.member.pause.saturating_sub(1);
        if arrest(world).is_some() {
            self.member.drop_orders();
        }
        self.member.is_cued |= match self.member.orders.front().map(|order| order.cue) {
            Some(Cue::Prize) => world.resource::<Campaign>().has_prize(),
            Some(Cue::Alarm) => is_alarm(world),
            cue => cue == Some(Cue::AtOnce),
        };
        if self.is_in_danger(world) && self.evade(world) {
            return;
        }
        match (self.member.doing, self.member.orders.front().copied()) {
            (Doing::Performing(steps), _) => knacks::hold_audience(world, self.member, steps, self.content),
            (Doing::Watching, Some(_)) if self.member.is_cued => self.member.resume(),
            (Doing::Watching, _) => knacks::warn(world, self.member, self.leader, self.content),
            (Doing::Fleeing | Doing::Withdrawing, _) if is_private(world, self.member.at) => {
                self.walk(world, Goal::Out);
            }
            (Doing::Withdrawing, _) if is_alarm(world) => {}
            (Doing::Fleeing | Doing::Withdrawing, _) => self.member.resume(),
            (Doing::Heading | Doing::Waiting, Some(order)) => self.carry_out(world, order),
            _ => self.follow(world),
        }
    }

    /// Nobody challenges a servant, or interrupts a death scene.
    fn is_in_danger(&self, world: &World) -> bool {
        is_private(world, self.member.at)
            && self.sidekick.knack != Knack::Unbolt
            && !matches!(self.member.doing, Doing::Performing(_))
    }

    /// Says whether keeping out of the guards' hands took the whole step.
    fn evade(&mut self, world: &mut World) -> bool {
        let at = self.member.at;
        let is_seen = is_watched(world, at);
        self.member.exposed = if is_seen { self.member.exposed.saturating_add(1) } else { 0 };
        if self.member.doing == Doing::Fleeing {
            let is_held =
                is_seen && guards(world).iter().any(|it| it.at.is_beside(at) && it.alert != Alert::Stunned);
            if is_held {
                self.struggle(world);
            }
            return is_held;
        }
        if self.member.exposed >= NOTICED {
            self.member.say(world, &self.sidekick.remarks.spotted, self.content);
            make_noise(world, at, CHALLENGE);
            self.member.drop_orders();
            self.member.begin(Doing::Fleeing);
            return true;
        }
        let has_a_part =
            self.member.is_cued || self.member.orders.front().is_some_and(|it| it.cue == Cue::Alarm);
        if is_alarm(world) && !has_a_part && self.member.doing != Doing::Withdrawing {
            self.member.begin(Doing::Withdrawing);
        }
        // Somebody whose moment has come does their part first.
        is_seen && !(self.member.is_cued && self.member.doing == Doing::Waiting) && self.duck(world)
    }

    /// Steps out of view, if there is anywhere to step.
    fn duck(&mut self, world: &mut World) -> bool {
        let beside = Ground::with(world, |ground, _| ground.moves(self.member.at, Keys::None));
        let ahead = self.member.route.front().copied();
        let mut choices = ahead.into_iter().chain(beside.filter(|spot| spot.floor >= Floor::CELLAR));
        let Some(shelter) = choices.find(|&spot| !is_watched(world, spot)) else { return false };
        self.step_to(shelter);
        self.member.route.clear();
        true
    }

    fn struggle(&mut self, world: &mut World) {
        if self.sidekick.knack == Knack::Tackle && knacks::perform(world, self.member, self.content) {
            return self.member.say(world, &self.sidekick.remarks.done, self.content);
        }
        let Some(city) = wealth::city_at(world, self.member.at) else { return };
        let until = world.resource::<Clock>().turn + u32::from(self.content.story.sentence_days);
        self.member.begin(Doing::Jailed { city, until });
        let name = given_name(world, self.member.who);
        tell(
            world,
            format!("{name} is caught, and says nothing of you. You can stand bail from the journal."),
        );
    }

    fn carry_out(&mut self, world: &mut World, order: Assignment) {
        let remarks = &self.sidekick.remarks;
        if self.member.at != order.post {
            if !self.walk(world, Goal::Post(order.post)) {
                self.member.say(world, &remarks.thwarted, self.content);
                self.next_order();
            }
        } else if self.member.is_cued {
            self.do_duty(world, order);
        } else if self.member.doing == Doing::Heading {
            self.member.begin(Doing::Waiting);
            self.member.say(world, &remarks.ready, self.content);
        }
    }

    fn do_duty(&mut self, world: &mut World, order: Assignment) {
        let (remarks, knack) = (&self.sidekick.remarks, self.sidekick.knack);
        if order.duty != Duty::Knack {
            make_noise(world, order.post, if order.duty == Duty::Clatter { CLATTER } else { 0 });
            return self.next_order();
        }
        let is_done = knacks::perform(world, self.member, self.content);
        self.member.say(world, if is_done { &remarks.done } else { &remarks.thwarted }, self.content);
        // A signal that came too soon can be given again, and a porter can be loaded again.
        let can_repeat = !is_done || (knack == Knack::Carry && self.member.orders.len() == 1);
        if can_repeat && matches!(order.cue, Cue::Owl | Cue::Cat) {
            self.member.is_cued = false;
            return self.member.begin(Doing::Waiting);
        }
        self.next_order();
        match knack {
            Knack::Watch => self.member.begin(Doing::Watching),
            Knack::Distract if is_done => self.member.begin(Doing::Performing(self.sidekick.steps)),
            _ => {}
        }
    }

    fn next_order(&mut self) {
        self.member.orders.pop_front();
        self.member.is_cued = false;
        self.member.resume();
    }

    fn follow(&mut self, world: &mut World) {
        let gap = self.member.at.steps_to(self.leader);
        if is_private(world, self.member.at) {
            self.walk(world, Goal::Out);
        } else if !is_public(world, self.leader) {
            self.member.route.clear();
        } else if gap > 2 * STRAGGLING && !world.resource::<Sight>().sees(self.member.at) {
            rejoin(world, self.member);
        } else if gap > HEEL || self.member.at.floor != self.leader.floor {
            for _ in 0..1 + usize::from(gap > STRAGGLING) {
                self.member.route.clear();
                self.walk(world, Goal::Heel(self.leader));
            }
        }
        if is_taken(world, self.member, self.member.at) || self.member.at == self.leader {
            self.make_room(world);
        }
    }

    /// Steps off a tile that another of the crew is on, as near the character as may be.
    fn make_room(&mut self, world: &mut World) {
        let (at, leader) = (self.member.at, self.leader);
        let beside = Ground::with(world, |ground, _| ground.moves(at, Keys::None));
        let is_free = |&spot: &Spot| {
            spot.floor == at.floor
                && spot != leader
                && is_public(world, spot)
                && !is_taken(world, self.member, spot)
        };
        if let Some(spot) = beside.filter(is_free).min_by_key(|spot| spot.steps_to(leader)) {
            self.member.at = spot;
            self.member.route.clear();
        }
    }

    /// Takes a step on the way, or waits for a guard to look elsewhere. Says whether there is a way.
    fn walk(&mut self, world: &mut World, goal: Goal) -> bool {
        let is_open = |world: &mut World, &spot: &Spot| Ground::with(world, |ground, _| ground.is_open(spot));
        if !self.member.route.front().is_some_and(|next| is_open(world, next)) {
            if self.member.pause > 0 {
                return true;
            }
            let route = find_route(world, self.sidekick.knack, self.member.at, goal);
            self.member.pause = if route.is_some() { 0 } else { PATIENCE };
            self.member.route = route.unwrap_or_default();
        }
        let Some(&next) = self.member.route.front() else { return false };
        let is_careful = self.sidekick.knack != Knack::Unbolt && self.member.doing != Doing::Fleeing;
        let is_barred =
            is_careful && self.member.exposed == 0 && is_private(world, next) && is_watched(world, next);
        if !is_barred {
            self.member.route.pop_front();
            self.step_to(next);
        }
        true
    }

    fn step_to(&mut self, spot: Spot) {
        self.member.facing = self.member.at.towards(spot).unwrap_or(self.member.facing);
        self.member.at = spot;
    }
}
