//! The systems of each world stage, and the resources that they share.

pub(crate) mod cities;
pub(crate) mod climate;
pub(crate) mod cultures;
mod dungeons;
mod features;
mod landmasses;
mod painting;
mod relief;
mod rivers;
pub(crate) mod routes;
pub(crate) mod survey;

use bevy_ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use burgage_atlas::{Places, Stage};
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

/// The towns and names to keep wherever they still can be.
#[derive(Resource)]
pub(crate) struct Kept(pub(crate) Arc<Places>);

/// The cells of small enclosed waters that a player drew. They count as land until the lakes are filled.
#[derive(Resource)]
pub(crate) struct DugLakes(Vec<Cell>);

/// For each city, its place among the kept towns, if it is one.
#[derive(Resource)]
pub(crate) struct Origins(Vec<Option<usize>>);

pub(crate) fn systems(stage: Stage) -> ScheduleConfigs<ScheduleSystem> {
    match stage {
        Stage::Relief => (relief::raise_land, relief::erode_land, relief::scoop_basins).chain(),
        Stage::Climate => {
            (climate::bring_weather, painting::paint_rain, climate::grow_biomes, climate::strew_deposits)
                .chain()
        }
        Stage::Rivers => {
            (rivers::fill_lakes, rivers::run_rivers, rivers::water_valleys, painting::paint_woods_and_ore)
                .chain()
        }
        Stage::Landmasses => {
            (landmasses::chart_landmasses, landmasses::chart_seas, features::chart_features).chain()
        }
        Stage::Cities => (survey::survey_land, cities::place_cities).chain(),
        Stage::Cultures => {
            (cultures::spread_cultures, cultures::inherit_names, cultures::name_places).chain()
        }
        Stage::Routes => {
            (routes::lay_routes, dungeons::place_dungeons, cultures::inherit_dungeon_names).chain()
        }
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
