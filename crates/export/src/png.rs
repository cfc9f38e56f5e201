//! Encodes a picture.

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::prelude::*;

pub fn encode_png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive)
        .write_image(image, image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("a picture with any pixels can be encoded in memory");
    bytes
}
