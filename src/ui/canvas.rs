//! Docks panels in a fixed order, and leaves the remaining space to the map.

use bevy::ecs::system::ScheduleSystem;
use bevy_egui::{EguiContexts, EguiPlugin};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .insert_resource(Canvas { ctx: default(), free: egui::Rect::ZERO, first_card: None })
        .configure_sets(
            EguiPrimaryContextPass,
            (
                Layer::Bars,
                Layer::Sides,
                Layer::Bottom,
                Layer::Weather,
                Layer::Map,
                Layer::Aim,
                Layer::Overlay,
                Layer::Figures,
                Layer::Marks,
                Layer::Badges,
                Layer::Floating,
            )
                .chain(),
        )
        .add_systems(EguiPrimaryContextPass, clear_canvas.before(Layer::Bars));
}

/// The order of drawing. Earlier panels take the whole length of their side.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Bars,
    Sides,
    Bottom,
    Weather,
    /// Reads the pointer over the remaining space.
    Map,
    /// Tools that take a click before the map does.
    Aim,
    /// Tints and lines over the map.
    Overlay,
    /// People and vehicles become the pointer's target here. A marker in a later layer overrides them.
    Figures,
    /// Markers and labels.
    Marks,
    Badges,
    Floating,
}

pub(crate) trait AddUi {
    /// Adds systems that draw with egui, in a [`Layer`] or in a set within one.
    fn add_ui<M>(
        &mut self,
        set: impl SystemSet,
        ui: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddUi for App {
    fn add_ui<M>(
        &mut self,
        set: impl SystemSet,
        ui: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(EguiPrimaryContextPass, ui.in_set(set))
    }
}

#[derive(Resource)]
pub(crate) struct Canvas {
    ctx: egui::Context,
    free: egui::Rect,
    first_card: Option<egui::Rect>,
}

impl Canvas {
    pub(crate) fn ctx(&self) -> &egui::Context {
        &self.ctx
    }

    /// The space that no panel has taken so far.
    pub(crate) fn free(&self) -> egui::Rect {
        self.free
    }

    /// Runs `draw` in the free space, and shrinks that by any panel that it adds.
    pub(crate) fn dock<R>(&mut self, name: &str, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.free);
        let mut ui = egui::Ui::new(self.ctx.clone(), egui::Id::new(name), builder);
        let result = draw(&mut ui);
        let free = ui.available_rect_before_wrap();
        self.free = egui::Rect::from_min_size(free.min, free.size().max(egui::Vec2::splat(1.0)));
        result
    }

    /// Docks one panel.
    pub(crate) fn panel(&mut self, name: &str, panel: egui::Panel, draw: impl FnOnce(&mut egui::Ui)) {
        self.dock(name, |ui| panel.show(ui, draw));
    }

    /// Draws on the map, under every panel.
    pub(crate) fn painter(&self) -> egui::Painter {
        self.ctx.layer_painter(egui::LayerId::background()).with_clip_rect(self.free)
    }

    /// Covers the map with colours that are sampled so many points apart, and blended in between.
    pub(crate) fn wash(&self, spacing: f32, colour: impl Fn(egui::Pos2) -> Color32) {
        let [columns, rows] = [self.free.width(), self.free.height()].map(|side| (side / spacing) as u32 + 2);
        let mut mesh = egui::Mesh::default();
        for index in 0..columns * rows {
            let (column, row) = (index % columns, index / columns);
            let at = self.free.min + spacing * egui::vec2(column as f32, row as f32);
            mesh.colored_vertex(at, colour(at));
            if column > 0 && row > 0 {
                mesh.add_triangle(index, index - 1, index - columns);
                mesh.add_triangle(index - 1, index - columns - 1, index - columns);
            }
        }
        if mesh.vertices.iter().any(|vertex| vertex.color.a() > 0) {
            self.painter().add(mesh);
        }
    }

    /// The height that is left for cards in the top left corner.
    pub(crate) fn room_for_cards(&self) -> f32 {
        self.free.max.y - self.first_card.map_or(self.free.min.y, |taken| taken.max.y)
    }

    /// Shows a card pinned inside one corner or edge of the map.
    pub(crate) fn card<R>(
        &self,
        name: &str,
        corner: egui::Align2,
        draw: impl FnOnce(&mut egui::Ui) -> R,
    ) -> R {
        let taken = self.first_card.filter(|_| corner == egui::Align2::LEFT_TOP);
        let room = taken.map_or(self.free, |taken| self.free.with_min_y(taken.max.y));
        let anchor = corner.pos_in_rect(&room.shrink(10.0));
        let area = egui::Area::new(egui::Id::new(name)).pivot(corner).fixed_pos(anchor);
        self.pin(area, |ui| egui::Frame::popup(ui.style()).show(ui, draw).inner).inner
    }

    /// Shows an area. egui positions it by its last size, so a change of size requests another frame.
    pub(crate) fn pin<R>(
        &self,
        area: egui::Area,
        draw: impl FnOnce(&mut egui::Ui) -> R,
    ) -> egui::InnerResponse<R> {
        let before = self.ctx.memory(|memory| memory.area_rect(area.layer().id));
        let shown = area.show(&self.ctx, draw);
        if before.is_some_and(|before| (before.size() - shown.response.rect.size()).length() > 1.0) {
            self.ctx.request_repaint();
        }
        shown
    }

    /// Where a card is, if it is showing.
    pub(crate) fn card_rect(&self, name: &str) -> Option<egui::Rect> {
        let id = egui::Id::new(name);
        let layer = egui::LayerId::new(egui::Order::Middle, id);
        self.ctx.memory(|memory| memory.area_rect(id).filter(|_| memory.areas().is_visible(&layer)))
    }

    /// The cards' bounds in the last frame, except the hover card's.
    pub(crate) fn cards(&self) -> impl Iterator<Item = egui::Rect> + use<> {
        let cards = self.ctx.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let cards =
                layers.filter(|layer| layer.order == egui::Order::Middle && layer.id != "hover".into());
            cards.filter_map(|layer| memory.area_rect(layer.id)).collect::<Vec<_>>()
        });
        cards.into_iter()
    }

    /// Shows a card in the top left corner. Later cards in that corner go below it.
    pub(crate) fn first_card(&mut self, name: &str, draw: impl FnOnce(&mut egui::Ui)) {
        let rect = self.card(name, egui::Align2::LEFT_TOP, |ui| {
            draw(ui);
            ui.min_rect() + ui.spacing().menu_margin
        });
        self.first_card = Some(rect);
    }

    /// Moves later cards in the top left corner below another card, if that reaches further down.
    pub(crate) fn keep_below(&mut self, name: &str) {
        let cards = self.first_card.into_iter().chain(self.card_rect(name));
        self.first_card = cards.reduce(|a, b| a.union(b));
    }

    pub(crate) fn texture(&self, image: &RgbaImage, options: egui::TextureOptions) -> egui::TextureHandle {
        let size = [image.width() as usize, image.height() as usize];
        self.ctx.load_texture("picture", egui::ColorImage::from_rgba_unmultiplied(size, image), options)
    }
}

pub(super) fn clear_canvas(mut contexts: EguiContexts, mut canvas: ResMut<Canvas>) -> Result {
    let ctx = contexts.ctx_mut()?;
    *canvas = Canvas { free: ctx.viewport_rect(), ctx: ctx.clone(), first_card: None };
    Ok(())
}
