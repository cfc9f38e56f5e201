//! The guards of the town that the character is in, and what each has in mind.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_grid::{Dir, Spot};
use serde::{Deserialize, Serialize};

use super::Noise;
use crate::Clock;

/// The steps that a walking guard takes over a tile, and a sneaking thief too, so that they move turn about.
pub(crate) const PACE: u32 = 2;
/// A search further off than this, in tiles, is no concern of someone in the street.
const SEARCH_CONCERNS: i32 = 14;
/// The suspicion at which a guard has made the thief out.
pub(super) const CERTAIN: u8 = 100;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Watch {
    pub(super) roster: Option<Roster>,
    pub(crate) guards: Vec<Guard>,
    /// Counts steps, and may wrap.
    pub(crate) tick: u32,
    /// Flames that are out, each with when it will be lit again if no guard does it.
    #[serde(with = "burgage_grid::pairs")]
    pub(super) doused: BTreeMap<Spot, Clock>,
    /// Where something has been taken that no guard has missed yet.
    pub(super) gaps: BTreeSet<Spot>,
    pub(super) unheard: Vec<Noise>,
    /// Rises in each step that a household sees a trespasser, and falls in each that it does not.
    pub(super) misgivings: u8,
}

/// Who is paid to keep watch in a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Roster {
    pub(super) city: CityId,
    /// With the number of guards at each.
    pub(super) posts: Vec<(PlaceId, u8)>,
    pub(super) watchmen: u8,
}

/// Holds until the guards are next mustered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GuardId(pub u16);

/// Where a guard stands for one of his moves, and which way he looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Spot, Dir)", into = "(Spot, Dir)")]
pub struct Beat {
    pub at: Spot,
    pub facing: Dir,
}

impl From<(Spot, Dir)> for Beat {
    fn from((at, facing): (Spot, Dir)) -> Self {
        Self { at, facing }
    }
}

impl From<Beat> for (Spot, Dir) {
    fn from(beat: Beat) -> Self {
        (beat.at, beat.facing)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guard {
    /// None for the night watch.
    pub(crate) post: Option<PlaceId>,
    pub(crate) at: Spot,
    pub(crate) facing: Dir,
    /// A loop that is never empty, and where in it he is or will take it up again.
    pub(super) round: Vec<Beat>,
    pub(super) beat: usize,
    pub(super) task: Task,
    /// His moves for that task, when he is off his round.
    pub(super) plan: VecDeque<Beat>,
    pub(super) suspicion: u8,
    /// The lock that the key on his belt fits.
    pub(super) key: Option<Spot>,
    pub(super) is_on_duty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    Round,
    Return,
    Talk,
    /// He stands and looks towards a spot, before he goes to it.
    Stare(Spot),
    Inspect(Spot),
    Relight(Spot),
    Shut(Spot),
    /// He wakes the guard who lies there.
    Rouse(Spot),
    Search {
        around: Spot,
        goal: Spot,
        steps: u16,
    },
    Chase {
        last: Spot,
        scent: u16,
    },
    Stunned {
        steps: u16,
        is_down: bool,
    },
}

/// How far a guard's attention has been roused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    Stunned,
    Calm,
    Suspicious,
    Investigating,
    Searching,
    Chasing,
}

impl Guard {
    pub(super) fn new(post: Option<PlaceId>, round: Vec<Beat>, key: Option<Spot>) -> Option<Self> {
        let &Beat { at, facing } = round.first()?;
        let (task, plan) = (Task::Round, VecDeque::new());
        Some(Self { post, at, facing, round, beat: 0, task, plan, suspicion: 0, key, is_on_duty: true })
    }

    pub(crate) fn alert(&self) -> Alert {
        match self.task {
            Task::Round | Task::Return | Task::Talk | Task::Relight(_) => Alert::Calm,
            Task::Stare(_) => Alert::Suspicious,
            Task::Inspect(_) | Task::Shut(_) => Alert::Investigating,
            Task::Search { .. } | Task::Rouse(_) => Alert::Searching,
            Task::Chase { .. } => Alert::Chasing,
            Task::Stunned { .. } => Alert::Stunned,
        }
    }

    pub(super) fn is_down(&self) -> bool {
        matches!(self.task, Task::Stunned { is_down: true, .. })
    }

    /// His coming moves, for as far as he knows them himself.
    pub(crate) fn intentions(&self) -> impl Iterator<Item = Beat> {
        let takes_up_round = matches!(self.task, Task::Round | Task::Return);
        let round =
            self.round.iter().cycle().skip(self.beat + 1).take(if takes_up_round { usize::MAX } else { 0 });
        self.plan.iter().chain(round).copied()
    }

    /// Puts him on one beat of his round, with nothing else in mind.
    pub(super) fn take_up(&mut self, beat: usize) {
        self.beat = beat % self.round.len();
        (self.at, self.facing) = self.round[self.beat].into();
        self.task = Task::Round;
        self.plan.clear();
    }
}

impl Watch {
    pub(crate) fn on_duty(&self) -> impl Iterator<Item = &Guard> {
        self.guards.iter().filter(|guard| guard.is_on_duty)
    }

    /// Those who can see and hear.
    pub(crate) fn alert(&self) -> impl Iterator<Item = &Guard> {
        self.on_duty().filter(|guard| guard.alert() != Alert::Stunned)
    }

    pub(super) fn is_chasing(&self) -> bool {
        self.on_duty().any(|guard| guard.alert() == Alert::Chasing)
    }

    pub(super) fn city(&self) -> Option<CityId> {
        self.roster.as_ref().map(|roster| roster.city)
    }

    /// Whether one that came from a file can be run with.
    pub(crate) fn is_sound(&self, cities: usize, is_on_map: impl Fn(Spot) -> bool) -> bool {
        let is_sound = |guard: &Guard| {
            let errand = match guard.task {
                Task::Round | Task::Return | Task::Talk | Task::Stunned { .. } => [guard.at; 2],
                Task::Stare(at)
                | Task::Inspect(at)
                | Task::Relight(at)
                | Task::Shut(at)
                | Task::Rouse(at) => [at; 2],
                Task::Search { around, goal, .. } => [around, goal],
                Task::Chase { last, .. } => [last; 2],
            };
            let beats = guard.round.iter().chain(&guard.plan).map(|beat| beat.at);
            guard.beat < guard.round.len() && beats.chain(errand).chain([guard.at]).all(&is_on_map)
        };
        let mut spots =
            self.doused.keys().chain(&self.gaps).chain(self.unheard.iter().map(|noise| &noise.at));
        self.city().map_or(self.guards.is_empty(), |city| city.index() < cities)
            && self.guards.iter().all(is_sound)
            && spots.all(|&spot| is_on_map(spot))
    }
}

/// Whether a guard is chasing the character, or searching where it concerns them.
pub(crate) fn is_alarm(world: &World) -> bool {
    let Ok(here) = crate::character::position(world) else { return false };
    world.resource::<Watch>().on_duty().any(|guard| match guard.alert() {
        Alert::Searching => guard.at.steps_to(here) <= SEARCH_CONCERNS || super::is_private(world, here),
        alert => alert == Alert::Chasing,
    })
}
