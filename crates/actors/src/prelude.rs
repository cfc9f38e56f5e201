//! The names from lower layers that most of this one uses.

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_chunk::PlaceId;
pub(crate) use burgage_content::{Id, schema::Detail};
pub(crate) use burgage_grid::{Area, Coord, Dir, Spot, Tile};
pub(crate) use burgage_layout::Building;
pub(crate) use serde::{Deserialize, Serialize};
