//! Reads tables in two passes: first every name, then the entries, which may refer to any name.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    Entry, File, Files, Origin, Problem, Table,
    change::{self, Version},
    clash::{self, Clash},
    files::{is_media, rules_path},
    limits::{MAX_ENTRIES, MAX_ID_CHARS},
    names::Names,
    no_such, released_rules,
    source::Source,
};

/// The problems and clashes found by a load. Only problems make it fail.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) problems: Vec<Problem>,
    pub(crate) clashes: Vec<Clash>,
}

impl Findings {
    fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }
}

/// The result of one table's work on some thread, with its findings, so that those come out in a fixed order.
pub(crate) struct Noted<T>(Option<T>, Findings);

impl<T> Default for Noted<T> {
    fn default() -> Self {
        Self(None, Findings::default())
    }
}

impl<T> Noted<T> {
    pub(crate) fn run(&mut self, work: impl FnOnce(&mut Findings) -> T) {
        self.0 = Some(work(&mut self.1));
    }

    pub(crate) fn report(self, findings: &mut Findings) -> T {
        findings.problems.extend(self.1.problems);
        findings.clashes.extend(self.1.clashes);
        self.0.expect("the work has been run")
    }
}

/// Runs jobs on this thread and one more. Rayon's threads will not do, as they may all be waiting for this content.
///
/// Each is named for the files that it reads. The largest go first, so that both threads finish together.
pub(crate) fn share_out(files: &Files, mut jobs: Vec<(&str, Box<dyn FnOnce() + Send + '_>)>) {
    let size = |name| files.matching(name, "ron").iter().map(|file| file.bytes.len()).sum::<usize>();
    jobs.sort_by_cached_key(|&(name, _)| std::cmp::Reverse(size(name)));
    let queue = Mutex::new(jobs.into_iter().map(|(_, job)| job));
    let work = || std::iter::from_fn(|| queue.lock().ok()?.next()).for_each(|job| job());
    thread::scope(|scope| {
        scope.spawn(work);
        work();
    });
}

pub(crate) struct UnparsedTable {
    pub(crate) names: Arc<Names>,
    /// Each with where it was last written or changed.
    entries: Vec<(Origin, Result<Source, Problem>)>,
}

impl UnparsedTable {
    pub(crate) fn read<T: Entry>(files: &Files, findings: &mut Findings) -> Self {
        let mut layered = Layered::default();
        let known_problems = findings.problems.len();
        for file in files.matching(T::TABLE, "ron") {
            for source in findings.note(file.source().items()).into_iter().flatten() {
                if layered.names.len() > MAX_ENTRIES {
                    break;
                }
                findings.note(layered.add::<T>(source, file.layer));
            }
        }
        if layered.entries.is_empty() && findings.problems.len() == known_problems {
            let file = Origin::whole(format!("{}.ron", T::TABLE));
            findings.problems.push(file.problem(format!("the game needs at least one {}", T::NOUN)));
        }
        layered.names.is_partial = findings.problems.len() > known_problems;
        for (id, change) in std::mem::take(&mut layered.changes) {
            findings.note(layered.add_change::<T>(&id, change));
        }

        let Layered { names, entries, .. } = layered;
        let entries = entries.iter().enumerate().map(|(index, versions)| {
            let subject = format!("the {} \"{}\"", T::NOUN, names.name(index));
            findings.clashes.extend(clash::among(versions, &subject, files));
            (versions[versions.len() - 1].source.origin(), change::combine(versions))
        });
        Self { entries: entries.collect(), names: Arc::new(names) }
    }

    pub(crate) fn parse<T: Entry>(self, findings: &mut Findings) -> Table<T> {
        let (origins, sources): (Vec<_>, Vec<_>) = self.entries.into_iter().unzip();
        let entries =
            sources.into_iter().filter_map(|source| findings.note(source.and_then(|it| it.parse())));
        Table { entries: entries.collect(), origins, names: self.names }
    }
}

/// Every version of each id. A replacement keeps the place of what it replaces.
#[derive(Default)]
struct Layered {
    names: Names,
    entries: Vec<Vec<Version>>,
    /// Applied after the whole entries of every layer.
    changes: Vec<(String, Version)>,
}

impl Layered {
    fn add<T: Entry>(&mut self, source: Source, layer: usize) -> Result<(), Problem> {
        #[derive(Deserialize)]
        struct Named {
            id: Option<String>,
            change: Option<String>,
        }

        match source.peek()? {
            Named { id: Some(id), .. } => self.add_whole::<T>(&id, Version::whole(layer, source)),
            Named { change: Some(id), .. } => {
                let mut record = source.record().ok_or_else(|| source.origin().problem("expected fields"))?;
                record.remove("change");
                self.changes.push((id, Version::change(layer, record)));
                Ok(())
            }
            _ => Err(source.origin().problem("the field \"id\" is missing")),
        }
    }

    fn add_whole<T: Entry>(&mut self, id: &str, version: Version) -> Result<(), Problem> {
        let origin = version.source.origin();
        let fits = (1..=MAX_ID_CHARS).contains(&id.chars().count());
        if !fits || id.trim() != id || id.contains(char::is_control) {
            let rule = format!("1 to {MAX_ID_CHARS} characters, with no space at either end");
            return Err(origin.problem(format!("the id of a {} is {rule}", T::NOUN)));
        }
        let index = self.names.insert(id);
        self.entries.resize_with(self.names.len(), Vec::new);
        self.push::<T>(index, version)?;
        if self.names.len() > MAX_ENTRIES {
            return Err(origin.problem(format!("{} may have {MAX_ENTRIES} entries at most", T::TABLE)));
        }
        Ok(())
    }

    fn add_change<T: Entry>(&mut self, id: &str, change: Version) -> Result<(), Problem> {
        match self.names.require(T::NOUN, id) {
            Ok(index) => self.push::<T>(index, change),
            Err(_) if self.names.is_partial => Ok(()),
            Err(message) => Err(change.source.origin().problem(message)),
        }
    }

    fn push<T: Entry>(&mut self, index: usize, version: Version) -> Result<(), Problem> {
        let versions = &mut self.entries[index];
        let is_twin = |it: &&Version| (it.layer, it.is_whole) == (version.layer, version.is_whole);
        if let Some(twin) = versions.last().filter(is_twin) {
            let (id, origin, earlier) =
                (self.names.name(index), version.source.origin(), twin.source.origin());
            return Err(origin.problem(format!("the {} \"{id}\" is already at {earlier}", T::NOUN)));
        }
        versions.push(version);
        Ok(())
    }
}

/// Reads `rules/<name>.ron`, with the fields that each mod's file of that name sets.
pub(crate) fn rules<T: DeserializeOwned>(files: &Files, name: &str, findings: &mut Findings) -> Option<T> {
    let path = rules_path(name);
    let source = match files.at(&path).collect::<Vec<_>>()[..] {
        [] => Err(Origin::whole(&path).problem("this file is missing")),
        [only] => Ok(only.source()),
        [first, ref later @ ..] => layer_rules(name, first, later).map(|(source, versions)| {
            findings.clashes.extend(clash::among(&versions, &path, files));
            source
        }),
    };
    findings.note(source.and_then(|source| source.parse()))
}

fn layer_rules(name: &str, first: &File, later: &[&File]) -> Result<(Source, Vec<Version>), Problem> {
    let (mut text, whole) = first.source().split_preface()?;
    let mut versions = vec![Version::whole(first.layer, whole)];
    for file in later {
        let (preface, value) = file.source().split_preface()?;
        let no_rules = || value.origin().problem("expected one rule or more, as in (field: value)");
        let mut rules = value.record().ok_or_else(no_rules)?;
        released_rules::upgrade(name, &mut rules);
        versions.push(Version::change(file.layer, rules));
        text = preface;
    }
    text.extend([change::combine(&versions)?]);
    Ok((text, versions))
}

/// Reports files that nothing would read, since a misspelt name must not switch a file off unnoticed.
pub(crate) fn strays(files: &Files, tables: &[&str], rules: &[&str]) -> Vec<Problem> {
    let table_paths = tables.iter().map(|table| format!("{table}.ron"));
    let known: Vec<String> = table_paths.chain(rules.iter().map(|name| rules_path(name))).collect();
    let is_read = |file: &File| known.contains(&file.path) || tables.iter().any(|it| file.matches(it, "ron"));
    let unread = files.iter().filter(|file| !is_media(&file.path) && !is_read(file));
    let message = |file: &File| no_such("content file", &file.path, known.iter().map(String::as_str));
    unread.map(|file| file.line(1).problem(message(file))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Unlisted;

    impl Entry for Unlisted {
        const TABLE: &'static str = "unicorns";
        const NOUN: &'static str = "unicorn";
    }

    // Mods cannot remove entries, so only a table or rule file that the built-in content lacks shows this.
    #[test]
    fn an_empty_table_and_absent_rules_are_reported() {
        let mut findings = Findings::default();
        UnparsedTable::read::<Unlisted>(&Files::built_in(), &mut findings);
        rules::<Unlisted>(&Files::built_in(), "unicorns", &mut findings);
        assert_eq!(
            crate::Problems(findings.problems).to_string(),
            "unicorns.ron: the game needs at least one unicorn\nrules/unicorns.ron: this file is missing"
        );
    }
}
