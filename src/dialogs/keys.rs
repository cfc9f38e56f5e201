//! Lists the keys, and changes them.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{Dialog, Frame, add_dialog, confirm};
use crate::{
    controls::{ALT_KEYS, Binding, Control},
    preferences::Preferences,
    ui::{Column, ListBox, Notice, Value, theme, widgets},
};

const FIXED: &str = "Drag the map to pan, and turn the wheel to zoom. Click to select, and double-click a city to see it. \
                     With a character, the left button walks and the right selects. Escape opens the menu.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asking>()
        .add_systems(OnExit(Dialog::Keys), |mut asking: ResMut<Asking>| *asking = default());
    add_dialog(app, Dialog::Keys, (take_key, show_keys).chain());
}

/// What the dialog is waiting to hear.
#[derive(Resource, Default, Clone, Copy)]
pub(crate) enum Asking {
    #[default]
    Nothing,
    Key(Control),
    WhetherToReset,
}

fn take_key(
    keys: Res<ButtonInput<KeyCode>>,
    mut asking: ResMut<Asking>,
    mut preferences: ResMut<Preferences>,
    mut notices: MessageWriter<Notice>,
) {
    let is_bindable = |key: &&KeyCode| **key != KeyCode::Escape && !ALT_KEYS.contains(key);
    if let (Asking::Key(control), Some(&key)) = (*asking, keys.get_just_pressed().find(is_bindable)) {
        let binding = Binding { key, alt: keys.any_pressed(ALT_KEYS) };
        let name = preferences.name_of(binding);
        let robbed = Control::all()
            .filter(|&other| other != control && preferences.bindings(other).contains(&binding));
        notices.write_batch(
            robbed.map(|other| Notice::News(format!("{name} was taken from “{}”.", other.description()))),
        );
        preferences.rebind(control, binding);
        *asking = Asking::Nothing;
    }
}

fn show_keys(mut frame: Frame, mut asking: ResMut<Asking>, mut preferences: ResMut<Preferences>) {
    let controls: Vec<_> = Control::all().collect();
    frame.show("Keys", 560.0, Some(800.0), |ui| {
        ui.small(FIXED);
        ui.horizontal(|ui| {
            ui.colored_label(theme::BRASS, "Click a line to change its first key.");
            let reset = egui::Button::new("Reset all");
            if widgets::at_right(ui, |ui| ui.add_enabled(!preferences.keys.is_empty(), reset)).clicked() {
                *asking = Asking::WhetherToReset;
            }
        });
        let action = Column::new("Action", |&control: &Control| {
            Value::Number(-f64::from(control as u8), control.description().to_owned())
        })
        .drawn(|ui, control| drop(ui.label(control.description())));
        let bound = Column::new("Keys", |&control| {
            Value::Text(
                preferences
                    .bindings(control)
                    .into_iter()
                    .map(|it| preferences.name_of(it))
                    .collect::<Vec<_>>()
                    .join(",  "),
            )
        });
        let list = ListBox::new("actions", &controls).column(action).column(bound.width(190.0));
        if let Some(row) = list.without_stepping().row_height(18.0).show(ui) {
            *asking = Asking::Key(controls[row]);
        }
        None
    });

    let ctx = frame.canvas.ctx();
    let answer = match *asking {
        Asking::Nothing => None,
        Asking::Key(control) => {
            confirm(ctx, &format!("Press the new key for “{}”.", control.description()), None)
        }
        Asking::WhetherToReset => confirm(ctx, "Put every key back as it was at first?", Some("Reset")),
    };
    if let Some(resets) = answer {
        if resets {
            preferences.keys.clear();
        }
        *asking = Asking::Nothing;
    }
}
