//! Brings about every subject of talk, and has a witness check whatever townsfolk might say of it.

mod witness;

use burgage_economy::Project;
use burgage_history::{Affair, AffairKind, History};

use self::witness::{Witness, figure};
use super::*;
use crate::character::{Bounty, Thief};

fn eventful(content: &mut Content) {
    let economy = &mut content.economy;
    economy.fortune.plague = 0.3.try_into().unwrap();
    economy.land.strike = 0.3.try_into().unwrap();
    economy.land.seams.iter_mut().for_each(|(_, days)| (days.least, days.most) = (200, 400));
    economy.trade.road_loads = (300, 3000);
    economy.fortune.tenure.least = 1;
}

#[test]
fn every_subject_comes_up_and_every_claim_is_true() {
    let (mut world, mut witness) = (resume_with(&GROWN, eventful), Witness::default());
    witness.watch(&mut world, 20);
    let (city, quill) = (largest(&world), || "Quill".to_owned());
    let building = town(&world, city).unwrap().buildings().next().unwrap();
    let (building, kind) = (building.id, building.kind);
    let robbery = EventKind::Robbery { building, kind, victim: quill(), coin: 75, thief: Some(quill()) };
    for (subject, affair) in [
        (Subject::Robbery, robbery),
        (Subject::Gift, EventKind::Gift { building, coin: 75 }),
        (Subject::Arrest, EventKind::Arrest { thief: quill() }),
        (Subject::Patronage, EventKind::Patronage { building, patron: quill() }),
        (Subject::Grip, EventKind::LevyImposed { by: quill() }),
        (Subject::Relief, EventKind::LevyLifted { by: quill() }),
        (Subject::Downfall, EventKind::Downfall { of: quill() }),
        (
            Subject::Wanted,
            EventKind::Affair(Affair {
                kind: AffairKind::Bounty,
                motive: None,
                figures: [75, 0],
                word: Some(quill()),
            }),
        ),
    ] {
        world.resource_mut::<Thief>().bounties = vec![Bounty { city, turn: world.clock().turn(), coin: 75 }];
        witness.affairs.push((city, world.clock().turn(), subject));
        spread_word(&mut world, city, affair);
        witness.watch(&mut world, 9);
    }

    // These would otherwise take a century to come.
    let (content, village) = (world.content().clone(), burgage_atlas::VillageId(0));
    let (work, host) = (content.great_works.require("castle").unwrap(), world.atlas().village(village).city);
    for (city, news) in [
        (host, EventKind::VillageDeserted { village, spent: None }),
        (city, EventKind::Ward { district: Default::default(), people: 900, cleared: 2 }),
        (city, EventKind::Invented { invention: content.inventions.require("printing").unwrap() }),
        (city, EventKind::GreatWorkBegun { work }),
        (city, EventKind::GreatWorkFinished { work, years: 12 }),
        (city, EventKind::Wonder),
        (city, EventKind::Portent(burgage_history::Portent::of(burgage_history::Power::Heal))),
    ] {
        spread_word(&mut world, city, news);
        witness.watch(&mut world, 9);
    }

    // A wall and paving would otherwise take decades to come.
    let streets = town(&world, city).unwrap().clone();
    for project in [Project::Wall(streets.wall_length().min(40)), Project::Paving] {
        edit::<Works>(&mut world, city).open(project, String::new(), &streets, 0, &content);
    }
    witness.watch(&mut world, 1);
    (0..24).for_each(|_| witness.watch(&mut world, 101));

    let by_size = |world: &World, rank: usize| {
        let mut cities = summaries(world);
        cities.sort_by_key(|city| std::cmp::Reverse(city.population));
        cities[rank].id
    };
    let [starved, emptied, crowded, shrunk] = [0, 1, 2, 3].map(|rank| by_size(&world, rank));
    edit::<People>(&mut world, emptied).count = 5;
    edit::<People>(&mut world, crowded).count *= 2;
    let mut people = edit::<People>(&mut world, shrunk);
    (people.count, people.all_time_peak) = (60, 60);
    let mut people = edit::<People>(&mut world, starved);
    people.met.iter_mut().for_each(|(_, met)| *met = 0.0);
    people.last_famine = None;
    (0..8).for_each(|_| witness.watch(&mut world, 7));

    // The weather is nobody's to arrange, so a young world waits for a good summer and a bad one.
    let mut world = resume(&NEW);
    witness.watch(&mut world, 100);
    for _ in 0..40 {
        if [Subject::GoodHarvest, Subject::BadHarvest].iter().any(|it| !witness.checked.contains(it)) {
            witness.watch(&mut world, DAYS_PER_YEAR);
        }
    }

    // Sites that are left without timber wait for a load of it.
    let mut world = resume(&GROWN);
    witness.pass(&mut world, 20);
    for _ in 0..60 {
        if !witness.checked.contains(&Subject::LateLoad) {
            let timber = content.goods.require("timber").unwrap();
            city_ids(&world).step_by(2).for_each(|city| edit::<Market>(&mut world, city)[timber].stock = 0);
            witness.watch(&mut world, 1);
        }
    }

    // Realms make their own news, which is listened for whenever there is a new kind of it.
    // A small world may have no revolt, so others follow until there has been one.
    for seed in ["oak", "ash", "elm", "yew"] {
        let settings =
            WorldSettings { wars: burgage_atlas::Warfare::Many, cities: 14, ..testing::small(seed) };
        let mut world = with_realms(founded(&settings));
        let mut heard = BTreeSet::new();
        while world.clock().turn() < 200 * DAYS_PER_YEAR
            && Subject::ALL.iter().any(|it| !witness.checked.contains(it))
        {
            witness.pass(&mut world, 1);
            if !witness.checked.contains(&Subject::Scandal) {
                let plots = burgage_realms::intrigues(&world, largest(&world));
                let charter = plots.into_iter().find(|it| it.plot == burgage_content::schema::Plot::Charter);
                charter.into_iter().for_each(|it| _ = burgage_realms::carry_out(&mut world, it, "Quill"));
            }
            let today = world.resource::<History>().from(world.clock().turn()).iter();
            if today.filter(|event| event.affair().is_some() && heard.insert(event.category())).count() > 0 {
                witness.watch(&mut world, 0);
            }
        }
    }
    let missing: Vec<_> = Subject::ALL.iter().filter(|subject| !witness.checked.contains(subject)).collect();
    assert!(missing.is_empty(), "never came up: {missing:?}");
}

#[test]
fn a_price_in_another_town_is_its_price_on_the_day_that_is_named() {
    let (mut world, mut prices, mut checked) = (resume(&GROWN), Vec::new(), 0);
    let first = GROWN.economy.clock.turn() + 1;
    for _ in 0..30 {
        pass_days(&mut world, 1);
        prices.push(city_ids(&world).map(|city| report(&world, city).unwrap().goods).collect::<Vec<_>>());
        let facts = city_ids(&world).flat_map(|city| known_in(&world, city));
        for fact in facts.filter(|fact| matches!(fact.subject, Subject::DearAbroad | Subject::CheapAbroad)) {
            let Some(day) = fact.turn.unwrap().checked_sub(first) else { continue };
            let then = prices[day as usize][fact.city.index()][fact.good.unwrap().index()].price;
            assert_eq!(figure(fact.slot("price").unwrap()), then.round(), "{fact:#?}");
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}
