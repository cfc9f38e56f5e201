//! Lists the text on screen, and writes it to a file for the window tests.

use std::{env, fs, path::PathBuf};

use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use crate::prelude::*;

/// The environment variable that names the file. Each of the file's lines is x, y, width, height and a text.
const VARIABLE: &str = "BURGAGE_SCREEN_TEXT";

pub(super) fn plugin(app: &mut App) {
    let read_text = ReadText.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.configure_sets(PostUpdate, read_text);
    if let Some(path) = env::var_os(VARIABLE) {
        app.insert_resource(Record { path: path.into(), lines: String::new() })
            .add_systems(PostUpdate, write_file.in_set(ReadText));
    }
}

/// The systems that use [`ScreenText`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReadText;

#[derive(SystemParam)]
pub(super) struct ScreenText<'w, 's>(Single<'w, 's, &'static EguiFullOutput>);

impl ScreenText<'_, '_> {
    /// Visits each text and its visible bounds in pixels, back to front.
    pub(super) fn for_each(&self, mut visit: impl FnMut(&str, egui::Rect)) {
        fn descend(shape: &egui::Shape, visit: &mut impl FnMut(&egui::epaint::TextShape)) {
            match shape {
                egui::Shape::Text(text) => visit(text),
                egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| descend(shape, visit)),
                _ => {}
            }
        }
        let Some(output) = &self.0.0 else { return };
        for clipped in &output.shapes {
            descend(&clipped.shape, &mut |text| {
                let shown = text.galley.rect.translate(text.pos.to_vec2()).intersect(clipped.clip_rect);
                if shown.is_positive() {
                    visit(text.galley.text(), shown * output.pixels_per_point);
                }
            });
        }
    }
}

#[derive(Resource)]
struct Record {
    path: PathBuf,
    lines: String,
}

fn write_file(text: ScreenText, mut record: ResMut<Record>) -> Result {
    let mut lines = String::new();
    text.for_each(|text, rect| {
        let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(|it| it as i32);
        lines += &format!("{x} {y} {width} {height} {}\n", text.replace('\n', " "));
    });
    if lines != record.lines {
        // Renaming makes the write atomic for readers.
        let unfinished = record.path.with_extension("part");
        fs::write(&unfinished, &lines).and_then(|()| fs::rename(&unfinished, &record.path))?;
        record.lines = lines;
    }
    Ok(())
}
