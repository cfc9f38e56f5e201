//! The names of each table's entries, and the scope that lends them to serde.
//!
//! Resolving a name while it is parsed gives a dangling id its file and line, and lets a save hold names
//! while the game holds indices. Serde passes no context, so the names in use belong to the thread.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use crate::{Entry, no_such};

/// The names of one table, in order.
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

/// Lends the names of one table. A save does this for every id that it holds, so nothing is copied.
pub(crate) fn with<T: Entry, R>(work: impl FnOnce(&Names) -> R) -> Result<R, String> {
    IN_SCOPE
        .with_borrow(|directory| {
            directory.iter().find(|(table, _)| *table == T::TABLE).map(|(_, names)| work(names))
        })
        .ok_or_else(|| format!("a {} was named outside `Content::with_names`", T::NOUN))
}
