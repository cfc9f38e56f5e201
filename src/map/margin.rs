//! The mat round a map whose edge would otherwise look cut off, or could not be seen.

use burgage_atlas::{Atlas, Base, Surface};

use super::Shown;
use crate::{
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Overlay, draw_margin);
}

/// A world with sea all round needs none, unless somebody is to draw on it.
fn needs_margin(atlas: &Atlas) -> bool {
    let (width, height) = (atlas.cells().width, atlas.cells().height);
    let across = (0..width).flat_map(|x| [Cell::new(x, 0), Cell::new(x, height - 1)]);
    let down = (0..height).flat_map(|y| [Cell::new(0, y), Cell::new(width - 1, y)]);
    atlas.settings.edits.base == Base::OpenSea
        || across.chain(down).any(|cell| atlas.surface.get(cell) == Some(&Surface::Land))
}

fn draw_margin(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown) {
    let (map, view) = (lens.tiles_to_screen(shown.atlas().cells().tiles()), canvas.free());
    if map.contains_rect(view) || !needs_margin(shown.atlas()) {
        return;
    }
    let painter = canvas.painter();
    let sides = [
        view.with_max_x(map.min.x),
        view.with_min_x(map.max.x),
        view.with_max_y(map.min.y),
        view.with_min_y(map.max.y),
    ];
    for side in sides.into_iter().filter(egui::Rect::is_positive) {
        painter.rect_filled(side, 0.0, theme::INK);
    }
    painter.rect_stroke(map.intersect(view.expand(4.0)), 0.0, (1.5, theme::BRASS), egui::StrokeKind::Outside);
}
