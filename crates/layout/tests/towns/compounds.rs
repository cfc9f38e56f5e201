//! Towns keep room for compounds, and each has several ways through its wall and into its house.

use std::collections::BTreeSet;

use burgage_content::schema::Belt;
use burgage_layout::Way;

use super::*;

#[test]
fn a_compound_has_three_ways_through_its_wall_and_three_sorts_into_its_house() {
    let content = Content::built_in();
    let (mut towns, mut compounds, mut in_town) = (0, 0, 0);
    for (name, site, mut town) in plans(&content, 4) {
        assert!(town.lots().iter().any(|lot| lot.zone == Zone::Compound), "{name}");
        grow(&mut town, &content, 0..420);
        towns += 1;
        let survey = Survey::new(&name, &content, &site, &town);
        let reached = flood(town.centre(), town.area(), |tile| survey.is_open(tile));
        for compound in town.buildings().filter(|building| building.is_compound()) {
            compounds += 1;
            let belt = content.districts[town.districts()[compound.district.index()].kind].belt;
            in_town += usize::from(!matches!(belt, Belt::Suburb | Belt::Country));
            let kinds = BTreeSet::from_iter(compound.ways_in.iter().map(|way| way.kind));
            use Way::*;
            assert_eq!(Vec::from_iter(kinds), [Gate, Postern, Climb, Door, Window, Hatch], "{name}");
            for &way in &compound.ways_in {
                let beyond = if way.kind == Hatch { way.inside().step(way.inward) } else { way.inside() };
                assert!(reached[way.outside()] && reached[beyond], "{name}: {way:?}");
                assert_eq!(compound.footprint.get(beyond) == Some(Part::Room), way.kind.enters_house());
            }
            // With its gate and postern shut, nobody walks in.
            let lot = compound.footprint.area();
            let is_shut =
                |tile| compound.ways_in.iter().any(|way| way.kind <= Postern && way.tile.steps_to(tile) <= 1);
            let inside =
                flood(compound.doors[0], lot.grown(1), |tile| survey.is_open(tile) && !is_shut(tile));
            assert!(inside.positions_of(true).all(|tile| lot.contains(tile)), "{name}");
        }
    }
    let counts = format!("{compounds} compounds in {towns} towns, {in_town} within the wall");
    println!("{counts}");
    assert!(compounds >= 3 * towns && in_town >= 2 * towns, "{counts}");
}

#[test]
fn a_home_with_a_strongbox_has_a_window_that_can_be_reached_without_its_door() {
    let content = Content::built_in();
    for (name, site, mut town) in plans(&content, 1) {
        grow(&mut town, &content, 0..60);
        let homes: Vec<_> = town.roll().filter(|it| content.buildings[it.kind].beds > 0).copied().collect();
        let given = homes.iter().filter(|home| town.give_strongbox(home.id)).count();
        assert!(given * 10 >= homes.len() * 9, "{name}: {given} of {}", homes.len());
        let survey = Survey::new(&name, &content, &site, &town);
        let is_outdoors = |tile| survey.is_open(tile) && town.building_at(tile).is_none();
        let reached =
            flood(town.centre(), town.built_area().grown(40).intersection(town.area()), is_outdoors);
        for home in town.buildings().filter(|home| home.has_strongbox) {
            assert_eq!(home.ways_in.len(), 2, "{name}");
            assert!(home.ways_in.iter().all(|way| reached[way.outside()]), "{name}");
        }
    }
}
