//! Naming, listing and rotating saves.

use std::time::{Duration, SystemTime};

use burgage_save::{AUTOSAVES, Folders, delete, safe_file_stem};

use super::*;

fn at_second(second: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(second)
}

fn save_at_second(path: &Path, second: u64) {
    let content = Content::built_in();
    let header = Header::new(&second.to_string(), game(), &content, Vec::new());
    write(path, &Header { saved_at: at_second(second), ..header }, game(), &content).unwrap();
}

fn sound_saves(folder: &Path) -> Vec<String> {
    list(folder).into_iter().filter_map(|(_, header)| Some(header.ok()?.name)).collect()
}

#[test]
fn saves_list_newest_first_beside_those_that_cannot_be_opened() {
    let shelf = Shelf::new();
    for (file, second) in [("a.burgage", 2), ("b.BURGAGE", 3), ("c.burgage", 1)] {
        save_at_second(&shelf.0.path().join(file), second);
    }
    for stray in ["._a.burgage", ".DS_Store", "notes.txt"] {
        fs::write(shelf.0.path().join(stray), "stray").unwrap();
    }
    let cut = shelf.put("cut", &saved_game()[..1000]);
    assert_eq!(sound_saves(shelf.0.path()), ["3", "2", "1"]);
    let broken: Vec<_> = list(shelf.0.path()).into_iter().filter_map(|(_, header)| header.err()).collect();
    assert!(matches!(&broken[..], [error] if error.path == cut), "{broken:?}");

    delete(&shelf.path("a")).unwrap();
    assert_eq!(sound_saves(shelf.0.path()), ["3", "1"]);
    assert!(matches!(delete(&shelf.path("a")).unwrap_err().cause, Cause::Undeletable(_)));
    assert!(list(&shelf.path("absent")).is_empty());
}

#[test]
fn autosaves_keep_the_latest_few_and_never_replace_a_file_that_cannot_be_opened() {
    let home = TempDir::new().unwrap();
    let folders = Folders::under(&home.path().join("Zoë's games"));
    let newer = folders.next_autosave_path();
    let from_a_newer_game = bytes::with_number(saved_game(), bytes::VERSION, 999);
    fs::create_dir_all(&folders.saves).unwrap();
    fs::write(&newer, &from_a_newer_game).unwrap();
    (1..=7).for_each(|second| save_at_second(&folders.next_autosave_path(), second));
    assert_eq!(sound_saves(&folders.saves), ["7", "6", "5", "4", "3"][..AUTOSAVES]);
    assert!(fs::read(&newer).unwrap() == from_a_newer_game);
}

#[test]
fn any_name_gives_a_file_of_its_own_in_the_saves_folder() {
    let home = TempDir::new().unwrap();
    let folders = Folders::under(home.path());
    let long = "é".repeat(400);
    let names =
        ["../../up", "/root", "C:\\x", "=1+1", "a<b>&\"c\"", "con", "NUL.txt", "..", "", "a\nb\0", "end. "];
    for name in names.into_iter().chain(["_quicksave", "_autosave 1", &long]) {
        let (stem, path) = (safe_file_stem(name), folders.save_path(name));
        assert!(stem.starts_with(char::is_alphanumeric) && sanitize_filename::is_sanitized(&stem), "{stem}");
        assert!(!stem.eq_ignore_ascii_case("con") && !stem.starts_with("NUL."), "{stem}");
        assert_eq!(path.parent(), Some(&*folders.saves));
        assert!(path != folders.quicksave_path() && path != folders.next_autosave_path());
    }
    save_at_second(&folders.save_path(&long), 1);
    assert_eq!(sound_saves(&folders.saves), ["1"]);
    assert_eq!(safe_file_stem("Zoë's realm 2"), "Zoë's realm 2");
}

#[test]
fn a_saves_age_is_told_in_its_largest_unit() {
    let header =
        Header { saved_at: at_second(100), ..Header::new("", game(), &Content::built_in(), Vec::new()) };
    let ages = [0, 159, 160, 7400, 200_000].map(|now| header.age(at_second(now)));
    assert_eq!(ages, ["just now", "just now", "1 minute ago", "2 hours ago", "2 days ago"]);
}
