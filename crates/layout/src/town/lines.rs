//! How far each wall and long great work has risen.

use burgage_content::schema::GreatWork;

use super::{Cache, Tenure, Town};
use crate::{
    LineId, SettlementId,
    plan::{Line, WallPart},
    prelude::*,
};

/// The tiles of footings and scaffold that run ahead of a rising line.
const WORKS_AHEAD: usize = 36;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rising {
    /// The turn on which each hundredth was raised.
    pub turns: Vec<u32>,
    /// When it was pulled down for a ring street.
    pub razed: Option<u32>,
}

impl Rising {
    /// How many of its line's tiles stand, and how many stand or are being worked on.
    pub(crate) fn extent(&self, line: &Line) -> (usize, usize) {
        let standing = line.tiles.len() * self.turns.len() / 100;
        let ahead = if self.turns.is_empty() { 0 } else { WORKS_AHEAD.min(line.tiles.len() / 4) };
        (standing, (standing + ahead).min(line.tiles.len()))
    }

    pub(super) fn as_of(&self, turn: u32) -> Self {
        let turns = self.turns.iter().copied().filter(|&raised| raised <= turn).collect();
        Self { turns, razed: self.razed.filter(|&razed| razed <= turn) }
    }
}

impl Town {
    /// From the first to the outermost, built or not.
    pub fn walls(&self) -> impl DoubleEndedIterator<Item = LineId> {
        (0..self.plan.lines.len() as u8).map(LineId).filter(|id| self.plan.lines[id.index()].work.is_none())
    }

    pub fn walls_planned(&self) -> usize {
        self.walls().count()
    }

    /// The walk along the whole of the outermost wall, in tiles.
    pub fn wall_length(&self) -> u32 {
        let line = self.walls().next_back().map(|id| &self.plan.lines[id.index()]);
        line.filter(|line| !line.tiles.is_empty()).map_or(0, |line| line.length)
    }

    /// That of the outermost wall, from 0 to 100.
    pub fn wall_progress(&self) -> u8 {
        self.walls().next_back().map_or(0, |id| self.progress_of(id))
    }

    pub fn set_wall_progress(&mut self, percent: u8, turn: u32) {
        if let Some(id) = self.outermost_wall() {
            self.set_progress_of(id, percent, turn);
        }
    }

    /// Whether any wall has been closed.
    pub fn is_walled(&self) -> bool {
        self.walls().any(|id| self.progress_of(id) == 100)
    }

    /// The wards that have been laid out since the outermost wall was.
    pub fn unwalled_wards(&self) -> usize {
        let before = self.walls().next_back().map_or(0, |id| self.plan.lines[id.index()].wards_before);
        // The first wall is planned along with the first ward.
        self.wards().saturating_sub(usize::from(before) + usize::from(self.walls_planned() == 1))
    }

    /// The share of the lots of its first plan that are built on.
    pub fn fullness(&self) -> f32 {
        let first = self.plan.wards.iter().filter(|ward| ward.has_grounds).flat_map(|ward| ward.lots.clone());
        let (free, all) = first.fold((0, 0), |(free, all), lot| {
            (free + usize::from(self.tenures[usize::from(lot)] == Tenure::Free), all + 1)
        });
        1.0 - free as f32 / all.max(1) as f32
    }

    /// Its first streets count as one.
    pub fn wards(&self) -> usize {
        self.plan.wards.iter().filter(|it| it.settlement == SettlementId::TOWN && !it.lots.is_empty()).count()
    }

    /// The lots that were added to its plan last.
    pub fn newest_lots(&self) -> usize {
        self.plan.wards.last().map_or(0, |ward| ward.lots.len())
    }

    /// What stands of all its walls.
    pub fn wall_tiles(&self) -> impl Iterator<Item = Tile> {
        self.walls().flat_map(|id| self.tiles_of(id))
    }

    /// What stands of a line, in the order of building.
    pub fn tiles_of(&self, id: LineId) -> impl DoubleEndedIterator<Item = Tile> {
        let (line, rising) = (&self.plan.lines[id.index()], &self.risings[id.index()]);
        let standing = if rising.razed.is_some() { 0 } else { rising.extent(line).0 };
        line.tiles[..standing].iter().map(|&(tile, _)| tile)
    }

    /// Where work on a line has come to.
    pub fn head_of(&self, id: LineId) -> Option<Tile> {
        self.tiles_of(id).next_back().or(self.plan.lines[id.index()].tiles.first().map(|&(tile, _)| tile))
    }

    pub fn outermost_wall(&self) -> Option<LineId> {
        self.walls().next_back()
    }

    pub fn line_of(&self, work: Id<GreatWork>) -> Option<LineId> {
        self.plan.lines.iter().position(|line| line.work == Some(work)).map(|index| LineId(index as u8))
    }

    /// From 0 to 100.
    pub fn progress_of(&self, id: LineId) -> u8 {
        self.risings[id.index()].turns.len() as u8
    }

    pub fn set_progress_of(&mut self, id: LineId, percent: u8, turn: u32) {
        if percent >= 100 {
            let gates = self.plan.lines[id.index()].tiles.iter().filter(|(_, part)| *part == WallPart::Gate);
            self.open_streets_through(&gates.map(|&(tile, _)| tile).collect::<Vec<_>>(), turn);
        }
        self.risings[id.index()].turns.resize(percent.min(100).into(), turn);
        self.revisions = Cache::default();
    }

    /// The oldest wall that still stands inside a closed one, and the turn on which that was closed.
    pub fn redundant_wall(&self) -> Option<(LineId, u32)> {
        let mut closed = self
            .walls()
            .filter(|&id| self.progress_of(id) == 100 && self.risings[id.index()].razed.is_none());
        let (inner, outer) = (closed.next()?, closed.next()?);
        Some((inner, *self.risings[outer.index()].turns.last()?))
    }

    /// Pulls a wall down, and paves its course.
    pub fn raze(&mut self, id: LineId, turn: u32) {
        self.risings[id.index()].razed = Some(turn);
        self.revisions = Cache::default();
    }
}
