//! Mod folders on disk: finding them, and reading them as a layer.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use crate::{
    File, Files, Origin, Problem, Problems,
    files::ART_FOLDER,
    limits::{MAX_FILE_BYTES, MAX_MOD_BYTES, MAX_MOD_FILES, megabytes},
};

const MANIFEST: &str = "mod.ron";

/// A mod as the menu lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModInfo {
    /// What a save calls it: the name in its `mod.ron`, or else its folder's.
    pub name: String,
    pub description: String,
    pub path: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    name: String,
    description: String,
}

impl ModInfo {
    fn new(folder: &Path, Manifest { name, description }: Manifest) -> Self {
        let name = match name.trim() {
            "" => folder_name(folder),
            name => name.to_owned(),
        };
        Self { name, description, path: folder.to_owned() }
    }
}

fn folder_name(folder: &Path) -> String {
    let named =
        if folder.file_name().is_some() { folder } else { &folder.canonicalize().unwrap_or_default() };
    named.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
}

/// The mods in a folder, by name. A broken one is listed too, and loading it says what is wrong.
pub fn find_mods(folder: &Path) -> Vec<ModInfo> {
    let folders = walk(folder, 1).flatten().filter(|entry| entry.file_type().is_dir());
    let mut mods: Vec<_> = folders
        .map(|entry| {
            let manifest = walk(entry.path(), 1)
                .flatten()
                .find(|file| file.file_type().is_file() && file.file_name().eq_ignore_ascii_case(MANIFEST))
                .and_then(|file| read_file(&file, MANIFEST.to_owned()).ok()?.parse().ok());
            ModInfo::new(entry.path(), manifest.unwrap_or_default())
        })
        .collect();
    mods.sort_by_cached_key(|info| info.name.to_lowercase());
    mods
}

impl Files {
    /// Layers a mod's folder over these files. [`Content::load`](crate::Content::load) checks what they say.
    pub fn with_mod(self, folder: &Path) -> Result<Self, Problems> {
        let mut files = read_folder(folder)?;
        let manifest = files.extract_if(.., |file| file.path == MANIFEST).last().map(|file| file.parse());
        let info = ModInfo::new(folder, manifest.transpose()?.unwrap_or_default());
        Ok(self.with_layer(info.name, files))
    }
}

/// Everything in a folder but hidden files and what archivers leave behind.
fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    let root = folder.to_owned();
    entries
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()))
        // A link that leads nowhere, such as an editor's lock, matters only if the game would have read it.
        .filter(move |entry| match entry.as_ref().err().and_then(|error| error.path()) {
            Some(path) if path != root => {
                !is_hidden(path) && (path.is_dir() || is_content(&inner_path(&root, path)))
            }
            _ => true,
        })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

fn inner_path(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/").to_lowercase()
}

/// Whether a file is meant for the game, even if it is misplaced or Notepad has added `.txt` to its name.
fn is_content(path: &str) -> bool {
    let is_art = path.starts_with(ART_FOLDER) || path.split('/').any(|part| part == "sprites");
    path.ends_with(".ron") || path.ends_with(".ron.txt") || is_art && path.ends_with(".png")
}

fn read_folder(folder: &Path) -> Result<Vec<File>, Problems> {
    let whole = Origin::whole(folder.display());
    if !fs::metadata(folder)
        .map_err(|error| whole.problem(format!("this mod cannot be read: {error}")))?
        .is_dir()
    {
        return Err(whole
            .problem("a mod is a folder, and this is a file; unpack it if it is an archive")
            .into());
    }
    let (mut files, mut problems, mut bytes) = (Vec::<File>::new(), Vec::new(), 0);
    for (count, entry) in walk(folder, usize::MAX).enumerate() {
        if count == MAX_MOD_FILES {
            return Err(whole.problem(format!("a mod may hold {MAX_MOD_FILES} files at most")).into());
        }
        let entry = entry.map_err(|error| whole.problem(error))?;
        let path = inner_path(folder, entry.path());
        if !entry.file_type().is_file() || !is_content(&path) {
            continue;
        }
        bytes += entry.metadata().map_or(0, |metadata| metadata.len().min(MAX_FILE_BYTES));
        if bytes > MAX_MOD_BYTES {
            return Err(whole.problem(format!("a mod may be {} at most", megabytes(MAX_MOD_BYTES))).into());
        }
        match read_file(&entry, path) {
            Ok(file) => files.push(file),
            Err(problem) => problems.push(problem),
        }
    }
    // The order of new entries must not depend on the platform, or on the case of a file's name.
    files.sort_by(|a, b| a.path.cmp(&b.path));
    problems.extend(files.array_windows().filter(|[a, b]| a.path == b.path).map(|[a, b]| {
        Origin::whole(&b.shown_as)
            .problem(format!("only the case of its name tells this from {}", a.shown_as))
    }));
    Problems(problems).or_ok(files)
}

fn read_file(entry: &DirEntry, path: String) -> Result<File, Problem> {
    let whole = Origin::whole(entry.path().display());
    if path.ends_with(".txt") {
        return Err(
            whole.problem("the name must end in \".ron\"; take off the \".txt\", which Windows may hide")
        );
    }
    if path.ends_with(".png") && !path.starts_with(ART_FOLDER) {
        return Err(whole.problem("sprites belong under art/sprites"));
    }
    if entry.metadata().map_err(|error| whole.problem(error))?.len() > MAX_FILE_BYTES {
        return Err(whole.problem(format!("a file may be {} at most", megabytes(MAX_FILE_BYTES))));
    }
    let bytes = fs::read(entry.path()).map_err(|error| whole.problem(error))?;
    let file = File { path, shown_as: whole.file, layer: 0, bytes: bytes.into() };
    if file.path.ends_with(".ron") {
        file.check_encoding()?;
    }
    Ok(file)
}
