//! Fog of war: dims what the character cannot see now, and hides rooms that they have never seen.

use burgage_content::schema::Terrain;
use burgage_grid::Grid;
use image::Rgba;

use super::{SceneView, spawn_overlay};
use crate::{
    prelude::*,
    screen::{Phase, Screen},
    view::{depth, place, texture},
    viewpoint::Played,
};

const INK: [u8; 3] = [14, 11, 20];
/// The fog's opacity on tiles that are outdoors, remembered indoors, and never seen.
const IN_THE_OPEN: u8 = 56;
const REMEMBERED: u8 = 130;
const UNKNOWN: u8 = 255;
/// With fewer, filtering would blur one room's fog through the wall into the next.
const PIXELS_A_TILE: i32 = 2;
/// How many tiles the view may move before the fog is repainted.
const SLACK: i32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Game), spawn_overlay::<Fog>)
        .add_systems(Update, draw_fog.in_set(Phase::DrawSprites));
}

/// The fog's sprite, and the area that it was last painted for.
#[derive(Component, Default)]
struct Fog(Area<Tile>);

fn draw_fog(
    view: SceneView,
    played: Played,
    fog: Single<(&mut Fog, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut fog, mut sprite, mut transform, mut visibility) = fog.into_inner();
    let Some(character) = played.get().filter(|_| view.lens.shows_street()) else {
        visibility.set_if_neq(Visibility::Hidden);
        fog.0 = Area::default();
        return;
    };
    visibility.set_if_neq(Visibility::Inherited);
    let (in_view, floor) = (view.lens.tiles().grown(1), view.floor());
    if fog.0.intersection(in_view) == in_view && !view.has_changed() {
        return;
    }
    let area = in_view.grown(SLACK);
    // No outdoor fog when the character is out of view.
    let open_air = if area.contains(character.tile) { IN_THE_OPEN } else { 0 };
    let darkness = |tile: Tile| {
        let spot = tile.on(floor);
        let terrain = || view.open.tile(tile).map(|data| view.library.content.tiles[data.ground].terrain);
        match () {
            _ if floor > Floor::GROUND && matches!(terrain(), None | Some(Terrain::Void)) => 0,
            _ if view.is_in_sight(spot) => 0,
            _ if !view.is_indoors(spot) || view.is_under_a_roof(spot) => open_air,
            _ if view.is_known(spot) => REMEMBERED,
            _ => UNKNOWN,
        }
    };
    let wanted = Grid::from_fn(area, darkness);
    let pixel = |x: u32, y: u32| {
        let tile = area.min.offset(x as i32 / PIXELS_A_TILE, y as i32 / PIXELS_A_TILE);
        Rgba([INK[0], INK[1], INK[2], wanted[tile]])
    };
    let size = IVec2::new(area.width, area.height);
    let [width, height] = (size * PIXELS_A_TILE).as_uvec2().to_array();
    sprite.image = images.add(texture(RgbaImage::from_fn(width, height, pixel), ImageSampler::linear()));
    sprite.custom_size = Some(size.as_vec2());
    *transform = place(area.min.corner(), depth::UNSEEN);
    fog.0 = area;
}
