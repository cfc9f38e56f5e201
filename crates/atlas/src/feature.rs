//! The named parts of lands and coasts.

use burgage_grid::{Cell, Vec2};
use burgage_language::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Name,
    /// Where a label belongs.
    pub heart: Cell,
    /// Half its length, in cells and in the direction that it lies.
    pub reach: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeatureKind {
    Range,
    Forest,
    Bay,
    Cape,
}

impl FeatureKind {
    pub fn name(self) -> &'static str {
        ["Range", "Forest", "Bay", "Cape"][self as usize]
    }
}

impl Feature {
    /// Its name with a word that says what it is. A player's own name stands alone.
    pub fn title(&self) -> String {
        let name = &self.name.text;
        match self.kind {
            _ if self.name.meaning.is_empty() => name.clone(),
            FeatureKind::Range => format!("{name} Mountains"),
            FeatureKind::Forest => format!("{name} Forest"),
            FeatureKind::Bay => format!("{name} Bay"),
            FeatureKind::Cape => format!("Cape {name}"),
        }
    }
}
