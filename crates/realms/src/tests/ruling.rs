//! Whether the charters are a game: hard to win by doing nothing, and winnable by a ruler who heeds the Rule page.

use burgage_economy::{Aim, CityOrder, ReadEconomy, charter_offers, give_order, rule_report};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ruler {
    Idle,
    /// Sets the warmest welcome, and leaves it at that.
    Lavish,
    Diligent,
}

/// Twice a year: a welcome that the treasury can bear, what the town lacks, and its best trades.
fn govern(world: &mut World, city: CityId) {
    let (view, rule) = (world.city(city).unwrap(), rule_report(world, city).unwrap());
    let (per_head, sites) =
        (view.coffers.treasury / u64::from(view.people.count.max(1)), view.works.sites.len());
    let mut orders = vec![CityOrder::Welcome((per_head / 8).min(3) as u8)];
    orders.extend(rule.prospects.iter().take(2).map(|prospect| CityOrder::Agree(prospect.0)));
    orders.extend(
        rule.great_works.iter().map(|offer| CityOrder::GreatWork(offer.work)).filter(|_| per_head > 40),
    );
    if sites < 8 && per_head > 4 {
        let wanted = rule.offers.iter().filter(|offer| offer.lack.is_some() && offer.refusal.is_none());
        orders.extend(wanted.take(4).map(|offer| CityOrder::Begin(Aim::Build(offer.kind))));
        orders.extend(rule.advice.iter().map(|advice| CityOrder::Begin(advice.aim)));
    }
    orders.into_iter().for_each(|order| drop(give_order(world, city, order)));
}

/// The years that a charter took, if it was won. `None` if it is not on offer.
fn attempt(game: &Game, charter: &str, ruler: Ruler) -> Option<Option<u32>> {
    let mut world = game.resume();
    let city = charter_offers(&world).into_iter().find(|offer| offer.id == charter)?.city?;
    give_order(&mut world, city, CityOrder::TakeCharter(charter.to_owned())).unwrap();
    give_order(&mut world, city, CityOrder::Welcome(if ruler == Ruler::Lavish { 3 } else { 0 })).unwrap();
    (1..).find_map(|half_years| {
        if ruler == Ruler::Diligent {
            govern(&mut world, city);
        }
        pass_days(&mut world, DAYS_PER_YEAR / 2);
        let report = rule_report(&world, city)?.charter?;
        let (is_won, _) = report.outcome?;
        println!("{charter} {ruler:?} {is_won} {} {}", half_years / 2, report.standing);
        Some(is_won.then_some(half_years / 2))
    })
}

#[test]
#[ignore = "takes some minutes"]
fn a_diligent_ruler_wins_more_charters_than_an_idle_or_a_lavish_one() {
    let wins = |seeds: [&str; 2]| {
        let games = seeds.map(|seed| Game::aged(&WorldSettings::new(seed), 10));
        [Ruler::Idle, Ruler::Lavish, Ruler::Diligent].map(|ruler| {
            let charters = ["upstart", "last_seam", "bare_ground"].into_iter();
            let attempts =
                charters.flat_map(|it| games.iter().filter_map(move |game| attempt(game, it, ruler)));
            attempts.flatten().count()
        })
    };
    let halves = std::thread::scope(|scope| {
        [["oak", "elm"], ["ash", "yew"]]
            .map(|seeds| scope.spawn(move || wins(seeds)))
            .map(|it| it.join().unwrap())
    });
    let [idle, lavish, diligent] = [0, 1, 2].map(|ruler| halves[0][ruler] + halves[1][ruler]);
    assert!(idle <= 4 && diligent > lavish && diligent >= 8, "{idle}, {lavish} and {diligent} of 12");
}
