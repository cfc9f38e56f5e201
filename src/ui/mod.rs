//! What every panel shares: the canvas, the theme and common widgets.

mod canvas;
mod egui_mends;
mod fonts;
mod icons;
mod list_box;
mod notices;
mod numbers;
mod right_to_left;
mod screen_text;
pub(crate) mod theme;
pub(crate) mod widgets;

use bevy::prelude::*;
pub(crate) use canvas::{Canvas, Layer};
pub(crate) use icons::Icons;
pub(crate) use list_box::{Column, Group, ListBox, Value};
pub(crate) use notices::Notice;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        canvas::plugin,
        egui_mends::plugin,
        screen_text::plugin,
        fonts::plugin,
        right_to_left::plugin,
        theme::plugin,
        icons::plugin,
        notices::plugin,
    ));
}
