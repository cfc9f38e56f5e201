//! Stores a map as a list of pairs, with `#[serde(with = "burgage_grid::pairs")]`.
//!
//! Migrations edit a save as a JSON tree, in which a spot or a number cannot be a key.

use std::{borrow::Borrow, collections::BTreeMap};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<K: Serialize, V: Serialize, S: Serializer>(
    map: &impl Borrow<BTreeMap<K, V>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(map.borrow())
}

pub fn deserialize<'de, M, K, V, D>(deserializer: D) -> Result<M, D::Error>
where
    M: Borrow<BTreeMap<K, V>> + From<BTreeMap<K, V>>,
    K: Deserialize<'de> + Ord,
    V: Deserialize<'de>,
    D: Deserializer<'de>,
{
    Vec::<(K, V)>::deserialize(deserializer).map(|pairs| BTreeMap::from_iter(pairs).into())
}
