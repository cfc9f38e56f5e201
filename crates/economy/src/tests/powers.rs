//! What the watcher's powers do to towns, against the same world left alone.

use burgage_history::{Power, PowerGroup};

use super::*;
use crate::{CityView, Meddling, PowerRefusal, meddle};

fn aimed(world: &World, power: Power, city: CityId) -> Meddling {
    Meddling { power, at: world.atlas().site(city).centre, to: None, ore: None }
}

fn resource(name: &str) -> Id<NaturalResource> {
    Content::built_in().resources.find(name).unwrap()
}

/// A figure of the first town on which a power works, some years on: when left alone, and after the power.
fn compare(power: Power, years: u32, figure: impl Fn(&CityView) -> f32) -> [f32; 2] {
    let (alone, mut meddled) = (resume(&GROWN), resume(&GROWN));
    let mut cities: Vec<_> = views(&alone).map(|view| (view.people.count, view.city.id)).collect();
    cities.sort();
    let mut largest_first = cities.into_iter().rev().map(|(_, city)| city);
    let is_farming = |&city: &CityId| {
        power != Power::Wither || alone.city(city).unwrap().city.riches[resource("soil")] > 50
    };
    let city = largest_first
        .find(|&city| is_farming(&city) && meddle(&mut meddled, aimed(&alone, power, city)).is_ok())
        .unwrap();
    [alone, meddled].map(|mut world| {
        pass_years(&mut world, years);
        assert_eq!(audit(&world), Ok(()), "{power:?}");
        figure(&world.city(city).unwrap())
    })
}

#[test]
fn each_power_moves_what_it_says_the_way_that_it_says() {
    let (timber, soil) = (resource("timber"), resource("soil"));
    let heads = |view: &CityView| view.people.count as f32;
    let standing = |view: &CityView| view.census.standing as f32;
    let cases: [(Power, u32, bool, &dyn Fn(&CityView) -> f32); 16] = [
        (Power::Newcomers, 0, true, &heads),
        (Power::Hoard, 0, true, &|view| view.coffers.treasury as f32),
        (Power::Inspire, 0, true, &|view| view.achievements.inventions.len() as f32),
        (Power::Wonder, 2, true, &|view| view.visitors.pilgrims.usual),
        (Power::RevealSeam, 12, true, &heads),
        (Power::ExhaustSeam, 0, false, &|view| view.city.riches.iter().map(|it| f32::from(*it.1)).sum()),
        (Power::PlantForest, 0, true, &|view| view.city.riches[timber].into()),
        (Power::FellForest, 0, false, &|view| view.city.riches[timber].into()),
        (Power::Enrich, 0, true, &|view| view.city.riches[soil].into()),
        (Power::Wither, 12, false, &heads),
        (Power::Bless, 2, true, &|view| view.fortune.harvest),
        (Power::Blight, 2, false, &|view| view.fortune.harvest),
        (Power::Fire, 0, false, &standing),
        (Power::Flood, 0, false, &standing),
        (Power::Earthquake, 1, false, &heads),
        (Power::Plague, 1, false, &heads),
    ];
    for (power, years, rises, figure) in cases {
        let [alone, meddled] = compare(power, years, figure);
        assert!(if rises { meddled > alone } else { meddled < alone }, "{power:?}: {alone} became {meddled}");
    }
}

#[test]
fn a_power_is_written_in_the_history_or_else_changes_nothing() {
    let powers = Power::ALL.iter().filter(|power| power.entry().group != PowerGroup::Realms);
    for &power in powers {
        let mut world = resume(&GROWN);
        let (cities, before) = (Vec::from_iter(city_ids(&world)), EconomyState::read(&world));
        let beyond = Meddling { at: Tile::new(i32::MIN, i32::MAX), ..aimed(&world, power, cities[0]) };
        assert_eq!(meddle(&mut world, beyond), Err(PowerRefusal::OffTheMap));

        let is_used = cities.iter().zip(cities.iter().rev()).any(|(&city, &other)| {
            let mut meddling = aimed(&world, power, city);
            meddling.to = Some(world.atlas().site(other).centre);
            if power == Power::FoundTown {
                meddling.at = meddling.at.offset(14 * burgage_grid::CHUNK_SIZE, 0);
            }
            let outcome = meddle(&mut world, meddling);
            assert!(outcome.is_ok() || EconomyState::read(&world) == before, "{power:?}: {outcome:?}");
            outcome.is_ok()
        });
        assert!(is_used && !events(&world, Category::Portent(power)).is_empty(), "{power:?}");
        pass_days(&mut world, 30);
        assert_eq!(audit(&world), Ok(()), "{power:?}");
    }
}

#[test]
fn a_sent_plague_names_its_portent_as_its_cause_and_a_healing_ends_it() {
    let mut world = resume(&GROWN);
    let city = largest(&world);
    let [plague, healing] = [Power::Plague, Power::Heal].map(|power| aimed(&world, power, city));
    meddle(&mut world, plague).unwrap();
    let portent = events(&world, Category::Portent(Power::Plague)).pop().unwrap();
    assert_eq!(events(&world, Category::Plague).pop().unwrap().cause, Some(portent.id));
    meddle(&mut world, healing).unwrap();
    assert!(world.city(city).unwrap().fortune.plague.is_none());
}
