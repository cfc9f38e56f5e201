//! Draws the planning screen's map of scouted tiles, with the crew's posts and routes.

use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, vec2};
use burgage_sim::{Duty, Sketch, Stroke};

use super::{crew_colour, planning::PlanEditor};
use crate::{
    prelude::*,
    ui::{theme, widgets},
};

const KEY_HEIGHT: f32 = 42.0;
const FLAME: Color32 = Color32::from_rgb(0xff, 0xd8, 0x50);
const TRAIL: Color32 = Color32::from_rgb(0xb8, 0x44, 0x2c);

pub(crate) fn look_of(stroke: Stroke) -> (Color32, &'static str) {
    let (rgb, name) = match stroke {
        Stroke::Unseen => ([0x5e, 0x50, 0x44], "Not seen"),
        Stroke::Street => ([0xee, 0xe0, 0xc0], "Public"),
        Stroke::Guarded => ([0xdc, 0xbc, 0x90], "Guarded"),
        Stroke::Wall => ([0x2e, 0x24, 0x24], "Wall"),
        Stroke::Water => ([0x94, 0xb4, 0xc4], "Water"),
        Stroke::Obstacle => ([0xa8, 0x90, 0x70], "In the way"),
        Stroke::Hiding => ([0x7c, 0x9c, 0x64], "Hiding place"),
        Stroke::Door => ([0xb4, 0x78, 0x40], "Door"),
        Stroke::LockedDoor => ([0x74, 0x40, 0x78], "Locked"),
        Stroke::Stairs => ([0x5c, 0x7c, 0xb0], "Stairs"),
        Stroke::Vault => ([0xf0, 0xb0, 0x20], "Vault"),
    };
    (theme::rgb(rgb), name)
}

/// Converts between the map's tiles and screen positions.
struct MapLayout {
    painter: Painter,
    area: Area<Tile>,
    corner: Pos2,
    side: f32,
}

impl MapLayout {
    fn square(&self, tile: Tile) -> Rect {
        let offset = vec2((tile.x - self.area.min.x) as f32, (tile.y - self.area.min.y) as f32);
        Rect::from_min_size(self.corner + offset * self.side, egui::Vec2::splat(self.side))
    }

    fn centre(&self, tile: Tile) -> Pos2 {
        self.square(tile).center()
    }

    fn tile_at(&self, point: Pos2) -> Option<Tile> {
        let offset = ((point - self.corner) / self.side).floor();
        Some(Tile::new(self.area.min.x + offset.x as i32, self.area.min.y + offset.y as i32))
            .filter(|&tile| self.area.contains(tile))
    }

    fn token(&self, tile: Tile, colour: Color32, text: &str) {
        let (centre, radius) = (self.centre(tile), (self.side * 0.65).max(8.0));
        self.painter.circle(centre, radius, colour, (1.5, theme::INK));
        self.painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(12.0), Color32::BLACK);
    }
}

/// Returns the spot that was clicked.
pub(super) fn show(ui: &mut egui::Ui, editor: &PlanEditor, content: &Content) -> Option<Spot> {
    let (sketch, area) = (&editor.sketch, editor.sketch.tiles.area());
    let tiles = vec2(area.width as f32, area.height as f32);
    let (room, response) =
        ui.allocate_exact_size(ui.available_size() - vec2(0.0, KEY_HEIGHT), egui::Sense::CLICK);
    let side = (room.size() / tiles).min_elem().floor().max(1.0);
    let corner = (room.center() - tiles * side / 2.0).round();
    let map = MapLayout { painter: ui.painter_at(room), area, corner, side };
    map.painter.rect_filled(room, 3.0, look_of(Stroke::Unseen).0);
    draw_sketch(&map, sketch);
    draw_plan(&map, editor, content);
    show_legend(ui);

    let tile = map.tile_at(response.hover_pos()?)?;
    map.painter.rect_stroke(map.square(tile), 0.0, (2.0, Color32::WHITE), egui::StrokeKind::Outside);
    let stroke = sketch.tiles[tile];
    let foot = room.left_bottom() + vec2(8.0, -6.0);
    widgets::map_text(&map.painter, foot, Align2::LEFT_BOTTOM, look_of(stroke).1, 14.0);
    (response.clicked() && matches!(stroke, Stroke::Street | Stroke::Guarded)).then(|| tile.on(sketch.floor))
}

