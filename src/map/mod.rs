//! Interaction with the map, in both the preview and the game: panning, selection, labels and overlays.

mod labels;
mod margin;
mod overlay;
mod pointer;
mod politics;
mod regions;
mod renaming;
mod selection;
mod tints;

use burgage_atlas::Headcounts;
use burgage_sim::CitySummary;
pub(crate) use labels::{LabelObstacles, with_meaning};
pub(crate) use overlay::Overlay;
pub(crate) use pointer::{MovedByHand, Pointer, toggle_whole_world};
pub(crate) use politics::Politics;
pub(crate) use renaming::{Bearer, Renamed, Renaming};
pub(crate) use selection::{Following, Selection, Visit, ring};

use crate::{prelude::*, ui::Layer};

pub(crate) fn plugin(app: &mut App) {
    let needs_world = (Layer::Overlay, Layer::Marks).run_if(resource_exists::<ChunkSources>);
    app.init_resource::<Census>().configure_sets(EguiPrimaryContextPass, needs_world).add_plugins((
        pointer::plugin,
        selection::plugin,
        labels::plugin,
        margin::plugin,
        overlay::plugin,
        politics::plugin,
        regions::plugin,
        renaming::plugin,
        tints::plugin,
    ));
}

/// The latest summary of each city, by id. Empty until the towns are founded.
#[derive(Resource, Clone, Default, Deref)]
pub(crate) struct Census {
    #[deref]
    cities: Vec<CitySummary>,
    pub(crate) headcounts: Headcounts,
    pub(crate) politics: Politics,
    /// In a past year, its latest great event.
    pub(crate) headline: Option<String>,
}

impl Census {
    pub(crate) fn read(world: &World) -> Self {
        let cities = burgage_sim::summaries(world);
        let politics = Politics::read(world, world.resource::<Clock>().turn(), cities.len());
        Self { cities, headcounts: burgage_sim::headcounts(world), politics, headline: None }
    }

    /// What the map alone needs, which is all that is known of a past year.
    pub(crate) fn of_the_map(headcounts: Headcounts, politics: Politics, headline: Option<String>) -> Self {
        Self { cities: Vec::new(), headcounts, politics, headline }
    }

    /// In a past year too.
    pub(crate) fn people(&self, city: CityId) -> Option<u32> {
        self.headcounts.cities.get(city.index()).map(|town| town.0)
    }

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

/// The world that is displayed, whether a preview or a game.
#[derive(SystemParam)]
pub(crate) struct Shown<'w> {
    sources: Res<'w, ChunkSources>,
}

impl Shown<'_> {
    pub(crate) fn atlas(&self) -> &burgage_atlas::Atlas {
        self.fields.atlas()
    }

    /// The dungeon whose entrance is at a tile or beside it.
    pub(crate) fn dungeon_entrance_at(&self, tile: Tile) -> Option<burgage_atlas::DungeonId> {
        let near = Area::around(tile, 1);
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
