//! Chooses the floor on show: the character's, unless the player looks up or down.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_grid::Floor;
use burgage_sim::Character;

use super::Following;
use crate::{
    controls::{Control, Controls},
    preferences::Preferences,
    screen::{Phase, Screen},
    ui::{Canvas, Layer, theme, widgets},
    view::{Lens, OpenChunks, Storey},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FloorsInView>()
        .add_systems(OnExit(Screen::Game), |mut storey: ResMut<Storey>| *storey = default())
        .add_systems(
            Update,
            (list_floors, choose_floor).chain().in_set(Phase::Request).run_if(in_state(Screen::Game)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            show_selector.in_set(Layer::Floating).run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Default)]
struct FloorsInView(BTreeSet<Floor>);

pub(crate) fn floor_name(floor: Floor) -> String {
    match floor.0 {
        0 => "Ground floor".to_owned(),
        -1 => "Cellar".to_owned(),
        1 => "Upper floor".to_owned(),
        z @ 2.. => format!("Upper floor {z}"),
        z => format!("Depth {}", -1 - z),
    }
}

fn list_floors(
    lens: Res<Lens>,
    open: Res<OpenChunks>,
    character: Option<Res<Character>>,
    mut floors: ResMut<FloorsInView>,
) {
    // How deep a dungeon goes is for the character to find out.
    let is_known = |&floor: &Floor| character.as_ref().is_none_or(|it| floor >= it.floor.min(Floor::CELLAR));
    floors.0 = open.floors_in(lens.visible()).chain([Floor::GROUND]).filter(is_known).collect();
}

fn choose_floor(
    controls: Res<Controls>,
    character: Option<Res<Character>>,
    floors: Res<FloorsInView>,
    following: Res<Following>,
    lens: Res<Lens>,
    mut storey: ResMut<Storey>,
    mut was_at: Local<Option<burgage_grid::Spot>>,
) {
    let (at, now) = (character.map(|character| character.at()), storey.0);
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
    storey.set_if_neq(Storey(next.unwrap_or(now)));
}

fn show_selector(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    preferences: Res<Preferences>,
    floors: Res<FloorsInView>,
    character: Option<Res<Character>>,
    mut storey: ResMut<Storey>,
) {
    if !lens.shows_street() || floors.0.iter().eq([&storey.0]) {
        return;
    }
    canvas.card("floors", egui::Align2::RIGHT_CENTER, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::note(ui, "Floor");
        for &floor in floors.0.iter().rev() {
            let is_theirs = character.as_ref().is_some_and(|character| character.floor == floor);
            let text = if floor == Floor::GROUND { "G".to_owned() } else { floor.0.to_string() };
            let text =
                egui::RichText::new(text).color(if is_theirs { theme::BRASS } else { theme::PARCHMENT });
            let control = if floor > storey.0 { Control::FloorUp } else { Control::FloorDown };
            let button = ui.add_sized([28.0, 20.0], egui::Button::new(text).selected(floor == storey.0));
            if button.on_hover_text(preferences.hint(&floor_name(floor), control)).clicked() {
                storey.0 = floor;
            }
        }
    });
}
