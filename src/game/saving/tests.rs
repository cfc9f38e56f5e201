//! Runs the saving systems with no window, through every way of starting and leaving a game.

use std::{
    collections::BTreeMap,
    fs,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, LazyLock},
    thread,
};

use bevy::{
    render::error_handler::{ErrorType, RenderError},
    state::app::StatesPlugin,
    window::{WindowCloseRequested, WindowFocused},
};
use burgage_atlas::WorldSettings;
use burgage_cli::Start;
use burgage_grid::Seed;
use burgage_save::{Folders, GameId, Outset, Target};
use burgage_sim::Snapshot;
use tempfile::tempdir;

use super::{
    CurrentGame, LoadGame, Quit, SaveGame, SaveOnExit,
    exits::{SaveOnDrop, save_and_quit},
    jobs::Jobs,
    standby::Standby,
};
use crate::{
    controls::Controls,
    game::{Order, PendingGame},
    library::Library,
    map::{Selection, Visit},
    notice::Notice,
    preferences::{Preferences, UserFolders},
    prelude::*,
    view::{Backdrop, Lens},
};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let content = Content::built_in();
    Library {
        sounds: burgage_sound::Sounds::load(&content).unwrap(),
        art: Arc::new(burgage_paint::Art::load(&content).unwrap()),
        content,
        fixed_mods: Vec::new(),
    }
});

static WORLDS: LazyLock<[Snapshot; 2]> = LazyLock::new(|| {
    ["oak", "elm"].map(|seed| {
        let settings =
            WorldSettings { width: 40, height: 40, cities: 1, sea_percent: 40, ..WorldSettings::new(seed) };
        let atlas = burgage_worldgen::generate(&settings, &LIBRARY.content, |_| ControlFlow::Continue(()));
        burgage_sim::found(atlas.unwrap(), &LIBRARY.content)
    })
});

/// One run of the program.
struct Process(App);

impl Process {
    fn start(home: &Path) -> Self {
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            bevy::time::TimePlugin,
            StatesPlugin,
            burgage_sim::SimPlugins,
            crate::screen::plugin,
            crate::viewpoint::plugin,
        ))
        .add_plugins((crate::game::start::plugin, crate::game::orders::plugin, super::plugin))
        .add_message::<crate::audio::Play>()
        .add_message::<crate::map::Renamed>()
        .insert_resource(LIBRARY.clone())
        .insert_resource(UserFolders(Folders::under(home)))
        .insert_resource(Backdrop {
            land_revision: 0,
            picture: Arc::new(RgbaImage::new(4, 4)),
            size: Vec2::ONE,
        })
        .insert_resource(Selection::Nothing)
        .init_resource::<Preferences>()
        .init_resource::<Lens>()
        .init_resource::<Controls>()
        .init_resource::<ButtonInput<KeyCode>>()
        .add_message::<Notice>()
        .add_message::<Visit>()
        .add_message::<RequestRedraw>()
        .add_message::<WindowCloseRequested>()
        .add_message::<WindowFocused>();
        let standby = app.world().resource::<Standby>().clone();
        app.insert_resource(SaveOnDrop(standby));
        Self(app)
    }

    fn send(&mut self, message: impl Message) {
        self.0.world_mut().write_message(message);
        self.settle();
    }

    fn settle(&mut self) {
        self.0.update();
        while !self.0.world().resource::<Jobs>().is_idle() {
            thread::yield_now();
            self.0.update();
        }
        (0..2).for_each(|_| self.0.update());
    }

    fn begin(&mut self, world: usize) {
        self.0.insert_resource(PendingGame::previewed(WORLDS[world].clone(), Start::Watch));
        self.settle();
    }

    fn game(&self) -> Option<(GameId, Snapshot)> {
        let world = self.0.world();
        world.get_resource::<CurrentGame>().map(|current| (current.game.id, burgage_sim::snapshot(world)))
    }

    /// Exits by one of five routes.
    fn end(mut self, way: usize) {
        let standby = self.0.world().resource::<Standby>().clone();
        match way {
            0 => self.send(Quit::ToDesktop),
            1 => self.send(WindowCloseRequested { window: Entity::PLACEHOLDER }),
            // What a signal's handler does.
            2 => {
                standby.refresh(self.0.world());
                standby.save();
            }
            // What Bevy does at Cmd+Q.
            3 => {
                self.0.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::SuperLeft);
                self.0.update();
                return self.0.world_mut().clear_all();
            }
            _ => {
                let error =
                    RenderError { ty: ErrorType::DeviceLost, description: String::new(), source: None };
                save_and_quit(&error, self.0.world_mut(), &mut World::new());
            }
        }
        // Stops the save on drop from hiding a failure of the chosen route.
        standby.clear();
    }
}

