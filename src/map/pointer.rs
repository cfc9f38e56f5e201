//! Pans and zooms the map by drag, wheel and keys.
//!
//! The map is an egui widget in the space that the panels leave, so a click on a panel cannot reach it.

use bevy_egui::egui::MouseWheelUnit;

use super::{Following, Selection};
use crate::{
    controls::{Control, Controls},
    prelude::*,
    screen::Phase,
    ui::{AddUi, Canvas, Layer},
    view::Lens,
    viewpoint::is_playing,
};

/// In screen points a second.
const PAN_SPEED: f32 = 800.0;
/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    let pan = pan_by_keys.run_if(not(is_playing));
    app.init_resource::<Pointer>()
        .init_resource::<Gesture>()
        .add_message::<MovedByHand>()
        .add_ui(Layer::Map, sense_pointer)
        .add_systems(Update, (apply_gesture, zoom_by_keys, pan).chain().in_set(Phase::Input));
}

/// The player moved the camera, so it should stop following.
#[derive(Message)]
pub(crate) struct MovedByHand;

/// The state of the pointer over the map in this frame.
#[derive(Resource, Default)]
pub(crate) struct Pointer {
    pub(crate) at: Option<egui::Pos2>,
    pub(crate) clicked: bool,
    pub(crate) double_clicked: bool,
    pub(crate) right_clicked: bool,
    /// Where it is while the left button is down.
    pub(crate) pressed_at: Option<egui::Pos2>,
    /// How far the left button has dragged. The map follows, unless a brush takes this.
    pub(crate) pull: egui::Vec2,
    /// What the label under it names.
    pub(crate) named: Option<burgage_atlas::Place>,
    /// The marker, person or vehicle under it. Set by the systems that draw those.
    pub(crate) target: Option<Selection>,
    /// The furniture or item under it. Unlike `target`, it does not stop a click from walking there.
    pub(crate) thing: Option<ThingId>,
    /// Whether it is on a room or passage that the character has not seen.
    pub(crate) is_on_the_unknown: bool,
}

impl Pointer {
    /// Takes the pointer for a tool, so that it selects nothing. Gives its place, and whether it clicked.
    pub(crate) fn take(&mut self) -> Option<(egui::Pos2, bool)> {
        let taken = self.at.take().map(|at| (at, self.clicked));
        (self.clicked, self.double_clicked, self.right_clicked, self.target) = (false, false, false, None);
        taken
    }

    pub(crate) fn claim(&mut self, area: egui::Rect, target: Selection) {
        if self.at.is_some_and(|at| area.contains(at)) {
            self.target = Some(target);
        }
    }
}

/// Applied in the next frame, so that the labels and the map move together.
#[derive(Resource, Default)]
struct Gesture {
    drag: egui::Vec2,
    notches: f32,
    about: Option<egui::Pos2>,
}

fn sense_pointer(mut canvas: ResMut<Canvas>, mut pointer: ResMut<Pointer>, mut gesture: ResMut<Gesture>) {
    let map = canvas.dock("map", |ui| {
        ui.interact(ui.max_rect(), ui.id().with("surface"), egui::Sense::CLICK | egui::Sense::DRAG)
    });
    let is_left = map.ctx.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
    let pull = if is_left { map.drag_delta() } else { egui::Vec2::ZERO };
    *pointer = Pointer {
        at: map.hover_pos().filter(|_| !map.dragged()),
        clicked: map.clicked(),
        double_clicked: map.double_clicked(),
        right_clicked: map.secondary_clicked(),
        pressed_at: map.interact_pointer_pos().filter(|_| is_left),
        pull: pointer.pull + pull,
        ..default()
    };
    gesture.drag += map.drag_delta() - pull;
    if map.hovered() {
        gesture.about = map.hover_pos();
        gesture.notches += map.ctx.input(|input| input.events.iter().map(notches).sum::<f32>());
    }
    if gesture.notches != 0.0 || map.drag_delta() != egui::Vec2::ZERO {
        map.ctx.request_repaint();
    }
}

fn notches(event: &egui::Event) -> f32 {
    match event {
        egui::Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / POINTS_PER_NOTCH,
        egui::Event::MouseWheel { delta, .. } => delta.y,
        egui::Event::Zoom(factor) => 2.0 * factor.log2(),
        _ => 0.0,
    }
}

fn apply_gesture(
    canvas: Res<Canvas>,
    mut gesture: ResMut<Gesture>,
    mut pointer: ResMut<Pointer>,
    mut lens: ResMut<Lens>,
    mut moves: MessageWriter<MovedByHand>,
) {
    if canvas.free().is_positive() {
        lens.set_screen(canvas.ctx().viewport_rect(), canvas.free(), canvas.ctx().pixels_per_point());
    }
    let Gesture { drag, notches, about } = std::mem::take(&mut *gesture);
    let drag = drag + std::mem::take(&mut pointer.pull);
    if drag != egui::Vec2::ZERO {
        lens.pan(drag);
        moves.write(MovedByHand);
    }
    if notches != 0.0 {
        lens.zoom_by(notches, about);
    }
}

fn zoom_by_keys(controls: Res<Controls>, mut lens: ResMut<Lens>, mut commands: Commands) {
    for (control, notches) in [(Control::ZoomIn, 2.0), (Control::ZoomOut, -2.0)] {
        if controls.just_pressed(control) {
            lens.zoom_by(notches, None);
        }
    }
    if controls.just_pressed(Control::WholeWorld) {
        commands.run_system_cached(toggle_whole_world);
    }
}

/// Shows the whole world, or goes back to the view and the following that it interrupted.
pub(crate) fn toggle_whole_world(
    mut lens: ResMut<Lens>,
    mut following: ResMut<Following>,
    mut left: Local<Option<(Vec2, f32, Following)>>,
) {
    match left.take().filter(|_| lens.is_bound_for_whole_world()) {
        Some((point, zoom, followed)) => {
            lens.fly_to(point, zoom);
            *following = followed;
        }
        None => {
            *left = Some((lens.centre(), lens.goal_zoom(), std::mem::take(&mut *following)));
            lens.show_whole_world();
        }
    }
}

fn pan_by_keys(
    controls: Res<Controls>,
    time: Res<Time>,
    mut lens: ResMut<Lens>,
    mut moves: MessageWriter<MovedByHand>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if let Some((dx, dy)) = controls.heading().map(|dir| dir.offset()) {
        lens.pan(-egui::vec2(dx as f32, dy as f32).normalized() * PAN_SPEED * time.delta_secs().min(0.07));
        moves.write(MovedByHand);
        redraw.write(RequestRedraw);
    }
}
