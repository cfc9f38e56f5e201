//! The buttons over the preview.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::{
    map::Overlay,
    screen::Screen,
    ui::{Canvas, Layer},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_map_tools.in_set(Layer::Floating).run_if(in_state(Screen::NewGame)),
    );
}

fn show_map_tools(canvas: Res<Canvas>, mut overlay: ResMut<Overlay>, mut lens: ResMut<Lens>) {
    canvas.card("map tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            overlay.picker(ui);
            if ui
                .button("Fit")
                .on_hover_text("See the whole world. Drag to pan, and use the wheel to zoom.")
                .clicked()
            {
                lens.show_whole_world();
            }
        });
    });
}
