//! Keeps Bevy's camera where the [`Lens`] says.

use bevy::{camera::ScalingMode, core_pipeline::tonemapping::Tonemapping};
use burgage_grid::CHUNK_SIZE;

use super::{Lens, place};
use crate::{prelude::*, screen::Phase};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lens>()
        .add_systems(PreStartup, spawn_camera)
        .add_systems(Update, (ease_lens, move_camera).chain().after(Phase::Camera).before(Phase::Request));
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

fn ease_lens(
    mut lens: ResMut<Lens>,
    sources: Option<Res<ChunkSources>>,
    time: Res<Time>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if let Some(sources) = sources {
        let cells = sources.0.fields.atlas().cells();
        lens.set_world((IVec2::new(cells.width, cells.height) * CHUNK_SIZE).as_vec2());
    }
    // Caps the step, or the long first frame after idling would skip the animation.
    if lens.ease(time.delta_secs().min(0.1)) {
        redraw.write(RequestRedraw);
    }
}

fn move_camera(lens: Res<Lens>, camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>) {
    let (mut transform, mut projection) = camera.into_inner();
    let span = lens.span();
    // Snaps to whole pixels, which stops pixel art from shimmering as the view moves.
    let corner = (span.min * lens.pixels_per_tile()).round() / lens.pixels_per_tile();
    *transform = place(corner + span.half_size(), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scaling_mode = ScalingMode::Fixed { width: span.width(), height: span.height() };
    }
}
