//! Taking a city over, and what its reports say.

use burgage_content::{
    Id,
    schema::{BuildingKind, Rank},
};

use super::*;

fn kind(name: &str) -> Id<BuildingKind> {
    Content::built_in().buildings.find(name).unwrap()
}

/// Takes a city over and stops all of its works.
fn take_over(world: &mut World, city: CityId) {
    act(world, Action::TakeOver(city)).unwrap();
    for work in report(world, city).unwrap().works {
        act(world, Action::Cancel(city, work.id)).unwrap();
    }
}

#[test]
fn a_city_that_is_taken_over_does_as_it_is_told_until_it_is_handed_back() {
    let mut world = resume(&GROWN);
    let (city, salt) = (largest(&world), Content::built_in().goods.find("salt"));
    take_over(&mut world, city);
    let orders =
        [Action::Queue(city, kind("inn")), Action::Queue(city, kind("hut")), Action::Unqueue(city, 0)];
    for action in orders.into_iter().chain([Action::SetTax(city, 21), Action::Favour(city, salt)]) {
        act(&mut world, action).unwrap();
    }
    pass_days(&mut world, 120);
    let begun = |world: &World| -> Vec<_> {
        let new = town(world, city).unwrap().buildings().filter(|building| building.begun > GROWN.turn());
        new.map(|building| (building.kind, building.is_finished())).collect()
    };
    assert_eq!(begun(&world), [(kind("hut"), true)]);
    let told = report(&world, city).unwrap();
    assert_eq!((told.coin.tax, told.steward.favoured), (21, salt));

    act(&mut world, Action::HandBack(city)).unwrap();
    pass_days(&mut world, 60);
    assert!(begun(&world).len() > 1);
    assert!(report(&world, city).unwrap().coin.tax < 21);
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_refused_action_says_why_and_changes_nothing() {
    let (mut world, city) = (resume(&NEW), CityId(0));
    take_over(&mut world, city);
    let before = snapshot(&world);
    let refusals = [
        (Action::TakeOver(CityId(99)), Refusal::NoSuchCity(CityId(99))),
        (Action::Arrive(CityId(99)), Refusal::NoSuchCity(CityId(99))),
        (Action::SetTax(CityId(1), 5), Refusal::NotTakenOver),
        (Action::SetTax(city, MAX_TAX + 1), Refusal::TaxTooHigh),
        (Action::Queue(city, kind("keep")), Refusal::RankTooLow(Rank::Town)),
        (Action::Unqueue(city, 0), Refusal::NoSuchWork),
        (Action::Cancel(city, WorkId::default()), Refusal::NoSuchWork),
        (Action::Wait, Refusal::NoCharacter),
    ];
    for (action, refusal) in refusals {
        assert_eq!(act(&mut world, action), Err(refusal));
    }
    assert!(snapshot(&world) == before);
}

#[test]
fn a_heavy_tax_fills_the_treasury_and_drives_people_away() {
    let [light, heavy] = [0, MAX_TAX].map(|tax| {
        let mut world = resume(&GROWN);
        let city = largest(&world);
        take_over(&mut world, city);
        act(&mut world, Action::SetTax(city, tax)).unwrap();
        pass_years(&mut world, 3);
        report(&world, city).unwrap()
    });
    assert!(heavy.coin.treasury > light.coin.treasury);
    assert!(heavy.summary.population < light.summary.population);
}

#[test]
fn every_stalled_site_and_shrinking_town_names_its_blocker() {
    let mut world = resume(&GROWN);
    let city = largest(&world);
    plunder(&mut world, city);
    let (mut stalled, mut shrinking, mut awaited) = (0, 0, 0);
    let mut yesterday = report(&world, city).unwrap();
    for day in 0..400 {
        if day < 200 {
            plunder(&mut world, city);
        }
        pass_days(&mut world, 1);
        let today = report(&world, city).unwrap();
        for work in &today.works {
            if yesterday.works.iter().any(|old| old.id == work.id && old.progress == work.progress) {
                let blocker = work.blocker.as_ref().expect("a stalled site has a blocker");
                assert!(blocker.starts_with("waiting for") && today.summary.blocker.is_some());
                stalled += 1;
            }
        }
        assert!(today.summary.growth > -0.5 || today.summary.blocker.is_some());
        if today.summary.growth < -0.01 * today.summary.population as f32 {
            assert!(today.summary.blocker.as_ref().is_some_and(|blocker| blocker.starts_with("Shrinking")));
            shrinking += 1;
        }
        let blockers = today.buildings.iter().filter_map(|kind| kind.blocker.as_ref());
        awaited += blockers.filter(|blocker| blocker.contains("due from")).count();
        yesterday = today;
    }
    assert!(stalled > 0 && shrinking > 0 && awaited > 0, "{stalled}, {shrinking}, {awaited}");
}

#[test]
fn the_steward_ranks_its_alternatives_and_gives_a_reason_for_each() {
    let world = resume(&GROWN);
    for report in city_ids(&world).filter_map(|city| report(&world, city)) {
        let alternatives = &report.steward.alternatives;
        assert!(alternatives.len() >= 3 && alternatives.is_sorted_by(|a, b| a.score >= b.score));
        let reasons = alternatives.iter().map(|choice| &choice.reason);
        for reason in reasons.chain(report.works.iter().map(|work| &work.reason)) {
            assert!(reason.ends_with('.') && !reason.starts_with(char::is_lowercase), "{reason}");
        }
    }
}
