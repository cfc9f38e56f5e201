//! The Country level: a small picture on each chunk entity.

use std::sync::Arc;

use burgage_chunk::Chunk;
use burgage_worldgen::Loaded;

use super::{
    Appearance, Lens, depth,
    levels::{Levels, shown_if},
    patch::{Painting, Patch},
};
use crate::{library::Library, prelude::*, screen::Phase};

/// The most pictures being painted at once, at the smallest size.
const MOST_PAINTINGS: usize = 192;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_chunks, fade_pictures).chain().in_set(Phase::DrawMap));
}

/// What a chunk's newest picture was painted from.
#[derive(Component)]
struct Painted {
    chunk: Arc<Chunk>,
    appearance: Appearance,
    pixels_per_tile: u32,
}

fn paint_chunks(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    library: Res<Library>,
    appearance: Res<Appearance>,
    chunks: Query<(Entity, &Loaded, Option<&Painted>), Without<Painting>>,
    paintings: Query<(), (With<Painting>, With<Loaded>)>,
) {
    let pixels_per_tile = 1 << (lens.pixels_per_tile().log2().round() as u32).clamp(1, 4);
    let is_current = |Loaded(chunk): &Loaded, painted: &Painted| {
        // While tilemaps cover it, an outdated picture is good enough.
        levels.street
            || (Arc::ptr_eq(chunk, &painted.chunk)
                && painted.appearance == *appearance
                && painted.pixels_per_tile == pixels_per_tile)
    };
    let mut due: Vec<_> = chunks.iter().collect();
    due.retain(|(_, chunk, painted)| !painted.is_some_and(|painted| is_current(chunk, painted)));
    due.sort_by_key(|(_, chunk, painted)| {
        (painted.is_some(), chunk.0.cell().centre().distance(lens.centre()) as u32)
    });

    let room = (MOST_PAINTINGS * 2 / pixels_per_tile as usize).saturating_sub(paintings.count());
    for (entity, Loaded(chunk), _) in due.into_iter().take(room) {
        let span = Rect::from_corners(chunk.area().min.corner(), chunk.area().max().corner() + 1.0);
        let painted = Painted { chunk: chunk.clone(), appearance: *appearance, pixels_per_tile };
        let (library, chunk, Appearance(view)) = (library.clone(), chunk.clone(), *appearance);
        let paint =
            move || burgage_paint::picture(&library.art, &library.content, &chunk, &view, pixels_per_tile);
        let patch = Patch::covering(span, depth::COUNTRY);
        commands.entity(entity).insert((patch, painted, Painting::start(paint)));
        commands.write_message(RequestRedraw);
    }
}

fn fade_pictures(mut levels: ResMut<Levels>, mut pictures: Query<(&Loaded, &mut Sprite, &mut Visibility)>) {
    let mut in_view = 0;
    for (Loaded(chunk), mut sprite, mut visibility) in &mut pictures {
        in_view += usize::from(levels.cells.contains(chunk.cell()));
        if sprite.color.alpha() != levels.country {
            sprite.color.set_alpha(levels.country);
        }
        visibility.set_if_neq(shown_if(!levels.street_covers_view));
    }
    levels.country_covers_view = levels.country >= 1.0 && in_view == levels.cells.len();
}
