//! The settings dialog: fullscreen, window size, panel scale and volumes.

use burgage_text::percent;

use super::{DialogBox, add_dialog};
use crate::{
    controls::Control,
    display::Display,
    preferences::{Preferences, UserFolders},
    prelude::*,
    screen::Dialog,
    ui::widgets,
};

const WINDOW_SIZES: [(u32, u32); 6] =
    [(800, 500), (1024, 600), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440)];

pub(super) fn plugin(app: &mut App) {
    add_dialog(app, Dialog::Settings, show_settings);
}

fn show_settings(
    mut frame: DialogBox,
    folders: Res<UserFolders>,
    mut preferences: ResMut<Preferences>,
    mut display: Display,
) {
    let mut wanted = preferences.clone();
    let present = (!display.is_maximised() || wanted.fullscreen).then(|| display.size());
    let mut size = present;
    let sizes = WINDOW_SIZES.map(UVec2::from).into_iter().filter(|size| size.cmple(display.room()).all());
    frame.show("Settings", 380.0, None, |ui| {
        let grid = egui::Grid::new("settings").spacing([18.0, 10.0]).show(ui, |ui| {
            ui.label("Screen");
            ui.horizontal(|ui| {
                let hint = preferences.describe(Control::Fullscreen);
                ui.selectable_value(&mut wanted.fullscreen, false, "Windowed").on_hover_text(&hint);
                ui.selectable_value(&mut wanted.fullscreen, true, "Fullscreen").on_hover_text(&hint);
            });
            ui.end_row();
            ui.label("Window size");
            ui.add_enabled_ui(!wanted.fullscreen, |ui| {
                widgets::pick(ui, "size", &mut size, sizes.map(Some), |size| {
                    size.map_or("Maximised".to_owned(), |size| format!("{} × {}", size.x, size.y))
                });
            });
            ui.end_row();
            ui.label("Panel scale");
            widgets::pick(ui, "scale", &mut wanted.ui_scale, Preferences::UI_SCALES, percent);
            ui.end_row();
            show_volumes(ui, &mut wanted.volumes);
            ui.label("Keys");
            ui.button("Change keys").clicked().then_some(Dialog::Keys)
        });
        if ui.zoom_factor() < preferences.ui_scale {
            widgets::note(ui, format!("This window has room for a scale of {}.", percent(ui.zoom_factor())));
        }
        ui.add_space(6.0);
        widgets::note(ui, format!("Stored in {}", folders.settings.display()));
        grid.inner
    });
    if let Some(size) = size.filter(|_| size != present) {
        wanted.window_size = size.into();
        display.resize(size);
    }
    preferences.set_if_neq(wanted);
}

fn show_volumes(ui: &mut egui::Ui, volumes: &mut burgage_sound::Volumes) {
    ui.label("Sound");
    ui.checkbox(&mut volumes.is_muted, "Mute");
    ui.end_row();
    let sliders = [
        ("Volume", &mut volumes.master),
        ("Ambience", &mut volumes.ambience),
        ("Effects", &mut volumes.effects),
        ("Music", &mut volumes.music),
    ];
    for (name, volume) in sliders {
        ui.label(name);
        ui.add_enabled(
            !volumes.is_muted,
            egui::Slider::new(volume, 0.0..=1.0)
                .step_by(0.05)
                .custom_formatter(|share, _| percent(share as f32))
                .custom_parser(|text| Some(text.trim_end_matches('%').trim().parse::<f64>().ok()? / 100.0)),
        );
        ui.end_row();
    }
}
