//! The lines that have been said lately, which speakers avoid.

use std::collections::VecDeque;

use burgage_content::schema::Line;
use burgage_text::Piece;

use crate::prelude::*;

const LINES_KEPT: usize = 800;
/// What a line's weight is multiplied by once it has been said in as many ways as it has, and twice as often.
const WORN: [f32; 3] = [1.0, 0.002, 0.000_02];

/// Stands for the text of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LineKey(u32);

impl LineKey {
    pub(super) fn of(line: &Line) -> Self {
        Self(Seed::from_text(&line.text).bits() as u32)
    }
}

/// The oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Wear(VecDeque<LineKey>);

impl Wear {
    pub(super) fn add(&mut self, said: Vec<LineKey>) {
        self.0.extend(said);
        self.0.drain(..self.0.len().saturating_sub(LINES_KEPT));
    }

    /// 1 for a line that has ways left to be said, and next to nothing otherwise.
    pub(super) fn freshness(&self, line: &Line) -> f32 {
        let key = LineKey::of(line);
        let times = self.0.iter().filter(|&&said| said == key).count();
        // Alternatives are drawn by chance, so only half of them are counted on.
        let ways = line.template.0.iter().map(|piece| match piece {
            Piece::OneOf(choices) => choices.len(),
            Piece::Phrase(_) => 4,
            Piece::Text(_) | Piece::Slot(..) => 1,
        });
        WORN[(times / ways.fold(1, usize::saturating_mul).div_ceil(2).max(1)).min(WORN.len() - 1)]
    }
}
