//! Compounds and their vaults, what a robbery does to a town, and what gold buys.

use burgage_economy::WorkReport;
use pathfinding::prelude::bfs_reach;

use super::*;
use crate::{
    marks::confiscate,
    offer::Offer,
    regard::{Esteem, Reputation},
    spending::fence,
};

fn spend(world: &mut World, spending: Spending) {
    act(world, Action::Spend(spending)).unwrap();
    assert_eq!(audit(world), Ok(()));
}

fn on_offer(world: &World) -> Vec<Spending> {
    let spending =
        |offer: Offer| if let Action::Spend(spending) = offer.action { Some(spending) } else { None };
    offers(world).into_iter().filter_map(spending).collect()
}

fn go_to_square(world: &mut World, city: CityId) {
    put(world, town(world, city).unwrap().centre().into());
}

fn burgle(world: &mut World, mark: &Mark) {
    stand_beside(world, mark.vault);
    assert_eq!(act(world, Action::Spend(Spending::EmptyVault)), Err(Refusal::NotOnOffer), "it is locked");
    world.resource_mut::<TileMap>().doors.unlocked.insert(mark.vault);
    spend(world, Spending::EmptyVault);
    go_to_square(world, mark.city);
}

/// A character in the largest city, who has brought a fortune.
fn rich() -> (World, CityId) {
    let world = with_purse(12_000);
    let city = largest(&world);
    (world, city)
}

/// Each of a building's things that serves a purpose.
fn spots(world: &World, place: PlaceId, purpose: Purpose) -> Vec<Spot> {
    let interior = sources(world).interior(place).unwrap();
    interior.having(&Content::built_in(), purpose).map(|(_, node)| node.at).collect()
}

/// The sorts of way into the house that each lead from the street to the vault with all the others shut.
fn ways_to_vault(world: &World, city: CityId, house: &Building) -> BTreeSet<Way> {
    let vaults = spots(world, PlaceId::Building(city, house.id), Purpose::Vault);
    assert_eq!(vaults.len(), 1, "{:?} in {city:?}", house.id);
    let ways = || house.ways_in.iter().filter(|way| way.kind.enters_house());
    let (tiles, grounds) = (tile_map(world), house.footprint.area().grown(1));
    assert!(tiles.is_locked(vaults[0]));
    let is_allowed = |spot: &Spot| grounds.contains(spot.tile) && ways().all(|way| *spot != way.tile.into());
    let reach = |from: Spot| -> BTreeSet<Spot> {
        bfs_reach(from, |&here| tiles.moves(here, Keys::All).filter(is_allowed).collect::<Vec<_>>()).collect()
    };
    let outdoors = reach(house.ways_in[0].outside().into());
    let leading = ways().filter(|way| {
        let inside = if way.kind == Way::Hatch { Spot::from(way.tile).down() } else { way.inside().into() };
        let indoors = reach(inside);
        // A hatch can be stepped on from any side.
        way.tile.neighbours4().iter().any(|&side| outdoors.contains(&side.into()))
            && Dir::CARDINAL.iter().any(|&dir| indoors.contains(&vaults[0].step(dir)))
    });
    leading.map(|way| way.kind).collect()
}

#[test]
fn every_vault_is_locked_and_has_at_least_two_ways_in() {
    let (content, mut world) = (Content::built_in(), resume(&NEW));
    let kinds: Vec<_> = content.buildings.iter().filter(|it| it.1.estate.is_some()).map(|it| it.0).collect();
    let mut compounds = 0;
    for city in city_ids(&world) {
        let [mark] = &marks(&world, city)[..] else { panic!("a new town has one mark") };
        assert!(!mark.is_compound && mark.coin > 0);
        let house = town(&world, city).unwrap().building(mark.building).unwrap().clone();
        assert_eq!(Vec::from_iter(ways_to_vault(&world, city, &house)), [Way::Door, Way::Window]);
        // Each new building has a seed of its own.
        for &kind in kinds.iter().cycle().take(3 * kinds.len()) {
            let town = edit_buildings(&mut world, city).into_inner().touch();
            let id = town.begin(&content, kind, 0).expect("a town has a lot for a compound");
            town.set_progress(id, 100, 0);
            let house = town.building(id).unwrap().clone();
            let ways = Vec::from_iter(ways_to_vault(&world, city, &house));
            assert_eq!(ways, [Way::Door, Way::Window, Way::Hatch], "{id:?} in {city:?}");
            assert!(spots(&world, PlaceId::Building(city, id), Purpose::Hiding).len() >= 8);
            edit_buildings(&mut world, city).touch().clear(id, 0);
            compounds += 1;
        }
    }
    assert!(compounds >= 100);
}

