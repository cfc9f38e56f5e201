//! What the inside of one house costs, and every inside of a city.

#[path = "../tests/interiors/towns.rs"]
mod towns;

use std::{hint::black_box, time::Instant};

use burgage_content::Content;
use burgage_detail::furnish;

fn main() {
    let content = Content::built_in();
    let towns = (0..content.styles.len()).map(|number| towns::town(&content, number, 400));
    let town = towns.max_by_key(|town| town.buildings().count()).expect("there are styles");
    let homes = town.buildings().filter(|one| content.buildings[one.kind].beds > 0 && !one.is_compound());
    let mut times: Vec<_> = homes.map(|home| best_ms(5, || furnish(&content, &town, home))).collect();
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "furnishing a home: median {median:.2} ms, slowest of {} {slowest:.2} ms (target 1 ms)",
        times.len()
    );

    let details = || town.buildings().map(|one| furnish(&content, &town, one).nodes().count()).sum::<usize>();
    println!(
        "furnishing a city of {} buildings and {} details: {:.0} ms (target 500 ms)",
        town.buildings().count(),
        details(),
        best_ms(3, details)
    );
}

fn best_ms<R>(runs: usize, work: impl Fn() -> R) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}
