//! How long a step takes in a heavily guarded town by night, with the guards calm and with them roused.

use std::{ops::ControlFlow, sync::Arc, time::Instant};

use bevy_ecs::world::World;
use burgage_atlas::WorldSettings;
use burgage_content::{Content, Files};
use burgage_grid::{Dir, Floor};
use burgage_sim::*;

const YEARS_TO_GROW: u32 = 10;
const GUARDS: usize = 40;
const STEPS: usize = 400;

fn main() {
    let mut content = Content::load(Files::built_in()).expect("the built-in content loads");
    let settings = WorldSettings { width: 96, height: 96, cities: 6, ..WorldSettings::new("bench") };
    let atlas = burgage_worldgen::generate(&settings, &Content::built_in(), |_| ControlFlow::Continue(()))
        .expect("it generates");
    let watch = &mut content.stealth.guards;
    watch.people_a_watchman = 1.try_into().expect("it is in range");
    watch.most_watchmen = (GUARDS as i32).try_into().expect("it is in range");
    let light = &mut content.stealth.light;
    light.lamp_spacing = 6.try_into().expect("it is in range");
    light.door_torches = [1.0.try_into().expect("it is a share"); 4].into();
    content.stealth.noise.pebble = 30.try_into().expect("it is in range");
    let content = Arc::new(content);
    let mut world = new_world(found(atlas, &content), content.clone());
    (0..YEARS_TO_GROW * DAYS_PER_YEAR).for_each(|_| act(&mut world, Action::PassTurn).expect("time passes"));

    let city = summaries(&world).iter().max_by_key(|city| city.population).expect("there is a city").id;
    let mark = marks(&world, city).into_iter().max_by_key(|mark| mark.guards).expect("there is a mark");
    for action in [Action::Arrive(city), Action::WalkTo(mark.gate), Action::Thieve(Thieving::WaitForDark)] {
        act(&mut world, action).expect("the character gets to the gate");
    }
    let town = sources(&world).towns[city.index()].built_area();
    let (guards, lights) = (guards(&world).len(), lamps_in(&mut world, town, Floor::GROUND).len());
    assert!(guards >= GUARDS && lights >= 200, "only {guards} guards and {lights} lights");

    let calm = time(&mut world, |_| Action::Wait);
    // Very loud stones over the wall keep the guards finding new ways.
    let inward = mark.ways_in.first().map_or(Dir::North, |gate| gate.inward);
    let landings =
        [-1, 0, 1].map(|turn| (0..4).fold(mark.gate, |spot, _| spot.step(inward.turned(turn))).tile);
    let roused = time(&mut world, |step| Action::Thieve(Thieving::Throw(landings[step % landings.len()])));
    println!("a step with {guards} guards and {lights} lights, townsfolk included (target: 4 ms or less):");
    println!("  calm: {calm}\n  with a stone thrown in each: {roused}");
}

fn time(world: &mut World, action: impl Fn(usize) -> Action) -> String {
    let step = |step| {
        let start = Instant::now();
        act(world, action(step)).expect("nothing stops the character");
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..STEPS).map(step).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / STEPS as f64;
    format!("{mean:.2} ms on average, {:.2} ms at the 99th percentile", times[STEPS * 99 / 100])
}
