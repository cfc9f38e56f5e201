//! Thumbnails of the worlds that other seeds give with the same settings.

use std::{ops::ControlFlow, sync::Arc};

use burgage_atlas::{Fields, WorldSettings};

use super::{
    WorldRequest,
    preview::{Preview, Progress},
    shaping::Shaping,
    worker::{Reporter, Worker},
};
use crate::{
    library::Library,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Backdrop,
};

const COUNT: usize = 8;
const SIDE: f32 = 80.0;

pub(super) fn plugin(app: &mut App) {
    let is_shown = || in_state(Screen::NewGame).and_then(|shaping: Res<Shaping>| !shaping.is_open);
    app.init_resource::<Thumbnails>()
        .add_systems(OnExit(Screen::NewGame), |mut strip: ResMut<Thumbnails>| *strip = default())
        .add_systems(Update, paint_thumbnails.in_set(Phase::Input).run_if(is_shown()))
        .add_ui(Layer::Bottom, show_thumbnails.run_if(is_shown()));
}

#[derive(Resource)]
struct Thumbnails {
    seeds: [String; COUNT],
    pictures: Vec<egui::TextureHandle>,
    /// The settings that the pictures were painted with.
    land: Option<WorldSettings>,
    is_started: bool,
    worker: Worker<Backdrop>,
}

impl Default for Thumbnails {
    fn default() -> Self {
        let seeds = std::array::from_fn(|_| WorldSettings::random_seed());
        Self { seeds, pictures: Vec::new(), land: None, is_started: false, worker: default() }
    }
}

fn paint_thumbnails(
    canvas: Res<Canvas>,
    request: Res<WorldRequest>,
    preview: Res<Preview>,
    library: Res<Library>,
    mut strip: ResMut<Thumbnails>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Only the settings that shape the land affect a thumbnail.
    let mut land = WorldSettings {
        seed: String::new(),
        peoples: None,
        cities: 1,
        history_years: 0,
        wars: default(),
        ..request.settings.clone()
    };
    land.fit_edits(&request.settings);
    let is_cut_short = matches!(preview.progress, Progress::Cancelled) && strip.pictures.len() < COUNT;
    if strip.land.as_ref() != Some(&land) || is_cut_short {
        strip.worker.cancel();
        strip.pictures.clear();
        (strip.land, strip.is_started) = (Some(land.clone()), false);
    }
    // Waits until the preview has founded its towns, which uses every core.
    let is_founded =
        matches!(preview.progress, Progress::History { .. } | Progress::Ready(_) | Progress::Failed(_));
    if !strip.is_started && is_founded && !strip.worker.is_running() {
        let (seeds, content) = (strip.seeds.clone(), library.content.clone());
        strip.is_started = true;
        strip.worker.start(move |reporter| {
            seeds
                .into_iter()
                .try_for_each(|seed| sketch(&WorldSettings { seed, ..land.clone() }, &content, reporter))
        });
    }
    if strip.worker.has_more() {
        redraw.write(RequestRedraw);
    }
    while let Some(sketch) = strip.worker.next() {
        strip.pictures.push(canvas.texture(&sketch.picture, egui::TextureOptions::LINEAR));
    }
}

fn sketch(
    settings: &WorldSettings,
    content: &Arc<Content>,
    reporter: &Reporter<Backdrop>,
) -> ControlFlow<()> {
    let until_rivers = |atlas: &burgage_atlas::Atlas| match atlas.stage {
        Stage::Rivers => ControlFlow::Break(()),
        _ => reporter.check(),
    };
    let Ok(atlas) = burgage_worldgen::generate(settings, content, until_rivers) else {
        return ControlFlow::Break(());
    };
    reporter.check()?;
    let sources = Sources::new(content.clone(), Arc::new(Fields::new(Arc::new(atlas))), Vec::new());
    reporter.send(Backdrop::paint(&sources, 2 * SIDE as u32))
}

fn show_thumbnails(
    mut canvas: ResMut<Canvas>,
    mut strip: ResMut<Thumbnails>,
    mut request: ResMut<WorldRequest>,
) {
    let frame = egui::Frame::new().fill(theme::OAK).inner_margin(8);
    canvas.panel("strip", egui::Panel::bottom("strip").frame(frame), |ui| {
        ui.horizontal(|ui| {
            let room = ((ui.available_width() - 64.0) / (SIDE + ui.spacing().item_spacing.x)) as usize;
            for (index, seed) in strip.seeds.iter().enumerate().take(room) {
                let is_chosen = *seed == request.settings.seed;
                if thumbnail(ui, strip.pictures.get(index), is_chosen).on_hover_text(seed).clicked() {
                    request.settings.seed.clone_from(seed);
                }
            }
            let more = ui.add_sized([ui.available_width().min(SIDE), SIDE], egui::Button::new("More\nseeds"));
            if more.clicked() {
                (strip.seeds, strip.land) = (Thumbnails::default().seeds, None);
            }
        });
    });
}

fn thumbnail(ui: &mut egui::Ui, picture: Option<&egui::TextureHandle>, is_chosen: bool) -> egui::Response {
    let (frame, response) = ui.allocate_exact_size(egui::Vec2::splat(SIDE), egui::Sense::click());
    widgets::picture(ui, frame, picture);
    let is_lit = is_chosen || response.hovered() || response.has_focus();
    let edge = if is_lit { (2.0, theme::BRASS) } else { (1.0, theme::LEATHER) };
    ui.painter().rect_stroke(frame, 2.0, edge, egui::StrokeKind::Outside);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
