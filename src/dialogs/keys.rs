//! The dialog that lists and rebinds the keys.

use super::{DialogBox, add_dialog, confirm};
use crate::{
    controls::{ALT_KEYS, Binding, Control, Controls, ReadKeys},
    notice::Notice,
    preferences::Preferences,
    prelude::*,
    screen::{Dialog, Screen},
    ui::{Column, ListBox, Value, theme, widgets},
    viewpoint::Played,
};

const FIXED: &str = "Drag the map to pan, and turn the wheel to zoom. Click to select, and double-click a city to see it. \
                     With a character, the left button walks and the right selects. Escape opens the menu.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Prompt>()
        .add_systems(PreUpdate, mute_controls.after(ReadKeys))
        .add_systems(OnExit(Dialog::Keys), |mut prompt: ResMut<Prompt>| *prompt = default());
    add_dialog(app, Dialog::Keys, (take_key, show_keys).chain());
}

/// The question that is open over the dialog.
#[derive(Resource, Default, Clone, Copy)]
enum Prompt {
    #[default]
    Nothing,
    Key(Control),
    WhetherToReset,
}

/// A key that is pressed to be bound must not also trigger its old control.
fn mute_controls(prompt: Res<Prompt>, mut controls: ResMut<Controls>) {
    if matches!(*prompt, Prompt::Key(_)) {
        *controls = default();
    }
}

fn take_key(
    keys: Res<ButtonInput<KeyCode>>,
    mut prompt: ResMut<Prompt>,
    mut preferences: ResMut<Preferences>,
    mut notices: MessageWriter<Notice>,
) {
    let is_bindable = |key: &&KeyCode| **key != KeyCode::Escape && !ALT_KEYS.contains(key);
    if let (Prompt::Key(control), Some(&key)) = (*prompt, keys.get_just_pressed().find(is_bindable)) {
        let binding = Binding { key, alt: keys.any_pressed(ALT_KEYS) };
        let name = preferences.name_of(binding);
        let holders = Control::all().filter(|&other| preferences.bindings(other).contains(&binding));
        for other in holders.filter(|&other| other != control) {
            notices.write(Notice::Info(format!("{name} was taken from “{}”.", other.description())));
        }
        preferences.rebind(control, binding);
        *prompt = Prompt::Nothing;
    }
}

fn show_keys(
    mut frame: DialogBox,
    mut prompt: ResMut<Prompt>,
    mut preferences: ResMut<Preferences>,
    screen: Res<State<Screen>>,
    played: Played,
) {
    let is_in_game = **screen == Screen::Game;
    let controls: Vec<_> =
        Control::all().filter(|&control| !is_in_game || played.has_use_for(control)).collect();
    frame.show("Keys", 560.0, Some(800.0), |ui| {
        ui.small(FIXED);
        ui.horizontal(|ui| {
            ui.colored_label(theme::BRASS, "Click a line to change its first key.");
            let reset = egui::Button::new("Reset all");
            if widgets::at_right(ui, |ui| ui.add_enabled(!preferences.keys.is_empty(), reset)).clicked() {
                *prompt = Prompt::WhetherToReset;
            }
        });
        let action = Column::new("Action", |&control: &Control| {
            Value::Number(-f64::from(control as u8), control.description().to_owned())
        })
        .drawn(|ui, control| drop(ui.label(control.description())));
        let bound = Column::new("Keys", |&control| {
            let bindings = preferences.bindings(control).into_iter();
            Value::Text(bindings.map(|it| preferences.name_of(it)).collect::<Vec<_>>().join(",  "))
        });
        let list = ListBox::new("actions", &controls).column(action).column(bound.width(190.0));
        if let Some(row) = list.without_stepping().row_height(18.0).show(ui) {
            *prompt = Prompt::Key(controls[row]);
        }
        None
    });

    let ctx = frame.canvas.ctx();
    let answer = match *prompt {
        Prompt::Nothing => None,
        Prompt::Key(control) => {
            confirm(ctx, &format!("Press the new key for “{}”.", control.description()), None)
        }
        Prompt::WhetherToReset => confirm(ctx, "Put every key back as it was at first?", Some("Reset")),
    };
    if let Some(resets) = answer {
        if resets {
            preferences.keys.clear();
        }
        *prompt = Prompt::Nothing;
    }
}
