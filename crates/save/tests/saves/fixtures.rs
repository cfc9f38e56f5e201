//! A save of every format that was ever released still opens, unshifted, and plays on.

use std::env;

use burgage_save::OLDEST_VERSION;

use super::{portrait::portrait, *};

fn fixture(version: impl std::fmt::Display, extension: &str) -> PathBuf {
    in_repository(&format!("crates/save/tests/fixtures/v{version}.{extension}"))
}

/// Counts each number and text in a tree, wherever a migration may have moved it.
fn count_leaves(tree: &Value, by: i32, counts: &mut BTreeMap<String, i32>) {
    match tree {
        Value::Object(fields) => fields.values().for_each(|value| count_leaves(value, by, counts)),
        Value::Array(items) => items.iter().for_each(|item| count_leaves(item, by, counts)),
        leaf => *counts.entry(leaf.to_string()).or_default() += by,
    }
}

/// The values that a save has fewer of once it has been opened and saved again.
fn losses(mut before: Value, after: &Value) -> Vec<String> {
    // Format 2 kept a robbery's day and place twice.
    for report in before.pointer_mut("/play/news/reports").and_then(Value::as_array_mut).into_iter().flatten()
    {
        if let Some(robbery) = report["affair"].get("Robbery").cloned() {
            *report = robbery;
        }
    }
    let mut counts = BTreeMap::new();
    count_leaves(&before, 1, &mut counts);
    count_leaves(after, -1, &mut counts);
    // It also had other names for a backer's holdup, and for the wall that closes a thicket.
    let text = after.to_string();
    for (old, new) in [("Robbery", r#""holdup":"Backer""#), ("Wall", r#""closure":{"Line":0}"#)] {
        *counts.entry(format!("\"{old}\"")).or_default() -= text.matches(new).count() as i32;
    }
    counts.into_iter().filter(|&(_, lost)| lost > 0).map(|(leaf, _)| leaf).collect()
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
            read(&path, &content).unwrap_or_else(|error| panic!("{error}; see docs/contributing/saves.md"));
        let expected = fs::read_to_string(fixture(&version, "txt")).unwrap().replace("\r\n", "\n");
        assert_eq!(portrait(snapshot.clone(), &content), expected, "version {version}");

        let trees = [path, shelf.save("again", &snapshot, &content)];
        let [before, after] = trees.map(|path| bytes::tree_of(&fs::read(path).unwrap()));
        assert_eq!(losses(before, &after), [""; 0], "these need a migration; see docs/contributing/saves.md");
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
    assert!(
        next.text.starts_with("Get clear of Rina's counting house with the stewards' bonds"),
        "{}",
        next.text
    );
    let figures = sim::figures(&world);
    let has = |is_one: fn(&sim::Who) -> bool| figures.iter().any(|figure| is_one(&figure.who));
    assert!(has(|who| matches!(who, sim::Who::Guard(_))) && has(|who| matches!(who, sim::Who::Person(_))));
    assert!(sim::companions(&world).iter().any(|companion| companion.status == sim::CrewStatus::Hired));
}

/// The character is carried to each vault, since the bots that can sneak belong to a lower layer.
#[test]
fn the_released_story_plays_on_to_its_end() {
    let content = Content::built_in();
    let mut world =
        sim::new_world(read(&fixture("2-story", "burgage"), &content).unwrap().1, content.clone());
    let carry_to = |world: &mut World, at: burgage_grid::Spot| {
        let mut character = world.resource_mut::<sim::Character>();
        (character.tile, character.floor) = (at.tile, at.floor);
    };
    for _job in 3..=6 {
        let job = sim::casebook(&world).jobs.pop().unwrap();
        if sim::next_step(&world).unwrap().stage != burgage_content::schema::JobStage::Escape {
            carry_to(&mut world, job.at);
            act(&mut world, Action::PassSeconds(3600)).unwrap();
            let sides = Dir::CARDINAL.into_iter();
            carry_to(&mut world, job.at.down());
            let vault = sim::next_step(&world).unwrap().at.unwrap();
            let side = sides.map(|dir| vault.step(dir)).find(|&side| sim::tile_map(&world).is_open(side));
            carry_to(&mut world, side.unwrap());
            world.resource_mut::<sim::TileMap>().doors.unlocked.insert(vault);
            act(&mut world, Action::Scheme(sim::Scheme::TakePrize)).unwrap();
        }
        carry_to(&mut world, job.at.tile.offset(60, 60).into());
        act(&mut world, Action::PassSeconds(3600)).unwrap();
        assert!(
            sim::casebook(&world).jobs.iter().any(|it| it.title == job.title && it.done.is_some()),
            "{job:?}"
        );
        sim::audit(&world).unwrap();
    }
    assert!(
        sim::villain(&world).unwrap().has_fallen
            && sim::scenes(&world).iter().any(|it| it.title == "The End")
    );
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

#[test]
fn the_towns_of_a_released_save_grow_on_where_they_stand() {
    let content = Content::built_in();
    let mut world = sim::new_world(read(&fixture(2, "burgage"), &content).unwrap().1, content);
    let before = sim::sources(&world).towns;
    pass_turns(&mut world, 60 * sim::DAYS_PER_YEAR);
    let after = sim::sources(&world).towns;
    for (old, new) in before.iter().zip(&after) {
        assert!(new.lots().starts_with(old.lots()));
        assert!(old.buildings().all(|it| new.building(it.id).is_none_or(|now| now.bounds == it.bounds)));
    }
    let grown = || before.iter().zip(&after);
    assert!(grown().any(|(old, new)| new.wards() > old.wards()));
    assert!(grown().any(|(_, new)| new.settlements().count() > 1));
    sim::audit(&world).unwrap();
}

#[test]
fn realms_form_in_a_released_save_from_the_day_that_it_is_opened() {
    let content = Content::built_in();
    let snapshot = read(&fixture(2, "burgage"), &content).unwrap().1;
    let mut world = sim::new_world(snapshot.clone(), content);
    let owners = |world: &World| -> Vec<_> {
        snapshot.atlas().city_ids().flat_map(|city| sim::marks(world, city)).map(|mark| mark.owner).collect()
    };
    let before = owners(&world);
    assert!(sim::realms(&world).is_empty() && !before.is_empty());
    pass_turns(&mut world, 1);
    let ruled: usize = sim::realms(&world).iter().map(|realm| realm.towns.len()).sum();
    assert_eq!(ruled, snapshot.populations().iter().filter(|&&people| people > 0).count());
    assert!(world.resource::<sim::Cast>().realms.iter().all(|realm| realm.life.from == snapshot.turn() + 1));
    assert_eq!(owners(&world), before, "the rich keep their names");
}
