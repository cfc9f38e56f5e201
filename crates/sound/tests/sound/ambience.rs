use super::*;

fn heard(name: &str, surroundings: Surroundings, seconds: f32) -> Take {
    let mut mixer = mixer();
    mixer.set_surroundings(Some(surroundings));
    Take::of(name, &mut mixer, seconds)
}

/// A change that brings a part of the ambience, and changes after it that each take it away again.
type Change = fn(&mut Surroundings);

const FROM_THE_ATLAS: Change = |it| it.height = 1.0;
const AT_NIGHT: Change = |it| it.hour = 1.0;
const BY_DAY: Change = |it| it.hour = 12.5;
const BELOW: Change = |it| it.is_underground = true;
const IN_A_STORM: Change = |it| it.storm = 1.0;

const CASES: [(Ambient, Change, &[Change]); 13] = [
    (Ambient::Sea, |it| (it.sea, it.height) = (0.6, 1.0), &[BELOW]),
    (Ambient::Waves, |it| (it.sea, it.hour) = (0.6, 1.0), &[BELOW]),
    (Ambient::Gulls, |it| it.sea = 0.6, &[FROM_THE_ATLAS, AT_NIGHT, IN_A_STORM]),
    (Ambient::River, |it| it.river = 0.2, &[FROM_THE_ATLAS, BELOW]),
    (Ambient::Rain, |it| it.rain = 1.0, &[FROM_THE_ATLAS, BELOW]),
    (Ambient::Thunder, IN_A_STORM, &[BELOW]),
    (Ambient::Fire, |it| it.fire = 1.0, &[FROM_THE_ATLAS]),
    (Ambient::Birds, |it| (it.wood, it.hour) = (1.0, 6.0), &[FROM_THE_ATLAS, AT_NIGHT, BELOW, IN_A_STORM]),
    (Ambient::Crickets, |it| (it.field, it.hour) = (1.0, 23.0), &[BY_DAY, |it| it.is_winter = true]),
    (Ambient::Owls, |it| (it.wood, it.hour, it.is_winter) = (1.0, 23.0, true), &[BY_DAY, FROM_THE_ATLAS]),
    (
        Ambient::Crowd,
        |it| (it.townsfolk, it.is_festive) = (60, true),
        &[FROM_THE_ATLAS, |it| it.townsfolk = 1],
    ),
    (Ambient::Hammers, |it| it.building_sites = 3, &[FROM_THE_ATLAS, AT_NIGHT, BELOW]),
    (Ambient::Drips, BELOW, &[]),
];

fn changed(mut surroundings: Surroundings, change: Change) -> Surroundings {
    change(&mut surroundings);
    surroundings
}

#[test]
fn each_part_has_a_level_only_where_it_belongs() {
    for (ambient, bring, silencers) in CASES {
        let with = changed(noon(), bring);
        assert_eq!(noon().level(ambient), 0.0, "{ambient:?}");
        assert!(with.level(ambient) > 0.3, "{ambient:?}");
        for &silence in silencers {
            assert_eq!(changed(with, silence).level(ambient), 0.0, "{ambient:?}");
        }
    }
}

#[test]
fn each_part_is_heard_over_the_wind_without_a_click() {
    let wind = heard("ambience-Wind", noon(), 20.0);
    for (ambient, bring, _) in CASES {
        let with = changed(noon(), bring);
        let take = heard(&format!("ambience-{ambient:?}"), with, 20.0);
        // Every part has a stream of its own, so the same wind is in both, at another level.
        let share = with.level(Ambient::Wind) / noon().level(Ambient::Wind);
        let rest = take.less(&Take(wind.0.iter().map(|frame| frame.map(|it| it * share)).collect()));
        assert!(rest.peak() > 0.02, "{ambient:?}");
        assert_eq!(take.first_click(), None, "{ambient:?}");
    }
}

#[test]
fn the_sea_swells_and_never_stops_from_any_height() {
    for height in [0.0, 1.0] {
        let [mut sea, land] = [1.0, 0.0].map(|sea| {
            let take = heard(&format!("sea-{sea}-{height}"), Surroundings { sea, height, ..noon() }, 34.0);
            take.between(4.0, 34.0).levels(0.5)
        });
        let is_over_the_wind = |(sea, land): (&f32, &f32)| *sea > 1.25 * land;
        assert!(sea.iter().zip(&land).all(is_over_the_wind), "{height}: {sea:?} {land:?}");
        sea.sort_by(f32::total_cmp);
        assert!(sea[sea.len() - 1] > 2.0 * sea[0], "{height}: {sea:?}");
    }
}

