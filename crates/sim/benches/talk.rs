//! How long it takes to find something to say.

use std::{hint::black_box, ops::ControlFlow, time::Instant};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_sim::{
    Action, DAYS_PER_YEAR, act, address, found, has_heard, new_world, overhear, summaries, town,
};

fn main() {
    let content = Content::built_in();
    let atlas =
        burgage_worldgen::generate(&WorldSettings::new("bench"), &content, |_| ControlFlow::Continue(()));
    let mut world = new_world(found(atlas.expect("the world generates"), &content), content);
    (0..10 * DAYS_PER_YEAR).for_each(|_| act(&mut world, Action::PassTurn).expect("time always passes"));
    let city = summaries(&world).iter().max_by_key(|city| city.population).expect("there are cities").id;
    let newest = town(&world, city).and_then(|town| town.buildings().last()).expect("it has buildings").id;

    let mut heard = overhear(&world, city);
    println!("a conversation: {:.0} µs (target: 2000 or less)", micros(|| heard.next()));
    println!(
        "what a town has heard: {:.0} µs (target: 500 or less)",
        micros(|| has_heard(&world, city, city, 0))
    );
    println!("an address: {:.0} µs (target: 500 or less)", micros(|| address(&world, city, newest)));
}

fn micros<T>(mut work: impl FnMut() -> T) -> f64 {
    const RUNS: u32 = 500;
    let start = Instant::now();
    (0..RUNS).for_each(|_| drop(black_box(work())));
    start.elapsed().as_secs_f64() * 1e6 / f64::from(RUNS)
}
