//! Feeds each parser damaged input that gets past its checksums, and uses whatever it accepts.
//!
//! Each test runs in a process of its own, with a cap on its memory and on the time of a case.
//! `BURGAGE_FUZZ` multiplies the number of cases.

mod damaging;

use std::{
    env,
    io::{Read, Write},
    process::{self, Command},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use burgage_atlas::{Brush, Stroke};
use burgage_chunk::{PlaceId, Sources};
use burgage_grid::Cell;
use burgage_sim::ReadEconomy;
use burgage_worldgen::Edit;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{dice::Dice, nonsense::play, *};

const MOST_KILOBYTES: u32 = 2_000_000;
/// A case takes well under a second, so only one that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Set in the capped process.
const IS_CAPPED: &str = "BURGAGE_FUZZ_CAPPED";

/// `prepare` gives the function that tries one case, and says whether its input was accepted.
fn fuzz<F: FnMut(&mut Dice) -> bool>(cases: u64, prepare: impl FnOnce() -> F) {
    let test = thread::current().name().expect("a test's thread has its name").to_owned();
    if env::var_os(IS_CAPPED).is_none() {
        return run_capped(&test);
    }
    let cases = cases * env::var("BURGAGE_FUZZ").map_or(1, |times| times.parse().expect("it is a number"));
    let (mut try_case, (progress, watched)) = (prepare(), mpsc::channel());
    thread::spawn(move || {
        if std::iter::repeat_with(|| watched.recv_timeout(PATIENCE)).find_map(Result::err)
            == Some(RecvTimeoutError::Timeout)
        {
            eprintln!("the case has run for {PATIENCE:?}");
            process::exit(1);
        }
    });
    let (mut accepted, mut panicked) = (0, Vec::new());
    for case in 0..cases {
        progress.send(()).unwrap();
        println!("case {case}");
        let dice = &mut Dice(Seed::from_text(&test).with(case));
        match panic::catch_unwind(panic::AssertUnwindSafe(|| try_case(dice))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panicked.push(case),
        }
    }
    assert!(panicked.is_empty(), "these cases panicked: {panicked:?}");
    assert!((1..cases).contains(&accepted), "{accepted} of {cases} were accepted");
    println!("{accepted} of {cases} were accepted");
}

fn run_capped(test: &str) {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"ulimit -d {MOST_KILOBYTES} && exec "$0" "$@""#)]).env(IS_CAPPED, "");
    let output =
        command.arg(env::current_exe().unwrap()).args([test, "--exact", "--nocapture"]).output().unwrap();
    let [said, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let last =
        said.lines().rfind(|line| line.contains("case ") || line.contains("accepted")).unwrap_or_default();
    println!("{test}: {last}");
    assert!(output.status.success() && last.contains("accepted"), "{} at {last}\n{errors}", output.status);
}

fn fuzz_save(cases: u64, save: impl FnOnce() -> Vec<u8>) {
    fuzz(cases, || {
        let (shelf, content, save) = (Shelf::new(), Content::built_in(), save());
        let body = bytes::body_of(&save);
        move |dice: &mut Dice| {
            let path = shelf.put("fuzzed", &bytes::with_body(&save, &damaging::packed(&body, dice)));
            read(&path, &content).map(|(_, snapshot)| play(snapshot)).is_ok()
        }
    });
}

#[test]
fn saves() {
    fuzz_save(80, || saved_game().to_vec());
}

#[test]
fn saves_of_the_last_release() {
    fuzz_save(40, || fs::read(in_repository("crates/save/tests/fixtures/v2.burgage")).unwrap());
}

fn small_world() -> WorldSettings {
    WorldSettings { width: 48, height: 40, cities: 3, sea_percent: 45, ..WorldSettings::new("Ærø oak") }
}

/// Says whether the settings are within the limits. A large world is only checked, and not made.
fn make(settings: &WorldSettings) -> bool {
    let content = Content::built_in();
    let is_valid = settings.check(&content).is_ok();
    if is_valid
        && settings.cells().len() <= 100 * 100
        && settings.cities <= 20
        && let Ok(atlas) = burgage_worldgen::generate(settings, &content, |_| ControlFlow::Continue(()))
    {
        play(sim::found(atlas, &content));
    }
    is_valid
}

#[test]
fn share_codes() {
    const DIGITS: &[u8] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let regroup = |values: &[u8], from: u8, to: usize| -> Vec<u8> {
        let bits: Vec<_> =
            values.iter().flat_map(|value| (0..from).rev().map(move |bit| value >> bit & 1)).collect();
        bits.chunks_exact(to).map(|group| group.iter().fold(0, |value, bit| value << 1 | bit)).collect()
    };
    fuzz(200, || {
        let code = small_world().code();
        let digits = code["BG2-".len()..]
            .bytes()
            .map(|digit| DIGITS.iter().position(|&it| it == digit).unwrap() as u8);
        let mut plain = regroup(&digits.collect::<Vec<_>>(), 5, 8);
        let seed = small_world().seed;
        plain.truncate(plain.windows(seed.len()).position(|it| it == seed.as_bytes()).unwrap() + seed.len());
        move |dice: &mut Dice| {
            let mut bytes = damaging::bytes(&plain, dice);
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes().into_iter().chain([0]));
            let digits =
                regroup(&bytes, 8, 5).into_iter().map(|digit| char::from(DIGITS[usize::from(digit)]));
            WorldSettings::from_code(&format!("BG2-{}", digits.collect::<String>())).is_ok_and(|it| make(&it))
        }
    });
}

#[test]
fn world_files() {
    const MAGIC_BYTES: usize = 14;
    fuzz(200, || {
        let (shelf, content) = (Shelf::new(), Content::built_in());
        let atlas =
            burgage_worldgen::generate(&small_world(), &content, |_| ControlFlow::Continue(())).unwrap();
        let stroke = Stroke::through(Brush::Range, 3, [Cell::new(10, 12), Cell::new(20, 25)]);
        let stroked =
            burgage_worldgen::edited(&small_world(), &atlas, &content, Edit::Stroke(stroke)).unwrap();
        let (picture, fields) =
            (shelf.0.path().join("land.png"), burgage_atlas::Fields::new(Arc::new(atlas)));
        let sources = MapSources { content: &content, fields: &fields, towns: &[] };
        burgage_map::paint(&sources, Window::whole(fields.atlas(), 40)).save(&picture).unwrap();
        let files = [stroked, burgage_worldgen::with_picture(&small_world(), &picture).unwrap()]
            .map(|it| burgage_save::world_file(&it));
        move |dice: &mut Dice| {
            let ((magic, packed), mut plain) = (dice.pick(&files).unwrap().split_at(MAGIC_BYTES), Vec::new());
            GzDecoder::new(packed).read_to_end(&mut plain).unwrap();
            let mut file = GzEncoder::new(magic.to_vec(), Compression::none());
            file.write_all(&damaging::packed(&plain, dice)).unwrap();
            let path = shelf.put("fuzzed", &file.finish().unwrap());
            burgage_save::read_world_file(&path).is_ok_and(|it| make(&it.as_meant(&content)))
        }
    });
}

/// Damages one file of a folder of the content, as a mod, and uses it in towns of some age.
fn fuzz_templates(folder: &'static str, use_in: fn(&World)) {
    fuzz(30, || {
        let mut world = founded("oak", 3, &Content::built_in());
        pass_turns(&mut world, 40 * sim::DAYS_PER_YEAR);
        let (game, built_in) = (sim::snapshot(&world), Files::built_in());
        move |dice: &mut Dice| {
            let file = dice.pick(built_in.iter().filter(|file| file.matches(folder, "ron"))).unwrap();
            let changes = mod_of(&[(&file.path, &damaging::text(&file.text(), dice))]);
            let content = built_in.clone().with_mod(changes.path()).and_then(Content::load);
            content.map(|content| use_in(&sim::new_world(game.clone(), Arc::new(content)))).is_ok()
        }
    });
}

#[test]
fn templates_of_interiors() {
    fuzz_templates("details", |world| {
        // The game's own sources would remember the interiors of the last case.
        let sources = Sources::new(
            world.content().clone(),
            world.geography().fields().clone(),
            sim::sources(world).towns,
        );
        let towns = world.atlas().city_ids().zip(&sources.towns);
        let buildings =
            towns.flat_map(|(city, town)| town.buildings().map(move |it| PlaceId::Building(city, it.id)));
        buildings
            .chain(world.atlas().dungeon_ids().map(PlaceId::Dungeon))
            .for_each(|place| _ = sources.interior(place));
    });
}

#[test]
fn templates_of_talk() {
    fuzz_templates("topics", |world| {
        world.atlas().city_ids().for_each(|city| sim::overhear(world, city).take(60).for_each(drop));
    });
}
