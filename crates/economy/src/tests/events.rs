//! What a watcher sees: building, carts, specialities, and events that leave their mark.

use std::collections::BTreeSet;

use burgage_content::schema::Crop;
use burgage_history::Event;

use super::*;
use crate::{
    city::{City, Fortune, MOST_SAMPLES, Steward, edit_buildings},
    read::annals,
};

/// Those that came after [`GROWN`].
fn new_events(world: &World, category: Category) -> Vec<Event> {
    events(world, category).into_iter().filter(|event| event.turn() > GROWN.clock.turn()).collect()
}

#[test]
fn every_town_builds_within_twenty_days() {
    for start in [&*NEW, &*GROWN] {
        let mut world = resume(start);
        let work_done = |world: &World, city| {
            let town = town(world, city).unwrap();
            let progress: Vec<_> = town.buildings().map(|it| (it.id, it.progress)).collect();
            (progress, town.wall_progress(), town.streets())
        };
        let before: Vec<_> = city_ids(&world).map(|city| work_done(&world, city)).collect();
        pass_days(&mut world, 20);
        for (city, before) in city_ids(&world).zip(before) {
            assert!(work_done(&world, city) != before, "{:?}", summaries(&world)[city.index()]);
        }
    }
}

#[test]
fn cities_export_different_goods_and_mostly_those_that_their_land_is_rich_in() {
    let (mut world, content) = (resume(&GROWN), Content::built_in());
    pass_years(&mut world, 5);
    let cities = summaries(&world);
    let chief: BTreeSet<_> = cities.iter().filter_map(|city| city.specialities.first()).collect();
    assert!(chief.len() * 2 >= cities.len(), "only {} chief exports", chief.len());
    let (sites, mut raw, mut suited) = (&world.atlas().sites, 0, 0);
    for (city, site) in cities.iter().zip(sites) {
        for &good in &city.specialities {
            let makers =
                content.buildings.iter().filter(|(_, kind)| kind.makes.iter().any(|made| made.0 == good));
            let lands: Vec<_> = makers.filter_map(|(_, kind)| kind.land).collect();
            let poorer = |land| sites.iter().filter(|other| other.riches[land] < site.riches[land]).count();
            raw += u32::from(!lands.is_empty());
            suited += u32::from(lands.into_iter().any(|land| 2 * poorer(land) >= sites.len()));
        }
    }
    assert!(suited * 4 >= raw * 3 && raw >= 10, "{suited} of {raw} raw exports come from the richer half");
}

#[test]
fn shipments_take_time_and_keep_to_their_routes() {
    let (world, atlas) = (resume(&GROWN), &GROWN.atlas);
    let shipments = world.shipments();
    assert!(shipments.len() >= 3);
    for shipment in shipments.iter() {
        assert!(shipment.due > shipment.left);
        let (left, days) = (f64::from(shipment.left), f64::from(shipment.due - shipment.left));
        let at = |share: f64| shipment.position(atlas, left + share * days);
        let town_of = |city| atlas.site(city).grounds().tiles();
        assert!(town_of(shipment.from).contains(Tile::containing(at(0.0).0)));
        assert!(town_of(shipment.to).contains(Tile::containing(at(1.0).0)));
        for (point, _, is_afloat) in (0..=20).map(|step| at(f64::from(step) / 20.0)) {
            let routes = atlas.routes.iter().filter(|route| (route.kind == RouteKind::Sea) == is_afloat);
            let mut segments = routes.flat_map(|route| route.line.segments());
            assert!(segments.any(|(a, b)| a.distance(point) + point.distance(b) < a.distance(b) + 0.1));
        }
    }
}

#[test]
fn a_busy_road_improves_and_an_idle_one_does_not() {
    let graded = |change: fn(&mut Content)| {
        let mut world = resume_with(&NEW, |content| {
            content.economy.trade.road_loads = (5, 1000);
            change(content);
        });
        pass_years(&mut world, 4);
        let routes = &world.atlas().routes;
        let improved =
            routes.iter().zip(&NEW.atlas.routes).filter(|(now, then)| now.grade > then.grade).count();
        assert_eq!(events(&world, Category::Road).len(), improved);
        improved
    };
    assert!(graded(|_| ()) > 0);
    assert_eq!(graded(cut_trade), 0);
}

#[test]
fn fire_leaves_burnt_buildings_where_the_chronicle_says() {
    let mut world = resume_with(&GROWN, |content| content.economy.fortune.fire = 1.0.try_into().unwrap());
    let fire = (0..DAYS_PER_YEAR).find_map(|_| {
        pass_days(&mut world, 1);
        new_events(&world, Category::Fire).into_iter().next()
    });
    let fire = fire.expect("a fire within the year");
    let mut there = buildings_of(&world, fire.city()).filter(|building| building.bounds.contains(fire.at));
    assert!(there.any(|building| building.condition == Condition::Burnt));
}

