//! Blue dark over the land, with a pool of lamplight at each door and round each traveller.

use bevy::{image::ImageSampler, prelude::*, sprite::Anchor};
use burgage_grid::{Area, Coord, Grid, Tile};
use burgage_sim::Shipments;
use burgage_worldgen::Loaded;
use image::{Rgba, RgbaImage};

use super::SceneClock;
use crate::{
    game::{Avatar, Replay},
    map::Shown,
    screen::{Phase, Screen},
    view::{Lens, depth, place, texture},
};

/// The veil where there is no light, and right under a lamp.
const DARK: Vec4 = Vec4::new(6.0, 16.0, 62.0, 228.0);
const LIT: Vec4 = Vec4::new(255.0, 150.0, 50.0, 34.0);
/// How far a lamp shines, in tiles.
const REACH: i32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Game), spawn_veil)
        .add_systems(Update, draw_night.in_set(Phase::Mirror).run_if(in_state(Screen::Game)));
}

/// A picture over the view with a pixel for each tile, and what it was last painted from.
#[derive(Component, Default, PartialEq)]
struct Veil {
    area: Area<Tile>,
    lamps: Vec<Vec2>,
}

fn spawn_veil(mut commands: Commands) {
    commands.spawn((
        Veil::default(),
        Sprite::default(),
        Anchor::TOP_LEFT,
        Visibility::Hidden,
        DespawnOnExit(Screen::Game),
    ));
}

fn draw_night(
    scene: Res<SceneClock>,
    lens: Res<Lens>,
    avatar: Option<Res<Avatar>>,
    shipments: Res<Shipments>,
    shown: Shown,
    chunks: Query<&Loaded>,
    veil: Single<(&mut Veil, &mut Sprite, &mut Transform, &mut Visibility)>,
    replay: Option<Res<Replay>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut veil, mut sprite, mut transform, mut visibility) = veil.into_inner();
    // The atlas is a map, on which it is never night.
    let darkness = (1.0 - scene.daylight()) * f32::inverse_lerp(2.0, 4.0, lens.zoom()).clamp(0.0, 1.0);
    let is_dark = darkness > 0.0 && replay.is_none();
    visibility.set_if_neq(if is_dark { Visibility::Inherited } else { Visibility::Hidden });
    if !is_dark {
        return;
    }
    sprite.color.set_alpha(darkness);

    let area = Area::spanning(Tile::containing(lens.span().min), Tile::containing(lens.span().max)).grown(1);
    let near = chunks.iter().filter(|Loaded(chunk)| chunk.area().overlaps(area.grown(REACH)));
    let lanterns = (shipments.iter().map(|shipment| shipment.position(shown.atlas(), scene.journeys()).0))
        .chain(avatar.map(|avatar| avatar.at))
        .filter(|&at| area.contains(Tile::containing(at)));
    let lamps = near.flat_map(|Loaded(chunk)| burgage_paint::lamps(chunk)).chain(lanterns);
    if veil.set_if_neq(Veil { area, lamps: lamps.collect() }) {
        sprite.image = images.add(texture(veil.paint(), ImageSampler::linear()));
        *transform = place(area.min.corner(), depth::SKY);
    }
}

impl Veil {
    fn paint(&self) -> RgbaImage {
        let mut shade = Grid::filled(self.area, 1.0_f32);
        for &lamp in &self.lamps {
            for tile in Area::around(Tile::containing(lamp), REACH).intersection(self.area).iter() {
                shade[tile] *= 1.0 - (1.0 - tile.centre().distance(lamp) / REACH as f32).max(0.0).powi(2);
            }
        }
        // Mixing premultiplied keeps the dark's blue and the lamp's orange from making a grey ring.
        let premultiplied = |colour: Vec4| (colour.truncate() * colour.w).extend(colour.w);
        RgbaImage::from_fn(self.area.width as u32, self.area.height as u32, |x, y| {
            let mixed =
                premultiplied(LIT).lerp(premultiplied(DARK), shade[self.area.min.offset(x as i32, y as i32)]);
            Rgba((mixed.truncate() / mixed.w).extend(mixed.w).to_array().map(|channel| channel as u8))
        })
    }
}
