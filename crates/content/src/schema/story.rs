//! The thief's story: sidekicks, the threads between them, and the jobs that lead to the villain.

use super::*;

/// Who speaks, and what they say. The speaker is a sidekick's id, one of [`PARTS`], or empty for narration.
pub type SceneLine = (String, String);

/// The speakers that are not sidekicks.
pub(crate) const PARTS: [&str; 3] = ["you", "villain", "patron"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sidekick {
    pub id: String,
    /// Follows the name that the world's language gives them: "the Owl".
    pub epithet: String,
    pub description: String,
    /// An id from `art/outfits.ron`.
    pub outfit: String,
    pub knack: Knack,
    /// What the planning screen calls the knack: "Keep watch".
    pub task: String,
    /// How far from their post the knack works, in tiles.
    pub reach: u8,
    /// How many steps it lasts, if it is a knack that lasts.
    #[serde(default)]
    pub steps: u16,
    /// Their part of each take, in percent.
    pub cut: u8,
    /// How many jobs must be done before they can be hired.
    pub after: u8,
    pub meeting: Vec<SceneLine>,
    pub remarks: Remarks,
    /// What the ending says of them, if they were ever hired.
    pub epilogue: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Knack {
    /// Shows what can be seen from the post, and warns of guards who near the character.
    Watch,
    /// Holds the calm guards in reach, with their eyes on the post.
    Distract,
    /// Crosses yard walls, and hangs a rope that leads into the building beside the post.
    Rope,
    /// Fetches the loot from the character, and keeps it safe from an arrest.
    Carry,
    /// Puts out every lamp in reach at once.
    Snuff,
    /// Fells the nearest guard, whichever way they face.
    Tackle,
    /// Passes guards unchallenged, and unlocks the nearest door.
    Unbolt,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remarks {
    pub ready: String,
    pub done: String,
    /// When the knack finds nothing to work on, or the post cannot be reached.
    pub thwarted: String,
    pub spotted: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    pub id: String,
    pub title: String,
    /// The thread advances a scene with each job that all of these are on. A cast of one is linked to the villain.
    pub cast: Vec<Id<Sidekick>>,
    pub scenes: Vec<Vec<SceneLine>>,
    pub payoff: Payoff,
}

/// What the last scene of a thread does for everybody in its cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Payoff {
    /// Their knack reaches half as far again, and works once more on each job.
    Mastery,
    /// Their cut falls by this many points.
    Discount(u8),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub id: String,
    pub title: String,
    /// The chain runs from the lowest number to the highest. Jobs without one take turns after the ending.
    pub number: Option<u16>,
    pub venue: Venue,
    /// What is to be stolen: "the collector's roll".
    pub prize: String,
    /// By how many points the levy falls everywhere when it is done.
    #[serde(default)]
    pub eases: u8,
    pub briefing: Vec<SceneLine>,
    pub outcome: Vec<SceneLine>,
    /// What makes it unlike the others, in a sentence or two.
    #[serde(default)]
    pub twist: String,
    /// What its mark has besides, for as long as the job is in hand.
    #[serde(default)]
    pub defences: Precautions,
    /// The room that the prize takes.
    #[serde(default)]
    pub bulk: u8,
    #[serde(default)]
    pub goal: Goal,
    /// The steps that the deed takes, and the label of its offer if that is not "Take {prize}".
    #[serde(default)]
    pub steps: u8,
    #[serde(default)]
    pub deed: Option<String>,
    /// What to do, if the usual steps would not say it.
    #[serde(default)]
    pub task: Option<String>,
    /// A job with a plot is offered by somebody who wants that done, for a fee and with a pitch.
    #[serde(default)]
    pub plot: Option<Plot>,
    #[serde(default)]
    pub fee: u16,
    #[serde(default)]
    pub pitch: String,
}

/// Where in a mark the deed is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Goal {
    #[default]
    Vault,
    Bedside,
    Cell,
    Yard,
    /// Not in a mark, but at the edge of its town.
    Gate,
}

/// What somebody who matters may want done in secret. `docs/career.md` says what comes of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Plot {
    Charter,
    Letter,
    Prisoner,
    TaxCart,
    Gate,
    Tariff,
    Treaty,
    Ultimatum,
    WarChest,
    Relic,
    Token,
    Debts,
}

