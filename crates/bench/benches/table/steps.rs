//! A character's step among many townsfolk or guards, and the crowd that the camera sees.

use burgage_content::Content;
use burgage_grid::{Dir, Floor};
use burgage_sim::{self as sim, Action, Clock, Glance, Shortlist, Thieving, Who};

use crate::{
    fixtures::{act, city_of, content_with, grown, old_world, square},
    row::{Target::*, row},
    timing::{Samples, time},
};

const STEPS: usize = 480;
const TOWNSFOLK: usize = 500;
const GUARDS: usize = 40;
const LIGHTS: usize = 200;

pub(crate) fn measure() {
    among_townsfolk();
    among_guards();
    seen_by_the_camera();
}

fn among_townsfolk() {
    // The usual reach holds fewer than `TOWNSFOLK` people, so it is widened to cover the whole town.
    let mut world = old_world(content_with(|it| it.people.reach = 200.try_into().expect("it is in range")));
    let city = city_of(&world, |city| city.population as usize >= TOWNSFOLK).id;
    act(&mut world, Action::Arrive(city));
    let steps = Samples::of(0..STEPS, |_| act(&mut world, Action::Wait));
    let about = sim::figures(&world).iter().filter(|figure| matches!(figure.who, Who::Person(_))).count();
    assert!(about >= TOWNSFOLK, "only {about} townsfolk");
    row(&format!("a step with {about} townsfolk about, on average"), steps.mean(), "ms", AtMost(2.0));

    let mut heard = sim::overhear(&world, city);
    row("a conversation", Samples::of(0..STEPS, |_| heard.next()).mean(), "ms", Open);
}

fn among_guards() {
    let content = content_with(|content| {
        let rules = &mut content.stealth;
        rules.guards.people_a_watchman = 1.try_into().expect("it is in range");
        rules.guards.most_watchmen = (GUARDS as i32).try_into().expect("it is in range");
        rules.light.lamp_spacing = 6.try_into().expect("it is in range");
        rules.light.door_torches = [1.0.try_into().expect("it is a share"); 4].into();
        rules.noise.pebble = 30.try_into().expect("it is in range");
    });
    let mut world = grown(&square(96, 6), 10, &content);
    let city = sim::summaries(&world).iter().max_by_key(|city| city.population).expect("there is a city").id;
    let mark = sim::marks(&world, city).into_iter().max_by_key(|mark| mark.guards).expect("there is a mark");
    for action in [Action::Arrive(city), Action::WalkTo(mark.gate), Action::Thieve(Thieving::WaitForDark)] {
        act(&mut world, action);
    }
    let town = sim::sources(&world).towns[city.index()].built_area();
    let (guards, lights) =
        (sim::guards(&world).len(), sim::Lighting::of(&world).lamps_in(town, Floor::GROUND).len());
    assert!(guards >= GUARDS && lights >= LIGHTS, "only {guards} guards and {lights} lights");

    // Throwing loud pebbles over the wall makes the guards search for new paths at every step.
    let inward = mark.ways_in.first().map_or(Dir::North, |gate| gate.inward);
    let landings = [-1, 0, 1].map(|turn| (0..4).fold(mark.gate, |spot, _| spot.step(inward.turned(turn))));
    let throws = landings.iter().cycle().take(STEPS).map(|at| Action::Thieve(Thieving::Throw(at.tile)));
    let steps = Samples::of(throws, |throw| act(&mut world, throw));
    row(
        &format!("a step with {guards} roused guards and {lights} lights, on average"),
        steps.mean(),
        "ms",
        AtMost(4.0),
    );
}

fn seen_by_the_camera() {
    let world = old_world(Content::built_in());
    let (city, now) = (city_of(&world, |city| city.buildings >= 400), world.resource::<Clock>().days());
    let mut rounds = None;
    let day = time(|| rounds = sim::rounds(&world, city.id, now));
    row(&format!("planning the day of a city of {} people", city.population), day, "ms", Open);
    let (rounds, area) =
        (rounds.expect("people live there"), sim::sources(&world).towns[city.id.index()].area());
    let shortlist = Shortlist::new(rounds, Glance::new(&world, area, now, false));
    let frames = Samples::of(0..STEPS, |frame| {
        shortlist.crowd(&world, area, now + frame as f64 / 100_000.0, |_| false)
    });
    row("its crowd, in a frame", frames.median(), "ms", Open);
}
