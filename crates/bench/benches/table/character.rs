//! What a character costs: a step in a great city, the passing of days, and a journey.

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_sim::{self as sim, Action, Character};

use crate::{
    fixtures::{SEED, act, city_of, grown, pass_years},
    row::{Target::*, row},
    timing::{Samples, time},
};

const GREAT_CITY: u32 = 10_000;
const JOURNEYS: usize = 20;

pub(crate) fn measure() {
    let content = Content::built_in();
    let mut world = grown(&WorldSettings::new(SEED), 10, &content);
    let mut played = sim::new_world(sim::snapshot(&world), content);
    let mut towns = sim::summaries(&played);
    towns.sort_by_key(|city| std::cmp::Reverse(city.population));
    act(&mut played, Action::Arrive(towns[0].id));
    let (without, with) = (
        time(|| pass_years(&mut world, 2)),
        time(|| {
            pass_years(&mut played, 2);
            sim::catch_up(&mut played);
        }),
    );
    row("the speed of days with a character, against without", without / with, "times", AtLeast(0.5));
    let journeys = Samples::of(&towns[1..=JOURNEYS], |town| act(&mut played, Action::Travel(town.id)));
    row("a journey to a town that has not been visited, on average", journeys.mean(), "ms", AtMost(100.0));

    while sim::summaries(&world).iter().all(|city| city.population < GREAT_CITY) {
        pass_years(&mut world, 5);
    }
    let city = city_of(&world, |city| city.population >= GREAT_CITY);
    act(&mut world, Action::Arrive(city.id));
    // It walks to every mark in turn, and after each step reads what the window would.
    let (mut steps, mut readings) = (Vec::new(), Vec::new());
    for mark in sim::marks(&world, city.id) {
        for next in sim::way_to(&world, mark.gate).unwrap_or_default() {
            let stride = sim::stride(world.resource::<Character>().at(), next);
            steps.push(time(|| sim::act(&mut world, stride.map_or(Action::Wait, Action::from))));
            readings.push(time(|| {
                (sim::offers(&world), sim::exposure(&world), sim::guards(&world), sim::next_step(&world))
            }));
        }
    }
    let work = format!("a step in a city of {} people, on average over {}", city.population, steps.len());
    row(&work, Samples::from_iter(steps).mean(), "ms", AtMost(4.0));
    row(
        "reading the offers, the guards and the goal after it",
        Samples::from_iter(readings).mean(),
        "ms",
        Open,
    );
}
