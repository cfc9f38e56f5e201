//! Draws street lamps, and darkness and lamplight from the simulation's light level on each tile.

use burgage_layout::Building;
use burgage_paint::Roofs;
use burgage_sim::{Lamp, Light, Lightmap};
use image::Rgba;

use super::{DrawOrder, SceneClock, SceneView, draw, spawn_overlay};
use crate::{
    game::{Pace, Replay},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    view::{Lens, depth, place, texture},
};

/// The overlay's colours at night, underground and beside a flame.
const DARK: Vec4 = Vec4::new(8.0, 22.0, 76.0, 212.0);
const UNDERGROUND: Vec4 = Vec4::new(12.0, 11.0, 24.0, 185.0);
const WARM: Vec4 = Vec4::new(255.0, 140.0, 40.0, 56.0);
/// How many cells' lamps are computed in one frame.
const CELLS_A_FRAME: usize = 2;
/// A view of this few cells is lit in one frame if there is a character, or after `MOST_TURNS_BEHIND` turns.
const FEW_CELLS: usize = 20;
const MOST_TURNS_BEHIND: u32 = 2;
/// Daylight is rounded to this many steps, and the view to blocks of tiles, so that most frames repaint nothing.
const DUSK_STAGES: f32 = 45.0;
const BLOCK: i32 = 16;
/// At high speed, the lamps are read again only once in this many days.
const RACING_DAYS: u32 = 90;

pub(super) fn plugin(app: &mut App) {
    let read = choose_query.pipe(read_light).in_set(Phase::Request);
    app.init_game_resource::<Lighting>()
        .add_systems(OnEnter(Screen::Game), spawn_overlay::<NightOverlay>)
        .add_systems(Update, list_lamps.pipe(draw).in_set(Phase::DrawSprites))
        .add_systems(Update, (read, draw_night.in_set(Phase::DrawMap)).run_if(in_state(Screen::Game)));
}

/// The light and lamps in view, and the query that they were read for.
#[derive(Resource, Default)]
struct Lighting {
    query: Option<LightQuery>,
    map: Lightmap,
    lamps: Vec<Lamp>,
}

#[derive(Clone, Copy, PartialEq)]
struct LightQuery {
    area: Area<Tile>,
    floor: Floor,
    roofs: Roofs,
    daylight: f32,
    turn: u32,
    /// Set only with a character, since flames change between turns only then.
    moment: Option<Clock>,
}

/// A sprite over the view, with a pixel for each tile.
#[derive(Component, Default)]
struct NightOverlay;

/// Night fades out as the view zooms out to the atlas.
fn fade(lens: &Lens) -> f32 {
    f32::inverse_lerp(2.0, 4.0, lens.zoom()).clamp(0.0, 1.0)
}

fn choose_query(
    scene: Res<SceneClock>,
    clock: Res<Clock>,
    pace: Res<Pace>,
    view: SceneView,
    replay: Option<Res<Replay>>,
) -> Option<LightQuery> {
    let block = |point: Vec2, more: i32| {
        let [x, y] = point.to_array().map(|along| ((along as i32).div_euclid(BLOCK) + more) * BLOCK);
        Tile::new(x, y)
    };
    let daylight = (scene.daylight() * DUSK_STAGES).round() / DUSK_STAGES;
    // By day only interiors are dark, and they show only close up.
    let (lens, is_racing) = (&*view.lens, !scene.follows_clock && !pace.is_paused);
    let is_drawn = if daylight < 1.0 { fade(lens) > 0.0 } else { lens.shows_street() };
    (is_drawn && replay.is_none()).then(|| LightQuery {
        area: Area::spanning(block(lens.span().min - 1.0, 0), block(lens.span().max + 1.0, 1)),
        floor: view.floor(),
        roofs: view.roofs(),
        daylight,
        turn: clock.turn() / if is_racing { RACING_DAYS } else { 1 },
        moment: (view.has_character() && !is_racing).then_some(*clock),
    })
}

