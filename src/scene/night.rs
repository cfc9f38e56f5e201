//! Blue dark with warm pools of lamplight: the simulation's own light on each tile of the floor on show.

use bevy::{image::ImageSampler, prelude::*, sprite::Anchor, window::RequestRedraw};
use burgage_grid::{Area, Floor, Tile};
use burgage_layout::Building;
use burgage_paint::Roofs;
use burgage_sim::{Character, Clock, Lamp, Light, Lightmap};
use image::{Rgba, RgbaImage};

use super::{SceneClock, Stage};
use crate::{
    game::{Pace, Replay},
    screen::{Phase, Screen},
    view::{Appearance, Lens, depth, place, texture},
};

/// The veil under the night sky, and the tint right beside a flame.
const DARK: Vec4 = Vec4::new(8.0, 22.0, 76.0, 212.0);
/// The veil below ground, which is thin enough to find one's way by.
const MURK: Vec4 = Vec4::new(12.0, 11.0, 24.0, 185.0);
const WARM: Vec4 = Vec4::new(255.0, 140.0, 40.0, 56.0);
/// How many cells' lamps are worked out in one frame.
const CELLS_A_FRAME: usize = 2;
/// A view of so few cells is finished in one frame round a character, or once so many turns have undone the work.
const FEW_CELLS: usize = 20;
const SETBACKS: u32 = 2;
/// Dusk is painted in so many stages, and the view in blocks of so many tiles, so that most frames paint nothing.
const DUSK_STAGES: f32 = 45.0;
const BLOCK: i32 = 16;
/// While turns race by, the lamps are found afresh only once in so many.
const RACING_DAYS: u32 = 90;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lighting>()
        .add_systems(OnEnter(Screen::Game), spawn_veil)
        .add_systems(OnExit(Screen::Game), |mut lighting: ResMut<Lighting>| *lighting = default())
        .add_systems(
            Update,
            (choose_scene.pipe(read_light).in_set(Phase::Request), draw_night.in_set(Phase::Mirror))
                .run_if(in_state(Screen::Game)),
        );
}

/// What the light was last read for, and what was read.
#[derive(Resource, Default)]
pub(super) struct Lighting {
    scene: Option<Scene>,
    map: Lightmap,
    pub(super) lamps: Vec<Lamp>,
}

#[derive(Clone, Copy, PartialEq)]
struct Scene {
    area: Area<Tile>,
    floor: Floor,
    roofs: Roofs,
    daylight: f32,
    turn: u32,
    /// Flames move and go out only round a character.
    moment: Option<Clock>,
}

/// A picture over the view, with a pixel for each tile.
#[derive(Component)]
struct Veil;

fn spawn_veil(mut commands: Commands) {
    commands.spawn((
        Veil,
        Sprite::default(),
        Anchor::TOP_LEFT,
        Visibility::Hidden,
        DespawnOnExit(Screen::Game),
    ));
}

/// The atlas is a map, on which it is never night.
fn fade(lens: &Lens) -> f32 {
    f32::inverse_lerp(2.0, 4.0, lens.zoom()).clamp(0.0, 1.0)
}

fn choose_scene(
    scene: Res<SceneClock>,
    clock: Res<Clock>,
    pace: Res<Pace>,
    stage: Stage,
    appearance: Res<Appearance>,
    character: Option<Res<Character>>,
    replay: Option<Res<Replay>>,
) -> Option<Scene> {
    let block = |point: Vec2, more: i32| {
        let [x, y] = point.to_array().map(|along| ((along as i32).div_euclid(BLOCK) + more) * BLOCK);
        Tile::new(x, y)
    };
    let daylight = (scene.daylight() * DUSK_STAGES).round() / DUSK_STAGES;
    // By day there is only something to draw close up.
    let (lens, is_racing) = (&*stage.lens, !scene.is_true() && !pace.is_paused);
    let is_drawn = if daylight < 1.0 { fade(lens) > 0.0 } else { lens.shows_street() };
    (is_drawn && replay.is_none()).then(|| Scene {
        area: Area::spanning(block(lens.span().min - 1.0, 0), block(lens.span().max + 1.0, 1)),
        floor: stage.floor(),
        roofs: appearance.0.roofs,
        daylight,
        turn: clock.turn() / if is_racing { RACING_DAYS } else { 1 },
        moment: character.filter(|_| !is_racing).map(|_| *clock),
    })
}

