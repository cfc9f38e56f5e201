//! What the player can do with the map, in the preview and the game alike: move it, read it and pick from it.

mod hover;
mod labels;
mod overlay;
mod pointer;
mod regions;
mod selection;
mod tints;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use burgage_atlas::CityId;
use burgage_chunk::Sources;
use burgage_sim::CitySummary;
use burgage_worldgen::ChunkSources;
pub(crate) use hover::{state_of, translated};
pub(crate) use labels::Clutter;
pub(crate) use overlay::Overlay;
pub(crate) use pointer::{MovedByHand, Pointer};
pub(crate) use selection::{Selection, Visit, ring};

use crate::ui::Layer;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Census>()
        .configure_sets(
            EguiPrimaryContextPass,
            (Layer::Overlay, Layer::Marks).run_if(resource_exists::<ChunkSources>),
        )
        .add_plugins((
            pointer::plugin,
            selection::plugin,
            labels::plugin,
            hover::plugin,
            overlay::plugin,
            regions::plugin,
            tints::plugin,
        ));
}

/// The latest figures for each city of the world on show, by id. Empty until the towns are founded.
#[derive(Resource, Default, Deref)]
pub(crate) struct Census(pub(crate) Vec<CitySummary>);

impl Census {
    pub(crate) fn of(&self, city: CityId) -> Option<&CitySummary> {
        self.get(city.index())
    }

    pub(crate) fn largest(&self) -> CityId {
        self.iter().max_by_key(|city| city.population).map_or(CityId(0), |city| city.id)
    }

    pub(crate) fn name(&self, city: CityId) -> &str {
        self.of(city).map_or("", |summary| &summary.name)
    }
}

/// The world on show.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Shown<'w> {
    sources: Res<'w, ChunkSources>,
}

impl Shown<'_> {
    pub(crate) fn atlas(&self) -> &burgage_atlas::Atlas {
        self.fields.atlas()
    }

    /// The dungeon whose entrance is at a tile or beside it.
    pub(crate) fn mouth_at(&self, tile: burgage_grid::Tile) -> Option<burgage_atlas::DungeonId> {
        let near = burgage_grid::Area::around(tile, 1);
        self.fields.dungeons_in(near).find(|&id| near.contains(self.atlas().dungeon(id).entrance))
    }

    pub(crate) fn town(&self, city: CityId) -> Option<&std::sync::Arc<burgage_layout::Town>> {
        self.towns.get(city.index())
    }
}

impl std::ops::Deref for Shown<'_> {
    type Target = Sources;

    fn deref(&self) -> &Sources {
        &self.sources.0
    }
}
