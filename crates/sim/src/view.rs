//! Read-only views of a game, for panels and the command line. Looking changes nothing.

mod blockers;
mod chain;
mod crowd;
mod figure;
mod inspect;
mod report;
mod summary;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_layout::Town;
pub use chain::{Chain, Link, caption, chain};
pub use crowd::{Engagement, Rounds, Unplanned, Walker, Whereabouts, crowd, rounds};
pub use figure::{Dress, Figure, Pose, Who, figures};
pub use inspect::report;
pub use report::*;
pub use summary::{CitySummary, summaries};

use crate::{
    Cities, Sample,
    city::{CityRef, CityView, People},
};

/// One component of every city, in order of id.
pub(crate) fn of_every_city<T: Component>(world: &World) -> impl Iterator<Item = &T> {
    world.resource::<Cities>().0.iter().filter_map(|&entity| world.get(entity))
}

pub(crate) fn city_view(world: &World, city: CityId) -> Option<CityView<'_>> {
    world.entity(world.resource::<Cities>().get(city)?).get_components::<CityRef>().ok()
}

/// In order of id.
pub(crate) fn city_views(world: &World) -> impl Iterator<Item = CityView<'_>> {
    (0..).map_while(|id| city_view(world, CityId(id)))
}

/// By [`CityId`].
pub fn populations(world: &World) -> Vec<u32> {
    of_every_city::<People>(world).map(|people| people.count).collect()
}

pub fn town(world: &World, city: CityId) -> Option<&Arc<Town>> {
    city_view(world, city).map(|view| &view.fabric.town)
}

/// A city's figures from its founding, evenly spaced. The longer its history, the wider the spacing.
pub fn annals(world: &World, city: CityId) -> &[Sample] {
    city_view(world, city).map_or(&[], |view| &view.annals.samples)
}
