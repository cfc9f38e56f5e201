//! Shade over what the character cannot see now, and darkness over rooms that they never have.

use bevy::{image::ImageSampler, prelude::*, sprite::Anchor};
use burgage_content::schema::Terrain;
use burgage_grid::{Area, Coord, Floor, Grid, Tile};
use burgage_sim::Character;
use image::{Rgba, RgbaImage};

use super::stage::Stage;
use crate::{
    screen::{Phase, Screen},
    view::{depth, place, texture},
};

const INK: [u8; 3] = [14, 11, 20];
/// How dark a tile is that is out of sight in the open, remembered indoors, and never seen.
const IN_THE_OPEN: u8 = 56;
const REMEMBERED: u8 = 130;
const UNKNOWN: u8 = 255;
/// With fewer, the dark of one room would bleed through the wall into the next.
const PIXELS_A_TILE: i32 = 2;
/// The tiles that the view may move by before the picture is painted again.
const SLACK: i32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Game), |mut commands: Commands| {
        commands.spawn((
            Shroud::default(),
            Sprite::default(),
            Anchor::TOP_LEFT,
            Visibility::Hidden,
            DespawnOnExit(Screen::Game),
        ));
    })
    .add_systems(Update, draw_shroud.in_set(Phase::Stage));
}

/// A picture over the view, and the tiles that it was last painted for.
#[derive(Component, Default)]
struct Shroud(Area<Tile>);

fn draw_shroud(
    stage: Stage,
    character: Option<Res<Character>>,
    shroud: Single<(&mut Shroud, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut shroud, mut sprite, mut transform, mut visibility) = shroud.into_inner();
    let Some(character) = character.filter(|_| stage.lens.shows_street()) else {
        visibility.set_if_neq(Visibility::Hidden);
        shroud.0 = Area::default();
        return;
    };
    visibility.set_if_neq(Visibility::Inherited);
    let (span, floor) = (stage.lens.span(), stage.floor());
    let in_view = Area::spanning(Tile::containing(span.min), Tile::containing(span.max)).grown(1);
    if shroud.0.intersection(in_view) == in_view && !stage.has_changed() {
        return;
    }
    let area = in_view.grown(SLACK);
    // A town that the character is not in is seen as a map is, with no shade.
    let open_air = if area.contains(character.tile) { IN_THE_OPEN } else { 0 };
    let darkness = |tile: Tile| {
        let spot = tile.on(floor);
        let is_void = || {
            stage
                .open
                .tile(tile)
                .is_none_or(|data| stage.library.content.tiles[data.ground].terrain == Terrain::Void)
        };
        match () {
            _ if floor > Floor::GROUND && is_void() => 0,
            _ if stage.is_in_sight(spot) => 0,
            _ if !stage.is_indoors(spot) || stage.is_under_a_roof(spot) => open_air,
            _ if stage.is_known(spot) => REMEMBERED,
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
    shroud.0 = area;
}
