//! Turns rows of palette keys into images, and finishes them with an outline and a shadow.

use std::collections::BTreeMap;

use super::schema::{Finish, Rows, Swatch};
use crate::{
    pixels::{CLEAR, Pixel, Sample, faded, opaque, outline_of, paint, shadow},
    prelude::*,
};

/// The most pixels across and down a sprite.
pub(super) const LARGEST: (u32, u32) = (128, 112);

pub(crate) struct Palette(BTreeMap<char, Pixel>);

impl Palette {
    pub(crate) fn new(swatches: &[(Origin, Swatch)]) -> Self {
        let colours = swatches.iter().map(|(_, swatch)| {
            (swatch.key, faded(opaque(swatch.colour.0), swatch.opacity.map_or(1.0, |share| share.get())))
        });
        Self(colours.chain([('.', CLEAR)]).collect())
    }

    pub(crate) fn colours(&self, keys: &str) -> Result<Vec<Pixel>, String> {
        let colour = |key| self.0.get(&key).copied().ok_or(format!("the palette has no key '{key}'"));
        keys.chars().map(colour).collect()
    }

    /// Whether a pixel is one of the greys, keyed by digits, that stand for a colour chosen later.
    pub(crate) fn is_tone(&self, pixel: Pixel) -> bool {
        self.0.range('0'..='9').any(|(_, &tone)| tone == pixel)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) image: RgbaImage,
    /// The point that stands on the ground, in pixels from the top left.
    pub(crate) foot: (i32, i32),
}

impl From<RgbaImage> for Drawing {
    fn from(image: RgbaImage) -> Self {
        let (width, height) = image.size();
        Self { image, foot: (width / 2, height) }
    }
}

impl Drawing {
    pub(super) fn from_rows(origin: &Origin, sprite: &Rows, palette: &Palette) -> Result<Self, Problem> {
        let mut rows = Vec::<Vec<Pixel>>::new();
        for (below, text) in sprite.rows.lines().map(str::trim).enumerate().filter(|row| !row.1.is_empty()) {
            let here = Origin { line: origin.line + below, ..origin.clone() };
            let row = palette.colours(text).map_err(|message| here.problem(message))?;
            if let Some(first) = rows.first().map(Vec::len).filter(|&first| first != row.len()) {
                return Err(here.problem(format!("this row is {} wide, and the first is {first}", row.len())));
            }
            rows.push(row);
        }
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        check_size(width as u32, height as u32).map_err(|message| origin.problem(message))?;
        let image = paint(width as i32, height as i32, |x, y| rows[y as usize][x as usize]);
        Ok(Self::from(image).finished(sprite.finish).shifted(sprite.shift))
    }

    /// Moves it right and down from where it would stand.
    pub(crate) fn shifted(self, (right, down): (i8, i8)) -> Self {
        Self { foot: (self.foot.0 - i32::from(right), self.foot.1 - i32::from(down)), ..self }
    }

    fn finished(self, finish: Finish) -> Self {
        match finish {
            Finish::Plain => self,
            Finish::Outlined => self.outlined(),
            Finish::Standing => {
                let radius = self.image.width() as f32 / 2.0;
                self.outlined().shadowed(radius + 0.5, 2.5)
            }
        }
    }

    pub(crate) fn padded(self, by: i32) -> Self {
        let (width, height) = self.image.size();
        let image = paint(width + 2 * by, height + 2 * by, |x, y| self.image.at(x - by, y - by));
        Self { image, foot: (self.foot.0 + by, self.foot.1 + by) }
    }

    pub(crate) fn outlined(self) -> Self {
        let Self { image, foot } = self.padded(1);
        let (width, height) = image.size();
        let outlined = paint(width, height, |x, y| {
            let around = [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| image.at(x + dx, y + dy));
            match around.iter().position(|pixel| pixel[3] == 255) {
                Some(0) | None => around[0],
                Some(side) => outline_of(around[side]),
            }
        });
        Self { image: outlined, foot }
    }

    /// Stands it on an oval of shadow with these radii, which falls a little to the right.
    pub(crate) fn shadowed(self, across: f32, down: f32) -> Self {
        let Self { image, foot } = self.padded(down.ceil() as i32);
        let (width, height) = image.size();
        let mut ground = paint(width, height, |x, y| {
            let dx = ((x - foot.0) as f32 + 0.5 - 0.7 * down) / across;
            let dy = ((y - foot.1) as f32 + 1.0) / down;
            if dx * dx + dy * dy < 1.0 { shadow(0.28) } else { CLEAR }
        });
        ground.draw(0, 0, &image);
        Self { image: ground, foot }
    }

    pub(crate) fn map(&self, change: impl Fn(Pixel) -> Pixel) -> Self {
        let (width, height) = self.image.size();
        Self { image: paint(width, height, |x, y| change(self.image.at(x, y))), foot: self.foot }
    }
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), String> {
    let (widest, tallest) = LARGEST;
    if (1..=widest).contains(&width) && (1..=tallest).contains(&height) {
        return Ok(());
    }
    Err(format!("this sprite is {width}×{height} pixels, and must be from 1×1 to {widest}×{tallest}"))
}
