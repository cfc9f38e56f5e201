//! The markers of cities and dungeons, place names and the scale bar.

use std::sync::Arc;

use bevy_egui::egui::{FontId, Galley, text::LayoutJob};
use burgage_language::Name;
use burgage_map::{Label, LabelKind, PlacedLabel};

use super::{Census, Pointer, Selection, Shown};
use crate::{
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

/// Above this zoom the town itself is visible, so it gets no marker.
const MARKER_ZOOM: f32 = 1.2;
const NAME_ZOOM: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabelObstacles>()
        .add_ui(Layer::Marks, (draw_scale_bar, draw_labels).chain().run_if(not(in_state(Screen::Title))));
}

/// Areas drawn on since the labels were last placed, which labels must not cover.
#[derive(Resource, Default)]
pub(crate) struct LabelObstacles(Vec<(Vec2, egui::Vec2)>);

impl LabelObstacles {
    /// Stores the centre in tiles, since the camera may move before the labels are placed.
    pub(crate) fn add(&mut self, lens: &Lens, on_screen: egui::Rect) {
        self.0.push((lens.to_world(on_screen.center()), on_screen.size()));
    }
}

fn draw_labels(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    census: Res<Census>,
    mut obstacles: ResMut<LabelObstacles>,
    mut pointer: ResMut<Pointer>,
    mut labels: Local<Vec<Label>>,
) {
    if shown.sources.is_changed() || census.is_changed() {
        *labels = burgage_map::labels(shown.atlas(), &shown.content, &census.headcounts);
    }
    let obstacles =
        obstacles.0.drain(..).map(|(at, size)| egui::Rect::from_center_size(lens.to_screen(at), size));
    if lens.zoom() > NAME_ZOOM {
        return;
    }
    let (painter, free) = (canvas.painter(), canvas.free());
    let window = burgage_map::Window {
        min: lens.to_world(free.min),
        tiles_per_pixel: lens.zoom().recip(),
        width: free.width() as u32,
        height: free.height() as u32,
    };
    let on_screen = |pixel: Vec2| free.min + egui::vec2(pixel.x, pixel.y);
    let measure = |label: &Label| Vec2::from(<[f32; 2]>::from(lettering(&painter, label).size()));
    let in_window = |corner: egui::Pos2| Vec2::from(<[f32; 2]>::from(corner - free.min));
    let hidden: Vec<_> =
        canvas.cards().chain(obstacles).map(|rect| [rect.min, rect.max].map(in_window)).collect();
    for PlacedLabel { label, anchor, text_at } in burgage_map::declutter(&labels, window, &hidden, measure) {
        let mut target = egui::Rect::from_center_size(on_screen(anchor), egui::Vec2::splat(18.0));
        if let (LabelKind::Dungeon(_), Some(radius)) = (label.kind, label.marker_radius()) {
            draw_arch(&painter, on_screen(anchor), radius, label);
        } else if label.marker_radius().is_some() && lens.zoom() < MARKER_ZOOM {
            for (radius, colour) in label.marker() {
                painter.circle_filled(on_screen(anchor), radius, theme::rgb(colour));
            }
        }
        if let Some(at) = text_at.map(on_screen) {
            let (galley, (letters, rim)) = (lettering(&painter, label), label.colours());
            widgets::outlined(&painter, at.round(), &galley, label.tilt, [letters, rim].map(theme::rgb));
            target = target.union(egui::Rect::from_min_size(at, galley.size()));
        }
        if pointer.at.is_some_and(|at| target.contains(at)) {
            pointer.named = Some(label.place);
        }
        match label.kind {
            LabelKind::City(city) => pointer.claim(target, Selection::City(city)),
            LabelKind::Village(village) => {
                pointer.claim(target, Selection::Village(shown.atlas().village(village).city, village))
            }
            LabelKind::Dungeon(dungeon) => pointer.claim(target, Selection::Dungeon(dungeon)),
            _ => {}
        }
    }
}

/// A dungeon's marker.
fn draw_arch(painter: &egui::Painter, centre: egui::Pos2, radius: f32, label: &Label) {
    let (dark, pale) = label.colours();
    for (half, colour) in [(radius + 0.6, dark), (radius - 0.5, pale), (radius - 1.7, dark)] {
        let frame =
            egui::Rect::from_min_max(centre - egui::Vec2::splat(half), centre + egui::vec2(half, radius));
        let corners = egui::CornerRadius { nw: half.round() as u8, ne: half.round() as u8, ..default() };
        painter.rect_filled(frame, corners, theme::rgb(colour));
    }
}

fn lettering(painter: &egui::Painter, label: &Label) -> Arc<Galley> {
    let format = egui::TextFormat {
        font_id: FontId::proportional(label.font_size()),
        extra_letter_spacing: label.letter_spacing(),
        italics: label.is_italic(),
        ..default()
    };
    painter.layout_job(LayoutJob::single_section(label.text.clone(), format))
}

fn draw_scale_bar(canvas: Res<Canvas>, lens: Res<Lens>, mut obstacles: ResMut<LabelObstacles>) {
    const STRIPES: usize = 5;
    let painter = canvas.painter();
    let (tiles, length) = burgage_map::scale_bar(lens.zoom().recip(), 140.0);
    let corner = canvas.free().left_bottom() + egui::vec2(14.0, -16.0);
    let bar = egui::Rect::from_min_size(corner, egui::vec2(length, 4.0));
    obstacles.add(&lens, bar.with_min_y(bar.min.y - 20.0).expand(4.0));
    painter.rect_filled(bar.expand(1.0), 0.0, theme::INK);
    let size = egui::vec2(length / STRIPES as f32, bar.height());
    for stripe in (0..STRIPES).step_by(2) {
        let min = bar.min + egui::vec2(stripe as f32 * size.x, 0.0);
        painter.rect_filled(egui::Rect::from_min_size(min, size), 0.0, theme::PARCHMENT);
    }
    let text = format!("{} {}", number(tiles), if tiles == 1 { "tile" } else { "tiles" });
    widgets::map_text(&painter, bar.min - egui::vec2(0.0, 4.0), egui::Align2::LEFT_BOTTOM, &text, 12.0);
}

/// As in "Oskel, “Salt Ford”".
pub(crate) fn with_meaning(name: &Name) -> String {
    if name.meaning.is_empty() { name.text.clone() } else { format!("{}, “{}”", name.text, name.meaning) }
}
