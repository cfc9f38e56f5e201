//! Borrows the system's fonts for letters that the built-in ones lack, when those first appear.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontRef};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};
use bevy_egui::egui::{
    self,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontdb::{Database, FaceInfo};

use super::{
    Canvas,
    screen_text::{ReadText, ScreenText},
};

/// Between the built-in face, which is light, and the regular one that most families have.
const WEIGHT: u16 = 360;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fallbacks>().add_systems(PostUpdate, borrow_fonts.in_set(ReadText));
}

#[derive(Resource, Default)]
struct Fallbacks {
    /// Each letter is looked for once, whether or not a font has it.
    met: BTreeSet<char>,
    search: Option<Task<Vec<FontInsert>>>,
}

fn borrow_fonts(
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
            lacking.extend(
                text.chars()
                    .filter(|&letter| !letter.is_ascii() && !letter.is_whitespace() && met.insert(letter)),
            );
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
    faces.sort_by_cached_key(|face| oddness(face));
    let mut fonts = Vec::new();
    for face in faces {
        if lacking.is_empty() {
            break;
        }
        let data = system.with_face_data(face.id, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            // egui draws outlines, and not the bitmaps that an emoji font has.
            let has = |letter: &mut char| {
                Some(font.glyph_id(*letter)).is_some_and(|id| id.0 != 0 && font.outline(id).is_some())
            };
            let is_useful = lacking.extract_if(.., has).count() > 0;
            is_useful.then(|| egui::FontData { index, ..egui::FontData::from_owned(bytes.to_vec()) })
        });
        let family =
            InsertFontFamily { family: egui::FontFamily::Proportional, priority: FontPriority::Lowest };
        fonts.extend(data.flatten().map(|data| FontInsert::new(&face.post_script_name, data, vec![family])));
    }
    fonts
}

fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_sans = ["Sans", "Gothic", "Segoe", "Arial"].iter().any(|word| name.contains(word));
    let is_plain =
        face.style == fontdb::Style::Normal && face.stretch == fontdb::Stretch::Normal && !face.monospaced;
    // macOS has a face that draws a box for every letter there is.
    (name.contains("LastResort"), !is_plain, !is_sans, face.weight.0.abs_diff(WEIGHT), name)
}
