//! The stacks of pieces at each corner of a chunk's tiles.

use super::{Corner, region::Region};
use crate::{
    Animation, Piece,
    animation::AnimationKind,
    pixels::{Rgb, WHITE, product},
    prelude::*,
    sheet::{PieceSheet, Stamp},
};

/// Layers below this are drawn under people, and the rest over them.
pub const FIRST_LAYER_OVER_PEOPLE: usize = 7;
pub const LAYERS: usize = 2 * FIRST_LAYER_OVER_PEOPLE;
/// The pixels at which a piece would hide a window behind it.
const PROBES: [(i32, i32); 4] = [(5, 6), (10, 6), (5, 10), (10, 10)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    UnderPeople,
    OverPeople,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    pub(crate) piece: Piece,
    pub(crate) tint: Rgb,
    pub(crate) flip_x: bool,
}

/// By level, from the bottom up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stack {
    marks: [[Mark; FIRST_LAYER_OVER_PEOPLE]; 2],
    heights: [u8; 2],
}

impl Stack {
    pub(crate) fn layers(&self) -> impl Iterator<Item = (u8, Mark)> {
        (0..2).flat_map(move |level| {
            let marks = self.marks[level][..usize::from(self.heights[level])].iter().copied();
            ((level * FIRST_LAYER_OVER_PEOPLE) as u8..).zip(marks)
        })
    }

    fn top(&self) -> Option<Piece> {
        self.layers().last().map(|(_, mark)| mark.piece)
    }
}

/// An animation, and the piece that must stay on top of its corner for it to show.
struct Note {
    corner: Corner,
    animation: Animation,
    upon: Option<Piece>,
}

pub(crate) struct Canvas<'a> {
    sheet: &'a PieceSheet,
    stacks: Grid<Corner, Stack>,
    /// Nothing is drawn outside this.
    clip: Area<Corner>,
    /// Nothing is drawn inside this.
    spared: Option<Region>,
    notes: Vec<Note>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(sheet: &'a PieceSheet, tiles: Area<Tile>) -> Self {
        let clip = Area::new(tiles.min, tiles.width + 1, tiles.height + 1);
        Self { sheet, stacks: Grid::filled(clip, Stack::default()), clip, spared: None, notes: Vec::new() }
    }

    pub(super) fn area(&self) -> Area<Corner> {
        self.stacks.area()
    }

    pub(crate) fn stacks(&self) -> impl Iterator<Item = (Corner, &Stack)> {
        self.stacks.iter()
    }

    pub(super) fn within(&mut self, area: Area<Corner>, draw: impl FnOnce(&mut Self)) {
        if area.overlaps(self.area()) {
            self.clip = area.intersection(self.area());
            draw(self);
            self.clip = self.area();
        }
    }

    pub(super) fn sparing(&mut self, region: Option<&Region>, draw: impl FnOnce(&mut Self)) {
        self.spared = region.cloned();
        draw(self);
        self.spared = None;
    }

    #[inline]
    fn is_open(&self, corner: Corner) -> bool {
        self.clip.contains(corner) && !self.spared.as_ref().is_some_and(|region| region.has(corner))
    }

    /// Records an animation, at an offset in tiles from the middle of the bottom edge of a corner's piece.
    pub(super) fn note(&mut self, corner: Corner, kind: AnimationKind, offset: Vec2, seed: Seed) {
        if self.is_open(corner) {
            let animation = Animation { kind, foot: corner.corner() + Vec2::Y * 0.5 + offset, seed };
            let can_be_hidden = matches!(kind, AnimationKind::Window(_) | AnimationKind::Ripple);
            let upon = self.stacks[corner].top().filter(|_| can_be_hidden);
            self.notes.push(Note { corner, animation, upon });
        }
    }

    /// The animations in an area that nothing but shadow has been drawn over.
    pub(super) fn animations(&self, area: Area<Corner>) -> Vec<Animation> {
        let is_solid = |piece| PROBES.iter().any(|&(x, y)| self.sheet.pixel(piece, x, y)[3] > 127);
        let shows = |note: &&Note| {
            let pieces = self.stacks[note.corner].layers().map(|(_, mark)| mark.piece);
            let shown = pieces.filter(|&piece| Some(piece) == note.upon || is_solid(piece)).last();
            note.upon.is_none() || note.upon == shown
        };
        let within = self.notes.iter().filter(|note| area.contains(note.corner));
        within.filter(shows).map(|note| note.animation).collect()
    }

    #[inline]
    pub(super) fn put(&mut self, level: Level, corner: Corner, piece: Piece, tint: Rgb) {
        self.mark(level, corner, Mark { piece, tint, flip_x: false });
    }

    #[inline]
    pub(super) fn mark(&mut self, level: Level, corner: Corner, mark: Mark) {
        if mark.piece == Piece::default() || !self.is_open(corner) {
            return;
        }
        let (stack, level) = (&mut self.stacks[corner], level as usize);
        if level == 0 && stack.heights[1] > 0 && self.sheet.is_opaque(stack.marks[1][0].piece) {
            return;
        }
        if self.sheet.is_opaque(mark.piece) {
            stack.heights[..=level].fill(0);
        }
        let (marks, height) = (&mut stack.marks[level], &mut stack.heights[level]);
        // A full stack drops the piece above its base, which is the likeliest to be hidden.
        if usize::from(*height) == marks.len() {
            marks[1..].rotate_left(1);
            *height -= 1;
        }
        marks[usize::from(*height)] = mark;
        *height += 1;
    }

    /// Tints all that is drawn so far and moves it under people, as the backdrop to a higher floor.
    pub(super) fn sink(&mut self, shade: Rgb) {
        for corner in self.area().iter() {
            for (_, mark) in std::mem::take(&mut self.stacks[corner]).layers() {
                let tint = [0, 1, 2].map(|n| product(mark.tint[n], shade[n]));
                self.mark(Level::UnderPeople, corner, Mark { tint, ..mark });
            }
        }
    }

    pub(super) fn stamp(&mut self, level: Level, corner: Corner, stamp: &Stamp, tint: Rgb) {
        self.stamp_with(level, corner, stamp, |_| tint);
    }

    /// Stamps with a tint for each corner that is covered.
    pub(super) fn stamp_with(
        &mut self,
        level: Level,
        corner: Corner,
        stamp: &Stamp,
        tint: impl Fn(Corner) -> Rgb,
    ) {
        for &(dx, dy, piece) in &stamp.0 {
            let corner = corner.offset(dx, dy);
            self.put(level, corner, piece, tint(corner));
        }
    }

    pub(super) fn stamp_plain(&mut self, level: Level, corner: Corner, stamp: &Stamp) {
        self.stamp(level, corner, stamp, WHITE);
    }

    /// The stamp's rows from `foot` down are drawn under people, and the rest over them.
    pub(super) fn stand(&mut self, corner: Corner, stamp: &Stamp, foot: i32, tint: Rgb) {
        for &(dx, dy, piece) in &stamp.0 {
            let level = if dy < foot { Level::OverPeople } else { Level::UnderPeople };
            self.put(level, corner.offset(dx, dy), piece, tint);
        }
    }
}
