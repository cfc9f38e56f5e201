//! Shows the whole map as it was, while the world's timeline is open. A worker draws up each year.

use std::sync::Arc;

use burgage_sim::{History, Importance, Past, ReadEconomy, Snapshot};

use super::{Replay, replay::Replaying};
use crate::{
    map::{Census, Politics, Selection},
    prelude::*,
    screen::{GameEnded, Phase},
    view::Backdrop,
};

/// The longer side of the picture that stands for a year until the atlas has been painted again.
const PIXELS: u32 = 900;

pub(super) fn plugin(app: &mut App) {
    let systems = (return_to_today.run_if(not(is_world_replayed)), show_the_year.run_if(is_world_replayed));
    app.add_systems(Update, systems.run_if(resource_exists::<Hindsight>).after(Replaying).before(Phase::Act))
        .add_systems(GameEnded, |mut commands: Commands| commands.remove_resource::<Hindsight>());
}

type Scene = (ChunkSources, Backdrop, Census);

#[derive(Resource)]
struct Hindsight {
    /// A copy of the game, which the worker may read.
    world: Arc<World>,
    today: Scene,
    shown: Option<u32>,
    task: Option<Task<Scene>>,
}

pub(super) fn is_world_replayed(replay: Option<Res<Replay>>) -> bool {
    replay.is_some_and(|replay| replay.city.is_none())
}

/// Opens the timeline of the world that is on screen, of which this is a snapshot.
pub(crate) fn replay_world(world: &mut World, snapshot: Snapshot) {
    if world.contains_resource::<Hindsight>() {
        return;
    }
    let sources = world.resource::<ChunkSources>().0.clone();
    let replay = Replay::new(None, 1.min(snapshot.turn()), snapshot.turn());
    let copy = Arc::new(burgage_sim::new_world(snapshot, sources.content.clone()));
    let today = (
        ChunkSources(burgage_sim::sources(&copy)),
        world.resource::<Backdrop>().clone(),
        Census::read(&copy),
    );
    world.insert_resource(Hindsight { world: copy, today, shown: None, task: None });
    world.insert_resource(replay);
    world.insert_resource(Selection::Nothing);
}

fn show(commands: &mut Commands, (sources, backdrop, census): Scene) {
    commands.insert_resource(sources);
    commands.insert_resource(backdrop);
    commands.insert_resource(census);
    commands.write_message(RequestRedraw);
}

fn show_the_year(mut commands: Commands, replay: Res<Replay>, mut hindsight: ResMut<Hindsight>) {
    let turn = replay.turn();
    if let Some(task) = &mut hindsight.task {
        commands.write_message(RequestRedraw);
        let Some(scene) = check_ready(task) else { return };
        show(&mut commands, scene);
        hindsight.task = None;
    }
    if hindsight.shown.replace(turn) != Some(turn) {
        let world = hindsight.world.clone();
        hindsight.task = Some(AsyncComputeTaskPool::get().spawn(async move {
            let Past { sources, headcounts, realms } = burgage_sim::past(&world, turn);
            let mut events = world.resource::<History>().chronicle().rev();
            let headline = events.find(|it| it.turn() <= turn && it.importance() == Importance::Momentous);
            let headline = headline
                .map(|it| format!("Year {}: {}", Date(it.turn()).year(), world.wording().tell(it).text));
            let census = Census::of_the_map(headcounts, Politics::read(&world, turn, realms.len()), headline);
            (ChunkSources(sources.clone()), Backdrop::paint(&sources, PIXELS), census)
        }));
        commands.write_message(RequestRedraw);
    }
}

fn return_to_today(mut commands: Commands, hindsight: Res<Hindsight>) {
    let (sources, backdrop, census) = &hindsight.today;
    show(&mut commands, (ChunkSources(sources.0.clone()), backdrop.clone(), census.clone()));
    commands.remove_resource::<Hindsight>();
}
