//! Small places to come upon in the wild: a pond, a ring of stones, a ruin.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub id: String,
    pub name: String,
    pub description: String,
    /// It is found in every biome if none is listed.
    #[serde(default)]
    pub biomes: Vec<Id<Biome>>,
    /// The chance that a suitable cell has one.
    pub chance: Share,
    /// Whether it is found only beside a road.
    #[serde(default)]
    pub roadside: bool,
    pub key: BTreeMap<char, Marking>,
    /// Rows of letters from the key, where a dot leaves the land as it is.
    pub plan: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marking {
    pub ground: Option<Id<TileKind>>,
    pub objects: Scatter,
}

impl Landmark {
    /// The most tiles along either side of a plan.
    pub const LONGEST: usize = 16;

    /// Each letter of the plan but the dots, with its column and row.
    pub fn letters(&self) -> impl Iterator<Item = (i32, i32, char)> {
        let rows = (0..).zip(&self.plan);
        let all = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (x, y, letter)));
        all.filter(|&(.., letter)| letter != '.')
    }

    fn fault(&self) -> Option<String> {
        let longest = self.letters().map(|(x, y, _)| x.max(y) as usize + 1).max();
        if longest.is_none_or(|longest| longest > Self::LONGEST) {
            return Some(format!("a plan must be from 1 to {} tiles a side", Self::LONGEST));
        }
        let (.., stray) = self.letters().find(|(.., letter)| !self.key.contains_key(letter))?;
        Some(format!("the plan uses '{stray}', which is not in its key"))
    }
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, landmark) in content.landmarks.with_origins() {
        problems.0.extend(landmark.fault().map(|fault| origin.problem(fault)));
    }
}
