//! Wards, villages, harbours, relief and ruins, each brought on by hand.

use burgage_chunk::Sources;
use burgage_content::schema::WorkSite;

use super::*;
use crate::{
    city::{City, Project, Survey, Villages, Works, edit_buildings},
    read::city_views,
};

/// Where each building stands, by its town and its id.
fn ground_plans(world: &World) -> Vec<(CityId, BuildingId, Area<Tile>, Vec<Tile>)> {
    let plans = city_views(world).flat_map(|view| {
        let town = &view.buildings.town;
        town.buildings_in(town.reach()).map(move |it| (view.city.id, it.id, it.bounds, it.doors.clone()))
    });
    plans.collect()
}

fn survey_everywhere(world: &mut World, survey: Survey) {
    city_ids(world).for_each(|city| edit::<Works>(world, city).survey = Some(survey));
    world.run_system_cached(crate::expansion::survey_ground).unwrap();
}

/// Builds houses on every lot that takes one, and finishes every wall and long work.
fn fill(world: &mut World) {
    let (content, turn) = (world.content().clone(), world.clock().turn());
    for city in city_ids(world) {
        let mut buildings = edit_buildings(world, city);
        let town = buildings.alter();
        while let Some(id) = town.begin(&content, kind("house"), turn) {
            town.set_progress(id, 100, turn);
        }
        let lines =
            content.great_works.ids().filter_map(|work| town.line_of(work)).chain(town.outermost_wall());
        lines.collect::<Vec<_>>().into_iter().for_each(|line| town.set_progress_of(line, 100, turn));
    }
}

#[test]
fn wards_walls_and_great_works_move_nothing_overlap_nothing_and_shut_no_door() {
    for seed in ["oak", "elm", "7"] {
        let mut world = resume(&founded(&small(seed)));
        pass_years(&mut world, 10);
        let content = world.content().clone();
        let lines = content.great_works.iter().filter(|(_, work)| matches!(work.site, WorkSite::Line(..)));
        let surveys = [Survey::Ward; 4].into_iter().chain([Survey::Wall, Survey::Ward]);
        for survey in surveys.chain(lines.map(|(id, _)| Survey::GreatWork(id))) {
            fill(&mut world);
            let before = ground_plans(&world);
            survey_everywhere(&mut world, survey);
            let after = ground_plans(&world);
            assert!(after.iter().all(|plan| before.contains(plan)), "{seed}: {survey:?} moved a building");
            for (city, id, ..) in before.iter().filter(|plan| !after.contains(plan)) {
                let old = town(&world, *city).unwrap().as_of(world.clock().turn() - 1);
                assert!(
                    old.building(*id)
                        .is_none_or(|it| content.buildings[it.kind].land.is_some() || it.is_wrecked())
                );
            }
        }
        fill(&mut world);
        let sources = Sources::new(content.clone(), world.geography().fields().clone(), world.towns());
        for (city, id, bounds, _) in ground_plans(&world) {
            let own = sources.towns[city.index()].building(id).unwrap();
            for (other, town) in sources.towns_near(bounds).filter(|it| it.0 != city) {
                assert!(
                    bounds
                        .iter()
                        .all(|tile| !own.footprint.area().contains(tile) || town.building_at(tile).is_none()),
                    "{other:?}"
                );
            }
        }
        assert_eq!(unreachable_doors(&world), [], "{seed}");
        let towns = world.towns();
        assert!(towns.iter().filter(|town| town.wards() >= 4).count() * 2 > towns.len(), "{seed}");
        assert!(towns.iter().any(|town| town.walls_planned() == 2), "{seed}");
        assert!(
            city_views(&world).any(|it| it
                .works
                .sites
                .iter()
                .any(|it| matches!(it.project, Project::Great(..))))
        );
    }
}

#[test]
fn villages_feed_their_town() {
    let grain = Content::built_in().goods.require("grain").unwrap();
    let harvest = |keeps_villages: bool| {
        let mut world = resume_with(&GROWN, |content| {
            content.economy.country.people_per_village = u16::MAX.try_into().unwrap()
        });
        for city in city_ids(&world) {
            let farms: Vec<_> =
                buildings_of(&world, city).filter(|it| it.kind == kind("farm")).map(|it| it.id).collect();
            let mut buildings = edit_buildings(&mut world, city);
            farms.into_iter().for_each(|id| buildings.alter().set_condition(id, Condition::Burnt, 0));
            edit::<Villages>(&mut world, city).list.retain(|_| keeps_villages);
            give_order(&mut world, city, CityOrder::TakeOver).unwrap();
            edit::<Works>(&mut world, city).sites.clear();
        }
        pass_days(&mut world, 1);
        let before = world.resource::<Ledger>().goods[grain].made;
        pass_days(&mut world, 200);
        world.resource::<Ledger>().goods[grain].made - before
    };
    assert_eq!(harvest(false), 0);
    assert!(harvest(true) > 1000);
}

