//! The bar along the top: the date, the speed, and the way to everything else.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_sim::{Action, Character, Clock};

use super::drawer::Drawer;
use crate::{
    controls::Control,
    dialogs::Dialog,
    game::{Following, LiftedRoofs, Order, Pace, Speed},
    map::{MovedByHand, Overlay},
    preferences::Preferences,
    scene::SceneClock,
    screen::Screen,
    ui::{Canvas, Layer, theme, widgets},
    view::Lens,
};

/// In a bar narrower than this the buttons are slimmer, so that all of them fit.
const NARROW: f32 = 1100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (show_top_bar.in_set(Layer::Bars), show_view_tools.in_set(Layer::Floating))
            .run_if(in_state(Screen::Game)),
    );
}

fn show_top_bar(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    clock: Res<Clock>,
    scene: Res<SceneClock>,
    preferences: Res<Preferences>,
    mut pace: ResMut<Pace>,
    mut drawer: ResMut<Drawer>,
    mut overlay: ResMut<Overlay>,
    mut dialog: ResMut<NextState<Dialog>>,
) {
    canvas.dock("top", |ui| {
        let frame = egui::Frame::new().fill(theme::OAK).inner_margin(egui::Margin::symmetric(8, 5));
        egui::Panel::top("top").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if ui.available_width() < NARROW {
                    ui.spacing_mut().button_padding.x = 5.0;
                }
                if ui.button("Menu").on_hover_text("Save, load, export, settings and quit (Escape)").clicked()
                {
                    dialog.set(Dialog::Menu);
                }
                let hour = if scene.is_true() { format!("  {}", clock.time_of_day()) } else { String::new() };
                let date = egui::RichText::new(format!("{}{hour}", clock.date())).color(theme::BRASS);
                ui.add_sized([186.0, 22.0], egui::Label::new(date))
                    .on_hover_text("A year has four seasons of 90 days.");
                speed_buttons(ui, &mut commands, &mut pace, &preferences);

                widgets::at_right(ui, |ui| {
                    if ui
                        .button("Keys")
                        .on_hover_text(preferences.hint("List the keys", Control::Help))
                        .clicked()
                    {
                        dialog.set(Dialog::Keys);
                    }
                    overlay
                        .picker(ui)
                        .on_hover_text(preferences.hint("Colour the map", Control::NextOverlay));
                    for (page, name, control) in Drawer::PAGES.into_iter().rev() {
                        let button = ui.add(egui::Button::new(name).selected(*drawer == page));
                        if button.on_hover_text(preferences.describe(control)).clicked() {
                            drawer.toggle(page);
                        }
                    }
                });
            });
        });
    });
}

fn speed_buttons(ui: &mut egui::Ui, commands: &mut Commands, pace: &mut Pace, preferences: &Preferences) {
    let mut button = |text: &str, is_on: bool, control| {
        ui.add(egui::Button::new(text).selected(is_on)).on_hover_text(preferences.describe(control)).clicked()
    };
    if button("Pause", pace.is_paused, Control::Pause) {
        pace.is_paused = !pace.is_paused;
    }
    if button("+1 day", false, Control::StepTurn) {
        pace.is_paused = true;
        commands.write_message(Order(Action::PassTurn));
    }
    for (speed, name, control) in Speed::ALL {
        if button(name, !pace.is_paused && pace.speed == speed, control) {
            pace.run_at(speed);
        }
    }
}

fn show_view_tools(
    mut commands: Commands,
    canvas: Res<Canvas>,
    preferences: Res<Preferences>,
    character: Option<Res<Character>>,
    mut lens: ResMut<Lens>,
    mut lifted: ResMut<LiftedRoofs>,
    mut following: ResMut<Following>,
    mut side: ResMut<crate::play::Side>,
) {
    canvas.card("view tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            if let Some(character) = character.filter(|_| *following != Following::Character)
                && ui.button(&character.name).on_hover_text(preferences.describe(Control::Follow)).clicked()
            {
                lens.fly_to(character.tile.centre(), Lens::STREET);
                *following = Following::Character;
            }
            if lens.shows_ground() {
                let roofs = ui.add(egui::Button::new("Lift roofs").selected(lifted.0));
                lifted.0 ^= roofs.on_hover_text(preferences.describe(Control::LiftRoofs)).clicked();
                let browse = ui.add(egui::Button::new("Browse").selected(*side == crate::play::Side::Tree));
                if browse.on_hover_text(preferences.describe(Control::Browse)).clicked() {
                    side.toggle(crate::play::Side::Tree);
                }
            }
            if ui.button("World").on_hover_text(preferences.describe(Control::WholeWorld)).clicked() {
                lens.show_whole_world();
                commands.write_message(MovedByHand);
            }
        });
    });
}
