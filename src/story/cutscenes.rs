//! Shows the story's scenes a line at a time, while the game is paused.

use bevy_egui::egui::Key;
use burgage_sim::{Portrait, Scheme, Speaker};

use crate::{
    dialogs::add_dialog,
    game::{Order, Playing},
    prelude::*,
    screen::{Dialog, GameEnded, Phase},
    ui::{Canvas, Icons, theme, widgets},
};

const WIDTH: f32 = 540.0;
const HEIGHT: f32 = 270.0;
const FIGURE: f32 = 57.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ReplayScene>()
        .add_systems(GameEnded, |mut commands: Commands| commands.remove_resource::<OpenScene>())
        .add_systems(Update, choose_scene.in_set(Phase::Read).in_set(Playing));
    add_dialog(app, Dialog::Cutscene, show_scene.run_if(resource_exists::<OpenScene>));
}

/// Shows a played scene again, by its index.
#[derive(Message)]
pub(crate) struct ReplayScene(pub(crate) usize);

#[derive(Resource)]
struct OpenScene {
    title: String,
    lines: Vec<(Option<(Speaker, Portrait)>, String)>,
    /// How many of the lines are revealed.
    shown: usize,
    is_new: bool,
}

fn choose_scene(world: &mut World) {
    let replayed = world.resource_mut::<Messages<ReplayScene>>().drain().last();
    let dialog = **world.resource::<State<Dialog>>();
    if !world.contains_resource::<OpenScene>() {
        let old = replayed.and_then(|ReplayScene(place)| burgage_sim::scenes(world).get(place));
        let open = old
            .or(burgage_sim::unread_scenes(world)
                .first()
                .filter(|_| burgage_sim::unread_reckoning(world).is_none()))
            .map(|scene| {
                let cast = |speaker| (speaker, burgage_sim::portrait(world, speaker));
                let lines: Vec<_> =
                    scene.lines.iter().map(|line| (line.speaker.map(cast), line.text.clone())).collect();
                let shown = if old.is_some() { lines.len() } else { 1 };
                OpenScene { title: scene.title.clone(), lines, shown, is_new: old.is_none() }
            });
        open.into_iter().for_each(|open| world.insert_resource(open));
    }
    let next = match (dialog, world.contains_resource::<OpenScene>()) {
        (Dialog::None, true) => Dialog::Cutscene,
        (Dialog::Cutscene, false) => Dialog::None,
        _ => return,
    };
    world.resource_mut::<NextState<Dialog>>().set(next);
    world.write_message(RequestRedraw);
}

fn show_scene(mut commands: Commands, canvas: Res<Canvas>, icons: Res<Icons>, mut open: ResMut<OpenScene>) {
    let (ctx, is_over) = (canvas.ctx(), open.shown >= open.lines.len());
    let room = ctx.viewport_rect().size() - egui::Vec2::splat(170.0);
    let modal = widgets::modal(ctx, "scene").show(ctx, |ui| {
        ui.set_width(WIDTH.min(room.x));
        widgets::heading(ui, &open.title);
        ui.separator();
        let height = HEIGHT.min(room.y);
        let scroll =
            egui::ScrollArea::vertical().id_salt(&open.title).auto_shrink(false).stick_to_bottom(true);
        scroll.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (speaker, text) in open.lines.iter().take(open.shown) {
                show_line(ui, speaker.as_ref(), text, &icons);
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            let is_skipped =
                !is_over && ui.button("Skip (Esc)").on_hover_text("The journal keeps it.").clicked();
            let onward = widgets::main_button(if is_over { "Close (Enter)" } else { "Go on (Enter)" });
            (is_skipped, widgets::at_right(ui, |ui| ui.add(onward)).clicked())
        })
    });
    let (is_skipped, is_clicked) = modal.inner.inner;
    let is_pressed = |key| ctx.input(|input| input.key_pressed(key) && input.modifiers.is_none());
    let goes_on =
        is_clicked || modal.backdrop_response.clicked() || is_pressed(Key::Enter) || is_pressed(Key::Space);
    if is_skipped || is_pressed(Key::Escape) || (goes_on && is_over) {
        commands.remove_resource::<OpenScene>();
        if open.is_new {
            commands.write_message(Order(Action::Scheme(Scheme::Read)));
        }
        ctx.request_repaint();
    } else if goes_on {
        open.shown += 1;
        ctx.request_repaint();
    }
}

fn show_line(ui: &mut egui::Ui, speaker: Option<&(Speaker, Portrait)>, text: &str, icons: &Icons) {
    let text = RichText::new(text).size(15.0);
    let Some((speaker, portrait)) = speaker else {
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(14, 6))
            .show(ui, |ui| ui.label(text.italics().weak()));
        return;
    };
    let colour = match speaker {
        Speaker::Character => theme::SKY,
        Speaker::Villain => theme::EMBER,
        Speaker::Patron | Speaker::Client(_) | Speaker::Sidekick(_) => theme::BRASS,
    };
    ui.horizontal_top(|ui| {
        icons.person(ui, &portrait.dress, portrait.look, FIGURE);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(5.0);
            ui.label(RichText::new(&portrait.name).small().color(colour));
            ui.add(egui::Label::new(text).wrap());
        });
    });
}
