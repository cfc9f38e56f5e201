//! Saves and loads in the background, one job at a time, and delays quitting until the game is saved.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    tasks::IoTaskPool,
    window::{WindowCloseRequested, WindowFocused},
};
use burgage_save::{Folders, SaveError};

use super::{CurrentGame, LoadGame, Quit, SaveGame, SavedIn, copy::GameCopy, standby::Standby};
use crate::{
    controls::{Control, Controls},
    game::PendingGame,
    library::Library,
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::{Phase, Screen},
};

const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(300);
/// For this long after a failed save, a second quit or load goes ahead without saving.
const WARNING_LASTS: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    // Stops the simulation while leaving, since anything after the final save would be lost.
    let is_staying = |jobs: Res<Jobs>, next: Option<Res<PendingGame>>| {
        jobs.leaving.is_none() && !jobs.is_loading && next.is_none()
    };
    let request = (use_quick_keys, autosave).run_if(resource_exists::<CurrentGame>);
    let proceed = (start_job, leave_when_safe).chain().run_if(not(resource_exists::<PendingGame>));
    app.init_resource::<Jobs>()
        .configure_sets(Update, Phase::Act.run_if(resource_exists::<CurrentGame>.and_then(is_staying)))
        .add_systems(Update, (request, queue_requests, finish_job, proceed).chain().in_set(Phase::Input));
}

#[derive(Resource, Default)]
pub(super) struct Jobs {
    queue: VecDeque<Job>,
    running: Option<Task<Outcome>>,
    is_loading: bool,
    leaving: Option<Quit>,
    /// When the player was warned that the final save failed.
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
        saved_in: SavedIn,
        news: Option<String>,
    },
    Loaded(Box<PendingGame>),
    /// The final save failed, so the quit or load is cancelled.
    LeaveCancelled(SaveError),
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
    // At a logoff Windows kills the process without telling winit, but the window loses focus first.
    let may_be_ending = focus.read().any(|it| !it.focused) && cfg!(windows);
    if current.saved_in() == SavedIn::Nowhere {
        current.unsaved_for += time.delta();
        if current.unsaved_for >= AUTOSAVE_INTERVAL || may_be_ending {
            current.unsaved_for = Duration::ZERO;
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
    } else if matches!(job, Job::Save(_)) && world.contains_resource::<CurrentGame>() {
        world.write_message(Notice::Busy("Saving…".to_owned()));
    }
    let standby = world.resource::<Standby>().clone();
    let worker = Worker {
        copy: standby.refresh(world),
        content: world.resource::<Library>().content.clone(),
        folders: Folders::clone(world.resource::<UserFolders>()),
        may_lose,
    };
    let task = IoTaskPool::get().spawn(async move { standby.with_disk_lock(|| worker.run(job)) });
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
        let (saved, saved_in, name) = match (job, &self.copy) {
            (Job::Load(load), _) => return self.load(load),
            (_, None) => (Ok(()), SavedIn::Nowhere, None),
            (Job::Save(SaveGame::Quick), Some(copy)) => {
                (copy.quicksave(), SavedIn::ManualSave, Some("Quicksave".to_owned()))
            }
            (Job::Save(SaveGame::Named(name)), Some(copy)) => {
                (copy.save_as(&name), SavedIn::ManualSave, Some(name))
            }
            (Job::Autosave, Some(copy)) => (copy.autosave(None), SavedIn::Autosave, None),
            (Job::Leave, Some(copy)) => match copy.save_on_leaving() {
                Err(error) if !self.may_lose => return Outcome::LeaveCancelled(error),
                saved => (saved, SavedIn::Autosave, None),
            },
        };
        let revision = self.copy.as_ref().map_or(0, |copy| copy.revision);
        let news = name.map(|name| format!("Saved as “{name}”."));
        saved.map_or_else(failure, |()| Outcome::Saved { revision, saved_in, news })
    }

    /// Reads the save before autosaving, so that an unreadable one does not use up an autosave.
    fn load(&self, load: LoadGame) -> Outcome {
        let path = match load {
            LoadGame::File(path) => Some(path),
            LoadGame::Quick => {
                self.copy.as_ref().and_then(|copy| self.folders.find_quicksave(copy.game.id, &self.content))
            }
        };
        let Some(path) = path else {
            return Outcome::Failed(Notice::Info("This game has no quicksave yet.".to_owned()));
        };
        let mut pending = match PendingGame::load(&path, &self.content, 0, None) {
            Ok(pending) => pending,
            Err(error) => return failure(error),
        };
        let saved = match &self.copy {
            Some(copy) if copy.game.id != pending.game.id => copy.save_on_leaving(),
            Some(copy) if copy.saved_in == SavedIn::Nowhere => {
                let remark = "Where you were is kept as an autosave.";
                copy.autosave(Some(&path)).inspect(|()| pending.remarks.push(remark.to_owned()))
            }
            _ => Ok(()),
        };
        match saved {
            Err(error) if !self.may_lose => Outcome::LeaveCancelled(error),
            _ => Outcome::Loaded(pending.into()),
        }
    }
}

fn failure(error: SaveError) -> Outcome {
    Outcome::Failed(Notice::Error(format!("{error}.")))
}

fn finish_job(mut commands: Commands, mut jobs: ResMut<Jobs>, current: Option<ResMut<CurrentGame>>) {
    let Some(outcome) = jobs.running.as_mut().and_then(check_ready) else { return };
    let was_loading = std::mem::take(&mut jobs.is_loading);
    jobs.running = None;
    match outcome {
        Outcome::Loaded(pending) => commands.insert_resource(*pending),
        Outcome::Saved { revision, saved_in, news } => {
            if let Some(mut current) = current.filter(|_| saved_in != SavedIn::Nowhere) {
                current.saved = Some(revision);
                current.autosaved = (saved_in == SavedIn::Autosave).then_some(revision).or(current.autosaved);
            }
            news.into_iter().for_each(|news| _ = commands.write_message(Notice::Info(news)));
        }
        Outcome::LeaveCancelled(error) => {
            (jobs.leaving, jobs.warned_at) = (None, Some(Instant::now()));
            jobs.queue.clear();
            let again = if was_loading { "Load" } else { "Quit" };
            let text = format!("The game was not saved: {error}. {again} again to leave it even so.");
            commands.write_message(Notice::Error(text));
        }
        Outcome::Failed(notice) => _ = commands.write_message(notice),
    }
}

fn leave_when_safe(mut commands: Commands, mut jobs: ResMut<Jobs>, standby: Res<Standby>) {
    if !jobs.is_idle() {
        commands.write_message(RequestRedraw);
    } else if let Some(quit) = jobs.leaving.take() {
        standby.clear();
        commands.remove_resource::<CurrentGame>();
        commands.write_message(RequestRedraw);
        match quit {
            Quit::ToTitle => commands.set_state(Screen::Title),
            Quit::ToDesktop => _ = commands.write_message(AppExit::Success),
        }
    }
}
