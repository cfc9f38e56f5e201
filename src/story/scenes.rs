//! Scenes, shown a line at a time beside their speakers, while the game waits.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::egui::{self, Key, RichText};
use burgage_paint::Art;
use burgage_sim::{Action, Portrait, Scheme, Speaker};

use super::{Telling, figure};
use crate::{
    dialogs::{Dialog, add_dialog},
    game::Order,
    library::Library,
    screen::{Phase, Screen},
    ui::{Canvas, Icons, theme, widgets},
};

const WIDTH: f32 = 540.0;
const HEIGHT: f32 = 270.0;
const FIGURE: f32 = 57.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Retell>()
        .add_systems(OnExit(Screen::Game), |mut commands: Commands| commands.remove_resource::<Showing>())
        .add_systems(Update, choose_scene.in_set(Phase::Read).in_set(Telling));
    add_dialog(app, Dialog::Scene, show_scene.run_if(resource_exists::<Showing>));
}

/// Shows a scene again, by its place among those played.
#[derive(Message)]
pub(crate) struct Retell(pub(crate) usize);

#[derive(Resource)]
struct Showing {
    title: String,
    lines: Vec<(Option<(Speaker, Portrait)>, String)>,
    /// How many of the lines are on show.
    shown: usize,
    is_new: bool,
}

fn choose_scene(world: &mut World) {
    let retold = world.resource_mut::<Messages<Retell>>().drain().last();
    let dialog = **world.resource::<State<Dialog>>();
    if !world.contains_resource::<Showing>() {
        let old = retold.and_then(|Retell(place)| burgage_sim::scenes(world).get(place));
        let showing = old.or(burgage_sim::unread_scenes(world).first()).map(|scene| {
            let cast = |speaker| (speaker, burgage_sim::portrait(world, speaker));
            let lines: Vec<_> =
                scene.lines.iter().map(|line| (line.speaker.map(cast), line.text.clone())).collect();
            let shown = if old.is_some() { lines.len() } else { 1 };
            Showing { title: scene.title.clone(), lines, shown, is_new: old.is_none() }
        });
        showing.into_iter().for_each(|showing| world.insert_resource(showing));
    }
    let next = match (dialog, world.contains_resource::<Showing>()) {
        (Dialog::None, true) => Dialog::Scene,
        (Dialog::Scene, false) => Dialog::None,
        _ => return,
    };
    world.resource_mut::<NextState<Dialog>>().set(next);
    world.write_message(RequestRedraw);
}

fn show_scene(
    mut commands: Commands,
    canvas: Res<Canvas>,
    icons: Res<Icons>,
    library: Res<Library>,
    mut showing: ResMut<Showing>,
) {
    let (ctx, is_over) = (canvas.ctx(), showing.shown >= showing.lines.len());
    let room = ctx.viewport_rect().size() - egui::Vec2::splat(170.0);
    let modal =
        egui::Modal::new("scene".into()).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(WIDTH.min(room.x));
            widgets::heading(ui, &showing.title);
            ui.separator();
            let height = HEIGHT.min(room.y);
            let scroll =
                egui::ScrollArea::vertical().id_salt(&showing.title).auto_shrink(false).stick_to_bottom(true);
            scroll.max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (speaker, text) in showing.lines.iter().take(showing.shown) {
                    show_line(ui, speaker.as_ref(), text, &icons, &library.art);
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
        commands.remove_resource::<Showing>();
        if showing.is_new {
            commands.write_message(Order(Action::Scheme(Scheme::Read)));
        }
        ctx.request_repaint();
    } else if goes_on {
        showing.shown += 1;
        ctx.request_repaint();
    }
}

fn show_line(ui: &mut egui::Ui, speaker: Option<&(Speaker, Portrait)>, text: &str, icons: &Icons, art: &Art) {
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
        Speaker::Patron | Speaker::Sidekick(_) => theme::BRASS,
    };
    ui.horizontal_top(|ui| {
        figure(ui, portrait, FIGURE, icons, art);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(5.0);
            ui.label(RichText::new(&portrait.name).small().color(colour));
            ui.add(egui::Label::new(text).wrap());
        });
    });
}
