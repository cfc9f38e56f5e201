//! The size of an old world's save, and the time to write and read it.

use bevy_ecs::world::World;
use burgage_content::Content;
use burgage_save::{Header, read, write};

use crate::{
    fixtures::{SEED, old_world},
    row::{Target::*, row},
    timing::Samples,
};

const RUNS: usize = 5;

pub(crate) fn measure() {
    measure_world(&old_world(Content::built_in()), 50, 500.0, 5.0);
}

/// The targets are in milliseconds and megabytes.
pub(crate) fn measure_world(world: &World, years: u32, most_time: f64, most_size: f64) {
    let (content, folder) = (Content::built_in(), tempfile::tempdir().expect("there is a temporary folder"));
    let (snapshot, path) = (burgage_sim::snapshot(world), folder.path().join("bench.burgage"));
    let header = Header::new(SEED, burgage_save::Game::start(), &snapshot, &content, Vec::new());
    let save = |_| write(&path, &header, &burgage_sim::snapshot(world), &content).expect("it is written");
    row(
        &format!("saving the default world after {years} years"),
        Samples::of(0..RUNS, save).median(),
        "ms",
        AtMost(most_time),
    );

    let load = || read(&path, &content).expect("it is read").1;
    assert!(load() == snapshot, "the save lost something");
    let loading = Samples::of(0..RUNS, |_| burgage_sim::new_world(load(), content.clone()));
    row("loading it", loading.median(), "ms", AtMost(most_time));
    let bytes = path.metadata().expect("it exists").len();
    row("its size, less the picture", bytes as f64 / 1e6, "MB", AtMost(most_size));
}
