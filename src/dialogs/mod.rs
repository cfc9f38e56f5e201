//! The boxes that open over any screen. While one is open, the game waits and the map takes no input.

mod export;
mod game_menu;
mod keys;
mod mods;
mod saves;
mod settings;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

pub(crate) use self::keys::Asking;
use crate::{
    controls::{Control, on_press},
    screen::{Phase, Screen},
    ui::{Canvas, Layer, widgets},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Dialog>()
        .init_resource::<WayBack>()
        .add_systems(Update, note_way_back.in_set(Phase::Input))
        .add_plugins((
            game_menu::plugin,
            settings::plugin,
            keys::plugin,
            saves::plugin,
            mods::plugin,
            export::plugin,
        ))
        .add_systems(Update, toggle_help.in_set(Phase::Input).run_if(on_press(Control::Help)))
        .add_systems(
            EguiPrimaryContextPass,
            open_by_escape
                .in_set(Layer::Bars)
                .run_if(in_state(Dialog::None).and_then(in_state(Screen::Game))),
        );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
    Keys,
    Save,
    Load,
    Mods,
    Export,
    Scene,
    Plan,
}

/// Schedules the system that draws a dialog.
pub(crate) fn add_dialog<M>(
    app: &mut App,
    dialog: Dialog,
    draw: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Floating).run_if(in_state(dialog)));
}

/// What a dialog's system needs in order to show it and shut it.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Frame<'w> {
    canvas: Res<'w, Canvas>,
    next: ResMut<'w, NextState<Dialog>>,
    way_back: Res<'w, WayBack>,
}

/// What closing the open dialog leads to.
#[derive(Resource, Default)]
struct WayBack(Dialog);

fn note_way_back(
    mut transitions: MessageReader<StateTransitionEvent<Dialog>>,
    mut way_back: ResMut<WayBack>,
) {
    if let Some(transition) = transitions.read().last() {
        way_back.0 = transition.exited.filter(|&from| from == Dialog::Menu).unwrap_or_default();
    }
}

impl Frame<'_> {
    /// `draw` may name the dialog to go on to. With no height, the box fits what is in it.
    pub(crate) fn show(
        &mut self,
        title: &str,
        width: f32,
        height: Option<f32>,
        draw: impl FnOnce(&mut egui::Ui) -> Option<Dialog>,
    ) {
        let ctx = self.canvas.ctx();
        let room = ctx.viewport_rect().size() - egui::Vec2::splat(60.0);
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = egui::Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
            ui.set_width(width.min(room.x));
            height.into_iter().for_each(|height| ui.set_height(height.min(room.y)));
            let closed = ui.horizontal(|ui| {
                widgets::heading(ui, title);
                widgets::at_right(ui, |ui| ui.button("Close")).clicked()
            });
            ui.add_space(4.0);
            draw(ui).or(closed.inner.then_some(self.way_back.0))
        });
        if let Some(next) = modal.inner.or(modal.should_close().then_some(self.way_back.0)) {
            self.next.set(next);
            ctx.request_repaint();
        }
    }
}

/// Asks a question over a dialog. Returns the answer, once there is one.
fn confirm(ctx: &egui::Context, question: &str, yes: Option<&str>) -> Option<bool> {
    let modal =
        egui::Modal::new("confirm".into()).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(320.0);
            ui.label(question);
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                widgets::at_right(ui, |ui| {
                    let refused = ui.button("Cancel").clicked().then_some(false);
                    yes.is_some_and(|yes| ui.add(widgets::main_button(yes)).clicked())
                        .then_some(true)
                        .or(refused)
                })
            })
        });
    modal.inner.inner.or(modal.should_close().then_some(false))
}

fn toggle_help(dialog: Res<State<Dialog>>, mut next: ResMut<NextState<Dialog>>) {
    next.set(if **dialog == Dialog::Keys { Dialog::None } else { Dialog::Keys });
}

/// Escape first leaves a text field or a drop-down, if one is open.
fn open_by_escape(canvas: Res<Canvas>, mut next: ResMut<NextState<Dialog>>, mut was_busy: Local<bool>) {
    let ctx = canvas.ctx();
    let is_busy = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    if !std::mem::replace(&mut *was_busy, is_busy)
        && !is_busy
        && ctx.input(|input| input.key_pressed(egui::Key::Escape))
    {
        next.set(Dialog::Menu);
    }
}
