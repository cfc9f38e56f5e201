//! The names from other crates that much of this one uses.

pub(crate) use std::collections::{BTreeMap, BTreeSet};

pub(crate) use bevy_ecs::world::World;
pub(crate) use burgage_atlas::{Atlas, CityId, DungeonId, DungeonSite, RouteKind};
pub(crate) use burgage_chunk::{Chunk, PlaceId, Sources};
pub(crate) use burgage_content::{
    Content,
    schema::{Nature, Season},
};
pub(crate) use burgage_detail::{Interior, Node};
pub(crate) use burgage_grid::{Area, Cell, Coord, Floor, Grid, Spot, Tile, Vec2};
pub(crate) use burgage_layout::Building;
pub(crate) use burgage_paint::{Art, PIECE_PIXELS, Roofs, View};
pub(crate) use burgage_save::Game;
pub(crate) use burgage_sim::{Book, CityReport, Date, Event, History, NotableId, Page, ReadEconomy, RealmId};
pub(crate) use burgage_text::tally;
pub(crate) use image::{RgbaImage, imageops};
pub(crate) use serde::Serialize;
