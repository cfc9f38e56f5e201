//! The size of a 50-year default world, and the time to save and load it.

use std::{
    fs,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_save::{Header, read, write};
use burgage_sim::{self as sim, Action};

const YEARS: u32 = 50;
const RUNS: usize = 5;

fn median<R>(mut work: impl FnMut() -> R) -> f64 {
    let mut times: [Duration; RUNS] = std::array::from_fn(|_| {
        let start = Instant::now();
        let _kept_until_timed = work();
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2].as_secs_f64()
}

fn main() {
    let (content, folder) = (Content::built_in(), tempfile::tempdir().unwrap());
    let path = folder.path().join("bench.burgage");
    for seed in ["1", "2"] {
        let atlas =
            burgage_worldgen::generate(&WorldSettings::new(seed), &content, |_| ControlFlow::Continue(()));
        let mut world = sim::new_world(sim::found(atlas.unwrap(), &content), content.clone());
        (0..YEARS * sim::DAYS_PER_YEAR).for_each(|_| sim::act(&mut world, Action::PassTurn).unwrap());

        let snapshot = sim::snapshot(&world);
        let header = Header::new(seed, &snapshot, &content, Vec::new());
        let stall = median(|| sim::snapshot(&world));
        let save = stall + median(|| write(&path, &header, &snapshot, &content).unwrap());
        let load = median(|| sim::new_world(read(&path, &content).unwrap().1, content.clone()));
        assert!(read(&path, &content).unwrap().1 == snapshot, "the save lost something");

        let towns = snapshot.towns();
        let buildings: usize = towns.iter().map(|town| town.buildings().count()).sum();
        let megabytes = fs::metadata(&path).unwrap().len() as f64 / 1e6;
        println!("seed {seed} after {YEARS} years: {} towns, {buildings} buildings", towns.len());
        println!("  size, less the preview: {megabytes:.2} MB (target: 5 MB or less)");
        println!(
            "  save: {save:.3} s (target: 0.5 s or less), of which {:.1} ms holds up the game",
            stall * 1e3
        );
        println!("  load and install: {load:.3} s (target: 0.5 s or less)");
    }
}
