//! The names from lower layers that most of this one uses.

pub(crate) use bevy_ecs::prelude::*;
pub(crate) use burgage_actors::{
    Detain, Dress, Figure, Keys, Lighting, Lights, Moment, NoiseKind, Noises, Pose, Position, Taken, ThingId,
    TileMap, can_reach, daylight, each, make_noise, tile_map,
};
pub(crate) use burgage_atlas::{CityId, DungeonId};
pub(crate) use burgage_chunk::PlaceId;
pub(crate) use burgage_content::{
    Content, Id,
    schema::{Attribute, Detail, Passage, Perk, Purpose, Sidekick},
};
pub(crate) use burgage_economy::{
    Catalog, Clock, Coffers, Economy, Market, ReadEconomy, SECONDS_PER_DAY, Today, edit, pass_seconds, town,
};
pub(crate) use burgage_grid::{Area, Coord, Dir, Floor, Seed, Spot, Tile};
pub(crate) use burgage_history::EventKind;
pub(crate) use burgage_layout::{Building, BuildingId};
pub(crate) use burgage_text::{counted, listed, number};
pub(crate) use serde::{Deserialize, Serialize};
