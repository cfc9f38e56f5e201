//! Turns the template of a line into English, for one speaker and one fact.

use burgage_content::schema::{Clause, Line};
use burgage_text::{Filler, Piece, tidied};

use super::{
    fact::Fact,
    speaker::Voice,
    wear::{LineKey, Wear},
};
use crate::prelude::*;

/// A line that was written for somebody like the speaker is this many times as likely as one for anybody.
const IN_CHARACTER: f32 = 3.0;
/// The weight of a list of lines that have all been said lately.
const STALE: f32 = 0.002;

/// Draws that are made one after another from one seed.
pub(super) struct Dice {
    seed: Seed,
    /// The lines that they have been used to say.
    pub(super) said: Vec<LineKey>,
}

impl Dice {
    pub(super) fn new(seed: Seed) -> Self {
        Self { seed, said: Vec::new() }
    }

    pub(super) fn roll(&mut self) -> Seed {
        self.seed = self.seed.with(0);
        self.seed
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

/// One speaker talking of one fact.
#[derive(Clone, Copy)]
pub(super) struct Mouth<'a> {
    pub(super) content: &'a Content,
    pub(super) fact: &'a Fact,
    pub(super) voice: &'a Voice,
    pub(super) wear: &'a Wear,
}

impl<'a> Mouth<'a> {
    fn slot(self, name: &str) -> Option<&'a str> {
        self.fact.slot(name).or_else(|| self.voice.slot(name))
    }

    fn is_of_speaker(self, name: &str) -> bool {
        self.voice.has(name, self.fact, self.content)
    }

    pub(super) fn meets(self, clauses: &[Clause]) -> bool {
        let is_true = |name: &str| self.fact.has(name) || self.is_of_speaker(name);
        clauses.iter().all(|clause| clause.holds == is_true(&clause.name))
    }

    /// How well a line suits, or 0 if it would be untrue or cannot be filled in.
    pub(super) fn fitness(self, line: &Line) -> f32 {
        let can_say = |piece: &Piece| match piece {
            Piece::Slot(name, _) => self.slot(name).is_some(),
            Piece::Phrase(id) => self.ways(id).iter().any(|way| self.fitness(way) > 0.0),
            Piece::Text(_) | Piece::OneOf(_) => true,
        };
        if !self.meets(&line.clauses) || !line.template.all_pieces().all(can_say) {
            0.0
        } else if line.clauses.iter().any(|clause| self.is_of_speaker(&clause.name)) {
            IN_CHARACTER
        } else {
            1.0
        }
    }

    /// Its fitness, or far less if it has been said lately.
    pub(super) fn appeal(self, line: &Line) -> f32 {
        match (self.fitness(line), &line.template.0[..]) {
            (0.0, _) => 0.0,
            (fitness, [Piece::Phrase(id)]) => fitness * self.best(self.ways(id)),
            (fitness, _) => fitness * self.wear.freshness(line),
        }
    }

    /// 1 if one of some lines can be said and is fresh.
    pub(super) fn best(self, lines: &[Line]) -> f32 {
        lines.iter().map(|line| self.appeal(line)).find(|&appeal| appeal >= 1.0).map_or(STALE, |_| 1.0)
    }

    fn ways(self, phrase: &str) -> &'a [Line] {
        self.content.phrases.find(phrase).map_or(&[], |id| &self.content.phrases[id].ways)
    }

    pub(super) fn choose(self, lines: &'a [Line], dice: &mut Dice) -> Option<&'a Line> {
        dice.pick(lines.iter().map(|line| (line, self.appeal(line))))
    }

    /// The first of some lines that can be said.
    pub(super) fn first(self, lines: &'a [Line]) -> Option<&'a Line> {
        lines.iter().find(|line| self.fitness(line) > 0.0)
    }

    pub(super) fn say(self, line: &Line, dice: &mut Dice) -> String {
        dice.said.push(LineKey::of(line));
        tidied(&line.template.fill(&mut Saying { mouth: self, dice }))
    }
}

/// A speaker partway through a line.
struct Saying<'a> {
    mouth: Mouth<'a>,
    dice: &'a mut Dice,
}

impl Filler for Saying<'_> {
    fn slot(&mut self, name: &str) -> String {
        self.mouth.slot(name).unwrap_or_default().to_owned()
    }

    fn phrase(&mut self, id: &str) -> String {
        let way = self.mouth.choose(self.mouth.ways(id), self.dice);
        self.dice.said.extend(way.map(LineKey::of));
        way.map(|way| way.template.fill(self)).unwrap_or_default()
    }

    fn choose(&mut self, count: usize) -> usize {
        self.dice.roll().below(count)
    }
}
