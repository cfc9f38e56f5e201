use super::*;

fn busy(volumes: Volumes) -> Mixer {
    let mut mixer = mixer();
    mixer.set_volumes(volumes);
    mixer.set_surroundings(Some(uproar()));
    mixer.set_mood(Some(Mood { style: None, tension: 1.0 }));
    mixer
}

fn play_everything(mixer: &mut Mixer) {
    Cue::ALL.iter().rev().for_each(|&cue| mixer.play(cue, Placement::HERE));
}

#[test]
fn everything_at_once_neither_clips_nor_clicks() {
    let take = Take::directed("everything", &mut busy(FULL), 10.0, |mixer, tenth| match tenth {
        20 => (0..30).for_each(|_| mixer.play(Cue::Blow, Placement::HERE)),
        30.. => play_everything(mixer),
        _ => {}
    });
    assert!((0.85..0.9).contains(&take.peak()), "{}", take.peak());
    assert_eq!(take.first_click(), None);
}

#[test]
fn sudden_changes_do_not_click() {
    let content = Content::built_in();
    let take = Take::directed("changes", &mut busy(FULL), 30.0, |mixer, tenth| {
        let seed = Seed::from_text("changes").with(tenth as u64);
        let (share, is_on) = (seed.branch("share").unit(), seed.branch("on").below(3) > 0);
        match seed.below(8) {
            0 => mixer.set_volumes(Volumes { is_muted: !is_on, ..FULL }),
            1 => mixer.set_volumes(Volumes { master: share, music: f32::from(is_on), ..FULL }),
            2 => mixer.set_surroundings(is_on.then(uproar)),
            3 => mixer.set_surroundings(Some(Surroundings { height: share, is_indoors: is_on, ..uproar() })),
            4 => mixer.set_surroundings(Some(Surroundings { is_underground: is_on, ..uproar() })),
            5 => {
                let style = content.styles.ids().nth(tenth % 8);
                mixer.set_mood(is_on.then_some(Mood { style, tension: share }));
            }
            _ => mixer.play(Cue::ALL[tenth % Cue::ALL.len()], Placement::HERE),
        }
    });
    assert!(take.level() > 0.02);
    assert_eq!(take.first_click(), None);
}

#[test]
fn the_check_for_clicks_finds_a_cut_a_splice_and_a_jump_in_volume() {
    let take = Take::of("clean", &mut busy(FULL), 4.0);
    assert_eq!(take.first_click(), None);
    let middle = (140_000..).find(|&frame| take.0[frame][0].abs() > 0.05).unwrap();
    let (before, after) = take.0.split_at(middle);
    let quieter: Vec<_> = after.iter().map(|frame| frame.map(|sample| 0.9 * sample)).collect();
    for after in [&[[0.0; 2]; 100], &after[1000..], &quieter] {
        let click = Take([before, after].concat()).first_click().unwrap();
        assert!((click - middle as f32 / take::RATE).abs() < 0.001);
    }
}

#[test]
fn muting_soon_gives_silence_and_unmuting_ends_it() {
    let take = Take::directed("mute", &mut busy(FULL), 6.0, |mixer, tenth| {
        mixer.set_volumes(Volumes { is_muted: (30..50).contains(&tenth), ..FULL });
        play_everything(mixer);
    });
    assert_eq!(take.between(3.4, 5.0).peak(), 0.0);
    assert!(take.between(2.5, 3.0).level() > 0.05 && take.between(5.1, 5.5).level() > 0.05);
}

#[test]
fn each_slider_rules_its_own_sounds() {
    let starts: [fn(&mut Mixer); 3] = [
        |mixer| mixer.set_surroundings(Some(uproar())),
        play_everything,
        |mixer| mixer.set_mood(Some(Mood { style: None, tension: 1.0 })),
    ];
    let sliders =
        [Volumes { ambience: 0.0, ..FULL }, Volumes { effects: 0.0, ..FULL }, Volumes { music: 0.0, ..FULL }];
    for (slider, volumes) in sliders.into_iter().enumerate() {
        for (kind, start) in starts.into_iter().enumerate() {
            let mut mixer = mixer();
            mixer.set_volumes(volumes);
            start(&mut mixer);
            assert_eq!(Take::of("slider", &mut mixer, 1.5).peak() == 0.0, slider == kind);
        }
    }
}

#[test]
fn the_default_is_soft_and_fills_in_for_missing_settings() {
    let mut mixer = busy(Volumes::default());
    mixer.set_surroundings(Some(Surroundings { townsfolk: 40, building_sites: 2, wood: 0.3, ..noon() }));
    mixer.set_mood(Some(Mood::default()));
    let take = Take::of("town", &mut mixer, 20.0);
    assert!((0.005..0.03).contains(&take.level()) && take.peak() < 0.25, "{}", take.level());
    assert_eq!(ron::from_str("(music: 0.1)"), Ok(Volumes { music: 0.1, ..Volumes::default() }));
}

#[test]
fn the_size_of_the_buffer_makes_no_difference() {
    let (mut mixer, mut frames) = (busy(FULL), vec![[0.0; 2]; SAMPLE_RATE as usize]);
    frames.chunks_mut(77).for_each(|frames| mixer.fill(frames));
    assert!(Take::of("whole", &mut busy(FULL), 1.0).0 == frames);
}

#[test]
fn numbers_out_of_range_do_no_harm() {
    for odd in [f32::NAN, f32::INFINITY, -5.0, 1e30] {
        let mut mixer = busy(Volumes { music: odd, ..FULL });
        mixer.set_surroundings(Some(Surroundings {
            height: odd,
            hour: odd,
            snow: odd,
            sea: odd,
            ..uproar()
        }));
        mixer.set_mood(Some(Mood { style: None, tension: odd }));
        mixer.play(Cue::Shout, Placement { pan: odd, gain: odd, muffle: odd });
        mixer.play(Cue::Bark, Placement::at(Vec2::splat(odd), u32::MAX));
        mixer.play(Cue::Click, Placement::HERE);
        assert!((0.01..0.9).contains(&Take::of("odd", &mut mixer, 1.0).peak()), "{odd}");
    }
}
