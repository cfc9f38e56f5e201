//! Chooses the level of detail for the zoom, and the chunks that it needs.

use burgage_worldgen::{ChunkIndex, Loaded, WantedChunks};

use super::Lens;
use crate::{prelude::*, screen::Phase};

/// The zooms, in points per tile, between which the Country level fades in.
const COUNTRY_FADE: (f32, f32) = (1.6, 2.4);
/// Tilemaps start near one screen pixel per art pixel. Any smaller and they would drop pixels.
pub(super) const STREET_ZOOM: f32 = 14.0;
/// Caps on the chunks in view, for very large windows.
const MOST_COUNTRY_CHUNKS: f32 = 2000.0;
const MOST_STREET_CHUNKS: f32 = 40.0;
/// The margin of `Levels::near`, in tiles.
const LOOK_AHEAD: i32 = 10;

/// The z coordinate of each layer.
pub(crate) mod depth {
    pub(in crate::view) const BACKDROP: f32 = 0.0;
    pub(in crate::view) const ATLAS: f32 = 50.0;
    pub(in crate::view) const COUNTRY: f32 = 100.0;
    pub(in crate::view) const STREET: f32 = 200.0;
    /// Between the tile layers that people stand on and those that they pass under.
    pub(crate) const PEOPLE: f32 = STREET + burgage_paint::FIRST_LAYER_OVER_PEOPLE as f32 - 0.5;
    pub(crate) const SKY: f32 = 300.0;
    /// The fog of war.
    pub(crate) const UNSEEN: f32 = SKY + 10.0;
}

pub(super) fn plugin(app: &mut App) {
    let has_world = resource_exists::<ChunkSources>;
    app.init_resource::<Levels>()
        .init_resource::<Appearance>()
        .add_systems(Update, choose_levels.in_set(Phase::Request).run_if(has_world))
        .add_systems(Update, draw_until_loaded.in_set(Phase::DrawMap).run_if(has_world));
}

/// The season, and which roofs are lifted.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub(crate) struct Appearance(pub(crate) burgage_paint::View);

#[derive(Resource, Default)]
pub(super) struct Levels {
    /// The opacity of the Country level.
    pub(super) country: f32,
    pub(super) street: bool,
    /// The cells that the window covers.
    pub(super) cells: Area<Cell>,
    /// `cells`, plus a margin for panning.
    pub(super) near: Area<Cell>,
    /// Whether the level covers the whole view, so that those under it can be hidden.
    pub(super) country_covers_view: bool,
    pub(super) street_covers_view: bool,
}

impl Levels {
    pub(super) fn shows_atlas(&self) -> bool {
        !self.country_covers_view && !self.street_covers_view
    }
}

fn choose_levels(
    lens: Res<Lens>,
    sources: Res<ChunkSources>,
    mut levels: ResMut<Levels>,
    mut wanted: ResMut<WantedChunks>,
    mut last_wanted: Local<Area<Cell>>,
) {
    let (atlas, span, tiles) = (sources.0.fields.atlas(), lens.span(), lens.tiles());
    let in_view = tiles.grown(1).cells();
    let chunks = span.size().element_product() / Cell::default().tiles().len() as f32;
    let can_show_tiles = atlas.stage == Stage::Routes && chunks < MOST_COUNTRY_CHUNKS;

    let fade = f32::inverse_lerp(COUNTRY_FADE.0, COUNTRY_FADE.1, lens.zoom()).clamp(0.0, 1.0);
    levels.country = if can_show_tiles { fade } else { 0.0 };
    levels.street = can_show_tiles && lens.zoom() >= STREET_ZOOM && chunks < MOST_STREET_CHUNKS;
    levels.cells = in_view.intersection(atlas.cells());
    levels.near = tiles.grown(LOOK_AHEAD).cells().intersection(atlas.cells());

    let cells = if levels.country > 0.0 { in_view.grown(1).intersection(atlas.cells()) } else { default() };
    if std::mem::replace(&mut *last_wanted, cells) != cells {
        wanted.0 = cells.iter().collect();
        wanted.0.sort_by_cached_key(|cell| cell.centre().distance(lens.centre()) as u32);
    }
}

fn draw_until_loaded(
    index: Res<ChunkIndex>,
    new: Query<(), Changed<Loaded>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if index.is_behind() || !new.is_empty() {
        redraw.write(RequestRedraw);
    }
}

pub(super) fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
