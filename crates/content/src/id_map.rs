use std::{
    collections::BTreeMap,
    fmt,
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Entry, Id, Table,
    names::{self, Names},
};

/// A value for every entry of a table, serialised by name. An entry that a file lacks gets the default.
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
        let mut given = BTreeMap::<Id<T>, V>::deserialize(deserializer)?;
        let count = names::with::<T, _>(Names::len).map_err(de::Error::custom)?;
        let values = (0..count).map(|index| given.remove(&Id::new(index)).unwrap_or_default());
        Ok(Self(values.collect(), PhantomData))
    }
}
