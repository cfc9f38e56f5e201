//! Encodes a picture.

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::prelude::*;

pub fn encode_png(image: &RgbaImage) -> Vec<u8> {
    encode(image, CompressionType::Level(3), FilterType::Adaptive)
}

/// A painted landscape hardly repeats itself, so searching it for repeats would take long and save little.
pub(crate) fn encode_relief(image: &RgbaImage) -> Vec<u8> {
    encode(image, CompressionType::Fast, FilterType::Paeth)
}

fn encode(image: &RgbaImage, compression: CompressionType, filter: FilterType) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, compression, filter)
        .write_image(image, image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("a picture with any pixels can be encoded in memory");
    bytes
}
