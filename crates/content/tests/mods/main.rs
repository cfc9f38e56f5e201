//! Mods as people write them: in folders on disk, mistakes and all.

mod damage;
mod folders;
mod layers;
#[path = "../../../../tests/shared/mangling.rs"]
mod mangling;
mod manual;
mod mistakes;
mod story;
mod talk;

use std::{fs, path::Path};

use burgage_content::{Content, Files, Problem, Problems};
use tempfile::TempDir;

fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn mod_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        write(folder.path(), path, text);
    }
    folder
}

fn load(folders: &[&Path]) -> Result<Content, Problems> {
    Content::load(folders.iter().try_fold(Files::built_in(), |files, folder| files.with_mod(folder))?)
}

/// The one thing that is wrong with a mod.
#[track_caller]
fn problem_in(folder: &Path) -> Problem {
    let mut problems = load(&[folder]).map(drop).expect_err("the mod is refused");
    assert_eq!(problems.0.len(), 1, "{problems}");
    problems.0.remove(0)
}

fn good(id: &str, name: &str) -> String {
    format!(r##"(id: "{id}", name: "{name}", colour: "#d9a441", price: 7, bulk: 2, store_days: 60)"##)
}

fn goods(entries: &[(&str, &str)]) -> String {
    format!("[\n{}]\n", entries.iter().map(|(id, name)| good(id, name) + ",\n").collect::<String>())
}

fn name_of_good(content: &Content, id: &str) -> String {
    content.goods[content.goods.require(id).unwrap()].name.clone()
}

fn built_in_text(path: &str) -> String {
    Files::built_in().latest(path).unwrap().text().into_owned()
}
