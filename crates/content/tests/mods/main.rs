//! Mods as people write them: in folders on disk, mistakes and all.

mod changes;
mod clashes;
mod damage;
mod folders;
mod layers;
#[path = "../../../../tests/shared/mangling.rs"]
mod mangling;
mod manual;
mod mistakes;
mod packing;
mod released;
mod story;
mod talk;

use std::{
    fs,
    path::{Path, PathBuf},
};

use burgage_content::{Content, File, Files, Problem, Problems, find_mods, limits::*, write_built_in};
use burgage_grid::Seed;
use tempfile::TempDir;

use self::mangling::mangled;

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

/// The one thing that is wrong with a mod of one file.
#[track_caller]
fn problem_in_file(path: &str, text: &str) -> Problem {
    problem_in(mod_of(&[(path, text)]).path())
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

/// Other crates check the art and the audio.
fn is_rule(file: &File) -> bool {
    !file.path.starts_with("art/") && !file.path.starts_with("audio/")
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The example mod as another drink.
fn drink_mod(id: &str, needs: Option<&str>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["mod.ron", "goods.ron", "buildings.ron", "needs.ron"] {
        let text = fs::read_to_string(in_repository("examples/mods/cider").join(name)).unwrap();
        let text = needs.filter(|_| name == "needs.ron").unwrap_or(&text);
        write(folder.path(), name, text.replace("cider", id).replace("Cider", &id.to_uppercase()));
    }
    folder
}

fn drinks(content: &Content) -> Vec<&str> {
    let need = &content.needs[content.needs.require("drink").unwrap()];
    need.goods.iter().map(|&(good, _)| content.goods[good].id.as_str()).collect()
}

fn built_in_text(path: &str) -> String {
    Files::built_in().latest(path).unwrap().text().into_owned()
}