#[test]
fn a_remarkable_harvest_shows_in_the_fields_until_winter() {
    let (mut world, mut seen) = (resume(&GROWN), BTreeSet::new());
    let crop_at = |world: &World, event: &Event| {
        let mut buildings = buildings_of(world, event.city());
        buildings.find(|building| building.footprint.area().grown(-1).contains(event.at))?.crop
    };
    for year in 0.. {
        assert!(year < 30, "only {seen:?} in thirty years");
        pass_days(&mut world, 90);
        let today = world.clock().turn();
        let mut harvests = Vec::new();
        for (category, crop) in [(Category::GoodHarvest, Crop::Heavy), (Category::BadHarvest, Crop::Failed)] {
            for event in events(&world, category).into_iter().filter(|event| event.turn() == today) {
                assert_eq!(crop_at(&world, &event), Some(crop));
                seen.insert(category);
                harvests.push(event);
            }
        }
        pass_days(&mut world, 270);
        assert!(harvests.iter().all(|event| crop_at(&world, event).is_none()));
        if seen.len() == 2 {
            break;
        }
    }
}

#[test]
fn plague_kills_fills_graveyards_and_travels_with_the_carts() {
    let mut stricken = resume_with(&GROWN, |content| {
        let fortune = &mut content.economy.fortune;
        (fortune.plague, fortune.contagion) = (0.5.try_into().unwrap(), 1.0.try_into().unwrap());
    });
    let mut spared = resume_with(&GROWN, |content| content.economy.fortune.plague = Default::default());
    pass_years(&mut stricken, 2);
    pass_years(&mut spared, 2);
    let carried: Vec<_> =
        events(&stricken, Category::Plague).into_iter().filter(|it| it.other_city().is_some()).collect();
    assert!(!carried.is_empty());
    for event in carried {
        let cause = stricken.resource::<History>().get(event.cause.unwrap()).unwrap();
        assert_eq!((cause.category(), Some(cause.city())), (Category::Plague, event.other_city()));
    }
    let graveyard = Content::built_in().economy.fortune.graveyard;
    let is_marked = |event: &Event| {
        let mut buildings = buildings_of(&stricken, event.city());
        buildings.any(|building| building.kind == graveyard && building.footprint.area().contains(event.at))
    };
    assert!(events(&stricken, Category::Plague).iter().all(is_marked));
    assert!(people(&stricken) < people(&spared));
}

#[test]
fn an_exhausted_seam_closes_its_workings() {
    let (stone, quarry) = (Content::built_in().resources.find("stone").unwrap(), kind("quarry"));
    let mut world =
        resume_with(&GROWN, |content| content.economy.land.seams = vec![(stone, (1, 1).try_into().unwrap())]);
    pass_days(&mut world, 7);
    let exhausted = new_events(&world, Category::MineExhausted);
    assert!(!exhausted.is_empty());
    for event in exhausted {
        let quarries = buildings_of(&world, event.city()).filter(|building| building.kind == quarry);
        assert!(quarries.filter(|it| it.is_finished()).all(|it| it.condition != Condition::Kept));
    }
}

#[test]
fn a_new_seam_is_mined_and_draws_people() {
    let (iron, mine) = (Content::built_in().resources.find("iron").unwrap(), kind("iron_mine"));
    let [barren, struck] = [0.0, 1.0].map(|chance| {
        let mut world =
            resume_with(&GROWN, |content| content.economy.land.strike = chance.try_into().unwrap());
        for city in city_ids(&world) {
            edit::<City>(&mut world, city).riches[iron] = 1;
            edit_buildings(&mut world, city).alter();
        }
        pass_years(&mut world, 6);
        let all = city_ids(&world).flat_map(|city| buildings_of(&world, city));
        let mines =
            all.filter(|building| building.kind == mine && building.begun > GROWN.clock.turn()).count();
        (new_events(&world, Category::Strike).len(), mines, people(&world))
    });
    assert!(barren.0 == 0 && struck.0 >= GROWN.atlas.sites.len());
    assert!(struck.1 > barren.1 && struck.2 > barren.2, "{struck:?} against {barren:?}");
}

#[test]
fn people_come_to_a_well_loved_steward() {
    let [hated, loved] = [-1.0, 1.0].map(|repute| {
        let mut world = resume(&GROWN);
        city_ids(&world).for_each(|city| edit::<Steward>(&mut world, city).repute = repute);
        pass_years(&mut world, 2);
        people(&world)
    });
    assert!(loved > hated, "{loved} against {hated}");
}