#[test]
fn ten_years_of_trade_raise_a_compound_in_the_largest_city() {
    let grown = |seed: &str| resume(&aged(&tiny(seed, 48, 2), 10 * DAYS_PER_YEAR));
    for world in ["1", "2", "3", "4", "5", "6"].map(grown).into_iter().chain([resume(&GROWN)]) {
        assert_eq!(audit(&world), Ok(()));
        for city in summaries(&world) {
            let marks = marks(&world, city.id);
            let vaults: Vec<_> = marks.iter().map(|mark| (&mark.name, mark.coin)).collect();
            println!("{} people: {vaults:?}", city.population);
            assert!(!marks.is_empty() && marks.iter().all(|mark| mark.coin > 0));
            assert!(marks[0].is_compound || city.id != largest(&world));
        }
    }
}

#[test]
fn a_robbery_delays_the_victims_works_and_brings_more_guards_and_lamps() {
    let (mut robbed, mut spared) = (played(), played());
    let city = largest(&robbed);
    let (before, savings) = (marks(&robbed, city).remove(0), purse(&robbed));
    burgle(&mut robbed, &before);
    // The rest is more than one thief can carry.
    crate::marks::rob(&mut robbed, city, before.building, u64::MAX);
    assert_eq!(purse(&robbed), savings + before.coin);
    assert_eq!(mark(&robbed, city, before.building).unwrap().guards, before.guards, "nobody knows yet");

    pass_days(&mut robbed, 2);
    pass_days(&mut spared, 2);
    let after = mark(&robbed, city, before.building).unwrap();
    assert!(after.guards > before.guards && after.lamps > before.lamps && after.coin < before.coin);
    assert!(!is_unlocked(&robbed, before.vault));
    let [robbery] = &events(&robbed, Category::Robbery)[..] else { panic!("there was one robbery") };
    assert_eq!((robbery.city(), robbery.kind.building()), (city, Some(before.building)));
    assert_eq!(robbery.figure(), Some(before.coin));
    let head = residents(&robbed, city, before.building)[0];
    assert_eq!(person(&robbed, head).unwrap().full_name(), before.owner);
    let is_victims = |work: &WorkReport| work.blocker.as_ref().is_some_and(|it| it.contains(&before.owner));
    let stalled = report(&robbed, city).unwrap().works.into_iter().find(is_victims).expect("a work stalls");
    let progress = |world: &World| {
        let works = report(world, city).unwrap().works;
        works.iter().find(|work| work.id == stalled.id).map_or(1.0, |work| work.progress)
    };
    pass_days(&mut robbed, 14);
    pass_days(&mut spared, 14);
    assert!(progress(&robbed) == stalled.progress && progress(&spared) > stalled.progress);

    pass_days(&mut robbed, 120);
    assert!(progress(&robbed) > stalled.progress);
    let later = mark(&robbed, city, before.building).unwrap();
    assert!(later.guards == before.guards && later.coin > before.coin / 2);
    assert_eq!(audit(&robbed), Ok(()));
}

#[test]
fn a_thief_who_is_caught_before_morning_leaves_no_loss_behind() {
    let mut world = played();
    let city = largest(&world);
    let (before, savings) = (marks(&world, city).remove(0), purse(&world));
    burgle(&mut world, &before);
    world.run_system_cached(confiscate).unwrap();
    assert_eq!((purse(&world), &marks(&world, city)[0], audit(&world)), (savings, &before, Ok(())));
    pass_days(&mut world, 2);
    assert!(events(&world, Category::Robbery).is_empty());
}

#[test]
fn gifts_improve_a_home_and_win_its_district() {
    let (content, (mut world, city)) = (Content::built_in(), rich());
    let homes = world.city(city).unwrap().buildings.in_use().cloned().collect::<Vec<_>>().into_iter();
    let poor: Vec<_> = homes.filter(|home| home.is_poor() && content.buildings[home.kind].beds > 0).collect();
    let shrine = |world: &World, home: &Building| {
        spots(world, PlaceId::Building(city, home.id), Purpose::Shrine).pop()
    };
    assert!(poor.len() > 2 && poor.iter().all(|home| shrine(&world, home).is_some()));
    let could_grow = |home: &&Arc<Building>| {
        let better = content.buildings[home.kind].becomes;
        better.is_some_and(|to| town(&world, city).unwrap().can_upgrade(&content, home.lot, to))
    };
    let home = poor.iter().find(could_grow).unwrap();
    let (shrine, door) = (shrine(&world, home).unwrap(), home.doors[0].into());
    let regard =
        |world: &World, city, district| world.resource::<Reputation>().regard(city, district, &content);
    let is_sheltered = |world: &World, at| world.resource::<Reputation>().shelters(at, world);
    let on_lot = |world: &World| town(world, city).unwrap().building_on(home.lot).unwrap().clone();
    let give_nth = |world: &mut World, nth: usize| {
        stand_beside(world, shrine);
        let gift =
            on_offer(world).into_iter().filter(|it| matches!(it, Spending::Give(..))).nth(nth).unwrap();
        let savings = purse(world);
        spend(world, gift);
        assert_eq!(gift, Spending::Give(home.id, savings - purse(world)));
        go_to_square(world, city);
        pass_days(world, 1);
    };

    give_nth(&mut world, 0);
    assert!(on_lot(&world).is_poor() && regard(&world, city, home.district).esteem == Esteem::Stranger);
    give_nth(&mut world, 1);
    assert!(!on_lot(&world).is_poor() && !is_sheltered(&world, door));
    give_nth(&mut world, 1);
    assert_eq!(Some(on_lot(&world).kind), content.buildings[home.kind].becomes);
    assert_eq!(regard(&world, city, home.district).esteem, Esteem::Loved);
    pass_days(&mut world, 200);
    assert!(on_lot(&world).is_finished());
    assert_eq!(audit(&world), Ok(()));

    let heart = town(&world, city).unwrap().districts()[home.district.index()].heart.into();
    assert!([door, heart].iter().any(|&at| is_sheltered(&world, at)));
    // The new house may have a wall where the old one had its door.
    let mut near =
        [door, heart].into_iter().flat_map(|at: Spot| Area::around(at.tile, 2).iter().map(Spot::from));
    let at = near.find(|&at| is_sheltered(&world, at) && tile_map(&world).is_open(at)).unwrap();
    put(&mut world, at);
    take_notices(&mut world);
    pass_days(&mut world, 1);
    wait(&mut world, 1);
    assert_eq!(take_notices(&mut world).iter().filter(|line| line.contains("murmurs")).count(), 1);
}

