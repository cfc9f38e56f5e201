//! How long it takes to name a default world.

use std::{hint::black_box, time::Instant};

use burgage_content::Content;
use burgage_grid::Seed;
use burgage_language::{Language, Named, Register};

const RUNS: u64 = 21;

fn name_a_world(seed: Seed, content: &Content) {
    let mut languages: Vec<_> = Language::unrelated(seed, content).take(3).collect();
    for parent in 0..3 {
        languages.push(languages[parent].descendant(seed.with(parent as u64), content));
    }
    let mut register = Register::default();
    let things = [(Named::City, 40), (Named::River, 150), (Named::Island, 40)];
    for (what, count) in things {
        for (number, language) in (0..count).zip(languages.iter().cycle()) {
            black_box(register.coin(
                language,
                content,
                what,
                &["salt", "hill", "woodland", "north"],
                seed.with(number),
            ));
        }
    }
}

fn main() {
    let content = Content::built_in();
    let time = |run| {
        let start = Instant::now();
        name_a_world(Seed::default().with(run), &content);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(time).collect();
    println!("naming the first world, which also builds the rude-word filter: {:.1?}", times[0]);
    times.sort();
    println!("naming a default world: {:.1?} (target 10 ms)", times[times.len() / 2]);
}
