//! The names from lower layers that most of this one uses.

pub(crate) use std::sync::Arc;

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_atlas::{Atlas, CityId, RouteKind, VillageId};
pub(crate) use burgage_content::{
    Content, Id, IdMap,
    schema::{
        Amount, Boon, BuildingKind, Calling, Good, GreatWork, Invention, NaturalResource, Need, Rank,
        Temperament, VillageKind,
    },
};
pub(crate) use burgage_grid::{Area, Cell, Coord, Seed, Tile};
pub(crate) use burgage_history::{
    Cast, Category, DAYS_PER_WEEK, DAYS_PER_YEAR, Date, EventKind, Grievance, History, WEEKS_PER_YEAR,
};
pub(crate) use burgage_language::Named;
pub(crate) use burgage_layout::{Building, BuildingId, Condition, SettlementId, Town};
pub(crate) use burgage_text::{counted, listed, number};
pub(crate) use serde::{Deserialize, Serialize};
