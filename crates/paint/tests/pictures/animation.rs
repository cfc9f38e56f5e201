use burgage_paint::{AnimatedSprite, Animation, Height, Moment, animated_street};

use super::*;

const NOON: Moment = Moment { seconds: 0.0, turn: 1000, hour: 12.0, daylight: 1.0, season: Season::Summer };
const EVENING: Moment = Moment { hour: 21.0, daylight: 0.0, ..NOON };

fn is_harbour_light(animation: &Animation, chunk: &burgage_chunk::Chunk) -> bool {
    let below = (1..=3).map(|down| Tile::containing(animation.foot).offset(0, down));
    below
        .filter(|&tile| chunk.area().contains(tile))
        .any(|tile| chunk.get(tile).object == Some(CONTENT.towns.lighthouse))
}

/// Those of the houses.
fn sprites(town: &Town, roofs: Roofs, moment: Moment, height: Height) -> Vec<AnimatedSprite> {
    let (sources, mut all) = (world_with(town.clone()), Vec::new());
    for cell in town_cells().iter() {
        let view = View { roofs, ..View::default() };
        let chunk = sources.chunk(cell);
        for animation in animated_street(&ART, &CONTENT, &chunk, &view)
            .1
            .into_iter()
            .filter(|it| !is_harbour_light(it, &chunk))
        {
            animation.sprites_at(&ART, &moment, |shown| all.push(shown));
        }
    }
    all.retain(|shown| shown.height == height);
    all
}

#[test]
fn windows_are_lit_from_dusk_until_bedtime() {
    let lit = |moment| sprites(&BUSY.towns[0], Roofs::On, moment, Height::Aglow).len();
    assert!(lit(EVENING) > 20);
    assert!((1..lit(EVENING)).contains(&lit(Moment { hour: 23.0, ..EVENING })));
    assert_eq!((lit(NOON), lit(Moment { hour: 2.0, ..EVENING })), (0, 0));
}

#[test]
fn smoke_moves_and_there_is_more_of_it_in_winter() {
    let smoke = |moment| sprites(&BUSY.towns[0], Roofs::On, moment, Height::OverTheRoofs);
    assert_ne!(smoke(NOON), smoke(Moment { seconds: 0.5, ..NOON }));
    assert!(smoke(Moment { season: Season::Winter, ..NOON }).len() > smoke(NOON).len());
}

#[test]
fn nothing_stirs_on_an_empty_house_or_a_lifted_roof() {
    let mut deserted = Town::clone(&BUSY.towns[0]);
    for building in BUSY.towns[0].buildings() {
        deserted.set_condition(building.id, Condition::Abandoned, 1);
    }
    for height in [Height::Aglow, Height::OverTheRoofs] {
        assert_eq!(sprites(&deserted, Roofs::On, EVENING, height), []);
        assert_eq!(sprites(&BUSY.towns[0], Roofs::Off, EVENING, height), []);
    }
}

#[test]
fn a_burnt_house_has_flames_for_some_days_and_smokes_for_longer() {
    let mut burnt = Town::clone(&BUSY.towns[0]);
    BUSY.towns[0].buildings().for_each(|building| burnt.set_condition(building.id, Condition::Burnt, 100));
    let shows = |turn| {
        [Height::Aglow, Height::OverTheRoofs].map(|height| {
            !sprites(&burnt, Roofs::On, Moment { turn, seconds: 0.3, ..NOON }, height).is_empty()
        })
    };
    assert_eq!([100, 115, 140].map(shows), [[true, true], [false, true], [false, false]]);
}

#[test]
fn the_harbour_light_burns_only_at_night() {
    let chunks = town_cells().iter().map(|cell| BUSY.chunk(cell));
    let lights = chunks.flat_map(|chunk| {
        animated_street(&ART, &CONTENT, &chunk, &View::default())
            .1
            .into_iter()
            .filter(move |it| is_harbour_light(it, &chunk))
    });
    let lights: Vec<_> = lights.collect();
    let flames = |moment| {
        let mut count = 0;
        lights.iter().for_each(|light| {
            light.sprites_at(&ART, &moment, |shown| count += usize::from(shown.height == Height::Aglow))
        });
        count
    };
    assert_eq!([NOON, EVENING].map(flames), [0, 1]);
}
