use super::*;

fn heard(name: &str, style: &str, tension: f32, seconds: f32) -> Take {
    let mut mixer = mixer();
    mixer.set_mood(Some(Mood { style: Content::built_in().styles.find(style), tension }));
    Take::of(name, &mut mixer, seconds)
}

/// How often the level leaps.
fn onsets(take: &Take) -> usize {
    take.levels(0.04).array_windows().filter(|[before, after]| *after > 1.25 * before + 0.003).count()
}

#[test]
fn each_people_keep_to_a_mode_and_an_instrument_of_their_own() {
    #[derive(serde::Deserialize)]
    struct Score {
        id: String,
        instrument: String,
        tonic: f32,
        mode: Vec<i32>,
    }

    let content = Content::built_in();
    let scores: Vec<Score> = content.files().latest("audio/music.ron").unwrap().parse().unwrap();
    assert_eq!(scores.len(), content.styles.len() + 1);
    for (place, Score { id, instrument, tonic, mode }) in scores.iter().enumerate() {
        assert!(scores[..place].iter().all(|other| other.mode != *mode && other.instrument != *instrument));
        let take = heard(&format!("music-{id}"), id, 0.0, 32.0);
        assert_eq!(take.first_click(), None, "{id}");
        let powers: Vec<_> =
            (0..12).map(|semitone| take.power_at(tonic * libm::exp2f(semitone as f32 / 12.0))).collect();
        let total: f32 = powers.iter().sum();
        let in_mode: f32 = mode.iter().map(|&semitone| powers[semitone as usize]).sum();
        assert!(in_mode > 0.97 * total, "{id}: {powers:?}");
        assert!(powers.iter().filter(|&&power| power > 0.02 * total).count() >= 4, "{id}: {powers:?}");
    }
}

#[test]
fn calm_music_rests_for_more_than_half_the_time() {
    let levels = heard("long-music", "riverfolk", 0.0, 200.0).levels(1.0);
    let silent = levels.iter().filter(|&&level| level < 0.001).count();
    assert!((100..170).contains(&silent), "{silent}");
}

#[test]
fn a_chase_is_denser_and_lower() {
    let [calm, chase] = [0.0, 1.0].map(|it| heard(&format!("tension-{it}"), "riverfolk", it, 20.0));
    assert!(onsets(&chase) > 2 * onsets(&calm), "{} and {}", onsets(&chase), onsets(&calm));
    assert!(chase.power_at(55.0) > 20.0 * calm.power_at(55.0));
    assert_eq!(chase.first_click(), None);
}

#[test]
fn a_chase_breaks_a_rest_within_two_seconds_and_dies_away_after() {
    let take = Take::directed("chase", &mut mixer(), 85.0, |mixer, tenth| {
        let tension = f32::from((450..500).contains(&tenth));
        mixer.set_mood(Some(Mood { style: None, tension }));
    });
    assert!(take.between(43.0, 45.0).peak() < 1e-4);
    assert!(onsets(&take.between(44.9, 47.0)) >= 4);
    assert!(take.between(83.0, 85.0).peak() < 1e-4);
}