#[test]
fn a_drink_changes_a_rank_until_it_wears_off_and_a_bribe_keeps_a_guard_at_home() {
    let (mut world, city) = rich();
    let rank = |world: &World| world.resource::<Character>().persona.rank(Attribute::Hearing);
    let (sober, before) = (rank(&world), marks(&world, city).remove(0));
    assert_eq!(act(&mut world, Action::Spend(Spending::Drink(0))), Err(Refusal::NotOnOffer));
    let counter = spots(&world, oldest_tavern(&world, city), Purpose::Counter)[0];
    stand_beside(&mut world, counter);
    spend(&mut world, Spending::Drink(0));
    assert_eq!(rank(&world), sober + 1);
    let heard = world.resource::<Journal>().count();
    spend(&mut world, Spending::Rumour);
    assert!(world.resource::<Journal>().count() > heard);

    put(&mut world, before.gate);
    spend(&mut world, Spending::BribeGuard(before.building));
    spend(&mut world, Spending::BribeServant(before.building));
    assert_eq!(marks(&world, city)[0].guards, before.guards - 1);
    let postern = way_in(&before, Way::Postern).tile.into();
    assert!(tile_map(&world).get(postern).lock.is_some() && tile_map(&world).is_open(postern));

    go_to_square(&mut world, city);
    let mut loaded = resume(&snapshot(&world));
    for world in [&mut world, &mut loaded] {
        pass_days(world, 1);
        assert_eq!((rank(world), marks(world, city)[0].guards), (sober, before.guards));
    }
    assert!(snapshot(&world) == snapshot(&loaded));
}

#[test]
fn a_fence_pays_for_loot_and_no_dealing_makes_free_money() {
    let (content, (mut world, city)) = (Content::built_in(), rich());
    let (stand, _) = fence(&world, city).unwrap();
    let mut plain =
        content.details.iter().filter(|(id, it)| it.worth >= 10 && !content.delving.treasures.contains(id));
    let cup = Item::new(
        plain.find_map(|(id, _)| Some(Ware::Thing(id)).filter(|it| !it.is_tool(&content))).unwrap(),
        2,
    );
    let stolen = Item { owner: Some(marks(&world, city)[0].place), ..cup };
    world.resource_mut::<Character>().pack.items.extend([cup, stolen]);
    stand_beside(&mut world, stand);
    let savings = purse(&world);
    spend(&mut world, Spending::SellLoot);
    assert!((1..stolen.worth(&content)).contains(&(purse(&world) - savings)));
    assert_eq!(world.resource::<Character>().pack.count(cup.what), 2, "only what is stolen goes");

    // With nothing stolen, what the character has is never worth more after a deal than before it.
    let worth = |world: &World| {
        purse(world)
            + world.resource::<Character>().pack.items.iter().map(|item| item.worth(&content)).sum::<u64>()
    };
    let counter = spots(&world, oldest_tavern(&world, city), Purpose::Counter)[0];
    let mut deals = 0;
    for draw in (0..80).map(|n| Seed::from_text("spree").with(n)) {
        stand_beside(&mut world, [stand, counter][draw.below(2)]);
        let (offered, before) = (on_offer(&world), worth(&world));
        match act(&mut world, Action::Spend(offered[draw.with(0).below(offered.len())])) {
            Ok(()) => deals += 1,
            Err(refusal) => assert!(matches!(refusal, Refusal::CannotAfford(_) | Refusal::Overloaded)),
        }
        assert!(worth(&world) <= before && audit(&world).is_ok());
    }
    assert!(deals > 40);
}
