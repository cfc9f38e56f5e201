//! The art cut into pieces, and indexed by the content that it shows.

mod grounds;
mod looks;
mod materials;
mod things;

pub(crate) use grounds::{Coat, Grounds, Shore};
pub(crate) use looks::{Appearance, Fitting, Looks};
pub(crate) use materials::{GABLE_WIDTHS, Materials, Roof, Slopes, Wall};
pub(crate) use things::{SolidSet, Things};

use crate::{
    prelude::*,
    sheet::{Anchor, Piece, Stamp},
    source::schema::{Seasons, Weather},
    workshop::Workshop,
};

impl Workshop<'_> {
    fn stamp(&mut self, origin: &Origin, id: &str, anchor: Anchor) -> Stamp {
        let drawing = self.sprite(origin, id);
        self.cutter.stamp(&drawing, anchor)
    }

    fn stamps(&mut self, origin: &Origin, ids: &[String], anchor: Anchor) -> Vec<Stamp> {
        ids.iter().map(|id| self.stamp(origin, id, anchor)).collect()
    }

    fn strewn(&mut self, origin: &Origin, sprites: &[(String, Share)]) -> Strewn {
        let stamps = sprites.iter().map(|(id, share)| (self.stamp(origin, id, Anchor::PIECE), share.get()));
        Strewn(stamps.collect())
    }

    /// Makes a piece from the top left of an image.
    fn cut(&mut self, image: &RgbaImage) -> Piece {
        self.cutter.piece_at(image, 0, 0)
    }
}

pub(crate) fn pick<T>(choices: &[T], seed: Seed) -> Option<&T> {
    choices.get(seed.below(choices.len().max(1)))
}

/// Stamps, each with the share of places that it is found in.
#[derive(Default)]
pub(crate) struct Strewn(Vec<(Stamp, f32)>);

impl Strewn {
    pub(crate) fn at(&self, place: Seed) -> Option<&Stamp> {
        (0..).zip(&self.0).find(|(n, (_, share))| place.with(*n).unit() < *share).map(|(_, (stamp, _))| stamp)
    }
}

/// What there is to choose from in each [`Weather`].
#[derive(Clone, Default)]
pub(crate) struct Yearly<T>([Vec<T>; 5]);

impl<T: Clone> Yearly<T> {
    fn always(choices: Vec<T>) -> Self {
        Self(std::array::from_fn(|_| choices.clone()))
    }

    /// A weather that `seasons` leaves out gets the `usual` choices, except that snow gets those of winter.
    fn new<S>(usual: Vec<T>, seasons: &Seasons<S>, mut convert: impl FnMut(&S) -> T) -> Self {
        let mut year = Self::always(usual);
        for (&weather, choices) in seasons.iter().filter(|(_, choices)| !choices.is_empty()) {
            year.0[weather as usize] = choices.iter().map(&mut convert).collect();
            if weather == Weather::Winter {
                year.0[Weather::Snow as usize] = year.0[weather as usize].clone();
            }
        }
        year
    }

    #[inline]
    pub(crate) fn during(&self, weather: Weather) -> &[T] {
        &self.0[weather as usize]
    }
}