impl Plot {
    pub const ALL: [Self; 12] = [
        Self::Charter,
        Self::Letter,
        Self::Prisoner,
        Self::TaxCart,
        Self::Gate,
        Self::Tariff,
        Self::Treaty,
        Self::Ultimatum,
        Self::WarChest,
        Self::Relic,
        Self::Token,
        Self::Debts,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Venue {
    /// The easiest mark of the nearest town.
    Here,
    /// A mark in a nearby town that has had the fewest jobs.
    Elsewhere,
    Dungeon,
    /// The villain's own compound.
    Seat,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryRules {
    pub villain: VillainRules,
    /// What the one who sets the jobs is called, and wears.
    pub patron: (String, String),
    pub most_crew: u8,
    pub most_orders: u8,
    /// Coin to free a sidekick from the cells, and the days that they stay there otherwise.
    pub bail: u32,
    pub sentence_days: u16,
    /// A job is done this many tiles clear of the mark.
    pub getaway: u8,
    /// What a prize in a yard looks like, and what one in a cell wears.
    pub cart: Id<Detail>,
    pub prisoner: String,
    pub steps: StepTexts,
    pub lessons: Vec<Lesson>,
    pub ending: Vec<SceneLine>,
    /// Follows the sidekicks' epilogues.
    pub curtain: Vec<SceneLine>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VillainRules {
    pub title: String,
    /// For a man, and for a woman.
    pub outfit: String,
    pub her_outfit: String,
    /// How many towns pay the levy, and what percent of their output it is at first.
    pub towns: u16,
    pub levy: u8,
    /// The part of each week's levy that is spent, and so can never be won back.
    pub squanders: Share,
    /// The character's part of the hoard at the end. The towns get the rest.
    pub reward: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepTexts {
    pub recruit: String,
    pub travel: String,
    pub approach: String,
    pub case: String,
    pub descend: String,
    pub search: String,
    pub take: String,
    pub escape: String,
    /// The same, for a job with a task of its own.
    pub leave: String,
    pub flee: String,
    pub arrest: String,
    /// Shown when the world has nothing to steal.
    pub idle: String,
}

impl StepTexts {
    pub(crate) fn all(&self) -> [&String; 12] {
        let Self {
            recruit,
            travel,
            approach,
            case,
            descend,
            search,
            take,
            escape,
            leave,
            flee,
            arrest,
            idle,
        } = self;
        [recruit, travel, approach, case, descend, search, take, escape, leave, flee, arrest, idle]
    }
}

/// One thing to teach. `[Sneak]` in its text stands for the key of that control.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub during: JobStage,
    /// It is shown until the player has done this, or for `steps` steps if that comes first.
    pub until: Option<Feat>,
    pub steps: u16,
    /// Whether it waits until somebody has been hired.
    #[serde(default)]
    pub needs_crew: bool,
    /// How many jobs must be done first.
    #[serde(default)]
    pub after: u8,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum JobStage {
    Recruit,
    Travel,
    Approach,
    /// Just outside the mark.
    Case,
    /// At the mouth of a dungeon, or above its deepest level.
    Descend,
    Search,
    /// Beside the prize.
    Take,
    Escape,
    /// Hunted by guards.
    Flee,
    Arrest,
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feat {
    Nightfall,
    Sneak,
    Hide,
    Douse,
    Throw,
    Unlock,
    Hire,
    Plan,
    Signal,
    Fence,
    Pocket,
    Gift,
    Ask,
}
