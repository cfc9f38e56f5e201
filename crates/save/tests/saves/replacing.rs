//! Which files a save or an export may take the place of.

use std::io::Write;

use burgage_save::{Outset, Replacement, Target};

use super::*;

#[test]
fn a_save_replaces_only_a_save_of_its_own_game() {
    let (shelf, content) = (Shelf::new(), Content::built_in());
    let header = Header::new("Mine", Game::start(), game(), &content, Vec::new());
    for earlier in [saved_game(), b"notes"] {
        let path = shelf.put("taken", earlier);
        write(&path, &header, game(), &content).unwrap_err();
        assert!(fs::read(path).unwrap() == earlier);
    }
    (0..2).for_each(|_| write(&shelf.path("free"), &header, game(), &content).unwrap());
}

#[test]
fn an_export_replaces_no_save_whatever_its_name_or_state() {
    let shelf = Shelf::new();
    let newer = bytes::with_number(saved_game(), bytes::VERSION, 999);
    for (name, bytes) in
        [("mine", saved_game()), ("a.json", &newer), ("b.png", &saved_game()[..50]), ("c.BURGAGE", b"\0\0")]
    {
        let path = shelf.0.path().join(name);
        fs::write(&path, bytes).unwrap();
        assert!(matches!(Replacement::begin(&path).map(drop).unwrap_err().cause, Cause::IsASave), "{name}");
    }
    let notes = shelf.0.path().join("notes");
    fs::write(&notes, "B").unwrap();
    let mut replacement = Replacement::begin(&notes).unwrap();
    replacement.write_all(b"new").unwrap();
    Replacement::commit([replacement]).unwrap();
    assert_eq!(fs::read(notes).unwrap(), b"new");
}

#[test]
fn a_target_that_gains_another_game_during_the_run_is_kept_and_the_run_is_saved_beside_it() {
    let (shelf, content) = (Shelf::new(), Content::built_in());
    let outset = Outset::New(&game().atlas().settings);
    let mut target = Target::claim(&shelf.path("oak"), false, outset, game().turn(), &content).unwrap();
    assert_eq!(fs::read_dir(shelf.0.path()).unwrap().count(), 0, "claiming leaves nothing");
    let other = shelf.save("oak", &sim::snapshot(&founded("elm", 1, &content)), &content);
    let played = Game { is_played: true, ..Game::start() };
    for _ in 0..2 {
        assert_eq!(target.write(played, game(), &content, Vec::new()).unwrap(), shelf.path("oak-new"));
    }
    assert_eq!(read(&other, &content).unwrap().1.atlas().settings.seed, "elm");
}
