//! Saves and loads on a worker, one job at a time, and holds back quitting until the game is safe.

use std::{collections::VecDeque, io::Cursor, path::PathBuf, time::Duration};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    window::{RequestRedraw, WindowCloseRequested},
};
use burgage_save::{Folders, Header, SaveError};
use image::{ImageFormat, RgbaImage, imageops};

use super::Beginning;
use crate::{
    controls::{Control, Controls},
    library::Library,
    preferences::UserFolders,
    screen::{Phase, Screen},
    ui::Notice,
    view::Backdrop,
};

const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(300);
const PREVIEW_PIXELS: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saving>()
        .add_message::<SaveGame>()
        .add_message::<LoadGame>()
        .add_message::<Quit>()
        .add_systems(
            Update,
            (
                (use_quick_keys, autosave).run_if(in_state(Screen::Game)),
                queue_requests,
                finish_job,
                start_job.run_if(|saving: Res<Saving>| saving.running.is_none() && !saving.queue.is_empty()),
                leave_when_safe,
            )
                .chain()
                .in_set(Phase::Input),
        );
}

#[derive(Message, Clone)]
pub(crate) struct SaveGame {
    pub(crate) path: PathBuf,
    pub(crate) name: String,
}

#[derive(Message, Clone)]
pub(crate) struct LoadGame(pub(crate) PathBuf);

/// Autosaves first.
#[derive(Message, Clone, Copy)]
pub(crate) enum Quit {
    ToTitle,
    ToDesktop,
}

/// The file that `--save` names.
#[derive(Resource)]
pub(crate) struct SaveOnExit(pub(crate) Option<PathBuf>);

#[derive(Resource, Default)]
pub(super) struct Saving {
    queue: VecDeque<Job>,
    running: Option<Task<Result<Done, SaveError>>>,
    /// How long the game has been played since it was last saved or loaded, if it has changed at all.
    unsaved: Option<Duration>,
    leaving: Option<Quit>,
    /// The player knows that the game cannot be saved, and may leave without.
    was_warned: bool,
}

enum Job {
    Save(SaveGame),
    Autosave,
    Load(LoadGame),
}

enum Done {
    /// With its name, unless nobody asked for it.
    Saved(Option<String>),
    Loaded(Box<Beginning>),
}

impl Saving {
    pub(super) fn begin(&mut self, is_loaded: bool) {
        (self.unsaved, self.was_warned) = ((!is_loaded).then_some(Duration::ZERO), false);
    }

    pub(super) fn note_change(&mut self) {
        self.unsaved.get_or_insert_default();
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }
}

fn use_quick_keys(mut commands: Commands, controls: Res<Controls>, folders: Res<UserFolders>) {
    let path = || folders.quicksave_path();
    if controls.just_pressed(Control::Quicksave) {
        commands.write_message(SaveGame { path: path(), name: "Quicksave".to_owned() });
    }
    if controls.just_pressed(Control::Quickload) {
        if path().exists() {
            commands.write_message(LoadGame(path()));
        } else {
            commands.write_message(Notice::News("There is no quicksave yet.".to_owned()));
        }
    }
}

fn autosave(time: Res<Time<Real>>, mut saving: ResMut<Saving>) {
    saving.unsaved = saving.unsaved.map(|played| played + time.delta());
    if saving.unsaved.take_if(|played| *played >= AUTOSAVE_INTERVAL).is_some() {
        saving.queue.push_back(Job::Autosave);
    }
}

fn queue_requests(
    mut saves: MessageReader<SaveGame>,
    mut loads: MessageReader<LoadGame>,
    mut quits: MessageReader<Quit>,
    mut closings: MessageReader<WindowCloseRequested>,
    screen: Res<State<Screen>>,
    on_exit: Res<SaveOnExit>,
    mut saving: ResMut<Saving>,
) {
    saving.queue.extend(saves.read().cloned().map(Job::Save).chain(loads.read().cloned().map(Job::Load)));
    let Some(quit) = quits.read().copied().chain(closings.read().map(|_| Quit::ToDesktop)).last() else {
        return;
    };
    saving.queue.retain(|job| !matches!(job, Job::Load(_)));
    if saving.leaving.replace(quit).is_none() && **screen == Screen::Game {
        if saving.unsaved.is_some() {
            saving.queue.push_back(Job::Autosave);
        }
        saving.queue.extend(on_exit.0.clone().map(|path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            Job::Save(SaveGame { path, name })
        }));
    }
}

fn start_job(world: &mut World) {
    let Some(job) = world.resource_mut::<Saving>().queue.pop_front() else { return };
    let content = world.resource::<Library>().content.clone();
    let asked_for = match job {
        Job::Load(LoadGame(path)) => {
            let load = async move {
                Beginning::load(&path, &content, 0, None).map(|game| Done::Loaded(game.into()))
            };
            world.resource_mut::<Saving>().running = Some(IoTaskPool::get().spawn(load));
            world.write_message(Notice::News("Loading…".to_owned()));
            return;
        }
        Job::Save(save) => Some(save),
        Job::Autosave => None,
    };
    let (snapshot, picture) = (burgage_sim::snapshot(world), world.resource::<Backdrop>().picture.clone());
    let folders = Folders::clone(world.resource::<UserFolders>());
    let save = async move {
        let name = format!("Autosave of {}", snapshot.atlas.settings.seed);
        let autosave = || SaveGame { path: folders.next_autosave_path(), name };
        let SaveGame { path, name } = asked_for.clone().unwrap_or_else(autosave);
        let header = Header::new(&name, &snapshot, &content, preview_png(&picture));
        burgage_save::write(&path, &header, &snapshot, &content)
            .map(|()| Done::Saved(asked_for.map(|_| name)))
    };
    let mut saving = world.resource_mut::<Saving>();
    (saving.running, saving.unsaved) = (Some(IoTaskPool::get().spawn(save)), None);
}

fn preview_png(picture: &RgbaImage) -> Vec<u8> {
    let scaled = |side: u32| (side * PREVIEW_PIXELS / picture.width().max(picture.height())).max(1);
    let (small, mut png) =
        (imageops::thumbnail(picture, scaled(picture.width()), scaled(picture.height())), Vec::new());
    small.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).expect("a picture can be written to memory");
    png
}

fn finish_job(mut commands: Commands, mut saving: ResMut<Saving>) {
    let Some(outcome) = saving.running.as_mut().and_then(check_ready) else { return };
    saving.running = None;
    match outcome {
        Ok(Done::Loaded(beginning)) => commands.insert_resource(*beginning),
        Ok(Done::Saved(Some(name))) => {
            commands.write_message(Notice::News(format!("Saved as “{name}”.")));
        }
        Ok(Done::Saved(None)) => {}
        Err(error) => {
            saving.note_change();
            let mut text = format!("{error}.");
            if !saving.was_warned && saving.leaving.take().is_some() {
                saving.was_warned = true;
                text += " Quit again to leave even so.";
            }
            commands.write_message(Notice::Trouble(text));
        }
    }
}

fn leave_when_safe(
    mut commands: Commands,
    mut saving: ResMut<Saving>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if saving.running.is_some() || !saving.queue.is_empty() {
        commands.write_message(RequestRedraw);
        return;
    }
    match saving.leaving.take() {
        Some(Quit::ToTitle) => {
            screen.set(Screen::Title);
            commands.write_message(RequestRedraw);
        }
        Some(Quit::ToDesktop) => drop(commands.write_message(AppExit::Success)),
        None => {}
    }
}
