//! The art cut into pieces, and indexed by the content that it shows.

mod grounds;
mod looks;
mod materials;
mod things;

use burgage_content::{Content, Origin, Problem, Share, no_such};
use burgage_grid::Seed;

pub(crate) use grounds::{Coat, Grounds, Shore};
pub(crate) use looks::{Appearance, Fitting, Looks};
pub(crate) use materials::{GABLE_WIDTHS, Materials, Roof, Slopes, Wall};
pub(crate) use things::{SolidSet, Things};

use crate::{
    sheet::{Anchor, Cutter, Piece, Stamp},
    source::{
        self, Drawing, Library, Listed, Palette,
        schema::{Seasons, Weather},
    },
};

/// What is needed while the art is loaded. It notes each mistake and carries on.
pub(crate) struct Workshop<'a> {
    pub(crate) content: &'a Content,
    pub(crate) palette: Palette,
    pub(crate) library: Library,
    pub(crate) cutter: Cutter,
    pub(crate) problems: Vec<Problem>,
}

impl<'a> Workshop<'a> {
    pub(crate) fn open(content: &'a Content) -> Self {
        let files = content.files();
        let mut problems = source::strays(files).collect();
        let palette = Palette::new(&source::read(files, &mut problems));
        let library = Library::read(files, &palette, &mut problems);
        Self { content, palette, library, cutter: Cutter::new(), problems }
    }

    pub(crate) fn list<T: Listed>(&mut self) -> Vec<(Origin, T)> {
        source::read(self.content.files(), &mut self.problems)
    }

    pub(crate) fn sprite(&mut self, origin: &Origin, id: &str) -> Drawing {
        self.library.require(origin, id, &mut self.problems)
    }

    /// A sprite that the game itself asks for, rather than an art file.
    pub(crate) fn fixture(&mut self, id: &str) -> Drawing {
        self.sprite(&Origin::whole("art/sprites"), id)
    }

    fn stamp(&mut self, origin: &Origin, id: &str, anchor: Anchor) -> Stamp {
        let drawing = self.sprite(origin, id);
        self.cutter.stamp(&drawing, anchor)
    }

    fn stamps(&mut self, origin: &Origin, ids: &[String], anchor: Anchor) -> Vec<Stamp> {
        ids.iter().map(|id| self.stamp(origin, id, anchor)).collect()
    }

    fn strewn(&mut self, origin: &Origin, sprites: &[(String, Share)]) -> Strewn {
        Strewn(
            sprites.iter().map(|(id, share)| (self.stamp(origin, id, Anchor::PIECE), share.get())).collect(),
        )
    }

    fn cut(&mut self, image: &image::RgbaImage) -> Piece {
        self.cutter.piece(image)
    }

    /// Where an id comes among the known ones.
    pub(crate) fn index_of(&mut self, origin: &Origin, noun: &str, id: &str, known: &[String]) -> usize {
        known.iter().position(|known| known == id).unwrap_or_else(|| {
            self.problems.push(origin.problem(no_such(noun, id, known.iter().map(String::as_str))));
            0
        })
    }

    pub(crate) fn insist(&mut self, holds: bool, origin: &Origin, message: &str) {
        if !holds {
            self.problems.push(origin.problem(message));
        }
    }

    pub(crate) fn report<T>(&mut self, origin: &Origin, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.problems.push(origin.problem(message))).ok()
    }
}

pub(crate) fn ids<T: Listed>(list: &[(Origin, T)]) -> Vec<String> {
    list.iter().map(|(_, entry)| entry.id().to_owned()).collect()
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

/// Choices for each kind of weather.
#[derive(Clone)]
pub(crate) struct Yearly<T>([Vec<T>; 5]);

impl<T: Clone> Yearly<T> {
    fn always(choices: Vec<T>) -> Self {
        Self(std::array::from_fn(|_| choices.clone()))
    }

    /// Snow looks like winter unless it is given, and any other weather as usual.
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
