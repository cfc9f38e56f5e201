//! The default world, from its settings to a 1024×1024 picture.

use std::{hint::black_box, ops::ControlFlow, sync::Arc, time::Instant};

use burgage_atlas::{Fields, WorldSettings};
use burgage_content::Content;
use burgage_map::{Scene, Window, paint};

const RUNS: usize = 7;

fn main() {
    let content = Content::built_in();
    let runs: [_; RUNS] = std::array::from_fn(|run| {
        let (settings, start) = (WorldSettings::new(&format!("preview {run}")), Instant::now());
        let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(()));
        let generated = Instant::now();
        let fields = Fields::new(Arc::new(atlas.expect("the default settings are valid")));
        black_box(paint(
            &Scene { content: &content, fields: &fields, towns: &[] },
            Window::whole(fields.atlas(), 1024),
        ));
        [generated.elapsed(), start.elapsed()]
    });
    let [painting, whole] = [0, 1].map(|figure| {
        let mut times = runs.map(|run| run[figure]);
        times.sort_unstable();
        times[RUNS / 2].as_secs_f64()
    });
    println!("painting the default world at 1024×1024: {painting:.3} s");
    println!("generating and painting it: {whole:.3} s (target 0.5 s on 2 cores)");
}
