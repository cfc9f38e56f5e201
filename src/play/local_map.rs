//! A small map of what the character knows round them, with the places that they could make for.

use bevy_egui::egui::{Align2, Pos2, vec2};
use burgage_sim::Landmark;

use super::surroundings::Surroundings;
use crate::{
    game::{Playing, Stealth, WalkTo},
    prelude::*,
    screen::Phase,
    story::{StoryState, look_of},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

/// In tiles from the character, and in points a tile.
const REACH: i32 = 26;
const SCALE: f32 = 3.0;
/// In a narrower map it is hidden, to leave room for the other cards.
const LEAST_ROOM: f32 = 850.0;

pub(super) fn plugin(app: &mut App) {
    let read = read_map.in_set(Phase::Camera).in_set(Playing).run_if(resource_changed::<Surroundings>);
    app.init_resource::<LocalMap>()
        .add_systems(Update, read)
        .add_ui(Layer::Floating, show_map.in_set(Playing));
}

#[derive(Resource, Default)]
struct LocalMap {
    picture: Option<RgbaImage>,
    landmarks: Vec<Landmark>,
}

fn read_map(world: &mut World) {
    let picture = burgage_sim::local_map(world, REACH).map(|strokes| {
        let (corner, side) = (strokes.area().min, strokes.area().width as u32);
        let pixel = |x, y| image::Rgba(look_of(strokes[corner.offset(x as i32, y as i32)]).0.to_array());
        RgbaImage::from_fn(side, side, pixel)
    });
    world.insert_resource(LocalMap { picture, landmarks: burgage_sim::landmarks(world) });
}

fn show_map(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    map: Res<LocalMap>,
    character: Res<Character>,
    stealth: If<Res<Stealth>>,
    story: Res<StoryState>,
    mut walks: MessageWriter<WalkTo>,
    mut texture: Local<Option<egui::TextureHandle>>,
) {
    if map.is_changed() {
        *texture = map.picture.as_ref().map(|picture| canvas.texture(picture, egui::TextureOptions::NEAREST));
    }
    let side = (2 * REACH + 1) as f32 * SCALE;
    let is_crowded_out =
        canvas.card_rect("floors").is_some_and(|card| canvas.free().bottom() - card.bottom() < side + 28.0);
    let has_room = lens.shows_ground() && canvas.free().width() >= LEAST_ROOM && !is_crowded_out;
    let Some(picture) = texture.as_ref().filter(|_| has_room) else { return };
    canvas.card("local map", Align2::RIGHT_BOTTOM, |ui| {
        let shown = ui.add(egui::Image::new((picture.id(), vec2(side, side))).sense(egui::Sense::CLICK));
        let (painter, middle) = (ui.painter_at(shown.rect), shown.rect.center());
        // What lies beyond the map is shown at its edge.
        let place = |at: Spot| -> Pos2 {
            let offset =
                SCALE * vec2((at.tile.x - character.tile.x) as f32, (at.tile.y - character.tile.y) as f32);
            middle + offset * (0.46 * side / offset.abs().max_elem()).min(1.0)
        };
        let dot = |at: Pos2, radius, colour| painter.circle(at, radius, colour, (1.0, theme::INK));
        let guards = stealth
            .guards
            .iter()
            .map(|it| &it.guard)
            .filter(|it| it.is_noticed && it.at.floor == character.floor);
        guards.for_each(|guard| _ = dot(place(guard.at), 3.0, theme::EMBER));
        let (mut picked, mut labels) = (None, Vec::<egui::Rect>::new());
        for landmark in map.landmarks.iter().filter(|_| character.floor == Floor::GROUND) {
            let at = place(landmark.at);
            dot(at, 3.0, theme::SKY);
            let anchor = Align2([
                if at.x > middle.x { egui::Align::Max } else { egui::Align::Min },
                if at.y > middle.y { egui::Align::Max } else { egui::Align::Min },
            ]);
            let label = anchor.anchor_size(at - 2.0 * anchor.to_sign(), vec2(40.0, 12.0));
            let is_taken = |label: egui::Rect| labels.iter().any(|other| other.intersects(label));
            let shift = (0..4_u8)
                .map(|rows| vec2(0.0, -13.0 * f32::from(rows) * anchor.to_sign().y))
                .find(|&shift| !is_taken(label.translate(shift)));
            let label = label.translate(shift.unwrap_or_default());
            widgets::map_text(&painter, anchor.pos_in_rect(&label), anchor, landmark.name, 11.0);
            labels.push(label);
            picked = picked.or(shown
                .hover_pos()
                .filter(|pointer| pointer.distance(at) < 8.0 || label.contains(*pointer))
                .map(|_| landmark.at));
        }
        story
            .next
            .iter()
            .filter_map(|next| next.pointer)
            .for_each(|goal| _ = dot(place(goal), 4.0, theme::BRASS));
        dot(middle, 3.0, Color32::WHITE);
        if let Some(pointer) = shown.interact_pointer_pos().filter(|_| shown.clicked()) {
            let offset = ((pointer - middle) / SCALE).round();
            let under = character.tile.offset(offset.x as i32, offset.y as i32).on(character.floor);
            walks.write(WalkTo(picked.unwrap_or(under)));
        }
        shown.on_hover_text("What you have seen. Click to walk there.");
    });
}
