//! What a watcher sees: building, carts, specialities, and events that leave their mark.

use std::collections::BTreeSet;

use burgage_atlas::RouteKind;
use burgage_content::schema::{Crop, Rank};
use burgage_grid::Coord;
use burgage_layout::Condition;

use super::*;
use crate::annals::MOST_SAMPLES;

#[test]
fn every_town_builds_within_twenty_days() {
    for start in [&*NEW, &*GROWN] {
        let mut world = resume(start);
        let work_done = |world: &World, city| {
            let town = town(world, city).unwrap();
            (
                town.buildings().map(|building| (building.id, building.progress)).collect::<Vec<_>>(),
                town.wall_progress(),
                town.streets(),
            )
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
    let (world, content) = (resume(&GROWN), Content::built_in());
    let cities = summaries(&world);
    let chief: BTreeSet<_> = cities.iter().filter_map(|city| city.specialities.first()).collect();
    assert!(chief.len() * 2 >= cities.len(), "only {} chief exports", chief.len());
    let (sites, mut raw, mut suited) = (&GROWN.atlas.sites, 0, 0);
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
    let shipments = world.resource::<Shipments>();
    assert!(shipments.len() >= 3);
    for shipment in shipments.iter() {
        assert!(shipment.due > shipment.left);
        let at = |share: f64| {
            shipment
                .position(atlas, f64::from(shipment.left) + share * f64::from(shipment.due - shipment.left))
        };
        let town_of = |city| atlas.site(city).grounds().tiles();
        assert!(town_of(shipment.from).contains(burgage_grid::Tile::containing(at(0.0).0)));
        assert!(town_of(shipment.to).contains(burgage_grid::Tile::containing(at(1.0).0)));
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
        let routes = &world.resource::<Geography>().atlas().routes;
        let improved =
            routes.iter().zip(&NEW.atlas.routes).filter(|(now, then)| now.grade > then.grade).count();
        assert_eq!(lines(&world, Happening::Road).len(), improved);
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
        lines(&world, Happening::Fire).into_iter().find(|entry| entry.turn > GROWN.turn())
    });
    let fire = fire.expect("a fire within the year");
    let mut there =
        town(&world, fire.city).unwrap().buildings().filter(|building| building.bounds.contains(fire.at));
    assert!(there.any(|building| building.condition == Condition::Burnt));
}

#[test]
fn a_remarkable_harvest_shows_in_the_fields_until_winter() {
    let (mut world, mut seen) = (resume(&GROWN), BTreeSet::new());
    let crop_at = |world: &World, entry: &Entry| {
        let mut buildings = town(world, entry.city).unwrap().buildings();
        buildings.find(|building| building.footprint.area().grown(-1).contains(entry.at))?.crop
    };
    for year in 0.. {
        assert!(year < 30, "only {seen:?} in thirty years");
        pass_days(&mut world, 90);
        let today = world.resource::<Clock>().turn();
        let mut harvests = Vec::new();
        for (happening, crop) in
            [(Happening::GoodHarvest, Crop::Heavy), (Happening::BadHarvest, Crop::Failed)]
        {
            for entry in lines(&world, happening).into_iter().filter(|entry| entry.turn == today) {
                assert_eq!(crop_at(&world, &entry), Some(crop));
                seen.insert(happening);
                harvests.push(entry);
            }
        }
        pass_days(&mut world, 270);
        assert!(harvests.iter().all(|entry| crop_at(&world, entry).is_none()));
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
    assert!(lines(&stricken, Happening::Plague).iter().any(|entry| entry.cause.contains(" from ")));
    let graveyard = Content::built_in().economy.fortune.graveyard;
    let is_marked = |entry: &Entry| {
        let mut buildings = town(&stricken, entry.city).unwrap().buildings();
        buildings.any(|building| building.kind == graveyard && building.footprint.area().contains(entry.at))
    };
    assert!(lines(&stricken, Happening::Plague).iter().all(is_marked));
    assert!(populations(&stricken).iter().sum::<u32>() < populations(&spared).iter().sum());
}

#[test]
fn an_exhausted_seam_closes_its_workings() {
    let content = Content::built_in();
    let (stone, quarry) =
        (content.resources.find("stone").unwrap(), content.buildings.find("quarry").unwrap());
    let mut world =
        resume_with(&GROWN, |content| content.economy.land.seams = vec![(stone, (1, 1).try_into().unwrap())]);
    pass_days(&mut world, 7);
    let exhausted: Vec<_> = lines(&world, Happening::MineExhausted)
        .into_iter()
        .filter(|entry| entry.turn > GROWN.turn())
        .collect();
    assert!(!exhausted.is_empty());
    for entry in exhausted {
        let quarries =
            town(&world, entry.city).unwrap().buildings().filter(|building| building.kind == quarry);
        assert!(
            quarries
                .filter(|building| building.is_finished())
                .all(|building| building.condition != Condition::Kept)
        );
    }
}

#[test]
fn a_new_seam_is_mined_and_draws_people() {
    let (iron, mine) = {
        let content = Content::built_in();
        (content.resources.find("iron").unwrap(), content.buildings.find("iron_mine").unwrap())
    };
    let [barren, struck] = [0.0, 1.0].map(|chance| {
        let mut world =
            resume_with(&GROWN, |content| content.economy.land.strike = chance.try_into().unwrap());
        for city in city_ids(&world) {
            edit::<city::City>(&mut world, city).riches[iron] = 1;
            edit::<city::Fabric>(&mut world, city).alter();
        }
        pass_years(&mut world, 6);
        let towns = sources(&world).towns;
        let new =
            towns.iter().flat_map(|town| town.buildings()).filter(|building| building.begun > GROWN.turn());
        let strikes =
            lines(&world, Happening::Strike).iter().filter(|entry| entry.turn > GROWN.turn()).count();
        (
            strikes,
            new.filter(|building| building.kind == mine).count(),
            populations(&world).iter().sum::<u32>(),
        )
    });
    assert!(barren.0 == 0 && struck.0 >= GROWN.atlas.sites.len());
    assert!(struck.1 > barren.1 && struck.2 > barren.2, "{struck:?} against {barren:?}");
}

#[test]
fn people_come_to_a_well_loved_steward() {
    let [hated, loved] = [-1.0, 1.0].map(|repute| {
        let mut world = resume(&GROWN);
        city_ids(&world).for_each(|city| edit::<steward::Steward>(&mut world, city).repute = repute);
        pass_years(&mut world, 2);
        populations(&world).iter().sum::<u32>()
    });
    assert!(loved > hated, "{loved} against {hated}");
}

#[test]
fn a_town_with_no_lot_free_gives_a_poor_trade_up_for_a_better() {
    let (mut world, content) = (resume(&GROWN), Content::built_in());
    let (city, farm) = (largest(&world), content.buildings.find("farm").unwrap());
    let mut fabric = edit::<city::Fabric>(&mut world, city);
    while let Some(id) = fabric.alter().begin(&content, farm, GROWN.turn()) {
        fabric.alter().set_progress(id, 100, GROWN.turn());
    }
    let farms = |world: &World| {
        town(world, city).unwrap().buildings().filter(|building| building.kind == farm).count()
    };
    let (before, mut was_explained) = (farms(&world), false);
    for _ in 0..100 {
        pass_days(&mut world, 14);
        was_explained |=
            report(&world, city).unwrap().works.iter().any(|work| work.reason.contains("makes way"));
    }
    assert!(was_explained && farms(&world) < before);
}

#[test]
fn a_starved_town_declines_and_falls_to_ruin() {
    let mut world = resume_with(&GROWN, cut_trade);
    let city = largest(&world);
    edit::<city::City>(&mut world, city).riches.iter_mut().for_each(|(_, richness)| *richness = 0);
    edit::<city::Fabric>(&mut world, city).alter();
    plunder(&mut world, city);
    pass_years(&mut world, 16);
    for happening in [Happening::Famine, Happening::Decline, Happening::Fell, Happening::Ruin] {
        assert!(lines(&world, happening).iter().any(|entry| entry.city == city), "no {happening:?}");
    }
    assert_eq!(report(&world, city).unwrap().summary.rank, Rank::Ruin);
    assert!(town(&world, city).unwrap().buildings().any(|building| building.condition == Condition::Ruined));
    assert_eq!(act(&mut world, Action::TakeOver(city)), Err(Refusal::Deserted));
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn daughter_towns_keep_their_distance_and_join_the_network() {
    let mut world = resume_with(&GROWN, |content| {
        let founding = &mut content.economy.founding;
        (founding.parent_people, founding.daughter_chance) = (100, 1.0.try_into().unwrap());
    });
    pass_years(&mut world, 4);
    let atlas = world.resource::<Geography>().atlas();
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
        content.economy.founding.most_daughters = Default::default();
        content.economy.fortune.fire = 1.0.try_into().unwrap();
        content.economy.fortune.tenure = (1, 1).try_into().unwrap();
    });
    let sizes = [(); 10].map(|()| {
        pass_years(&mut world, 100);
        Content::built_in().with_names(|| rmp_serde::to_vec(&snapshot(&world)).unwrap().len())
    });
    assert!(populations(&world)[0] > 0, "a ruin has no history");
    assert!(sizes[9] * 10 <= sizes[2] * 11, "{sizes:?}");
    let (entries, samples) = (world.resource::<Chronicle>().entries(), annals(&world, CityId(0)));
    assert!(entries.len() <= Chronicle::capacity(1) && entries[0].happening == Happening::Founded);
    assert!(entries.iter().all(|entry| entry.text.ends_with('.') && entry.cause.ends_with('.')));
    assert!((MOST_SAMPLES / 2..MOST_SAMPLES).contains(&samples.len()) && samples[0].turn <= 1);
}
