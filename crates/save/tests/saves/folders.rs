//! Naming, listing and rotating saves.

use std::time::{Duration, SystemTime};

use burgage_save::{AUTOSAVES, Folders, Slot, delete, safe_file_stem};

use super::*;

fn at_second(second: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(second)
}

fn header_at(second: u64, of: Game, snapshot: &Snapshot, content: &Content) -> Header {
    let mut header = Header::new(&second.to_string(), of, snapshot, content, Vec::new());
    header.saved_at = at_second(second);
    header
}

fn save_at_second(path: &Path, second: u64) {
    let content = Content::built_in();
    write(path, &header_at(second, Game::start(), game(), &content), game(), &content).unwrap();
}

/// A saves folder, in which each save is named for the second at which it was made.
struct Home {
    folders: Folders,
    second: u64,
    _folder: TempDir,
}

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { folders: Folders::under(&folder.path().join("Zoë's games")), second: 0, _folder: folder }
    }

    fn autosave(
        &mut self,
        of: Game,
        snapshot: &Snapshot,
        content: &Content,
        spared: Option<&Path>,
    ) -> PathBuf {
        self.second += 1;
        let header = header_at(self.second, of, snapshot, content);
        let path = self.folders.autosave_path(&header, content, spared);
        write(&path, &header, snapshot, content).unwrap();
        path
    }

    fn autosave_often(&mut self, of: Game) {
        (0..2 * AUTOSAVES).for_each(|_| _ = self.autosave(of, game(), &Content::built_in(), None));
    }

    fn saves(&self) -> Vec<String> {
        sound_saves(&self.folders.saves)
    }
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
fn each_game_keeps_its_own_latest_autosaves_even_in_the_same_world() {
    let mut home = Home::new();
    home.autosave_often(Game::start());
    home.autosave_often(Game::start());
    assert_eq!(home.saves(), ["12", "11", "10", "6", "5", "4"]);
}

#[test]
fn an_autosave_that_cannot_be_opened_now_is_never_replaced() {
    let (mut home, own, cider) = (Home::new(), Game::start(), cider());
    home.autosave(own, &sim::snapshot(&founded("oak", 1, &cider)), &cider, None);
    let newer = home.autosave(own, game(), &Content::built_in(), None);
    let from_a_newer_game = bytes::with_number(saved_game(), bytes::VERSION, 999);
    fs::write(&newer, &from_a_newer_game).unwrap();
    home.autosave_often(own);
    assert_eq!(home.saves(), ["8", "7", "6", "1"]);
    assert!(fs::read(&newer).unwrap() == from_a_newer_game);
}

#[test]
fn trying_a_mod_leaves_the_autosaves_that_do_without_it() {
    let (mut home, own, cider) = (Home::new(), Game::start(), cider());
    let plain = home.autosave(own, game(), &Content::built_in(), None);
    let snapshot = read(&plain, &cider).unwrap().1;
    (0..5).for_each(|_| _ = home.autosave(own, &snapshot, &cider, None));
    assert_eq!(home.saves(), ["6", "5", "4", "1"]);
}

#[test]
fn going_back_in_a_game_keeps_the_autosave_that_is_furthest_on_and_the_one_being_loaded() {
    let (mut home, own, content) = (Home::new(), Game::start(), Content::built_in());
    let mut world = sim::new_world(game().clone(), content.clone());
    pass_turns(&mut world, 5);
    home.autosave(own, &sim::snapshot(&world), &content, None);
    let loaded = home.autosave(own, game(), &content, None);
    (0..3).for_each(|_| _ = home.autosave(own, game(), &content, Some(&loaded)));
    assert_eq!(home.saves(), ["5", "2", "1"]);
    (0..3).for_each(|_| _ = home.autosave(own, &sim::snapshot(&world), &content, None));
    assert_eq!(home.saves(), ["8", "7", "6"], "the game has caught up");
}

#[test]
fn released_slots_list_and_are_never_replaced_and_each_goes_on_as_one_game() {
    let (mut home, content) = (Home::new(), Content::built_in());
    let released = fs::read(in_repository("crates/save/tests/fixtures/v2.burgage")).unwrap();
    let slots = ["_autosave 1", "_quicksave"].map(|stem| home.folders.saves.join(format!("{stem}.burgage")));
    fs::create_dir_all(&home.folders.saves).unwrap();
    slots.iter().for_each(|path| fs::write(path, &released).unwrap());
    let resume = || read(&slots[1], &content).unwrap().0.resume(&content);
    assert!(resume() == resume() && resume().is_played);
    home.autosave_often(resume());
    assert_eq!(home.folders.find_quicksave(resume().id, &content), Some(slots[1].clone()));
    assert_eq!(home.folders.find_quicksave(Game::start().id, &content), None);
    assert_eq!(home.saves().len(), AUTOSAVES + slots.len());
    assert!(slots.iter().all(|path| fs::read(path).unwrap() == released));
}

#[test]
fn any_name_gives_a_file_of_its_own_in_the_saves_folder() {
    let (home, content) = (Home::new(), Content::built_in());
    let long = "é".repeat(400);
    let names =
        ["../../up", "/root", "C:\\x", "=1+1", "a<b>&\"c\"", "con", "NUL.txt", "..", "a\nb\0", "end. "];
    let names = [&names[..], &["_quicksave", "_autosave 1", "a/b", "a:b", &long]].concat();
    for of in [Game::start(), Game::start()] {
        for &name in &names {
            let (stem, (path, namesake)) =
                (safe_file_stem(name), home.folders.named_path(name, of.id, &content));
            assert!(stem.starts_with(char::is_alphanumeric), "{stem}");
            assert!(sanitize_filename::is_sanitized(&stem), "{stem}");
            assert!(!stem.eq_ignore_ascii_case("con") && !stem.starts_with("NUL."), "{stem}");
            assert_eq!((path.parent(), Slot::of(&path), namesake), (Some(&*home.folders.saves), None, None));
            let header = Header::new(name, of, game(), &content, Vec::new());
            write(&path, &header, game(), &content).unwrap();
            assert_eq!(home.folders.named_path(&name.to_uppercase(), of.id, &content), (path, Some(header)));
        }
    }
    assert_eq!(home.saves().len(), 2 * names.len());
    assert_eq!(safe_file_stem("Zoë's realm 2"), "Zoë's realm 2");
}

#[test]
fn a_saves_age_is_told_in_its_largest_unit() {
    let header = header_at(100, Game::start(), game(), &Content::built_in());
    let ages = [0, 159, 160, 7400, 200_000].map(|now| header.age(at_second(now)));
    assert_eq!(ages, ["just now", "just now", "1 minute ago", "2 hours ago", "2 days ago"]);
}
