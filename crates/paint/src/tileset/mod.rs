//! The art cut into pieces, and indexed by the content that it shows.

mod grounds;
mod looks;
mod materials;
mod things;

pub(crate) use grounds::{Coat, Grounds, Shore};
pub(crate) use looks::{Appearance, Fitting, Looks};
pub(crate) use materials::{Materials, Roof, Shelter, Slopes, Wall};
pub(crate) use things::{SolidSet, Things};

use burgage_content::schema::TownStyle;

use crate::source::schema::ByStyle;
use crate::{
    prelude::*,
    sheet::{Anchor, Piece, Stamp},
    source::schema::{Seasons, Weather},
    workshop::Workshop,
};

impl Workshop<'_> {
    fn stamp(&mut self, origin: &Origin, id: &str, anchor: Anchor) -> Stamp {
        let key = (id.to_owned(), anchor);
        if let Some(stamp) = self.stamped.get(&key) {
            return stamp.clone();
        }
        let drawing = self.sprite(origin, id);
        let stamp = self.cutter.stamp(&drawing, anchor);
        // A missing sprite is reported for each entry that names it.
        if self.library.find(id).is_some() {
            self.stamped.insert(key, stamp.clone());
        }
        stamp
    }

    fn styled<S, T>(
        &mut self,
        origin: &Origin,
        styles: &ByStyle<S>,
        mut make: impl FnMut(&mut Self, &S) -> T,
    ) -> Styled<T> {
        let own = |(id, entry): (&String, &S)| {
            Some((self.report(origin, self.content.styles.require(id))?, make(self, entry)))
        };
        Styled(styles.iter().filter_map(own).collect())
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

/// What some town styles have in place of the usual.
pub(crate) struct Styled<T>(Vec<(Id<TownStyle>, T)>);

impl<T> Default for Styled<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Styled<T> {
    pub(crate) fn of(&self, style: Option<Id<TownStyle>>) -> Option<&T> {
        self.0.iter().find(|own| Some(own.0) == style).map(|own| &own.1)
    }
}
