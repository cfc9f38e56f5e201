//! Bevy's prelude, egui, and the items of other crates that many files use. It names no module of the app.

pub(crate) use bevy::{
    ecs::system::SystemParam,
    image::ImageSampler,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};
pub(crate) use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, RichText},
};
pub(crate) use burgage_atlas::{CityId, Stage};
pub(crate) use burgage_chunk::Sources;
pub(crate) use burgage_content::Content;
pub(crate) use burgage_grid::{Area, Cell, Coord, Dir, Floor, Spot, Tile};
pub(crate) use burgage_sim::{Action, Character, Clock, Date, ThingId, Ware};
pub(crate) use burgage_text::{capitalised, number};
pub(crate) use burgage_worldgen::ChunkSources;
pub(crate) use image::RgbaImage;
