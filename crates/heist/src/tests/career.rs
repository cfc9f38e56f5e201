//! Arrests and bounties, the alarm and greed, skills, property and commissions.

use burgage_content::schema::{Difficulty, Good, Plot};
use burgage_economy::Stall;
use burgage_history::History;

use super::{burglar::Outcome, crew::scheme, *};
use crate::{
    character::{Burden, Thief},
    deals::{Carriage, fare, for_sale, stalls},
    guards::{AlarmLevel, bounty_in},
    property::Property,
    spending::fence,
    story::{commissions, unread_reckoning},
};

fn first_mark(world: &World) -> Mark {
    marks(world, largest(world)).remove(0)
}

/// With a rope in the pack, and under arrest for walking into a mark by day.
fn arrested(difficulty: Difficulty) -> World {
    let (mut world, content) = (with_purse(2000), Content::built_in());
    let mut character = world.resource_mut::<Character>();
    character.persona.difficulty = difficulty;
    character.pack.add(Item::new(Ware::Thing(content.stealth.tools.rope), 1), &content);
    let vault = first_mark(&world).vault;
    burglar::walk(&mut world, vault);
    (0..2000).find(|_| arrest(&world).is_some() || act(&mut world, Action::Wait).is_err());
    assert!(arrest(&world).is_some());
    world
}

fn has_rope(world: &World) -> bool {
    crate::character::carries(world, world.content().stealth.tools.rope)
}

#[test]
fn an_arrest_costs_tools_a_share_of_the_purse_time_and_a_known_face() {
    let lost = Difficulty::ALL.map(|difficulty| {
        let mut world = arrested(difficulty);
        let (before, day, guards) = (purse(&world), world.clock().turn(), first_mark(&world).guards);
        thieve(&mut world, Thieving::PayFine).unwrap();
        assert!(!has_rope(&world) && world.clock().turn() > day && !is_private(&world, here(&world)));
        assert!(world.resource::<Thief>().known.contains_key(&largest(&world)));
        assert!(marks(&world, largest(&world)).iter().any(|mark| mark.guards > guards));
        assert_eq!(audit(&world), Ok(()));
        (before - purse(&world)) * 100 / before
    });
    assert_eq!(lost, [11, 31, 61]);
}

#[test]
fn an_arrest_is_not_shown_as_a_chase() {
    let mut world = arrested(Difficulty::Fair);
    assert!(exposure(&world).unwrap().is_arrested);
    assert!(guards(&world).iter().all(|guard| guard.doing != "Chasing you"));
    thieve(&mut world, Thieving::PayFine).unwrap();
    assert!(!exposure(&world).unwrap().is_arrested);
}

#[test]
fn an_arrest_that_is_not_answered_ends_in_the_cells() {
    let mut world = arrested(Difficulty::Fair);
    pass_days(&mut world, 1);
    assert_eq!(arrest(&world), None);
}

#[test]
fn a_cell_can_be_escaped_with_the_tools_but_there_is_then_a_bounty() {
    let mut world = arrested(Difficulty::Fair);
    let (city, before) = (largest(&world), purse(&world));
    thieve(&mut world, Thieving::BreakOut).unwrap();
    assert!(is_private(&world, here(&world)) && here(&world).floor == Floor::CELLAR && !has_rope(&world));
    let tools = world.resource::<crate::things::Dropped>().left().next().unwrap().0;
    assert!(burglar::reach(&mut world, tools) < Outcome::Caught);
    burglar::take(&mut world, tools).unwrap();
    assert!(burglar::leave(&mut world) < Outcome::Caught);
    wait(&mut world, 2);
    assert!(has_rope(&world) && purse(&world) >= before && bounty_in(&world, city) > 0);
}

