//! The top bar, with the date, speed and panel buttons, and the view buttons below it.

use super::{book, director::Director, drawer::Drawer, timeline, tools::Palette};
use crate::{
    alerts::Trigger,
    controls::Control,
    game::{Order, Pace, Replay, Speed},
    map::{Following, Overlay, Selection, toggle_whole_world},
    play::SidePanel,
    preferences::Preferences,
    prelude::*,
    scene::{LiftedRoofs, SceneClock},
    screen::{Dialog, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, theme, widgets},
    view::Lens,
    viewpoint::{self, Played},
};

/// In a bar narrower than this the panels' buttons have no words, so that all of them fit.
const NARROW: f32 = 1180.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Bars, show_top_bar.run_if(in_state(Screen::Game)))
        .add_ui(Layer::Floating, show_view_tools.run_if(in_state(Screen::Game)));
}

fn show_top_bar(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    clock: Res<Clock>,
    scene: Res<SceneClock>,
    icons: Res<Icons>,
    selection: Res<Selection>,
    played: Played,
    mut preferences: ResMut<Preferences>,
    mut pace: ResMut<Pace>,
    mut drawer: ResMut<Drawer>,
    mut overlay: ResMut<Overlay>,
) {
    let frame = egui::Frame::new().fill(theme::OAK).inner_margin(egui::Margin::symmetric(8, 5));
    canvas.panel("top", egui::Panel::top("top").frame(frame), |ui| {
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
            let has_words = ui.available_width() >= NARROW;
            if kit::icon_button(ui, &icons, ("menu", "Menu"), false, "Save, load, export, settings and quit")
            {
                commands.set_state(Dialog::Menu);
            }
            let hour = if scene.shows_hour { format!("  {}", clock.time_of_day()) } else { String::new() };
            let date = RichText::new(format!("{}{hour}", clock.date()))
                .font(theme::display(15.0))
                .color(theme::BRASS);
            ui.add_sized([196.0, 22.0], egui::Label::new(date))
                .on_hover_text("A year has four seasons of 90 days.");
            speed_buttons(ui, &mut commands, &icons, &mut pace, &preferences, &played);
            if !played.is_some() {
                alerts_menu(ui, &icons, &mut preferences);
            }

            widgets::at_right(ui, |ui| {
                let button = |ui: &mut egui::Ui, (icon, word), is_on, control| {
                    kit::icon_button(
                        ui,
                        &icons,
                        (icon, if has_words { word } else { "" }),
                        is_on,
                        &preferences.describe(control),
                    )
                };
                if button(ui, ("keys", ""), false, Control::Help) {
                    commands.set_state(Dialog::Keys);
                }
                if played.is_some() && button(ui, ("camera", "Watch the world"), false, Control::SwitchView) {
                    commands.run_system_cached(viewpoint::switch);
                } else if !played.is_some() {
                    overlay
                        .picker(ui)
                        .on_hover_text(preferences.hint("Colour the map", Control::NextOverlay));
                }
                if button(ui, ("book", "History"), selection.is_in_the_book(), Control::Book) {
                    commands.run_system_cached(book::toggle);
                }
                let pages = Drawer::PAGES.into_iter().filter(|&(.., control)| played.has_use_for(control));
                for (page, name, control) in pages.rev() {
                    if button(ui, name, *drawer == page, control) {
                        drawer.toggle(page);
                    }
                }
            });
        });
    });
}

fn speed_buttons(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    icons: &Icons,
    pace: &mut Pace,
    preferences: &Preferences,
    played: &Played,
) {
    let mut button = |icon: &str, is_on, control| {
        kit::icon_button(ui, icons, (icon, ""), is_on, &preferences.describe(control))
    };
    if button("pause", pace.is_paused, Control::Pause) {
        pace.is_paused = !pace.is_paused;
    }
    if button("step", false, Control::StepTurn) {
        pace.is_paused = true;
        commands.write_message(Order(Action::PassTurn));
    }
    for (speed, icon, control) in Speed::ALL.into_iter().filter(|it| played.has_use_for(it.2)) {
        if button(icon, !pace.is_paused && pace.speed == speed, control) {
            pace.run_at(speed);
        }
    }
}

