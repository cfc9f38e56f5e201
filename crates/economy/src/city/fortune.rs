//! What befalls a town: harvests, fire, plague and seams of ore.

mod fire;
mod harvest;
mod plague;
mod seams;

use plague::Plague;

use crate::prelude::*;

pub(crate) use self::{
    fire::{burn, kindle_fires},
    harvest::settle_harvests,
    plague::spread_plague,
    seams::{LEAN, exhaust_seams, strike_seams},
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fortune {
    /// Against an ordinary year.
    pub harvest: f32,
    pub plague: Option<Plague>,
    /// Where a load that may carry plague has just come from.
    pub exposed_by: Option<CityId>,
    immune_until: u32,
    /// Days of one building's work done on each resource.
    dug: IdMap<NaturalResource, f64>,
}

impl Fortune {
    pub fn fair(content: &Content) -> Self {
        let dug = IdMap::filled(&content.resources, 0.0);
        Self { harvest: 1.0, plague: None, exposed_by: None, immune_until: 0, dug }
    }

    pub fn dig(&mut self, land: Id<NaturalResource>, days: f32) {
        self.dug[land] += f64::from(days);
    }
}
