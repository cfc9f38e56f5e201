//! Each city's figures over time, in bounded memory.

use super::{Census, Coffers, Market, People, Today};
use crate::prelude::*;

const FIRST_INTERVAL: u32 = 15;
pub(crate) const MOST_SAMPLES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub turn: u32,
    pub population: u32,
    pub buildings: u32,
    pub coin: u64,
    pub prosperity: f32,
    /// Coin's worth of goods in and out in a usual day.
    pub trade: f32,
    /// What vital goods cost, against their usual price.
    pub food_price: f32,
}

/// Evenly spaced samples. When it is full, every other one is dropped and the spacing doubles.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annals {
    halvings: u8,
    pub samples: Vec<Sample>,
}

impl Annals {
    fn interval(&self) -> u32 {
        FIRST_INTERVAL << self.halvings.min(24)
    }

    fn push(&mut self, sample: Sample) {
        self.samples.push(sample);
        if self.samples.len() >= MOST_SAMPLES {
            self.halvings = self.halvings.saturating_add(1);
            let (interval, first) = (self.interval(), self.samples[0].turn);
            self.samples.retain(|kept| kept.turn == first || kept.turn.is_multiple_of(interval));
        }
    }
}

pub(crate) fn take_samples(
    today: Today,
    mut cities: Query<(&mut Annals, &People, &Census, &Coffers, &Market)>,
) {
    for (mut annals, people, census, coffers, market) in &mut cities {
        if annals.samples.is_empty() || today.turn().is_multiple_of(annals.interval()) {
            annals.push(Sample {
                turn: today.turn(),
                population: people.count,
                buildings: census.standing,
                coin: coffers.total(),
                prosperity: people.prosperity,
                trade: market.trade(today.content()),
                food_price: market.cost_of_living(today.content()),
            });
        }
    }
}
