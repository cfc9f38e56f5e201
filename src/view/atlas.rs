//! The Atlas level: a pyramid of square pictures, each painted when it comes into view.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use bevy::platform::collections::HashSet;
use burgage_map::{MapSources, Window};

use super::{
    Backdrop, Lens, depth,
    levels::{Levels, shown_if},
    patch::{Painting, Patch},
};
use crate::{prelude::*, screen::Phase};

const SQUARE_PIXELS: u32 = 256;
/// Two pixels a tile, where the Country level takes over.
const FINEST_LEVEL: i32 = -1;
/// On coarser levels one building more or less does not show.
const COARSEST_LEVEL_WITH_EVERY_BUILDING: i32 = 1;
const MOST_PAINTINGS: usize = 8;
/// How often a square is checked for changes.
const REPAINT_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let clear = drop_all_squares.run_if(resource_exists_and_changed::<Backdrop>);
    let update =
        (paint_missing, repaint_stale, drop_unneeded).chain().run_if(resource_exists::<ChunkSources>);
    app.add_systems(Update, (clear, update).chain().in_set(Phase::DrawMap));
}

pub(super) fn paint(sources: &Sources, window: Window) -> RgbaImage {
    let map_sources =
        MapSources { content: &sources.content, fields: &sources.fields, towns: &sources.towns };
    burgage_map::paint(&map_sources, window)
}

/// One square of the pyramid. A pixel of it is `2^level` tiles.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct AtlasSquare {
    level: i32,
    index: IVec2,
}

/// A hash of what a square was last painted from, and when that was last checked.
#[derive(Component)]
struct Painted {
    stamp: u64,
    at: Duration,
}

impl AtlasSquare {
    fn side(level: i32) -> f32 {
        SQUARE_PIXELS as f32 * (level as f32).exp2()
    }

    fn in_view(lens: &Lens) -> impl Iterator<Item = Self> + use<> {
        // Switches to a finer level early, since a stretched picture looks blurry.
        let level = ((0.2 - lens.pixels_per_tile().log2()).floor() as i32).max(FINEST_LEVEL);
        let [min, max] =
            [lens.span().min, lens.span().max].map(|corner| (corner / Self::side(level)).floor().as_ivec2());
        (min.y..=max.y)
            .flat_map(move |y| (min.x..=max.x).map(move |x| Self { level, index: IVec2::new(x, y) }))
    }

    fn span(self) -> Rect {
        let side = Self::side(self.level);
        Rect::from_corners(self.index.as_vec2() * side, (self.index + 1).as_vec2() * side)
    }

    fn tiles(self) -> Area<Tile> {
        Area::spanning(Tile::containing(self.span().min), Tile::containing(self.span().max))
    }

    /// A hash of the roads and towns in the square.
    fn stamp(self, sources: &Sources) -> u64 {
        let (mut hasher, cells) = (DefaultHasher::new(), self.tiles().cells());
        for route in &sources.fields.atlas().routes {
            route.cells.iter().any(|&cell| cells.contains(cell)).then_some(route.grade).hash(&mut hasher);
        }
        for (_, town) in sources.towns_near(self.tiles()) {
            if self.level > COARSEST_LEVEL_WITH_EVERY_BUILDING {
                town.distant_revision().hash(&mut hasher);
                continue;
            }
            for cell in town.reach().cells().intersection(cells).iter() {
                town.revision(cell).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn start_painting(self, sources: &Sources, now: Duration) -> impl Bundle {
        let tiles_per_pixel = (self.level as f32).exp2();
        let window =
            Window { min: self.span().min, tiles_per_pixel, width: SQUARE_PIXELS, height: SQUARE_PIXELS };
        let (stamp, sources) = (self.stamp(sources), sources.clone());
        (Painted { stamp, at: now }, Painting::start(move || paint(&sources, window)))
    }
}

/// The squares in view that overlap the world.
fn wanted(lens: &Lens, levels: &Levels, sources: &Sources) -> Vec<AtlasSquare> {
    let atlas = sources.fields.atlas();
    if atlas.stage != Stage::Routes || levels.country >= 1.0 {
        return Vec::new();
    }
    AtlasSquare::in_view(lens).filter(|square| square.tiles().overlaps(atlas.cells().tiles())).collect()
}

fn drop_all_squares(mut commands: Commands, squares: Query<Entity, With<AtlasSquare>>) {
    squares.iter().for_each(|square| commands.entity(square).despawn());
}

fn paint_missing(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    time: Res<Time<Real>>,
    squares: Query<(&AtlasSquare, Has<Painting>)>,
) {
    let present: HashSet<_> = squares.iter().map(|(square, _)| *square).collect();
    let room = MOST_PAINTINGS.saturating_sub(squares.iter().filter(|(_, is_painting)| *is_painting).count());
    let mut missing = wanted(&lens, &levels, &sources.0);
    missing.retain(|square| !present.contains(square));
    missing.sort_by_key(|square| square.span().center().distance(lens.centre()) as u32);
    for square in missing.into_iter().take(room) {
        let patch = Patch::covering(square.span(), depth::ATLAS - square.level as f32);
        commands.spawn((square, patch, square.start_painting(&sources.0, time.elapsed())));
        commands.write_message(RequestRedraw);
    }
}

fn repaint_stale(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    time: Res<Time<Real>>,
    mut squares: Query<(Entity, &AtlasSquare, &mut Painted), Without<Painting>>,
) {
    let (wanted, now) = (wanted(&lens, &levels, &sources.0), time.elapsed());
    for (entity, square, mut painted) in &mut squares {
        if wanted.contains(square) && now - painted.at > REPAINT_INTERVAL {
            painted.at = now;
            if painted.stamp != square.stamp(&sources.0) {
                commands.entity(entity).insert(square.start_painting(&sources.0, now));
                commands.write_message(RequestRedraw);
            }
        }
    }
}

/// A square of another level stays until the wanted ones over it are painted.
fn drop_unneeded(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    mut squares: Query<(Entity, &AtlasSquare, Has<Sprite>, &mut Visibility)>,
) {
    let wanted = wanted(&lens, &levels, &sources.0);
    let painted: HashSet<_> =
        squares.iter().filter(|(_, _, is_painted, _)| *is_painted).map(|(_, square, ..)| *square).collect();
    let unpainted = wanted.iter().filter(|square| !painted.contains(*square)).map(|square| square.span());
    let gaps = if wanted.is_empty() { vec![lens.span()] } else { unpainted.collect() };
    for (entity, square, is_painted, mut visibility) in &mut squares {
        let fills_a_gap = is_painted && gaps.iter().any(|gap| !gap.intersect(square.span()).is_empty());
        if wanted.contains(square) || fills_a_gap {
            visibility.set_if_neq(shown_if(levels.shows_atlas()));
        } else {
            commands.entity(entity).despawn();
        }
    }
}
