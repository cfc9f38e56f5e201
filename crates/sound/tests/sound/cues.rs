use super::*;

fn heard(name: &str, cue: Cue, placement: Placement) -> Take {
    let mut mixer = mixer();
    mixer.play(cue, placement);
    Take::of(name, &mut mixer, 1.5)
}

#[test]
fn every_cue_sounds_promptly_and_cleanly_and_then_ends() {
    for &cue in Cue::ALL {
        let take = Take::directed(&format!("cue-{}", cue.id()), &mut mixer(), 8.0, |mixer, tenth| {
            if tenth == 1 {
                mixer.play(cue, Placement::HERE);
            }
        });
        assert_eq!(take.between(0.0, 0.1).peak(), 0.0, "{cue:?}");
        assert!(take.between(0.1, 0.25).peak() > 0.01, "{cue:?}");
        assert!(take.peak() < 0.75, "{cue:?}");
        assert_eq!(take.first_click(), None, "{cue:?}");
        assert_eq!(take.between(7.5, 8.0).peak(), 0.0, "{cue:?}");
        let offset = take.0.iter().map(|frame| frame[0]).sum::<f32>() / take.0.len() as f32;
        assert!(offset.abs() < 1e-4, "{cue:?}");
    }
}

#[test]
fn no_cue_sounds_the_same_twice_running() {
    for &cue in Cue::ALL {
        let mut mixer = mixer();
        let [first, second] = [(); 2].map(|()| {
            mixer.play(cue, Placement::HERE);
            Take::of("repeat", &mut mixer, 8.0)
        });
        assert!(first.less(&second).level() > 0.02 * first.level(), "{cue:?}");
    }
}

#[test]
fn the_interface_is_quieter_than_a_shout() {
    let loudest = |cue| heard("loudest", cue, Placement::HERE).levels(0.1).into_iter().fold(0.0, f32::max);
    for cue in [Cue::Click, Cue::Confirm, Cue::Refuse, Cue::News, Cue::Coin] {
        assert!(loudest(cue) < 0.5 * loudest(Cue::Shout), "{cue:?}");
    }
}

#[test]
fn a_noise_is_heard_on_its_own_side() {
    let ears = |x, y| heard("side", Cue::Shout, Placement::at(Vec2::new(x, y), 0)).ears();
    let (left, right, ahead) = (ears(-6.0, 0.0), ears(6.0, 0.0), ears(0.0, 6.0));
    assert!(left[0] > 2.0 * left[1] && right[1] > 2.0 * right[0], "{left:?} {right:?}");
    assert!((ahead[0] / ahead[1] - 1.0).abs() < 0.01);
}

#[test]
fn distance_quietens_a_noise_and_each_wall_dulls_it() {
    let [near, far, one_wall, two_walls] = [(3.0, 0), (24.0, 0), (3.0, 1), (3.0, 2)].map(|(tiles, walls)| {
        heard(&format!("smash-{tiles}-{walls}"), Cue::Smash, Placement::at(Vec2::new(0.0, tiles), walls))
    });
    assert!(far.level() < 0.4 * near.level() && far.level() > 0.1 * near.level());
    for (open, shut) in [(&near, &one_wall), (&one_wall, &two_walls)] {
        assert!(shut.level() < 0.6 * open.level() && shut.peak() > 0.001);
        assert!(shut.brightness() < 0.8 * open.brightness());
    }
}
