//! Markets, rides, beds and patronage.

use burgage_content::schema::Good;
use burgage_economy::{Frontier, Frontiers};

use super::*;
use crate::{
    character::step_aside,
    deals::{Quote, Stalls, fare, stalls},
    persona::Persona,
};

fn deal(world: &mut World, deal: Deal) -> Result<(), Refusal> {
    act(world, Action::Deal(deal))
}

fn set_down(world: &mut World, at: Spot) {
    put(world, at);
    step_aside(world);
}

fn price(world: &World, city: CityId, good: Id<Good>) -> f32 {
    report(world, city).unwrap().goods.iter().find(|report| report.good == good).unwrap().price
}

#[test]
fn buying_and_selling_back_never_profits_and_keeps_the_ledger() {
    let (mut world, mut trades) = (with_purse(100_000), 0);
    world.resource_mut::<Character>().persona.ranks = [Persona::HIGHEST_RANK; 5];
    for Quote { good, .. } in stalls(&world).unwrap().quotes {
        for (buy, sell) in [(1, 1), (4, 1), (500, 500)] {
            let before = purse(&world);
            if deal(&mut world, Deal::Buy(good, buy)).is_ok() {
                while deal(&mut world, Deal::Sell(good, sell)).is_ok() {}
                assert!(purse(&world) < before);
                trades += 1;
            }
        }
    }
    assert!(trades > 30);
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_trade_moves_the_price_of_the_whole_city() {
    let mut world = with_purse(100_000);
    let Stalls { city, quotes, .. } = stalls(&world).unwrap();
    let quote = quotes.iter().filter(|quote| quote.stock >= 20).max_by_key(|quote| quote.ask as u32).unwrap();
    deal(&mut world, Deal::Buy(quote.good, 1)).unwrap();
    let before = price(&world, city, quote.good);
    deal(&mut world, Deal::Buy(quote.good, 19)).unwrap();
    assert!(price(&world, city, quote.good) > before);
}

#[test]
fn the_market_refuses_stolen_goods_and_those_who_are_not_there() {
    let mut world = with_purse(100);
    let Stalls { city, quotes, .. } = stalls(&world).unwrap();
    let good = quotes.iter().find(|quote| quote.stock > 0).unwrap().good;
    deal(&mut world, Deal::Buy(good, 1)).unwrap();
    let owner = Some(PlaceId::Building(city, Default::default()));
    world.resource_mut::<Character>().pack.items.iter_mut().for_each(|item| item.owner = owner);
    assert_eq!(deal(&mut world, Deal::Sell(good, 1)), Err(Refusal::Stolen));
    set_down(&mut world, GROWN.economy.atlas.site(city).centre.offset(100, 100).into());
    assert_eq!(deal(&mut world, Deal::Buy(good, 1)), Err(Refusal::NoMarket));
}

#[test]
fn a_journey_costs_its_fare_or_else_takes_longer() {
    let to =
        city_ids(&played()).find(|&city| fare(&played(), city).is_ok_and(|fare| fare.days > 1.5)).unwrap();
    let (mut rich, mut poor) = (played(), played());
    let (before, coin) = (purse(&rich), fare(&rich, to).unwrap().coin);
    poor.resource_mut::<Character>().pack.purse = 0;
    [&mut rich, &mut poor].into_iter().for_each(|world| act(world, Action::Travel(to)).unwrap());
    assert!(coin > 0 && purse(&rich) == before - coin);
    assert!(poor.clock().turn() > rich.clock().turn());
    assert_eq!(audit(&rich), Ok(()));
}

#[test]
fn a_journey_to_a_besieged_town_is_warned_of_and_strands_nobody() {
    let mut world = with_purse(1000);
    let home = largest(&world);
    let to = city_ids(&world).find(|&city| city != home && fare(&world, city).is_ok()).unwrap();
    assert!(!fare(&world, to).unwrap().is_besieged);
    let frontiers = city_ids(&world).map(|city| Frontier { is_besieged: city == to, ..Frontier::default() });
    let frontiers = Frontiers(frontiers.collect());
    world.insert_resource(frontiers);
    for (city, is_besieged) in [(to, true), (home, false)] {
        assert_eq!(fare(&world, city).unwrap().is_besieged, is_besieged);
        act(&mut world, Action::Travel(city)).unwrap();
        let arrival = take_notices(&mut world).into_iter().rfind(|it| it.contains("You arrive")).unwrap();
        assert_eq!(arrival.contains("is under siege"), is_besieged, "{arrival}");
    }
}

#[test]
fn a_passing_cart_takes_the_character_to_its_buyer() {
    let mut world = with_purse(100);
    let shipment = world.shipments().iter().find(|it| it.left == GROWN.economy.clock.turn()).unwrap().clone();
    let (at, ..) = shipment.position(&GROWN.economy.atlas, GROWN.economy.clock.days());
    put(&mut world, Tile::containing(at).into());
    deal(&mut world, Deal::Ride(shipment.id)).unwrap();
    assert!(world.resource::<Character>().tile.steps_to(GROWN.economy.atlas.site(shipment.to).centre) < 8);
    assert!(world.shipments().get(shipment.id).is_none(), "they arrive together");
}

#[test]
fn an_inn_lets_a_bed_until_nightfall_and_then_until_morning() {
    let (mut world, content) = (played(), Content::built_in());
    assert_eq!(deal(&mut world, Deal::Sleep), Err(Refusal::NoInn));
    let towns = world.towns();
    let mut buildings = towns.iter().flat_map(|town| town.buildings());
    let inn = buildings.find(|it| content.life.inns.contains(&it.kind) && it.is_finished()).unwrap();
    let inside = inn.doors[0].step(inn.facing.opposite());
    assert_eq!(inn.footprint.get(inside), Some(Part::Room));
    set_down(&mut world, inside.into());
    let before = purse(&world);
    for hour in ["22:00", "07:00"] {
        act(&mut world, Action::Accept("take a bed".to_owned())).unwrap();
        assert_eq!(world.clock().time_of_day(), hour);
    }
    assert_eq!(purse(&world), before - 2 * u64::from(content.life.bed));
}

#[test]
fn a_sponsored_building_rises_sooner() {
    let (mut idle, mut world, content) = (resume(&GROWN), with_purse(100_000), Content::built_in());
    let works = city_ids(&world).flat_map(|city| {
        edit::<Works>(&mut idle, city).sites.clone().into_iter().map(move |work| (city, work))
    });
    let (city, work) = works
        .filter(|(_, work)| work.project.building().is_some())
        .max_by_key(|(_, work)| work.labour_unpaid(&content))
        .unwrap();
    let site = |world: &World| {
        town(world, city).unwrap().building(work.project.building().unwrap()).unwrap().clone()
    };
    let door = site(&world).doors[0];
    set_down(&mut world, door.into());
    deal(&mut world, Deal::Sponsor(work.id, 100_000)).unwrap();
    [&mut idle, &mut world].into_iter().for_each(|world| pass_days(world, 8));
    assert!(site(&world).progress > site(&idle).progress);
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_character_is_as_chosen_unless_the_choice_is_impossible() {
    let content = Content::built_in();
    let persona = Persona { look: 77, ..Persona::native(CityId(1), &NEW.economy.atlas, &content) };
    let arrive = |name: &str, persona: Persona| {
        let mut world = resume(&NEW);
        let outcome = act(&mut world, Action::ArriveAs { city: CityId(1), name: name.to_owned(), persona });
        outcome.map(|()| world.resource::<Character>().clone())
    };
    let character = arrive("  Ilse ", persona.clone()).unwrap();
    assert_eq!((character.name.as_str(), &character.persona), ("Ilse", &persona));
    assert_eq!(arrive(" ", persona.clone()), Err(Refusal::BadName));
    assert_eq!(arrive("Ilse", Persona { ranks: [3; 5], ..persona }), Err(Refusal::BadPersona));
}
