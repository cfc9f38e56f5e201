//! Badges on the map where recent events happened.

use bevy::platform::collections::HashSet;
use burgage_sim::{Category, Economy, History, ReadEconomy, Telling};

use crate::{
    game::shows_present,
    map::{LabelObstacles, Pointer},
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

/// How many days a badge stays, and over how many of those it fades.
const LIFE: (f32, f32) = (60.0, 20.0);
const RADIUS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Badges, draw_badges.run_if(shows_present));
}

/// The icon for a kind of event, and a colour for good or bad news.
pub(crate) fn event_icon(category: Category) -> (char, Color32) {
    match category {
        Category::Founded => ('⚑', theme::SKY),
        Category::Rose => ('★', theme::SKY),
        Category::GoodHarvest => ('🌾', theme::SKY),
        Category::Landmark => ('⛪', theme::BRASS),
        Category::Walls => ('🏰', theme::BRASS),
        Category::Road => ('🐎', theme::BRASS),
        Category::Steward => ('👑', theme::BRASS),
        Category::Fell | Category::Decline => ('📉', theme::EMBER),
        Category::BadHarvest => ('🍂', theme::EMBER),
        Category::Famine => ('🍴', theme::EMBER),
        Category::Fire => ('🔥', theme::EMBER),
        Category::Plague | Category::Ruin => ('💀', theme::EMBER),
        Category::Robbery
        | Category::Gift
        | Category::Patronage
        | Category::Arrest
        | Category::LevyImposed
        | Category::LevyLifted
        | Category::Downfall => ('💰', theme::EMBER),
        Category::Village => ('🏠', theme::SKY),
        Category::LostVillage => ('🏠', theme::EMBER),
        Category::Ward => ('🏢', theme::BRASS),
        Category::Invention => ('💡', theme::SKY),
        Category::GreatWork => ('⛪', theme::SKY),
        Category::Calling => ('⚖', theme::BRASS),
        Category::Wonder => ('🌟', theme::SKY),
        Category::NewRoute => ('🐎', theme::SKY),
        Category::Strike => ('🔨', theme::SKY),
        Category::MineExhausted => ('🔨', theme::EMBER),
    }
}

fn draw_badges(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    clock: Res<Clock>,
    history: Res<History>,
    economy: Economy,
    pointer: Res<Pointer>,
    mut obstacles: ResMut<LabelObstacles>,
) {
    let painter = canvas.painter();
    let mut marked = HashSet::new();
    // Skips turn 0, when the first towns are founded.
    for event in history.chronicle().rev().take_while(|event| event.turn() > 0) {
        let opacity = (LIFE.0 - clock.turn().saturating_sub(event.turn()) as f32) / LIFE.1;
        if opacity <= 0.0 {
            break;
        }
        if !marked.insert((event.city(), lens.shows_ground().then_some(event.at))) {
            continue;
        }
        let at = lens.to_screen(event.at.centre());
        obstacles.add(&lens, egui::Rect::from_pos(at).expand(RADIUS));
        let ((sign, colour), faded) =
            (event_icon(event.category()), |colour: Color32| colour.gamma_multiply(opacity.min(1.0)));
        painter.circle(at, RADIUS, faded(theme::INK), (1.0, faded(colour)));
        painter.text(at, egui::Align2::CENTER_CENTER, sign, egui::FontId::proportional(11.0), faded(colour));
        if pointer.at.is_some_and(|pointer| pointer.distance(at) <= RADIUS) {
            let id = egui::Id::new(("event", event.city(), event.at));
            let (ctx, layer) = (canvas.ctx().clone(), painter.layer_id());
            egui::Tooltip::always_open(ctx, layer, id, egui::PopupAnchor::Pointer).show(|ui| {
                ui.colored_label(colour, Date(event.turn()).to_string());
                let Telling { text, reason } = economy.wording().tell(event);
                ui.label(text);
                widgets::note(ui, &reason);
            });
        }
    }
}
