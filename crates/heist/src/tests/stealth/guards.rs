//! How guards notice, chase and arrest.

use super::*;
use crate::{character::Arrest, guards::is_alarm, marks::rob};

#[test]
fn a_trespasser_in_view_is_suspected_then_chased_then_fined() {
    let mut stage = Stage::new();
    earn(&mut stage.world, stage.mark.city, 100);
    stage.stand(3);
    assert_eq!(stage.follow(), [Alert::Calm, Alert::Suspicious, Alert::Chasing]);
    let (Arrest { fine, .. }, world) = (arrest(&stage.world).unwrap(), &mut stage.world);
    assert_eq!(act(world, Action::Step(Dir::North)), Err(Refusal::Arrested));
    let savings = purse(world);
    act(world, Action::Accept("Pay the fine".to_owned())).unwrap();
    assert_eq!(purse(world), savings - fine);
    assert_eq!((arrest(world), audit(world)), (None, Ok(())));
    assert!(!is_private(world, here(world)) && !stage.is_wanted());
}

#[test]
fn a_bribed_guard_gives_back_the_take_to_a_thief_who_has_savings() {
    let mut stage = Stage::new();
    let take = rob(&mut stage.world, stage.mark.city, stage.mark.building, u64::MAX);
    stage.stand(2);
    stage.follow();
    let (world, bribe) = (&mut stage.world, Action::Spend(Spending::BribeCaptor));
    assert_eq!(act(world, bribe.clone()), Err(Refusal::CannotAfford(take / 2)));
    earn(world, stage.mark.city, take);
    let savings = purse(world);
    act(world, bribe).unwrap();
    assert_eq!(purse(world), savings - take / 2 + take);
    assert_eq!((arrest(world), audit(world)), (None, Ok(())));
}

#[test]
fn the_cells_cost_days_and_the_take_but_not_the_game() {
    let mut stage = Stage::new();
    let (savings, turn) = (purse(&stage.world), stage.world.clock().turn());
    assert!(rob(&mut stage.world, stage.mark.city, stage.mark.building, u64::MAX) > 0);
    stage.stand(2);
    stage.follow();
    thieve(&mut stage.world, Thieving::Submit).unwrap();
    assert_eq!((savings, purse(&stage.world)), (40, 19), "the gaoler takes half of a fine of 42");
    assert!(stage.world.clock().turn() >= turn + 20 && !stage.is_wanted());
    assert_eq!(thieve(&mut stage.world, Thieving::Submit), Err(Refusal::NotArrested));
    assert!(Dir::ALL.into_iter().any(|dir| act(&mut stage.world, Action::Step(dir)).is_ok()));
}

#[test]
fn a_glimpse_is_looked_into_and_a_lost_thief_is_searched_for_and_given_up() {
    use Alert::*;
    for (steps_in_view, expected) in
        [(1, vec![Suspicious, Investigating, Calm]), (7, vec![Chasing, Searching, Calm])]
    {
        let mut stage = Stage::new();
        stage.stand(3);
        wait(&mut stage.world, steps_in_view);
        stage.slip_away();
        assert_eq!(stage.follow(), expected);
        assert_eq!(stage.is_wanted(), expected[0] == Chasing);
    }
}

#[test]
fn standing_in_the_street_before_a_guard_is_no_crime() {
    let mut world = resume(&NIGHT);
    let watchman = guards(&world).into_iter().find(|guard| guard.post.is_none()).unwrap();
    hold_in_talk(&mut world, &watchman, 40);
    put(&mut world, watchman.at.step(watchman.facing));
    wait(&mut world, 20);
    assert!(is_watched(&world, watchman.at.step(watchman.facing)));
    assert!(guards(&world).iter().all(|guard| guard.alert == Alert::Calm));
}

#[test]
fn a_walker_is_heard_from_behind_and_a_sneak_is_not() {
    for is_sneaking in [false, true] {
        let mut stage = Stage::new();
        stage.stand(0);
        thieve(&mut stage.world, Thieving::Sneak(is_sneaking)).unwrap();
        let before = stage.world.clock().seconds();
        act(&mut stage.world, Action::Step(stage.guard.facing.opposite())).unwrap();
        assert_eq!(stage.now().alert == Alert::Calm, is_sneaking);
        assert_eq!(take_noises_to_draw(&mut stage.world).is_empty(), is_sneaking);
        assert_eq!(stage.world.clock().seconds() - before, if is_sneaking { 60 } else { 30 });
    }
}

#[test]
fn an_empty_vault_is_noticed_by_its_keeper_and_names_nobody() {
    // Even a careful thief is sometimes seen, so each of the town's marks is tried.
    let rob = |mark: Mark| {
        let mut world = resume(&NIGHT);
        (burglar::fetch(&mut world, mark.vault_thing) == burglar::Outcome::Unseen).then_some((world, mark))
    };
    let town = resume(&NIGHT);
    let (mut world, mark) = marks(&town, largest(&town)).into_iter().find_map(rob).expect("one goes unseen");
    let centre = square(&world, mark.city);
    put(&mut world, centre);
    let is_noticed = (0..500).any(|_| {
        wait(&mut world, 1);
        assert!(!is_alarm(&world), "a search far away is no concern of the character");
        guards(&world).iter().any(|guard| guard.alert == Alert::Searching)
    });
    assert!(is_noticed && !is_wanted(&world, mark.city));
}
