//! The content and the land that a game is played on.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use burgage_atlas::{Atlas, Fields};
use burgage_chunk::Sources;
use burgage_content::Content;

use crate::{city::Fabric, ground::Ground, trade::Network, view::of_every_city};

#[derive(Resource, Clone)]
pub struct Catalog(pub Arc<Content>);

/// Changes when a road improves or a town is founded.
#[derive(Resource)]
pub struct Geography {
    fields: Arc<Fields>,
    pub(crate) network: Network,
}

impl Geography {
    pub(crate) fn new(atlas: Arc<Atlas>, content: &Content) -> Self {
        Self { network: Network::new(&atlas, content), fields: Arc::new(Fields::new(atlas)) }
    }

    pub fn atlas(&self) -> &Arc<Atlas> {
        self.fields.atlas()
    }

    pub fn fields(&self) -> &Arc<Fields> {
        &self.fields
    }

    /// Takes an atlas that differs only in its sites and routes.
    pub(crate) fn redraw(&mut self, atlas: Atlas, content: &Content) {
        self.network = Network::new(&atlas, content);
        self.fields = Arc::new(self.fields.with_atlas(Arc::new(atlas)));
    }
}

/// Everything that the game's tiles are made from, as it is now.
pub fn sources(world: &World) -> Sources {
    Sources {
        content: world.resource::<Catalog>().0.clone(),
        fields: world.resource::<Geography>().fields.clone(),
        towns: of_every_city::<Fabric>(world).map(|fabric| fabric.town.clone()).collect(),
        interiors: world.get_resource::<Ground>().map(|ground| ground.interiors.clone()).unwrap_or_default(),
    }
}

pub(crate) fn is_current(sources: &Sources, world: &World) -> bool {
    let towns = of_every_city::<Fabric>(world).map(|fabric| Arc::as_ptr(&fabric.town));
    Arc::ptr_eq(&sources.fields, &world.resource::<Geography>().fields)
        && towns.eq(sources.towns.iter().map(Arc::as_ptr))
}