#[test]
fn a_ruin_gives_up_its_coin_and_its_land_tells_its_story_and_is_settled_again() {
    let mut world = resume_with(&GROWN, |content| content.economy.founding.ruin_years = 60);
    let city = city_views(&world).max_by_key(|view| view.buildings.town.tracts().count()).unwrap().city.id;
    edit::<People>(&mut world, city).count = 5;
    pass_years(&mut world, 55);
    let (view, story) = (world.city(city).unwrap(), report(&world, city).unwrap().account);
    assert_eq!((view.city.rank, view.coffers.total(), view.villages.people()), (Rank::Ruin, 0, 0));
    assert_eq!(view.buildings.town.tracts().count(), 0, "its fields have gone wild");
    assert_eq!(view.buildings.town.overgrowth(), 3, "after more than 40 years, and fewer than 90");
    assert!(story[0].contains("founded") && story.last().unwrap().starts_with("Year 11"), "{story:?}");

    pass_years(&mut world, 45);
    assert!(world.city(city).unwrap().people.count > 36);
    assert_eq!(town(&world, city).unwrap().overgrowth(), 0);
    assert_eq!(audit(&world), Ok(()));
}

#[test]
fn a_town_that_is_left_with_no_taxes_blames_its_treasury() {
    let mut world = resume(&GROWN);
    pass_years(&mut world, 20);
    let city = largest(&world);
    for order in [CityOrder::TakeOver, CityOrder::SetTax(0)] {
        give_order(&mut world, city, order).unwrap();
    }
    pass_years(&mut world, 9);
    let view = world.city(city).unwrap();
    assert_eq!(view.people.grievance(view.census, world.content()), Grievance::EmptyTreasury);
}

#[test]
fn harbours_stand_by_the_sea_and_ships_load_only_where_there_are_berths() {
    let (mut world, mut voyages) = (resume(&GROWN), 0);
    for _ in 0..30 * 12 {
        pass_days(&mut world, 30);
        let today = world.clock().turn();
        for load in world.shipments().iter().filter(|load| load.left == today) {
            let journey = world
                .geography()
                .network
                .journey(load.from, load.to, world.atlas(), world.content())
                .unwrap();
            assert!(journey.ports.iter().all(|&port| world.city(port).unwrap().census.has_berths));
            voyages += u32::from(journey.by_sea);
        }
    }
    let (fields, mut harbours) = (world.geography().fields(), 0);
    for view in city_views(&world) {
        for harbour in view.buildings.town.buildings().filter(|it| world.content().buildings[it.kind].berths)
        {
            let near = harbour.footprint.area().grown(16);
            assert!(
                near.iter().any(|tile| fields.water(tile.centre()) == Some(burgage_atlas::Water::Sea)),
                "{harbour:?}"
            );
            harbours += 1;
        }
    }
    assert!(voyages > 20 && harbours >= 2, "{voyages} voyages and {harbours} harbours");
}

#[test]
fn no_mine_is_begun_on_a_seam_that_has_run_out() {
    let mut world = resume_with(&NEW, |content| {
        content.economy.land.strike = 0.0.try_into().unwrap();
        content.economy.land.seams.iter_mut().for_each(|(_, days)| (days.least, days.most) = (300, 600));
    });
    let iron = world.content().resources.require("iron").unwrap();
    city_ids(&world).step_by(3).for_each(|city| edit::<City>(&mut world, city).riches[iron] = 80);
    pass_years(&mut world, 25);
    let spent = events(&world, Category::MineExhausted);
    assert!(spent.len() >= 2);
    for event in spent {
        let EventKind::MineExhausted { ore, .. } = event.kind else { continue };
        let mut mines = buildings_of(&world, event.city())
            .filter(|it| world.content().buildings[it.kind].land == Some(ore));
        assert!(mines.all(|mine| mine.begun <= event.turn()), "{event:?}");
    }
}
