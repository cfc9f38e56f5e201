//! What a wilderness chunk and a town's survey cost, in the default world.

use std::{hint::black_box, ops::ControlFlow, sync::Arc, time::Instant};

use burgage_atlas::{Fields, Surface, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::Content;

fn main() {
    let content = Content::built_in();
    let atlas =
        burgage_worldgen::generate(&WorldSettings::new("burgage"), &content, |_| ControlFlow::Continue(()));
    let atlas = Arc::new(atlas.expect("the default settings are valid"));
    let sources = Sources::new(content, Arc::new(Fields::new(atlas.clone())), Vec::new());

    let land = atlas.surface.iter().filter(|&(_, &surface)| surface == Surface::Land).step_by(13);
    let chunk = median_ms(land, |(cell, _)| sources.chunk(cell));
    println!("a wilderness chunk: {chunk:.3} ms (target 0.2 ms)");
    let site = median_ms(atlas.city_ids(), |city| survey(&sources.fields, &sources.content, city));
    println!("a town's survey: {site:.2} ms (target 5 ms)");
}

fn median_ms<T, R>(cases: impl Iterator<Item = T>, work: impl Fn(T) -> R) -> f64 {
    let time = |case| {
        let start = Instant::now();
        black_box(work(case));
        start.elapsed()
    };
    let mut times: Vec<_> = cases.map(time).collect();
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}
