//! How much a city has lately traded with each other city.

use crate::prelude::*;

/// Every so many days, past dealings fade to a share that makes them add up to about a year's.
pub(crate) const FADING: (u32, f32) = (30, 11.0 / 12.0);

/// Whom a city has traded with, in order of first dealing.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dealings(pub Vec<Dealing>);

/// Coin's worth in about the last year.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dealing {
    pub city: CityId,
    pub sold: u32,
    pub bought: u32,
}

impl Dealings {
    pub fn note(&mut self, city: CityId, sold: u32, bought: u32) {
        match self.0.iter_mut().find(|dealing| dealing.city == city) {
            Some(dealing) => {
                dealing.sold = dealing.sold.saturating_add(sold);
                dealing.bought = dealing.bought.saturating_add(bought);
            }
            None => self.0.push(Dealing { city, sold, bought }),
        }
    }

    pub fn fade(&mut self) {
        self.0.retain_mut(|dealing| {
            dealing.sold = (dealing.sold as f32 * FADING.1) as u32;
            dealing.bought = (dealing.bought as f32 * FADING.1) as u32;
            dealing.sold > 0 || dealing.bought > 0
        });
    }
}
