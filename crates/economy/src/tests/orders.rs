//! Taking a city over, and what its reports say.

use super::*;
use crate::city::{MAX_TAX, WorkId};

/// Takes a city over and stops all of its works.
fn take_over(world: &mut World, city: CityId) {
    give_order(world, city, CityOrder::TakeOver).unwrap();
    for work in report(world, city).unwrap().works {
        give_order(world, city, CityOrder::Cancel(work.id)).unwrap();
    }
}

#[test]
fn a_city_that_is_taken_over_does_as_it_is_told_until_it_is_handed_back() {
    let mut world = resume(&GROWN);
    let (city, salt) = (largest(&world), Content::built_in().goods.find("salt"));
    take_over(&mut world, city);
    let orders = [CityOrder::Queue(kind("inn")), CityOrder::Queue(kind("hut")), CityOrder::Unqueue(0)];
    for order in orders.into_iter().chain([CityOrder::SetTax(21), CityOrder::Favour(salt)]) {
        give_order(&mut world, city, order).unwrap();
    }
    pass_days(&mut world, 120);
    let begun = |world: &World| -> Vec<_> {
        let new = buildings_of(world, city).filter(|building| building.begun > GROWN.clock.turn());
        // Rich families build for themselves, whoever rules.
        let public = new.filter(|building| world.content().buildings[building.kind].estate.is_none());
        public.map(|building| (building.kind, building.is_finished())).collect()
    };
    assert_eq!(begun(&world), [(kind("hut"), true)]);
    let told = report(&world, city).unwrap();
    assert_eq!((told.coin.tax, told.steward.favoured), (21, salt));

    give_order(&mut world, city, CityOrder::HandBack).unwrap();
    pass_days(&mut world, 60);
    assert!(begun(&world).len() > 1);
    assert!(report(&world, city).unwrap().coin.tax < 21);
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_refused_order_says_why_and_changes_nothing() {
    let (mut world, city) = (resume(&NEW), CityId(0));
    take_over(&mut world, city);
    let before = EconomyState::read(&world);
    let refusals = [
        (CityId(99), CityOrder::TakeOver, OrderRefusal::NoSuchCity(CityId(99))),
        (CityId(1), CityOrder::SetTax(5), OrderRefusal::NotTakenOver),
        (city, CityOrder::SetTax(MAX_TAX + 1), OrderRefusal::TaxTooHigh),
        (city, CityOrder::Queue(kind("keep")), OrderRefusal::RankTooLow(Rank::Town)),
        (city, CityOrder::Unqueue(0), OrderRefusal::NoSuchWork),
        (city, CityOrder::Cancel(WorkId::default()), OrderRefusal::NoSuchWork),
    ];
    for (city, order, refusal) in refusals {
        assert_eq!(give_order(&mut world, city, order), Err(refusal));
    }
    assert!(EconomyState::read(&world) == before);
}

#[test]
fn a_heavy_tax_fills_the_treasury_and_drives_people_away() {
    let [light, heavy] = [0, MAX_TAX].map(|tax| {
        let mut world = resume(&GROWN);
        let city = largest(&world);
        take_over(&mut world, city);
        give_order(&mut world, city, CityOrder::SetTax(tax)).unwrap();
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
