//! The orders that a ruler gives on the map, and the charters.

use burgage_grid::Dir;

use super::*;
use crate::{Charge, Pact, charter_offers, lots_for, rule_report, site_for_a_town, street_cost, warnings};

/// The largest town of a grown world, under the player's rule and with a full treasury.
fn ruled(state: &EconomyState) -> (World, CityId) {
    let mut world = resume(state);
    let city = largest(&world);
    give_order(&mut world, city, CityOrder::Rule).unwrap();
    edit::<Coffers>(&mut world, city).treasury += 200_000;
    world.resource_mut::<Ledger>().coin.treasure += 200_000;
    (world, city)
}

fn treasury(world: &World, city: CityId) -> u64 {
    world.city(city).unwrap().coffers.treasury
}

fn lot_count(world: &World, city: CityId) -> usize {
    town(world, city).unwrap().lots().len()
}

/// Gives an order, and checks that a refusal changes nothing.
fn obeys(world: &mut World, city: CityId, order: CityOrder) -> bool {
    let before = EconomyState::read(world);
    let outcome = give_order(world, city, order.clone());
    assert!(outcome.is_ok() || EconomyState::read(world) == before, "{order:?}: {outcome:?}");
    outcome.is_ok()
}

#[test]
fn the_steward_carries_on_under_a_ruler_until_told_not_to() {
    let begun = |is_delegated: bool| {
        let (mut world, city) = ruled(&GROWN);
        give_order(&mut world, city, CityOrder::Delegate(Charge::Works, is_delegated)).unwrap();
        pass_years(&mut world, 3);
        // Rich families build their own seats, whoever rules.
        let is_new = |it: &&Arc<Building>| {
            it.begun > GROWN.clock.turn() && world.content().buildings[it.kind].estate.is_none()
        };
        let is_warned = warnings(&world, city).iter().any(|warning| warning.topic == "idle");
        (buildings_of(&world, city).filter(is_new).count(), is_warned)
    };
    assert!(matches!(begun(true), (5.., false)));
    assert_eq!(begun(false), (0, true));
}

