//! Mods on disk: finding them, and reading each as a layer.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{
    File, Files, Origin, Problem, Problems,
    files::{ART_FOLDER, AUDIO_FOLDER, is_media},
    limits::{MAX_FILE_BYTES, MAX_MOD_BYTES, MAX_WAV_BYTES, megabytes},
    package::{self, Member, Package},
    schema::catalog::TABLES,
};

const MANIFEST: &str = "mod.ron";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModInfo {
    /// What a save calls it: the name in its `mod.ron`, or else its folder's.
    pub name: String,
    pub description: String,
    pub path: PathBuf,
    /// Why it could not be opened as a mod. Mistakes in its files show only when it is loaded.
    pub fault: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    name: String,
    description: String,
}

/// The mods in a folder, by name. A broken one is listed too, and loading it says what is wrong.
pub fn find_mods(folder: &Path) -> Vec<ModInfo> {
    let entries = package::walk(folder, 1).flatten().map(|entry| entry.into_path());
    let describe = |path: PathBuf| match Mod::open(&path) {
        Ok(mut opened) => {
            let manifest = opened.manifest().unwrap_or_default();
            opened.info(&path, manifest)
        }
        Err(problem) => {
            ModInfo { name: own_name(&path), description: String::new(), path, fault: Some(problem.message) }
        }
    };
    let (mut mods, zips): (Vec<_>, Vec<_>) = entries
        .filter(|path| path.is_dir() || package::is_zip(path))
        .map(describe)
        .partition(|info| info.path.is_dir());
    // A zip and its unpacked folder are one mod. The folder is preferred, as it may have been edited.
    let unpacked: BTreeSet<_> =
        mods.iter().filter(|info| info.fault.is_none()).map(|info| info.name.clone()).collect();
    mods.extend(zips.into_iter().filter(|zip| !unpacked.contains(&zip.name)));
    mods.sort_by_cached_key(|info| info.name.to_lowercase());
    mods
}

impl Files {
    /// Layers a mod's folder or zip over these files. [`Content::load`](crate::Content::load) checks what they say.
    pub fn with_mod(self, path: &Path) -> Result<Self, Problems> {
        let mut opened = Mod::open(path)?;
        let mut files = opened.read_all(path)?;
        files.retain(|file| file.path != MANIFEST);
        let manifest = opened.manifest()?;
        Ok(self.with_layer(opened.info(path, manifest).name, path, files))
    }
}

struct Mod {
    package: Package,
    /// The content files, with lower-case paths from the top of the mod.
    members: Vec<Member>,
    /// The innermost of any folders that only wrap the mod, as zipping and unzipping add them.
    wrapper: Option<String>,
}

impl Mod {
    fn open(path: &Path) -> Result<Self, Problem> {
        let (package, whole) = (Package::open(path)?, Origin::whole(path.display()));
        let mut members = package.members(|path| is_content(&path.to_lowercase()))?;
        if members.is_empty() {
            return Err(whole.problem(
                "there is no mod here: it holds no .ron file, picture under art or sound under audio, unless inside a zip",
            ));
        }
        let top = top_of(&members).map_err(|message| whole.problem(message))?;
        for member in &mut members {
            member.path = member.path[top.len()..].to_lowercase();
        }
        // The order of new entries must not depend on the platform, or on the case of a file's name.
        members.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { package, members, wrapper: top.split_terminator('/').next_back().map(str::to_owned) })
    }

    fn manifest(&mut self) -> Result<Manifest, Problem> {
        match self.members.iter().find(|member| member.path == MANIFEST) {
            Some(member) => read(&mut self.package, member)?.parse(),
            None => Ok(Manifest::default()),
        }
    }

    fn info(&self, path: &Path, Manifest { name, description }: Manifest) -> ModInfo {
        let name = match name.trim() {
            "" => self.wrapper.clone().unwrap_or_else(|| own_name(path)),
            name => name.to_owned(),
        };
        ModInfo { name, description, path: path.to_owned(), fault: None }
    }

    fn read_all(&mut self, path: &Path) -> Result<Vec<File>, Problems> {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for member in &self.members {
            files.extend(read(&mut self.package, member).map_err(|problem| problems.push(problem)));
            if self.package.bytes_read > MAX_MOD_BYTES {
                let limit = format!("a mod may be {} at most", megabytes(MAX_MOD_BYTES));
                return Err(Origin::whole(path.display()).problem(limit).into());
            }
        }
        problems.extend(self.members.array_windows().filter(|[a, b]| a.path == b.path).map(|[a, b]| {
            b.origin.problem(format!("only the case of its name tells this from {}", a.origin))
        }));
        Problems(problems).or_ok(files)
    }
}

