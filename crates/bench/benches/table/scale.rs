//! How the time and memory of a world and its founded towns grow with its size.

use std::{process::Command, thread, time::Duration};

use burgage_content::Content;

use crate::{
    fixtures::{atlas, square, tenfold},
    row::{Target::*, row},
    timing::{Samples, time},
};

const MEMORY_SAMPLING: Duration = Duration::from_millis(5);

struct Cost {
    seconds: f64,
    megabytes: f64,
}

pub(crate) fn measure() {
    let (default, tenfold) = (cost(256, 40, 5), cost(tenfold().width, tenfold().cities, 3));
    row("the default world with its 40 towns founded", default.seconds, "s", Open);
    row("its peak memory", default.megabytes, "MB", Open);
    row("ten times the cells and cities: time", tenfold.seconds / default.seconds, "times", AtMost(11.0));
    row("and memory", tenfold.megabytes / default.megabytes, "times", AtMost(11.0));
    let largest = cost(2048, 2000, 1);
    row("the largest world, 2048×2048, with its 2000 towns founded", largest.seconds, "s", AtMost(20.0));
    row("its peak memory", largest.megabytes, "MB", AtMost(2000.0));
}

/// Each world is made in a process of its own, since the allocator keeps freed memory, which would inflate the next peak.
fn cost(side: u32, cities: u32, runs: usize) -> Cost {
    let run = |_| {
        let mut child = Command::new(std::env::current_exe().expect("this program has a path"));
        let output = child.args(["--cost-of", &side.to_string(), &cities.to_string()]).output();
        let output = String::from_utf8(output.expect("it starts").stdout).expect("it prints text");
        output.split_whitespace().map(|figure| figure.parse().expect("it prints numbers")).collect()
    };
    let runs: Vec<Vec<f64>> = (0..runs).map(run).collect();
    let median = |figure: usize| runs.iter().map(|run| run[figure]).collect::<Samples>().median();
    Cost { seconds: median(0), megabytes: median(1) }
}

pub(crate) fn print_cost(side: u32, cities: u32) {
    let content = Content::built_in();
    let work =
        thread::spawn(move || time(|| burgage_sim::found(atlas(&square(side, cities), &content), &content)));
    let mut peak = 0;
    while !work.is_finished() {
        peak = peak.max(memory_stats::memory_stats().expect("memory can be read").physical_mem);
        thread::sleep(MEMORY_SAMPLING);
    }
    println!("{} {}", work.join().expect("the world is made") / 1e3, peak as f64 / 1e6);
}
