//! Saves and loads on a worker, one job at a time, and holds back quitting until the game is safe.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    window::{RequestRedraw, WindowCloseRequested, WindowFocused},
};
use burgage_content::Content;
use burgage_save::{Folders, SaveError};

use super::{CurrentGame, Kept, LoadGame, Quit, SaveGame, copy::GameCopy, standby::Standby};
use crate::{
    controls::{Control, Controls},
    game::Beginning,
    library::Library,
    preferences::UserFolders,
    screen::{Phase, Screen},
    ui::Notice,
};

const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(300);
/// For so long after a warning that the game cannot be saved, asking again leaves it even so.
const WARNING_LASTS: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    // What happened after the last save of a game that is being left would be lost.
    let is_staying = |jobs: Res<Jobs>, next: Option<Res<Beginning>>| {
        jobs.leaving.is_none() && !jobs.is_loading && next.is_none()
    };
    app.init_resource::<Jobs>()
        .configure_sets(Update, Phase::Act.run_if(resource_exists::<CurrentGame>.and_then(is_staying)))
        .add_systems(
            Update,
            (
                (use_quick_keys, autosave).run_if(resource_exists::<CurrentGame>),
                queue_requests,
                finish_job,
                (start_job, leave_when_safe).chain().run_if(not(resource_exists::<Beginning>)),
            )
                .chain()
                .in_set(Phase::Input),
        );
}

#[derive(Resource, Default)]
pub(super) struct Jobs {
    queue: VecDeque<Job>,
    running: Option<Task<Outcome>>,
    is_loading: bool,
    leaving: Option<Quit>,
    /// When the player was told that the game could not be saved on the way out.
    warned_at: Option<Instant>,
}

enum Job {
    Save(SaveGame),
    Autosave,
    Leave,
    Load(LoadGame),
}

enum Outcome {
    Saved {
        revision: u64,
        kept: Kept,
        news: Option<String>,
    },
    Loaded(Box<Beginning>),
    /// The game could not be saved on the way out of it.
    Held(SaveError),
    Failed(Notice),
}

impl Jobs {
    pub(super) fn is_idle(&self) -> bool {
        self.running.is_none() && self.queue.is_empty()
    }
}

fn use_quick_keys(mut commands: Commands, controls: Res<Controls>) {
    if controls.just_pressed(Control::Quicksave) {
        commands.write_message(SaveGame::Quick);
    }
    if controls.just_pressed(Control::Quickload) {
        commands.write_message(LoadGame::Quick);
    }
}

fn autosave(
    time: Res<Time<Real>>,
    mut focus: MessageReader<WindowFocused>,
    mut current: ResMut<CurrentGame>,
    mut jobs: ResMut<Jobs>,
) {
    // At a logoff Windows ends the process and winit is not told, but the window loses the focus first.
    let may_be_ending = focus.read().any(|it| !it.focused) && cfg!(windows);
    if current.kept() == Kept::Nowhere {
        current.at_risk_for += time.delta();
        if current.at_risk_for >= AUTOSAVE_INTERVAL || may_be_ending {
            current.at_risk_for = Duration::ZERO;
            jobs.queue.push_back(Job::Autosave);
        }
    }
}

fn queue_requests(
    mut saves: MessageReader<SaveGame>,
    mut loads: MessageReader<LoadGame>,
    mut quits: MessageReader<Quit>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut jobs: ResMut<Jobs>,
) {
    jobs.queue.extend(saves.read().cloned().map(Job::Save).chain(loads.read().cloned().map(Job::Load)));
    if let Some(quit) = quits.read().copied().chain(closings.read().map(|_| Quit::ToDesktop)).last()
        && jobs.leaving.replace(quit).is_none()
    {
        jobs.queue.push_back(Job::Leave);
    }
    if jobs.leaving.is_some() {
        jobs.queue.retain(|job| !matches!(job, Job::Load(_)));
    }
}

fn start_job(world: &mut World) {
    let mut jobs = world.resource_mut::<Jobs>();
    let Some(job) = jobs.running.is_none().then(|| jobs.queue.pop_front()).flatten() else { return };
    let is_loading = matches!(job, Job::Load(_));
    let warning = jobs.warned_at.take_if(|_| is_loading || matches!(job, Job::Leave));
    let may_lose = warning.is_some_and(|at| at.elapsed() < WARNING_LASTS);
    if is_loading {
        world.write_message(Notice::Busy("Loading…".to_owned()));
    }
    let standby = world.resource::<Standby>().clone();
    let worker = Worker {
        copy: standby.refresh(world),
        content: world.resource::<Library>().content.clone(),
        folders: Folders::clone(world.resource::<UserFolders>()),
        may_lose,
    };
    let task = IoTaskPool::get().spawn(async move { standby.holding_off_exit(|| worker.run(job)) });
    let mut jobs = world.resource_mut::<Jobs>();
    (jobs.running, jobs.is_loading) = (Some(task), is_loading);
}

