use std::{ops::Index, sync::Arc};

use crate::{Entry, Id, Origin, names::Names};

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

    pub fn origin(&self, id: Id<T>) -> &Origin {
        &self.origins[id.index()]
    }

    /// Each entry, with where it was written.
    pub(crate) fn with_origins(&self) -> impl Iterator<Item = (&Origin, &T)> {
        self.origins.iter().zip(&self.entries)
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}
