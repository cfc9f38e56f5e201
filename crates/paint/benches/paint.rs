//! What loading the art costs, and drawing the chunks of a full town.

use std::{hint::black_box, ops::ControlFlow, sync::Arc, time::Instant};

use burgage_atlas::{Fields, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::Content;
use burgage_grid::Area;
use burgage_layout::Town;
use burgage_paint::{Art, View, picture, street};

fn main() {
    let content = Content::built_in();
    let load = || Art::load(&content).expect("the built-in art is valid");
    println!("loading the art: {:.0} ms", median_ms(0..5, |_| load()));

    let settings = WorldSettings { width: 96, height: 96, cities: 8, ..WorldSettings::new("burgage") };
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(()));
    let fields = Arc::new(Fields::new(Arc::new(atlas.expect("the settings are valid"))));
    let city = fields.atlas().city_ids().next().expect("there is a city");
    let mut town = Town::plan(&survey(&fields, &content, city), &content);
    for kind in content.buildings.ids().cycle().take(600) {
        if let Some(building) = town.begin(&content, kind, 0) {
            town.set_progress(building, 100, 1);
        }
    }
    town.set_wall_progress(100, 1);

    let cells = Area::around(town.centre(), 64).cells();
    let sources = Sources::new(content.clone(), fields, vec![Arc::new(town)]);
    let chunks: Vec<_> = cells.iter().map(|cell| sources.chunk(cell)).collect();
    let (art, view) = (load(), View::default());
    let pieces = median_ms(chunks.iter(), |chunk| street(&art, &content, chunk, &view));
    println!("a town chunk's pieces: {pieces:.2} ms");
    for scale in [2, 4, 8, 16] {
        let time = median_ms(chunks.iter(), |chunk| picture(&art, &content, chunk, &view, scale));
        println!("its picture at {scale} pixels a tile: {time:.2} ms");
    }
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
