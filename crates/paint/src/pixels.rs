//! Small operations on colours and images.

use image::Rgba;

use crate::prelude::*;

pub(crate) type Rgb = [u8; 3];
pub(crate) type Pixel = Rgba<u8>;

pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const CLEAR: Pixel = Rgba([0; 4]);
const INK: Rgb = [0x2a, 0x22, 0x33];

pub(crate) fn opaque([red, green, blue]: Rgb) -> Pixel {
    Rgba([red, green, blue, 255])
}

pub(crate) fn rgb(Rgba([red, green, blue, _]): Pixel) -> Rgb {
    [red, green, blue]
}

pub(crate) fn faded(mut pixel: Pixel, opacity: f32) -> Pixel {
    pixel[3] = (f32::from(pixel[3]) * opacity) as u8;
    pixel
}

pub(crate) fn shadow(opacity: f32) -> Pixel {
    faded(opaque([0x1e, 0x22, 0x48]), opacity)
}

pub(crate) fn ink(opacity: f32) -> Pixel {
    faded(opaque(INK), opacity)
}

pub(crate) fn gleam(opacity: f32) -> Pixel {
    faded(opaque([0xff, 0xf6, 0xd0]), opacity)
}

#[inline]
pub(crate) fn product(a: u8, b: u8) -> u8 {
    ((u16::from(a) * (u16::from(b) + 1)) >> 8) as u8
}

#[inline]
pub(crate) fn tinted(Rgba([red, green, blue, alpha]): Pixel, tint: Rgb) -> Pixel {
    Rgba([product(red, tint[0]), product(green, tint[1]), product(blue, tint[2]), alpha])
}

/// A colour in more or less light than 1. Blue changes least, so shade leans blue and sun yellow.
#[inline]
pub(crate) fn lit([red, green, blue]: Rgb, light: f32) -> Rgb {
    let scale = |channel, response: f32| (f32::from(channel) * (1.0 + (light - 1.0) * response)) as u8;
    [scale(red, 1.0), scale(green, 1.04), scale(blue, 0.72)]
}

pub(crate) fn mixed(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|n| (f32::from(from[n]) * (1.0 - share) + f32::from(to[n]) * share) as u8)
}

pub(crate) fn in_light(pixel: Pixel, light: f32) -> Pixel {
    let [red, green, blue] = lit(rgb(pixel), light);
    Rgba([red, green, blue, pixel[3]])
}

pub(crate) fn outline_of(pixel: Pixel) -> Pixel {
    over(opaque(rgb(pixel)), ink(0.74))
}

pub(crate) fn over(below: Pixel, above: Pixel) -> Pixel {
    let (top, bottom) = (u32::from(above[3]) * 255, u32::from(below[3]) * u32::from(255 - above[3]));
    let mix = |n: usize| (u32::from(above[n]) * top + u32::from(below[n]) * bottom) / (top + bottom).max(1);
    Rgba([mix(0), mix(1), mix(2), (top + bottom) / 255].map(|channel| channel as u8))
}

/// The colour of a ramp, or the frame of an animation, that lies a share of the way from the first to the last.
#[inline]
pub(crate) fn at_share<T: Copy>(steps: &[T], share: f32) -> T {
    steps[((share * steps.len() as f32) as usize).min(steps.len() - 1)]
}

pub(crate) fn paint(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Pixel) -> RgbaImage {
    RgbaImage::from_fn(width as u32, height as u32, |x, y| pixel(x as i32, y as i32))
}

pub(crate) fn mean(image: &RgbaImage) -> Rgb {
    let sum = |n: usize| image.pixels().map(|pixel| u64::from(pixel[n]) * u64::from(pixel[3])).sum::<u64>();
    let weight = image.pixels().map(|pixel| u64::from(pixel[3])).sum::<u64>().max(1);
    [0, 1, 2].map(|n| (sum(n) / weight) as u8)
}

/// Signed coordinates, which may lie outside the image.
pub(crate) trait Sample {
    fn size(&self) -> (i32, i32);
    /// Clear beyond the edges.
    fn at(&self, x: i32, y: i32) -> Pixel;
    /// Repeated beyond the edges.
    fn tiled(&self, x: i32, y: i32) -> Pixel;
    fn dab(&mut self, x: i32, y: i32, pixel: Pixel);
    fn draw(&mut self, x: i32, y: i32, other: &RgbaImage);
}

impl Sample for RgbaImage {
    fn size(&self) -> (i32, i32) {
        (self.width() as i32, self.height() as i32)
    }

    fn at(&self, x: i32, y: i32) -> Pixel {
        self.get_pixel_checked(x as u32, y as u32).copied().unwrap_or(CLEAR)
    }

    fn tiled(&self, x: i32, y: i32) -> Pixel {
        let (width, height) = self.size();
        self.at(x.rem_euclid(width), y.rem_euclid(height))
    }

    fn dab(&mut self, x: i32, y: i32, pixel: Pixel) {
        if let Some(below) = self.get_pixel_mut_checked(x as u32, y as u32) {
            *below = over(*below, pixel);
        }
    }

    fn draw(&mut self, x: i32, y: i32, other: &RgbaImage) {
        for (dx, dy, &pixel) in other.enumerate_pixels() {
            self.dab(x + dx as i32, y + dy as i32, pixel);
        }
    }
}
