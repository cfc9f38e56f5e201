//! Modal dialogs. While one is open, the game is paused and the map takes no input.

mod export;
mod game_menu;
mod keys;
mod mods;
mod saves;
mod settings;

pub(crate) use self::export::export_preview;

use bevy::ecs::system::ScheduleSystem;

use crate::{
    controls::{Control, on_press},
    prelude::*,
    screen::{Dialog, Phase, Screen},
    ui::{AddUi, Canvas, Layer, widgets},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ParentDialog>()
        .add_systems(Update, track_parent.in_set(Phase::Input))
        .add_plugins((
            game_menu::plugin,
            settings::plugin,
            keys::plugin,
            saves::plugin,
            mods::plugin,
            export::plugin,
        ))
        .add_systems(Update, toggle_help.in_set(Phase::Input).run_if(on_press(Control::Help)))
        .add_ui(
            Layer::Bars,
            open_by_escape
                .in_set(OpenMenuByEscape)
                .run_if(in_state(Dialog::None).and_then(in_state(Screen::Game))),
        );
}

/// A panel that closes on Escape takes the key before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpenMenuByEscape;

/// Schedules the system that draws a dialog.
pub(crate) fn add_dialog<M>(
    app: &mut App,
    dialog: Dialog,
    draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    app.add_ui(Layer::Floating, draw.run_if(in_state(dialog)));
}

/// Draws a dialog's box and title, and handles closing it.
#[derive(SystemParam)]
pub(crate) struct DialogBox<'w> {
    canvas: Res<'w, Canvas>,
    next: ResMut<'w, NextState<Dialog>>,
    parent: Res<'w, ParentDialog>,
}

/// The dialog to return to when the open one is closed.
#[derive(Resource, Default)]
struct ParentDialog(Dialog);

fn track_parent(
    mut transitions: MessageReader<StateTransitionEvent<Dialog>>,
    mut parent: ResMut<ParentDialog>,
) {
    if let Some(transition) = transitions.read().last() {
        parent.0 = transition.exited.filter(|&from| from == Dialog::Menu).unwrap_or_default();
    }
}

impl DialogBox<'_> {
    /// `draw` may return the dialog to open next. With no height, the box fits its contents.
    pub(crate) fn show(
        &mut self,
        title: &str,
        width: f32,
        height: Option<f32>,
        draw: impl FnOnce(&mut egui::Ui) -> Option<Dialog>,
    ) {
        let ctx = self.canvas.ctx();
        let room = ctx.viewport_rect().size() - egui::Vec2::splat(60.0);
        let modal = widgets::modal(ctx, title).show(ctx, |ui| {
            ui.set_width(width.min(room.x));
            height.into_iter().for_each(|height| ui.set_height(height.min(room.y)));
            let closed = widgets::title_bar(ui, title, "Close");
            ui.add_space(4.0);
            draw(ui).or(closed.then_some(self.parent.0))
        });
        if let Some(next) = modal.inner.or(modal.should_close().then_some(self.parent.0)) {
            self.next.set(next);
            ctx.request_repaint();
        }
    }
}

/// Shows a question over a dialog. Returns the answer in the frame when it is given.
fn confirm(ctx: &egui::Context, question: &str, yes: Option<&str>) -> Option<bool> {
    let modal = widgets::modal(ctx, "confirm").show(ctx, |ui| {
        ui.set_width(320.0);
        ui.label(question);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                let refused = ui.button("Cancel").clicked().then_some(false);
                yes.is_some_and(|yes| ui.add(widgets::main_button(yes)).clicked()).then_some(true).or(refused)
            })
        })
    });
    modal.inner.inner.or(modal.should_close().then_some(false))
}

fn toggle_help(dialog: Res<State<Dialog>>, mut next: ResMut<NextState<Dialog>>) {
    next.set(if **dialog == Dialog::Keys { Dialog::None } else { Dialog::Keys });
}

/// If a text field or a drop-down is open, Escape only closes that.
fn open_by_escape(canvas: Res<Canvas>, mut next: ResMut<NextState<Dialog>>, mut was_busy: Local<bool>) {
    let ctx = canvas.ctx();
    let is_busy = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    let is_free = !std::mem::replace(&mut *was_busy, is_busy) && !is_busy;
    if is_free && ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
        next.set(Dialog::Menu);
    }
}