fn states_of(game: GameId, home: &Path) -> impl Iterator<Item = Snapshot> {
    let saves = burgage_save::list(&Folders::under(home).saves).into_iter();
    saves
        .filter(move |(_, header)| header.as_ref().unwrap().game_id() == game)
        .map(|(path, _)| burgage_save::read(&path, &LIBRARY.content).unwrap().1)
}

#[test]
fn whatever_the_player_does_each_game_is_found_as_it_was_last_left() {
    let mut checks = 0;
    for seed in (0..6).map(|round| Seed::from_text("slips").with(round)) {
        let folder = tempdir().unwrap();
        let (home, mut left) = (folder.path(), BTreeMap::new());
        let mut process = Process::start(home);
        for seed in (0..80).map(|step| seed.with(step)) {
            let (before, saves) = (process.game(), burgage_save::list(&Folders::under(home).saves));
            let pick = |count| seed.with(0).below(count);
            let actions = [
                Action::PassTurn,
                Action::PassSeconds(600),
                Action::Arrive(CityId(0)),
                Action::Step(Dir::East),
            ];
            let mut loads = false;
            match (seed.below(16), &before) {
                (..10, None) => process.begin(pick(WORLDS.len())),
                (..5, _) => process.send(Order(actions[pick(actions.len())].clone())),
                (5, _) => process.send(SaveGame::Quick),
                (6, _) => process.send(SaveGame::Named(["a/b", "a:b"][pick(2)].to_owned())),
                (7, _) => process.send(Quit::ToTitle),
                (8 | 9, _) => {
                    process.send(LoadGame::Quick);
                    assert_eq!(process.game().unwrap().0, before.as_ref().unwrap().0, "it stays in its game");
                    loads = true;
                }
                (10..14, _) if !saves.is_empty() => {
                    let path = &saves[pick(saves.len())].0;
                    let wanted = burgage_save::read(path, &LIBRARY.content).unwrap().1;
                    process.send(LoadGame::File(path.clone()));
                    assert!(process.game().unwrap().1 == wanted);
                    assert!(
                        burgage_save::read(path, &LIBRARY.content).unwrap().1 == wanted,
                        "what is loaded is kept"
                    );
                    loads = true;
                }
                _ => std::mem::replace(&mut process, Process::start(home)).end(pick(5)),
            }
            let now = process.game();
            match before {
                Some((game, state)) if now.as_ref().is_none_or(|now| now.0 != game) => {
                    _ = left.insert(game, state)
                }
                Some((game, state)) if loads && now.as_ref().is_some_and(|now| now.1 != state) => {
                    assert!(states_of(game, home).any(|saved| saved == state), "a load dropped progress");
                }
                _ => {}
            }
            for (&game, state) in
                left.iter().filter(|(game, _)| now.as_ref().is_none_or(|now| now.0 != **game))
            {
                assert!(states_of(game, home).any(|saved| saved == *state), "{game} is lost at {seed:?}");
                checks += 1;
            }
        }
    }
    assert!(checks > 500, "only {checks} games were looked for");
}

#[test]
fn the_file_for_save_stays_with_the_first_game() {
    let home = tempdir().unwrap();
    let (path, mut process) = (home.path().join("mine.burgage"), Process::start(home.path()));
    let target = Target::claim(&path, false, Outset::New(&WORLDS[0].atlas().settings), 0, &LIBRARY.content);
    process.0.insert_resource(SaveOnExit::new(target.unwrap()));
    process.begin(0);
    process.send(Order(Action::Arrive(CityId(0))));
    let first = process.game().unwrap().1;
    process.send(Quit::ToTitle);
    process.begin(1);
    process.end(0);
    assert!(burgage_save::read(&path, &LIBRARY.content).unwrap().1 == first);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2, "that file, and the saves folder");
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_when_the_player_insists() {
    let home = tempdir().unwrap();
    fs::write(Folders::under(home.path()).saves, "a file where the folder should be").unwrap();
    let mut process = Process::start(home.path());
    process.begin(0);
    process.send(Quit::ToTitle);
    assert!(process.game().is_some());
    process.send(Quit::ToTitle);
    assert!(process.game().is_none());
}
