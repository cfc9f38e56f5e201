//! Draws street lamps, and darkness and lamplight from the simulation's light level on each tile.

use burgage_layout::Building;
use burgage_paint::Roofs;
use burgage_sim::{Lamp, LampSurveyor, Light, Lightmap, Nearby, TileMap};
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
/// With a character, a view of this few cells is lit at once from the game's own lamps. Any other waits for a worker.
const FEW_CELLS: usize = 20;
/// Daylight is rounded to this many steps, and the view to blocks of tiles, so that most frames repaint nothing.
const DUSK_STAGES: f32 = 45.0;
const BLOCK: i32 = 16;
/// At high speed, the lamps are read again only once in this many days.
const RACING_DAYS: u32 = 90;

pub(super) fn plugin(app: &mut App) {
    let read = choose_query.pipe(read_light).in_set(Phase::Request);
    app.init_game_resource::<Lighting>()
        .init_game_resource::<Survey>()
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

/// The lamps round the view, as a worker finds them.
#[derive(Resource, Default)]
struct Survey {
    /// Absent while it is at work.
    surveyor: Option<LampSurveyor>,
    task: Option<Task<(LampSurveyor, LightQuery, Nearby)>>,
    found: Option<(LightQuery, Nearby)>,
}

impl Survey {
    /// Takes in a finished survey, and begins another if that will not do. Says whether one has just finished.
    fn keep_up(&mut self, query: LightQuery, world: &World) -> bool {
        let finished = self.task.as_mut().and_then(check_ready);
        let is_new = finished.is_some();
        if let Some((surveyor, query, lamps)) = finished {
            *self = Self { surveyor: Some(surveyor), task: None, found: Some((query, lamps)) };
        }
        let will_do = |(done, _): &(LightQuery, _)| {
            (done.floor, done.turn) == (query.floor, query.turn) && done.area.encloses(query.area)
        };
        if self.task.is_none() && !self.found.as_ref().is_some_and(will_do) {
            let (mut surveyor, tiles) = (self.surveyor.take().unwrap_or_default(), TileMap::detached(world));
            let wider = LightQuery { area: query.area.grown(BLOCK), ..query };
            self.task = Some(AsyncComputeTaskPool::get().spawn(async move {
                let lamps = surveyor.survey(tiles, wider.area, wider.floor);
                (surveyor, wider, lamps)
            }));
        }
        is_new
    }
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

fn read_light(In(query): In<Option<LightQuery>>, world: &mut World) {
    let is_unchanged = world.resource::<Lighting>().query == query;
    let Some(query @ LightQuery { area, floor, moment, .. }) = query else {
        if !is_unchanged {
            world.insert_resource(Lighting::default());
        }
        return;
    };
    if moment.is_some() && area.cells().len() <= FEW_CELLS {
        if !is_unchanged {
            let lamps = burgage_sim::Lighting::of(world).lamps_near(area, floor);
            world.insert_resource(light_by(&lamps, query, world));
        }
        return;
    }
    world.resource_scope(|world, mut survey: Mut<Survey>| {
        if survey.keep_up(query, world) || !is_unchanged {
            let lamps = survey.found.as_ref().filter(|(done, _)| done.floor == floor).map(|(_, lamps)| lamps);
            world.insert_resource(light_by(lamps.unwrap_or(&Nearby::default()), query, world));
        }
        if survey.task.is_some() {
            world.write_message(RequestRedraw);
        }
    });
}

fn light_by(lamps: &Nearby, query: LightQuery, world: &World) -> Lighting {
    let (LightQuery { area, floor, roofs, daylight, .. }, lighting) =
        (query, burgage_sim::Lighting::of(world));
    let is_opened = |building: &Building| [Roofs::Off, Roofs::OffOne(building.seed)].contains(&roofs);
    let map = lighting.lightmap_from(lamps, area, floor, daylight, is_opened);
    Lighting { query: Some(query), map, lamps: lighting.lamps_from(lamps, area) }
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
