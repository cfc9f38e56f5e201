//! Turns the template of a line into English, for one speaker and one fact.

use burgage_content::{
    Content,
    schema::{Clause, Inflection, Line, Piece},
};
use burgage_grid::Seed;

use super::{
    english::{is_plural, tidied, with_article},
    fact::Fact,
    speaker::Voice,
};
use crate::words::plural;

/// A line that was written for somebody like the speaker is this many times as likely as one for anybody.
const IN_CHARACTER: f32 = 3.0;

/// Draws that are made one after another from one seed.
pub(super) struct Dice(pub(super) Seed);

impl Dice {
    pub(super) fn roll(&mut self) -> Seed {
        self.0 = self.0.with(0);
        self.0
    }

    pub(super) fn pick<T>(&mut self, weighted: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
        let mut total = 0.0;
        let likely = weighted.into_iter().filter(|(_, weight)| *weight > 0.0);
        likely.fold(None, |kept, (item, weight)| {
            total += weight;
            if self.roll().unit() * total < weight { Some(item) } else { kept }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mouth<'a> {
    pub(super) content: &'a Content,
    pub(super) fact: &'a Fact,
    pub(super) voice: &'a Voice,
}

impl<'a> Mouth<'a> {
    fn slot(self, name: &str) -> Option<&'a str> {
        self.fact.slot(name).or_else(|| self.voice.slot(name))
    }

    fn is_of_speaker(self, name: &str) -> bool {
        self.voice.has(name, self.fact, self.content)
    }

    pub(super) fn meets(self, clauses: &[Clause]) -> bool {
        clauses
            .iter()
            .all(|Clause { name, holds }| *holds == (self.fact.has(name) || self.is_of_speaker(name)))
    }

    /// How well a line suits, or 0 if it would be untrue or cannot be filled in.
    pub(super) fn fitness(self, line: &Line) -> f32 {
        let can_say = |piece: &Piece| match piece {
            Piece::Slot(name, _) => self.slot(name).is_some(),
            Piece::Phrase(id) => self.ways(id).iter().any(|way| self.fitness(way) > 0.0),
            Piece::Text(_) | Piece::OneOf(_) => true,
        };
        if !self.meets(&line.clauses) || !line.all_pieces().all(can_say) {
            0.0
        } else if line.clauses.iter().any(|clause| self.is_of_speaker(&clause.name)) {
            IN_CHARACTER
        } else {
            1.0
        }
    }

    fn ways(self, phrase: &str) -> &'a [Line] {
        self.content.phrases.find(phrase).map_or(&[], |id| &self.content.phrases[id].ways)
    }

    pub(super) fn choose(self, lines: &'a [Line], dice: &mut Dice) -> Option<&'a Line> {
        dice.pick(lines.iter().map(|line| (line, self.fitness(line))))
    }

    /// The first of some lines that can be said.
    pub(super) fn first(self, lines: &'a [Line]) -> Option<&'a Line> {
        lines.iter().find(|line| self.fitness(line) > 0.0)
    }

    pub(super) fn say(self, line: &Line, dice: &mut Dice) -> String {
        tidied(&self.fill(&line.pieces, dice))
    }

    fn fill(self, pieces: &[Piece], dice: &mut Dice) -> String {
        let texts = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Slot(name, inflection) => inflect(self.slot(name).unwrap_or_default(), inflection),
            Piece::OneOf(ways) => self.fill(&ways[dice.roll().below(ways.len())], dice),
            Piece::Phrase(id) => {
                self.choose(self.ways(id), dice).map(|way| self.fill(&way.pieces, dice)).unwrap_or_default()
            }
        });
        texts.collect()
    }
}

fn inflect(text: &str, inflection: &Inflection) -> String {
    match inflection {
        Inflection::Plain => text.to_owned(),
        Inflection::WithArticle => with_article(text),
        Inflection::Plural => plural(text),
        Inflection::Agreeing(one, many) => if is_plural(text) { many } else { one }.clone(),
    }
}
