//! The top bar, with the date, speed and panel buttons, and the view buttons below it.

use super::drawer::Drawer;
use crate::{
    controls::Control,
    game::{Order, Pace, Speed},
    map::{Following, MovedByHand, Overlay},
    play::SidePanel,
    preferences::Preferences,
    prelude::*,
    scene::{LiftedRoofs, SceneClock},
    screen::{Dialog, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

/// In a bar narrower than this the buttons are slimmer, so that all of them fit.
const NARROW: f32 = 1100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Bars, show_top_bar.run_if(in_state(Screen::Game)))
        .add_ui(Layer::Floating, show_view_tools.run_if(in_state(Screen::Game)));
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
) {
    let frame = egui::Frame::new().fill(theme::OAK).inner_margin(egui::Margin::symmetric(8, 5));
    canvas.panel("top", egui::Panel::top("top").frame(frame), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if ui.available_width() < NARROW {
                ui.spacing_mut().button_padding.x = 5.0;
            }
            if widgets::button(ui, "Menu", "Save, load, export, settings and quit (Escape)") {
                commands.set_state(Dialog::Menu);
            }
            let hour = if scene.follows_clock { format!("  {}", clock.time_of_day()) } else { String::new() };
            let date = RichText::new(format!("{}{hour}", clock.date())).color(theme::BRASS);
            ui.add_sized([186.0, 22.0], egui::Label::new(date))
                .on_hover_text("A year has four seasons of 90 days.");
            speed_buttons(ui, &mut commands, &mut pace, &preferences);

            widgets::at_right(ui, |ui| {
                if widgets::button(ui, "Keys", &preferences.describe(Control::Help)) {
                    commands.set_state(Dialog::Keys);
                }
                overlay.picker(ui).on_hover_text(preferences.hint("Colour the map", Control::NextOverlay));
                for (page, name, control) in Drawer::PAGES.into_iter().rev() {
                    if widgets::toggle(ui, name, *drawer == page, &preferences.describe(control)) {
                        drawer.toggle(page);
                    }
                }
            });
        });
    });
}

fn speed_buttons(ui: &mut egui::Ui, commands: &mut Commands, pace: &mut Pace, preferences: &Preferences) {
    let mut button =
        |text: &str, is_on, control| widgets::toggle(ui, text, is_on, &preferences.describe(control));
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
    mut side: ResMut<SidePanel>,
) {
    canvas.card("view tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            if let Some(character) = character.filter(|_| *following != Following::Character)
                && widgets::button(ui, &character.name, &preferences.describe(Control::Follow))
            {
                lens.fly_to(character.tile.centre(), Lens::STREET);
                *following = Following::Character;
            }
            if lens.shows_ground() {
                let [roofs, browse] =
                    [Control::LiftRoofs, Control::Browse].map(|it| preferences.describe(it));
                lifted.0 ^= widgets::toggle(ui, "Lift roofs", lifted.0, &roofs);
                if widgets::toggle(ui, "Browse", *side == SidePanel::Tree, &browse) {
                    side.toggle(SidePanel::Tree);
                }
            }
            if widgets::button(ui, "World", &preferences.describe(Control::WholeWorld)) {
                lens.show_whole_world();
                commands.write_message(MovedByHand);
            }
        });
    });
}
