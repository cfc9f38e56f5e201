//! How a guard goes about whatever task he has, and what he takes up when it is done.

use burgage_actors::{Doused, KnockOut};
use burgage_content::schema::GuardRules;

use super::{
    guard::{Alert, GuardMut, GuardMutItem, PACE, Role, Task},
    law::Seize,
    paths::{Arrival, bearing, errand, glancing, walking},
    watch::Watch,
};
use crate::{
    character::{Character, Thief, hiding_place},
    prelude::*,
};

/// The eighths of a circle that a guard looks aside at each move, once he has arrived.
const ALL_ROUND: &[i32] = &[0, -2, -4, 2, 0];
const EACH_SIDE: &[i32] = &[-2, 2, 0];
const BUSY: &[i32] = &[0, 0];

impl GuardMutItem<'_, '_> {
    fn set_task(&mut self, task: Task) {
        self.guard.task = task;
        self.guard.plan.clear();
        *self.pose = self.guard.pose();
    }

    /// Takes up a task, and plans his moves for it. One that he cannot get to, he does from where he stands.
    pub(crate) fn begin(&mut self, task: Task, tiles: &TileMap) {
        self.set_task(task);
        let (goal, glances) = match task {
            Task::Round | Task::Talk | Task::Stunned { .. } => return,
            Task::Return => return self.go_back(tiles),
            Task::Stare(at) => {
                self.position.facing = bearing(self.position.at, at).unwrap_or(self.position.facing);
                return self.guard.plan.extend(glancing(self.position.at, self.position.facing, BUSY));
            }
            Task::Inspect(at) => (at, ALL_ROUND),
            Task::Relight(at) | Task::Shut(at) | Task::Rouse(at) => (at, BUSY),
            Task::Sweep(at) => (at, &BUSY[..1]),
            Task::Search { goal, .. } => (goal, EACH_SIDE),
            Task::Chase { last, .. } => (last, &[][..]),
        };
        // Unlike a guard in a hurry, one who sweeps the house finds his way to any part of it.
        let thorough = || {
            matches!(task, Task::Sweep(_))
                .then(|| tiles.find_way_near(self.position.at, goal, 1, Keys::All))?
        };
        let way =
            errand(tiles, self.position.at, goal, Arrival::WithinReach).or_else(thorough).unwrap_or_default();
        let end = way.last().copied().unwrap_or(self.position.at);
        let facing = bearing(end, goal).unwrap_or(self.position.facing);
        self.guard.plan.extend(walking(&way, facing).into_iter().chain(glancing(end, facing, glances)));
    }

    pub(crate) fn search(&mut self, around: Spot, rules: &GuardRules, tiles: &TileMap) {
        self.begin(Task::Search { around, goal: around, steps: rules.search.get() as u16 }, tiles);
    }

    pub(crate) fn daze(&mut self, steps: u16, is_down: bool) {
        self.set_task(Task::Stunned { steps, is_down });
        self.guard.suspicion = 0;
    }

    /// Stays as he is for one more move.
    pub(crate) fn linger(&mut self) {
        self.guard.task = if self.guard.task == Task::Round { Task::Return } else { self.guard.task };
        self.guard.plan.push_front(*self.position);
    }

    /// Moves on by so many beats of his round.
    fn take_up_round(&mut self, beats: usize) {
        let beat = self.guard.beat + beats;
        *self.position = self.guard.take_up(beat);
    }

    fn go_back(&mut self, tiles: &TileMap) {
        // Any beat on his own floor counts as nearer than those on another.
        let remoteness = |at: Spot| (at.floor != self.position.at.floor, at.steps_to(self.position.at));
        let nearest = (0..self.guard.round.len()).min_by_key(|&beat| remoteness(self.guard.round[beat].at));
        self.guard.beat = nearest.unwrap_or(0);
        let beat = self.guard.round[self.guard.beat];
        let way = errand(tiles, self.position.at, beat.at, Arrival::On)
            .or_else(|| tiles.find_way(self.position.at, beat.at, Keys::All));
        self.guard.plan.extend(walking(&way.unwrap_or_default(), beat.facing));
    }

    fn is_running(&self, rules: &GuardRules) -> bool {
        match self.guard.task {
            Task::Chase { .. } => true,
            Task::Sweep(at) => {
                at.floor != self.position.at.floor || at.steps_to(self.position.at) > rules.search_reach.get()
            }
            Task::Search { around, .. } => {
                around.floor != self.position.at.floor
                    || around.steps_to(self.position.at) > rules.search_reach.get()
            }
            _ => false,
        }
    }

