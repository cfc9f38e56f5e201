//! Real games, saved to real files and opened again.

mod bytes;
mod continuing;
mod damage;
mod dice;
mod extremes;
mod failures;
mod fixtures;
mod folders;
#[cfg(unix)]
mod fuzz;
#[path = "../../../../tests/shared/mangling.rs"]
mod mangling;
mod meddler;
mod mods;
mod nonsense;
mod past;
mod portrait;
mod replacing;
mod rogue;
mod sameness;
mod settings;
mod soak;

use std::{
    collections::BTreeMap,
    fs,
    ops::ControlFlow,
    panic,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use bevy_ecs::world::World;
use burgage_atlas::{CityId, WorldSettings};
use burgage_content::{Content, Files};
use burgage_grid::{Coord, Dir, Seed};
use burgage_map::{MapSources, Window};
use burgage_save::{Cause, Game, Header, VERSION, list, read, read_header, write};
use burgage_sim::{self as sim, Action, Snapshot, act};
use burgage_worldgen::GenerateError;
use serde_json::Value;
use tempfile::TempDir;

const FIRST_CITY: CityId = CityId(0);

/// A small world on its first day.
fn founded(seed: &str, cities: u32, content: &Arc<Content>) -> World {
    try_founding(seed, cities, content).unwrap()
}

fn try_founding(seed: &str, cities: u32, content: &Arc<Content>) -> Result<World, GenerateError> {
    let settings =
        WorldSettings { width: 40, height: 40, cities, sea_percent: 40, ..WorldSettings::new(seed) };
    let atlas = burgage_worldgen::generate(&settings, content, |_| ControlFlow::Continue(()))?;
    Ok(sim::new_world(sim::found(atlas, content), content.clone()))
}

fn pass_turns(world: &mut World, turns: u32) {
    (0..turns).for_each(|_| act(world, Action::PassTurn).unwrap());
}

/// Two towns in their third year, on a day with works and a shipment under way, and a character in one.
fn game() -> &'static Snapshot {
    static GAME: LazyLock<Snapshot> = LazyLock::new(|| {
        let mut world = founded("oak", 2, &Content::built_in());
        pass_turns(&mut world, 720);
        let is_busy = |world: &World| {
            !world.resource::<sim::Shipments>().is_empty()
                && !sim::report(world, FIRST_CITY).unwrap().works.is_empty()
        };
        while !is_busy(&world) {
            assert!(world.resource::<sim::Clock>().turn() < 3600, "the towns neither trade nor build");
            pass_turns(&mut world, 1);
        }
        act(&mut world, Action::Arrive(FIRST_CITY)).unwrap();
        sim::snapshot(&world)
    });
    &GAME
}

/// Looks at a game in each way that a player can.
fn look_at(world: &World) {
    let sources = sim::sources(world);
    let (atlas, days) = (sources.fields.atlas(), world.resource::<sim::Clock>().days());
    for city in sim::summaries(world) {
        let site = atlas.site(city.id);
        sim::report(world, city.id).unwrap();
        sim::crowd(world, city.id, site.cell.tiles(), days, |_| false);
        sim::town(world, city.id).unwrap().as_of(days as u32 / 2).streets();
        sources.chunk(site.cell).get(site.centre).describe(&sources.content);
    }
    for shipment in world.resource::<sim::Shipments>().iter() {
        shipment.position(atlas, days);
    }
    let map_sources =
        MapSources { content: &sources.content, fields: &sources.fields, towns: &sources.towns };
    let window = Window::whole(atlas, 48);
    burgage_map::paint(&map_sources, window);
    let labels = burgage_map::labels(atlas, &sources.content, &sim::headcounts(world));
    burgage_map::declutter(&labels, window, &[], |label| burgage_grid::Vec2::splat(label.font_size()));
}

/// A folder for saves, which is removed afterwards.
struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(format!("{name}.burgage"))
    }

    fn save(&self, name: &str, snapshot: &Snapshot, content: &Content) -> PathBuf {
        let path = self.path(name);
        _ = fs::remove_file(&path);
        let header = Header::new(name, Game::start(), snapshot, content, Vec::new());
        write(&path, &header, snapshot, content).unwrap();
        path
    }

    fn put(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, bytes).unwrap();
        path
    }
}

/// The bytes of [`game`]'s save.
fn saved_game() -> &'static [u8] {
    static BYTES: LazyLock<Vec<u8>> =
        LazyLock::new(|| fs::read(Shelf::new().save("Oak", game(), &Content::built_in())).unwrap());
    &BYTES
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn with_mods(folders: &[&Path]) -> Arc<Content> {
    let files = folders.iter().try_fold(Files::built_in(), |files, folder| files.with_mod(folder));
    Arc::new(files.and_then(Content::load).unwrap_or_else(|problems| panic!("{problems}")))
}

fn cider() -> Arc<Content> {
    with_mods(&[&in_repository("examples/mods/cider")])
}

fn mod_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
