//! All the entries of one kind.

use std::{ops::Index, sync::Arc};

use serde::de::DeserializeOwned;

use crate::{Id, Origin, names::Names};

/// A kind of content that files list by id, and that a mod may add to or replace by id.
pub trait Entry: DeserializeOwned {
    /// The entries are in `<TABLE>.ron` and in every `.ron` file under `<TABLE>/`.
    const TABLE: &'static str;
    /// What a message calls one entry.
    const NOUN: &'static str;
}

#[derive(Debug)]
pub struct Table<T> {
    pub(crate) entries: Vec<T>,
    pub(crate) origins: Vec<Origin>,
    pub(crate) names: Arc<Names>,
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.ids().zip(&self.entries)
    }

    pub fn find(&self, name: &str) -> Option<Id<T>> {
        self.names.find(name).map(Id::new)
    }

    /// The entry with this name, or a message that offers the nearest one.
    pub fn require(&self, name: &str) -> Result<Id<T>, String>
    where
        T: Entry,
    {
        self.names.require(T::NOUN, name).map(Id::new)
    }

    /// Where an entry was written.
    pub fn origin(&self, id: Id<T>) -> &Origin {
        &self.origins[id.index()]
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}
