//! MessagePack that is unpacked only as deep as a migration looks.

use std::{collections::BTreeMap, io::Cursor};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::container::{MAX_DEPTH, decode};

/// One value. As a [`tree`](Self::tree) it takes many times the memory, too much for a large world's towns.
pub(super) struct Packed(pub(super) Vec<u8>);

pub(super) type Fields = BTreeMap<String, Packed>;

impl Packed {
    pub(super) fn tree(&self) -> Option<Value> {
        decode(&self.0).ok()
    }

    pub(super) fn fields(self) -> Option<Fields> {
        let mut rest = &self.0[..];
        let count = rmp::decode::read_map_len(&mut rest).ok()?;
        (0..count).map(|_| Some((decode(&next(&mut rest)?.0).ok()?, next(&mut rest)?))).collect()
    }

    pub(super) fn items(self) -> Option<Vec<Self>> {
        let mut rest = &self.0[..];
        let count = rmp::decode::read_array_len(&mut rest).ok()?;
        (0..count).map(|_| next(&mut rest)).collect()
    }

    pub(super) fn of(tree: &Value) -> Option<Self> {
        rmp_serde::to_vec(tree).ok().map(Self)
    }

    pub(super) fn of_fields(fields: Fields) -> Option<Self> {
        let mut bytes = Vec::new();
        rmp::encode::write_map_len(&mut bytes, fields.len().try_into().ok()?).ok()?;
        for (name, value) in fields {
            rmp::encode::write_str(&mut bytes, &name).ok()?;
            bytes.extend(value.0);
        }
        Some(Self(bytes))
    }

    pub(super) fn of_items(items: Vec<Self>) -> Option<Self> {
        let mut bytes = Vec::new();
        rmp::encode::write_array_len(&mut bytes, items.len().try_into().ok()?).ok()?;
        items.into_iter().for_each(|item| bytes.extend(item.0));
        Some(Self(bytes))
    }
}

/// Takes one value off the front.
fn next(rest: &mut &[u8]) -> Option<Packed> {
    let mut decoder = rmp_serde::Deserializer::new(Cursor::new(*rest));
    decoder.set_max_depth(MAX_DEPTH);
    IgnoredAny::deserialize(&mut decoder).ok()?;
    rest.split_off(..decoder.position() as usize).map(|value| Packed(value.to_vec()))
}
