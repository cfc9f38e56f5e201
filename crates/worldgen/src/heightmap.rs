//! Reads a picture as the heights of a world.

use std::{fs::File, io::BufReader, path::Path};

use burgage_atlas::{Base, Edits, Heightmap, WorldSettings};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, imageops::FilterType};

use crate::prelude::*;

const MOST_BYTES: u64 = 100_000_000;
const MOST_PIXELS: u64 = 40_000_000;
/// A picture is kept at the size of the map, so that the world's file stays small, or at this if that is more.
const LEAST_KEPT_SIDE: u32 = 384;
/// The least difference between the darkest and the lightest pixel, of 65,535.
const LEAST_CONTRAST: u16 = 64;
/// An outline has this share of its pixels close to the darkest or the lightest, and some of each.
const OUTLINE_SHARE: f32 = 0.9;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a PNG or JPEG picture")]
    Foreign,
    #[error("the picture is damaged: {0}")]
    Damaged(ImageError),
    #[error("it is too large: a picture may have {} million pixels and {} MB", MOST_PIXELS / 1_000_000, MOST_BYTES / 1_000_000)]
    TooLarge,
    #[error("the picture is all one shade, so it shows no land: lighter is higher")]
    Flat,
}

impl From<ImageError> for PictureError {
    fn from(cause: ImageError) -> Self {
        match cause {
            ImageError::Unsupported(_) => Self::Foreign,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other),
        }
    }
}

/// The settings with a picture as their land, in its shape and with its usual sea. Earlier edits are dropped.
pub fn with_picture(settings: &WorldSettings, path: &Path) -> Result<WorldSettings, PictureError> {
    let picture = decode(path)?;
    let longest = settings.width.max(settings.height) as f32 / picture.width().max(picture.height()) as f32;
    let side = |pixels: u32| ((pixels as f32 * longest).round() as u32).max(*WorldSettings::SIZE.start());
    let (width, height) = (side(picture.width()), side(picture.height()));
    let heightmap = heightmap(&picture, width.max(height).max(LEAST_KEPT_SIDE))?;
    let sea_percent = heightmap.own_sea.unwrap_or(WorldSettings::new("").sea_percent);
    let edits = Edits { base: Base::Picture(Arc::new(heightmap)), ..Default::default() };
    Ok(WorldSettings { width, height, sea_percent, edits, ..settings.clone() })
}

fn decode(path: &Path) -> Result<DynamicImage, PictureError> {
    let about = std::fs::metadata(path)?;
    if !about.is_file() {
        return Err(PictureError::Foreign);
    }
    if about.len() > MOST_BYTES {
        return Err(PictureError::TooLarge);
    }
    let mut reader = ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
    reader.limits(Limits::default());
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(PictureError::TooLarge);
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn heightmap(picture: &DynamicImage, longest: u32) -> Result<Heightmap, PictureError> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side.clamp(2, longest));
    let small = match picture.width().min(picture.height()) {
        0..2 => picture.resize_exact(width, height, FilterType::Nearest),
        _ if (width, height) == (picture.width(), picture.height()) => picture.clone(),
        _ => picture.thumbnail_exact(width, height),
    };
    // Whatever is transparent lies lowest, so a shape of any colour on nothing is land.
    let shade =
        |[grey, alpha]: [u16; 2]| ((u32::from(grey) * 3 / 4 + 0x4000) * u32::from(alpha) / 0xffff) as u16;
    let shades: Vec<u16> = small.to_luma_alpha16().pixels().map(|pixel| shade(pixel.0)).collect();
    let (darkest, lightest) =
        shades.iter().fold((u16::MAX, 0), |(least, most), &it| (least.min(it), most.max(it)));
    if lightest - darkest < LEAST_CONTRAST {
        return Err(PictureError::Flat);
    }
    let heights: Vec<u16> = shades
        .iter()
        .map(|&it| (u32::from(it - darkest) * 0xffff / u32::from(lightest - darkest)) as u16)
        .collect();
    let share = |range: std::ops::RangeInclusive<u16>| {
        heights.iter().filter(|it| range.contains(it)).count() as f32 / heights.len() as f32
    };
    let (black, white) = (share(0..=0x2400), share(0xdc00..=0xffff));
    let is_outline = black + white >= OUTLINE_SHARE && black.min(white) > 1.0 - black - white;
    let sea = WorldSettings::SEA_PERCENT;
    let own_sea =
        is_outline.then(|| ((100.0 * share(0..=0x7fff)).round() as u32).clamp(*sea.start(), *sea.end()));
    Ok(Heightmap {
        heights: Grid::from_values(Area::new(Cell::default(), width as i32, height as i32), heights),
        own_sea,
    })
}