#[test]
fn a_bounty_travels_with_the_news_within_its_realm_and_carters_mind_it() {
    let mut world = with_realms(founded(&small("oak")));
    pass_days(&mut world, 40 * DAYS_PER_YEAR);
    let realm = burgage_realms::realms(&world).into_iter().max_by_key(|realm| realm.towns.len()).unwrap();
    let [home, neighbour] = [realm.towns[0], realm.towns[1]];
    let abroad = city_ids(&world).find(|city| !realm.towns.contains(city)).unwrap();
    act(&mut world, Action::Arrive(home)).unwrap();
    let usual = fare(&world, neighbour).unwrap();
    world.resource_mut::<Thief>().sought_in = Some(home);
    wait(&mut world, 1);
    let bounties = |world: &World| [home, neighbour, abroad].map(|city| bounty_in(world, city));
    assert_eq!(bounties(&world), [100, 0, 0]);
    let smuggled = fare(&world, neighbour).unwrap();
    assert_eq!((smuggled.carriage, smuggled.coin), (Carriage::Smuggled, usual.coin + 130));
    put(&mut world, Tile::new(3, 3).into());
    pass_days(&mut world, 40);
    assert_eq!(bounties(&world), [100, 100, 0]);
    pass_days(&mut world, 20);
    wait(&mut world, 1);
    assert_eq!(bounties(&world), [0; 3]);
}

/// By night, beside the open vault of the first job, with nobody on guard.
fn at_the_vault() -> World {
    let mut world = played();
    let mark = first_mark(&world);
    burglar::walk(&mut world, mark.gate);
    thieve(&mut world, Thieving::WaitForDark).unwrap();
    keep_guards(&mut world, |_| false);
    stand_beside(&mut world, mark.vault);
    world.resource_mut::<TileMap>().doors.unlocked.insert(mark.vault);
    wait(&mut world, 1);
    world
}

#[test]
fn coin_takes_time_and_noise_to_bag_and_only_so_much_can_be_carried() {
    let mut world = at_the_vault();
    let (mark, before, then) = (first_mark(&world), purse(&world), world.clock().seconds());
    take_noises_to_draw(&mut world);
    burglar::take(&mut world, mark.vault).unwrap();
    let (character, content) = (world.resource::<Character>(), world.content());
    let steps = (world.clock().seconds() - then) / u64::from(content.time.town_step_seconds.get());
    assert!(steps >= 4 * u64::from(character.pack.bags) && character.pack.bags >= 5);
    assert_eq!(character.burden(0, content), Burden::Heavy);
    assert!((100..800).contains(&(purse(&world) - before)) && first_mark(&world).coin > 0);
    assert!(take_noises_to_draw(&mut world).iter().any(|noise| noise.at == mark.vault));
}

#[test]
fn a_dropped_bag_lightens_the_load_and_goes_back_to_its_owner() {
    let mut world = at_the_vault();
    let (mark, before) = (first_mark(&world), purse(&world));
    burglar::take(&mut world, mark.vault).unwrap();
    while thieve(&mut world, Thieving::DropBag).is_ok() {}
    assert_eq!((purse(&world), first_mark(&world).coin, audit(&world)), (before, mark.coin, Ok(())));
}

#[test]
fn a_hatch_opens_only_from_within() {
    let mut world = played();
    let hatch = way_in(&first_mark(&world), Way::Hatch);
    let (foot, door) = (Spot::from(hatch.tile).down(), Spot::from(hatch.inside()).down());
    put(&mut world, foot);
    assert_eq!(thieve(&mut world, Thieving::Pick(door)), Err(Refusal::Barred));
    put(&mut world, door.step(hatch.inward));
    thieve(&mut world, Thieving::Pick(door)).unwrap();
    assert!(is_unlocked(&world, door));
}

#[test]
fn the_alarm_rises_through_the_night_and_days_cannot_be_passed_in_a_mark() {
    let mut world = at_the_vault();
    let mut levels = BTreeSet::new();
    while levels.len() < 4 && world.clock().turn() <= GROWN.economy.clock.turn() + 1 {
        wait(&mut world, 10);
        levels.insert(exposure(&world).unwrap().alarm.unwrap().1);
    }
    assert_eq!(levels.last(), Some(&AlarmLevel::Lockdown));
    let mut world = at_the_vault();
    pass_days(&mut world, 3);
    assert!(!is_private(&world, here(&world)) && world.resource::<Thief>().arrests == 1);
}

