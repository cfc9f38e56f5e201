//! Smoke, sails and lit windows.

use burgage_content::schema::Season;
use burgage_layout::{Condition, Town};
use burgage_paint::{Height, Moment, Roofs, Stir, View, living_street};

use crate::{ART, BUSY, CONTENT, town_cells, world_with};

const NOON: Moment = Moment { seconds: 0.0, hour: 12.0, daylight: 1.0, season: Season::Summer };
const EVENING: Moment = Moment { hour: 21.0, daylight: 0.0, ..NOON };

fn stirring(town: &Town, roofs: Roofs, moment: Moment, height: Height) -> Vec<Stir> {
    let (sources, mut all) = (world_with(town.clone()), Vec::new());
    for cell in town_cells().iter() {
        let view = View { roofs, ..View::default() };
        for life in living_street(&ART, &CONTENT, &sources.chunk(cell), &view).1 {
            life.stir(&ART, &moment, |stir| all.push(stir));
        }
    }
    all.retain(|stir| stir.height == height);
    all
}

#[test]
fn windows_are_lit_from_dusk_until_bedtime() {
    let lit = |moment| stirring(&BUSY.towns[0], Roofs::On, moment, Height::Aglow).len();
    assert!(lit(EVENING) > 20);
    assert!((1..lit(EVENING)).contains(&lit(Moment { hour: 23.0, ..EVENING })));
    assert_eq!((lit(NOON), lit(Moment { hour: 2.0, ..EVENING })), (0, 0));
}

#[test]
fn smoke_moves_and_there_is_more_of_it_in_winter() {
    let smoke = |moment| stirring(&BUSY.towns[0], Roofs::On, moment, Height::OverTheRoofs);
    assert_ne!(smoke(NOON), smoke(Moment { seconds: 0.5, ..NOON }));
    assert!(smoke(Moment { season: Season::Winter, ..NOON }).len() > smoke(NOON).len());
}

#[test]
fn nothing_stirs_on_an_empty_house_or_a_lifted_roof() {
    let mut deserted = Town::clone(&BUSY.towns[0]);
    BUSY.towns[0]
        .buildings()
        .for_each(|building| deserted.set_condition(building.id, Condition::Abandoned, 1));
    for height in [Height::Aglow, Height::OverTheRoofs] {
        assert_eq!(stirring(&deserted, Roofs::On, EVENING, height), []);
        assert_eq!(stirring(&BUSY.towns[0], Roofs::Off, EVENING, height), []);
    }
}
