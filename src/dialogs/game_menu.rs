//! The menu that Escape opens during a game.

use super::{DialogBox, add_dialog};
use crate::{
    game::Quit,
    library::Library,
    map::Shown,
    notice::Notice,
    prelude::*,
    screen::{Dialog, Screen},
    ui::widgets,
};

pub(super) fn plugin(app: &mut App) {
    add_dialog(app, Dialog::Menu, show_menu.run_if(in_state(Screen::Game)));
}

fn show_menu(mut commands: Commands, mut frame: DialogBox, shown: Shown, library: Res<Library>) {
    frame.show("Menu", 240.0, None, |ui| {
        let size = [ui.available_width(), 30.0];
        let mut next = ui.add_sized(size, widgets::main_button("Resume")).clicked().then_some(Dialog::None);
        let button = |ui: &mut egui::Ui, text: &str| ui.add_sized(size, egui::Button::new(text));
        for (text, opens) in [
            ("Save", Dialog::Save),
            ("Load", Dialog::Load),
            ("Export", Dialog::Export),
            ("Settings", Dialog::Settings),
        ] {
            next = button(ui, text).clicked().then_some(opens).or(next);
        }
        let settings = &shown.atlas().settings;
        if button(ui, "Copy share code").on_hover_text(format!("The seed is “{}”.", settings.seed)).clicked()
        {
            ui.copy_text(settings.code());
            commands.write_message(Notice::Info(library.code_copied_notice(settings)));
        }
        ui.separator();
        for (text, quit) in [("Quit to the title", Quit::ToTitle), ("Quit to the desktop", Quit::ToDesktop)] {
            if button(ui, text).on_hover_text("The game is autosaved first.").clicked() {
                commands.write_message(quit);
                next = Some(Dialog::None);
            }
        }
        next
    });
}
