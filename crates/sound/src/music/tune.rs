//! Composes a tune of eight bars: a question that pauses on the dominant, and an answer that ends on the tonic.

use std::collections::VecDeque;

use burgage_grid::Stream;
use rand::RngExt;

/// The shapes that a motif may take, in degrees from its first note.
const CONTOURS: [[i32; MOST_NOTES]; 8] = [
    [0, 1, 2, 1, 0],
    [0, 2, 1, 0, 1],
    [0, -1, 0, 2, 1],
    [0, 1, 0, -1, 0],
    [0, 2, 3, 2, 1],
    [0, 0, 1, 2, 3],
    [0, -1, -2, 0, 1],
    [0, 3, 2, 1, 2],
];
/// In a bar.
const MOST_NOTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub(super) degree: i32,
    /// In half beats.
    pub(super) length: u32,
    pub(super) starts_bar: bool,
    pub(super) starts_phrase: bool,
}

/// The lengths of a bar's notes, in half beats. Those after the last note are 0.
type Rhythm = [u32; MOST_NOTES];

pub(super) fn compose(notes: &mut VecDeque<Note>, metre: u32, dominant: i32, random: &mut Stream) {
    let contour = CONTOURS[random.random_range(0..CONTOURS.len())];
    let (motif, close) = (rhythm(metre, random), rhythm(metre, random));
    let first = [0, 2, dominant][random.random_range(0..3)];
    let step = if first == dominant { -1 } else { 1 };
    let before_close = close.iter().filter(|&&length| length > 0).count() as i32;
    for (shift, last) in [(step, dominant), (2 * step, 0)] {
        add_bar(notes, motif, contour.map(|degree| first + degree), true);
        add_bar(notes, motif, contour.map(|degree| first + shift + degree), false);
        // The question climbs to its last note by steps, and the answer falls to it.
        let side = if last == 0 { 1 } else { -1 };
        add_bar(
            notes,
            close,
            std::array::from_fn(|index| last + side * (before_close - index as i32)),
            false,
        );
        notes.push_back(Note { degree: last, length: 2 * metre + 2, starts_bar: true, starts_phrase: false });
    }
}

fn add_bar(notes: &mut VecDeque<Note>, rhythm: Rhythm, degrees: [i32; MOST_NOTES], starts_phrase: bool) {
    let played = rhythm.into_iter().zip(degrees).filter(|&(length, _)| length > 0);
    notes.extend(played.enumerate().map(|(index, (length, degree))| Note {
        degree,
        length,
        starts_bar: index == 0,
        starts_phrase: starts_phrase && index == 0,
    }));
}

/// Two notes or more that fill a bar. A note that starts off the beat leads back to it.
fn rhythm(metre: u32, random: &mut Stream) -> Rhythm {
    let (mut lengths, mut left) = ([0; MOST_NOTES], 2 * metre);
    for (index, length) in lengths.iter_mut().enumerate() {
        *length = match index {
            _ if index == MOST_NOTES - 1 => left,
            _ if left % 2 == 1 => 1,
            0 => random.random_range(2..=4).min(left - 1),
            _ => [1, 2, 2, 4][random.random_range(0..4)].min(left),
        };
        left -= *length;
    }
    lengths
}

#[cfg(test)]
mod tests {
    use burgage_grid::Seed;

    use super::*;

    #[test]
    fn the_answer_repeats_the_question_and_falls_to_the_tonic() {
        for (metre, seed) in (2..=7).flat_map(|metre| (0..20).map(move |seed| (metre, seed))) {
            let mut notes = VecDeque::new();
            compose(&mut notes, metre, 4, &mut Seed::default().with(seed).stream());
            let bars: Vec<_> = notes.make_contiguous().chunk_by(|_, next| !next.starts_bar).collect();
            assert_eq!(bars.len(), 8);
            assert_eq!(bars[0], bars[4]);
            assert_ne!(bars[1], bars[5]);
            assert_eq!([bars[3][0].degree, bars[6].last().unwrap().degree, bars[7][0].degree], [4, 1, 0]);
            for bar in [0, 1, 2, 4, 5, 6].map(|index| bars[index]) {
                assert_eq!(bar.iter().map(|note| note.length).sum::<u32>(), 2 * metre);
            }
        }
    }
}
