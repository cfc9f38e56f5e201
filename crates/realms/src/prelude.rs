//! The names that most of this layer uses.

pub(crate) use std::collections::{BTreeMap, BTreeSet};

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_atlas::{Atlas, CityId};
pub(crate) use burgage_content::{Content, Id, schema::Leaning};
pub(crate) use burgage_economy::{ReadEconomy, Towns};
pub(crate) use burgage_grid::{Coord, Tile};
pub(crate) use burgage_history::{
    AffairKind as Kind, Cast, Category, DAYS_PER_YEAR, Event, EventId, EventKind, FaithId, Form, History,
    HouseId, Lifetime, Motive, NotableId, Office, Page, RealmId, WarId, Wording,
};
pub(crate) use serde::{Deserialize, Serialize};

pub(crate) use crate::scribe::{MONTH, Note, Scribe};
