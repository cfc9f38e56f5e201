//! Generates the preview's world and history on a worker thread, and shows its progress.

use std::{
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};
use std::{sync::mpsc, thread};

use burgage_atlas::{Atlas, Fields, WorldSettings};
use burgage_sim::Snapshot;

use super::{
    StartWhenReady, WorldRequest,
    worker::{Reporter, Worker},
};
use crate::{
    game::PendingGame,
    library::Library,
    map::{Census, Selection, Shown},
    prelude::*,
    screen::{Phase, Screen},
    view::{Appearance, Backdrop, Lens},
};

/// Generation starts once the settings are unchanged for this long, so that typing a seed makes one world.
const SETTLE: Duration = Duration::from_millis(150);
/// The least time that each stage is shown for. The worker does not wait for it.
const STAGE_SHOWING: Duration = Duration::from_millis(70);
const HISTORY_REPORTS: Duration = Duration::from_millis(150);
const SKETCH_PIXELS: u32 = 320;
/// A map of more cells shows its rivers before its towns, even after a small change.
const QUICK_CELLS: usize = 400 * 400;
/// So many sleeps, each so long, come between a small change and its history.
const BREATH: (u32, Duration) = (60, Duration::from_millis(10));

pub(super) fn plugin(app: &mut App) {
    let has_no_game = not(in_state(Screen::Game)).and_then(not(resource_exists::<PendingGame>));
    let start = start_game.run_if(resource_exists::<StartWhenReady>);
    let systems = (restart_on_change, start_worker, show_reports, start).chain();
    app.init_resource::<Preview>()
        .add_systems(OnEnter(Screen::Game), |mut preview: ResMut<Preview>| *preview = default())
        .add_systems(Update, systems.in_set(MakePreview).in_set(Phase::Input).run_if(has_no_game));
}

/// Whatever changes the request runs before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MakePreview;

