//! Flood water over a town, and the flames of burning buildings from too far off for their own to show.

use burgage_layout::Condition;
use burgage_paint::BURNING_DAYS;
use burgage_sim::{Category, History, Power};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{
    game::shows_present,
    map::Shown,
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer},
    view::{Lens, depth},
};

/// The days over which a flood drains away.
const DRAINING: f32 = 30.0;
/// In points: how finely its edge is drawn.
const MESH: f32 = 12.0;
/// Below this zoom a town is too small for either.
const LEAST_ZOOM: f32 = 0.8;
/// A flame is never drawn smaller than it would be at this zoom.
const SMALLEST_FLAME: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_flames.pipe(draw).in_set(Phase::DrawSprites))
        .add_ui(Layer::Weather, draw_floods.run_if(in_state(Screen::Game).and_then(shows_present)));
}

fn list_flames(
    view: SceneView,
    shown: Option<Shown>,
    scene: Res<SceneClock>,
    screen: Res<State<Screen>>,
) -> Vec<(Sprite, Transform)> {
    let is_drawn = **screen == Screen::Game && view.lens.zoom() >= LEAST_ZOOM && !view.lens.shows_street();
    let Some(shown) = shown.filter(|_| is_drawn) else { return Vec::new() };
    let (turn, seconds) = (scene.journeys as u32, scene.seconds_of_walking(&shown.content));
    let wrecks = shown
        .towns_near(view.lens.visible())
        .flat_map(|(_, town)| town.derelicts().iter().filter_map(|&id| town.building(id)));
    let burning = wrecks.filter(|it| it.condition == Condition::Burnt && turn < it.changed + BURNING_DAYS);
    let flames = burning.map(|building| {
        let (sprite, foot) =
            (view.library.art.flame(seconds, building.seed), building.bounds.centre().centre());
        let (sprite, place) = view.sprite_at(sprite, foot, foot.y, DrawOrder::Flat);
        let scale = Vec3::splat((SMALLEST_FLAME / view.lens.zoom()).clamp(3.0, 8.0));
        (sprite, place.with_scale(scale).with_translation(place.translation.with_z(depth::SKY + 1.0)))
    });
    flames.collect()
}

fn draw_floods(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown, clock: Res<Clock>, history: Res<History>) {
    let reach = (Power::Flood.entry().reach * burgage_grid::CHUNK_SIZE) as f32;
    let recent = history.from(clock.turn().saturating_sub(DRAINING as u32)).iter();
    let flood = recent.rev().find(|event| {
        event.category() == Category::Portent(Power::Flood)
            && lens.span().inflate(reach).contains(event.at.centre())
    });
    let Some(flood) = flood.filter(|_| lens.zoom() >= LEAST_ZOOM) else { return };
    let left = 1.0 - (clock.turn() - flood.turn()) as f32 / DRAINING;
    canvas.wash(MESH, |at| {
        let (tile, point) = (lens.tile_at(at), lens.to_world(at));
        let nearness = (4.0 * (1.0 - point.distance(flood.at.centre()) / reach)).min(1.0);
        let depth =
            if nearness > 0.0 { nearness * burgage_sim::flood_depth(&shown.fields, tile) } else { 0.0 };
        Color32::from_rgb(74, 128, 160).gamma_multiply(0.72 * (5.0 * (depth + left - 1.0)).clamp(0.0, 1.0))
    });
}
