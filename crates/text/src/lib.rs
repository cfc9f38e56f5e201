//! English words, numbers and templates. Every crate that makes a sentence uses these.

mod english;
mod numbers;
mod spoken;
mod template;

pub use english::{capitalised, counted, is_plural, listed, plural, tally, tidied, titled, with_article};
pub use numbers::{number, percent, rate, round_number, signed};
pub use spoken::{coin, fraction, in_the_hundred, rough_coin, share_of_people, so_many, spelt};
pub use template::{Filler, Inflection, Piece, Template, fill_blanks};
