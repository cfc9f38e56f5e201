//! Which level of detail a zoom calls for, and which chunks that needs.

use bevy::{prelude::*, window::RequestRedraw};
use burgage_grid::{Area, Cell, Tile};
use burgage_worldgen::{ChunkIndex, ChunkSources, Loaded, WantedChunks};

use super::Lens;
use crate::screen::Phase;

/// The zooms, in points per tile, across which the atlas gives way to the country.
const COUNTRY_FADE: (f32, f32) = (1.6, 2.4);
/// Tilemaps start near one pixel of art to a pixel of screen; any smaller and they would drop pixels.
pub(super) const STREET_ZOOM: f32 = 14.0;
/// Limits that keep a huge window from asking for more than a frame can hold.
const MOST_COUNTRY_CHUNKS: f32 = 2000.0;
const MOST_STREET_CHUNKS: f32 = 40.0;
/// In tiles.
const LOOK_AHEAD: i32 = 10;

/// Heights of the layers in Bevy's space.
pub(crate) mod depth {
    pub(in crate::view) const BACKDROP: f32 = 0.0;
    pub(in crate::view) const ATLAS: f32 = 50.0;
    pub(in crate::view) const COUNTRY: f32 = 100.0;
    pub(in crate::view) const STREET: f32 = 200.0;
    /// Between the tile layers that people stand on and those that they pass under.
    pub(crate) const PEOPLE: f32 = STREET + burgage_paint::FIRST_LAYER_OVER_PEOPLE as f32 - 0.5;
    pub(crate) const SKY: f32 = 300.0;
    /// What the character cannot see.
    pub(crate) const UNSEEN: f32 = SKY + 10.0;
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Levels>()
        .init_resource::<Appearance>()
        .add_systems(Update, choose_levels.in_set(Phase::Request).run_if(resource_exists::<ChunkSources>))
        .add_systems(Update, draw_until_loaded.in_set(Phase::Mirror).run_if(resource_exists::<ChunkSources>));
}

/// The season, and which roofs are lifted.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub(crate) struct Appearance(pub(crate) burgage_paint::View);

#[derive(Resource, Default)]
pub(super) struct Levels {
    /// How far the country has faded in over the atlas.
    pub(super) country: f32,
    pub(super) street: bool,
    /// The cells behind the window.
    pub(super) cells: Area<Cell>,
    /// Those, and any that a little panning would bring into view.
    pub(super) near: Area<Cell>,
    /// Whether a level has everything in view, so that those under it need not be drawn.
    pub(super) country_is_whole: bool,
    pub(super) street_is_whole: bool,
}

fn choose_levels(
    lens: Res<Lens>,
    sources: Res<ChunkSources>,
    mut levels: ResMut<Levels>,
    mut wanted: ResMut<WantedChunks>,
) {
    let (atlas, span) = (sources.0.fields.atlas(), lens.span());
    let tiles = Area::spanning(Tile::containing(span.min), Tile::containing(span.max));
    let in_view = tiles.grown(1).cells();
    let chunks = span.size().element_product() / Cell::default().tiles().len() as f32;
    let can_show_tiles = atlas.stage == burgage_atlas::Stage::Routes && chunks < MOST_COUNTRY_CHUNKS;

    let fade = f32::inverse_lerp(COUNTRY_FADE.0, COUNTRY_FADE.1, lens.zoom()).clamp(0.0, 1.0);
    levels.country = if can_show_tiles { fade } else { 0.0 };
    levels.street = can_show_tiles && lens.zoom() >= STREET_ZOOM && chunks < MOST_STREET_CHUNKS;
    levels.cells = in_view.intersection(atlas.cells());
    levels.near = tiles.grown(LOOK_AHEAD).cells().intersection(atlas.cells());

    wanted.0.clear();
    if levels.country > 0.0 {
        wanted.0.extend(in_view.grown(1).intersection(atlas.cells()).iter());
        let centre = lens.centre();
        wanted.0.sort_by_key(|cell| cell.centre().distance(centre) as u32);
    }
}

fn draw_until_loaded(
    wanted: Res<WantedChunks>,
    index: Res<ChunkIndex>,
    loaded: Query<Ref<Loaded>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_settled = |&cell: &Cell| {
        index.get(cell).and_then(|entity| loaded.get(entity).ok()).is_some_and(|chunk| !chunk.is_changed())
    };
    if !wanted.0.iter().all(is_settled) {
        redraw.write(RequestRedraw);
    }
}

pub(super) fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
