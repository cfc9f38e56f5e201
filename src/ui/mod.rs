//! What every panel shares: the canvas, the theme and common widgets.

mod canvas;
mod egui_mends;
mod icons;
mod list_box;
mod notices;
mod numbers;
pub(crate) mod theme;
pub(crate) mod widgets;

use bevy::prelude::*;
pub(crate) use canvas::{Canvas, Layer};
pub(crate) use icons::Icons;
pub(crate) use list_box::{Column, ListBox, Value};
pub(crate) use notices::Notice;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((canvas::plugin, egui_mends::plugin, theme::plugin, icons::plugin, notices::plugin));
}
