//! The scouted map of the planning screen, drawn as ink on parchment, with the crew's posts on it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use burgage_content::Content;
use burgage_grid::{Area, Spot, Tile};
use burgage_sim::{Duty, Sketch, Stroke};

use super::{colour_of, planning::Board};
use crate::ui::{theme, widgets};

const KEY_HEIGHT: f32 = 42.0;
const FLAME: Color32 = Color32::from_rgb(0xff, 0xd8, 0x50);
const TRAIL: Color32 = Color32::from_rgb(0xb8, 0x44, 0x2c);

fn look_of(stroke: Stroke) -> (Color32, &'static str) {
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

/// Where the tiles of a sketch lie on the screen.
struct Sheet {
    painter: Painter,
    area: Area<Tile>,
    corner: Pos2,
    side: f32,
}

impl Sheet {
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

/// Gives the spot that was clicked.
pub(super) fn show(ui: &mut egui::Ui, board: &Board, content: &Content) -> Option<Spot> {
    let (sketch, area) = (&board.sketch, board.sketch.tiles.area());
    let tiles = vec2(area.width as f32, area.height as f32);
    let (room, response) =
        ui.allocate_exact_size(ui.available_size() - vec2(0.0, KEY_HEIGHT), egui::Sense::CLICK);
    let side = (room.size() / tiles).min_elem().floor().max(1.0);
    let corner = (room.center() - tiles * side / 2.0).round();
    let sheet = Sheet { painter: ui.painter_at(room), area, corner, side };
    sheet.painter.rect_filled(room, 3.0, look_of(Stroke::Unseen).0);
    draw_sketch(&sheet, sketch);
    draw_plan(&sheet, board, content);
    show_key(ui);

    let tile = sheet.tile_at(response.hover_pos()?)?;
    sheet.painter.rect_stroke(sheet.square(tile), 0.0, (2.0, Color32::WHITE), egui::StrokeKind::Outside);
    let stroke = sketch.tiles[tile];
    widgets::map_text(
        &sheet.painter,
        room.left_bottom() + vec2(8.0, -6.0),
        Align2::LEFT_BOTTOM,
        look_of(stroke).1,
        14.0,
    );
    (response.clicked() && matches!(stroke, Stroke::Street | Stroke::Guarded)).then(|| tile.on(sketch.floor))
}

fn draw_sketch(sheet: &Sheet, sketch: &Sketch) {
    // One mesh, since separate squares would show their soft edges as a grid.
    let mut ground = egui::Mesh::default();
    sketch
        .tiles
        .iter()
        .for_each(|(tile, &stroke)| ground.add_colored_rect(sheet.square(tile), look_of(stroke).0));
    sheet.painter.add(ground);
    for &tile in &sketch.trails {
        sheet.painter.circle_filled(sheet.centre(tile), sheet.side * 0.17, TRAIL);
    }
    for &tile in &sketch.lamps {
        sheet.painter.circle(sheet.centre(tile), sheet.side * 0.3, FLAME, (1.0, theme::INK));
    }
    for way in &sketch.ways_in {
        let square = sheet.square(way.tile);
        sheet.painter.rect_stroke(square, 0.0, (2.0, theme::SKY), egui::StrokeKind::Inside);
        widgets::map_text(&sheet.painter, square.center_top(), Align2::CENTER_BOTTOM, way.kind.label(), 12.0);
    }
    sketch.guards.iter().for_each(|&tile| sheet.token(tile, theme::EMBER, "G"));
}

fn draw_plan(sheet: &Sheet, board: &Board, content: &Content) {
    let is_here = |spot: &Spot| spot.floor == board.sketch.floor;
    let is_known = |spot: &Spot| {
        is_here(spot) && board.sketch.tiles.get(spot.tile).is_some_and(|&it| it != Stroke::Unseen)
    };
    if is_here(&board.character) {
        let centre = sheet.centre(board.character.tile);
        sheet.painter.circle(centre, sheet.side * 0.45, Color32::WHITE, (1.5, theme::INK));
        widgets::map_text(&sheet.painter, centre + vec2(0.0, 6.0), Align2::CENTER_TOP, "You", 12.0);
    }
    for (place, draft) in board.drafts.iter().enumerate() {
        let (colour, way) = (colour_of(place), draft.way.as_deref().unwrap_or_default());
        for leg in way.windows(2).filter(|leg| leg.iter().all(is_known)) {
            for stroke in [(4.0, theme::INK.gamma_multiply(0.5)), (2.0, colour)] {
                sheet.painter.line_segment([leg[0], leg[1]].map(|spot| sheet.centre(spot.tile)), stroke);
            }
        }
        if let Some(at) = draft.companion.at.filter(is_here) {
            sheet.painter.circle(sheet.centre(at.tile), sheet.side * 0.35, colour, (1.0, theme::INK));
        }
        for (nth, order) in draft.orders.iter().enumerate().filter(|(_, order)| is_here(&order.post)) {
            if order.duty == Duty::Knack && board.picked.0 == place {
                let reach = sheet.square(order.post.tile).expand(draft.companion.reach as f32 * sheet.side);
                sheet.painter.rect(
                    reach,
                    4.0,
                    colour.gamma_multiply(0.14),
                    (1.5, colour),
                    egui::StrokeKind::Inside,
                );
            }
            sheet.token(order.post.tile, colour, &(nth + 1).to_string());
            let below = sheet.centre(order.post.tile) + vec2(0.0, 10.0);
            widgets::map_text(
                &sheet.painter,
                below,
                Align2::CENTER_TOP,
                &content.sidekicks[draft.companion.who].epithet,
                12.0,
            );
        }
    }
}

fn show_key(ui: &mut egui::Ui) {
    use Stroke::*;
    let grounds = [Street, Guarded, Hiding, Door, LockedDoor, Stairs, Vault].map(look_of);
    ui.spacing_mut().interact_size.y = 14.0;
    for row in [&grounds[..], &[(FLAME, "Lamp"), (TRAIL, "Where guards have been seen to walk")]] {
        ui.horizontal(|ui| row.iter().for_each(|&(colour, name)| widgets::swatch(ui, colour, name)));
    }
}
