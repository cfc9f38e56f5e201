//! Three corrections to how bevy_egui meets Bevy, which show when frames are slow or the window rests.

use bevy::{
    asset::AssetEventSystems,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiInput, EguiInputSet, EguiPostUpdateSet, EguiPreUpdateSet, egui, input::ModifierKeysState,
};

pub(super) fn plugin(app: &mut App) {
    // Otherwise a letter's first use may be drawn a frame before its picture reaches the GPU.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(
            PreUpdate,
            (
                hold_shortcut_modifiers
                    .after(EguiInputSet::InitReading)
                    .before(EguiInputSet::ReadBevyMessages),
                drop_unchanged_modifiers
                    .after(EguiPreUpdateSet::ProcessInput)
                    .before(EguiPreUpdateSet::BeginPass),
            ),
        );
}

/// bevy_egui takes the modifiers as the frame ends, so a Ctrl+V that fits inside one frame would type a "v".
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

/// bevy_egui reports the modifier keys every frame, and egui takes each report as a reason to draw again.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}
