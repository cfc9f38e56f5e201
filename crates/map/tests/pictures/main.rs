//! Properties of the map and its labels.
#![allow(clippy::disallowed_methods, reason = "no picture feeds back into a game")]

mod labels;
mod regions;
mod windows;

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use burgage_atlas::{Atlas, CityId, Fields, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::Content;
use burgage_grid::{Tile, Vec2};
use burgage_layout::Town;
use burgage_map::{MapSources, Window};
use image::Rgba;

/// Small worlds, each with a town on its first site.
static WORLDS: LazyLock<Vec<Sources>> = LazyLock::new(|| ["ash", "elm", "yew"].map(world).into());

fn generate(seed: &str, after_stage: impl FnMut(&Atlas) -> ControlFlow<()>) -> Atlas {
    let settings = WorldSettings { width: 112, height: 96, cities: 16, ..WorldSettings::new(seed) };
    burgage_worldgen::generate(&settings, &Content::built_in(), after_stage).unwrap()
}

fn world(seed: &str) -> Sources {
    let content = Content::built_in();
    let fields = Arc::new(Fields::new(Arc::new(generate(seed, |_| ControlFlow::Continue(())))));
    let mut town = Town::plan(&survey(&fields, &content, CityId(0)), &content);
    for kind in content.buildings.ids().cycle().take(80) {
        if let Some(building) = town.begin(&content, kind, 0) {
            town.set_progress(building, 100, 1);
        }
    }
    Sources::new(content, fields, vec![Arc::new(town)])
}

fn map_sources(Sources { content, fields, towns, .. }: &Sources) -> MapSources<'_> {
    MapSources { content, fields, towns }
}
