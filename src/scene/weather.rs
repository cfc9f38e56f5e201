//! Draws the sky's doing over the ground: cloud shadows, fog, rain, snow and lightning.

use burgage_grid::Seed;
use burgage_sim::{Economy, Gathering, ReadEconomy, Sky};

use super::{SceneClock, SceneView, gatherings::Gatherings};
use crate::{
    game::{Pace, shows_present},
    prelude::*,
    screen::{InitGameResource, Phase},
    ui::{AddUi, Canvas, Layer, widgets},
    view::Lens,
};

/// In seconds: how long one sky lasts when days rush by, and how long a change takes.
const HELD: f32 = 10.0;
const CHANGE: f32 = 2.0;
/// The zooms between which the weather fades in.
const FADE: (f32, f32) = (1.6, 4.0);
/// In tiles: how wide a cloud's shadow and a wisp of fog are, and how far both drift in a second.
const CLOUD: f32 = 42.0;
const WISP: f32 = 13.0;
const WIND: Vec2 = Vec2::new(1.1, 0.3);
/// In points: the spacing of the mesh that they are drawn on, and the side of the square that has one drop.
const MESH: f32 = 40.0;
const ONE_DROP: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Weather>()
        .add_systems(Update, follow_sky.in_set(Phase::Request).run_if(shows_present))
        .add_ui(
            Layer::Weather,
            (draw_air, draw_falling).chain().run_if(shows_present.and_then(is_in_the_open)),
        )
        .add_ui(Layer::Badges, name_the_day.run_if(shows_present));
}

#[derive(Resource, Default)]
pub(super) struct Weather {
    /// As it is drawn, on its way to `goal`.
    pub(super) sky: Sky,
    goal: Sky,
    /// The real seconds until `goal` is read again.
    held_for: f32,
}

fn follow_sky(
    economy: Economy,
    lens: Res<Lens>,
    scene: Res<SceneClock>,
    pace: Res<Pace>,
    time: Res<Time>,
    mut weather: ResMut<Weather>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Where whole days pass it is always morning by the clock, but the scene is at midday.
    let days = if scene.shows_hour { scene.journeys } else { scene.journeys.floor() + 0.5 };
    let now = Sky::over(&economy, Cell::containing(lens.centre()), days);
    let is_sent = now.storm >= 1.0 && now.rain >= 1.0;
    weather.held_for -= time.delta_secs();
    if scene.shows_hour || pace.is_paused || is_sent || weather.held_for <= 0.0 {
        (weather.goal, weather.held_for) = (now, HELD);
    }
    let (Weather { sky, goal, .. }, most) = (&mut *weather, time.delta_secs() / CHANGE);
    let before = *sky;
    let parts = [
        (&mut sky.cloud, goal.cloud),
        (&mut sky.rain, goal.rain),
        (&mut sky.snow, goal.snow),
        (&mut sky.fog, goal.fog),
        (&mut sky.storm, goal.storm),
    ];
    for (part, goal) in parts {
        *part = goal.clamp(*part - most, *part + most);
    }
    if before != *goal && fade(&lens) > 0.0 {
        redraw.write(RequestRedraw);
    }
}

fn fade(lens: &Lens) -> f32 {
    f32::inverse_lerp(FADE.0, FADE.1, lens.zoom()).clamp(0.0, 1.0)
}

fn is_in_the_open(view: SceneView) -> bool {
    fade(&view.lens) > 0.0 && view.floor() >= Floor::GROUND
}

/// Smooth noise from 0 to 1, with features about one unit apart.
fn billow(point: Vec2) -> f32 {
    let (corner, within) = (Tile::containing(point), point - point.floor());
    let ease = within * within * (3.0 - 2.0 * within);
    let value = |dx, dy| Seed::default().at(corner.offset(dx, dy)).unit();
    value(0, 0).lerp(value(1, 0), ease.x).lerp(value(0, 1).lerp(value(1, 1), ease.x), ease.y)
}

