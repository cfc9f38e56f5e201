use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};

use crate::{Origin, Problem};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

/// The paint crate reads and checks the files under this folder.
pub(crate) const ART_FOLDER: &str = "art/";
/// The sound crate reads and checks the files under this folder.
pub const AUDIO_FOLDER: &str = "audio/";

/// Whether a path is of art or audio, which change no rule.
pub(crate) fn is_media(path: &str) -> bool {
    path.starts_with(ART_FOLDER) || path.starts_with(AUDIO_FOLDER)
}

#[derive(Clone, Debug)]
pub struct File {
    /// The path inside its layer, in lower case and with forward slashes.
    pub path: String,
    /// The path as a message shows it.
    pub shown_as: String,
    /// 0 for the built-in content, then one more for each mod.
    pub layer: usize,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// The text, whatever its byte-order mark and line endings.
    pub fn text(&self) -> Cow<'_, str> {
        let text = encoding_rs::UTF_8.decode(&self.bytes).0;
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
    }

    /// A line of this file, counted from 1.
    pub fn line(&self, line: usize) -> Origin {
        Origin { file: self.shown_as.clone(), line }
    }

    /// Refuses text in an encoding that would otherwise be misread silently.
    pub(crate) fn check_encoding(&self) -> Result<(), Problem> {
        let misread = self.text().lines().position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0']));
        let message = "this is not Unicode text; save the file as UTF-8";
        misread.map_or(Ok(()), |index| Err(self.line(index + 1).problem(message)))
    }

    /// Whether this is `<name>.<extension>`, or such a file under `<name>/`.
    pub fn matches(&self, name: &str, extension: &str) -> bool {
        let stem = self.path.strip_suffix(extension).and_then(|rest| rest.strip_suffix('.'));
        stem.and_then(|stem| stem.strip_prefix(name))
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

/// Every file of every layer. A later file overrides an earlier one. The default has no files at all.
#[derive(Clone, Debug, Default)]
pub struct Files {
    files: Vec<File>,
    mods: Vec<String>,
    /// Where each of the mods was read from.
    mod_paths: Vec<PathBuf>,
}

impl Files {
    pub fn built_in() -> Self {
        let mut files = Vec::new();
        let mut folders = vec![&EMBEDDED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| {
                let path = file.path().to_string_lossy().replace('\\', "/");
                File { shown_as: path.clone(), path, layer: 0, bytes: file.contents().into() }
            }));
        }
        // A file manager may have left its own files in the checkout that this was built from.
        files.retain(|file| file.path.ends_with(".ron") || file.path.ends_with(".png"));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { files, ..Self::default() }
    }

    pub(crate) fn with_layer(mut self, name: String, path: &Path, files: Vec<File>) -> Self {
        self.mods.push(name);
        self.mod_paths.push(path.to_owned());
        self.files.extend(files.into_iter().map(|file| File { layer: self.mods.len(), ..file }));
        self
    }

    pub fn mods(&self) -> &[String] {
        &self.mods
    }

    pub fn mod_paths(&self) -> &[PathBuf] {
        &self.mod_paths
    }

    /// The mods that change more than art and audio, and so the ones that a saved game needs.
    pub fn rule_changing_mods(&self) -> Vec<String> {
        let is_copy = |file: &File| {
            self.iter()
                .any(|other| other.layer == 0 && other.path == file.path && other.text() == file.text())
        };
        let mut names = Vec::new();
        for (layer, name) in (1..).zip(&self.mods) {
            let mut rules = self.iter().filter(|file| file.layer == layer && !is_media(&file.path));
            // A copy of a built-in file changes nothing, unless it undoes an earlier mod.
            if rules.any(|file| !names.is_empty() || !is_copy(file)) {
                names.push(name.clone());
            }
        }
        names
    }

    /// Every file, earliest layer first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &File> {
        self.files.iter()
    }

    /// `<name>.<extension>` and every such file under `<name>/`, earliest layer first.
    pub(crate) fn matching<'a>(&'a self, name: &str, extension: &str) -> Vec<&'a File> {
        self.iter().filter(|file| file.matches(name, extension)).collect()
    }

    /// The file at this path in the last layer that has one.
    pub fn latest(&self, path: &str) -> Option<&File> {
        self.at(path).next_back()
    }

    /// The file at this path in each layer that has one, earliest first.
    pub(crate) fn at<'a>(&'a self, path: &str) -> impl DoubleEndedIterator<Item = &'a File> {
        self.iter().filter(move |file| file.path == path)
    }

    pub(crate) fn rule_origin(&self, name: &str, field: &str) -> Origin {
        let (path, label) = (rules_path(name), format!("{field}:"));
        let has_label = |line: &str| {
            let code = line.split("//").next().unwrap_or(line);
            code.split([' ', '\t', '(', ',']).any(|word| word.starts_with(&label))
        };
        let labelled = |file: &File| Some(file.line(file.text().lines().position(has_label)? + 1));
        let origin = self.at(&path).rev().find_map(labelled);
        origin.or_else(|| Some(self.latest(&path)?.line(1))).unwrap_or_else(|| Origin::whole(&path))
    }
}

pub(crate) fn rules_path(name: &str) -> String {
    format!("rules/{name}.ron")
}
