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
    pub outfit: String,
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
    pub flee: String,
    pub arrest: String,
    /// Shown when the world has nothing to steal.
    pub idle: String,
}

impl StepTexts {
    pub(crate) fn all(&self) -> [&String; 11] {
        let Self { recruit, travel, approach, case, descend, search, take, escape, flee, arrest, idle } =
            self;
        [recruit, travel, approach, case, descend, search, take, escape, flee, arrest, idle]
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
}