#[test]
fn a_building_rises_on_the_lot_that_was_chosen_and_can_be_pulled_down() {
    let (mut world, city) = ruled(&GROWN);
    let lot = *lots_for(&world, city, kind("hut")).last().unwrap();
    let at = town(&world, city).unwrap().lots()[lot.index()].area.centre();
    give_order(&mut world, city, CityOrder::Place(kind("hut"), at)).unwrap();
    assert!(!obeys(&mut world, city, CityOrder::Place(kind("hut"), at)));
    give_order(&mut world, city, CityOrder::Delegate(Charge::Works, false)).unwrap();
    pass_years(&mut world, 1);

    let hut = town(&world, city).unwrap().building_on(lot).unwrap().clone();
    assert!(hut.kind == kind("hut") && hut.is_finished());
    assert_eq!(unreachable_doors(&world), []);
    give_order(&mut world, city, CityOrder::PullDown(hut.id)).unwrap();
    assert!(lots_for(&world, city, kind("hut")).contains(&lot));
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn drawn_streets_lanes_and_wards_bring_lots_that_can_be_walked_to() {
    let mut obeyed = [0; 3];
    for seed in ["oak", "elm", "ash"] {
        let mut world = resume(&founded(&WorldSettings {
            width: 96,
            height: 96,
            cities: 2,
            sea_percent: 30,
            ..small(seed)
        }));
        pass_years(&mut world, 5);
        let (mut world, city) = ruled(&EconomyState::read(&world));
        let centre = town(&world, city).unwrap().centre();
        for (number, dir) in Dir::ALL.into_iter().cycle().take(24).enumerate() {
            let (first, (x, y)) = (lot_count(&world, city), dir.offset());
            let out = |tiles: i32| centre.offset(x * tiles, y * tiles);
            let (order, line) = match number % 3 {
                0 => (CityOrder::Street as fn(_) -> _, vec![out(85), out(105), out(130).offset(9, 9)]),
                1 => (CityOrder::Lane as _, vec![out(130), out(190)]),
                _ => ((|line: Vec<Tile>| CityOrder::Ward(line[0], None)) as _, vec![out(120)]),
            };
            let ward_cost = world.content().economy.ruling.ward_coin.into();
            let cost = if line.len() > 1 { street_cost(&line, world.content()) } else { ward_cost };
            let coin = treasury(&world, city);
            if obeys(&mut world, city, order(line)) {
                // A street may be only a way through, with no room beside it.
                obeyed[number % 3] += usize::from(lot_count(&world, city) > first);
                assert_eq!(treasury(&world, city), coin - cost);
                let newest = town(&world, city).unwrap().lots().last().unwrap().area.centre();
                ["hut", "farm"]
                    .into_iter()
                    .any(|it| obeys(&mut world, city, CityOrder::Place(kind(it), newest)));
            }
        }

        pass_years(&mut world, 4);
        assert_eq!((unreachable_doors(&world), audit(&world)), (Vec::new(), Ok(())), "{seed}");
    }
    assert!(obeyed.iter().all(|&count| count >= 3), "{obeyed:?}");
}

#[test]
fn a_wall_follows_the_drawn_line_and_leaves_the_ways_open() {
    let (mut world, city) = ruled(&GROWN);
    for work in report(&world, city).unwrap().works {
        give_order(&mut world, city, CityOrder::Cancel(work.id)).unwrap();
    }
    let centre = town(&world, city).unwrap().centre();
    let ring = |centre: Tile, reach: i32| {
        let corners = [(-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1)];
        CityOrder::Wall(corners.map(|(x, y)| centre.offset(x * reach / 2, y * reach / 2)).to_vec())
    };
    assert!(!obeys(&mut world, city, ring(centre.offset(90, 0), 40)), "it misses the centre");

    let lengths = [130, 180].map(|reach| {
        let mut world = resume(&EconomyState::read(&world));
        give_order(&mut world, city, ring(centre, reach)).unwrap();
        let length = town(&world, city).unwrap().wall_length();
        edit::<crate::Buildings>(&mut world, city).alter().set_wall_progress(100, GROWN.clock.turn());
        assert_eq!(unreachable_doors(&world), []);
        length
    });
    assert!(lengths[0] < lengths[1], "{lengths:?}");
}

#[test]
fn a_welcome_costs_coin_and_brings_people() {
    let [cold, warm] = [0, 3].map(|welcome| {
        let (mut world, city) = ruled(&GROWN);
        give_order(&mut world, city, CityOrder::Welcome(welcome)).unwrap();
        let cost = rule_report(&world, city).unwrap().welcome_cost;
        pass_years(&mut world, 15);
        assert_eq!(audit(&world), Ok(()));
        (cost, world.city(city).unwrap().people.count)
    });
    assert!(cold.0 == 0.0 && warm.0 > 0.0 && warm.1 > cold.1 * 11 / 10, "{cold:?}, {warm:?}");
}

#[test]
fn an_agreed_load_goes_where_no_merchant_would_take_it() {
    let (world, city) = ruled(&GROWN);
    let prospects = rule_report(&world, city).unwrap().prospects;
    let pact = prospects.iter().map(|it| it.0).find(|pact: &Pact| pact.buys).unwrap();
    let loads = |is_agreed: bool| {
        let mut world = resume_with(&EconomyState::read(&world), |content| {
            content.economy.trade.margin = 1.0.try_into().unwrap();
        });
        assert!(!is_agreed || obeys(&mut world, city, CityOrder::Agree(pact)));
        let days = (0..DAYS_PER_YEAR).filter(|_| {
            pass_days(&mut world, 1);
            let mut loads = world.resource::<crate::Shipments>().iter();
            loads.any(|it| {
                (it.from, it.to, it.left) == (pact.partner, city, world.clock().turn() - 1)
                    && it.cargo.iter().any(|cargo| cargo.0 == pact.good)
            })
        });
        let count = days.count();
        assert_eq!(audit(&world), Ok(()));
        count
    };
    assert!(loads(true) > loads(false));
}

#[test]
fn settlers_found_a_town_with_people_and_coin_from_home() {
    let (mut world, city) = ruled(&GROWN);
    let (home, towns, heads) = (world.atlas().site(city).cell, world.atlas().sites.len(), people(&world));
    assert!(!obeys(&mut world, city, CityOrder::Settlers(home.tiles().centre())));
    let mut spots = Area::around(home, 30).iter().map(|cell| cell.tiles().centre());
    let at = spots.find(|&at| site_for_a_town(&world, at).is_ok()).unwrap();
    give_order(&mut world, city, CityOrder::Settlers(at)).unwrap();

    let daughter = world.city(CityId(towns as u32)).unwrap();
    assert!(daughter.city.parent == Some(city) && daughter.people.count > 0);
    assert_eq!((people(&world), audit(&world)), (heads, Ok(())));
}

#[test]
fn a_charter_is_not_won_by_doing_nothing_and_is_scored_at_its_end() {
    let offers = charter_offers(&resume(&GROWN));
    assert!(offers.iter().filter(|offer| offer.city.is_some()).count() >= 4, "{offers:?}");
    let offer = offers.into_iter().find(|offer| offer.id == "mother_of_towns").unwrap();
    let (mut world, city) = (
        resume_with(&GROWN, |content| {
            content.economy.ruling.charters.iter_mut().for_each(|it| it.years = 1.try_into().unwrap());
        }),
        offer.city.unwrap(),
    );
    let other = city_ids(&world).find(|&other| other != city).unwrap();
    assert!(!obeys(&mut world, other, CityOrder::TakeCharter(offer.id.clone())));
    assert!(obeys(&mut world, city, CityOrder::TakeCharter(offer.id)));

    let outcome = |world: &World| rule_report(world, city).unwrap().charter.unwrap().outcome;
    pass_days(&mut world, 300);
    assert_eq!(outcome(&world), None);
    pass_days(&mut world, 100);
    assert_eq!(outcome(&world), Some((false, 0)));
    let events = world.resource::<History>().events();
    assert!(events.iter().any(|event| matches!(event.kind, EventKind::CharterEnded { is_won: false, .. })));
}
