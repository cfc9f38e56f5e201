//! How fast grown cities take their turns, how that scales, and how much history is kept.

use std::{ops::ControlFlow, sync::Arc, time::Instant};

use bevy_ecs::world::World;
use burgage_atlas::WorldSettings;
use burgage_content::{Content, Files};
use burgage_sim::{
    Action, Chronicle, Cities, DAYS_PER_YEAR, act, annals, found, new_world, snapshot, summaries,
};

const YEARS_TO_GROW: u32 = 40;
const YEARS_TIMED: usize = 7;

fn main() {
    let mut content = Content::load(Files::built_in()).expect("the built-in content loads");
    // Founding a town plans its streets, which is done once and is not a turn's work.
    content.economy.founding.most_daughters = Default::default();
    let content = Arc::new(content);
    // Nothing is timed until both are done.
    let (mut worlds, history) =
        rayon::join(|| [40, 400].map(|cities| grown(cities, &content)), || history(&content));

    // The worlds take turns, so that a busy moment on the machine slows both.
    let years = [(); YEARS_TIMED].map(|()| worlds.each_mut().map(time_a_year));
    let [one, ten] = [0, 1].map(|world| median(years.map(|year| year[world])));
    for (world, seconds) in worlds.iter().zip([one, ten]) {
        let cities = summaries(world);
        let buildings = cities.iter().map(|city| city.buildings as usize).sum::<usize>() / cities.len();
        let micros = seconds * 1e6;
        println!("a turn of {} cities, of {buildings} buildings on average: {micros:.0} µs", cities.len());
    }
    let cities = worlds[0].resource::<Cities>().len() as f64;
    println!("city-turns a second: {:.0} (target: 100000 or more)", cities / one);
    println!("time for ten times the cities: {:.1}x (target: 12x or less)", ten / one);
    println!("history of 10 cities (target: bounded):\n{history}");
}

/// As crowded with cities as the default world.
fn begin(cities: u32, content: &Arc<Content>) -> World {
    let default = WorldSettings::new("bench");
    let side = (f64::from(default.width) * (f64::from(cities) / f64::from(default.cities)).sqrt()) as _;
    let settings = WorldSettings { width: side, height: side, cities, ..default };
    let atlas = burgage_worldgen::generate(&settings, content, |_| ControlFlow::Continue(()))
        .expect("the world generates");
    assert_eq!(atlas.shortfall(), None);
    new_world(found(atlas, content), content.clone())
}

fn grown(cities: u32, content: &Arc<Content>) -> World {
    let mut world = begin(cities, content);
    pass_years(&mut world, YEARS_TO_GROW);
    world
}

fn pass_years(world: &mut World, years: u32) {
    (0..years * DAYS_PER_YEAR).for_each(|_| act(world, Action::PassTurn).expect("time always passes"));
}

/// In seconds a turn.
fn time_a_year(world: &mut World) -> f64 {
    let start = Instant::now();
    pass_years(world, 1);
    start.elapsed().as_secs_f64() / f64::from(DAYS_PER_YEAR)
}

fn median(mut times: [f64; YEARS_TIMED]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[YEARS_TIMED / 2]
}

/// What is kept at each of a few ages, a line for each.
fn history(content: &Arc<Content>) -> String {
    let (mut world, mut age) = (begin(10, content), 0);
    let lines = [100, 250, 500, 750, 1000].map(|years| {
        pass_years(&mut world, years - std::mem::replace(&mut age, years));
        let state = content.with_names(|| rmp_serde::to_vec(&snapshot(&world))).expect("it serialises");
        let samples: usize = summaries(&world).iter().map(|city| annals(&world, city.id).len()).sum();
        let (megabytes, entries) = (state.len() as f64 / 1e6, world.resource::<Chronicle>().entries().len());
        format!("  {years:>4} years: {entries} chronicle lines, {samples} samples, {megabytes:.1} MB of state in all")
    });
    lines.join("\n")
}
