//! How long worlds take to generate, and how that grows with their size.

use std::{ops::ControlFlow, time::Instant};

use burgage_atlas::{Stage, WorldSettings};
use burgage_content::Content;

/// The median seconds for a square world over some seeds, and a line with those of each of its stages.
fn measure(side: u32, cities: u32, seeds: usize) -> (f64, String) {
    let content = Content::built_in();
    let run = |seed| {
        let settings = WorldSettings {
            width: side,
            height: side,
            cities,
            ..WorldSettings::new(&format!("bench {seed}"))
        };
        let (mut laps, mut start) = (Vec::new(), Instant::now());
        let lap = |_: &_| {
            laps.push(std::mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64());
            ControlFlow::Continue(())
        };
        burgage_worldgen::generate(&settings, &content, lap).expect("the settings are valid");
        (laps.iter().sum::<f64>(), laps)
    };
    let mut runs: Vec<_> = (0..seeds).map(run).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (total, laps) = &runs[seeds / 2];
    let stages: Vec<_> =
        Stage::ALL.iter().zip(laps).map(|(stage, lap)| format!("{stage:?} {lap:.3}")).collect();
    (*total, stages.join(", "))
}

fn main() {
    let (default, stages) = measure(256, 40, 9);
    println!("the default world: {default:.3} s (target 0.15 s)\n  {stages}");
    let (tenfold, stages) = measure(810, 400, 3);
    println!(
        "ten times the cells and cities: {:.1} times as long (target 12)\n  {stages}",
        tenfold / default
    );
    let (largest, stages) = measure(2048, 2000, 1);
    println!("2048×2048 with 2000 cities: {largest:.1} s (target 25 s)\n  {stages}");
}
