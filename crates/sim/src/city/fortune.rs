//! What befalls a town: harvests, fire, plague and seams of ore.

mod fire;
mod harvest;
mod plague;
mod seams;

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{Content, Id, IdMap, schema::NaturalResource};
pub(crate) use fire::kindle_fires;
pub(crate) use harvest::settle_harvests;
use plague::Plague;
pub(crate) use plague::spread_plague;
pub(crate) use seams::{exhaust_seams, strike_seams};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fortune {
    /// Against an ordinary year.
    pub(crate) harvest: f32,
    pub(crate) plague: Option<Plague>,
    /// Where a load that may carry plague has just come from.
    pub(crate) exposed_by: Option<CityId>,
    immune_until: u32,
    /// Days of one building's work done on each resource.
    dug: IdMap<NaturalResource, f64>,
}

impl Fortune {
    pub(crate) fn fair(content: &Content) -> Self {
        let dug = IdMap::filled(&content.resources, 0.0);
        Self { harvest: 1.0, plague: None, exposed_by: None, immune_until: 0, dug }
    }

    pub(crate) fn dig(&mut self, land: Id<NaturalResource>, days: f32) {
        self.dug[land] += f64::from(days);
    }
}
