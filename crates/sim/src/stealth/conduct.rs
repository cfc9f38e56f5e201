//! How a guard goes about whatever task he has, and what he takes up when it is done.

use bevy_ecs::prelude::*;
use burgage_content::schema::GuardRules;
use burgage_grid::{Area, Seed, Spot};

use super::{
    Alert, GuardId, PACE, Watch,
    guard::{Guard, Task},
    thief::{hiding_place, is_hidden},
    way::{Arrival, bearing, errand, glancing, walking},
};
use crate::{
    Catalog, Character,
    ground::{Ground, Keys},
    things::can_reach,
};

/// The eighths of a circle that a guard looks aside at each move, once he has arrived.
const ALL_ROUND: &[i32] = &[0, -2, -4, 2, 0];
const EACH_SIDE: &[i32] = &[-2, 2, 0];
const BUSY: &[i32] = &[0, 0];

/// What a guard has just done with his hands.
enum Handiwork {
    Rummaged(Spot),
    Relit(Spot),
    Roused(Spot),
}

impl Guard {
    /// Takes up a task, and plans his moves for it. One that he cannot get to, he does from where he stands.
    pub(super) fn begin(&mut self, task: Task, ground: &mut Ground) {
        self.task = task;
        self.plan.clear();
        let (goal, glances) = match task {
            Task::Round | Task::Talk | Task::Stunned { .. } => return,
            Task::Return => return self.go_back(ground),
            Task::Stare(at) => {
                self.facing = bearing(self.at, at).unwrap_or(self.facing);
                return self.plan.extend(glancing(self.at, self.facing, BUSY));
            }
            Task::Inspect(at) => (at, ALL_ROUND),
            Task::Relight(at) | Task::Shut(at) | Task::Rouse(at) => (at, BUSY),
            Task::Search { goal, .. } => (goal, EACH_SIDE),
            Task::Chase { last, .. } => (last, &[][..]),
        };
        let way = errand(ground, self.at, goal, Arrival::WithinReach).unwrap_or_default();
        let end = way.last().copied().unwrap_or(self.at);
        let facing = bearing(end, goal).unwrap_or(self.facing);
        self.plan.extend(walking(&way, facing).into_iter().chain(glancing(end, facing, glances)));
    }

    pub(super) fn search(&mut self, around: Spot, rules: &GuardRules, ground: &mut Ground) {
        self.begin(Task::Search { around, goal: around, steps: rules.search.get() as u16 }, ground);
    }

    pub(super) fn daze(&mut self, steps: i32, is_down: bool) {
        (self.task, self.suspicion) = (Task::Stunned { steps: steps as u16, is_down }, 0);
        self.plan.clear();
    }

    /// Stays as he is for one more move.
    pub(super) fn linger(&mut self) {
        self.task = if self.task == Task::Round { Task::Return } else { self.task };
        self.plan.push_front((self.at, self.facing).into());
    }

    fn go_back(&mut self, ground: &mut Ground) {
        // Another floor is further than it looks.
        let remoteness = |at: Spot| (at.floor != self.at.floor, at.steps_to(self.at));
        self.beat = (0..self.round.len()).min_by_key(|&beat| remoteness(self.round[beat].at)).unwrap_or(0);
        let beat = self.round[self.beat];
        let way = errand(ground, self.at, beat.at, Arrival::On)
            .or_else(|| ground.find_way(self.at, beat.at, Keys::All));
        self.plan.extend(walking(&way.unwrap_or_default(), beat.facing));
    }

    pub(super) fn is_running(&self, rules: &GuardRules) -> bool {
        match self.task {
            Task::Chase { .. } => true,
            Task::Search { around, .. } => {
                around.floor != self.at.floor || around.steps_to(self.at) > rules.search_reach.get()
            }
            _ => false,
        }
    }

    fn advance(&mut self, ground: &mut Ground, rules: &GuardRules, tick: u32) -> Option<Handiwork> {
        if let Task::Stunned { steps, .. } | Task::Search { steps, .. } = &mut self.task {
            *steps = steps.saturating_sub(1);
        }
        let moves = if self.is_running(rules) {
            !tick.is_multiple_of(rules.breath.get() as u32)
        } else {
            tick.is_multiple_of(PACE)
        };
        match self.task {
            Task::Stunned { steps: 0, .. } => self.search(self.at, rules, ground),
            Task::Stunned { .. } => {}
            _ if !moves => {}
            Task::Round => self.take_up(self.beat + 1),
            _ => {
                if let Some(beat) = self.plan.pop_front() {
                    (self.at, self.facing) = beat.into();
                }
                if self.plan.is_empty() {
                    return self.finish(ground, rules, Seed::default().at(self.at.tile).with(tick.into()));
                }
            }
        }
        None
    }

