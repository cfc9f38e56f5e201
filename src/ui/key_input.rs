//! Fills [`Controls`] from the keyboard. Keys do not reach the game while a text field or a dialog has focus.

use bevy::input::InputSystems;

use super::Canvas;
use crate::{
    controls::{ALT_KEYS, Control, Controls, ReadKeys},
    preferences::Preferences,
    prelude::*,
    screen::{Dialog, Screen},
};

/// A key pressed with one of these is a system shortcut, such as Ctrl+S, and is ignored.
const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().add_systems(PreUpdate, read_keys.in_set(ReadKeys).after(InputSystems));
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    preferences: Res<Preferences>,
    canvas: Res<Canvas>,
    dialog: Res<State<Dialog>>,
    screen: Res<State<Screen>>,
    mut in_shortcuts: Local<Vec<KeyCode>>,
    mut controls: ResMut<Controls>,
) {
    let is_map_listening = **dialog == Dialog::None && !canvas.ctx().text_edit_focused();

    let reaches = |control: &Control| is_map_listening || control.works_over_panels();
    // In one slow frame a key or a chord can go down and come up again.
    let was_down = |key| keys.pressed(key) || keys.just_released(key);
    let had_alt = ALT_KEYS.into_iter().any(was_down);
    // Ctrl is not a modifier if the player has bound it to a control.
    let is_free = |key: KeyCode| !preferences.keys.values().flatten().any(|binding| binding.key == key);
    in_shortcuts.retain(|&key| keys.pressed(key) && !keys.just_pressed(key));
    if COMMAND_KEYS.into_iter().any(|key| was_down(key) && is_free(key)) {
        in_shortcuts.extend(keys.get_just_pressed());
    }
    *controls = default();
    for control in Control::all().filter(reaches) {
        let bindings = preferences.bindings(control);
        let bound = || {
            let bindings = bindings.iter().filter(|binding| binding.alt == had_alt);
            bindings.map(|binding| binding.key).filter(|key| !in_shortcuts.contains(key))
        };
        let is_tapped = keys.any_just_pressed(bound());
        controls.pressed.extend(is_tapped.then_some(control));
        controls.held.extend((is_tapped || keys.any_pressed(bound())).then_some(control));
    }
    // Otherwise Space would both pause the game and press a button that Tab had reached.
    if is_map_listening && **screen == Screen::Game && !controls.pressed.is_empty() {
        canvas.ctx().memory_mut(|memory| memory.stop_text_input());
    }
}
