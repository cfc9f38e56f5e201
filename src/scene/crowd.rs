//! Reads the rounds of the towns in view, and lets townsfolk be pointed at.

use std::{collections::BTreeSet, time::Duration};

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_atlas::CityId;
use burgage_grid::{Area, Floor, Tile};
use burgage_paint::Roofs;
use burgage_sim::{Geography, Person, PersonId, Pose, Rounds, Unplanned, Walker, Whereabouts, Who};

use super::{Cast, SceneClock, Stage, figures::CROWD_ZOOM};
use crate::{
    game::{Pace, Replay},
    map::{Pointer, Selection, ring},
    screen::{Phase, Screen},
    ui::{Canvas, Layer},
    view::Lens,
};

/// While the days flash past, a town's rounds are read again only this often.
const HURRIED_INTERVAL: Duration = Duration::from_secs(20);
/// Below this zoom people are too small to aim at.
const PICKING_ZOOM: f32 = 12.0;
/// The size of somebody standing, and how far above the middle of their tile theirs is, in tiles.
const BODY: (egui::Vec2, f32) = (egui::vec2(0.7, 1.05), 0.25);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Crowds>()
        .add_systems(OnExit(Screen::Game), |mut crowds: ResMut<Crowds>| *crowds = default())
        .add_systems(
            Update,
            read_rounds.pipe(keep).after(Phase::Read).before(Phase::Aim).run_if(in_state(Screen::Game)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            mark_people.after(Layer::Overlay).before(Layer::Marks).run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Crowds {
    /// Each with when it was read.
    towns: HashMap<CityId, (Duration, Rounds)>,
    /// Of the person who is selected.
    pub(crate) selected: Option<Whereabouts>,
    is_waiting: bool,
}

impl Crowds {
    /// Somebody as they are drawn, which is from an earlier day while the days flash past.
    pub(crate) fn person(&self, world: &World, id: PersonId) -> Option<Person> {
        let drawn = self.towns.get(&id.city).and_then(|(_, rounds)| rounds.person(world, id));
        drawn.or_else(|| burgage_sim::person(world, id))
    }

    /// Those who are not simulated, outdoors and wherever the player can see in.
    pub(super) fn walkers(&self, world: &World, stage: &Stage, area: Area<Tile>, days: f64) -> Vec<Walker> {
        let walkers = self.towns.iter().flat_map(|(&city, (_, rounds))| {
            let town = burgage_sim::town(world, city);
            let is_opened = move |id| match stage.roofs() {
                _ if !stage.lens.shows_street() => false,
                _ if stage.floor() != Floor::GROUND => true,
                Roofs::OffOne(seed) => {
                    town.and_then(|town| town.building(id)).is_some_and(|it| it.seed == seed)
                }
                roofs => roofs == Roofs::Off,
            };
            rounds.crowd(world, area, days, is_opened)
        });
        walkers.collect()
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
    mut planning: Local<HashMap<CityId, Task<Option<Rounds>>>>,
) -> Crowds {
    let Some(geography) = world.get_resource::<Geography>().filter(|_| !world.contains_resource::<Replay>())
    else {
        planning.clear();
        return default();
    };
    let (now, is_hurried) = (time.elapsed(), !scene.is_true() && !pace.is_paused);
    // A town keeps its old rounds while a worker plans the new.
    let read = |city| {
        let old = crowds.towns.get(&city).cloned();
        if let Some(task) = planning.get_mut(&city) {
            let Some(planned) = check_ready(task) else { return Some((city, old?)) };
            planning.remove(&city);
            return Some((city, (now, planned?)));
        }
        if old.as_ref().is_some_and(|(then, _)| is_hurried && now - *then < HURRIED_INTERVAL) {
            return Some((city, old?));
        }
        let unplanned = Unplanned::of(world, city, scene.streets())?;
        if unplanned.is_ready() {
            return Some((city, (now, unplanned.plan()?)));
        }
        planning.insert(city, AsyncComputeTaskPool::get().spawn(async move { unplanned.rehearse() }));
        Some((city, old?))
    };
    let area = if lens.zoom() >= CROWD_ZOOM { lens.visible().grown(2) } else { Area::default() };
    let in_view = geography.fields().cities_in(area).filter(|_| !area.is_empty());
    let wanted: BTreeSet<_> = in_view.chain(selection.person().map(|id| id.city)).collect();
    let towns: HashMap<_, _> = wanted.iter().copied().filter_map(read).collect();
    planning.retain(|city, _| wanted.contains(city));
    let selected =
        selection.person().and_then(|id| towns.get(&id.city)?.1.whereabouts(world, id, scene.streets()));
    Crowds { towns, selected, is_waiting: !planning.is_empty() }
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
    cast: Res<Cast>,
    crowds: Res<Crowds>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let middle = |walker: &Walker| {
        let is_upright = !matches!(walker.figure.pose, Pose::Abed | Pose::Lying);
        lens.to_screen(walker.point - Vec2::Y * if is_upright { BODY.1 } else { 0.0 })
    };
    let is_on_a_held_thing = cast.held().any(|(thing, _)| pointer.thing == Some(thing));
    for walker in cast.iter().filter(|_| lens.zoom() >= PICKING_ZOOM && !is_on_a_held_thing) {
        if let Who::Person(id) = walker.figure.who {
            let body = egui::Rect::from_center_size(middle(walker), BODY.0 * lens.zoom());
            pointer.claim(body, Selection::Person(id));
        }
    }
    // The ring stays on a roof that they are under.
    let drawn = selection.person().and_then(|id| cast.find(Who::Person(id)));
    if let Some(walker) = drawn.or(crowds.selected.as_ref().map(|selected| &selected.walker)) {
        ring(&canvas.painter(), middle(walker), (0.8 * lens.zoom()).max(8.0));
    }
}
