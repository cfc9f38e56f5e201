//! A coarse picture of the whole world, drawn under the finer levels so that the screen is never empty.

use std::sync::Arc;

use bevy::sprite::Anchor;
use burgage_map::Window;

use super::{depth, levels::Levels, place, texture};
use crate::{prelude::*, screen::Phase};

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| {
        let corner = place(Vec2::ZERO, depth::BACKDROP);
        commands.spawn((BackdropSprite, Sprite::default(), Anchor::TOP_LEFT, corner));
    };
    let show = show_backdrop.run_if(resource_exists_and_changed::<Backdrop>);
    app.add_systems(Startup, spawn).add_systems(Update, (show, hide_when_covered).in_set(Phase::DrawMap));
}

/// Replacing this means that the world has changed, so the atlas's squares are dropped.
#[derive(Resource, Clone)]
pub(crate) struct Backdrop {
    pub(crate) picture: Arc<RgbaImage>,
    /// What the picture covers, in tiles.
    pub(crate) size: Vec2,
    pub(crate) land_revision: u64,
}

impl Backdrop {
    /// Enough for the minimap, and as a placeholder while the atlas is painted.
    pub(crate) const PIXELS: u32 = 640;

    pub(crate) fn paint(sources: &Sources, longest_side: u32) -> Self {
        let window = Window::whole(sources.fields.atlas(), longest_side);
        let size = UVec2::new(window.width, window.height).as_vec2() * window.tiles_per_pixel;
        Self {
            picture: Arc::new(super::atlas::paint(sources, window)),
            size,
            land_revision: sources.fields.land_revision(),
        }
    }
}

#[derive(Component)]
struct BackdropSprite;

fn show_backdrop(
    backdrop: Res<Backdrop>,
    mut sprite: Single<&mut Sprite, With<BackdropSprite>>,
    mut images: ResMut<Assets<Image>>,
    mut beyond: ResMut<ClearColor>,
) {
    let [red, green, blue] = burgage_map::DEEP_SEA;
    beyond.0 = Color::srgb_u8(red, green, blue);
    sprite.image = images.add(texture(RgbaImage::clone(&backdrop.picture), ImageSampler::linear()));
    sprite.custom_size = Some(backdrop.size);
}

fn hide_when_covered(levels: Res<Levels>, mut visibility: Single<&mut Visibility, With<BackdropSprite>>) {
    visibility.set_if_neq(super::levels::shown_if(levels.shows_atlas()));
}
