//! How thieves of different manners fare, over many marks.

use super::{
    burglar::Outcome,
    crew::{companion, id, scheme},
    *,
};
use crate::{character::hiding_place, guards::is_alarm};

const MARKS: usize = 40;
/// The places of the last two jobs in the story.
const LAST_TWO: [usize; 2] = [4, 5];

static WORLDS: LazyLock<Vec<Snapshot>> = LazyLock::new(|| {
    let seeds = ["ash", "elm", "yew", "fir", "box", "bay", "fig", "oat"];
    let others = seeds.map(|seed| aged(&tiny(seed, 96, 6), 10 * DAYS_PER_YEAR));
    [GROWN.clone()].into_iter().chain(others).collect()
});

/// For each town, a character who began there and has come to one of the story's jobs. No mark comes twice.
fn jobs(place: usize) -> impl Iterator<Item = World> {
    WORLDS.iter().flat_map(move |snapshot| {
        let mut seen = BTreeSet::new();
        snapshot.economy.atlas.city_ids().filter_map(move |city| {
            let (mut world, content) = (resume(snapshot), Content::built_in());
            act(&mut world, Action::Arrive(city)).unwrap();
            world.resource::<Campaign>().place()?;
            if place > 0 {
                world.resource_mut::<Campaign>().skip(place, &content);
                jump(&mut world);
            }
            seen.insert(world.resource::<Campaign>().place()?).then_some(())?;
            let job = casebook(&world).jobs.pop()?;
            act(&mut world, Action::Travel(job.city)).ok();
            Some(world)
        })
    })
}

fn vault(world: &World) -> Spot {
    world.resource::<Campaign>().vault().unwrap()
}

/// Walks to the square. Says whether that has finished the job.
fn get_clear(world: &mut World, before: usize) -> bool {
    let job = casebook(world).jobs.remove(before);
    burglar::walk(world, square(world, job.city));
    if arrest(world).is_none() && !is_alarm(world) && casebook(world).jobs[before].done.is_none() {
        let other = city_ids(world).find(|&city| city != job.city).unwrap();
        act(world, Action::Travel(other)).ok();
    }
    casebook(world).jobs[before].done.is_some()
}

/// Walks up to the gate, and waits there for the night.
fn come_by_night(world: &mut World) {
    let gate = casebook(world).jobs.pop().unwrap().at;
    burglar::walk(world, gate);
    thieve(world, Thieving::WaitForDark).unwrap();
}

fn barge_in(world: &mut World) -> bool {
    burglar::walk(world, vault(world)) < Outcome::Caught
        && burglar::take(world, vault(world)).is_ok()
        && get_clear(world, 0)
}

#[track_caller]
fn assert_mostly(results: &[bool], what: &str) {
    let count = results.iter().filter(|&&it| it).count();
    println!("{count} of {} {what}", results.len());
    assert!(results.len() == MARKS && 5 * count >= 4 * MARKS, "{count} of {} {what}", results.len());
}

#[test]
fn a_thief_who_walks_straight_in_fails_four_times_in_five() {
    let fails = |mut world: World| {
        come_by_night(&mut world);
        !barge_in(&mut world)
    };
    assert_mostly(&Vec::from_iter(jobs(0).take(MARKS).map(fails)), "fail");
}

/// Walks towards the vault until there is a chase, runs to the nearest hiding place, and sits out the search.
fn rouse_and_hide(world: &mut World) {
    burglar::walk_until(world, vault(world), is_alarm);
    let (from, tiles) = (here(world), tile_map(world));
    let near = pathfinding::prelude::bfs_reach(from, |&at| tiles.moves(at, Keys::None)).take(600);
    let nook = near.flat_map(|at| tiles.reachable_from(at)).find(|&at| hiding_place(tiles, at).is_some());
    if let Some(nook) = nook.filter(|_| is_alarm(world)) {
        burglar::walk(world, nook);
        thieve(world, Thieving::Hide(nook)).ok();
    }
    (0..600).find(|_| !is_alarm(world) || act(world, Action::Wait).is_err());
}

#[test]
fn so_does_one_who_raises_the_alarm_and_hides() {
    let fails = |mut world: World| {
        come_by_night(&mut world);
        rouse_and_hide(&mut world);
        arrest(&world).is_some() || !barge_in(&mut world)
    };
    assert_mostly(&Vec::from_iter(jobs(0).take(MARKS).map(fails)), "fail");
}

/// The worst that happened, and whether the job was done.
fn take_care(world: &mut World) -> (Outcome, bool) {
    let before = casebook(world).jobs.len() - 1;
    let going_in = burglar::reach(world, vault(world));
    if going_in >= Outcome::Caught || !burglar::take_a_little(world) {
        return (going_in.max(Outcome::Caught), false);
    }
    let outcome = going_in.max(burglar::leave(world));
    let is_done = outcome < Outcome::Caught && get_clear(world, before);
    assert_eq!(audit(world), Ok(()));
    (outcome, is_done)
}

#[test]
fn a_careful_thief_does_four_first_jobs_in_five_unseen() {
    let results: Vec<_> = jobs(0).take(MARKS).map(|mut world| take_care(&mut world)).collect();
    println!("{results:?}");
    assert!(results.iter().all(|result| result.0 != Outcome::Stuck), "{results:?}");
    assert_mostly(&Vec::from_iter(results.iter().map(|&it| it == (Outcome::Unseen, true))), "go unseen");
}

fn give(world: &mut World, is_given: impl Fn(&str) -> bool) {
    let content = Content::built_in();
    for tool in content.gold.fence.tools.iter().filter(|tool| is_given(&content.details[tool.item].id)) {
        world
            .resource_mut::<Character>()
            .pack
            .add(Item::new(Ware::Thing(tool.item), tool.count.get().into()), &content);
    }
}

#[test]
fn tools_and_a_crew_double_the_chances_on_the_last_two_jobs() {
    let (mut bare, mut equipped) = (Vec::new(), Vec::new());
    let seats = jobs(LAST_TWO[1]).take(MARKS / 2).collect::<Vec<_>>();
    let others = jobs(LAST_TWO[0]).take(MARKS - seats.len());
    for mut world in others.chain(seats) {
        // Without lockpicks it would not open these vaults at all, which would prove nothing.
        give(&mut world, |tool| tool == "lockpick");
        bare.push(take_care(&mut resume(&snapshot(&world))));
        give(&mut world, |tool| !["lockpick", "crowbar", "bottle", "rope"].contains(&tool));
        let seat = companion(&world, "bruiser").at.unwrap();
        put(&mut world, seat);
        scheme(&mut world, Scheme::Hire(id("bruiser"))).unwrap();
        equipped.push(take_care(&mut world));
    }
    println!("{bare:?}\n{equipped:?}");
    let [without, with] = [&bare, &equipped].map(|results| results.iter().filter(|result| result.1).count());
    println!("{without} of {} succeed without, and {with} with", bare.len());
    assert!(bare.len() == MARKS && with >= 2 * without && 3 * with >= MARKS, "{without} against {with}");
}
