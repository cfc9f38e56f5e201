//! The files that content loads from: those embedded in the program, then each mod's.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

#[derive(Clone, Debug)]
pub struct File {
    /// The path inside its layer, in lower case and with forward slashes.
    pub path: String,
    /// The path as a message shows it.
    pub shown_as: String,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }
}

/// Every file of every layer. A later file overrides an earlier one.
#[derive(Clone, Debug)]
pub struct Files(Vec<File>);

impl Files {
    pub fn built_in() -> Self {
        let mut files = Vec::new();
        let mut folders = vec![&EMBEDDED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| {
                let path = file.path().to_string_lossy().replace('\\', "/");
                File { shown_as: path.clone(), path, bytes: file.contents().into() }
            }));
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self(files)
    }

    /// `<name>.<extension>` and every such file under `<name>/`, earliest layer first.
    pub fn matching<'a>(&'a self, name: &str, extension: &str) -> Vec<&'a File> {
        let is_match = |file: &&File| {
            let stem = file.path.strip_suffix(extension).and_then(|rest| rest.strip_suffix('.'));
            stem.and_then(|stem| stem.strip_prefix(name))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.0.iter().filter(is_match).collect()
    }
}
