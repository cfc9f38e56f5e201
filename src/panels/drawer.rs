//! The drawer under the map, which holds a table of cities or realms, the chronicle, the journal or the graphs.

use crate::{
    controls::{Control, Controls},
    prelude::*,
    screen::{Phase, Screen},
    ui::{Canvas, Layer, widgets},
    viewpoint::{Viewpoint, reset},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawer>()
        .add_systems(OnEnter(Viewpoint::Thief), reset::<Drawer>)
        .add_systems(OnExit(Viewpoint::Thief), reset::<Drawer>)
        .add_systems(Update, open_by_keys.in_set(Phase::Input).run_if(in_state(Screen::Game)));
    for (page, ..) in Drawer::PAGES {
        let is_open = in_state(Screen::Game).and_then(resource_equals(page));
        app.configure_sets(EguiPrimaryContextPass, page.in_set(Layer::Bottom).run_if(is_open));
    }
}

/// The page that is open. Each is also the set for the system that draws it.
#[derive(Resource, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Drawer {
    #[default]
    Shut,
    Cities,
    Realms,
    Chronicle,
    Journal,
    Plots,
}

impl Drawer {
    /// Each with its icon and its name.
    pub(super) const PAGES: [(Self, (&str, &str), Control); 5] = [
        (Self::Cities, ("towns", "Cities"), Control::Cities),
        (Self::Realms, ("crown", "Realms"), Control::Realms),
        (Self::Chronicle, ("chronicle", "Chronicle"), Control::Chronicle),
        (Self::Journal, ("journal", "Journal"), Control::Journal),
        (Self::Plots, ("graphs", "Graphs"), Control::Plots),
    ];

    pub(super) fn toggle(&mut self, page: Self) {
        *self = if *self == page { Self::Shut } else { page };
    }
}

fn open_by_keys(controls: Res<Controls>, mut drawer: ResMut<Drawer>) {
    for (page, ..) in Drawer::PAGES.into_iter().filter(|&(.., control)| controls.just_pressed(control)) {
        drawer.toggle(page);
    }
}

pub(super) fn show(canvas: &mut Canvas, draw: impl FnOnce(&mut egui::Ui)) {
    canvas.dock("drawer", |ui| {
        let room = ui.available_height();
        let panel = egui::Panel::bottom("drawer").resizable(true).frame(widgets::side_frame());
        panel.default_size(room * 0.38).size_range(room * 0.25..=room * 0.8).show(ui, |ui| {
            ui.take_available_space();
            draw(ui);
        });
    });
}