#[test]
fn walls_and_shut_doors_muffle_a_noise() {
    let world = played();
    let (vault, tiles) = (first_mark(&world).vault, tile_map(&world));
    let heard = |at| {
        burgage_actors::Noise { at, reach: 5, is_cry: false, kind: NoiseKind::Footstep }
            .spread(tiles)
            .iter()
            .filter(|it| *it.1)
            .count()
    };
    let open = heard(here(&world));
    assert!(open > 60 && 2 * heard(vault) < open, "{} against {open}", heard(vault));
}

#[test]
fn a_clean_job_wins_more_renown_than_a_botched_one_and_a_rank_brings_one_skill() {
    let [mut clean, botched] = [false, true].map(|is_seen| {
        let mut world = at_the_vault();
        let (city, now, content) = (largest(&world), world.clock(), Content::built_in());
        if is_seen {
            world.resource_mut::<Thief>().identify(city, now, &content);
        }
        scheme(&mut world, Scheme::TakePrize).unwrap();
        put(&mut world, Tile::new(3, 3).into());
        wait(&mut world, 1);
        world
    });
    let [more, less] = [&clean, &botched].map(|world| unread_reckoning(world).unwrap().renown);
    assert_eq!((more, less), (7, 6));
    let skills = |rank| {
        Vec::from_iter(Content::built_in().skills.iter().filter(|it| it.1.rank == rank).map(|it| it.0))
    };
    assert_eq!(scheme(&mut clean, Scheme::Learn(skills(2)[0])), Err(Refusal::CannotLearn));
    assert_eq!(scheme(&mut clean, Scheme::Learn(skills(1)[0])), Ok(()));
    assert_eq!(scheme(&mut clean, Scheme::Learn(skills(1)[1])), Err(Refusal::CannotLearn));
}

#[test]
fn all_that_is_for_sale_can_be_bought_and_pays_out_of_the_real_economy() {
    let mut world = with_purse(50_000);
    let mut bought = Vec::new();
    for _ in 0..20 {
        for deal in for_sale(&world).into_iter().map(|listing| listing.deal) {
            let kind = std::mem::discriminant(&deal);
            if !bought.contains(&kind) {
                act(&mut world, Action::Deal(deal)).unwrap();
                bought.push(kind);
            }
        }
        pass_days(&mut world, 1);
    }
    pass_days(&mut world, 60);
    let property = world.resource::<Property>().clone();
    assert!(bought.len() == 4 && property.ventures.is_empty() && property.workshops[0].2 > 0, "{property:?}");
    let (city, house) = property.houses[0];
    let door = town(&world, city).unwrap().building(house).unwrap().doors[0];
    put(&mut world, door.into());
    act(&mut world, Action::Accept("stash_coin".to_owned())).unwrap();
    assert_eq!((purse(&world), audit(&reloaded(&world))), (50, Ok(())));
}

#[test]
fn the_widest_gap_in_prices_is_remembered_and_closes_as_it_is_worked() {
    let world = resume(&GROWN);
    let goods = Vec::from_iter(world.content().goods.ids());
    let pairs = city_ids(&world).flat_map(|from| city_ids(&world).map(move |to| (from, to)));
    let trades = pairs.flat_map(|(from, to)| goods.iter().map(move |&good| (from, to, good)));
    let mut trades = Vec::from_iter(trades);
    trades.sort_by_key(|&trade| -(gains(&world, trade).iter().sum::<f32>() as i32));
    let set_up = |from| {
        let mut world = resume(&GROWN);
        act(&mut world, Action::Arrive(from)).unwrap();
        earn(&mut world, from, 5000);
        act(&mut world, Action::Deal(Deal::BuyCart)).unwrap();
        world
    };
    let round_trip = |world: &mut World, trade @ (from, to, good)| {
        let (count, before) = (gains(world, trade).len() as u32, purse(world) as i64);
        act(world, Action::Deal(Deal::Buy(good, count))).ok();
        act(world, Action::Travel(to)).unwrap();
        act(world, Action::Deal(Deal::Sell(good, u32::MAX))).ok();
        let profit = purse(world) as i64 - before;
        act(world, Action::Travel(from)).unwrap();
        profit
    };
    // Fares and tolls decide which of the widest gaps pays best.
    let trade @ (from, _, good) =
        *trades[..6].iter().max_by_key(|&&trade| round_trip(&mut set_up(trade.0), trade)).unwrap();
    let mut world = set_up(from);
    let profits = Vec::from_iter((0..20).map(|_| round_trip(&mut world, trade)));
    println!("{profits:?}");
    assert!(profits[0] > 50 && profits[10..].iter().sum::<i64>() < 10 * profits[0] / 3, "{profits:?}");
    let lead = stalls(&world).unwrap().quotes[good.index()].best.unwrap();
    assert!(lead.city != from && lead.days_old > 0 && audit(&world).is_ok());
}

