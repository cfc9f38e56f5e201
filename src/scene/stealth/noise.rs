//! Draws a ring for each noise, which grows to its range and then fades.

use burgage_sim::Noise;

use super::{LEAST_ZOOM, shows_stealth};
use crate::{
    prelude::*,
    scene::SceneView,
    screen::Phase,
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

/// In seconds.
const SPREADING: f32 = 0.18;
const LIFE: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rings>()
        .add_systems(Update, spread_rings.in_set(Phase::Request).run_if(shows_stealth))
        .add_ui(Layer::Overlay, draw_rings.run_if(shows_stealth));
}

/// Each noise with its age in seconds.
#[derive(Resource, Default)]
struct Rings(Vec<(Noise, f32)>);

fn spread_rings(world: &mut World) {
    let (fresh, passed) = (burgage_sim::take_noises_to_draw(world), world.resource::<Time>().delta_secs());
    let rings = &mut world.resource_mut::<Rings>().into_inner().0;
    rings.iter_mut().for_each(|(_, age)| *age += passed);
    // A new footstep's ring replaces the last one.
    rings.retain(|(old, age)| {
        *age < LIFE && !fresh.iter().any(|new| new.reach == old.reach && new.at.is_beside(old.at))
    });
    rings.extend(fresh.into_iter().map(|noise| (noise, 0.0)));
    if !rings.is_empty() {
        world.write_message(RequestRedraw);
    }
}

fn draw_rings(canvas: Res<Canvas>, view: SceneView, rings: Res<Rings>) {
    let lens = &*view.lens;
    let on_show =
        rings.0.iter().filter(|(noise, _)| noise.at.floor == view.floor() && lens.zoom() >= LEAST_ZOOM);
    for &(noise, age) in on_show {
        let colour = if noise.is_cry { theme::EMBER } else { theme::PARCHMENT };
        let (spread, strength) = ((0.7 + 0.3 * age / SPREADING).min(1.0), 1.0 - (age / LIFE).powi(2));
        ring(&canvas.painter(), lens, noise, spread, colour.gamma_multiply(0.8 * strength));
    }
}

pub(super) fn ring(painter: &egui::Painter, lens: &Lens, noise: Noise, spread: f32, colour: Color32) {
    let (middle, radius) = (lens.to_screen(noise.at.tile.centre()), spread * noise.radius() * lens.zoom());
    painter.circle(middle, radius, colour.gamma_multiply(0.05), (1.5, colour));
}
