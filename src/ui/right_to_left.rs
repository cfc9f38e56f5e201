//! Reorders Arabic and Hebrew words. egui shapes each word correctly, but lays words out left to right.

use std::{ops::Range, sync::Arc};

use bevy_egui::{EguiFullOutput, egui::epaint::text::Row};

use super::screen_text::ReadText;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, reorder_words.in_set(ReadText));
}

fn is_right_to_left(letter: char) -> bool {
    ('\u{590}'..='\u{8ff}').contains(&letter)
}

fn reorder_words(mut output: Single<&mut EguiFullOutput>) {
    for clipped in output.iter_mut().flat_map(|output| &mut output.shapes) {
        if let egui::Shape::Text(text) = &mut clipped.shape
            && text.galley.text().contains(is_right_to_left)
        {
            let rows = &mut Arc::make_mut(&mut text.galley).rows;
            rows.iter_mut().for_each(|placed| reorder_row(Arc::make_mut(&mut placed.row)));
        }
    }
}

fn reorder_row(row: &mut Row) {
    let letters: Vec<_> = row.glyphs.iter().map(|glyph| (glyph.chr, glyph.pos.x..glyph.max_x())).collect();
    let shifted = row.glyphs.iter().zip(shifts(&letters));
    for (glyph, shift) in shifted.filter(|(glyph, _)| !glyph.uv_rect.is_nothing()) {
        let corners = row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
        corners.for_each(|corner| corner.pos.x += shift.round());
    }
}

/// The horizontal shift for each letter, given its x range.
fn shifts(letters: &[(char, Range<f32>)]) -> Vec<f32> {
    let is_foreign = |(letter, _): &(char, _)| letter.is_alphanumeric() && !is_right_to_left(*letter);
    // Twice the x of the letters' centre.
    let span = |letters: &[(char, Range<f32>)]| {
        let (starts, ends) = (letters.iter().map(|it| it.1.start), letters.iter().map(|it| it.1.end));
        starts.fold(f32::INFINITY, f32::min) + ends.fold(f32::NEG_INFINITY, f32::max)
    };
    let mut shifts = Vec::new();
    for stretch in letters.chunk_by(|a, b| is_foreign(a) == is_foreign(b)) {
        let first = stretch.iter().position(|it| is_right_to_left(it.0)).unwrap_or(stretch.len());
        let end = stretch.iter().rposition(|it| is_right_to_left(it.0)).map_or(first, |last| last + 1);
        let phrase = &stretch[first..end];
        shifts.extend(vec![0.0; first]);
        // Mirrors the position of each word and separator within the phrase.
        for word in phrase.chunk_by(|a, b| is_right_to_left(a.0) && is_right_to_left(b.0)) {
            shifts.extend(vec![span(phrase) - span(word); word.len()]);
        }
        shifts.extend(vec![0.0; stretch.len() - end]);
    }
    shifts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_swap_places_and_what_is_round_them_stays() {
        let letters: Vec<_> = "a “אבג דה”, 9"
            .chars()
            .zip(0u8..)
            .map(|(letter, x)| (letter, f32::from(x)..f32::from(x + 1)))
            .collect();
        assert_eq!(shifts(&letters), [0, 0, 0, 3, 3, 3, -1, -4, -4, 0, 0, 0, 0].map(|shift| shift as f32));
    }
}
