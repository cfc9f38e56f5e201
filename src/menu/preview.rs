//! Generates the menu's world and its history on a worker, and puts each step on show.

use std::{
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{prelude::*, window::RequestRedraw};
use burgage_atlas::{Atlas, Fields, Stage};
use burgage_chunk::Sources;
use burgage_content::Content;
use burgage_sim::{Action, CitySummary, Snapshot};
use burgage_worldgen::ChunkSources;

use super::{
    Recipe, StartWhenReady,
    worker::{Reporter, Worker},
};
use crate::{
    game::Beginning,
    library::Library,
    map::{Census, Selection},
    screen::{Phase, Screen},
    view::{Appearance, Backdrop, Lens},
};

/// How long the settings must rest before work starts, so that typing a seed makes one world.
const SETTLE: Duration = Duration::from_millis(150);
/// How long each stage stays on screen at least. The worker does not wait for it.
const STAGE_SHOWING: Duration = Duration::from_millis(70);
const HISTORY_REPORTS: Duration = Duration::from_millis(150);
const SKETCH_PIXELS: u32 = 320;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Preview>()
        .add_systems(OnEnter(Screen::Game), |mut preview: ResMut<Preview>| *preview = default());
    app.add_systems(
        Update,
        (notice_changes, start_worker, show_reports, start_game.run_if(resource_exists::<StartWhenReady>))
            .chain()
            .in_set(Phase::Input)
            .run_if(not(in_state(Screen::Game)).and_then(not(resource_exists::<Beginning>))),
    );
}

#[derive(Resource, Default)]
pub(super) struct Preview {
    worker: Worker<Report>,
    recipe: Option<Recipe>,
    /// When the recipe last changed, until work on it starts.
    changed_at: Option<Duration>,
    shown_at: Duration,
    pub(super) progress: Progress,
}

#[derive(Default)]
pub(super) enum Progress {
    #[default]
    Waiting,
    Shaped(Stage),
    Founding {
        towns: usize,
        of: usize,
    },
    History {
        turn: u32,
    },
    Ready(Box<Snapshot>),
    Cancelled,
    Failed(String),
}

/// One step of the work, with whatever it changes on screen.
#[derive(Default)]
struct Report {
    progress: Progress,
    sources: Option<Sources>,
    backdrop: Option<Backdrop>,
    census: Vec<CitySummary>,
}

fn make_world(recipe: &Recipe, content: &Arc<Content>, reporter: &Reporter<Report>) -> ControlFlow<()> {
    let generated = burgage_worldgen::generate(&recipe.settings, content, |atlas| {
        reporter.check()?;
        reporter.send(stage_report(atlas, content))
    });
    reporter.check()?;
    let atlas = match generated {
        Ok(atlas) => atlas,
        Err(cause) => {
            return reporter.send(Report { progress: Progress::Failed(cause.to_string()), ..default() });
        }
    };

    let report = |report| reporter.send_over(report, |unread| unread.backdrop.is_none());
    let founding = |towns, of| report(Report { progress: Progress::Founding { towns, of }, ..default() });
    let Some(founded) = burgage_sim::found_with(atlas, content, founding) else {
        return ControlFlow::Break(());
    };

    let mut world = burgage_sim::new_world(founded, content.clone());
    let state = |world: &World, progress| Report {
        progress,
        sources: Some(burgage_sim::sources(world)),
        backdrop: None,
        census: burgage_sim::summaries(world),
    };
    let mut reported_at = Instant::now();
    for turn in 0..recipe.history_turns() {
        reporter.check()?;
        if turn == 0 || reported_at.elapsed() > HISTORY_REPORTS {
            report(state(&world, Progress::History { turn }))?;
            reported_at = Instant::now();
        }
        burgage_sim::act(&mut world, Action::PassTurn).expect("time can always pass");
    }
    report(state(&world, Progress::Ready(Box::new(burgage_sim::snapshot(&world)))))
}

fn stage_report(atlas: &Atlas, content: &Arc<Content>) -> Report {
    let fields = Arc::new(Fields::new(Arc::new(atlas.clone())));
    let sources = Sources::new(content.clone(), fields, Vec::new());
    let pixels = if atlas.stage == Stage::Routes { Backdrop::PIXELS } else { SKETCH_PIXELS };
    let backdrop = Some(Backdrop::paint(&sources, pixels));
    Report { progress: Progress::Shaped(atlas.stage), sources: Some(sources), backdrop, census: Vec::new() }
}

/// Leaves on show whatever has been made so far.
pub(super) fn cancel(mut commands: Commands, mut preview: ResMut<Preview>) {
    preview.worker.cancel();
    (preview.progress, preview.changed_at) = (Progress::Cancelled, None);
    commands.remove_resource::<StartWhenReady>();
}

pub(super) fn start_again(mut preview: ResMut<Preview>, mut redraw: MessageWriter<RequestRedraw>) {
    preview.recipe = None;
    redraw.write(RequestRedraw);
}

fn notice_changes(
    recipe: Res<Recipe>,
    library: Res<Library>,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
) {
    if preview.recipe.as_ref() != Some(&recipe) || library.is_changed() {
        preview.worker.cancel();
        (preview.recipe, preview.changed_at) = (Some(recipe.clone()), Some(time.elapsed()));
        preview.progress = Progress::Waiting;
    }
}

fn start_worker(
    recipe: Res<Recipe>,
    library: Res<Library>,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(changed_at) = preview.changed_at else { return };
    redraw.write(RequestRedraw);
    // Waiting for a cancelled worker to stop keeps large worlds from piling up in memory.
    if time.elapsed() - changed_at >= SETTLE && !preview.worker.is_running() {
        let (recipe, content) = (recipe.clone(), library.content.clone());
        preview.worker.start(move |reporter| make_world(&recipe, &content, reporter));
        preview.changed_at = None;
    }
}

fn show_reports(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
    mut lens: ResMut<Lens>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if preview.worker.has_more() {
        redraw.write(RequestRedraw);
    }
    if time.elapsed() - preview.shown_at < STAGE_SHOWING {
        return;
    }
    let Some(report) = preview.worker.next() else { return };
    if matches!(report.progress, Progress::Shaped(Stage::Relief)) {
        lens.show_whole_world();
        commands.insert_resource(Selection::Nothing);
        commands.insert_resource(Appearance::default());
    }
    (preview.progress, preview.shown_at) = (report.progress, time.elapsed());
    if let Some(sources) = report.sources {
        commands.insert_resource(ChunkSources(sources));
        commands.insert_resource(Census(report.census));
    }
    if let Some(backdrop) = report.backdrop {
        commands.insert_resource(backdrop);
    }
}

fn start_game(mut commands: Commands, start: Res<StartWhenReady>, preview: Res<Preview>) {
    match &preview.progress {
        Progress::Ready(snapshot) => {
            commands.insert_resource(Beginning::previewed(Snapshot::clone(snapshot), start.0))
        }
        Progress::Failed(_) => {}
        Progress::Cancelled => return commands.run_system_cached(start_again),
        _ => return,
    }
    commands.remove_resource::<StartWhenReady>();
}
