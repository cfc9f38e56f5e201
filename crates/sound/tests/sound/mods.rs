use std::{f32::consts::TAU, fs, io::Cursor};

use burgage_content::{Files, Problems};
use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::TempDir;

use super::*;

fn mod_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn content_with(files: &[(&str, &[u8])]) -> Result<Content, Problems> {
    Content::load(Files::built_in().with_mod(mod_of(files).path())?)
}

fn load(path: &str, bytes: &[u8]) -> Result<Sounds, Problems> {
    Sounds::load(&content_with(&[(path, bytes)])?)
}

/// A tone of 1000 Hz that starts and ends at full strength, on an offset. 32 bits are a float.
fn wav(sample_rate: u32, bits_per_sample: u16, channels: u16, seconds: f32) -> Vec<u8> {
    let sample_format = if bits_per_sample == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer =
        WavWriter::new(&mut bytes, WavSpec { channels, sample_rate, bits_per_sample, sample_format })
            .unwrap();
    for index in 0..(seconds * sample_rate as f32) as u32 * u32::from(channels) {
        let turns = f64::from(index / u32::from(channels)) * 1000.0 / f64::from(sample_rate);
        let sample = 0.2 + 0.7 * libm::cosf(TAU * turns.fract() as f32);
        match sample_format {
            SampleFormat::Float => writer.write_sample(sample),
            SampleFormat::Int => writer.write_sample((sample * (1 << (bits_per_sample - 1)) as f32) as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn a_wav_of_any_common_kind_replaces_a_recipe() {
    for (rate, bits, channels) in
        [(8000, 8, 1), (22_050, 16, 1), (44_100, 16, 2), (48_000, 24, 2), (96_000, 32, 2)]
    {
        let mut mixer = mixer_of(load("Audio/Shout.WAV", &wav(rate, bits, channels, 0.5)).unwrap());
        mixer.play(Cue::Shout, Placement::HERE);
        let take = Take::of("replaced", &mut mixer, 1.0);
        let tone = take.between(0.1, 0.45);
        assert!((tone.brightness() - 1000.0).abs() < 10.0, "{rate}: {}", tone.brightness());
        assert!((0.08..0.1).contains(&tone.level()), "{rate}: {}", tone.level());
        assert_eq!((take.first_click(), take.between(0.52, 1.0).peak()), (None, 0.0), "{rate}");
    }
}

#[test]
fn a_wav_that_does_not_loop_makes_a_steady_sound_without_a_click() {
    let mut mixer = mixer_of(load("audio/wind.wav", &wav(44_100, 16, 1, 1.2345)).unwrap());
    mixer.set_surroundings(Some(Surroundings { is_winter: true, snow: 1.0, ..noon() }));
    let take = Take::of("replaced-wind", &mut mixer, 8.0);
    assert!((800.0..1250.0).contains(&take.between(6.0, 8.0).brightness()));
    assert_eq!(take.first_click(), None);
}

#[test]
fn a_wav_replaces_the_tunes_of_one_people() {
    let sounds = load("audio/music/sunfolk.wav", &wav(22_050, 16, 1, 3.0)).unwrap();
    let [theirs, others] = ["sunfolk", "riverfolk"].map(|style| {
        let mut mixer = mixer_of(sounds.clone());
        mixer.set_mood(Some(Mood { style: Content::built_in().styles.find(style), tension: 0.0 }));
        Take::of("replaced-tune", &mut mixer, 8.0).power_at(1000.0)
    });
    assert!(theirs > 100.0 * others);
}

#[test]
fn a_new_style_has_the_default_music() {
    let styles = Files::built_in().latest("styles.ron").unwrap().text().replace("riverfolk", "newfolk");
    let content = content_with(&[("styles.ron", styles.as_bytes())]).unwrap();
    let sounds = Sounds::load(&content).unwrap();
    let [new, default, old] = ["newfolk", "", "riverfolk"].map(|style| {
        let mut mixer = mixer_of(sounds.clone());
        mixer.set_mood(Some(Mood { style: content.styles.find(style), tension: 0.0 }));
        Take::of("new-style", &mut mixer, 6.0)
    });
    assert!(content.styles.find("newfolk").is_some() && new.peak() > 0.05);
    assert!(new.0 == default.0 && new.0 != old.0);
}

#[test]
fn audio_changes_no_rule_and_two_recordings_of_a_sound_clash() {
    let [first, second] = [0.1, 0.2].map(|it| mod_of(&[("wrapper/audio/door.wav", &wav(8000, 8, 1, it))]));
    let files = Files::built_in().with_mod(first.path()).unwrap().with_mod(second.path()).unwrap();
    assert_eq!(files.rule_changing_mods(), [""; 0]);
    let content = Content::load(files).unwrap();
    assert!(content.clashes().iter().any(|clash| clash.to_string().contains("over audio/door.wav")));
}

#[test]
fn the_manuals_recipe_replaces_the_built_in_one() {
    let page = include_str!("../../../../docs/modding/sound.md").replace('\r', "");
    let (path, rest) = page.split_once("```ron ").unwrap().1.split_once('\n').unwrap();
    let mut mixer = mixer_of(load(path, rest.split_once("```").unwrap().0.as_bytes()).unwrap());
    mixer.play(Cue::Alarm, Placement::HERE);
    let take = Take::of("gong", &mut mixer, 2.0);
    assert!(take.power_at(180.0) > 100.0 * take.power_at(660.0));
}

#[test]
fn a_bad_file_is_refused_by_name_with_its_cause() {
    let good = wav(22_050, 16, 1, 0.5);
    let mut not_a_number = wav(8000, 32, 1, 0.1);
    not_a_number.last_chunk_mut().map(|last| *last = f32::NAN.to_le_bytes()).unwrap();
    let recipe =
        |id: &str, layer: &str| format!(r#"[(id: "{id}", loudness: -20, layers: [({layer})])]"#).into_bytes();
    let music = |from, to| {
        Files::built_in().latest("audio/music.ron").unwrap().text().replacen(from, to, 1).into_bytes()
    };
    for (path, bytes, cause) in [
        ("audio/door.wav", b"this is only text, and no sound".to_vec(), "not a WAV file"),
        ("audio/door.wav", good[..1000].to_vec(), "cut short"),
        ("audio/door.wav", Vec::new(), "cut short"),
        ("audio/door.wav", wav(22_050, 16, 1, 0.0), "is empty"),
        ("audio/door.wav", wav(8000, 8, 1, 121.0), "120 seconds at most"),
        ("audio/door.wav", wav(100, 16, 1, 1.0), "its rate is 100 Hz"),
        ("audio/door.wav", not_a_number, "far out of range"),
        ("audio/door.wav", vec![0; 12_000_001], "12 MB at most"),
        ("audio/dorr.wav", good.clone(), "the nearest is \"door\""),
        ("audio/door.mp3", good.clone(), "only WAV"),
        ("audio/wind.wav", good.clone(), "1 second at least"),
        ("audio/recipe.ron", b"[]".to_vec(), "the nearest is \"audio/recipes\""),
        ("audio/recipes.ron", recipe("dorr", "pitch: [99], length: 1"), "the nearest is \"door\""),
        ("audio/recipes.ron", recipe("door", "pitch: [99], lenght: 1"), "the nearest is \"length\""),
        ("audio/recipes.ron", recipe("door", "length: 1"), "layer 1: \"pitch\" needs"),
        ("audio/recipes.ron", recipe("door", "pitch: [0], length: 1"), "0 is not between 20"),
        ("audio/recipes.ron", recipe("door", "pitch: [99], length: 9, at: 15"), "20 seconds at most"),
        ("audio/recipes.ron", recipe("door", "pitch: [99], length: 9, times: 99"), "300 seconds at most"),
        ("audio/music.ron", music("\"sunfolk", "\"sunfok"), "the nearest is \"sunfolk\""),
        ("audio/music.ron", music("/harp", "/harps"), "the nearest is \"instrument/harp\""),
        ("audio/music.ron", music("[0, 2, 4, 7, 9]", "[0, 4, 2, 7, 9]"), "rising semitones"),
    ] {
        let problems = load(path, &bytes).map(drop).expect_err(cause);
        let [problem] = &problems.0[..] else { panic!("{problems}") };
        assert!(problem.origin.file.replace('\\', "/").ends_with(path), "{problem}");
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn a_wav_with_a_damaged_header_plays_or_is_refused() {
    let (good, mut refused) = (wav(22_050, 24, 2, 0.02), 0);
    for (place, byte) in (16..68).step_by(2).flat_map(|place| [(place, 0), (place, 255)]) {
        let mut bytes = good.clone();
        bytes[place] = byte;
        let Ok(mut mixer) = load("audio/door.wav", &bytes).map(mixer_of) else {
            refused += 1;
            continue;
        };
        mixer.play(Cue::Door, Placement::HERE);
        assert!(Take::of("damaged", &mut mixer, 0.1).peak() < 0.9);
    }
    assert!((10..52).contains(&refused), "{refused}");
}
