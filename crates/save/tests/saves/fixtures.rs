//! A save of every format that was ever released still opens, unshifted, and plays on.

use std::env;

use burgage_save::{OLDEST_VERSION, VERSION};
use serde_json::Value;

use super::{portrait::portrait, *};

fn fixture(version: impl std::fmt::Display, extension: &str) -> PathBuf {
    in_repository(&format!("crates/save/tests/fixtures/v{version}.{extension}"))
}

/// Where a field of `before` is missing from `after`, or differs.
fn first_loss(before: &Value, after: &Value) -> Option<String> {
    let within = |key: &dyn ToString, loss: String| format!("/{}{loss}", key.to_string());
    match (before, after) {
        (Value::Object(fields), _) => {
            fields.iter().find_map(|(key, value)| Some(within(key, first_loss(value, &after[key])?)))
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => (0..items.len())
            .find_map(|index| Some(within(&index, first_loss(&items[index], &others[index])?))),
        _ => (before != after).then(String::new),
    }
}

#[test]
fn every_fixture_opens_as_it_was_saved_and_plays_on() {
    let content = Content::built_in();
    if env::var_os("BURGAGE_WRITE_FIXTURE").is_some() {
        fs::create_dir_all(fixture(VERSION, "").parent().unwrap()).unwrap();
        fs::write(fixture(VERSION, "burgage"), saved_game()).unwrap();
        fs::write(fixture(VERSION, "txt"), portrait(game().clone(), &content)).unwrap();
    }
    for version in (OLDEST_VERSION..=VERSION).map(|version| version.to_string()).chain(["2-story".to_owned()])
    {
        let (path, shelf) = (fixture(&version, "burgage"), Shelf::new());
        let (_, snapshot) =
            read(&path, &content).unwrap_or_else(|error| panic!("{error}; see docs/saves.md"));
        let expected = fs::read_to_string(fixture(&version, "txt")).unwrap().replace("\r\n", "\n");
        assert_eq!(portrait(snapshot.clone(), &content), expected, "version {version}");
        // No migration changes a body yet, so every version's fields must all come through.
        let trees = [path, shelf.save("again", &snapshot, &content)];
        let [before, after] = trees.map(|path| bytes::tree_of(&fs::read(path).unwrap()));
        assert_eq!(first_loss(&before, &after), None, "this field needs a migration; see docs/saves.md");
        let mut world = sim::new_world(snapshot, content.clone());
        pass_turns(&mut world, sim::DAYS_PER_YEAR);
        sim::audit(&world).unwrap();
        look_at(&world);
    }
}

#[test]
fn the_released_story_is_where_it_was_left() {
    let content = Content::built_in();
    let world = sim::new_world(read(&fixture("2-story", "burgage"), &content).unwrap().1, content);
    let (jobs, next) = (sim::casebook(&world).jobs, sim::next_step(&world).unwrap());
    assert_eq!(jobs.iter().map(|job| job.done.is_some()).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(next.text, "Get well clear of Rina's counting house with the stewards' bonds.");
}

#[test]
fn a_released_save_opens_with_the_released_mod_that_it_needs() {
    let content = with_mods(&[&in_repository("tests/fixtures/mod-v2")]);
    let mut world = sim::new_world(read(&fixture("2-modded", "burgage"), &content).unwrap().1, content);
    pass_turns(&mut world, sim::DAYS_PER_YEAR);
    sim::audit(&world).unwrap();
}

#[test]
fn a_body_comes_through_the_tree_that_migrations_work_on_unchanged() {
    let opened = |save: &[u8]| read(&Shelf::new().put("oak", save), &Content::built_in()).unwrap().1;
    for save in [saved_game(), &fs::read(fixture("2-story", "burgage")).unwrap()] {
        assert!(opened(&bytes::with_tree(save, &bytes::tree_of(save))) == opened(save));
    }
}