struct Worker {
    copy: Option<Arc<GameCopy>>,
    content: Arc<Content>,
    folders: Folders,
    may_lose: bool,
}

impl Worker {
    fn run(&self, job: Job) -> Outcome {
        let (saved, kept, name) = match (job, &self.copy) {
            (Job::Load(load), _) => return self.load(load),
            (_, None) => (Ok(()), Kept::Nowhere, None),
            (Job::Save(SaveGame::Quick), Some(copy)) => {
                (copy.quicksave(), Kept::InASave, Some("Quicksave".to_owned()))
            }
            (Job::Save(SaveGame::Named(name)), Some(copy)) => {
                (copy.save_as(&name), Kept::InASave, Some(name))
            }
            (Job::Autosave, Some(copy)) => (copy.autosave(None), Kept::InAnAutosave, None),
            (Job::Leave, Some(copy)) => match copy.save_on_leaving() {
                Err(error) if !self.may_lose => return Outcome::Held(error),
                saved => (saved, Kept::InAnAutosave, None),
            },
        };
        let (revision, news) = (
            self.copy.as_ref().map_or(0, |copy| copy.revision),
            name.map(|name| format!("Saved as “{name}”.")),
        );
        saved.map_or_else(failure, |()| Outcome::Saved { revision, kept, news })
    }

    /// Reads first, so that a save that cannot be opened costs no autosave.
    fn load(&self, load: LoadGame) -> Outcome {
        let path = match load {
            LoadGame::File(path) => Some(path),
            LoadGame::Quick => {
                self.copy.as_ref().and_then(|copy| self.folders.find_quicksave(copy.game.id, &self.content))
            }
        };
        let Some(path) = path else {
            return Outcome::Failed(Notice::News("This game has no quicksave yet.".to_owned()));
        };
        let mut beginning = match Beginning::load(&path, &self.content, 0, None) {
            Ok(beginning) => beginning,
            Err(error) => return failure(error),
        };
        let saved = match &self.copy {
            Some(copy) if copy.game.id != beginning.game().id => copy.save_on_leaving(),
            Some(copy) if copy.kept == Kept::Nowhere => {
                copy.autosave(Some(&path)).inspect(|()| beginning.mention_autosave())
            }
            _ => Ok(()),
        };
        match saved {
            Err(error) if !self.may_lose => Outcome::Held(error),
            _ => Outcome::Loaded(beginning.into()),
        }
    }
}

fn failure(error: SaveError) -> Outcome {
    Outcome::Failed(Notice::Trouble(format!("{error}.")))
}

fn finish_job(mut commands: Commands, mut jobs: ResMut<Jobs>, current: Option<ResMut<CurrentGame>>) {
    let Some(outcome) = jobs.running.as_mut().and_then(check_ready) else { return };
    let was_loading = std::mem::take(&mut jobs.is_loading);
    jobs.running = None;
    match outcome {
        Outcome::Loaded(beginning) => commands.insert_resource(*beginning),
        Outcome::Saved { revision, kept, news } => {
            if let Some(mut current) = current.filter(|_| kept != Kept::Nowhere) {
                current.saved = Some(revision);
                current.autosaved = (kept == Kept::InAnAutosave).then_some(revision).or(current.autosaved);
            }
            news.into_iter().for_each(|news| _ = commands.write_message(Notice::News(news)));
        }
        Outcome::Held(error) => {
            (jobs.leaving, jobs.warned_at) = (None, Some(Instant::now()));
            jobs.queue.clear();
            let again = if was_loading { "Load" } else { "Quit" };
            let text = format!("The game was not saved: {error}. {again} again to leave it even so.");
            commands.write_message(Notice::Trouble(text));
        }
        Outcome::Failed(notice) => _ = commands.write_message(notice),
    }
}

fn leave_when_safe(
    mut commands: Commands,
    mut jobs: ResMut<Jobs>,
    standby: Res<Standby>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if !jobs.is_idle() {
        commands.write_message(RequestRedraw);
    } else if let Some(quit) = jobs.leaving.take() {
        standby.clear();
        commands.remove_resource::<CurrentGame>();
        commands.write_message(RequestRedraw);
        match quit {
            Quit::ToTitle => screen.set(Screen::Title),
            Quit::ToDesktop => _ = commands.write_message(AppExit::Success),
        }
    }
}
