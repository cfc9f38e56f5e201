//! Typed references to content. They are indices in memory and names in every file.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Entry, names};

/// One entry of a [`Table`](crate::Table). The default is the table's first entry.
///
/// It is written and read by name, which works only inside [`Content::with_names`](crate::Content::with_names).
pub struct Id<T>(u16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16, PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// These are written out because a derive would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T: Entry> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        names::with::<T, _>(|names| serializer.serialize_str(names.name(self.index())))
            .map_err(ser::Error::custom)?
    }
}

impl<'de, T: Entry> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(ByName(PhantomData))
    }
}

struct ByName<T>(PhantomData<T>);

impl<T: Entry> de::Visitor<'_> for ByName<T> {
    type Value = Id<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the id of a {}", T::NOUN)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Id<T>, E> {
        let index = names::with::<T, _>(|names| match names.require(T::NOUN, name) {
            Err(_) if names.is_partial => Ok(0),
            found => found,
        });
        index.flatten().map(Id::new).map_err(E::custom)
    }
}
