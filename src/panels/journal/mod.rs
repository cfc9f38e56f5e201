//! The journal: a page of the drawer, with its own tabs.

mod career;
mod dictionary;
mod heard;
mod jobs;

use super::drawer::{self, Drawer};
use crate::{prelude::*, ui::Canvas};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>().add_plugins((
        jobs::plugin,
        career::plugin,
        heard::plugin,
        dictionary::plugin,
    ));
    for (page, _) in Page::ALL {
        let set = page.in_set(Drawer::Journal).run_if(resource_equals(page));
        app.configure_sets(EguiPrimaryContextPass, set);
    }
}

/// The page that is open. Each is also the set for the system that draws it.
#[derive(Resource, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Jobs,
    Career,
    Heard,
    Dictionary,
}

impl Page {
    const ALL: [(Self, &str); 4] = [
        (Self::Jobs, "Jobs and crew"),
        (Self::Career, "Skills and property"),
        (Self::Heard, "Heard"),
        (Self::Dictionary, "Dictionary"),
    ];
}

#[derive(SystemParam)]
struct JournalBox<'w, 's> {
    canvas: ResMut<'w, Canvas>,
    commands: Commands<'w, 's>,
}

impl JournalBox<'_, '_> {
    /// Draws the tabs and a page. A clicked tab applies in the next frame, so that only one page is drawn.
    fn show(&mut self, open: Page, draw: impl FnOnce(&mut egui::Ui, &mut Commands)) {
        drawer::show(&mut self.canvas, |ui| {
            ui.horizontal(|ui| {
                for (page, name) in Page::ALL {
                    if ui.add(egui::Button::new(name).selected(page == open)).clicked() {
                        self.commands.insert_resource(page);
                    }
                }
            });
            draw(ui, &mut self.commands);
        });
    }
}

/// Splits the free space into two columns. `share` is the left one's part of the width.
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
