//! The sprites of people, carts and ships.

use bevy::{image::ImageSampler, prelude::*};
use burgage_paint::{PIECE_PIXELS, Role};
use burgage_sim::{Character, Shipments, Walker};

use super::{SceneClock, pool::Pool};
use crate::{
    game::{Avatar, Replay},
    library::Library,
    map::Shown,
    screen::{Phase, Screen},
    view::{Lens, depth, place, texture},
};

/// The zooms, in points per tile, from which people and then vehicles are drawn as sprites.
const CROWD_ZOOM: f32 = 6.0;
pub(super) const VEHICLE_ZOOM: f32 = 0.45;
/// A vehicle is never drawn smaller than it would be at this zoom.
const SMALLEST_VEHICLE: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            load_sheet.run_if(resource_changed::<Library>),
            read_crowd.pipe(draw_figures).run_if(in_state(Screen::Game)),
        )
            .chain()
            .in_set(Phase::Mirror),
    );
}

#[derive(Resource)]
struct Sheet(Handle<Image>);

fn load_sheet(mut commands: Commands, library: Res<Library>, mut images: ResMut<Assets<Image>>) {
    commands
        .insert_resource(Sheet(images.add(texture(library.art.figures().clone(), ImageSampler::nearest()))));
}

fn read_crowd(world: &World, lens: Res<Lens>, shown: Shown, scene: Res<SceneClock>) -> Vec<Walker> {
    if lens.zoom() < CROWD_ZOOM {
        return Vec::new();
    }
    let area = lens.visible().grown(2);
    let crowd = |city| burgage_sim::crowd(world, city, area, scene.streets(), scene.daylight());
    shown.fields.cities_in(area).flat_map(crowd).collect()
}

fn draw_figures(
    In(crowd): In<Vec<Walker>>,
    lens: Res<Lens>,
    library: Res<Library>,
    sheet: Res<Sheet>,
    shown: Shown,
    scene: Res<SceneClock>,
    shipments: Res<Shipments>,
    character: Option<Res<Character>>,
    avatar: Option<Res<Avatar>>,
    replay: Option<Res<Replay>>,
    mut pool: Pool,
) {
    // Nobody of today belongs in the past.
    if replay.is_some() {
        return pool.show([]);
    }
    let (art, span) = (&library.art, lens.span());
    // Those further south are drawn in front.
    let nearness = |at: Vec2| 0.4 * ((at.y - span.min.y) / span.height()).clamp(0.0, 1.0);
    let person = |role, look, at: Vec2, heading: Vec2, is_moving: bool| {
        let step = is_moving.then(|| (4.0 * heading.round().dot(at).abs()) as u32);
        let sprite = cut(&sheet, art.person(role, look, heading, step), 1.0);
        let half_height = sprite.custom_size.unwrap_or_default().y / 2.0;
        (sprite, place(at + Vec2::Y * (0.25 - half_height), depth::PEOPLE + nearness(at)))
    };

    let townsfolk = crowd.iter().map(|walker| {
        let role =
            if walker.builder { Role::Builder } else { walker.trade.map_or(Role::Townsfolk, Role::Worker) };
        person(role, walker.look, walker.at, walker.heading, walker.moving)
    });
    let player = character.zip(avatar).map(|(character, avatar)| {
        let heading = IVec2::from(character.facing.offset()).as_vec2().normalize();
        person(Role::Player, 0, avatar.at, heading, avatar.is_moving)
    });
    let scale = (SMALLEST_VEHICLE / lens.zoom()).max(1.0);
    let vehicles = (shipments.iter().filter(|_| lens.zoom() >= VEHICLE_ZOOM))
        .map(|shipment| shipment.position(shown.atlas(), scene.journeys()))
        .filter(|&(at, ..)| span.inflate(3.0 * scale).contains(at))
        .map(|(at, heading, is_afloat)| {
            let sprite = if is_afloat { art.ship(heading) } else { art.cart(heading) };
            (cut(&sheet, sprite, scale), place(at, depth::PEOPLE + nearness(at)))
        });
    pool.show(townsfolk.chain(player).chain(vehicles));
}

fn cut(sheet: &Sheet, sprite: burgage_paint::Sprite, scale: f32) -> Sprite {
    let (corner, size) =
        (UVec2::new(sprite.x, sprite.y).as_vec2(), UVec2::new(sprite.width, sprite.height).as_vec2());
    Sprite {
        image: sheet.0.clone(),
        rect: Some(Rect::from_corners(corner, corner + size)),
        custom_size: Some(size * scale / PIECE_PIXELS as f32),
        flip_x: sprite.flip_x,
        ..default()
    }
}
