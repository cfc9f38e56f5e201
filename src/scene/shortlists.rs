//! Keeps a list of the townsfolk near the view in each town, made on workers.

use bevy::platform::collections::HashMap;
use burgage_paint::Roofs;
use burgage_sim::{Community, Glance, Shortlist, Walker};

use super::{SceneClock, SceneView, crowd::Crowds, figures::CROWD_ZOOM};
use crate::{
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let renew = glance.pipe(renew).in_set(Phase::Request);
    app.init_game_resource::<Shortlists>().add_systems(Update, renew.run_if(in_state(Screen::Game)));
}

#[derive(Resource, Default)]
pub(super) struct Shortlists {
    /// Each serves until the next is done.
    done: HashMap<Community, Shortlist>,
    under_way: HashMap<Community, Task<Shortlist>>,
}

impl Shortlists {
    /// The townsfolk who are not simulated step by step, outdoors or in buildings that are open to view.
    pub(super) fn walkers(
        &self,
        world: &World,
        view: &SceneView,
        area: Area<Tile>,
        days: f64,
    ) -> Vec<Walker> {
        let walkers = self.done.iter().flat_map(|(community, shortlist)| {
            let town = burgage_sim::town(world, community.city);
            let is_opened = move |id| match view.roofs() {
                _ if !shows_insides(view) => false,
                Roofs::OffOne(seed) if view.floor() == Floor::GROUND => {
                    town.and_then(|town| town.building(id)).is_some_and(|it| it.seed == seed)
                }
                _ => true,
            };
            shortlist.crowd(world, area, days, is_opened)
        });
        walkers.collect()
    }
}

fn shows_insides(view: &SceneView) -> bool {
    view.lens.shows_street() && (view.floor() != Floor::GROUND || view.roofs() != Roofs::On)
}

fn glance(world: &World, view: SceneView, scene: Res<SceneClock>) -> Option<Glance> {
    let is_drawn = view.lens.zoom() >= CROWD_ZOOM && world.contains_resource::<Clock>();
    is_drawn.then(|| Glance::new(world, view.lens.visible().grown(2), scene.streets, shows_insides(&view)))
}

fn renew(
    In(glance): In<Option<Glance>>,
    crowds: Res<Crowds>,
    mut shortlists: ResMut<Shortlists>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut old = std::mem::take(&mut *shortlists);
    let Some(glance) = glance else { return };
    for (community, rounds) in crowds.rounds() {
        let mut task = old.under_way.remove(&community);
        let finished = task.as_mut().and_then(check_ready).inspect(|_| task = None);
        let done = finished.or(old.done.remove(&community));
        if task.is_none() && !done.as_ref().is_some_and(|it| it.is_fresh(rounds, glance)) {
            let rounds = rounds.clone();
            task = Some(AsyncComputeTaskPool::get().spawn(async move { Shortlist::new(rounds, glance) }));
        }
        shortlists.done.extend(done.map(|it| (community, it)));
        shortlists.under_way.extend(task.map(|it| (community, it)));
    }
    if !shortlists.under_way.is_empty() {
        redraw.write(RequestRedraw);
    }
}
