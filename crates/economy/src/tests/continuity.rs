//! The same seed and actions give the same game, however it is stopped, stored or threaded.

use std::ops::ControlFlow;

use super::*;
use crate::founding::found_cities;

fn through_bytes(snapshot: &EconomyState) -> EconomyState {
    let content = Content::built_in();
    let read: EconomyState =
        content.with_names(|| rmp_serde::from_slice(&rmp_serde::to_vec_named(snapshot).unwrap()).unwrap());
    assert_eq!(read.check(), Ok(()));
    read
}

/// Crowds a century's events into a few years.
fn eventful(content: &mut Content) {
    let rules = &mut content.economy;
    (rules.fortune.fire, rules.fortune.plague) = (1.0.try_into().unwrap(), 0.5.try_into().unwrap());
    (rules.founding.parent_people, rules.founding.daughter_chance) = (100, 0.1.try_into().unwrap());
}

#[test]
fn stopping_and_continuing_equals_never_stopping() {
    let mut unbroken = resume_with(&GROWN, eventful);
    // A ruin changes the order in which queries visit the cities, and installing changes it again.
    edit::<People>(&mut unbroken, CityId(1)).count = 1;
    let content = unbroken.content().clone();
    let mut broken = new_world(&EconomyState::read(&unbroken), content.clone());
    for days in [1, 6, 200, 45, 500, 331] {
        pass_days(&mut unbroken, days);
        pass_days(&mut broken, days);
        let stored = through_bytes(&EconomyState::read(&broken));
        assert!(stored == EconomyState::read(&unbroken), "they differ on turn {}", stored.clock.turn());
        stored.install(&mut broken, content.clone());
    }
    assert!(unbroken.resource::<Cities>().len() > GROWN.cities.len(), "no town was founded");
    assert!([Category::Ruin, Category::Fire].iter().all(|&category| !events(&unbroken, category).is_empty()));
}

#[test]
fn founding_is_the_same_on_any_number_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert!(pool.install(|| founded(&small("oak"))) == *NEW);
}

#[test]
fn a_world_large_enough_to_share_out_runs_the_same_on_any_number_of_threads() {
    let founded = founded(&WorldSettings { cities: 120, ..WorldSettings::new("crowded") });
    assert_eq!(founded.atlas.shortfall(), None);
    let [alone, shared] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut world = resume(&founded);
            pass_days(&mut world, 90);
            assert_eq!(audit(&world), Ok(()));
            EconomyState::read(&world)
        })
    });
    assert!(alone == shared);
}

#[test]
fn founding_can_be_cancelled() {
    let atlas = NEW.atlas.as_ref().clone();
    assert!(found_cities(atlas, &Content::built_in(), |_, _| ControlFlow::Break(())).is_none());
}

#[test]
fn the_audit_notices_one_stray_good_or_coin() {
    let (mut world, salt) = (resume(&GROWN), Content::built_in().goods.find("salt").unwrap());
    edit::<Coffers>(&mut world, CityId(0)).purse += 1;
    assert_eq!(audit(&world).unwrap_err().what, "coin");
    edit::<Market>(&mut world, CityId(0))[salt].stock += 1;
    assert_eq!(audit(&world).unwrap_err().what, "salt");
}

#[test]
fn a_snapshot_that_refers_to_what_it_lacks_is_refused() {
    let damages: [fn(&mut EconomyState); 3] = [
        |snapshot| drop(snapshot.cities.pop()),
        |snapshot| snapshot.cities[0].city.parent = Some(CityId(999)),
        |snapshot| Arc::make_mut(&mut snapshot.atlas).routes.clear(),
    ];
    for damage in damages {
        let mut snapshot = GROWN.clone();
        damage(&mut snapshot);
        assert!(snapshot.check().is_err());
    }
}
