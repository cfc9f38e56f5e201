//! The minimap. A click or a drag on it moves the camera.

use image::imageops;

use crate::{
    game::Avatar,
    map::{MovedByHand, Shown},
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, theme},
    view::{Backdrop, Lens},
    viewpoint::Played,
};

const SIDE: f32 = 140.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Floating, show_minimap.run_if(in_state(Screen::Game)));
}

fn show_minimap(
    canvas: Res<Canvas>,
    backdrop: Res<Backdrop>,
    shown: Shown,
    avatar: Option<Res<Avatar>>,
    played: Played,
    mut lens: ResMut<Lens>,
    mut texture: Local<Option<egui::TextureHandle>>,
    mut moves: MessageWriter<MovedByHand>,
) {
    // A character has a map of their own.
    if played.is_some() && lens.shows_ground() {
        return;
    }
    let scale = SIDE / backdrop.size.max_element();
    let size = backdrop.size * scale;
    if backdrop.is_changed() {
        *texture = None;
    }
    let texture = texture.get_or_insert_with(|| {
        let pixels = (size * 2.0).ceil().as_uvec2();
        let small = imageops::thumbnail(&*backdrop.picture, pixels.x, pixels.y);
        canvas.texture(&small, egui::TextureOptions::LINEAR)
    });
    let is_crowded_out =
        canvas.card_rect("floors").is_some_and(|card| canvas.free().bottom() - card.bottom() < size.y + 28.0);
    if lens.is_on_whole_world() || is_crowded_out || canvas.free().size().min_elem() < 2.0 * SIDE {
        return;
    }
    canvas.card("minimap", egui::Align2::RIGHT_BOTTOM, |ui| {
        let picture = egui::Image::new((texture.id(), egui::vec2(size.x, size.y)));
        let map = ui.add(picture.sense(egui::Sense::CLICK | egui::Sense::DRAG));
        let on_map = |point: Vec2| map.rect.min + egui::vec2(point.x, point.y) * scale;
        let painter = ui.painter_at(map.rect);
        for site in &shown.atlas().sites {
            painter.circle_filled(on_map(site.centre.centre()), 1.2, theme::INK);
        }
        let tiles = lens.visible();
        let seen = egui::Rect::from_two_pos(on_map(tiles.min.corner()), on_map(tiles.max().corner()));
        let seen = egui::Rect::from_center_size(seen.center(), seen.size().max(egui::Vec2::splat(7.0)));
        for stroke in [(3.0, theme::INK), (1.5, theme::PARCHMENT)] {
            painter.rect_stroke(seen, 0.0, stroke, egui::StrokeKind::Middle);
        }
        if let Some(avatar) = avatar {
            painter.circle(on_map(avatar.at), 2.5, theme::EMBER, (1.0, theme::INK));
        }
        if let Some(at) = map.interact_pointer_pos() {
            lens.look_at(Vec2::from(<[f32; 2]>::from(map.rect.clamp(at) - map.rect.min)) / scale);
            moves.write(MovedByHand);
        }
    });
}
