//! The buttons over the preview.

use crate::{
    map::Overlay,
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Floating, show_map_tools.run_if(in_state(Screen::NewGame)));
}

fn show_map_tools(canvas: Res<Canvas>, mut overlay: ResMut<Overlay>, mut lens: ResMut<Lens>) {
    canvas.card("map tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            overlay.picker(ui);
            if widgets::button(ui, "Fit", "See the whole world. Drag to pan, and use the wheel to zoom.") {
                lens.show_whole_world();
            }
        });
    });
}
