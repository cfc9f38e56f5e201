//! Workarounds for bevy_egui bugs that appear with slow frames, an idle window or a high-DPI screen.

use bevy::{
    asset::AssetEventSystems,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
};
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPostUpdateSet, EguiPreUpdateSet, input::ModifierKeysState,
};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let before_reading =
        hold_shortcut_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages);
    let before_pass = (drop_unchanged_modifiers, scroll_in_points)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    // Otherwise a new glyph may be drawn a frame before its texture reaches the GPU.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(PreUpdate, (before_reading, before_pass));
}

/// bevy_egui reads the modifiers at the frame's end, so a Ctrl+V within one frame would type a "v".
fn hold_shortcut_modifiers(
    mut strokes: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut held: Local<(bool, bool)>,
) {
    if focus_losses.read().count() > 0 {
        *held = default();
    }
    let mut held_at_press = None;
    for stroke in strokes.read() {
        match stroke.logical_key {
            Key::Control => held.0 = stroke.state.is_pressed(),
            Key::Super | Key::Meta => held.1 = stroke.state.is_pressed(),
            _ if stroke.state.is_pressed() => held_at_press = Some(*held),
            _ => {}
        }
    }
    (modifiers.ctrl, modifiers.win) = held_at_press.unwrap_or(*held);
}

/// bevy_egui reports the modifiers every frame, and each report makes egui repaint.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// bevy_egui passes a trackpad's pixels on as points, which doubles its speed on a Retina screen.
fn scroll_in_points(context: Single<(&mut EguiContext, &mut EguiInput)>) {
    let (mut context, mut input) = context.into_inner();
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= context.get_mut().pixels_per_point();
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use egui::MouseWheelUnit::{Line, Point};

    use super::*;

    #[test]
    fn a_trackpad_scrolls_as_far_on_a_dense_screen_and_a_wheel_is_left_alone() {
        let scroll = |unit, y| {
            let (delta, phase) = (egui::vec2(0.0, y), egui::TouchPhase::Move);
            egui::Event::MouseWheel { unit, delta, phase, modifiers: default() }
        };
        let (mut context, mut input) = (EguiContext::default(), egui::RawInput::default());
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(2.0);
        context.get_mut().begin_pass(input.clone());
        input.events = vec![scroll(Point, 120.0), scroll(Line, 1.0)];
        let mut world = World::new();
        let window = world.spawn((context, EguiInput(input))).id();
        world.run_system_once(scroll_in_points).unwrap();
        assert_eq!(world.get::<EguiInput>(window).unwrap().events, [scroll(Point, 60.0), scroll(Line, 1.0)]);
    }
}
