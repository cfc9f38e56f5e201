//! The pictures of goods, for panels.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_content::{Id, schema::Good};
use burgage_paint::Art;

use super::{Canvas, Layer};
use crate::library::Library;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        load_icons.in_set(Layer::Bars).run_if(resource_changed::<Library>),
    );
}

#[derive(Resource)]
pub(crate) struct Icons {
    art: Arc<Art>,
    sheet: egui::TextureHandle,
}

impl Icons {
    pub(crate) fn good(&self, ui: &mut egui::Ui, good: Id<Good>) {
        let icon = self.art.icon(good);
        let size = egui::vec2(icon.width as f32, icon.height as f32);
        let corner = egui::vec2(icon.x as f32, icon.y as f32);
        let part = egui::Rect::from_min_size(
            (corner / self.sheet.size_vec2()).to_pos2(),
            size / self.sheet.size_vec2(),
        );
        let (_, room) = ui.allocate_space(egui::Vec2::splat(16.0));
        let place = egui::Rect::from_center_size(room.center(), size * 16.0 / size.max_elem());
        ui.painter().image(self.sheet.id(), place, part, egui::Color32::WHITE);
    }
}

fn load_icons(mut commands: Commands, canvas: Res<Canvas>, library: Res<Library>) {
    let sheet = canvas.texture(library.art.figures(), egui::TextureOptions::NEAREST);
    commands.insert_resource(Icons { art: library.art.clone(), sheet });
}
