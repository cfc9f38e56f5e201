//! The names of each table's entries, and a thread-local that makes them available to serde.
//!
//! Resolving a name while it is parsed gives an unknown id its file and line, and lets a save hold names
//! while the game holds indices. Serde passes no context, hence the thread-local.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use crate::{Entry, no_such};

#[derive(Debug, Default)]
pub(crate) struct Names {
    in_order: Vec<String>,
    indices: HashMap<String, usize>,
    /// Some entries could not be read, so an unknown name may be theirs and is not worth reporting.
    pub(crate) is_partial: bool,
}

impl Names {
    /// Gives a name its index, which is a new one unless the name is known.
    pub(crate) fn insert(&mut self, name: &str) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.in_order.push(name.to_owned());
            self.in_order.len() - 1
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.in_order.len()
    }

    pub(crate) fn name(&self, index: usize) -> &str {
        &self.in_order[index]
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The index of a name, or a message that offers the nearest one.
    pub(crate) fn require(&self, noun: &str, name: &str) -> Result<usize, String> {
        self.find(name).ok_or_else(|| no_such(noun, name, self.in_order.iter().map(String::as_str)))
    }
}

/// The names of every table, with its [`Entry::TABLE`].
pub(crate) type Directory = Arc<[(&'static str, Arc<Names>)]>;

thread_local! {
    static IN_SCOPE: RefCell<Directory> = RefCell::default();
}

pub(crate) fn scoped<R>(directory: &Directory, work: impl FnOnce() -> R) -> R {
    let outer = IN_SCOPE.replace(directory.clone());
    let result = work();
    IN_SCOPE.set(outer);
    result
}

/// Runs `work` on the names of one table. It copies nothing, as a save calls it for every id.
pub(crate) fn with<T: Entry, R>(work: impl FnOnce(&Names) -> R) -> Result<R, String> {
    IN_SCOPE.with_borrow(|directory| match directory.iter().find(|(table, _)| *table == T::TABLE) {
        Some((_, names)) => Ok(work(names)),
        None => Err(format!("a {} was named outside `Content::with_names`", T::NOUN)),
    })
}
