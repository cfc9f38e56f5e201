//! Reads the daily rounds of townsfolk in view, and makes them selectable.

use std::{collections::BTreeSet, time::Duration};

use bevy::platform::collections::HashMap;

use burgage_chunk::PlaceId;
use burgage_sim::{Community, Geography, Person, PersonId, Pose, Rounds, Unplanned, Whereabouts, Who};

use super::{SceneClock, VisibleFigures, figures::CROWD_ZOOM};
use crate::{
    game::{Pace, Replay},
    map::{Pointer, Selection, ring},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Layer},
    view::Lens,
};

/// At high speed, a town's rounds are read again only this often.
const HURRIED_INTERVAL: Duration = Duration::from_secs(20);
/// Below this zoom people are too small to click.
const PICKING_ZOOM: f32 = 12.0;
/// A standing person's clickable size, and its offset above the tile's centre, in tiles.
const BODY: (egui::Vec2, f32) = (egui::vec2(0.7, 1.05), 0.25);

pub(super) fn plugin(app: &mut App) {
    let read = read_rounds.pipe(keep);
    app.init_game_resource::<Crowds>()
        .add_systems(Update, read.after(Phase::Read).before(Phase::Camera).run_if(in_state(Screen::Game)))
        .add_ui(Layer::Figures, mark_people.run_if(in_state(Screen::Game)));
}

#[derive(Resource, Default)]
pub(crate) struct Crowds {
    /// Each town's and village's rounds, and when they were read.
    towns: HashMap<Community, (Duration, Rounds)>,
    /// Where the selected person is.
    pub(crate) selected: Option<Whereabouts>,
    is_waiting: bool,
    /// The moment that they are drawn at.
    days: f64,
}

impl Crowds {
    /// The person as drawn, who may be from an earlier day at high speed.
    pub(crate) fn person(&self, world: &World, id: PersonId) -> Option<Person> {
        let drawn =
            self.towns.get(&Community::of(id, world)).and_then(|(_, rounds)| rounds.person(world, id));
        drawn.or_else(|| burgage_sim::person(world, id))
    }

    /// Whoever is drawn at a station. Today's roll takes too long to make on every turn.
    pub(crate) fn stationed(&self, world: &World, station: ThingId) -> Option<Person> {
        let PlaceId::Building(city, building) = station.place else { return None };
        match self.towns.get(&Community::of_building(city, building, world)) {
            Some((_, rounds)) => rounds.stationed(world, station, self.days),
            None => burgage_sim::person(world, burgage_sim::stationed(world, station)?),
        }
    }

    pub(super) fn rounds(&self) -> impl Iterator<Item = (Community, &Rounds)> {
        self.towns.iter().map(|(&community, (_, rounds))| (community, rounds))
    }
}

fn read_rounds(
    world: &World,
    crowds: Res<Crowds>,
    lens: Res<Lens>,
    scene: Res<SceneClock>,
    pace: Res<Pace>,
    selection: Res<Selection>,
    time: Res<Time<Real>>,
    mut planning: Local<HashMap<Community, Task<Option<Rounds>>>>,
) -> Crowds {
    if !world.contains_resource::<Geography>() || world.contains_resource::<Replay>() {
        planning.clear();
        return default();
    }
    let (now, is_hurried) = (time.elapsed(), !scene.follows_clock && !pace.is_paused);
    // A town keeps its old rounds while a worker plans the new.
    let read = |place| {
        let old = crowds.towns.get(&place).cloned();
        if let Some(task) = planning.get_mut(&place) {
            let Some(planned) = check_ready(task) else { return Some((place, old?)) };
            planning.remove(&place);
            return Some((place, (now, planned?)));
        }
        if old.as_ref().is_some_and(|(then, _)| is_hurried && now - *then < HURRIED_INTERVAL) {
            return Some((place, old?));
        }
        let unplanned = Unplanned::of(world, place, scene.streets)?;
        if unplanned.is_ready() {
            return Some((place, (now, unplanned.plan()?)));
        }
        planning.insert(place, AsyncComputeTaskPool::get().spawn(async move { unplanned.plan() }));
        Some((place, old?))
    };
    let area = if lens.zoom() >= CROWD_ZOOM { lens.visible().grown(2) } else { Area::default() };
    let in_view = if area.is_empty() { Vec::new() } else { Community::within(area, world) };
    let home = selection.person().map(|id| Community::of(id, world));
    let wanted: BTreeSet<_> = in_view.into_iter().chain(home).collect();
    let towns: HashMap<_, _> = wanted.iter().copied().filter_map(read).collect();
    planning.retain(|place, _| wanted.contains(place));
    let selected =
        selection.person().and_then(|id| towns.get(&home?)?.1.whereabouts(world, id, scene.streets));
    Crowds { towns, selected, is_waiting: !planning.is_empty(), days: scene.streets }
}

fn keep(In(read): In<Crowds>, mut crowds: ResMut<Crowds>, mut redraw: MessageWriter<RequestRedraw>) {
    if read.is_waiting {
        redraw.write(RequestRedraw);
    }
    *crowds = read;
}

fn mark_people(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    visible: Res<VisibleFigures>,
    crowds: Res<Crowds>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let middle = |point: Vec2, pose: Pose| {
        lens.to_screen(point - Vec2::Y * if pose.is_awake() { BODY.1 } else { 0.0 })
    };
    let is_on_a_held_thing = visible.held.iter().any(|&(thing, _)| pointer.thing == Some(thing));
    for walker in visible.walkers.iter().filter(|_| lens.zoom() >= PICKING_ZOOM && !is_on_a_held_thing) {
        if let Who::Person(id) = walker.figure.who {
            let body =
                egui::Rect::from_center_size(middle(walker.point, walker.figure.pose), BODY.0 * lens.zoom());
            pointer.claim(body, Selection::Person(id));
        }
    }
    // Falls back to their real position, so that the ring still shows when a roof hides them.
    let drawn = selection.person().and_then(|id| visible.find(Who::Person(id)));
    let drawn = drawn.map(|it| middle(it.point, it.figure.pose));
    let real = crowds.selected.as_ref().map(|it| middle(it.walker.point, it.walker.figure.pose));
    if let Some(at) = drawn.or(real) {
        ring(&canvas.painter(), at, (0.8 * lens.zoom()).max(8.0));
    }
}
