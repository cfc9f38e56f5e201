//! What a thief leaves for guards to find: a fallen guard, something gone, an open door or a dead flame.
//! None of them names the thief.

use burgage_actors::{Doused, Gaze, longest_range};

use super::{
    guard::{Guard, GuardMut, GuardRef, Role, Task, by_id},
    senses::Cry,
    watch::Watch,
};
use crate::{
    character::Character,
    deeds::{Deed, DeedKind},
    notices::Notices,
    prelude::*,
};

/// Notes where something has been taken that a guard would miss.
pub(super) fn note_gaps(mut deeds: MessageReader<Deed>, economy: Economy, mut watch: ResMut<Watch>) {
    for deed in deeds.read() {
        if let DeedKind::Took { from: PlaceId::Building(..), worth } = deed.kind
            && worth >= economy.content().stealth.guards.missed_worth.into()
            && watch.post_at(deed.at, &economy).is_some()
        {
            watch.gaps.insert(deed.at);
        }
    }
}

pub(super) struct Discovery {
    finder: Entity,
    at: Spot,
    task: Task,
}

/// Finds the gravest trace that a guard can see. Any other waits for the next step.
pub(super) fn look_for_traces(
    watch: Res<Watch>,
    doused: Res<Doused>,
    lights: Lights,
    guards: Query<GuardRef>,
) -> Option<Discovery> {
    let (lighting, guards) = (lights.lighting(), by_id(guards));
    let (tiles, reach) = (lighting.tiles, longest_range(&lighting.tiles.content().stealth));
    // A compound's postern is in its wall, and so only beside private ground.
    let is_guarded_door = |door: &&Spot| {
        Dir::CARDINAL.into_iter().any(|dir| watch.post_at(door.step(dir), lighting.economy).is_some())
            && tiles.is_door(**door)
    };
    let fallen = guards
        .iter()
        .filter(|guard| guard.is_down() && guard.role != Role::Dog)
        .map(|it| (it.position.at, Task::Rouse(it.position.at)));
    let opened = tiles.doors.open.intersection(&tiles.doors.unlocked).filter(is_guarded_door);
    let mut traces = (fallen.chain(watch.gaps.iter().map(|&gap| (gap, Task::Inspect(gap)))))
        .chain(opened.map(|&door| (door, Task::Shut(door))))
        .chain(doused.0.keys().map(|&lamp| (lamp, Task::Relight(lamp))));
    traces.find_map(|(at, task)| {
        let is_free = |guard: &Guard| match guard.task {
            _ if guard.role == Role::Dog
                || guard.role == Role::Captain && matches!(task, Task::Relight(_)) =>
            {
                false
            }
            Task::Round | Task::Return => true,
            Task::Chase { .. } | Task::Stunned { .. } | Task::Stare(_) | Task::Rouse(_) => false,
            _ => matches!(task, Task::Rouse(_) | Task::Inspect(_)),
        };
        // A flame is missed from as far off as it would have been seen.
        let sees = |eye| match task {
            Task::Relight(_) => Gaze::ahead(eye).sees(at, reach, tiles).is_some(),
            _ => lighting.can_see(eye, at),
        };
        let is_in_hand = !matches!(task, Task::Inspect(_)) && guards.iter().any(|guard| guard.task == task);
        let finder = guards.iter().find(|guard| !is_in_hand && is_free(guard) && sees(*guard.position))?;
        Some(Discovery { finder: finder.entity, at, task })
    })
}

pub(super) fn react_to_trace(
    In(discovery): In<Option<Discovery>>,
    character: Res<Character>,
    tiles: Res<TileMap>,
    mut guards: Query<GuardMut>,
    mut watch: ResMut<Watch>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(Discovery { finder, at, task }) = discovery else { return };
    let Ok(mut finder) = guards.get_mut(finder) else { return };
    watch.gaps.remove(&at);
    finder.begin(task, &tiles);
    let words = match task {
        Task::Rouse(_) => "\"Man down!\" The guards begin to search.",
        Task::Inspect(_) => "\"We've been robbed!\" The guards begin to search.",
        _ => return,
    };
    if character.at().steps_to(finder.position.at) <= 2 * tiles.content().stealth.noise.shout.get() {
        notices.tell(words);
    }
    commands.trigger(Cry {
        crier: finder.position.at,
        post: finder.guard.post,
        around: at,
        is_sighting: false,
    });
}
