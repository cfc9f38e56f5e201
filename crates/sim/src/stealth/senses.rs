//! What guards see and hear in a step, and what it sets them doing.

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_content::{
    Content,
    schema::{Attribute, Passage},
};
use burgage_grid::{Dir, Spot};

use super::{
    Alert, Closeness, Noise, Watch,
    gaze::{longest_range, range, sees},
    guard::{CERTAIN, Guard, Task},
    is_hidden, is_wanted, law, light_at,
    muster::post_at,
    noise::{noises, sound},
    thief::{carries, rank},
    witnesses::{call_witnesses, challenge_trespass},
};
use crate::{
    Catalog, Character,
    ground::Ground,
    step::{DeedKind, Deeds, tell},
    wealth,
};

/// How bad the character's last deed would look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Innocent,
    /// A guard would want a closer look.
    Furtive,
    /// Anybody who saw it would cry out.
    Criminal,
}

pub(super) fn look_and_listen(world: &mut World) {
    let content = world.resource::<Catalog>().0.clone();
    if world.resource::<Watch>().roster.is_some() {
        let conduct = judge_deeds(world, &content);
        look_for_thief(world, conduct, &content);
        if conduct == Conduct::Criminal {
            call_witnesses(world, &content);
        } else {
            challenge_trespass(world, &content);
        }
        listen(world, &content);
        look_for_traces(world, &content);
    }
}

fn judge_deeds(world: &mut World, content: &Content) -> Conduct {
    let mut worst = Conduct::Innocent;
    for deed in world.resource::<Deeds>().0.clone() {
        worst = worst.max(match deed.kind {
            DeedKind::Took { from: PlaceId::Building(..), worth } => {
                if worth >= content.stealth.guards.missed_worth.into() && post_at(world, deed.at).is_some() {
                    world.resource_mut::<Watch>().gaps.insert(deed.at);
                }
                Conduct::Criminal
            }
            DeedKind::Tampered | DeedKind::Pilfered | DeedKind::Struck => Conduct::Criminal,
            DeedKind::Clambered | DeedKind::Doused => Conduct::Furtive,
            _ => Conduct::Innocent,
        });
    }
    worst
}

fn look_for_thief(world: &mut World, conduct: Conduct, content: &Content) {
    let (rules, at) = (&content.stealth, world.resource::<Character>().at());
    let is_trespassing = post_at(world, at).is_some();
    let is_known = world.resource::<Watch>().city().is_some_and(|city| is_wanted(world, city));
    let is_sheltered = is_known && !is_trespassing && wealth::is_sheltered(world, at);
    let is_in_the_open = !is_hidden(world) && !is_sheltered;
    let is_suspect = conduct > Conduct::Innocent || is_in_the_open && (is_trespassing || is_known);
    let range = is_suspect.then(|| range(light_at(world, at), rules));
    let cover = if carries(world, rules.tools.cloak.0) { rules.tools.cloak.1.get() } else { 1.0 };
    let rise = (rules.sight.suspicion.at(rank(world, Attribute::Quiet)) as f32 * cover).ceil() as u8;

    let mut criers = Vec::new();
    Ground::with(world, |ground, world| {
        for guard in senses(world.resource_mut::<Watch>().into_inner()) {
            let sight = range.and_then(|range| sees(ground, guard.at, guard.facing, at, range));
            let strayed =
                || guard.round.iter().all(|beat| beat.at.steps_to(guard.at) > rules.guards.leash.get());
            match (guard.task, sight) {
                (Task::Chase { .. }, _) if strayed() => guard.begin(Task::Return, ground),
                (Task::Return, Some(_)) if strayed() => {}
                (Task::Chase { .. }, Some(_)) => guard.chase(at, rules.guards.scent.get() as u16, ground),
                (Task::Chase { last, scent: scent @ 1.. }, None)
                    if is_in_the_open && last.steps_to(at) <= 2 =>
                {
                    guard.chase(at, scent - 1, ground)
                }
                (Task::Chase { last, .. }, None) => guard.task = Task::Chase { last, scent: 0 },
                (_, Some(closeness)) => {
                    let factors = [closeness == Closeness::Near, guard.alert() == Alert::Searching];
                    let rise = factors
                        .into_iter()
                        .fold(rise, |rise, holds| rise.saturating_mul(1 + u8::from(holds)));
                    let rise = if conduct == Conduct::Criminal { CERTAIN } else { rise };
                    guard.suspicion = guard.suspicion.saturating_add(rise).min(CERTAIN);
                    if guard.suspicion < CERTAIN {
                        guard.glimpse(at, ground);
                    } else {
                        guard.chase(at, rules.guards.scent.get() as u16, ground);
                        criers.push((guard.at, guard.post));
                    }
                }
                (Task::Stare(_), None) => {}
                (_, None) => {
                    // One who has lost a thief must still make them out again.
                    let most = if guard.alert() == Alert::Calm { CERTAIN } else { CERTAIN / 2 };
                    guard.suspicion =
                        guard.suspicion.min(most).saturating_sub(rules.sight.calming.get() as u8);
                }
            }
        }
    });
    if let Some(&(crier, post)) = criers.first() {
        if !is_known {
            tell(world, "\"Stop, thief!\" A guard has seen your face. Run, and get out of sight.");
        }
        law::identify(world);
        raise_cry(world, crier, post, at, content);
    }
}

impl Guard {
    fn chase(&mut self, quarry: Spot, scent: u16, ground: &mut Ground) {
        let task = Task::Chase { last: quarry, scent };
        match self.task {
            Task::Chase { last, .. } if last == quarry && !self.plan.is_empty() => self.task = task,
            _ => self.begin(task, ground),
        }
        // He keeps his eyes on them, whatever way round he must go.
        if self.plan.is_empty() {
            self.facing = super::way::bearing(self.at, quarry).unwrap_or(self.facing);
        }
    }

