//! News goes with the loads, and no faster.

use burgage_folk::{has_rumour, sell_rumour};

use super::*;
use crate::pack::Pack;

fn speaks_of(world: &World, city: CityId, subject: Subject) -> bool {
    known_in(world, city).iter().any(|fact| fact.subject == subject)
}

fn rob(world: &mut World, city: CityId, thief: Option<&str>) {
    let building = town(world, city).unwrap().buildings().next().unwrap();
    let (building, kind, victim) = (building.id, building.kind, "Somebody".to_owned());
    let thief = thief.map(str::to_owned);
    spread_word(world, city, EventKind::Robbery { building, kind, victim, coin: 640, thief });
}

#[test]
fn a_town_hears_on_the_day_that_the_first_load_from_a_town_that_knew_comes_in() {
    let mut lateness = BTreeSet::new();
    for origin in city_ids(&resume(&GROWN)).step_by(2) {
        let mut world = resume(&GROWN);
        let robbed = world.clock().turn();
        rob(&mut world, origin, None);
        // The day from which a load out of each town would carry the news, and the loads that do.
        let (mut knows, mut carriers) = (BTreeMap::from([(origin, robbed + 1)]), Vec::<Shipment>::new());
        for today in robbed + 1..robbed + 40 {
            pass_days(&mut world, 1);
            for load in carriers.iter().filter(|load| load.due == today) {
                knows.entry(load.to).or_insert(today);
            }
            let loads = world.shipments().iter();
            carriers
                .extend(loads.filter(|load| load.left == today && knows.contains_key(&load.from)).cloned());
            for city in city_ids(&world).filter(|city| populations(&world)[city.index()] > 0) {
                assert_eq!(speaks_of(&world, city, Subject::Robbery), knows.contains_key(&city));
            }
        }
        lateness.extend(knows.values().map(|day| day - robbed));
    }
    assert!(lateness.len() > 8 && lateness.last() > Some(&12), "{lateness:?}");
}

#[test]
fn with_no_trade_no_news_leaves_a_town() {
    let mut world = resume_with(&GROWN, cut_trade);
    let origin = largest(&world);
    pass_days(&mut world, 1);
    rob(&mut world, origin, None);
    pass_days(&mut world, 50);
    assert!(city_ids(&world).all(|city| speaks_of(&world, city, Subject::Robbery) == (city == origin)));
}

#[test]
fn a_thief_is_named_only_when_somebody_saw() {
    for thief in [None, Some("Quillfeather")] {
        let mut world = resume(&GROWN);
        let city = largest(&world);
        rob(&mut world, city, thief);
        let told: Vec<_> =
            overhear(&world, city).take(60).filter(|it| it.topic.starts_with("robbery")).collect();
        assert!(!told.is_empty(), "{thief:?}");
        for conversation in told {
            let is_named = conversation.lines.iter().any(|line| line.text.contains("Quillfeather"));
            assert_eq!(is_named, thief.is_some());
        }
    }
}

#[test]
fn a_far_town_speaks_of_the_villains_grip_until_it_hears_of_the_downfall() {
    let mut world = resume(&GROWN);
    let (seat, villain) = (largest(&world), "Mordaunt".to_owned());
    spread_word(&mut world, seat, EventKind::LevyImposed { by: villain.clone() });
    pass_days(&mut world, 40);
    spread_word(&mut world, seat, EventKind::Downfall { of: villain });
    let fearful =
        |world: &World| city_ids(world).filter(|&city| speaks_of(world, city, Subject::Grip)).count();
    assert!(!speaks_of(&world, seat, Subject::Grip) && fearful(&world) > 0);
    pass_days(&mut world, 55);
    assert_eq!(fearful(&world), 0);
}

#[test]
fn carrying_a_good_to_where_it_is_said_to_be_dear_usually_pays() {
    let (mut towns, mut gains) = (resume(&GROWN), Vec::new());
    while gains.len() < 16 {
        pass_days(&mut towns, 23);
        assert!(towns.clock().turn() < GROWN.economy.clock.turn() + 2 * DAYS_PER_YEAR, "too few tips");
        for city in city_ids(&towns) {
            let tip = known_in(&towns, city).into_iter().find(|it| it.subject == Subject::DearAbroad);
            let Some(tip) = tip else { continue };
            let (mut world, good) = (resume(&snapshot(&towns)), tip.good.unwrap());
            act(&mut world, Action::Arrive(city)).unwrap();
            world.resource_mut::<Character>().pack = Pack { purse: 400, ..Pack::default() };
            act(&mut world, Action::Deal(Deal::Buy(good, 1000))).unwrap();
            act(&mut world, Action::Travel(tip.city)).unwrap();
            // A town with no coin to buy with leaves the goods on the trader's hands, which counts as a loss.
            act(&mut world, Action::Deal(Deal::Sell(good, 1000))).ok();
            gains.push(purse(&world) as i64 - 400);
        }
    }
    println!("gains on 400 coin, after the fare: {gains:?}");
    assert!(gains.iter().filter(|&&gain| gain > 0).count() * 4 >= gains.len() * 3, "{gains:?}");
}

#[test]
fn a_tavern_sells_each_rumour_once_and_then_has_no_more() {
    let mut world = played();
    let city = largest(&world);
    let sold: Vec<_> = std::iter::from_fn(|| sell_rumour(&mut world, city)).take(100).collect();
    assert!((3..100).contains(&sold.len()) && !has_rumour(&world, city), "{sold:?}");
    assert_eq!(sold.iter().collect::<BTreeSet<_>>().len(), sold.len());
    let kept = world.resource::<Journal>().entries();
    assert!(sold.iter().all(|rumour| kept.iter().any(|heard| heard.conversation.gist == *rumour)));
}