    /// Makes his move of this step, if he has one. Gives the task that it ends, if he is within reach of its goal.
    fn advance(&mut self, tiles: &mut TileMap, rules: &GuardRules, tick: u32) -> Option<Task> {
        if let Task::Stunned { steps, .. } | Task::Search { steps, .. } = &mut self.guard.task {
            *steps = steps.saturating_sub(1);
        }
        let is_out_of_breath = tick.is_multiple_of(rules.breath.get() as u32);
        let moves = if self.is_running(rules) { !is_out_of_breath } else { tick.is_multiple_of(PACE) };
        match self.guard.task {
            Task::Stunned { steps: 0, .. } => self.search(self.position.at, rules, tiles),
            Task::Stunned { .. } => {}
            _ if !moves => {}
            Task::Round => self.take_up_round(1),
            _ => {
                if let Some(beat) = self.guard.plan.pop_front() {
                    *self.position = beat;
                }
                if self.guard.plan.is_empty() {
                    let seed = Seed::default().at(self.position.at.tile).with(tick.into());
                    return self.finish(tiles, rules, seed);
                }
            }
        }
        None
    }

    fn finish(&mut self, tiles: &mut TileMap, rules: &GuardRules, seed: Seed) -> Option<Task> {
        let (done, here) = (self.guard.task, self.position.at);
        match done {
            Task::Return => self.take_up_round(0),
            Task::Stare(at) if self.guard.role != Role::Captain => self.begin(Task::Inspect(at), tiles),
            Task::Shut(door) => {
                tiles.doors.open.remove(&door);
                self.search(door, rules, tiles);
            }
            Task::Chase { scent: 1.., .. } => {}
            Task::Chase { last: at, .. } | Task::Rouse(at) => self.search(at, rules, tiles),
            Task::Search { around, steps: steps @ 1.., .. } => {
                let goal = next_to_search(tiles, around, rules, seed);
                self.begin(Task::Search { around, goal, steps }, tiles);
            }
            _ => self.begin(Task::Return, tiles),
        }
        can_reach(tiles, here, done.goal()?).then_some(done)
    }
}

/// Somewhere in sight of the last sign of the thief.
fn next_to_search(tiles: &TileMap, around: Spot, rules: &GuardRules, seed: Seed) -> Spot {
    let reach = rules.search_reach.get();
    let view = tiles.view(around, reach);
    let in_view =
        Area::around(around.tile, reach).iter().filter(|&tile| view[tile]).map(|tile| tile.on(around.floor));
    let (nooks, others): (Vec<_>, Vec<_>) = in_view.partition(|&spot| hiding_place(tiles, spot).is_some());
    let choices = match seed.unit() < rules.rummages.get() && !nooks.is_empty() {
        true => nooks,
        false => others.into_iter().filter(|&spot| tiles.admits(spot, Keys::All)).collect(),
    };
    choices.get(seed.with(0).below(choices.len())).copied().unwrap_or(around)
}

pub(super) fn move_guards(
    mut guards: Query<GuardMut>,
    character: Res<Character>,
    thief: Res<Thief>,
    catalog: Res<Catalog>,
    mut watch: ResMut<Watch>,
    mut tiles: ResMut<TileMap>,
    mut doused: ResMut<Doused>,
    mut commands: Commands,
) {
    let (rules, quarry) = (&catalog.0.stealth.guards, character.at());
    let (is_hidden, mut guards) = (thief.is_hidden_at(quarry), Vec::from_iter(&mut guards));
    guards.sort_unstable_by_key(|it| *it.id);
    watch.tick = watch.tick.wrapping_add(1);
    // This is asked before the guards move, so that the character has a step in which to get away.
    let has_hold =
        |it: &GuardMutItem| it.guard.alert() == Alert::Chasing && can_reach(&tiles, it.position.at, quarry);
    if let Some(captor) = guards.iter().find(|it| has_hold(it) && (!is_hidden || it.guard.role == Role::Dog))
    {
        let is_dog = captor.guard.role == Role::Dog;
        return commands.trigger(Seize(if is_dog {
            "A dog holds you by the leg until its master comes."
        } else {
            "A guard has you by the collar."
        }));
    }
    let done: Vec<_> = guards.iter_mut().filter_map(|it| it.advance(&mut tiles, rules, watch.tick)).collect();
    for task in done {
        match task {
            Task::Inspect(at)
            | Task::Sweep(at)
            | Task::Search { goal: at, .. }
            | Task::Chase { last: at, .. }
                if is_hidden && at == quarry =>
            {
                return commands.trigger(Seize("A guard drags you out of your hiding place."));
            }
            Task::Relight(lamp) => drop(doused.0.remove(&lamp)),
            Task::Rouse(at) => {
                let sleepers = guards.iter_mut().filter(|it| it.position.at == at && it.guard.is_down());
                sleepers.for_each(|it| it.search(at, rules, &tiles));
            }
            _ => {}
        }
    }
}

/// Holds a calm guard in talk.
pub(super) fn detain_guard(detain: On<Detain>, mut guards: Query<GuardMut>) {
    if let Ok(mut it) = guards.get_mut(detain.entity)
        && it.guard.can_be_detained()
    {
        it.set_task(Task::Talk);
        it.position.facing = bearing(it.position.at, detain.towards).unwrap_or(it.position.facing);
        it.guard.plan.resize(u32::from(detain.steps).div_ceil(PACE) as usize, *it.position);
    }
}

pub(super) fn knock_out_guard(blow: On<KnockOut>, mut guards: Query<GuardMut>) {
    guards.get_mut(blow.entity).into_iter().for_each(|mut guard| guard.daze(blow.steps, true));
}
