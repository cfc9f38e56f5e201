//! What befalls a town: harvests, fire, plague and seams of ore.

mod fire;
mod harvest;
mod plague;
mod seams;

use crate::prelude::*;

pub(crate) use self::{
    fire::{burn, kindle_fires},
    harvest::{WEATHER_CELLS, settle_harvests},
    plague::{Plague, spread_plague},
    seams::{LEAN, close_seam, exhaust_seams, strike_seams},
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fortune {
    /// Against an ordinary year.
    pub harvest: f32,
    pub plague: Option<Plague>,
    /// Where a load that may carry plague has just come from.
    pub exposed_by: Option<CityId>,
    pub(crate) immune_until: u32,
    /// A power that decides the harvests: its event, the turn that it lasts to, and whether they are good.
    #[serde(default)]
    pub(crate) fate: Option<(burgage_history::EventId, u32, bool)>,
    /// What made this year's harvest remarkable, until winter.
    #[serde(default)]
    pub(crate) weather: Option<burgage_history::Weather>,
    /// The turn on which a storm that was sent blows out.
    #[serde(default)]
    pub(crate) stormy_until: u32,
    /// Days of one building's work done on each resource.
    dug: IdMap<NaturalResource, f64>,
}

impl Fortune {
    pub fn fair(content: &Content) -> Self {
        let dug = IdMap::filled(&content.resources, 0.0);
        Self {
            harvest: 1.0,
            plague: None,
            exposed_by: None,
            immune_until: 0,
            fate: None,
            weather: None,
            stormy_until: 0,
            dug,
        }
    }

    pub(crate) fn open_seam(&mut self, land: Id<NaturalResource>) {
        self.dug[land] = 0.0;
    }

    pub fn dig(&mut self, land: Id<NaturalResource>, days: f32) {
        self.dug[land] += f64::from(days);
    }
}
