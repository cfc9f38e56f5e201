//! Patrols and a saved heist, in the towns of several worlds, young and grown.

use super::{burglar::Outcome, *};
use crate::guards::Patrol;

/// The shared grown world, and tiny ones of other seeds at other ages. The youngest have no compound yet.
static WORLDS: LazyLock<Vec<Snapshot>> = LazyLock::new(|| {
    let ages = [("ash", 0), ("elm", 1), ("yew", 10)];
    let others = ages.map(|(seed, years)| aged(&tiny(seed, 64, 3), years * DAYS_PER_YEAR + 30));
    [GROWN.clone()].into_iter().chain(others).collect()
});

/// For each town with something to steal, a character who has just arrived there, and its easiest mark.
fn first_jobs() -> impl Iterator<Item = (World, Mark)> {
    let towns = WORLDS.iter().flat_map(|world| world.economy.atlas.city_ids().map(move |city| (world, city)));
    towns.filter_map(|(snapshot, city)| {
        let mut world = resume(snapshot);
        let mark = marks(&world, city).into_iter().next()?;
        act(&mut world, Action::Arrive(city)).unwrap();
        Some((world, mark))
    })
}

#[test]
fn every_patrol_is_a_walkable_loop_and_they_cover_each_gate_and_vault() {
    let (mut loops, mut compounds) = (0, 0);
    for snapshot in WORLDS.iter() {
        let world = resume(snapshot);
        for city in city_ids(&world) {
            let patrols = patrols(&world, city);
            for Patrol { steps, post } in &patrols {
                assert!(steps.len() >= 8, "{post:?} in {city:?} has no gap: {steps:?}");
                for (&from, to) in steps.iter().zip(steps.iter().cycle().skip(1)) {
                    let mut moves = tile_map(&world).moves(from, Keys::All);
                    assert!(moves.any(|next| next == *to), "{post:?} cannot go from {from:?} to {to:?}");
                }
            }
            for mark in marks(&world, city) {
                let own: Vec<_> = patrols.iter().filter(|patrol| patrol.post == Some(mark.place)).collect();
                let seat =
                    crate::marks::seats(&world, city).find(|(_, seat)| seat.id == mark.building).unwrap();
                let more = world.resource::<crate::marks::Forewarned>().precautions(&world, city, seat);
                let posted = mark.guards + more.guards + more.dogs + u8::from(more.captain);
                assert_eq!(own.len(), usize::from(posted), "{}", mark.name);
                for kept in [mark.gate, mark.vault] {
                    let is_passed = own.iter().flat_map(|it| &it.steps).any(|step| step.steps_to(kept) <= 2);
                    assert!(is_passed, "nobody passes {kept:?} of {}", mark.name);
                }
                compounds += usize::from(mark.is_compound);
            }
            loops += patrols.len();
        }
    }
    assert!(loops >= 60 && compounds >= 10, "only {loops} loops and {compounds} compounds");
}

#[test]
fn a_heist_that_is_saved_and_loaded_at_every_few_steps_goes_the_same() {
    let (mut unbroken, mark) = first_jobs().find(|(_, mark)| mark.is_compound).unwrap();
    assert!(burglar::reach(&mut unbroken, mark.vault) < Outcome::Caught);
    burglar::take(&mut unbroken, mark.vault).unwrap();
    let mut broken = reloaded(&unbroken);
    let mut alerts = BTreeSet::new();
    // A stone brings the guards, who find the loss and the thief.
    let stone = Action::Thieve(Thieving::Throw(unbroken.resource::<Character>().tile));
    for step in 0..400 {
        let action = if step == 0 { stone.clone() } else { Action::Wait };
        assert_eq!(act(&mut unbroken, action.clone()), act(&mut broken, action));
        let is_new =
            guards(&unbroken).iter().fold(false, |is_new, guard| alerts.insert(guard.alert) | is_new);
        if is_new || arrest(&unbroken).is_some() {
            broken = reloaded(&broken);
        }
        assert_eq!(guards(&unbroken), guards(&broken), "at step {step}");
        if arrest(&unbroken).is_some() {
            break;
        }
    }
    assert!(arrest(&unbroken).is_some() && alerts.contains(&Alert::Chasing), "{alerts:?}");
    assert!(snapshot(&unbroken) == snapshot(&broken));
}
