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

/// A picture over the view with a pixel for each tile, and the darkness that it was last painted with.
#[derive(Component, Default, PartialEq)]
struct Shroud(Option<Grid<Tile, u8>>);

fn draw_shroud(
    stage: Stage,
    character: Option<Res<Character>>,
    shroud: Single<(&mut Shroud, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut shroud, mut sprite, mut transform, mut visibility) = shroud.into_inner();
    let Some(character) = character.filter(|_| stage.lens.shows_street()) else {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    visibility.set_if_neq(Visibility::Inherited);
    let (span, floor) = (stage.lens.span(), stage.floor());
    let area = Area::spanning(Tile::containing(span.min), Tile::containing(span.max)).grown(1);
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
    if shroud.0.as_ref() != Some(&wanted) {
        let pixel =
            |x: u32, y: u32| Rgba([INK[0], INK[1], INK[2], wanted[area.min.offset(x as i32, y as i32)]]);
        sprite.image = images.add(texture(
            RgbaImage::from_fn(area.width as u32, area.height as u32, pixel),
            ImageSampler::linear(),
        ));
        *transform = place(area.min.corner(), depth::UNSEEN);
        shroud.0 = Some(wanted);
    }
}
