//! The Atlas level: a pyramid of map sheets, each painted when it comes into view.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use bevy::{platform::collections::HashSet, prelude::*, window::RequestRedraw};
use burgage_atlas::Stage;
use burgage_chunk::Sources;
use burgage_grid::{Area, Tile};
use burgage_map::{Scene, Window};
use burgage_worldgen::ChunkSources;
use image::RgbaImage;

use super::{
    Backdrop, Lens, depth,
    levels::{Levels, shown_if},
    patch::{Painting, Patch},
};
use crate::screen::Phase;

const SHEET_PIXELS: u32 = 256;
/// Two pixels a tile, where the Country level takes over.
const FINEST_LEVEL: i32 = -1;
/// On coarser sheets a building is far smaller than a pixel.
const COARSEST_LEVEL_WITH_TOWNS: i32 = 2;
const MOST_PAINTINGS: usize = 8;
/// How long a sheet may show an old state of a growing world.
const REPAINT_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            drop_all_sheets.run_if(resource_exists_and_changed::<Backdrop>),
            (order_sheets, repaint_stale_sheets, drop_spare_sheets)
                .chain()
                .run_if(resource_exists::<ChunkSources>),
        )
            .chain()
            .in_set(Phase::Mirror),
    );
}

pub(super) fn paint(sources: &Sources, window: Window) -> RgbaImage {
    burgage_map::paint(
        &Scene { content: &sources.content, fields: &sources.fields, towns: &sources.towns },
        window,
    )
}

/// One square of the pyramid. A pixel of it is `2^level` tiles.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct Sheet {
    level: i32,
    index: IVec2,
}

/// The state of the world when a sheet was last painted.
#[derive(Component)]
struct Painted {
    stamp: u64,
    at: Duration,
}

impl Sheet {
    fn side(level: i32) -> f32 {
        SHEET_PIXELS as f32 * (level as f32).exp2()
    }

    fn in_view(lens: &Lens) -> impl Iterator<Item = Self> + use<> {
        // A sheet that is stretched looks soft, so a finer one is taken early.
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

    /// Changes whenever the picture would.
    fn stamp(self, sources: &Sources) -> u64 {
        let (mut hasher, cells) = (DefaultHasher::new(), self.tiles().cells());
        for route in &sources.fields.atlas().routes {
            route.cells.iter().any(|&cell| cells.contains(cell)).then_some(route.grade).hash(&mut hasher);
        }
        if self.level <= COARSEST_LEVEL_WITH_TOWNS {
            for town in &sources.towns {
                town.area()
                    .cells()
                    .intersection(cells)
                    .iter()
                    .for_each(|cell| town.revision(cell).hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    fn start_painting(self, sources: &Sources, now: Duration) -> impl Bundle {
        let tiles_per_pixel = (self.level as f32).exp2();
        let window =
            Window { min: self.span().min, tiles_per_pixel, width: SHEET_PIXELS, height: SHEET_PIXELS };
        let (stamp, sources) = (self.stamp(sources), sources.clone());
        (Painted { stamp, at: now }, Painting::start(move || paint(&sources, window)))
    }
}

/// The sheets that the view needs, none of them wholly out at sea beyond the map.
fn wanted(lens: &Lens, levels: &Levels, sources: &Sources) -> Vec<Sheet> {
    let atlas = sources.fields.atlas();
    if atlas.stage != Stage::Routes || levels.country >= 1.0 {
        return Vec::new();
    }
    Sheet::in_view(lens).filter(|sheet| sheet.tiles().overlaps(atlas.cells().tiles())).collect()
}

fn drop_all_sheets(mut commands: Commands, sheets: Query<Entity, With<Sheet>>) {
    sheets.iter().for_each(|sheet| commands.entity(sheet).despawn());
}

fn order_sheets(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    time: Res<Time<Real>>,
    sheets: Query<(&Sheet, Has<Painting>)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let present: HashSet<_> = sheets.iter().map(|(sheet, _)| *sheet).collect();
    let room = MOST_PAINTINGS.saturating_sub(sheets.iter().filter(|(_, is_painting)| *is_painting).count());
    let mut missing = wanted(&lens, &levels, &sources.0);
    missing.retain(|sheet| !present.contains(sheet));
    missing.sort_by_key(|sheet| sheet.span().center().distance(lens.centre()) as u32);
    for sheet in missing.into_iter().take(room) {
        let patch = Patch::covering(sheet.span(), depth::ATLAS - sheet.level as f32);
        commands.spawn((sheet, patch, sheet.start_painting(&sources.0, time.elapsed())));
        redraw.write(RequestRedraw);
    }
}

fn repaint_stale_sheets(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    time: Res<Time<Real>>,
    mut sheets: Query<(Entity, &Sheet, &mut Painted), Without<Painting>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (wanted, now) = (wanted(&lens, &levels, &sources.0), time.elapsed());
    for (entity, sheet, mut painted) in &mut sheets {
        if wanted.contains(sheet) && now - painted.at > REPAINT_INTERVAL {
            painted.at = now;
            if painted.stamp != sheet.stamp(&sources.0) {
                commands.entity(entity).insert(sheet.start_painting(&sources.0, now));
                redraw.write(RequestRedraw);
            }
        }
    }
}

/// A sheet of another level stays while it fills a gap that a wanted one has yet to cover.
fn drop_spare_sheets(
    mut commands: Commands,
    lens: Res<Lens>,
    levels: Res<Levels>,
    sources: Res<ChunkSources>,
    mut sheets: Query<(Entity, &Sheet, Has<Sprite>, &mut Visibility)>,
) {
    let wanted = wanted(&lens, &levels, &sources.0);
    let hung: HashSet<_> =
        sheets.iter().filter(|(_, _, is_hung, _)| *is_hung).map(|(_, sheet, ..)| *sheet).collect();
    let gaps: Vec<_> = match wanted.as_slice() {
        [] => vec![lens.span()],
        sheets => sheets.iter().filter(|sheet| !hung.contains(*sheet)).map(|sheet| sheet.span()).collect(),
    };
    for (entity, sheet, is_hung, mut visibility) in &mut sheets {
        let fills_a_gap = is_hung && gaps.iter().any(|gap| !gap.intersect(sheet.span()).is_empty());
        if wanted.contains(sheet) || fills_a_gap {
            visibility.set_if_neq(shown_if(!levels.country_is_whole && !levels.street_is_whole));
        } else {
            commands.entity(entity).despawn();
        }
    }
}
