//! Merges the built-in and modded versions of one entry or one rules file.

use std::collections::{BTreeMap, HashSet};

use crate::{
    Problem,
    source::{Record, Source},
};

/// The field of a change that holds what it adds to lists.
const ADD: &str = "add";

/// One layer's version of an entry or a rules file.
pub(crate) struct Version {
    pub(crate) layer: usize,
    pub(crate) source: Source,
    /// It takes the place of what came before. Otherwise it sets only the fields that it names.
    pub(crate) is_whole: bool,
    additions: Option<Source>,
}

impl Version {
    pub(crate) fn whole(layer: usize, source: Source) -> Self {
        Self { layer, source, is_whole: true, additions: None }
    }

    pub(crate) fn change(layer: usize, mut record: Record) -> Self {
        let additions = record.remove(ADD);
        Self { layer, source: record.into(), is_whole: false, additions }
    }
}

/// Takes the whole versions, of which there is at least one, and then the changes.
///
/// Additions come last, so that no mod undoes another's, whatever their order.
pub(crate) fn combine(versions: &[Version]) -> Result<Source, Problem> {
    let (wholes, changes) = versions.split_at(versions.partition_point(|version| version.is_whole));
    let sets = changes.iter().map(|change| (&change.source, Edit::Set));
    let additions = changes.iter().filter_map(|change| Some((change.additions.as_ref()?, Edit::Add)));
    let whole = wholes.last().expect("there is something to change").source.clone();
    sets.chain(additions).try_fold(whole, |old, (new, edit)| edit.apply(Some(&old), new))
}

#[derive(Clone, Copy)]
enum Edit {
    Set,
    Add,
}

impl Edit {
    fn apply(self, old: Option<&Source>, new: &Source) -> Result<Source, Problem> {
        // Records with different names are different enum variants, whose fields must not be merged.
        let are_alike = |(old, new): &(Record, Record)| {
            old.name == new.name || old.name.is_empty() || new.name.is_empty()
        };
        match (old.and_then(Source::record).zip(new.record()).filter(are_alike), self) {
            (Some((old, new)), _) => self.apply_to_fields(old, new).map(Source::from),
            // A change that only adds sets no field.
            (None, Self::Set) if new.compact() == "()" => Ok(old.unwrap_or(new).clone()),
            (None, Self::Set) => Ok(new.clone()),
            (None, Self::Add) => join_lists(old, new),
        }
    }

    fn apply_to_fields(self, mut old: Record, new: Record) -> Result<Record, Problem> {
        let mut given = BTreeMap::new();
        for (name, value) in new.fields {
            let (edited, origin) = (self.apply(old.get(&name), &value)?, value.origin());
            if given.insert(name.clone(), edited).is_some() {
                return Err(origin.problem(format!("the field \"{name}\" is given twice")));
            }
        }
        old.fields.retain(|(name, _)| !given.contains_key(name));
        old.fields.extend(given);
        Ok(old)
    }
}

/// An item that is there already is not added again, so a mod that is loaded twice counts once.
fn join_lists(old: Option<&Source>, new: &Source) -> Result<Source, Problem> {
    let misuse =
        |_| new.origin().problem(format!("only a list can be added to, as in {ADD}: (field: [item])"));
    let mut items = old.map_or(Ok(Vec::new()), Source::items).map_err(misuse)?;
    let known: HashSet<_> = items.iter().map(Source::compact).collect();
    items.extend(new.items().map_err(misuse)?.into_iter().filter(|item| !known.contains(&item.compact())));
    Ok(Source::list(items, new.origin()))
}
