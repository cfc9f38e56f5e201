//! Composes a person from legs, a body, a head and clothes.

use crate::{
    pixels::{Pixel, Rgb, Sample, WHITE, in_light, tinted},
    prelude::*,
    source::{Drawing, Palette},
};

/// The size of a person, and how far down it the head, the body and the legs start.
const SIZE: (u32, u32) = (10, 17);
const HEAD: i32 = 1;
const BODY: i32 = 10;
const LEGS: i32 = 15;
/// The index of the side view, after the front and the back.
const PROFILE: usize = 2;
/// How far a head on a pillow is from the foot of its bed.
const PILLOW: i8 = -7;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gait {
    Standing,
    LeftStep,
    RightStep,
    Crouching,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pose {
    /// Seen from the front, the back or the side.
    Upright(usize, Gait),
    Lying,
    Abed,
}

impl Pose {
    pub(crate) const ALL: [Self; 14] = {
        let gaits = [Gait::Standing, Gait::LeftStep, Gait::RightStep, Gait::Crouching];
        let (mut all, mut n) = ([Self::Lying; 14], 0);
        while n < 12 {
            all[n] = Self::Upright(n / 4, gaits[n % 4]);
            n += 1;
        }
        all[13] = Self::Abed;
        all
    };
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Colouring {
    pub(crate) hair: Rgb,
    pub(crate) skin: Rgb,
    pub(crate) dress: Rgb,
}

/// The opaque pixels of a sprite, each with whether it is a grey to be tinted.
#[derive(Default)]
pub(crate) struct Garment {
    pixels: Vec<(i32, i32, Pixel, bool)>,
    /// The colour that tints its greys. With `None` that is the colour of the wearer's hair or dress.
    colour: Option<Rgb>,
}

impl Garment {
    pub(crate) fn new(image: &RgbaImage, palette: &Palette, colour: Option<Rgb>) -> Self {
        let shown = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
        let pixels = shown.map(|(x, y, &pixel)| (x as i32, y as i32, pixel, palette.is_tone(pixel)));
        Self { pixels: pixels.collect(), colour }
    }

    fn wear(&self, image: &mut RgbaImage, (left, top): (i32, i32), colour: Rgb, cast: Rgb) {
        for &(x, y, pixel, is_tone) in &self.pixels {
            let tint = if is_tone { self.colour.unwrap_or(colour) } else { cast };
            image.dab(left + x, top + y, tinted(pixel, tint));
        }
    }
}

#[derive(Default)]
pub(crate) struct Costume {
    /// Standing and stepping, from the front and then from the side.
    pub(crate) legs: [Garment; 4],
    /// From the skin outwards, each from the front, the back and the side.
    pub(crate) body: Vec<[Garment; 3]>,
    pub(crate) head: Vec<[Garment; 3]>,
    pub(crate) hat: Garment,
    pub(crate) is_small: bool,
}

impl Costume {
    pub(crate) fn draw(&self, colouring: Colouring, pose: Pose) -> Drawing {
        match pose {
            Pose::Upright(side, gait) => {
                let Drawing { image, foot } =
                    Drawing::from(self.upright(colouring, side, gait, false)).outlined().shadowed(4.5, 2.0);
                let image =
                    imageops::crop_imm(&image, 1, 2, image.width() - 2, image.height() - 3).to_image();
                Drawing { image, foot: (foot.0 - 1, foot.1 - 2) }
            }
            Pose::Lying => {
                Drawing::from(imageops::rotate270(&self.upright(colouring, 0, Gait::Standing, true)))
                    .outlined()
            }
            Pose::Abed => {
                let mut image = RgbaImage::new(SIZE.0, (BODY - HEAD) as u32);
                self.face(&mut image, (0, 0), colouring, 0, true);
                Drawing::from(image).outlined().shifted((0, PILLOW))
            }
        }
    }

    fn upright(&self, colouring: Colouring, side: usize, gait: Gait, is_asleep: bool) -> RgbaImage {
        let (mut image, is_profile) = (RgbaImage::new(SIZE.0, SIZE.1), side == PROFILE);
        let is_stepping = gait != Gait::Standing && (is_profile || gait != Gait::Crouching);
        let legs = &self.legs[2 * usize::from(is_profile) + usize::from(is_stepping)];
        legs.wear(&mut image, (0, LEGS), colouring.dress, WHITE);
        if gait == Gait::RightStep {
            imageops::flip_horizontal_in_place(&mut image);
        }
        // A stride dips the body by a pixel, and a crouch sinks the head between the shoulders.
        let is_crouching = gait == Gait::Crouching;
        let dip = i32::from(is_crouching || (is_stepping && is_profile));
        let sunk = if is_crouching || self.is_small { 2 + i32::from(is_crouching && is_profile) } else { 0 };
        for layer in &self.body {
            layer[side].wear(&mut image, (0, BODY + dip), colouring.dress, colouring.skin);
        }
        let corner = (i32::from(is_crouching && is_profile), HEAD + dip + sunk);
        self.face(&mut image, corner, colouring, side, is_asleep);
        self.hat.wear(&mut image, corner, WHITE, WHITE);
        image
    }

    fn face(
        &self,
        image: &mut RgbaImage,
        corner: (i32, i32),
        colouring: Colouring,
        side: usize,
        is_asleep: bool,
    ) {
        for layer in &self.head {
            layer[side].wear(image, corner, colouring.hair, colouring.skin);
        }
        // Eyes are the only ink-coloured pixels of a head. When shut, they are a darker skin colour.
        let head = self.head.first().filter(|_| is_asleep).into_iter().flat_map(|layer| &layer[side].pixels);
        for &(x, y, ..) in head.filter(|(.., pixel, is_tone)| !is_tone && pixel[0] < u8::MAX / 4) {
            let (x, y) = (corner.0 + x, corner.1 + y);
            image.dab(x, y, in_light(image.at(x, y + 1), 0.72));
        }
    }
}
