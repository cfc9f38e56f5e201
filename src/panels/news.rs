//! The latest lines of the chronicle, over the map, so that a watcher misses nothing. A click goes there.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_sim::{Chronicle, Clock, Entry};

use super::drawer::Drawer;
use crate::{
    game::Replay,
    map::{Overlay, Visit},
    scene::emblem,
    screen::Screen,
    ui::{Canvas, Layer, theme, widgets},
};

const MOST_LINES: usize = 3;
/// For how many days an event is news.
const FRESH: u32 = 45;
const WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    // An overlay's key takes the same corner.
    let has_room = in_state(Screen::Game)
        .and_then(resource_equals(Overlay::None))
        .and_then(not(resource_equals(Drawer::Chronicle)))
        .and_then(not(resource_exists::<Replay>));
    app.add_systems(EguiPrimaryContextPass, show_news.in_set(Layer::Floating).run_if(has_room));
}

fn show_news(
    canvas: Res<Canvas>,
    chronicle: Res<Chronicle>,
    clock: Res<Clock>,
    character: Option<Res<burgage_sim::Character>>,
    shown: crate::map::Shown,
    mut visits: MessageWriter<Visit>,
) {
    let is_fresh = |entry: &&Entry| entry.turn > 0 && entry.turn + FRESH > clock.turn();
    // A character learns of other towns only by talk.
    let is_known = |entry: &&Entry| {
        character.as_ref().is_none_or(|it| shown.town_at(it.tile.cell()) == Some(entry.city))
    };
    let fresh = chronicle.entries().iter().rev().take_while(is_fresh).filter(is_known);
    let news: Vec<_> = fresh.filter(|entry| !super::chronicle::is_harvest(entry)).take(MOST_LINES).collect();
    if news.is_empty() || canvas.free().width() < 2.0 * WIDTH {
        return;
    }
    canvas.card("news", egui::Align2::LEFT_TOP, |ui| {
        ui.set_max_width(WIDTH);
        ui.spacing_mut().interact_size.y = 14.0;
        for entry in news {
            let (sign, colour) = emblem(entry.happening);
            ui.horizontal(|ui| {
                ui.add_sized([14.0, 14.0], egui::Label::new(egui::RichText::new(sign).small().color(colour)));
                let text = egui::RichText::new(&entry.text).small().color(theme::PARCHMENT);
                let line = ui.add(widgets::one_line(text).sense(egui::Sense::CLICK));
                let hint = format!("{} {}\nClick to go there.", entry.text, entry.cause);
                if line.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint).clicked() {
                    visits.write(Visit::Spot(entry.city, entry.at));
                }
            });
        }
    });
}
