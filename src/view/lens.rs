//! The position and zoom of the view, and their animation.

use bevy_egui::egui::Pos2;

use crate::prelude::*;

/// The rate of the exponential easing, per second.
const EASE_RATE: f32 = 11.0;
const CLOSEST_ZOOM: f32 = 96.0;

/// Maps the world to the screen by holding one world point, the pivot, at one screen position. Zooming,
/// flying and following differ only in which point that is and where it should end up.
#[derive(Resource, Debug)]
pub(crate) struct Lens {
    pivot: Vec2,
    pivot_at: Pos2,
    /// Screen points per tile.
    zoom: f32,
    goal_zoom: f32,
    mode: Mode,
    window: egui::Rect,
    /// The part of the window that no panel covers.
    viewport: egui::Rect,
    pixels_per_point: f32,
    /// The world's size in tiles.
    world: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// The pivot stays where it is on screen.
    Held,
    /// The pivot glides to the middle of the viewport.
    Centred,
    /// Like `Centred`, on a moving point. Zooming is about that point instead of the cursor.
    Tracking,
    /// The whole world stays fitted to the viewport, however that changes.
    WholeWorld,
}

impl Default for Lens {
    fn default() -> Self {
        let window = egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        Self {
            pivot: Vec2::ZERO,
            pivot_at: window.center(),
            zoom: 0.1,
            goal_zoom: 0.1,
            mode: Mode::WholeWorld,
            window,
            viewport: window,
            pixels_per_point: 1.0,
            world: Vec2::ONE,
        }
    }
}

impl Lens {
    /// A zoom at which tile art is shown at twice its size.
    pub(crate) const STREET: f32 = 32.0;

    pub(crate) fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Whether single tiles can be made out.
    pub(crate) fn shows_ground(&self) -> bool {
        self.zoom >= 2.0
    }

    /// Whether it is close enough for floors and furniture.
    pub(crate) fn shows_street(&self) -> bool {
        self.zoom >= super::levels::STREET_ZOOM
    }

    pub(crate) fn is_on_whole_world(&self) -> bool {
        self.zoom < 1.5 * self.fitting_zoom()
    }

    pub(crate) fn is_bound_for_whole_world(&self) -> bool {
        self.goal_zoom < 1.5 * self.fitting_zoom()
    }

    /// The zoom that it is gliding to.
    pub(crate) fn goal_zoom(&self) -> f32 {
        self.goal_zoom
    }

    pub(crate) fn pixels_per_tile(&self) -> f32 {
        self.zoom * self.pixels_per_point
    }

    pub(crate) fn to_screen(&self, point: Vec2) -> Pos2 {
        self.pivot_at + egui::Vec2::from(((point - self.pivot) * self.zoom).to_array())
    }

    pub(crate) fn to_world(&self, position: Pos2) -> Vec2 {
        self.pivot + Vec2::from(<[f32; 2]>::from(position - self.pivot_at)) / self.zoom
    }

    pub(crate) fn tile_at(&self, position: Pos2) -> Tile {
        Tile::containing(self.to_world(position))
    }

    pub(crate) fn tiles_to_screen(&self, area: Area<Tile>) -> egui::Rect {
        egui::Rect::from_min_max(self.to_screen(area.min.corner()), self.to_screen(area.max().corner() + 1.0))
    }

    pub(crate) fn tile_to_screen(&self, tile: Tile) -> egui::Rect {
        self.tiles_to_screen(Area::around(tile, 0))
    }

    /// The area that the whole window covers, in tiles.
    pub(crate) fn span(&self) -> Rect {
        Rect::from_corners(self.to_world(self.window.min), self.to_world(self.window.max))
    }

    /// The tiles that the whole window covers.
    pub(crate) fn tiles(&self) -> Area<Tile> {
        Area::spanning(Tile::containing(self.span().min), Tile::containing(self.span().max))
    }

    /// The tiles that no panel covers.
    pub(crate) fn visible(&self) -> Area<Tile> {
        Area::spanning(self.tile_at(self.viewport.min), self.tile_at(self.viewport.max))
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.to_world(self.viewport.center())
    }

    pub(crate) fn set_screen(&mut self, window: egui::Rect, viewport: egui::Rect, pixels_per_point: f32) {
        self.pivot_at += window.center() - self.window.center();
        (self.window, self.viewport, self.pixels_per_point) = (window, viewport, pixels_per_point);
    }

    pub(super) fn set_world(&mut self, size: Vec2) {
        if self.world != size {
            self.world = size;
            if self.mode == Mode::WholeWorld {
                (self.pivot, self.pivot_at, self.zoom) =
                    (size / 2.0, self.viewport.center(), self.fitting_zoom());
            }
        }
    }

    pub(crate) fn show_whole_world(&mut self) {
        self.fly_to(self.world / 2.0, self.fitting_zoom());
        self.mode = Mode::WholeWorld;
    }

    /// Glides until `point` is in the middle, at a new zoom.
    pub(crate) fn fly_to(&mut self, point: Vec2, zoom: f32) {
        self.set_pivot(point);
        // Starts a long flight from just off screen, since the rest would be a blur.
        let offset = self.pivot_at - self.viewport.center();
        self.pivot_at =
            self.viewport.center() + offset.normalized() * offset.length().min(self.window.width());
        (self.goal_zoom, self.mode) = (zoom, Mode::Centred);
    }

