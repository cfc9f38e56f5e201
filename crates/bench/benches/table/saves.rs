//! The size of an old world's save, and the time to write and read it.

use burgage_content::Content;
use burgage_save::{Header, read, write};

use crate::{
    fixtures::{SEED, old_world},
    row::{Target::*, row},
    timing::Samples,
};

const RUNS: usize = 5;

pub(crate) fn measure() {
    let (content, folder) = (Content::built_in(), tempfile::tempdir().expect("there is a temporary folder"));
    let (world, path) = (old_world(content.clone()), folder.path().join("bench.burgage"));
    let snapshot = burgage_sim::snapshot(&world);
    let header = Header::new(SEED, burgage_save::Game::start(), &snapshot, &content, Vec::new());
    let save = |_| write(&path, &header, &burgage_sim::snapshot(&world), &content).expect("it is written");
    row("saving the default world after 50 years", Samples::of(0..RUNS, save).median(), "ms", AtMost(500.0));

    let load = || read(&path, &content).expect("it is read").1;
    assert!(load() == snapshot, "the save lost something");
    let loading = Samples::of(0..RUNS, |_| burgage_sim::new_world(load(), content.clone()));
    row("loading it", loading.median(), "ms", AtMost(500.0));
    let bytes = path.metadata().expect("it exists").len();
    row("its size, less the picture", bytes as f64 / 1e6, "MB", AtMost(5.0));
}
