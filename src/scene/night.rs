//! Blue dark over the land, with a pool of lamplight at each door.

use bevy::{image::ImageSampler, prelude::*};
use burgage_worldgen::Loaded;
use image::{Rgba, RgbaImage};

use super::{SceneClock, pool::Pool};
use crate::{
    game::Avatar,
    screen::{Phase, Screen},
    view::{Lens, depth, place, texture},
};

const DARK: Color = Color::srgb(0.03, 0.05, 0.2);
const DEEPEST_DARK: f32 = 0.8;
const LAMP: Color = Color::srgb(1.0, 0.68, 0.3);
const LAMP_STRENGTH: f32 = 0.3;
/// In tiles, across.
const POOL_SIZE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, make_glow)
        .add_systems(Update, draw_night.in_set(Phase::Mirror).run_if(in_state(Screen::Game)));
}

#[derive(Component, Default)]
struct NightSprite;

#[derive(Resource)]
struct Glow(Handle<Image>);

fn make_glow(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let picture = RgbaImage::from_fn(32, 32, |x, y| {
        let nearness = (1.0 - (UVec2::new(x, y).as_vec2() - 15.5).length() / 15.5).max(0.0);
        Rgba([255, 255, 255, (255.0 * nearness.powi(2)) as u8])
    });
    commands.insert_resource(Glow(images.add(texture(picture, ImageSampler::linear()))));
}

fn draw_night(
    scene: Res<SceneClock>,
    lens: Res<Lens>,
    glow: Res<Glow>,
    avatar: Option<Res<Avatar>>,
    chunks: Query<&Loaded>,
    mut pool: Pool<NightSprite>,
) {
    // The atlas is a map, on which it is never night.
    let darkness = (1.0 - scene.daylight()) * f32::inverse_lerp(1.0, 4.0, lens.zoom()).clamp(0.0, 1.0);
    if darkness == 0.0 {
        return pool.show([]);
    }
    let span = lens.span().inflate(POOL_SIZE);
    let dark = Sprite::from_color(DARK.with_alpha(DEEPEST_DARK * darkness), span.size());
    let in_view = chunks.iter().filter(|Loaded(chunk)| chunk.area().overlaps(lens.visible().grown(2)));
    let lamps =
        in_view.flat_map(|Loaded(chunk)| burgage_paint::lamps(chunk)).chain(avatar.map(|avatar| avatar.at));
    let light = Sprite::from_color(LAMP.with_alpha(LAMP_STRENGTH * darkness), Vec2::splat(POOL_SIZE));
    let lights =
        lamps.map(|at| (Sprite { image: glow.0.clone(), ..light.clone() }, place(at, depth::SKY + 1.0)));
    pool.show([(dark, place(span.center(), depth::SKY))].into_iter().chain(lights));
}
