//! What townsfolk do for a living, and how they spend their days.

use super::*;

/// A daily round starts in bed at the first hour, and is back in bed by the second. 28 is 4 the next morning.
pub const ROUND_HOURS: (f32, f32) = (4.0, 28.0);

/// What somebody is doing, or on their way to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Doing {
    #[default]
    Sleep,
    Home,
    Work,
    Market,
    Tavern,
    Temple,
    /// Standing about in a nearby street.
    Chat,
    /// Carters do this when a load comes in, so no round lists it.
    Unload,
}

/// A daily schedule.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub id: String,
    /// In order. Each lasts until it is time to set out for the next.
    pub calls: Vec<Call>,
}

/// The hours between which somebody arrives, and what they may do there, each with its weight.
#[derive(Debug, Deserialize)]
pub struct Call(pub Span<f32>, pub Vec<(Doing, NonZeroU8)>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    /// What its workers are called.
    pub id: String,
    /// The kinds of building whose workers have this trade.
    pub at: Vec<Id<BuildingKind>>,
    /// The workers of one building take these in turn.
    pub rounds: Vec<Id<Round>>,
    /// Whether its workers turn out when a cart or a ship comes in.
    #[serde(default)]
    pub unloads: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FolkRules {
    /// Those within this many tiles of the character are simulated step by step.
    pub reach: Within<8, 300>,
    /// The first and last age at which people take work.
    pub working_age: Span<u32>,
    /// Children younger than this keep the round of an infant.
    pub infancy: u32,
    /// For the workers of a building that no trade lists.
    pub common_trade: Id<Trade>,
    pub rounds: CommonRounds,
    pub taverns: Vec<Id<BuildingKind>>,
    pub temples: Vec<Id<BuildingKind>>,
    pub markets: Vec<Id<BuildingKind>>,
    pub shops: Vec<Id<BuildingKind>>,
    pub stores: Vec<Id<BuildingKind>>,
    /// The share of their outings that people give up in a plague.
    pub shut_in_by_plague: Share,
    /// The share of their idling in the street that they give up in a downpour.
    pub shut_in_by_rain: Share,
    /// The shares of their calls that become a visit to the square on a market day, and at a feast.
    pub drawn_by_market: Share,
    pub drawn_by_feast: Share,
    /// How much of their part of the town's purse people carry about.
    pub carried: Share,
    /// What builders hold at work, and what carters hold when they unload.
    pub tool: Option<Id<Detail>>,
    pub load: Option<Id<Detail>>,
}

/// The rounds of those who hold no post. Each person keeps to one of a list.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommonRounds {
    pub builder: Vec<Id<Round>>,
    pub seeking: Vec<Id<Round>>,
    pub housekeeping: Vec<Id<Round>>,
    pub retired: Vec<Id<Round>>,
    pub child: Vec<Id<Round>>,
    pub infant: Vec<Id<Round>>,
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, round) in content.rounds.with_origins() {
        problems.0.extend(fault_of(round).map(|fault| origin.problem(fault)));
    }
    for (origin, trade) in content.trades.with_origins() {
        problems.insist(!trade.rounds.is_empty(), origin, "a trade needs at least one round");
    }
    let CommonRounds { builder, seeking, housekeeping, retired, child, infant } = &content.people.rounds;
    if [builder, seeking, housekeeping, retired, child, infant].iter().any(|rounds| rounds.is_empty()) {
        problems.report(&content.files().rule_origin("people", "rounds"), "each list needs a round");
    }
}

fn fault_of(Round { calls, .. }: &Round) -> Option<String> {
    let (first, last) = ROUND_HOURS;
    let mut choices = calls.iter().flat_map(|call| &call.1);
    if !calls.iter().all(|Call(hours, _)| first <= hours.least && hours.most <= last) {
        Some(format!("the hours of a round run from {first} to {last}"))
    } else if !calls.is_sorted_by(|earlier, later| earlier.0.least <= later.0.least) {
        Some("the calls of a round go in order of their hours".to_owned())
    } else if calls.iter().any(|call| call.1.is_empty()) {
        Some("a call needs something to do".to_owned())
    } else if choices.any(|&(doing, _)| doing == Doing::Unload) {
        Some("a round cannot list Unload, which waits on a load".to_owned())
    } else if !calls.last().is_some_and(|call| call.1.iter().all(|&(doing, _)| doing == Doing::Sleep)) {
        Some("a round ends with Sleep".to_owned())
    } else {
        None
    }
}
