//! The journal, a page of the drawer with pages of its own.

mod dictionary;
mod heard;
mod jobs;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::drawer::{self, Drawer};
use crate::ui::Canvas;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>().add_plugins((jobs::plugin, heard::plugin, dictionary::plugin));
    for (page, _) in Page::ALL {
        app.configure_sets(
            EguiPrimaryContextPass,
            page.in_set(Drawer::Journal).run_if(resource_equals(page)),
        );
    }
}

/// The page that is open. Each is also the set for the system that draws it.
#[derive(Resource, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Jobs,
    Heard,
    Dictionary,
}

impl Page {
    const ALL: [(Self, &str); 3] =
        [(Self::Jobs, "Jobs and crew"), (Self::Heard, "Overheard"), (Self::Dictionary, "Dictionary")];

    /// Draws the tabs, and this page under them. A tab takes effect after this frame, so that no two pages share one.
    fn show(self, canvas: &mut Canvas, commands: &mut Commands, draw: impl FnOnce(&mut egui::Ui)) {
        drawer::show(canvas, |ui| {
            ui.horizontal(|ui| {
                for (page, name) in Self::ALL {
                    if ui.add(egui::Button::new(name).selected(page == self)).clicked() {
                        commands.insert_resource(page);
                    }
                }
            });
            draw(ui);
        });
    }
}

/// Draws on the left of the room that is left, in a share of its width, and then on the right.
fn side_by_side<T>(
    ui: &mut egui::Ui,
    share: f32,
    left: impl FnOnce(&mut egui::Ui) -> T,
    right: impl FnOnce(&mut egui::Ui, T),
) {
    const GUTTER: f32 = 6.0;
    let (first, second) = ui.available_rect_before_wrap().split_left_right_at_fraction(share);
    let mut part = |name, room| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(room));
    let result = left(&mut part("left", first.with_max_x(first.max.x - GUTTER)));
    right(&mut part("right", second.with_min_x(second.min.x + GUTTER)), result);
}