fn read_light(In(query): In<Option<LightQuery>>, world: &mut World, mut begun_on: Local<Option<u32>>) {
    let (turn, begun) = (world.resource::<Clock>().turn(), begun_on.take());
    if world.resource::<Lighting>().query == query {
        return;
    }
    let Some(LightQuery { area, floor, roofs, daylight, moment, .. }) = query else {
        return world.insert_resource(Lighting::default());
    };
    let is_urgent = moment.is_some() || begun.is_some_and(|begun| turn.abs_diff(begun) >= MOST_TURNS_BEHIND);
    let is_spread = area.cells().len() > FEW_CELLS || !is_urgent;
    if is_spread && !burgage_sim::prepare_light(world, area, floor, CELLS_A_FRAME) {
        *begun_on = begun.or(Some(turn));
        world.write_message(RequestRedraw);
        return widen_night(&mut world.resource_mut::<Lighting>(), area, daylight, floor);
    }
    let is_opened = |building: &Building| [Roofs::Off, Roofs::OffOne(building.seed)].contains(&roofs);
    let lighting = burgage_sim::Lighting::of(world);
    let map = lighting.lightmap(area, floor, daylight, is_opened);
    let lamps = lighting.lamps_in(area, floor);
    world.insert_resource(Lighting { query, map, lamps });
}

/// Until a new area's lamps are ready, keeps the old light and gives new tiles only daylight.
fn widen_night(lighting: &mut Mut<Lighting>, area: Area<Tile>, daylight: f32, floor: Floor) {
    if lighting.map.sky.area() != area {
        let open = Light(if floor < Floor::GROUND { 0 } else { (100.0 * daylight) as u8 });
        let widened = |grid: &burgage_grid::Grid<Tile, Light>, beyond| {
            burgage_grid::Grid::from_fn(area, |tile| grid.get(tile).copied().unwrap_or(beyond))
        };
        let Lightmap { sky, flames } = &lighting.map;
        lighting.map = Lightmap { sky: widened(sky, open), flames: widened(flames, Light(0)) };
        lighting.query = None;
    }
}

fn draw_night(
    lighting: Res<Lighting>,
    lens: Res<Lens>,
    overlay: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<NightOverlay>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut sprite, mut transform, mut visibility) = overlay.into_inner();
    sprite.color.set_alpha(fade(&lens));
    if !lighting.is_changed() {
        return;
    }
    let Lightmap { sky, flames } = &lighting.map;
    let is_broad_day = sky.values().iter().all(|light| light.share() >= 1.0);
    *visibility = if is_broad_day { Visibility::Hidden } else { Visibility::Inherited };
    if !is_broad_day {
        let (area, mut last) = (sky.area(), None);
        let dark =
            if lighting.query.is_some_and(|query| query.floor < Floor::GROUND) { UNDERGROUND } else { DARK };
        let mut picture = RgbaImage::new(area.width as u32, area.height as u32);
        for (pixel, (&sky, &flames)) in picture.pixels_mut().zip(sky.values().iter().zip(flames.values())) {
            // Reuses the last colour, since most tiles have the same light as their neighbour.
            last = last.filter(|&(light, _)| light == (sky, flames));
            *pixel = last.get_or_insert_with(|| ((sky, flames), shade(sky, flames, dark))).1;
        }
        sprite.image = images.add(texture(picture, ImageSampler::linear()));
        *transform = place(area.min.corner(), depth::SKY);
    }
}

fn list_lamps(view: SceneView, lighting: Res<Lighting>, scene: Res<SceneClock>) -> Vec<(Sprite, Transform)> {
    let area = view.lens.visible().grown(3);
    let in_view =
        lighting.lamps.iter().filter(|lamp| view.lens.shows_street() && area.contains(lamp.at.tile));
    in_view
        .filter(|lamp| !lamp.is_furnishing && view.is_known(lamp.at) && !view.is_under_a_roof(lamp.at))
        .filter_map(|lamp| {
            let is_wanted = scene.daylight() < 1.0 || view.is_indoors(lamp.at);
            let (sprite, foot) =
                (view.library.art.detail(lamp.kind, lamp.is_lit && is_wanted)?, lamp.at.tile.centre());
            Some(view.sprite_at(sprite, foot + sprite.offset(), foot.y, DrawOrder::Furniture))
        })
        .collect()
}

fn shade(sky: Light, flames: Light, dark: Vec4) -> Rgba<u8> {
    let gloom = ((1.0 - sky.share() - flames.share()).max(0.0) / 0.9).min(1.0).powf(1.6);
    let warmth = (1.6 * flames.share()).min(1.0) * (1.0 - sky.share());
    // Premultiplied alpha stops the blue and the orange from mixing into a grey ring.
    let premultiplied = |colour: Vec4| (colour.truncate() * colour.w).extend(colour.w);
    let mixed = premultiplied(dark) * gloom + premultiplied(WARM) * warmth;
    Rgba((mixed.truncate() / mixed.w.max(1e-3)).extend(mixed.w).to_array().map(|channel| channel as u8))
}