    fn glimpse(&mut self, at: Spot, ground: &mut Ground) {
        match self.task {
            Task::Search { steps, .. } => self.begin(Task::Search { around: at, goal: at, steps }, ground),
            _ => self.begin(Task::Stare(at), ground),
        }
    }
}

fn senses(watch: &mut Watch) -> impl Iterator<Item = &mut Guard> {
    watch.guards.iter_mut().filter(|guard| guard.is_on_duty && guard.alert() != Alert::Stunned)
}

/// It brings every guard who hears it, and all of the crier's fellows wherever they are, to search round a spot.
pub(super) fn raise_cry(
    world: &mut World,
    crier: Spot,
    post: Option<PlaceId>,
    around: Spot,
    content: &Content,
) {
    let cry = Noise { at: crier, reach: content.stealth.noise.shout.get() as u8, is_cry: true };
    sound(world, cry);
    Ground::with(world, |ground, world| {
        for guard in senses(world.resource_mut::<Watch>().into_inner()) {
            let is_called = cry.reaches(guard.at) || post.is_some() && guard.post == post;
            if is_called && !matches!(guard.task, Task::Chase { .. } | Task::Rouse(_)) {
                guard.search(around, &content.stealth.guards, ground);
            }
        }
    });
}

fn listen(world: &mut World, content: &Content) {
    let heard: Vec<_> = noises(world).iter().copied().filter(|noise| !noise.is_cry).collect();
    Ground::with(world, |ground, world| {
        for guard in senses(world.resource_mut::<Watch>().into_inner()) {
            let Some(noise) = heard.iter().rev().find(|noise| noise.reaches(guard.at)) else { continue };
            match guard.task {
                Task::Chase { .. } | Task::Rouse(_) => {}
                Task::Search { .. } => guard.search(noise.at, &content.stealth.guards, ground),
                // A second sound settles it, and he sets off at once.
                Task::Stare(_) | Task::Inspect(_) if guard.suspicion == 0 => {
                    guard.begin(Task::Inspect(noise.at), ground)
                }
                _ => guard.begin(Task::Stare(noise.at), ground),
            }
        }
    });
}

/// A fallen fellow, something gone, a door that should be locked, or a flame that is out. None names the thief.
fn look_for_traces(world: &mut World, content: &Content) {
    let (watch, reach) = (world.resource::<Watch>(), longest_range(&content.stealth));
    let doors = &world.resource::<Ground>().doors;
    let fallen = watch.on_duty().filter(|guard| guard.is_down()).map(|guard| Task::Rouse(guard.at));
    let ajar = doors.open.intersection(&doors.unlocked).filter(|&&door| is_at_a_post(world, door));
    let traces: Vec<_> = (fallen.chain(watch.gaps.iter().map(|&gap| Task::Inspect(gap))))
        .chain(ajar.map(|&door| Task::Shut(door)))
        .chain(watch.doused.keys().map(|&lamp| Task::Relight(lamp)))
        .collect();
    for trace in traces {
        let (Task::Rouse(at) | Task::Inspect(at) | Task::Shut(at) | Task::Relight(at)) = trace else {
            continue;
        };
        let (watch, is_grave) =
            (world.resource::<Watch>(), matches!(trace, Task::Rouse(_) | Task::Inspect(_)));
        let is_free = |guard: &Guard| match guard.task {
            Task::Round | Task::Return => true,
            Task::Chase { .. } | Task::Stunned { .. } | Task::Stare(_) | Task::Rouse(_) => false,
            _ => is_grave,
        };
        let is_near =
            |guard: &Guard| guard.is_on_duty && guard.at.floor == at.floor && guard.at.steps_to(at) <= reach;
        let near: Vec<_> = (watch.guards.iter().enumerate())
            .filter(|(_, guard)| is_near(guard) && is_free(guard))
            .map(|(index, guard)| (index, guard.at, guard.facing))
            .collect();
        if near.is_empty()
            || !matches!(trace, Task::Inspect(_)) && watch.guards.iter().any(|guard| guard.task == trace)
        {
            continue;
        }
        // A flame is missed from as far off as it would have been seen.
        let range = if matches!(trace, Task::Relight(_)) {
            reach
        } else {
            range(light_at(world, at), &content.stealth)
        };
        let finder = Ground::with(world, |ground, _| {
            let is_real = !matches!(trace, Task::Shut(_)) || ground.passage(at) == Some(Passage::Door);
            near.into_iter()
                .find(|&(_, eye, facing)| is_real && sees(ground, eye, facing, at, range).is_some())
        });
        finder.into_iter().for_each(|(index, ..)| discover(world, index, trace, at, content));
    }
}

/// A compound's postern is in its wall, and so only beside private ground.
fn is_at_a_post(world: &World, door: Spot) -> bool {
    Dir::CARDINAL.into_iter().any(|dir| post_at(world, door.step(dir)).is_some())
}

fn discover(world: &mut World, finder: usize, trace: Task, at: Spot, content: &Content) {
    let (eye, post) = Ground::with(world, |ground, world| {
        let watch = world.resource_mut::<Watch>().into_inner();
        watch.gaps.remove(&at);
        let guard = &mut watch.guards[finder];
        guard.begin(trace, ground);
        (guard.at, guard.post)
    });
    let cry = match trace {
        Task::Rouse(_) => "\"Man down!\" The guards begin to search.",
        Task::Inspect(_) => "\"We've been robbed!\" The guards begin to search.",
        _ => return,
    };
    if world.resource::<Character>().at().steps_to(eye) <= 2 * content.stealth.noise.shout.get() {
        tell(world, cry);
    }
    raise_cry(world, eye, post, at, content);
}
