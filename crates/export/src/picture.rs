//! Pictures of the world and of its tiles, and how large they may be.

use std::ops::RangeInclusive;

use burgage_atlas::Headcounts;
use burgage_grid::CHUNK_SIZE;
use burgage_map::{MapSources, Wash, Window};
use burgage_sim::Cast;
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::{
    Error,
    prelude::*,
    tiles::{by_cell, chunk_on},
};

/// The pixels a cell that a picture of the world may have. A menu offers only `WORLD_SCALES`.
pub const WORLD_SCALE_RANGE: RangeInclusive<u32> = 1..=32;
pub(crate) const WORLD_SCALES: &[u32] = &[1, 2, 4, 8, 16, 32];
pub(crate) const TILE_SCALES: &[u32] = &[2, 4, 8, 16, 32, 64];
const MOST_PIXELS: u64 = 100_000_000;
/// The longer sides, in pixels, that the default scales stay within.
const WORLD_SIDE: u32 = 2048;
const TILES_SIDE: u32 = 8192;

pub(crate) struct Painter {
    pub(crate) art: Art,
    pub(crate) view: View,
    pub(crate) floor: Floor,
}

impl Painter {
    pub(crate) fn paint(&self, sources: &Sources, area: Area<Tile>, scale: u32) -> RgbaImage {
        let mut image = RgbaImage::new(area.width as u32 * scale, area.height as u32 * scale);
        self.repaint(&mut image, sources, area, |_| true);
        image
    }

    pub(crate) fn repaint(
        &self,
        image: &mut RgbaImage,
        sources: &Sources,
        area: Area<Tile>,
        is_stale: impl Fn(Cell) -> bool + Sync,
    ) {
        let scale = image.width() / area.width as u32;
        for (cell, picture) in by_cell(area, |cell| is_stale(cell).then(|| self.cell(sources, cell, scale))) {
            let corner = cell.tiles().min;
            let [x, y] =
                [corner.x - area.min.x, corner.y - area.min.y].map(|at| i64::from(at) * i64::from(scale));
            picture.inspect(|picture| imageops::replace(image, picture, x, y));
        }
    }

    pub(crate) fn shows_insides(&self) -> bool {
        self.view.roofs != Roofs::On || self.floor != Floor::GROUND
    }

    pub(crate) fn chunk(&self, sources: &Sources, cell: Cell) -> Chunk {
        chunk_on(sources, cell, self.shows_insides().then_some(self.floor))
    }

    fn cell(&self, sources: &Sources, cell: Cell, scale: u32) -> RgbaImage {
        let drawn = scale.min(PIECE_PIXELS);
        let chunk = self.chunk(sources, cell);
        let picture = match self.shows_insides() {
            true => burgage_paint::furnished(&self.art, sources, &chunk, &self.view, drawn),
            false => burgage_paint::picture(&self.art, &sources.content, &chunk, &self.view, drawn),
        };
        let (side, zoom) = (CHUNK_SIZE as u32 * scale, scale / drawn);
        if zoom == 1 { picture } else { RgbaImage::from_fn(side, side, |x, y| picture[(x / zoom, y / zoom)]) }
    }
}

/// The whole world, with its names.
pub(crate) fn world(world: &World, scale: Option<u32>) -> Result<RgbaImage, Error> {
    let sources = burgage_sim::sources(world);
    let atlas = sources.fields.atlas();
    let cells = atlas.cells();
    let longest = cells.width.max(cells.height) as u32;
    let scale = scale.unwrap_or((WORLD_SIDE / longest).clamp(1, *WORLD_SCALE_RANGE.end()));
    check_size(cells.width, cells.height, scale, MOST_PIXELS)?;
    let realms = world.cast().realms_on(world.clock().turn(), atlas.sites.len());
    Ok(political(
        &sources,
        Window::whole(atlas, longest * scale),
        &burgage_sim::headcounts(world),
        &realms,
        world.cast(),
        Wash::Soft,
    ))
}

/// The map with its names, and a tint for each realm. `realms` is by town.
pub(crate) fn political(
    sources: &Sources,
    window: Window,
    people: &Headcounts,
    realms: &[Option<RealmId>],
    cast: &Cast,
    wash: Wash,
) -> RgbaImage {
    let (fields, atlas) = (&sources.fields, sources.fields.atlas());
    let map_sources = MapSources { content: &sources.content, fields, towns: &sources.towns };
    let mut image = burgage_map::paint(&map_sources, window);
    if realms.iter().any(Option::is_some) {
        let lands =
            burgage_map::territories(atlas, atlas.city_ids().filter(|town| realms[town.index()].is_some()));
        let colour = |realm: RealmId| burgage_map::realm_colour(cast[realm].colour.into());
        let tint =
            burgage_map::paint_regions(fields, window, wash, |cell| realms[lands[cell]?.index()], colour);
        imageops::overlay(&mut image, &tint, 0, 0);
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    burgage_map::add_labels(&mut image, &map_sources, window, people);
    image
}

/// The scale asked for, or else the default. Fails if the picture would be too large.
pub(crate) fn tile_scale(area: Area<Tile>, asked: Option<u32>) -> Result<u32, Error> {
    let scale = asked.unwrap_or_else(|| scale_to_fit(area, TILES_SIDE));
    check_size(area.width, area.height, scale, MOST_PIXELS).map(|()| scale)
}

/// The largest scale, up to the art's own, that fits in `side` pixels, or the smallest if none fits.
pub(crate) fn scale_to_fit(area: Area<Tile>, side: u32) -> u32 {
    let most = (side / area.width.max(area.height) as u32).min(PIECE_PIXELS);
    TILE_SCALES.iter().copied().rfind(|&scale| scale <= most).unwrap_or(TILE_SCALES[0])
}

pub(crate) fn check_size(width: i32, height: i32, scale: u32, most_pixels: u64) -> Result<(), Error> {
    let [width, height] = [width, height].map(|side| side as u64 * u64::from(scale));
    if width * height <= most_pixels {
        return Ok(());
    }
    let limit = most_pixels / 1_000_000;
    Err(Error::Invalid(format!(
        "the picture would be {width} by {height} pixels, and the limit is {limit} million: choose a smaller scale"
    )))
}

pub fn encode_png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive)
        .write_image(image, image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("a picture with any pixels can be encoded in memory");
    bytes
}
