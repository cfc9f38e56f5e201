//! Loads system fonts on demand, for letters that the built-in fonts lack.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontRef};
use bevy::tasks::IoTaskPool;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use fontdb::{Database, FaceInfo};

use super::{
    Canvas,
    screen_text::{ReadText, ScreenText},
};
use crate::prelude::*;

/// The preferred weight: between the built-in light font and a regular one.
const WEIGHT: u16 = 360;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fallbacks>().add_systems(PostUpdate, load_fallbacks.in_set(ReadText));
}

#[derive(Resource, Default)]
struct Fallbacks {
    /// The letters already searched for, found or not.
    met: BTreeSet<char>,
    search: Option<Task<Vec<FontInsert>>>,
}

fn load_fallbacks(
    text: ScreenText,
    canvas: Res<Canvas>,
    mut fallbacks: ResMut<Fallbacks>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Fallbacks { met, search } = &mut *fallbacks;
    if let Some(task) = search {
        redraw.write(RequestRedraw);
        if let Some(fonts) = check_ready(task) {
            fonts.into_iter().for_each(|font| canvas.ctx().add_font(font));
            *search = None;
        }
        return;
    }
    let mut lacking = Vec::new();
    text.for_each(|text, _| {
        if !text.is_ascii() {
            let is_new = |&letter: &char| !letter.is_ascii() && !letter.is_whitespace() && met.insert(letter);
            lacking.extend(text.chars().filter(is_new));
        }
    });
    lacking.retain(|&letter| !canvas.ctx().fonts_mut(|fonts| fonts.has_glyph(&default(), letter)));
    if !lacking.is_empty() {
        *search = Some(IoTaskPool::get().spawn(async move { find_fonts(lacking) }));
        redraw.write(RequestRedraw);
    }
}

/// Takes each letter from the plainest face that has it.
fn find_fonts(mut lacking: Vec<char>) -> Vec<FontInsert> {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_cached_key(|face| preference(face));
    let mut fonts = Vec::new();
    for face in faces {
        if lacking.is_empty() {
            break;
        }
        let data = system.with_face_data(face.id, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            // egui can draw only outline glyphs, and not an emoji font's bitmaps.
            let has = |letter: &mut char| {
                Some(font.glyph_id(*letter)).is_some_and(|id| id.0 != 0 && font.outline(id).is_some())
            };
            let is_useful = lacking.extract_if(.., has).count() > 0;
            is_useful.then(|| egui::FontData { index, ..egui::FontData::from_owned(bytes.to_vec()) })
        });
        let families = [egui::FontFamily::Proportional, super::theme::display(0.0).family];
        let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        fonts.extend(
            data.flatten().map(|data| FontInsert::new(&face.post_script_name, data, families.into())),
        );
    }
    fonts
}

fn preference(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_sans = ["Sans", "Gothic", "Segoe", "Arial"].iter().any(|word| name.contains(word));
    let is_plain =
        face.style == fontdb::Style::Normal && face.stretch == fontdb::Stretch::Normal && !face.monospaced;
    // macOS's LastResort font has a placeholder box for every letter.
    (name.contains("LastResort"), !is_plain, !is_sans, face.weight.0.abs_diff(WEIGHT), name)
}
