//! What stands between towns: borders, duties, embargoes and sieges. A higher layer sets them.

use burgage_history::EventId;

use crate::{network::Journey, prelude::*};

/// A group of towns with no border between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bloc(pub u32);

/// How one town stands towards the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frontier {
    pub bloc: Option<Bloc>,
    /// The percent of its worth that a load from another bloc pays, in the first town of this one.
    pub duty: u8,
    /// No load that they sell or buy comes in or passes through.
    pub barred: Vec<Bloc>,
    /// No load comes or goes, and its fields and villages send nothing.
    pub is_besieged: bool,
    /// The towns that are ruled from it, which add to its appeal.
    pub subjects: u16,
    /// The event that has closed its roads, or some of them.
    pub trouble: Option<EventId>,
}

/// By [`CityId`]. A town past the end is open to all.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frontiers(pub Vec<Frontier>);

impl Frontiers {
    pub fn of(&self, city: CityId) -> &Frontier {
        static OPEN: Frontier = Frontier {
            bloc: None,
            duty: 0,
            barred: Vec::new(),
            is_besieged: false,
            subjects: 0,
            trouble: None,
        };
        self.0.get(city.index()).unwrap_or(&OPEN)
    }

    /// Whether a load between two towns may be in a third, or in either of them.
    pub(crate) fn admits(&self, town: CityId, ends: [CityId; 2]) -> bool {
        let here = self.of(town);
        !here.is_besieged
            && (here.barred.is_empty()
                || ends.iter().filter_map(|&end| self.of(end).bloc).all(|bloc| !here.barred.contains(&bloc)))
    }

    pub fn is_open(&self, from: CityId, journey: &Journey) -> bool {
        let ends = [from, journey.city];
        ends.iter().chain(&journey.through).all(|&town| self.admits(town, ends))
    }

    /// Each town on a journey that takes a duty, with the share that it takes.
    pub fn duties(&self, from: CityId, journey: &Journey) -> impl Iterator<Item = (CityId, f32)> {
        let (home, mut last) = (self.of(from).bloc, self.of(from).bloc);
        journey.through.iter().chain([&journey.city]).filter_map(move |&town| {
            let here = self.of(town);
            let is_new = std::mem::replace(&mut last, here.bloc) != here.bloc && here.bloc != home;
            (is_new && here.duty > 0).then(|| (town, f32::from(here.duty) / 100.0))
        })
    }
}
