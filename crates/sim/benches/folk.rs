//! What a step costs among many townsfolk, and what the camera's crowd costs.

use std::{hint::black_box, ops::ControlFlow, time::Instant};

use bevy_ecs::world::World;
use burgage_atlas::{CityId, WorldSettings};
use burgage_content::{Content, Files};
use burgage_sim::{
    Action, Clock, DAYS_PER_YEAR, Who, act, crowd, figures, found, new_world, people, rounds, summaries, town,
};

const YEARS_TO_GROW: u32 = 40;
const STEPS_TIMED: u32 = 480;
const ABOUT: usize = 500;

fn main() {
    let mut content = Content::load(Files::built_in()).expect("the built-in content loads");
    // Usually fewer than the target's number are within reach, so the whole town is.
    content.people.reach = 200.try_into().expect("the reach is in range");
    let content = std::sync::Arc::new(content);
    let settings = WorldSettings { width: 128, height: 128, cities: 10, ..WorldSettings::new("bench") };
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(()))
        .expect("the world generates");
    let mut world = new_world(found(atlas, &content), content);
    (0..YEARS_TO_GROW * DAYS_PER_YEAR).for_each(|_| act(&mut world, Action::PassTurn).expect("time passes"));
    let mut cities = summaries(&world);
    cities.sort_by_key(|city| city.population);
    time_the_camera(&world, cities.last().expect("there are cities").id);

    let city = cities.iter().find(|city| city.population as usize >= ABOUT).expect("a town has grown").id;
    act(&mut world, Action::Arrive(city)).expect("the character arrives");
    let wait = |world: &mut World| milliseconds(|| act(world, Action::Wait).expect("the character waits"));
    let mut steps: Vec<_> = (0..STEPS_TIMED).map(|_| wait(&mut world)).collect();
    let about = figures(&world).iter().filter(|figure| matches!(figure.who, Who::Person(_))).count();
    assert!(about >= ABOUT);
    steps.sort_by(f64::total_cmp);
    let (median, mean) = (steps[steps.len() / 2], steps.iter().sum::<f64>() / steps.len() as f64);
    println!(
        "a step with {about} townsfolk about: {median:.2} ms, {mean:.2} on average (target: 2 ms or less)"
    );
}

fn time_the_camera(world: &World, city: CityId) {
    let (area, now) = (town(world, city).expect("it has a town").area(), world.resource::<Clock>().days());
    let roll = milliseconds(|| people(world, city));
    let day = milliseconds(|| rounds(world, city, now));
    println!(
        "a city of {} people: {roll:.1} ms for its roll and {day:.0} ms to plan its day",
        people(world, city).len()
    );
    for (roofs, is_opened) in [("on", false), ("off", true)] {
        let frame = |number: u32| crowd(world, city, area, now + f64::from(number) / 20_000.0, |_| is_opened);
        let first = milliseconds(|| frame(0));
        let later = milliseconds(|| (1..=STEPS_TIMED).map(|number| frame(number).len()).sum::<usize>());
        let (later, drawn) = (later / f64::from(STEPS_TIMED), frame(0).len());
        println!(
            "its crowd of {drawn} with roofs {roofs}: {later:.2} ms a frame, and {first:.0} ms for the first"
        );
    }
}

fn milliseconds<R>(work: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}
