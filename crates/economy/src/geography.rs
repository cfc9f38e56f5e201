//! The content and the land that a game is played on.

use burgage_atlas::Fields;

use crate::{network::Network, prelude::*};

#[derive(Resource, Clone)]
pub struct Catalog(pub Arc<Content>);

/// Changes when a route improves or opens, and when a town or a village is founded.
#[derive(Resource)]
pub struct Geography {
    fields: Arc<Fields>,
    pub network: Network,
}

impl Geography {
    pub fn new(atlas: Arc<Atlas>, content: &Content) -> Self {
        Self { network: Network::new(&atlas, content), fields: Arc::new(Fields::new(atlas)) }
    }

    pub fn atlas(&self) -> &Arc<Atlas> {
        self.fields.atlas()
    }

    pub fn fields(&self) -> &Arc<Fields> {
        &self.fields
    }

    /// Takes an atlas that differs only in its villages and names.
    pub(crate) fn amend(&mut self, atlas: Atlas) {
        self.fields = Arc::new(self.fields.with_atlas(Arc::new(atlas)));
    }

    /// Takes an atlas that differs only in its sites, routes and villages.
    pub fn redraw(&mut self, atlas: Atlas, content: &Content) {
        self.network = Network::new(&atlas, content);
        self.fields = Arc::new(self.fields.with_atlas(Arc::new(atlas)));
    }
}