fn read_light(In(scene): In<Option<Scene>>, world: &mut World, mut begun_on: Local<Option<u32>>) {
    let (turn, begun) = (world.resource::<Clock>().turn(), begun_on.take());
    if world.resource::<Lighting>().scene == scene {
        return;
    }
    let Some(Scene { area, floor, roofs, daylight, moment, .. }) = scene else {
        return world.insert_resource(Lighting::default());
    };
    let is_urgent = moment.is_some() || begun.is_some_and(|begun| turn.abs_diff(begun) >= SETBACKS);
    let is_spread = area.cells().len() > FEW_CELLS || !is_urgent;
    if is_spread && !burgage_sim::prepare_light(world, area, floor, CELLS_A_FRAME) {
        *begun_on = begun.or(Some(turn));
        world.write_message(RequestRedraw);
        return widen_night(&mut world.resource_mut::<Lighting>(), area, daylight, floor);
    }
    let is_opened = |building: &Building| [Roofs::Off, Roofs::OffOne(building.seed)].contains(&roofs);
    let map = burgage_sim::lightmap(world, area, floor, daylight, is_opened);
    let lamps = burgage_sim::lamps_in(world, area, floor);
    world.insert_resource(Lighting { scene, map, lamps });
}

/// While the lamps of a new view are worked out, what was lit stays so and the rest has only its sky.
fn widen_night(lighting: &mut Mut<Lighting>, area: Area<Tile>, daylight: f32, floor: Floor) {
    if lighting.map.sky.area() != area {
        let open = Light(if floor < Floor::GROUND { 0 } else { (100.0 * daylight) as u8 });
        let widened = |grid: &burgage_grid::Grid<Tile, Light>, beyond| {
            burgage_grid::Grid::from_fn(area, |tile| grid.get(tile).copied().unwrap_or(beyond))
        };
        lighting.map = Lightmap {
            sky: widened(&lighting.map.sky, open),
            flames: widened(&lighting.map.flames, Light(0)),
        };
        lighting.scene = None;
    }
}

fn draw_night(
    lighting: Res<Lighting>,
    lens: Res<Lens>,
    veil: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<Veil>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut sprite, mut transform, mut visibility) = veil.into_inner();
    sprite.color.set_alpha(fade(&lens));
    if !lighting.is_changed() {
        return;
    }
    let Lightmap { sky, flames } = &lighting.map;
    let is_broad_day = sky.values().iter().all(|light| light.share() >= 1.0);
    *visibility = if is_broad_day { Visibility::Hidden } else { Visibility::Inherited };
    if !is_broad_day {
        let (area, mut last) = (sky.area(), None);
        let dark = if lighting.scene.is_some_and(|scene| scene.floor < Floor::GROUND) { MURK } else { DARK };
        let mut picture = RgbaImage::new(area.width as u32, area.height as u32);
        for (pixel, (&sky, &flames)) in picture.pixels_mut().zip(sky.values().iter().zip(flames.values())) {
            // Most tiles are lit as their neighbour is.
            last = last.filter(|&(light, _)| light == (sky, flames));
            *pixel = last.get_or_insert_with(|| ((sky, flames), shade(sky, flames, dark))).1;
        }
        sprite.image = images.add(texture(picture, ImageSampler::linear()));
        *transform = place(area.min.corner(), depth::SKY);
    }
}

fn shade(sky: Light, flames: Light, dark: Vec4) -> Rgba<u8> {
    let gloom = ((1.0 - sky.share() - flames.share()).max(0.0) / 0.9).min(1.0).powf(1.6);
    let warmth = (1.6 * flames.share()).min(1.0) * (1.0 - sky.share());
    // Mixing premultiplied keeps the dark's blue and the lamp's orange from making a grey ring.
    let premultiplied = |colour: Vec4| (colour.truncate() * colour.w).extend(colour.w);
    let mixed = premultiplied(dark) * gloom + premultiplied(WARM) * warmth;
    Rgba((mixed.truncate() / mixed.w.max(1e-3)).extend(mixed.w).to_array().map(|channel| channel as u8))
}