    fn finish(&mut self, ground: &mut Ground, rules: &GuardRules, seed: Seed) -> Option<Handiwork> {
        let (done, here) = (self.task, self.at);
        match done {
            Task::Return => self.take_up(self.beat),
            Task::Stare(at) => self.begin(Task::Inspect(at), ground),
            Task::Shut(door) => {
                ground.doors.open.remove(&door);
                self.search(door, rules, ground);
            }
            Task::Chase { scent: 1.., .. } => {}
            Task::Chase { last: at, .. } | Task::Rouse(at) => self.search(at, rules, ground),
            Task::Search { around, steps: steps @ 1.., .. } => {
                let goal = next_to_search(ground, around, rules, seed);
                self.begin(Task::Search { around, goal, steps }, ground);
            }
            _ => self.begin(Task::Return, ground),
        }
        let (work, at): (fn(Spot) -> Handiwork, _) = match done {
            Task::Inspect(at) | Task::Search { goal: at, .. } | Task::Chase { last: at, .. } => {
                (Handiwork::Rummaged, at)
            }
            Task::Relight(at) => (Handiwork::Relit, at),
            Task::Rouse(at) => (Handiwork::Roused, at),
            _ => return None,
        };
        can_reach(ground, here, at).then(|| work(at))
    }
}

/// Somewhere in sight of the last sign of the thief.
fn next_to_search(ground: &mut Ground, around: Spot, rules: &GuardRules, seed: Seed) -> Spot {
    let reach = rules.search_reach.get();
    let view = ground.view(around, reach);
    let in_view =
        Area::around(around.tile, reach).iter().filter(|&tile| view[tile]).map(|tile| tile.on(around.floor));
    let (nooks, others): (Vec<_>, Vec<_>) = in_view.partition(|&spot| hiding_place(ground, spot).is_some());
    let choices = match seed.unit() < rules.rummages.get() && !nooks.is_empty() {
        true => nooks,
        false => others.into_iter().filter(|&spot| ground.admits(spot, Keys::All)).collect(),
    };
    choices.get(seed.with(0).below(choices.len())).copied().unwrap_or(around)
}

/// Says how the character was caught, if they were.
pub(super) fn move_guards(world: &mut World) -> Option<&'static str> {
    let (content, thief) = (world.resource::<Catalog>().0.clone(), world.resource::<Character>().at());
    let (rules, is_hidden) = (&content.stealth.guards, is_hidden(world));
    Ground::with(world, |ground, world| {
        let watch = world.resource_mut::<Watch>().into_inner();
        watch.tick = watch.tick.wrapping_add(1);
        // The character has had a step in which to get away.
        let has_hold = |guard: &Guard| guard.alert() == Alert::Chasing && can_reach(ground, guard.at, thief);
        if !is_hidden && watch.on_duty().any(has_hold) {
            return Some("A guard has you by the collar.");
        }
        let on_duty = watch.guards.iter_mut().filter(|guard| guard.is_on_duty);
        let done: Vec<_> = on_duty.filter_map(|guard| guard.advance(ground, rules, watch.tick)).collect();
        for work in done {
            match work {
                Handiwork::Rummaged(at) if is_hidden && at == thief => {
                    return Some("A guard drags you out of your hiding place.");
                }
                Handiwork::Rummaged(_) => {}
                Handiwork::Relit(lamp) => drop(watch.doused.remove(&lamp)),
                Handiwork::Roused(at) => {
                    let sleepers = watch.guards.iter_mut().filter(|guard| guard.at == at && guard.is_down());
                    sleepers.for_each(|guard| guard.search(at, rules, ground));
                }
            }
        }
        None
    })
}

/// Holds a calm guard in talk. Says whether he stopped.
pub(crate) fn detain(world: &mut World, id: GuardId, towards: Spot, steps: u16) -> bool {
    let mut watch = world.resource_mut::<Watch>();
    let guard = watch.guards.get_mut(usize::from(id.0));
    let Some(guard) = guard.filter(|guard| matches!(guard.alert(), Alert::Calm | Alert::Investigating))
    else {
        return false;
    };
    (guard.task, guard.facing) = (Task::Talk, bearing(guard.at, towards).unwrap_or(guard.facing));
    guard.plan =
        std::iter::repeat_n((guard.at, guard.facing).into(), u32::from(steps).div_ceil(PACE) as usize)
            .collect();
    true
}

/// Lays a guard out, as the strongest arm would.
pub(crate) fn stun(world: &mut World, id: GuardId) {
    let steps = world.resource::<Catalog>().0.stealth.thief.stun.at(crate::Persona::HIGHEST_RANK);
    if let Some(guard) = world.resource_mut::<Watch>().guards.get_mut(usize::from(id.0)) {
        guard.daze(steps, true);
    }
}