fn draw_sketch(map: &MapLayout, sketch: &Sketch) {
    // One mesh, since separate squares would show their soft edges as a grid.
    let mut ground = egui::Mesh::default();
    for (tile, &stroke) in sketch.tiles.iter() {
        ground.add_colored_rect(map.square(tile), look_of(stroke).0);
    }
    map.painter.add(ground);
    for &tile in &sketch.trails {
        map.painter.circle_filled(map.centre(tile), map.side * 0.17, TRAIL);
    }
    for &tile in &sketch.lamps {
        map.painter.circle(map.centre(tile), map.side * 0.3, FLAME, (1.0, theme::INK));
    }
    for way in &sketch.ways_in {
        let square = map.square(way.tile);
        map.painter.rect_stroke(square, 0.0, (2.0, theme::SKY), egui::StrokeKind::Inside);
        widgets::map_text(&map.painter, square.center_top(), Align2::CENTER_BOTTOM, way.kind.label(), 12.0);
    }
    sketch.guards.iter().for_each(|&tile| map.token(tile, theme::EMBER, "G"));
}

fn draw_plan(map: &MapLayout, editor: &PlanEditor, content: &Content) {
    let is_here = |spot: &Spot| spot.floor == editor.sketch.floor;
    let is_known = |spot: &Spot| {
        is_here(spot) && editor.sketch.tiles.get(spot.tile).is_some_and(|&it| it != Stroke::Unseen)
    };
    if is_here(&editor.character) {
        let centre = map.centre(editor.character.tile);
        map.painter.circle(centre, map.side * 0.45, Color32::WHITE, (1.5, theme::INK));
        widgets::map_text(&map.painter, centre + vec2(0.0, 6.0), Align2::CENTER_TOP, "You", 12.0);
    }
    for (place, plan) in editor.plans.iter().enumerate() {
        let (colour, way) = (crew_colour(place), plan.way.as_deref().unwrap_or_default());
        for leg in way.windows(2).filter(|leg| leg.iter().all(is_known)) {
            for stroke in [(4.0, theme::INK.gamma_multiply(0.5)), (2.0, colour)] {
                map.painter.line_segment([leg[0], leg[1]].map(|spot| map.centre(spot.tile)), stroke);
            }
        }
        if let Some(at) = plan.companion.at.filter(is_here) {
            map.painter.circle(map.centre(at.tile), map.side * 0.35, colour, (1.0, theme::INK));
        }
        for (nth, order) in plan.orders.iter().enumerate().filter(|(_, order)| is_here(&order.post)) {
            if order.duty == Duty::Knack && editor.picked.0 == place {
                let reach = map.square(order.post.tile).expand(plan.companion.reach as f32 * map.side);
                let fill = colour.gamma_multiply(0.14);
                map.painter.rect(reach, 4.0, fill, (1.5, colour), egui::StrokeKind::Inside);
            }
            map.token(order.post.tile, colour, &(nth + 1).to_string());
            let below = map.centre(order.post.tile) + vec2(0.0, 10.0);
            let epithet = &content.sidekicks[plan.companion.who].epithet;
            widgets::map_text(&map.painter, below, Align2::CENTER_TOP, epithet, 12.0);
        }
    }
}

fn show_legend(ui: &mut egui::Ui) {
    use Stroke::*;
    let grounds = [Street, Guarded, Hiding, Door, LockedDoor, Stairs, Vault].map(look_of);
    ui.spacing_mut().interact_size.y = 14.0;
    for row in [&grounds[..], &[(FLAME, "Lamp"), (TRAIL, "Where guards have been seen to walk")]] {
        ui.horizontal(|ui| row.iter().for_each(|&(colour, name)| widgets::swatch(ui, colour, name)));
    }
}
