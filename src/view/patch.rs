//! Pictures of a part of the world, painted off the main thread and shown as sprites.

use bevy::{
    asset::RenderAssetUsages,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};

use super::place;
use crate::{prelude::*, screen::Phase};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_finished_pictures.in_set(Phase::Input));
}

/// A rectangle of the world, in tiles, that has a [`Sprite`] once its first picture is painted.
#[derive(Component)]
#[require(Visibility)]
pub(super) struct Patch {
    size: Vec2,
}

impl Patch {
    pub(super) fn covering(span: Rect, depth: f32) -> impl Bundle {
        (Self { size: span.size() }, Anchor::TOP_LEFT, place(span.min, depth))
    }
}

/// A picture being painted. The patch shows its old one until this is done.
#[derive(Component)]
pub(super) struct Painting(Task<RgbaImage>);

impl Painting {
    pub(super) fn start(paint: impl FnOnce() -> RgbaImage + Send + 'static) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(async move { paint() }))
    }
}

pub(crate) fn texture(picture: RgbaImage, sampler: ImageSampler) -> Image {
    let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image {
        sampler,
        ..Image::new(size, TextureDimension::D2, picture.into_raw(), format, RenderAssetUsages::default())
    }
}

fn show_finished_pictures(
    mut commands: Commands,
    mut paintings: Query<(Entity, &Patch, &mut Painting)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (entity, patch, mut painting) in &mut paintings {
        commands.write_message(RequestRedraw);
        if let Some(picture) = check_ready(&mut painting.0) {
            let asset_usage = RenderAssetUsages::RENDER_WORLD;
            let image = images.add(Image { asset_usage, ..texture(picture, ImageSampler::linear()) });
            let sprite = Sprite { image, custom_size: Some(patch.size), ..default() };
            commands.entity(entity).remove::<Painting>().insert(sprite);
        }
    }
}
