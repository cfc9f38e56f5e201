//! The buttons over the preview.

use super::{
    StartWhenReady, WorldRequest,
    preview::{Preview, Progress},
    revisions::Revisions,
};
use crate::{
    dialogs::export_preview,
    game::{Replay, replay_world},
    map::Overlay,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    let has_moved_on = resource_exists::<StartWhenReady>.or_else(
        |request: Res<WorldRequest>, mut last: Local<Option<WorldRequest>>| {
            last.replace(request.clone()).as_ref() != Some(&request)
        },
    );
    let end_replay = |mut commands: Commands| commands.remove_resource::<Replay>();
    app.add_ui(Layer::Floating, show_map_tools.run_if(in_state(Screen::NewGame)))
        .add_systems(
            Update,
            end_replay.before(Phase::Input).run_if(in_state(Screen::NewGame).and_then(has_moved_on)),
        )
        .add_systems(OnExit(Screen::NewGame), end_replay);
}

fn show_map_tools(
    mut commands: Commands,
    canvas: Res<Canvas>,
    icons: Res<Icons>,
    preview: Res<Preview>,
    mut overlay: ResMut<Overlay>,
    mut lens: ResMut<Lens>,
    mut request: ResMut<WorldRequest>,
    mut revisions: ResMut<Revisions>,
) {
    canvas.card("map tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            let mut step = |icon, is_possible, hint| {
                ui.add_enabled_ui(is_possible, |ui| kit::icon_button(ui, &icons, (icon, ""), false, hint))
                    .inner
            };
            if step("undo", revisions.can_undo(), "Undo the last edit, setting or reroll (Ctrl+Z)") {
                revisions.undo(&mut request);
            }
            if step("redo", revisions.can_redo(), "Redo (Ctrl+Y)") {
                revisions.redo(&mut request);
            }
            overlay.picker(ui);
            if let Progress::Ready(snapshot) = &preview.progress
                && snapshot.turn() > 0
                && kit::icon_button(ui, &icons, ("timeline", "Timeline"), false, "Replay its history so far")
            {
                let snapshot = (**snapshot).clone();
                commands.queue(|world: &mut World| replay_world(world, snapshot));
            }
            if let Progress::Ready(snapshot) = &preview.progress
                && widgets::button(ui, "Export", "Write a picture, a map or a gazetteer of this world")
            {
                let snapshot = (**snapshot).clone();
                commands.queue(|world: &mut World| export_preview(world, snapshot));
            }
            if widgets::button(ui, "Fit", "See the whole world. Drag to pan, and use the wheel to zoom.") {
                lens.show_whole_world();
            }
        });
    });
}
