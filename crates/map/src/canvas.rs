//! A band of a picture while it is being painted.

use crate::{Window, colours::Rgb, prelude::*};

pub(crate) struct Canvas {
    window: Window,
    first_row: usize,
    rows: usize,
    pub(crate) pixels: Vec<Pixel>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Pixel {
    pub(crate) colour: Rgb,
    /// The light on the relief, which is applied once the woods are in.
    pub(crate) light: f32,
    /// In pixels, and positive on land.
    pub(crate) shore: f32,
}

impl Pixel {
    #[inline]
    pub(crate) fn blend(&mut self, colour: Rgb, opacity: f32) {
        self.colour = self.colour.lerp(colour, opacity);
    }

    #[inline]
    pub(crate) fn dry(&self) -> f32 {
        coverage(self.shore)
    }
}

/// How much of a pixel is inside an edge, when its centre is this many pixels inside.
#[inline]
pub(crate) fn coverage(inside: f32) -> f32 {
    (inside + 0.5).clamp(0.0, 1.0)
}

impl Canvas {
    pub(crate) fn new(window: Window, first_row: usize, rows: usize) -> Self {
        Self { window, first_row, rows, pixels: vec![Pixel::default(); window.width as usize * rows] }
    }

    pub(crate) fn scale(&self) -> f32 {
        self.window.tiles_per_pixel
    }

    /// The band's north-west and south-east corners in the world.
    pub(crate) fn corners(&self) -> (Vec2, Vec2) {
        let corner = |x: u32, y: usize| self.window.to_world(Vec2::new(x as f32, y as f32));
        (corner(0, self.first_row), corner(self.window.width, self.first_row + self.rows))
    }

    /// The tiles in the band, and within some pixels of it.
    pub(crate) fn tiles(&self, margin: f32) -> Area<Tile> {
        let ((min, max), margin) = (self.corners(), margin * self.scale());
        Area::spanning(Tile::containing(min - margin), Tile::containing(max + margin))
    }

    /// Points about `spacing` tiles apart, in the band and within some pixels of it, from north to south.
    /// Each has its own seed, and is the same from whichever band it is seen.
    pub(crate) fn strewn(
        &self,
        seed: Seed,
        spacing: f32,
        margin: f32,
    ) -> impl Iterator<Item = (Vec2, Seed)> + use<> {
        let ((min, max), margin) = (self.corners(), margin * self.scale());
        let (min, max) = (min - margin, max + margin);
        let plots =
            Area::spanning(Tile::containing(min / spacing - Vec2::X), Tile::containing(max / spacing));
        let points = plots.iter().map(move |plot| {
            let (seed, stagger) = (seed.at(plot), if plot.y % 2 == 0 { 0.0 } else { 0.5 });
            let jitter = 0.7 * Vec2::new(seed.unit(), seed.with(0).unit());
            ((plot.corner() + jitter + stagger * Vec2::X) * spacing, seed)
        });
        points.filter(move |(point, _)| point.cmpge(min).all() && point.cmplt(max).all())
    }

    /// How far east in the world each column's centre is.
    pub(crate) fn columns(&self) -> impl Iterator<Item = f32> {
        (0..self.window.width).map(|x| self.window.to_world(Vec2::splat(x as f32 + 0.5)).x)
    }

    /// Each row, with how far south in the world its centre is.
    pub(crate) fn rows(&mut self) -> impl Iterator<Item = (f32, &mut [Pixel])> {
        let window = self.window;
        let south = (self.first_row..).map(move |y| window.to_world(Vec2::splat(y as f32 + 0.5)).y);
        south.zip(self.pixels.chunks_mut(window.width.max(1) as usize))
    }

    /// Visits each pixel whose centre is in a rectangle of the world, with its index and that centre.
    #[inline]
    pub(crate) fn visit(&mut self, min: Vec2, max: Vec2, mut visit: impl FnMut(usize, Vec2, &mut Pixel)) {
        let (first, end) = (self.window.to_pixels(min) + 0.5, self.window.to_pixels(max) + 0.5);
        let width = self.window.width as usize;
        for y in (first.y as usize).max(self.first_row)..(end.y as usize).min(self.first_row + self.rows) {
            for x in first.x as usize..(end.x as usize).min(width) {
                let index = (y - self.first_row) * width + x;
                let point = self.window.to_world(Vec2::new(x as f32, y as f32) + 0.5);
                visit(index, point, &mut self.pixels[index]);
            }
        }
    }

    pub(crate) fn write(&self, bytes: &mut [u8]) {
        for (pixel, bytes) in self.pixels.iter().zip(bytes.chunks_exact_mut(4)) {
            let colour = pixel.colour + 0.5;
            bytes.copy_from_slice(&[colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]);
        }
    }
}
