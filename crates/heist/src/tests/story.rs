//! The chain of jobs, the villain's levy and the sidekicks' threads.

use burgage_economy::of_every_city;

use super::{
    crew::{at_the_wall, companion, rifle},
    *,
};
use crate::{
    guards::each_guard,
    story::{JobNote, Villainy, levy, unread_scenes},
};

fn job_in_hand(world: &World) -> JobNote {
    casebook(world).jobs.pop().filter(|job| job.done.is_none()).expect("there is a job in hand")
}

fn is_legible(text: &str) -> bool {
    !text.is_empty() && !text.contains(['{', '}']) && !text.contains("  ") && !text.contains(" .")
}

#[track_caller]
fn next(world: &World) -> NextStep {
    let step = next_step(world).expect("there is always a next step");
    assert!(is_legible(&step.text) && step.lesson.as_deref().is_none_or(is_legible), "{step:?}");
    step
}

/// Does the job in hand with no walking, and so with no risk.
fn conjure(world: &mut World) -> u64 {
    let job = job_in_hand(world);
    put(world, job.at);
    jump(world);
    let vault = world.resource::<Campaign>().vault().unwrap();
    each_guard(world, |mut guard, _| guard.daze(100, true));
    let take = rifle(world, vault);
    assert!(matches!(next(world).stage, JobStage::Escape | JobStage::Flee));
    put(world, square(world, job.city));
    act(world, Action::PassSeconds(3600)).unwrap();
    if job_in_hand(world) == job {
        // The mark is on the square itself.
        put(world, job.at.tile.offset(60, 60).into());
        wait(world, 1);
    }
    assert_ne!(job_in_hand(world), job);
    take
}

#[test]
fn the_first_job_is_a_short_walk_from_the_start_in_any_town() {
    for start in [&*NEW, &*GROWN] {
        for city in start.economy.atlas.city_ids() {
            let mut world = resume(start);
            assert_eq!(next_step(&world), None);
            act(&mut world, Action::Arrive(city)).unwrap();
            let (step, job) = (next(&world), job_in_hand(&world));
            assert!(matches!(step.stage, JobStage::Approach | JobStage::Case), "{step:?}");
            assert!(step.lesson.is_some(), "{step:?}");
            // At eight steps a second, this is under half a minute.
            assert!(job.city == city && way_to(&world, job.at).unwrap().len() < 200, "{job:?}");
            assert_eq!(unread_scenes(&world).len(), 1);
        }
    }
}

#[test]
fn lessons_come_one_at_a_time_and_go_when_they_are_learnt() {
    let (mut world, _) = at_the_wall(&[]);
    let mut lessons = Vec::new();
    while !next(&world).lesson.unwrap().contains("[Sneak]") {
        lessons.extend(next(&world).lesson);
        wait(&mut world, 1);
    }
    assert!(!lessons.is_empty() && lessons.iter().all(|it| !it.contains("until dark")), "it is dark already");
    thieve(&mut world, Thieving::Sneak(true)).unwrap();
    assert!(!next(&world).lesson.unwrap().contains("[Sneak]"));
}

#[test]
fn the_chain_ends_and_goes_on_even_in_a_new_world_of_one_town() {
    for cities in [1, 3] {
        let mut world = resume(&tiny("ash", 64, cities));
        act(&mut world, Action::Arrive(CityId(0))).unwrap();
        for job in 0..8 {
            assert_eq!(villain(&world).unwrap().has_fallen, job >= 6);
            next(&world);
            conjure(&mut world);
        }
        assert_eq!(audit(&world), Ok(()));
        assert!(scenes(&world).iter().flat_map(|scene| &scene.lines).all(|line| is_legible(&line.text)));
    }
}

#[test]
fn a_job_follows_its_prize_out_of_a_house_that_burns() {
    let mut world = resume(&NEW);
    act(&mut world, Action::Arrive(CityId(0))).unwrap();
    let (before, house) = (job_in_hand(&world), marks(&world, CityId(0))[0].building);
    edit_buildings(&mut world, CityId(0)).alter().set_condition(house, Condition::Burnt, 0);
    pass_days(&mut world, 1);
    let after = job_in_hand(&world);
    assert!(after.title == before.title && after.at != before.at);
    assert!(take_notices(&mut world).iter().any(|text| text.contains("has been moved")));
    conjure(&mut world);
}

