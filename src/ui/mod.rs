//! The egui layer under every panel: layout, theme, widgets, fonts, notices and keyboard focus.

mod canvas;
mod egui_fixes;
mod fonts;
mod icons;
mod key_input;
pub(crate) mod kit;
mod list_box;
mod notices;
mod right_to_left;
mod screen_text;
pub(crate) mod theme;
pub(crate) mod widgets;

pub(crate) use canvas::{AddUi, Canvas, Layer};
pub(crate) use icons::Icons;
pub(crate) use list_box::{Column, Group, ListBox, Value};

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        canvas::plugin,
        key_input::plugin,
        egui_fixes::plugin,
        screen_text::plugin,
        fonts::plugin,
        right_to_left::plugin,
        theme::plugin,
        icons::plugin,
        notices::plugin,
    ));
}
