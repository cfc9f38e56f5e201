//! Reads tables in two passes: first every name, then the entries, which may refer to any name.

use std::sync::Arc;

use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    Entry, Files, Origin, Problem, Table,
    files::{ART_FOLDER, rules_path},
    limits::{MAX_ENTRIES, MAX_ID_CHARS},
    names::Names,
    no_such,
    parse::Source,
};

/// A table whose entries are named but not yet parsed.
pub(crate) struct Draft {
    pub(crate) names: Arc<Names>,
    sources: Vec<Source>,
}

impl Draft {
    pub(crate) fn read<T: Entry>(files: &Files, problems: &mut Vec<Problem>) -> Self {
        let mut entries = Layered::default();
        let known_problems = problems.len();
        for file in files.matching(T::TABLE, "ron") {
            for source in noted(file.items(), problems).into_iter().flatten() {
                if entries.names.len() > MAX_ENTRIES {
                    break;
                }
                noted(entries.add::<T>(source, file.layer), problems);
            }
        }
        if entries.sources.is_empty() && problems.len() == known_problems {
            let file = Origin::whole(format!("{}.ron", T::TABLE));
            problems.push(file.problem(format!("the game needs at least one {}", T::NOUN)));
        }
        entries.names.is_partial = problems.len() > known_problems;
        let sources = entries.sources.into_iter().map(|(_, source)| source).collect();
        Self { names: Arc::new(entries.names), sources }
    }

    pub(crate) fn parse<T: Entry>(self, problems: &mut Vec<Problem>) -> Table<T> {
        Table {
            entries: self.sources.iter().filter_map(|source| noted(source.parse(), problems)).collect(),
            origins: self.sources.into_iter().map(|source| source.origin).collect(),
            names: self.names,
        }
    }
}

/// The latest entry of each id, with its layer. A replacement keeps the place of what it replaces.
#[derive(Default)]
struct Layered {
    names: Names,
    sources: Vec<(usize, Source)>,
}

impl Layered {
    fn add<T: Entry>(&mut self, source: Source, layer: usize) -> Result<(), Problem> {
        let id = id_of::<T>(&source)?;
        let origin = source.origin.clone();
        match self.sources.get_mut(self.names.insert(&id)) {
            Some((earlier_layer, earlier)) if *earlier_layer == layer => {
                return Err(origin.problem(format!(
                    "the {} \"{id}\" is already at {}",
                    T::NOUN,
                    earlier.origin
                )));
            }
            Some(replaced) => *replaced = (layer, source),
            None => self.sources.push((layer, source)),
        }
        if self.names.len() > MAX_ENTRIES {
            return Err(origin.problem(format!("{} may have {MAX_ENTRIES} entries at most", T::TABLE)));
        }
        Ok(())
    }
}

fn id_of<T: Entry>(source: &Source) -> Result<String, Problem> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }

    let Named { id } = source.peek()?;
    if (1..=MAX_ID_CHARS).contains(&id.chars().count()) && id.trim() == id && !id.contains(char::is_control) {
        return Ok(id);
    }
    let message =
        format!("the id of a {} is 1 to {MAX_ID_CHARS} characters, with no space at either end", T::NOUN);
    Err(source.origin.problem(message))
}

/// Reads `rules/<name>.ron` from the last layer that has it.
pub(crate) fn rules<T: DeserializeOwned>(
    files: &Files,
    name: &str,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let path = rules_path(name);
    let file = files.latest(&path).ok_or_else(|| Origin::whole(&path).problem("this file is missing"));
    noted(file.and_then(|file| file.parse()), problems)
}

/// Reports files that nothing would read, since a misspelt name must not switch a file off unnoticed.
pub(crate) fn strays(files: &Files, tables: &[&str], rules: &[&str]) -> Vec<Problem> {
    let known: Vec<String> = tables
        .iter()
        .map(|table| format!("{table}.ron"))
        .chain(rules.iter().map(|name| rules_path(name)))
        .collect();
    files
        .iter()
        .filter(|file| !file.path.starts_with(ART_FOLDER) && !known.contains(&file.path))
        .filter(|file| !tables.iter().any(|table| file.matches(table, "ron")))
        .map(|file| {
            file.line(1).problem(no_such("content file", &file.path, known.iter().map(String::as_str)))
        })
        .collect()
}

fn noted<T>(result: Result<T, Problem>, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|problem| problems.push(problem)).ok()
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
        let mut problems = Vec::new();
        Draft::read::<Unlisted>(&Files::built_in(), &mut problems);
        rules::<Unlisted>(&Files::built_in(), "unicorns", &mut problems);
        assert_eq!(
            crate::Problems(problems).to_string(),
            "unicorns.ron: the game needs at least one unicorn\nrules/unicorns.ron: this file is missing"
        );
    }
}
