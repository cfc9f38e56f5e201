//! Takes one part of the economy away, to show that it matters.

use super::*;
use crate::{orders::can_queue, view::CitySummary};

#[test]
fn cutting_trade_slows_growth() {
    let (mut trading, mut cut_off) = (resume(&GROWN), resume_with(&NEW, cut_trade));
    pass_years(&mut trading, 50);
    pass_years(&mut cut_off, 60);
    assert_eq!(cut_off.resource::<Ledger>().coin.carriage, 0);
    println!("after 60 years: {} people with trade, {} without", people(&trading), people(&cut_off));
    assert!(people(&trading) * 4 > people(&cut_off) * 5);
}

/// Keeps every city's sites as busy as the rules allow, with any building that it may have.
fn build_at_random(world: &mut World, days: u32) {
    let content = Content::built_in();
    city_ids(world).for_each(|city| give_order(world, city, CityOrder::TakeOver).unwrap());
    for day in 0..days {
        for city in city_ids(world) {
            let view = world.city(city).unwrap();
            if view.people.count == 0 {
                continue;
            }
            // Like a steward, it gives up a site that has long been stalled.
            let hopeless =
                view.works.sites.iter().find(|work| work.stalled > content.economy.works.patience.into());
            let order = hopeless.map(|work| CityOrder::Cancel(work.id)).or_else(|| {
                let draw = Seed::from_text("dice").with(day.into()).with(city.0.into());
                let kind = content.buildings.ids().nth(draw.below(content.buildings.len()))?;
                (view.steward.orders.is_empty() && can_queue(&view, kind, world).is_ok())
                    .then_some(CityOrder::Queue(kind))
            });
            order.into_iter().for_each(|order| give_order(world, city, order).unwrap());
        }
        pass_days(world, 1);
    }
}

#[test]
fn the_steward_beats_random_building_on_the_same_sites() {
    let mut random = resume(&NEW);
    build_at_random(&mut random, 10 * DAYS_PER_YEAR);
    let (random, steward) = (summaries(&random), summaries(&resume(&GROWN)));
    let total =
        |cities: &[CitySummary], figure: fn(&CitySummary) -> u32| cities.iter().map(figure).sum::<u32>();
    let first = total(&summaries(&resume(&NEW)), |city| city.buildings);
    assert!(total(&random, |city| city.buildings) > first * 3 / 2, "the dice should have built something");
    let (by_chance, by_choice) =
        (total(&random, |city| city.population), total(&steward, |city| city.population));
    println!("after 10 years: {by_choice} people under stewards, {by_chance} under dice");
    assert!(by_choice > 2 * by_chance);
    assert!(steward.iter().zip(&random).all(|(steward, random)| steward.population > random.population));
}

#[test]
fn towns_emptied_of_stock_and_coin_recover_with_no_help() {
    for start in [&*NEW, &*GROWN] {
        let mut world = resume_with(start, cut_trade);
        // What is on the road arrives first, and is taken too.
        while !world.shipments().is_empty() {
            pass_days(&mut world, 1);
        }
        city_ids(&world).for_each(|city| plunder(&mut world, city));
        let (before, plundered) = (summaries(&world), world.clock().turn());
        pass_years(&mut world, 6);
        assert_eq!(audit(&world), Ok(()));
        let food = Content::built_in().needs.find("food").unwrap();
        for before in before {
            let view = world.city(before.id).unwrap();
            let built = view.buildings.in_use().filter(|building| building.begun > plundered).count();
            assert!(built >= 3, "{} has built only {built}", before.name);
            assert!(view.people.met[food] > 0.8, "{} has {} of its food", before.name, view.people.met[food]);
            assert!(view.people.count * 2 > before.population, "{} has emptied", before.name);
        }
    }
}
