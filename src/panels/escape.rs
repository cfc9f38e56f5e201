//! Escape closes the topmost panel, and opens the menu only when none is left.

use super::{
    drawer::Drawer,
    tools::{Palette, Tool},
};
use crate::{
    dialogs::OpenMenuByEscape,
    game::Replay,
    map::{Renaming, Selection},
    play::SidePanel,
    prelude::*,
    screen::{Dialog, Screen},
    ui::{AddUi, Canvas, Layer},
};

pub(super) fn plugin(app: &mut App) {
    let is_free = in_state(Dialog::None).and_then(in_state(Screen::Game));
    app.add_ui(Layer::Bars, close_topmost.before(OpenMenuByEscape).run_if(is_free));
}

fn close_topmost(
    mut commands: Commands,
    canvas: Res<Canvas>,
    replay: Option<Res<Replay>>,
    mut tool: ResMut<Tool>,
    mut palette: ResMut<Palette>,
    renaming: Option<Res<Renaming>>,
    mut drawer: ResMut<Drawer>,
    mut side: ResMut<SidePanel>,
    mut selection: ResMut<Selection>,
    mut was_busy: Local<bool>,
) {
    let ctx = canvas.ctx();
    // egui has already let a text field go, if Escape was for that.
    let is_busy = renaming.is_some() || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    let is_open = replay.is_some()
        || *tool != Tool::None
        || *palette != Palette::Shut
        || *drawer != Drawer::Shut
        || *side != SidePanel::default()
        || *selection != Selection::Nothing;
    let is_ours = !std::mem::replace(&mut *was_busy, is_busy) && !is_busy && is_open;
    if !is_ours || !ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape)) {
        return;
    }
    if replay.is_some() {
        commands.remove_resource::<Replay>();
    } else if !tool.set_if_neq(default())
        && !palette.set_if_neq(default())
        && !side.set_if_neq(default())
        && !drawer.set_if_neq(Drawer::Shut)
    {
        *selection = Selection::Nothing;
    }
}
