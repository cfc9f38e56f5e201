//! Draws each noise on the tiles where it is heard: it runs outwards, and then fades.

use burgage_grid::Grid;
use burgage_sim::Noise;

use super::{LEAST_ZOOM, shows_stealth};
use crate::{
    prelude::*,
    scene::{SceneView, sounds::sound_of},
    screen::{InitGameResource, Phase},
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

/// In seconds.
const SPREADING: f32 = 0.18;
const LIFE: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Echoes>()
        .add_systems(Update, age_echoes.in_set(Phase::Request).run_if(shows_stealth))
        .add_ui(Layer::Overlay, draw_echoes.run_if(shows_stealth));
}

/// A noise, and the tiles on which it is heard.
pub(super) struct Echo {
    noise: Noise,
    heard: Grid<Tile, bool>,
}

impl Echo {
    pub(super) fn of(world: &World, noise: Noise) -> Self {
        Self { noise, heard: noise.spread(burgage_sim::tile_map(world)) }
    }

    /// `spread` is the share of its reach that it has covered.
    pub(super) fn draw(&self, painter: &egui::Painter, lens: &Lens, spread: f32, colour: Color32) {
        let (source, front) = (self.noise.at.tile, spread * (f32::from(self.noise.reach) + 1.0));
        let holds = |tile: Tile| self.heard.get(tile) == Some(&true) && tile.distance(source) <= front;
        let mut fill = egui::Mesh::default();
        for tile in self.heard.area().iter().filter(|&tile| holds(tile)) {
            fill.add_colored_rect(lens.tile_to_screen(tile), colour.gamma_multiply(0.07));
            for edge in super::edges(lens, tile, holds) {
                painter.line_segment(edge, (1.5, colour));
            }
        }
        painter.add(fill);
    }
}

/// Each with its age in seconds.
#[derive(Resource, Default)]
struct Echoes(Vec<(Echo, f32)>);

fn age_echoes(world: &mut World) {
    let (fresh, passed) = (burgage_sim::take_noises_to_draw(world), world.resource::<Time>().delta_secs());
    let sounds: Vec<_> = fresh.iter().filter_map(|&noise| sound_of(world, noise)).collect();
    world.write_message_batch(sounds);
    let fresh: Vec<_> = fresh.into_iter().map(|noise| (Echo::of(world, noise), 0.0)).collect();
    let echoes = &mut world.resource_mut::<Echoes>().into_inner().0;
    echoes.iter_mut().for_each(|(_, age)| *age += passed);
    // A new footstep replaces the last one.
    let follows = |new: Noise, old: Noise| new.reach == old.reach && new.at.is_beside(old.at);
    echoes.retain(|(old, age)| *age < LIFE && !fresh.iter().any(|(new, _)| follows(new.noise, old.noise)));
    echoes.extend(fresh);
    if !echoes.is_empty() {
        world.write_message(RequestRedraw);
    }
}

fn draw_echoes(canvas: Res<Canvas>, view: SceneView, echoes: Res<Echoes>) {
    let is_on_show = |echo: &Echo| echo.noise.at.floor == view.floor() && view.lens.zoom() >= LEAST_ZOOM;
    for (echo, age) in echoes.0.iter().filter(|(echo, _)| is_on_show(echo)) {
        let colour = if echo.noise.is_cry { theme::EMBER } else { theme::PARCHMENT };
        let (spread, strength) = ((0.7 + 0.3 * age / SPREADING).min(1.0), 1.0 - (age / LIFE).powi(2));
        echo.draw(&canvas.painter(), &view.lens, spread, colour.gamma_multiply(0.8 * strength));
    }
}
