//! Badges on the map where something has lately happened.

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32},
};
use burgage_sim::{Chronicle, Clock, Date, Happening};

use crate::{
    game::Replay,
    map::{Clutter, Pointer},
    screen::Screen,
    ui::{Canvas, Layer, theme, widgets},
    view::Lens,
};

/// How many days a badge stays, and over how many of those it fades.
const LIFE: (f32, f32) = (60.0, 20.0);
const RADIUS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    let is_today = in_state(Screen::Game).and_then(not(resource_exists::<Replay>));
    app.add_systems(
        EguiPrimaryContextPass,
        draw_badges.after(Layer::Marks).before(Layer::Floating).run_if(is_today),
    );
}

/// A sign for each kind of event, and a colour that says whether it is good news.
pub(crate) fn emblem(happening: Happening) -> (char, Color32) {
    match happening {
        Happening::Founded => ('⚑', theme::SKY),
        Happening::Rose => ('★', theme::SKY),
        Happening::GoodHarvest => ('🌾', theme::SKY),
        Happening::Landmark => ('⛪', theme::BRASS),
        Happening::Walls => ('🏰', theme::BRASS),
        Happening::Road => ('🐎', theme::BRASS),
        Happening::Steward => ('👑', theme::BRASS),
        Happening::Fell | Happening::Decline => ('📉', theme::EMBER),
        Happening::BadHarvest => ('🍂', theme::EMBER),
        Happening::Famine => ('🍴', theme::EMBER),
        Happening::Fire => ('🔥', theme::EMBER),
        Happening::Plague | Happening::Ruin => ('💀', theme::EMBER),
        Happening::Robbery => ('💰', theme::EMBER),
        Happening::Strike => ('🔨', theme::SKY),
        Happening::MineExhausted => ('🔨', theme::EMBER),
    }
}

fn draw_badges(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    clock: Res<Clock>,
    chronicle: Res<Chronicle>,
    pointer: Res<Pointer>,
    mut clutter: ResMut<Clutter>,
) {
    let painter = canvas.painter();
    let mut marked = HashSet::new();
    // The towns that a world begins with are no news.
    for entry in chronicle.entries().iter().rev().take_while(|entry| entry.turn > 0) {
        let opacity = (LIFE.0 - clock.turn().saturating_sub(entry.turn) as f32) / LIFE.1;
        if opacity <= 0.0 {
            break;
        }
        if !marked.insert((entry.city, lens.shows_ground().then_some(entry.at))) {
            continue;
        }
        let at = lens.to_screen(entry.at.centre());
        clutter.add(&lens, egui::Rect::from_pos(at).expand(RADIUS));
        let ((sign, colour), faded) =
            (emblem(entry.happening), |colour: Color32| colour.gamma_multiply(opacity.min(1.0)));
        painter.circle(at, RADIUS, faded(theme::INK), (1.0, faded(colour)));
        painter.text(at, egui::Align2::CENTER_CENTER, sign, egui::FontId::proportional(11.0), faded(colour));
        if pointer.at.is_some_and(|pointer| pointer.distance(at) <= RADIUS) {
            let id = egui::Id::new(("event", entry.city, entry.at));
            egui::Tooltip::always_open(
                canvas.ctx().clone(),
                painter.layer_id(),
                id,
                egui::PopupAnchor::Pointer,
            )
            .show(|ui| {
                ui.colored_label(colour, Date(entry.turn).to_string());
                ui.label(&entry.text);
                widgets::note(ui, &entry.cause);
            });
        }
    }
}
