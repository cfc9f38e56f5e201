//! Lists and reads the files of a folder or a zip.

use std::{
    fs,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::{Origin, Problem, limits::MAX_MOD_FILES};

pub(crate) struct Package {
    root: PathBuf,
    zip: Option<ZipArchive<BufReader<fs::File>>>,
    pub(crate) bytes_read: u64,
}

pub(crate) struct Member {
    /// Inside the package, with forward slashes.
    pub(crate) path: String,
    pub(crate) origin: Origin,
    on_disk: PathBuf,
    /// Its place in the zip, if it is in one.
    index: usize,
}

impl Package {
    pub(crate) fn open(path: &Path) -> Result<Self, Problem> {
        let whole = Origin::whole(path.display());
        let unreadable = |error| whole.problem(format!("this mod cannot be read: {error}"));
        let metadata = fs::metadata(path).map_err(unreadable)?;
        let zip = if metadata.is_dir() {
            None
        } else if metadata.is_file() && is_zip(path) {
            let archive = ZipArchive::new(BufReader::new(fs::File::open(path).map_err(unreadable)?));
            Some(archive.map_err(|_| whole.problem("this zip is damaged or cut short"))?)
        } else {
            return Err(whole.problem("a mod is a folder or a .zip, and this is neither"));
        };
        Ok(Self { root: path.to_owned(), zip, bytes_read: 0 })
    }

    /// The files whose paths are `wanted`, less hidden ones and what archivers leave behind.
    pub(crate) fn members(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<Member>, Problem> {
        let (root, whole) = (&self.root, Origin::whole(self.root.display()));
        let too_many = || whole.problem(format!("a mod may hold {MAX_MOD_FILES} files at most"));
        let inner =
            |file: &Path| file.strip_prefix(root).unwrap_or(file).to_string_lossy().replace('\\', "/");
        let member = |index, on_disk: PathBuf| Member {
            path: inner(&on_disk),
            origin: Origin::whole(on_disk.display()),
            on_disk,
            index,
        };
        let mut members = Vec::new();
        if let Some(zip) = &self.zip {
            if zip.len() > MAX_MOD_FILES {
                return Err(too_many());
            }
            for (index, name) in zip.file_names().enumerate() {
                let name = name.map_err(|error| whole.problem(error))?.replace('\\', "/");
                let path = name.trim_start_matches("./").trim_start_matches('/');
                if !path.split('/').any(is_hidden) && wanted(path) {
                    members.push(member(index, root.join(path)));
                }
            }
            return Ok(members);
        }
        // A broken link, such as an editor's lock file, is an error only if it would have been read.
        let matters =
            |path: &Path| path == root || !has_hidden_name(path) && (path.is_dir() || wanted(&inner(path)));
        for (index, entry) in walk(root, usize::MAX).enumerate() {
            match entry {
                _ if index == MAX_MOD_FILES => return Err(too_many()),
                Ok(entry) if entry.file_type().is_file() && wanted(&inner(entry.path())) => {
                    members.push(member(index, entry.into_path()));
                }
                Err(error) if error.path().is_none_or(matters) => return Err(whole.problem(error)),
                _ => {}
            }
        }
        Ok(members)
    }

    /// Stops after so many bytes, whatever size a zip claims.
    pub(crate) fn read(&mut self, member: &Member, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = match &mut self.zip {
            Some(zip) => zip.by_index(member.index)?.take(most).read_to_end(&mut bytes),
            None => fs::File::open(&member.on_disk)?.take(most).read_to_end(&mut bytes),
        };
        self.bytes_read += bytes.len() as u64;
        read.map(|_| bytes)
    }
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Everything in a folder that is not hidden.
pub(crate) fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    entries.into_iter().filter_entry(|entry| !has_hidden_name(entry.path()))
}

fn has_hidden_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_hidden(&name.to_string_lossy()))
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