#[derive(Resource, Default)]
pub(super) struct Preview {
    worker: Worker<Report>,
    request: Option<WorldRequest>,
    /// When the request last changed. `None` once generation has started.
    changed_at: Option<Duration>,
    shown_at: Duration,
    pub(super) progress: Progress,
    /// The latest world to be made, before its history. It is unfinished if no town found room.
    pub(super) land: Option<Arc<Atlas>>,
    /// The name of the selected town, while a new world is on its way.
    chosen: Option<String>,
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

/// A progress update from the worker, with any new data to show.
#[derive(Default)]
struct Report {
    progress: Progress,
    sources: Option<Sources>,
    backdrop: Option<Backdrop>,
    census: Census,
    land: Option<Arc<Atlas>>,
}

/// A small change is shown only once it is whole, and the view stays where it is.
fn is_small_change(from: &WorldSettings, to: &WorldSettings) -> bool {
    (&from.seed, &from.world_type, from.cells(), &from.edits.base)
        == (&to.seed, &to.world_type, to.cells(), &to.edits.base)
}

fn make_world(
    request: &WorldRequest,
    is_small: bool,
    content: &Arc<Content>,
    reporter: &Reporter<Report>,
) -> ControlFlow<()> {
    let (mut last, is_slow) = (None, request.settings.cells().len() > QUICK_CELLS);
    // Each stage is painted while the next is being made.
    let (to_paint, unpainted) = mpsc::channel();
    let generated = thread::scope(|scope| {
        scope.spawn(|| {
            unpainted.into_iter().try_for_each(|atlas| reporter.send(stage_report(&atlas, content)))
        });
        let to_paint = to_paint;
        burgage_worldgen::generate(&request.settings, content, |atlas| {
            last = Some(atlas.clone());
            if !is_small || atlas.stage == Stage::Routes || is_slow && atlas.stage == Stage::Rivers {
                _ = to_paint.send(atlas.clone());
            }
            reporter.check()
        })
    });
    reporter.check()?;
    let atlas = match generated {
        Ok(atlas) => atlas,
        Err(cause) => {
            let report = last
                .map(|atlas| Report { land: Some(Arc::new(atlas.clone())), ..stage_report(&atlas, content) });
            return reporter.send(Report {
                progress: Progress::Failed(cause.to_string()),
                ..report.unwrap_or_default()
            });
        }
    };
    // Founding takes every core, and another stroke may be on its way.
    for _ in 0..if is_small { BREATH.0 } else { 0 } {
        reporter.check()?;
        thread::sleep(BREATH.1);
    }
    let report = |report| reporter.send_replacing(report, |unread| unread.backdrop.is_none());
    let founding = |towns, of| report(Report { progress: Progress::Founding { towns, of }, ..default() });
    let Some(founded) = burgage_sim::found_with(atlas, content, founding) else {
        return ControlFlow::Break(());
    };

    let mut world = burgage_sim::new_world(founded, content.clone());
    let state = |world: &World, progress| Report {
        progress,
        sources: Some(burgage_sim::sources(world)),
        census: Census::read(world),
        ..default()
    };
    let mut reported_at = Instant::now();
    for turn in 0..request.history_turns() {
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
    let land = (atlas.stage == Stage::Routes).then(|| fields.atlas().clone());
    let sources = Sources::new(content.clone(), fields, Vec::new());
    let pixels = if atlas.stage == Stage::Routes { Backdrop::PIXELS } else { SKETCH_PIXELS };
    let backdrop = Some(Backdrop::paint(&sources, pixels));
    Report {
        progress: Progress::Shaped(atlas.stage),
        sources: Some(sources),
        backdrop,
        census: Census::default(),
        land,
    }
}

/// Stops generating, and keeps showing the partial world.
pub(super) fn cancel(mut commands: Commands, mut preview: ResMut<Preview>) {
    preview.worker.cancel();
    (preview.progress, preview.changed_at) = (Progress::Cancelled, None);
    commands.remove_resource::<StartWhenReady>();
}

pub(super) fn start_again(mut preview: ResMut<Preview>, mut redraw: MessageWriter<RequestRedraw>) {
    preview.request = None;
    redraw.write(RequestRedraw);
}

fn restart_on_change(
    request: Res<WorldRequest>,
    library: Res<Library>,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
) {
    if preview.request.as_ref() != Some(&request) || library.is_changed() {
        preview.worker.cancel();
        (preview.request, preview.changed_at) = (Some(request.clone()), Some(time.elapsed()));
        preview.progress = Progress::Waiting;
    }
}

fn start_worker(
    request: Res<WorldRequest>,
    library: Res<Library>,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(changed_at) = preview.changed_at else { return };
    redraw.write(RequestRedraw);
    // Waiting for a cancelled worker to stop keeps large worlds from piling up in memory.
    let is_small =
        preview.land.as_ref().is_some_and(|land| is_small_change(&land.settings, &request.settings));
    if (is_small || time.elapsed() - changed_at >= SETTLE) && !preview.worker.is_running() {
        let (request, content) = (request.clone(), library.content.clone());
        if !is_small {
            preview.land = None;
        }
        preview.worker.start(move |reporter| make_world(&request, is_small, &content, reporter));
        preview.changed_at = None;
    }
}

fn show_reports(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut preview: ResMut<Preview>,
    mut lens: ResMut<Lens>,
    mut selection: ResMut<Selection>,
    shown: Option<Shown>,
) {
    if preview.worker.has_more() {
        commands.write_message(RequestRedraw);
    }
    if time.elapsed() - preview.shown_at < STAGE_SHOWING {
        return;
    }
    let Some(report) = preview.worker.next() else { return };
    if matches!(report.progress, Progress::Shaped(Stage::Relief)) {
        lens.show_whole_world();
        commands.insert_resource(Appearance::default());
    }
    if report.backdrop.is_some() {
        let site = std::mem::take(&mut *selection)
            .city()
            .zip(shown)
            .and_then(|(city, shown)| shown.atlas().sites.get(city.index()).cloned());
        preview.chosen = site.map(|site| site.name.text).or(preview.chosen.take());
    }
    if let Some(land) = report.land {
        let chosen = preview.chosen.take();
        *selection = land
            .city_ids()
            .find(|&city| Some(&land.site(city).name.text) == chosen.as_ref())
            .map_or(Selection::Nothing, Selection::City);
        preview.land = Some(land);
    }
    (preview.progress, preview.shown_at) = (report.progress, time.elapsed());
    if let Some(sources) = report.sources {
        commands.insert_resource(ChunkSources(sources));
        commands.insert_resource(report.census);
    }
    if let Some(backdrop) = report.backdrop {
        commands.insert_resource(backdrop);
    }
}

fn start_game(mut commands: Commands, start: Res<StartWhenReady>, preview: Res<Preview>) {
    match &preview.progress {
        Progress::Ready(snapshot) => {
            commands.insert_resource(PendingGame::previewed(Snapshot::clone(snapshot), start.0))
        }
        Progress::Failed(_) => {}
        Progress::Cancelled => return commands.run_system_cached(start_again),
        _ => return,
    }
    commands.remove_resource::<StartWhenReady>();
}
