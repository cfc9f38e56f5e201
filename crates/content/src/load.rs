//! Reads tables in two passes: first every name, then the entries, which may refer to any name.

use std::sync::Arc;

use ron::{error::SpannedError, extensions::Extensions, value::RawValue};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{Entry, Files, Origin, Problem, Table, names::Names};

/// A table whose entries are named but not yet parsed.
pub(crate) struct Draft {
    pub(crate) names: Arc<Names>,
    sources: Vec<(Origin, String)>,
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

impl Draft {
    pub(crate) fn read<T: Entry>(files: &Files, problems: &mut Vec<Problem>) -> Self {
        let mut names = Names::default();
        let mut sources = Vec::new();
        for file in files.matching(T::TABLE, "ron") {
            let text = file.text();
            let top = Origin { file: file.shown_as.clone(), line: 1 };
            for entry in parse::<Vec<&RawValue>>(&text, &top, problems).unwrap_or_default() {
                let source = entry.trim().get_ron();
                let offset = source.as_ptr().addr() - text.as_ptr().addr();
                let origin = Origin { line: 1 + text[..offset].matches('\n').count(), ..top.clone() };
                let Some(Named { id }) = parse(source, &origin, problems) else { continue };
                match sources.get_mut(names.insert(&id)) {
                    Some(replaced) => *replaced = (origin, source.to_owned()),
                    None => sources.push((origin, source.to_owned())),
                }
            }
        }
        Self { names: Arc::new(names), sources }
    }

    pub(crate) fn parse<T: Entry>(self, problems: &mut Vec<Problem>) -> Table<T> {
        let entries =
            self.sources.iter().filter_map(|(origin, text)| parse(text, origin, problems)).collect();
        Table {
            entries,
            origins: self.sources.into_iter().map(|(origin, _)| origin).collect(),
            names: self.names,
        }
    }
}

/// Reads `rules/<name>.ron` from the last layer that has it.
pub(crate) fn rules<T: DeserializeOwned>(
    files: &Files,
    name: &str,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let file = *files.matching(&format!("rules/{name}"), "ron").last()?;
    parse(&file.text(), &Origin { file: file.shown_as.clone(), line: 1 }, problems)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str, start: &Origin, problems: &mut Vec<Problem>) -> Option<T> {
    let report = |error: SpannedError| {
        let origin = Origin { line: start.line + error.span.start.line - 1, ..start.clone() };
        problems.push(origin.problem(error.code));
    };
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(text)
        .map_err(report)
        .ok()
}
