//! A card with the latest chronicle events. A click on one goes to the place.

use burgage_sim::{Economy, Event, History, ReadEconomy, Telling};

use super::drawer::Drawer;
use crate::{
    game::shows_present,
    map::{Overlay, Shown, Visit},
    prelude::*,
    scene::event_icon,
    ui::{AddUi, Canvas, Layer, theme, widgets},
};

const MOST_LINES: usize = 3;
/// How many days an event stays on the card.
const FRESH: u32 = 45;
const WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    // An overlay's legend uses the same corner.
    let has_room = shows_present
        .and_then(resource_equals(Overlay::None))
        .and_then(not(resource_equals(Drawer::Chronicle)));
    app.add_ui(Layer::Floating, show_news.run_if(has_room));
}

fn show_news(
    canvas: Res<Canvas>,
    history: Res<History>,
    economy: Economy,
    clock: Res<Clock>,
    character: Option<Res<Character>>,
    shown: Shown,
    mut visits: MessageWriter<Visit>,
) {
    let is_fresh = |event: &&Event| event.turn() > 0 && event.turn() + FRESH > clock.turn();
    // With a character, only events in the town that they are in are shown.
    let is_known =
        |event: &&Event| character.as_ref().is_none_or(|it| shown.town_at(it.tile) == Some(event.city()));
    let fresh = history.chronicle().rev().take_while(is_fresh).filter(is_known);
    let news: Vec<_> = fresh.filter(|event| !super::chronicle::is_harvest(event)).take(MOST_LINES).collect();
    if news.is_empty() || canvas.free().width() < 2.0 * WIDTH {
        return;
    }
    canvas.card("news", egui::Align2::LEFT_TOP, |ui| {
        ui.set_max_width(WIDTH);
        ui.spacing_mut().interact_size.y = 14.0;
        for event in news {
            let (sign, colour) = event_icon(event.category());
            ui.horizontal(|ui| {
                ui.add_sized([14.0, 14.0], egui::Label::new(RichText::new(sign).small().color(colour)));
                let Telling { text, reason } = economy.wording().tell(event);
                let hint = format!("{text} {reason}\nClick to go there.");
                let text = RichText::new(text).small().color(theme::PARCHMENT);
                let line = ui.add(widgets::one_line(text).sense(egui::Sense::CLICK));

                if line.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint).clicked() {
                    visits.write(Visit::Spot(event.city(), event.at));
                }
            });
        }
    });
}
