//! What the player is told, and what the towns come to hear.

use burgage_economy::Frontiers;
use burgage_history::{Category, History};

use crate::prelude::*;

/// Unread notices beyond this many are dropped, the oldest first.
const MOST_NOTICES: usize = 64;

/// Sentences for the player, kept until they are read.
#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<String>);

impl Notices {
    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_NOTICES));
        self.0.push(text.into());
    }
}

pub(crate) fn tell(world: &mut World, text: impl Into<String>) {
    world.resource_mut::<Notices>().tell(text);
}

/// Ends a text about a journey with a warning, if the town is under siege.
///
/// The journey is not refused, since a siege can last most of a year and a job may lie in the town.
pub(crate) fn warn_of_siege(world: &World, to: CityId, text: String) -> String {
    if !world.resource::<Frontiers>().of(to).is_besieged {
        return text;
    }
    let (text, name) = (text.trim_end_matches('.'), &world.atlas().site(to).name.text);
    format!("{text}. {name} is under siege: no load comes or goes, and any gate has a sentry.")
}

/// What has happened to the character since this was last asked.
pub fn take_notices(world: &mut World) -> Vec<String> {
    std::mem::take(&mut world.resource_mut::<Notices>().0)
}

/// Records something that has happened in a town today, which sets it talking.
pub(crate) fn spread_word(world: &mut World, city: CityId, kind: EventKind) {
    let building = kind.building().and_then(|id| town(world, city)?.building(id));
    let at = building.map_or(world.atlas().site(city).centre, |building| building.bounds.centre());
    let (turn, history) = (world.clock().turn(), world.resource_mut::<History>().into_inner());
    let ends_a_levy = matches!(kind, EventKind::LevyLifted { .. } | EventKind::Downfall { .. });
    let cause = ends_a_levy.then(|| history.latest(city, Category::LevyImposed, 0)).flatten();
    history.record_or_merge(turn, city, at, kind).cause = cause;
}
