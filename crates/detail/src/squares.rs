//! The tiles of an interior, stored only for the cells and floors that it touches.

use std::collections::BTreeMap;

use burgage_grid::{Cell, Local};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{NodeId, prelude::*};

/// One tile of a place. On the ground floor, a `None` leaves the town's tile as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Square {
    pub ground: Option<Id<TileKind>>,
    /// A wall, door or stairs.
    pub object: Option<Id<TileKind>>,
    pub region: NodeId,
    pub thing: Option<NodeId>,
}

/// Each chunk is sorted by position. It is serialised as a list of spots and squares.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Squares(BTreeMap<(Floor, Cell), Vec<((u8, u8), Square)>>);

/// A spot's chunk, and its row and column there.
fn address(spot: Spot) -> ((Floor, Cell), (u8, u8)) {
    let local = spot.tile.local();
    ((spot.floor, spot.tile.cell()), (local.y as u8, local.x as u8))
}

impl Squares {
    pub(crate) fn get(&self, spot: Spot) -> Option<Square> {
        let (chunk, position) = address(spot);
        let chunk = self.0.get(&chunk)?;
        chunk.binary_search_by_key(&position, |entry| entry.0).ok().map(|index| chunk[index].1)
    }

    pub(crate) fn insert(&mut self, spot: Spot, square: Square) {
        let (chunk, position) = address(spot);
        let chunk = self.0.entry(chunk).or_default();
        match chunk.binary_search_by_key(&position, |entry| entry.0) {
            Ok(index) => chunk[index].1 = square,
            Err(index) => chunk.insert(index, (position, square)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Spot, Square)> {
        self.0.iter().flat_map(|(&(floor, cell), chunk)| {
            let spot = move |(y, x): (u8, u8)| cell.tile(Local::new(x.into(), y.into())).on(floor);
            chunk.iter().map(move |&(position, square)| (spot(position), square))
        })
    }

    /// From the lowest floor up.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (Floor, Cell)> {
        self.0.keys().copied()
    }
}

impl FromIterator<(Spot, Square)> for Squares {
    fn from_iter<I: IntoIterator<Item = (Spot, Square)>>(entries: I) -> Self {
        let mut squares = Self::default();
        entries.into_iter().for_each(|(spot, square)| squares.insert(spot, square));
        squares
    }
}

impl Serialize for Squares {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Squares {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(Spot, Square)>::deserialize(deserializer).map(Self::from_iter)
    }
}
