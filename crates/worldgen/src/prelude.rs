//! The names from other crates that most of this one uses.

pub(crate) use std::sync::Arc;

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_atlas::{Atlas, CityId, CitySite, LandmassKind, Surface};
pub(crate) use burgage_content::{Content, Id};
pub(crate) use burgage_grid::{Area, Cell, Coord, Dir, Grid, Seed, Vec2};
