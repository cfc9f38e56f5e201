//! News that people make, which the chronicle does not keep.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_grid::Tile;
use burgage_layout::BuildingId;
use serde::{Deserialize, Serialize};

use super::News;
use crate::{Clock, Geography, town};

const MOST_REPORTS: usize = 96;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Affair {
    /// The thief is named only if somebody saw who it was.
    Robbery {
        building: BuildingId,
        worth: u64,
        thief: Option<String>,
    },
    Gift {
        building: BuildingId,
        coin: u64,
    },
    Arrest {
        thief: String,
    },
    Patronage {
        building: BuildingId,
        patron: String,
    },
    /// The villain takes a levy from the town. It stands until a relief there, or a downfall anywhere.
    Grip {
        villain: String,
    },
    Relief {
        villain: String,
    },
    Downfall {
        villain: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) turn: u32,
    pub(crate) city: CityId,
    pub(crate) at: Tile,
    pub(crate) affair: Affair,
}

impl Affair {
    pub(crate) fn building(&self) -> Option<BuildingId> {
        match *self {
            Self::Robbery { building, .. }
            | Self::Gift { building, .. }
            | Self::Patronage { building, .. } => Some(building),
            _ => None,
        }
    }

    /// Makes one story of two that happen at one place on one day, and says whether they do.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (this, other) if this.building() != other.building() => return false,
            (Self::Robbery { worth, thief, .. }, Self::Robbery { worth: more, thief: seen, .. }) => {
                *worth = worth.saturating_add(*more);
                *thief = thief.take().or_else(|| seen.clone());
            }
            (Self::Gift { coin, .. }, Self::Gift { coin: more, .. }) => *coin = coin.saturating_add(*more),
            (this, other) => return this == other,
        }
        true
    }
}

/// Sets a town talking today.
pub(crate) fn start(world: &mut World, city: CityId, affair: Affair) {
    let turn = world.resource::<Clock>().turn;
    let building = affair.building().and_then(|id| town(world, city)?.building(id));
    let centre = world.resource::<Geography>().atlas().site(city).centre;
    let at = building.map_or(centre, |building| building.bounds.centre());
    let reports = &mut world.resource_mut::<News>().into_inner().reports;
    let mut todays = reports.iter_mut().filter(|report| (report.turn, report.city) == (turn, city));
    if !todays.any(|report| report.affair.absorb(&affair)) {
        reports.push(Report { turn, city, at, affair });
    }
    if reports.len() > MOST_REPORTS {
        let passing = reports.iter().position(|report| report.affair.building().is_some());
        reports.remove(passing.unwrap_or_default());
    }
}