#[test]
fn the_levy_drains_the_towns_through_the_ledger_and_loosens_with_each_job() {
    let (mut world, mut untaxed) = (played(), resume(&GROWN));
    let (home, magnate) = (largest(&world), villain(&world).unwrap());
    assert!(marks(&world, magnate.seat).iter().any(|mark| mark.owner == magnate.name));
    assert_ne!(magnate.seat, home);
    [&mut world, &mut untaxed].into_iter().for_each(|world| pass_days(world, 28));
    let purses =
        |world: &World| -> u64 { of_every_city::<Coffers>(world).map(|coffers| coffers.purse).sum() };
    let paid =
        |world: &World| -> u64 { villain(world).unwrap().levies.iter().map(|(_, levy)| levy.paid).sum() };
    assert!(levy(&world, home).paid > 0 && purses(&world) + paid(&world) / 3 < purses(&untaxed));
    assert_eq!(audit(&world), Ok(()));

    let rates =
        |world: &World| -> u32 { city_ids(world).map(|city| u32::from(levy(world, city).percent)).sum() };
    while !villain(&world).unwrap().has_fallen {
        let before = rates(&world);
        conjure(&mut world);
        assert!(rates(&world) < before && levy(&world, home).percent == 0);
        assert_eq!(audit(&world), Ok(()));
    }
    let all_paid = paid(&world);
    pass_days(&mut world, 14);
    assert_eq!((rates(&world), paid(&world), world.resource::<Villainy>().hoard()), (0, all_paid, 0));
}

#[test]
fn a_town_talks_of_the_levy_until_it_is_freed_and_then_of_that() {
    let mut world = played();
    let (home, name) = (largest(&world), villain(&world).unwrap().name);
    let topics = |world: &World| -> BTreeSet<_> {
        let local =
            overhear(world, home).take(200).filter(|talk| talk.city == home && talk.gist.contains(&name));
        local.map(|talk| talk.topic).collect()
    };
    assert_eq!(topics(&world), ["grip".to_owned()].into());
    conjure(&mut world);
    assert_eq!(topics(&world), ["relief".to_owned()].into());
}

#[test]
fn threads_advance_a_scene_a_job_for_those_who_are_on_it_and_pay_off() {
    let (mut world, _) = at_the_wall(&["lookout", "decoy", "porter"]);
    let (before, savings) = (companion(&world, "lookout"), purse(&world));
    let played =
        |world: &World| -> Vec<_> { casebook(world).threads.iter().map(|thread| thread.played).collect() };
    assert_eq!(played(&world).iter().sum::<usize>(), 2, "the pair and the trio talk as they gather");
    for job in 1..=4 {
        let take = conjure(&mut world);
        let begun: Vec<_> = played(&world).into_iter().filter(|&scenes| scenes > 0).collect();
        assert_eq!(begun.len(), 5, "{begun:?}");
        assert!(begun.iter().all(|scenes| (job.min(3)..=3).contains(scenes)), "{begun:?}");
        if job == 1 {
            let cuts: u64 = [8, 12, 8].map(|cut| take * cut / 100).iter().sum();
            assert!(cuts > 0 && purse(&world) == savings + take - cuts);
        }
    }
    let after = companion(&world, "lookout");
    assert!(after.cut == before.cut - 4 && after.reach > before.reach && after.uses_left == 2);
    let titles: BTreeSet<_> = scenes(&world).iter().map(|scene| &scene.title).collect();
    assert_eq!(titles.len(), scenes(&world).len(), "a scene was played twice");
}

#[test]
fn every_sidekick_has_a_thread_about_the_villain_and_one_with_somebody_else() {
    let content = Content::built_in();
    for who in content.sidekicks.ids() {
        let own =
            || content.threads.iter().map(|(_, thread)| thread).filter(|thread| thread.cast.contains(&who));
        let mut alone =
            own().filter(|thread| thread.cast.len() == 1).flat_map(|it| it.scenes.iter().flatten());
        assert!(alone.any(|(_, text)| text.contains("{villain}")));
        assert!(own().any(|thread| thread.cast.len() > 1));
    }
}

#[test]
fn a_save_whose_story_is_off_the_map_is_refused() {
    let saved = snapshot(&reloaded(&played()));
    let smaller = tiny("ash", 64, 1);
    assert!(saved.heist.check(&smaller.economy.atlas).unwrap_err().0.starts_with("the story"));
}

#[test]
fn families_go_on_moving_house_but_not_out_of_the_one_that_a_job_is_at() {
    // The cities whose first family goes from one house to another, short of its compound.
    let movers = |mut world: World| {
        let house = |world: &World, city| {
            let family = &world.city(city).unwrap().estates.0[0];
            family.seat.filter(|_| !family.has_compound)
        };
        let mut movers = BTreeSet::new();
        for _ in 0..40 {
            let before = Vec::from_iter(city_ids(&world).filter_map(|it| Some((it, house(&world, it)?))));
            pass_days(&mut world, 30);
            let has_moved = |&(city, old): &_| house(&world, city).is_some_and(|new| new != old);
            movers.extend(before.into_iter().filter(has_moved).map(|(city, _)| city));
        }
        movers
    };
    let (city, mut world) = (movers(resume(&NEW)).pop_first().unwrap(), resume(&NEW));
    act(&mut world, Action::Arrive(city)).unwrap();
    let movers = movers(world);
    assert!(!movers.is_empty() && !movers.contains(&city), "{movers:?} moved, with a job in {city:?}");
}
