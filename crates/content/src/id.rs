//! Typed references to content. They are indices in memory and names in every file.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{
    Entry, Table,
    names::{self, Names},
};

/// One entry of a [`Table`]. The default is the table's first entry.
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

/// A value for every entry of a table. Files hold it by name, and an entry they lack gets the default.
pub struct IdMap<T, V>(Vec<V>, PhantomData<fn() -> T>);

impl<T, V> IdMap<T, V> {
    pub fn from_fn(table: &Table<T>, value: impl FnMut(Id<T>) -> V) -> Self {
        Self(table.ids().map(value).collect(), PhantomData)
    }

    pub fn filled(table: &Table<T>, value: V) -> Self
    where
        V: Clone,
    {
        Self::from_fn(table, |_| value.clone())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &V)> {
        self.0.iter().enumerate().map(|(index, value)| (Id::new(index), value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id<T>, &mut V)> {
        self.0.iter_mut().enumerate().map(|(index, value)| (Id::new(index), value))
    }

    pub fn values(&self) -> &[V] {
        &self.0
    }
}

impl<T, V> Index<Id<T>> for IdMap<T, V> {
    type Output = V;

    #[inline]
    fn index(&self, id: Id<T>) -> &V {
        &self.0[id.index()]
    }
}

impl<T, V> IndexMut<Id<T>> for IdMap<T, V> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut V {
        &mut self.0[id.index()]
    }
}

impl<T, V: Clone> Clone for IdMap<T, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T, V: PartialEq> PartialEq for IdMap<T, V> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T, V: fmt::Debug> fmt::Debug for IdMap<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Entry, V: Serialize> Serialize for IdMap<T, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Entry, V: Deserialize<'de> + Default> Deserialize<'de> for IdMap<T, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut given = std::collections::BTreeMap::<Id<T>, V>::deserialize(deserializer)?;
        let count = names::with::<T, _>(Names::len).map_err(de::Error::custom)?;
        Ok(Self(
            (0..count).map(|index| given.remove(&Id::new(index)).unwrap_or_default()).collect(),
            PhantomData,
        ))
    }
}
