//! Chooses which floor is shown: the character's, unless the player picks another.

use std::collections::BTreeSet;

use crate::{
    controls::{Control, Controls},
    map::Following,
    preferences::Preferences,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::{Lens, OpenChunks, ShownFloor},
    viewpoint::Played,
};

pub(super) fn plugin(app: &mut App) {
    let choose = (list_floors, choose_floor).chain();
    app.init_resource::<FloorsInView>()
        .add_systems(Update, choose.in_set(Phase::Request).run_if(in_state(Screen::Game)))
        .add_ui(Layer::Floating, show_selector.run_if(in_state(Screen::Game)));
}

#[derive(Resource, Default)]
struct FloorsInView(BTreeSet<Floor>);

fn list_floors(lens: Res<Lens>, open: Res<OpenChunks>, played: Played, mut floors: ResMut<FloorsInView>) {
    // Hides dungeon floors below the character.
    let is_known = |&floor: &Floor| played.get().is_none_or(|it| floor >= it.floor.min(Floor::CELLAR));
    floors.0 = open.floors_in(lens.visible()).chain([Floor::GROUND]).filter(is_known).collect();
}

fn choose_floor(
    controls: Res<Controls>,
    played: Played,
    floors: Res<FloorsInView>,
    following: Res<Following>,
    lens: Res<Lens>,
    mut storey: ResMut<ShownFloor>,
    mut was_at: Local<Option<Spot>>,
) {
    let (at, now) = (played.get().map(|character| character.at()), storey.0);
    let has_moved = std::mem::replace(&mut *was_at, at) != at;
    let next = if has_moved || following.is_changed() && *following == Following::Character {
        at.map(|at| at.floor)
    } else if !lens.shows_street() {
        None
    } else if controls.just_pressed(Control::FloorUp) {
        floors.0.iter().copied().find(|&floor| floor > now)
    } else if controls.just_pressed(Control::FloorDown) {
        floors.0.iter().copied().rfind(|&floor| floor < now)
    } else {
        None
    };
    storey.set_if_neq(ShownFloor(next.unwrap_or(now)));
}

fn show_selector(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    preferences: Res<Preferences>,
    floors: Res<FloorsInView>,
    played: Played,
    mut storey: ResMut<ShownFloor>,
) {
    if !lens.shows_street() || floors.0.iter().eq([&storey.0]) {
        return;
    }
    // A column that would reach the buttons above it lies down as a row.
    let has_room = canvas.free().height() > 22.0 * floors.0.len() as f32 + 170.0;
    let (corner, layout) = match has_room {
        true => (egui::Align2::RIGHT_CENTER, egui::Layout::top_down(egui::Align::Min)),
        false => (egui::Align2::RIGHT_BOTTOM, egui::Layout::left_to_right(egui::Align::Min)),
    };
    let buttons = |ui: &mut egui::Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        widgets::note(ui, "Floor");
        for &floor in floors.0.iter().rev() {
            let is_theirs = played.get().is_some_and(|character| character.floor == floor);
            let text = if floor == Floor::GROUND { "G".to_owned() } else { floor.0.to_string() };
            let text = RichText::new(text).color(if is_theirs { theme::BRASS } else { theme::PARCHMENT });
            let control = if floor > storey.0 { Control::FloorUp } else { Control::FloorDown };
            let button = ui.add_sized([28.0, 20.0], egui::Button::new(text).selected(floor == storey.0));
            if button.on_hover_text(preferences.hint(&floor.name(), control)).clicked() {
                storey.0 = floor;
            }
        }
    };
    canvas.card("floors", corner, |ui| ui.allocate_ui_with_layout(egui::Vec2::ZERO, layout, buttons));
}