fn alerts_menu(ui: &mut egui::Ui, icons: &Icons, preferences: &mut ResMut<Preferences>) {
    ui.add_space(6.0);
    let bell = egui::Button::image(icons.image("bell")).selected(!preferences.alerts.pause_on.is_empty());
    let bell = ui.add(bell).on_hover_text("Choose what the game pauses for");
    egui::Popup::menu(&bell).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.label(widgets::section_title("Pause for"));
        for (trigger, name) in Trigger::ALL {
            let mut is_on = preferences.alerts.pause_on.contains(&trigger);
            if ui.checkbox(&mut is_on, name).changed() && !preferences.alerts.pause_on.remove(&trigger) {
                preferences.alerts.pause_on.insert(trigger);
            }
        }
    });
}

fn show_view_tools(
    mut commands: Commands,
    canvas: Res<Canvas>,
    preferences: Res<Preferences>,
    played: Played,
    icons: Res<Icons>,
    replay: Option<Res<Replay>>,
    mut director: ResMut<Director>,
    mut palette: ResMut<Palette>,
    mut pace: ResMut<Pace>,
    mut lens: ResMut<Lens>,
    mut lifted: ResMut<LiftedRoofs>,
    mut following: ResMut<Following>,
    mut side: ResMut<SidePanel>,
) {
    let is_narrow = canvas.free().width() < 880.0;
    canvas.card("view tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if !played.is_some() {
                let word = |word| if lens.shows_ground() || is_narrow { "" } else { word };
                let pages = [
                    (Palette::Powers, ("comet", "Powers"), preferences.describe(Control::Powers)),
                    (
                        Palette::Charters,
                        ("scroll", "Rule"),
                        "Rule a town, with or without a charter".to_owned(),
                    ),
                ];
                for (page, (icon, name), hint) in pages {
                    if kit::icon_button(
                        ui,
                        &icons,
                        (icon, if is_narrow { "" } else { name }),
                        *palette == page,
                        &hint,
                    ) {
                        palette.toggle(page);
                    }
                }
                if kit::icon_button(
                    ui,
                    &icons,
                    ("camera", word("Tour")),
                    director.is_on,
                    "Let the camera follow the news by itself",
                ) {
                    director.is_on ^= true;
                    if director.is_on && pace.is_paused {
                        pace.run_at(Speed::Days);
                    }
                }
                let is_open = replay.is_some_and(|replay| replay.city.is_none());
                if kit::icon_button(
                    ui,
                    &icons,
                    ("timeline", word("Timeline")),
                    is_open,
                    &preferences.describe(Control::Timeline),
                ) {
                    commands.queue(timeline::toggle);
                }
            }
            if played.is_waiting()
                && widgets::button(ui, "Back to your character", &preferences.describe(Control::SwitchView))
            {
                commands.run_system_cached(viewpoint::switch);
            }
            if let Some(character) = played.get().filter(|_| *following != Following::Character)
                && widgets::button(ui, &character.name, &preferences.describe(Control::Follow))
            {
                lens.fly_to(character.tile.centre(), Lens::STREET);
                *following = Following::Character;
            }
            if lens.shows_ground() && !played.is_some() {
                let [roofs, browse] =
                    [Control::LiftRoofs, Control::Browse].map(|it| preferences.describe(it));
                if lifted.0 && !lens.shows_street() {
                    ui.weak("Zoom in for the furniture");
                }
                lifted.0 ^= widgets::toggle(ui, "Lift roofs", lifted.0, &roofs);
                if widgets::toggle(ui, "Browse", *side == SidePanel::Tree, &browse) {
                    side.toggle(SidePanel::Tree);
                }
            }
            if kit::icon_button(
                ui,
                &icons,
                ("world", "World"),
                false,
                &preferences.describe(Control::WholeWorld),
            ) {
                commands.run_system_cached(toggle_whole_world);
            }
        });
    });
}