#[test]
fn a_town_with_no_lot_free_gives_a_poor_trade_up_for_a_better() {
    let (mut world, content, farm) = (resume(&GROWN), Content::built_in(), kind("farm"));
    for city in city_ids(&world) {
        let mut buildings = edit_buildings(&mut world, city);
        while let Some(id) = buildings.alter().begin(&content, farm, GROWN.clock.turn()) {
            buildings.alter().set_progress(id, 100, GROWN.clock.turn());
        }
    }
    let farms =
        |world: &World, city| buildings_of(world, city).filter(|building| building.kind == farm).count();
    let before: Vec<_> = city_ids(&world).map(|city| (city, farms(&world, city))).collect();
    let gives_one_up = |_| {
        pass_days(&mut world, 14);
        before.iter().any(|&(city, count)| {
            farms(&world, city) < count
                && report(&world, city).unwrap().works.iter().any(|work| work.reason.contains("makes way"))
        })
    };
    assert!((0..100).any(gives_one_up));
}

#[test]
fn a_starved_town_declines_and_falls_to_ruin() {
    let mut world = resume_with(&GROWN, cut_trade);
    // Some towns scrape a living from their villages, so all are starved.
    for city in city_ids(&world) {
        edit::<City>(&mut world, city).riches.iter_mut().for_each(|(_, richness)| *richness = 0);
        edit_buildings(&mut world, city).alter();
        plunder(&mut world, city);
    }
    let before = populations(&world);
    pass_years(&mut world, 16);
    let deserted = city_ids(&world).take(before.len()).filter(|city| populations(&world)[city.index()] == 0);
    let city = deserted.max_by_key(|city| before[city.index()]).expect("some town is deserted");
    for category in [Category::Famine, Category::Decline, Category::Fell, Category::Ruin] {
        assert!(events(&world, category).iter().any(|event| event.city() == city), "no {category:?}");
    }
    assert_eq!(report(&world, city).unwrap().summary.rank, Rank::Ruin);
    assert!(buildings_of(&world, city).any(|building| building.condition == Condition::Ruined));
    assert_eq!(give_order(&mut world, city, CityOrder::TakeOver), Err(OrderRefusal::Deserted));
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_decline_from_hunger_names_the_famine_as_its_cause() {
    let mut world = resume_with(&GROWN, cut_trade);
    let city = largest(&world);
    for _ in 0..4 * DAYS_PER_YEAR {
        edit::<Fortune>(&mut world, city).harvest = 0.0;
        plunder(&mut world, city);
        pass_days(&mut world, 1);
    }
    let history = world.resource::<History>();
    let decline = history.get(history.latest(city, Category::Decline, 0).unwrap()).unwrap();
    let cause = history.get(decline.cause.unwrap()).unwrap();
    assert_eq!((cause.category(), cause.city()), (Category::Famine, city));
}

#[test]
fn daughter_towns_keep_their_distance_and_join_the_network() {
    let mut world = resume_with(&GROWN, |content| {
        let founding = &mut content.economy.founding;
        (founding.parent_people, founding.daughter_chance) = (100, 1.0.try_into().unwrap());
    });
    pass_years(&mut world, 4);
    let atlas = world.atlas();
    assert!(atlas.sites.len() > GROWN.atlas.sites.len());
    for daughter in city_ids(&world).skip(GROWN.atlas.sites.len()) {
        let mut others = city_ids(&world).filter(|&other| other != daughter);
        assert!(others.all(|other| atlas.site(other).cell.steps_to(atlas.site(daughter).cell) > 9));
        let report = report(&world, daughter).unwrap();
        assert!(report.parent.is_some() && !report.partners.is_empty());
    }
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn the_record_of_a_thousand_years_is_bounded() {
    let lone = founded(&WorldSettings { cities: 1, ..small("oak") });
    let mut world = resume_with(&lone, |content| {
        content.economy.founding.most_daughters = Some(Default::default());
        content.economy.fortune.fire = 1.0.try_into().unwrap();
        content.economy.fortune.tenure = (1, 1).try_into().unwrap();
    });
    let sizes = [(); 10].map(|()| {
        pass_years(&mut world, 100);
        Content::built_in().with_names(|| rmp_serde::to_vec(&EconomyState::read(&world)).unwrap().len())
    });
    assert!(populations(&world)[0] > 0, "a ruin has no history");
    assert!(sizes[9] * 10 <= sizes[2] * 11, "{sizes:?}");
    let (entries, samples) = (world.resource::<History>().events(), annals(&world, CityId(0)));
    let lesser = entries.iter().filter(|event| event.importance() < burgage_history::Importance::Great);
    let causes: Vec<_> = entries.iter().filter_map(|event| event.cause).collect();
    assert!(lesser.filter(|event| !causes.contains(&event.id)).count() <= History::capacity(1));
    assert!(entries[0].category() == Category::Founded);
    let mut tellings = entries.iter().map(|event| world.wording().tell(event));
    assert!(tellings.all(|it| it.text.ends_with('.') && it.reason.ends_with('.')));
    assert!((MOST_SAMPLES / 2..MOST_SAMPLES).contains(&samples.len()) && samples[0].turn <= 1);
}
