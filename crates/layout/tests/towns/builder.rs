//! Grows a town without an economy.

use burgage_content::{Content, Id, schema::BuildingKind};
use burgage_layout::{BuildingId, Town};

/// What is built, over and over.
const ROUND: [&str; 23] = [
    "cottage",
    "farm",
    "hut",
    "house",
    "smithy",
    "cottage",
    "sheepfold",
    "house",
    "bakery",
    "townhouse",
    "farm",
    "house",
    "weaver",
    "cottage",
    "orchard",
    "townhouse",
    "inn",
    "house",
    "granary",
    "tannery",
    "townhouse",
    "house",
    "tailor",
];
/// What is built only once, and on which turn.
const LANDMARKS: [(u32, &str); 18] = [
    (3, "well"),
    (9, "fishery"),
    (14, "shrine"),
    (22, "market"),
    (26, "mill"),
    (30, "hall"),
    (40, "harbour"),
    (55, "well"),
    (70, "walled_manor"),
    (80, "temple"),
    (90, "manor"),
    (100, "keep"),
    (110, "park"),
    (130, "manor"),
    (140, "counting_house"),
    (150, "iron_mine"),
    (180, "treasury"),
    (190, "citadel"),
];

pub(crate) fn kind(content: &Content, name: &str) -> Id<BuildingKind> {
    content.buildings.require(name).unwrap()
}

pub(crate) fn begin(town: &mut Town, content: &Content, turn: u32) -> Option<BuildingId> {
    let landmark = LANDMARKS.iter().find(|landmark| landmark.0 == turn).map(|landmark| landmark.1);
    town.set_wealth((turn / 100) as u8);
    town.begin(content, kind(content, landmark.unwrap_or(ROUND[turn as usize % ROUND.len()])), turn)
}

/// Finishes a building each turn, and then paves and walls as much as the town's age warrants.
pub(crate) fn grow(town: &mut Town, content: &Content, turns: std::ops::Range<u32>) {
    for turn in turns.clone() {
        if let Some(id) = begin(town, content, turn) {
            town.set_progress(id, 100, turn);
        }
    }
    let percent = (turns.end.saturating_sub(100) / 2).min(100) as u8;
    town.set_paving(percent, turns.end);
    town.set_wall_progress(percent, turns.end);
}