/// What each one of a good would gain by being carried, for as many as gain anything and fit on a cart.
fn gains(world: &World, (from, to, good): (CityId, CityId, Id<Good>)) -> Vec<f32> {
    let (content, stall) = (world.content(), |city| &world.city(city).unwrap().market[good]);
    let price = |stall: &Stall, more: f32| {
        let dearness = Stall::clearing(stall.demand(), (stall.supply() + more).max(stall.cushion), content);
        dearness * f32::from(content.goods[good].price.get())
    };
    let most = stall(from).stock.min(120 / u32::from(content.goods[good].bulk.get()));
    let gain = |nth: u32| 0.9 * price(stall(to), nth as f32) - 1.1 * price(stall(from), -(nth as f32));
    (1..=most).map(gain).take_while(|&gain| gain > 0.0).collect()
}

/// Takes a commission from the fence, and does it without the trouble of getting in.
fn fulfil(world: &mut World, city: CityId, job: Id<burgage_content::schema::Job>) -> Option<()> {
    act(world, Action::Arrive(city)).unwrap();
    world.resource_mut::<Campaign>().skip(1, &Content::built_in());
    jump(world);
    stand_beside(world, fence(world, city)?.0);
    scheme(world, Scheme::Undertake(job)).ok()?;
    let at = world.resource::<Campaign>().vault()?;
    stand_beside(world, at);
    jump(world);
    keep_guards(world, |_| false);
    world.resource_mut::<TileMap>().doors.unlocked.insert(at);
    scheme(world, Scheme::TakePrize).unwrap();
    put(world, Tile::new(3, 3).into());
    wait(world, 1);
    unread_reckoning(world).map(drop)
}

#[test]
fn every_kind_of_commission_comes_up_and_goes_into_the_history_book() {
    let mut done = Vec::new();
    for seed in ["oak", "ash", "elm"] {
        let settings = WorldSettings { wars: burgage_atlas::Warfare::Many, cities: 14, ..small(seed) };
        let mut world = with_realms(founded(&settings));
        world.resource_mut::<Campaign>().forgotten = 1;
        while done.len() < Plot::ALL.len() && world.clock().turn() < 100 * DAYS_PER_YEAR {
            pass_days(&mut world, 30);
            for offered in Vec::from_iter(city_ids(&world).flat_map(|city| commissions(&world, city))) {
                let plot = offered.intrigue.plot;
                if done.contains(&plot) {
                    continue;
                }
                let mut game = with_realms(snapshot(&world));
                burgage_realms::RealmsState::read(&world).install(&mut game);
                if fulfil(&mut game, offered.intrigue.home, offered.job).is_some() {
                    let (name, today) = (game.resource::<Character>().name.clone(), game.clock().turn());
                    let told =
                        game.resource::<History>().from(today).iter().map(|event| game.wording().tell(event));
                    let told: Vec<_> = told.map(|it| format!("{} {}", it.text, it.reason)).collect();
                    println!("{plot:?}: {told:?}");
                    assert!(told.iter().any(|text| text.contains(&name)), "{plot:?}: {told:?}");
                    assert!(unread_reckoning(&game).unwrap().fee > 0 && !casebook(&game).is_commissioned);
                    assert_eq!(audit(&game), Ok(()));
                    done.push(plot);
                }
            }
        }
    }
    assert_eq!(done.len(), Plot::ALL.len(), "{done:?}");
}
