//! The pictures of goods, things, people, controls, events and arms, for panels.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::platform::collections::HashMap;
use burgage_content::{Id, schema::Good};
use burgage_grid::Seed;
use burgage_paint::{Art, Sprite};
use burgage_sim::Dress;

use super::{Canvas, Layer};
use crate::{
    library::{Library, role_for_dress, ware_sprite},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let load = load_icons.after(super::canvas::clear_canvas).before(Layer::Bars);
    app.add_systems(EguiPrimaryContextPass, load.run_if(resource_changed::<Library>));
}

#[derive(Resource)]
pub(crate) struct Icons {
    art: Arc<Art>,
    sheet: egui::TextureHandle,
    /// Each is painted when it is first shown.
    arms: Mutex<HashMap<Seed, egui::TextureHandle>>,
}

impl Icons {
    pub(crate) fn good(&self, ui: &mut egui::Ui, good: Id<Good>) {
        self.ware(ui, Ware::Good(good));
    }

    pub(crate) fn ware(&self, ui: &mut egui::Ui, ware: Ware) {
        self.sprite(ui, ware_sprite(ware, &self.art).unwrap_or_default(), 16.0);
    }

    /// The sprite `icon/<name>`, at its own size.
    pub(crate) fn image(&self, name: &str) -> egui::Image<'static> {
        self.image_of(self.art.named(&format!("icon/{name}")).unwrap_or_default())
    }

    pub(crate) fn image_of_good(&self, good: Id<Good>) -> egui::Image<'static> {
        self.image_of(ware_sprite(Ware::Good(good), &self.art).unwrap_or_default())
    }

    fn image_of(&self, sprite: Sprite) -> egui::Image<'static> {
        let size = egui::vec2(sprite.width as f32, sprite.height as f32);
        let corner = egui::vec2(sprite.x as f32, sprite.y as f32);
        let part = egui::Rect::from_min_size(
            (corner / self.sheet.size_vec2()).to_pos2(),
            size / self.sheet.size_vec2(),
        );
        egui::Image::new((self.sheet.id(), egui::Vec2::splat(16.0))).uv(part)
    }

    /// Draws an icon on the map.
    pub(crate) fn paint(&self, painter: &egui::Painter, name: &str, centre: egui::Pos2, tint: Color32) {
        let place = egui::Rect::from_center_size(centre.round(), egui::Vec2::splat(16.0));
        painter.image(self.sheet.id(), place, self.image(name).image_options().uv, tint);
    }

    pub(crate) fn paint_image(&self, painter: &egui::Painter, image: &egui::Image, place: egui::Rect) {
        painter.image(self.sheet.id(), place, image.image_options().uv, Color32::WHITE);
    }

    pub(crate) fn arms(&self, ctx: &egui::Context, seed: Seed) -> egui::load::SizedTexture {
        let mut arms = self.arms.lock().unwrap_or_else(PoisonError::into_inner);
        let texture = arms.entry(seed).or_insert_with(|| {
            let image = self.art.arms(seed);
            let image = egui::ColorImage::from_rgba_unmultiplied(
                [image.width() as usize, image.height() as usize],
                &image,
            );
            ctx.load_texture(
                "arms",
                image,
                egui::TextureOptions {
                    minification: egui::TextureFilter::Linear,
                    ..egui::TextureOptions::NEAREST
                },
            )
        });
        egui::load::SizedTexture::from_handle(texture)
    }

    /// A person standing and facing the player.
    pub(crate) fn person(&self, ui: &mut egui::Ui, dress: &Dress, look: u8, side: f32) {
        self.sprite(ui, self.art.person(role_for_dress(dress, &self.art), look, Vec2::Y, None), side);
    }

    /// Any sprite of the figures sheet, fitted into a square.
    pub(crate) fn sprite(&self, ui: &mut egui::Ui, sprite: Sprite, side: f32) {
        let size = egui::vec2(sprite.width as f32, sprite.height as f32);
        let corner = egui::vec2(sprite.x as f32, sprite.y as f32);
        let sheet = self.sheet.size_vec2();
        let mut part = egui::Rect::from_min_size((corner / sheet).to_pos2(), size / sheet);
        if sprite.flip_x {
            std::mem::swap(&mut part.min.x, &mut part.max.x);
        }
        let (_, room) = ui.allocate_space(egui::Vec2::splat(side));
        let place = egui::Rect::from_center_size(room.center(), size * side / size.max_elem().max(1.0));
        ui.painter().image(self.sheet.id(), place, part, Color32::WHITE);
    }
}

fn load_icons(mut commands: Commands, canvas: Res<Canvas>, library: Res<Library>) {
    let sheet = canvas.texture(library.art.figures(), egui::TextureOptions::NEAREST);
    commands.insert_resource(Icons { art: library.art.clone(), sheet, arms: default() });
}