    /// Glides until an area fills the view.
    pub(crate) fn frame(&mut self, area: Area<Tile>) {
        let fitting = self.zoom_to_fit(IVec2::new(area.width, area.height).as_vec2()).clamp(1.2, 16.0);
        self.fly_to(area.centre().centre(), self.crisp_zoom(self.to_notches(fitting).round()));
    }

    /// Glides until `point` is in the middle.
    pub(crate) fn look_at(&mut self, point: Vec2) {
        self.fly_to(point, self.goal_zoom);
    }

    /// Keeps a moving point centred, without lag.
    pub(crate) fn track(&mut self, point: Vec2) {
        if self.mode != Mode::Tracking {
            self.look_at(point);
        }
        (self.pivot, self.mode) = (point, Mode::Tracking);
    }

    pub(crate) fn stop_tracking(&mut self) {
        if self.mode == Mode::Tracking {
            self.mode = Mode::Centred;
        }
    }

    pub(crate) fn pan(&mut self, by: egui::Vec2) {
        self.pivot_at += by;
        self.mode = Mode::Held;
    }

    /// Zooms by wheel notches, about a screen position or else the centre.
    pub(crate) fn zoom_by(&mut self, notches: f32, about: Option<Pos2>) {
        if self.mode != Mode::Tracking && (about.is_some() || self.mode != Mode::Centred) {
            self.set_pivot(self.to_world(about.unwrap_or(self.viewport.center())));
            self.mode = Mode::Held;
        }
        let notch = self.to_notches(self.goal_zoom) + notches;
        let zoom = if notches.fract() == 0.0 {
            self.crisp_zoom(notch.round())
        } else {
            (notch / 2.0).exp2() / self.pixels_per_point
        };
        self.goal_zoom = zoom.min(CLOSEST_ZOOM).max(self.fitting_zoom() * 0.8);
    }

    /// A zoom in wheel notches. Two notches double the zoom.
    fn to_notches(&self, zoom: f32) -> f32 {
        2.0 * (zoom * self.pixels_per_point).log2()
    }

    /// Whole notches give 16, 24, 32, 48 pixels a tile and so on, where pixel art stays crisp.
    fn crisp_zoom(&self, notch: f32) -> f32 {
        (notch / 2.0).floor().exp2() * if notch.rem_euclid(2.0) == 0.0 { 1.0 } else { 1.5 }
            / self.pixels_per_point
    }

    /// Moves towards the goal. Returns whether there is further to go.
    pub(super) fn ease(&mut self, seconds: f32) -> bool {
        if self.mode == Mode::WholeWorld {
            (self.pivot, self.goal_zoom) = (self.world / 2.0, self.fitting_zoom());
        }
        let goal_at = if self.mode == Mode::Held { self.pivot_at } else { self.viewport.center() };
        let zoom_left = (self.goal_zoom / self.zoom).ln();
        let has_arrived = zoom_left.abs() < 0.003 && self.pivot_at.distance(goal_at) < 0.5;
        if has_arrived {
            (self.zoom, self.pivot_at) = (self.goal_zoom, goal_at);
        } else {
            let share = 1.0 - (-EASE_RATE * seconds).exp();
            self.zoom *= (zoom_left * share).exp();
            self.pivot_at = self.pivot_at.lerp(goal_at, share);
        }
        if self.mode == Mode::Held {
            let centre = self.centre();
            self.pivot += centre.clamp(Vec2::ZERO, self.world) - centre;
        }
        !has_arrived
    }

    fn zoom_to_fit(&self, size: Vec2) -> f32 {
        (self.viewport.width() / size.x).min(self.viewport.height() / size.y)
    }

    fn fitting_zoom(&self) -> f32 {
        self.zoom_to_fit(self.world).clamp(1e-3, CLOSEST_ZOOM)
    }

    /// Changes the pivot without changing the view.
    fn set_pivot(&mut self, point: Vec2) {
        (self.pivot, self.pivot_at) = (point, self.to_screen(point));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole_world() -> Lens {
        let mut lens = Lens::default();
        lens.set_world(Vec2::splat(8192.0));
        while lens.ease(0.02) {}
        lens
    }

    #[test]
    fn the_point_under_the_cursor_stays_there_from_the_world_to_a_street() {
        let (mut lens, cursor) = (whole_world(), Pos2::new(500.0, 200.0));
        let point = lens.to_world(cursor);
        for _ in 0..17 {
            lens.zoom_by(1.0, Some(cursor));
            while lens.ease(0.02) {
                assert!(lens.to_screen(point).distance(cursor) < 0.5);
            }
        }
        assert_eq!(lens.zoom(), Lens::STREET);
    }

    #[test]
    fn the_world_cannot_be_dragged_out_of_sight() {
        let mut lens = whole_world();
        lens.pan(egui::vec2(9000.0, -9000.0));
        lens.ease(0.02);
        assert!(lens.centre().distance(Vec2::new(0.0, 8192.0)) < 1.0);
    }

    #[test]
    fn a_flight_ends_in_the_middle_of_what_the_panels_leave() {
        let (mut lens, city) = (whole_world(), Vec2::new(700.0, 5000.0));
        let viewport = egui::Rect::from_min_max(Pos2::new(300.0, 40.0), lens.window.max);
        lens.set_screen(lens.window, viewport, 1.0);
        lens.fly_to(city, 6.0);
        while lens.ease(0.02) {}
        assert_eq!((lens.to_screen(city), lens.zoom()), (viewport.center(), 6.0));
    }
}