fn own_name(path: &Path) -> String {
    let named = if path.file_name().is_some() { path } else { &path.canonicalize().unwrap_or_default() };
    let name = if path.is_dir() { named.file_name() } else { named.file_stem() };
    name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether a file is meant for the game, even if it is misplaced or Notepad has added `.txt` to its name.
fn is_content(path: &str) -> bool {
    let is_art = path.starts_with(ART_FOLDER) || path.split('/').any(|part| part == "sprites");
    let is_audio = path.split('/').any(|part| part == "audio");
    path.ends_with(".ron")
        || path.ends_with(".ron.txt")
        || is_art && path.ends_with(".png")
        || is_audio && (path.ends_with(".wav") || is_compressed_audio(path))
}

fn is_compressed_audio(path: &str) -> bool {
    [".flac", ".m4a", ".mp3", ".ogg", ".opus"].iter().any(|extension| path.ends_with(extension))
}

/// The folders that wrap the whole mod, with a slash after each.
fn top_of(members: &[Member]) -> Result<String, String> {
    let tops: BTreeSet<_> = members.iter().filter_map(|member| before_known_name(&member.path)).collect();
    let holds_all = |top: &&str| members.iter().all(|member| member.path.starts_with(top));
    match tops.first().copied().filter(holds_all) {
        Some(top) => Ok(top.to_owned()),
        None if tops.len() > 1 => {
            let names = tops.iter().map(|top| top.trim_end_matches('/')).collect::<Vec<_>>().join(", ");
            Err(format!("this holds several mods, and each needs a folder or a zip of its own: {names}"))
        }
        None => Ok(String::new()),
    }
}

/// The part of a path before the first name that belongs at the top of a mod.
fn before_known_name(path: &str) -> Option<&str> {
    let mut starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    let is_known = |rest: &str| {
        let table = rest.split_once('/').map_or(rest.strip_suffix(".ron"), |(folder, _)| Some(folder));
        rest == MANIFEST
            || is_media(rest)
            || rest.starts_with("rules/")
            || table.is_some_and(|table| TABLES.contains(&table))
    };
    starts.find(|&start| is_known(&path[start..].to_lowercase())).map(|start| &path[..start])
}

fn read(package: &mut Package, member: &Member) -> Result<File, Problem> {
    let Member { path, origin, .. } = member;
    if path.ends_with(".txt") {
        let message = "the name must end in \".ron\"; take off the \".txt\", which Windows may hide";
        return Err(origin.problem(message));
    }
    if path.ends_with(".png") && !path.starts_with(ART_FOLDER) {
        return Err(origin.problem("sprites belong under art/sprites"));
    }
    if is_compressed_audio(path) {
        return Err(origin.problem("the game plays only WAV files; export this as one"));
    }
    let is_recording = path.ends_with(".wav");
    if is_recording && !path.starts_with(AUDIO_FOLDER) {
        return Err(origin.problem("the folder audio belongs at the top of the mod"));
    }
    let (kind, most) = if is_recording { ("WAV file", MAX_WAV_BYTES) } else { ("file", MAX_FILE_BYTES) };
    let bytes = package.read(member, most + 1).map_err(|error| origin.problem(error))?;
    if bytes.len() as u64 > most {
        return Err(origin.problem(format!("a {kind} may be {} at most", megabytes(most))));
    }
    let file = File { path: path.clone(), shown_as: origin.file.clone(), layer: 0, bytes: bytes.into() };
    if file.path.ends_with(".ron") {
        file.check_encoding()?;
    }
    Ok(file)
}