#[test]
fn gulls_are_heard_over_the_surf() {
    let [day, night] = [12.5, 1.0]
        .map(|hour| heard(&format!("shore-{hour}"), Surroundings { hour, sea: 1.0, ..noon() }, 30.0));
    let loudest = day.less(&night).levels(0.1).into_iter().fold(0.0, f32::max);
    assert!(loudest > 0.7 * night.level(), "{loudest} {}", night.level());
}

#[test]
fn only_wind_and_sea_reach_the_atlas() {
    let bare = Surroundings { height: 1.0, sea: 1.0, ..noon() };
    let busy = Surroundings { height: 1.0, storm: 0.0, ..uproar() };
    let take = heard("atlas", busy, 10.0);
    assert!(take.level() > 0.02);
    assert_eq!(take.less(&heard("bare-atlas", bare, 10.0)).peak(), 0.0);
}

#[test]
fn birds_and_hammers_are_not_heard_at_night() {
    let treble = |hour| {
        let take = heard("wood", Surroundings { hour, wood: 1.0, is_winter: true, ..noon() }, 30.0);
        (20..45).map(|hundreds| take.power_at(100.0 * hundreds as f32)).sum::<f32>()
    };
    assert!(treble(6.0) > 3.0 * treble(1.0));
    let site = |building_sites| heard("site", Surroundings { hour: 1.0, building_sites, ..noon() }, 10.0);
    assert_eq!(site(5).less(&site(0)).peak(), 0.0);
}

#[test]
fn rain_is_dull_and_quiet_indoors() {
    let [outside, inside] =
        [false, true].map(|is_indoors| heard("rain", Surroundings { rain: 1.0, is_indoors, ..noon() }, 6.0));
    assert!(inside.level() < 0.4 * outside.level());
    assert!(inside.brightness() < 0.5 * outside.brightness());
}

#[test]
fn a_steady_sound_has_no_gaps_and_does_not_repeat() {
    let take = heard("long-river", Surroundings { river: 1.0, ..noon() }, 44.0).between(4.0, 44.0);
    assert_eq!(take.first_click().filter(|&time| time > 0.01), None);
    assert!(take.levels(0.5).iter().all(|level| (0.7..1.4).contains(&(level / take.level()))));

    // A loop would bring the first 10 ms round again exactly.
    let left: Vec<_> = take.0.iter().step_by(4).map(|frame| frame[0]).collect();
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (first, later) = left.split_at(120);
    let likeness = |other: &[f32]| dot(first, other) / (dot(first, first) * dot(other, other)).sqrt();
    assert!(later.windows(first.len()).all(|other| likeness(other) < 0.95));
}

#[test]
fn the_bell_rings_as_the_hour_turns() {
    let strokes = |has_bell, hour_at: fn(usize) -> f32| {
        let take = Take::directed("hours", &mut mixer(), 9.0, |mixer, tenth| {
            mixer.set_surroundings(Some(Surroundings { hour: hour_at(tenth), has_bell, ..noon() }));
        });
        // This partial dies quickly, and the wind has little so high.
        let is_ringing = |fifth: u8| {
            take.between(f32::from(fifth) / 5.0, f32::from(fifth + 1) / 5.0).power_at(294.0 * 3.01) > 300.0
        };
        (0..44).filter(|&fifth| !is_ringing(fifth) && is_ringing(fifth + 1)).count()
    };
    assert_eq!(strokes(true, |tenth| if tenth < 20 { 11.9 } else { 12.0 }), 3);
    assert_eq!(strokes(true, |tenth| if tenth < 20 { 9.9 } else { 10.0 }), 1);
    assert_eq!(strokes(false, |tenth| if tenth < 20 { 9.9 } else { 10.0 }), 0, "there is no bell");
    assert_eq!(strokes(true, |tenth| if tenth < 20 { 1.9 } else { 2.0 }), 0, "the town is asleep");
    assert_eq!(strokes(true, |tenth| if tenth < 20 { 8.0 } else { 12.0 }), 0, "the clock jumped");
    assert_eq!(strokes(true, |tenth| 7.0 + (tenth / 10) as f32), 1, "the hours are racing");
}
