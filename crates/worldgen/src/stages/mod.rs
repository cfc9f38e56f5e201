//! The systems of each world stage, and the resources that they share.

pub(crate) mod cities;
mod climate;
pub(crate) mod cultures;
mod dungeons;
mod landmasses;
mod relief;
mod rivers;
pub(crate) mod routes;
pub(crate) mod survey;

use bevy_ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use burgage_atlas::Stage;
use burgage_content::schema::WorldType;

use crate::prelude::*;

/// The atlas while the stages are filling it.
#[derive(Resource)]
pub(crate) struct AtlasDraft(pub(crate) Atlas);

#[derive(Resource)]
pub(crate) struct Recipe {
    pub(crate) content: Arc<Content>,
    pub(crate) world_type: Id<WorldType>,
}

pub(crate) fn systems(stage: Stage) -> ScheduleConfigs<ScheduleSystem> {
    match stage {
        Stage::Relief => (relief::raise_land, relief::erode_land, relief::scoop_basins).chain(),
        Stage::Climate => (climate::bring_weather, climate::grow_biomes, climate::strew_deposits).chain(),
        Stage::Rivers => (rivers::fill_lakes, rivers::run_rivers, rivers::water_valleys).chain(),
        Stage::Landmasses => (landmasses::chart_landmasses, landmasses::chart_seas).chain(),
        Stage::Cities => (survey::survey_land, cities::place_cities).chain(),
        Stage::Cultures => (cultures::spread_cultures, cultures::name_places).chain(),
        Stage::Routes => (routes::lay_routes, dungeons::place_dungeons).chain(),
    }
}

/// The side of a square map with as many cells.
fn mean_side(cells: Area<Cell>) -> f32 {
    (cells.len() as f32).sqrt()
}

/// How large landforms are, against 1 on the default map. A larger map has larger ones, and more of them.
fn landform_scale(cells: Area<Cell>) -> f32 {
    (mean_side(cells) / 256.0).sqrt()
}
