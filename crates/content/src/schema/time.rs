//! How long things take.

use super::*;

/// With longer steps, one walk could pass years of turns.
const LONGEST_STEP_SECONDS: u32 = 3600;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeRules {
    pub town_step_seconds: NonZeroU32,
    pub overland_step_seconds: NonZeroU32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Season {
    Spring,
    #[default]
    Summer,
    Autumn,
    Winter,
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let TimeRules { town_step_seconds, overland_step_seconds } = content.time;
    let steps = [("town_step_seconds", town_step_seconds), ("overland_step_seconds", overland_step_seconds)];
    for (field, _) in steps.into_iter().filter(|(_, seconds)| seconds.get() > LONGEST_STEP_SECONDS) {
        let message = format!("a step may take {LONGEST_STEP_SECONDS} seconds at most");
        problems.report(&content.files().rule_origin("time", field), message);
    }
}
