//! The names from lower layers that most of this one uses.

pub(crate) use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_actors::{Figure, Pose, ThingId};
pub(crate) use burgage_atlas::CityId;
pub(crate) use burgage_chunk::Sources;
pub(crate) use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Doing, Good, ROUND_HOURS, Subject},
};
pub(crate) use burgage_economy::{CityView, Clock, ReadEconomy, SECONDS_PER_DAY};
pub(crate) use burgage_grid::{Area, Coord, Dir, Floor, Grid, Seed, Spot, Tile};
pub(crate) use burgage_language::Name;
pub(crate) use burgage_layout::{Building, BuildingId, Part, Town, TownTile};
pub(crate) use burgage_text::{so_many, spelt};
pub(crate) use serde::{Deserialize, Serialize};
