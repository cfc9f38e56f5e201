//! How fast grown cities take their turns, how that scales, and how much history is kept.

use std::{ops::ControlFlow, sync::Arc, time::Instant};

use bevy_ecs::world::World;
use burgage_atlas::WorldSettings;
use burgage_content::{Content, Files};
use burgage_sim::{Action, DAYS_PER_YEAR, act, found, new_world, snapshot, summaries};

const YEARS_TO_GROW: u32 = 40;
const YEARS_TIMED: u32 = 5;

fn main() {
    let mut content = Content::load(Files::built_in()).expect("the built-in content loads");
    // Founding a town plans its streets, which is done once and is not a turn's work.
    content.economy.founding.most_daughters = Default::default();
    let content = Arc::new(content);

    let default = WorldSettings::new("bench");
    let one = seconds_a_turn(&default, &content);
    let ten =
        seconds_a_turn(&WorldSettings { width: 810, height: 810, cities: 400, ..default.clone() }, &content);
    println!("city-turns a second: {:.0} (target: 100000 or more)", 40.0 / one);
    println!("time for ten times the cities: {:.1}x (target: 12x or less)", ten / one);

    let mut world = begin(&WorldSettings { width: 128, height: 128, cities: 10, ..default }, &content);
    let sizes = [100, 400, 500].map(|years| {
        pass_years(&mut world, years);
        content.with_names(|| rmp_serde::to_vec(&snapshot(&world))).expect("a snapshot serialises").len()
            as f32
            / 1e6
    });
    println!("state of 10 cities after 100, 500 and 1,000 years: {sizes:.1?} MB (target: bounded)");
}

fn begin(settings: &WorldSettings, content: &Arc<Content>) -> World {
    let atlas = burgage_worldgen::generate(settings, content, |_| ControlFlow::Continue(()))
        .expect("the world generates");
    assert_eq!(atlas.shortfall(), None);
    new_world(found(atlas, content), content.clone())
}

fn pass_years(world: &mut World, years: u32) {
    (0..years * DAYS_PER_YEAR).for_each(|_| act(world, Action::PassTurn).expect("time always passes"));
}

fn seconds_a_turn(settings: &WorldSettings, content: &Arc<Content>) -> f64 {
    let mut world = begin(settings, content);
    pass_years(&mut world, YEARS_TO_GROW);
    let start = Instant::now();
    pass_years(&mut world, YEARS_TIMED);
    let seconds = start.elapsed().as_secs_f64() / f64::from(YEARS_TIMED * DAYS_PER_YEAR);
    let buildings = summaries(&world).iter().map(|city| city.buildings).sum::<u32>() / settings.cities;
    println!(
        "a turn of {} cities, of {buildings} buildings on average: {:.0} µs",
        settings.cities,
        seconds * 1e6
    );
    seconds
}