fn draw_air(canvas: Res<Canvas>, view: SceneView, scene: Res<SceneClock>, weather: Res<Weather>) {
    let (sky, seconds) = (weather.sky, scene.seconds_of_walking(&view.library.content));
    let (drift, day) = (WIND * (seconds % 36_000.0) as f32, scene.daylight());
    let haze = sky.fog.max(0.45 * sky.snow);
    // Lightning is one soft flash in some seconds, never a flicker, and never in a still picture of a paused game.
    let is_struck = Seed::default().with(seconds as u64).unit() < 0.12 * sky.storm && scene.is_running;
    let flash = if is_struck { 0.3 * (1.0 - 3.0 * seconds.fract() as f32).max(0.0) } else { 0.0 };
    let colour = |at: egui::Pos2| {
        let point = view.lens.to_world(at) - drift;
        let cloud = 0.7 * billow(point / CLOUD) + 0.3 * billow(2.7 * point / CLOUD);
        let shade = (6.0 * (cloud + 0.8 * sky.cloud - 0.85)).clamp(0.0, 1.0);
        let gloom = day * (0.17 * shade + 0.12 * sky.rain + 0.14 * sky.storm);
        let wisp = if haze > 0.0 { billow((point + 0.6 * drift) / WISP) } else { 0.0 };
        let mist = haze * (0.16 + 0.42 * wisp) * (0.3 + 0.7 * day) + flash;
        let shadow = Color32::from_rgb(24, 32, 66).gamma_multiply(gloom);
        shadow.blend(Color32::from_rgb(214, 222, 228).gamma_multiply(mist)).gamma_multiply(fade(&view.lens))
    };
    canvas.wash(MESH, colour);
}

fn draw_falling(canvas: Res<Canvas>, view: SceneView, scene: Res<SceneClock>, weather: Res<Weather>) {
    let (sky, free, painter) = (weather.sky, canvas.free(), canvas.painter());
    let seconds = (scene.seconds_of_walking(&view.library.content) % 3600.0) as f32;
    let (is_snow, strength) = (sky.snow > sky.rain, fade(&view.lens) * (0.55 + 0.45 * scene.daylight()));
    let fall = if is_snow { egui::vec2(14.0, 46.0) } else { egui::vec2(110.0 + 260.0 * sky.storm, 620.0) };
    // They keep their place on the ground as the camera pans.
    let origin = view.lens.to_screen(Vec2::ZERO).to_vec2();
    for drop in 0..(sky.rain.max(sky.snow) * free.area() / (ONE_DROP * ONE_DROP)) as u64 {
        let [across, down, nearness] = [0, 1, 2].map(|axis| Seed::default().with(drop).with(axis).unit());
        let sway = if is_snow { 9.0 * (seconds * 1.3 + 40.0 * across).sin() } else { 0.0 };
        let moved = origin + egui::vec2(across, down) * free.size() + fall * (0.6 + 0.4 * nearness) * seconds;
        let at = free.min
            + egui::vec2((moved.x + sway).rem_euclid(free.width()), moved.y.rem_euclid(free.height()));
        let under = view.lens.tile_at(at).on(Floor::GROUND);
        if view.is_indoors(under) && (view.floor() > Floor::GROUND || !view.is_under_a_roof(under)) {
            continue;
        }
        if is_snow {
            painter.circle_filled(at, 1.0 + 1.6 * nearness, Color32::WHITE.gamma_multiply(0.9 * strength));
        } else {
            let colour = Color32::from_rgb(206, 222, 240).gamma_multiply((0.4 + 0.35 * nearness) * strength);
            painter.line_segment([at, at - fall * (0.018 + 0.014 * nearness)], (1.2, colour));
        }
    }
}

/// Beside the scale bar.
fn name_the_day(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    economy: Economy,
    weather: Res<Weather>,
    gatherings: Res<Gatherings>,
) {
    let in_view = gatherings.0.iter().find(|it| lens.visible().contains(it.centre));
    let gathering = in_view.map(|it| {
        let occasion = if it.kind == Gathering::Feast { "A feast" } else { "Market day" };
        format!("{occasion} in {}", economy.atlas().site(it.town).name.text)
    });
    let words: Vec<_> = weather.sky.name().map(str::to_owned).into_iter().chain(gathering).collect();
    let is_covered = canvas.card_rect("tool").is_some();
    if fade(&lens) > 0.3 && !words.is_empty() && !is_covered {
        // A thief's cards take the bottom edge.
        let at = match canvas.card_rect("exposure") {
            Some(card) => card.left_top() - egui::vec2(0.0, 4.0),
            None => canvas.free().left_bottom() + egui::vec2(170.0, -10.0),
        };
        widgets::map_text(&canvas.painter(), at, egui::Align2::LEFT_BOTTOM, &words.join(" · "), 14.0);
    }
}
