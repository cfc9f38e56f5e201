//! The date, the dice and the history book, which every rule of this layer uses.

use bevy_ecs::{prelude::*, system::SystemParam};
use burgage_atlas::{Atlas, CityId};
use burgage_content::{
    Content,
    schema::{Leaning, RealmRules},
};
use burgage_economy::Today;
use burgage_grid::{Coord, Seed, Tile};
use burgage_history::{
    Affair, AffairKind as Kind, Cast, Category, DAYS_PER_YEAR, EventId, EventKind, History, Motive,
    NotableId, Office, Page, Term, Wording,
};
use burgage_language::{Name, Named};

use crate::character::lean;

/// In days. Everything but war is decided once in a month.
pub(crate) const MONTH: u32 = 30;

#[derive(SystemParam)]
pub(crate) struct Scribe<'w> {
    pub(crate) today: Today<'w>,
    pub(crate) history: ResMut<'w, History>,
    pub(crate) cast: ResMut<'w, Cast>,
}

impl Scribe<'_> {
    pub(crate) fn turn(&self) -> u32 {
        self.today.turn()
    }

    pub(crate) fn content(&self) -> &Content {
        self.today.content()
    }

    pub(crate) fn rules(&self) -> &RealmRules {
        &self.content().realms
    }

    pub(crate) fn atlas(&self) -> &Atlas {
        self.today.atlas()
    }

    pub(crate) fn wording(&self) -> Wording<'_> {
        Wording { content: self.content(), atlas: self.atlas(), cast: &self.cast }
    }

    /// Today's, for one purpose and one person, town or realm.
    pub(crate) fn seed(&self, purpose: &str, id: u32) -> Seed {
        self.atlas().seed.with(self.turn().into()).with(id.into()).branch(purpose)
    }

    pub(crate) fn happens(&self, purpose: &str, id: u32, chance: f32) -> bool {
        self.seed(purpose, id).unit() < chance
    }

    /// True in one month of the year, which differs from id to id.
    pub(crate) fn is_month_of(&self, id: u32) -> bool {
        (self.turn() / MONTH).wrapping_add(id).is_multiple_of(DAYS_PER_YEAR / MONTH)
    }

    pub(crate) fn years_since(&self, turn: u32) -> u32 {
        self.turn().saturating_sub(turn) / DAYS_PER_YEAR
    }

    pub(crate) fn lean(&self, person: NotableId, leaning: Leaning) -> f32 {
        lean(&self.cast[person], leaning, self.content())
    }

    pub(crate) fn age(&self, person: NotableId) -> u32 {
        self.cast[person].age(self.turn())
    }

    /// In cells, as the crow flies.
    pub(crate) fn distance(&self, a: CityId, b: CityId) -> f32 {
        self.atlas().site(a).cell.distance(self.atlas().site(b).cell)
    }

    /// A name in a town's language.
    pub(crate) fn coin_name(&self, town: CityId, what: Named, seed: Seed) -> Name {
        let culture = &self.atlas().cultures[self.atlas().site(town).culture.index()];
        culture.language.name(self.content(), what, &[], seed)
    }

    pub(crate) fn appoint(&mut self, person: NotableId, office: Office) {
        let from = self.turn();
        self.cast[person].terms.push(Term { office, from, to: None });
    }

    pub(crate) fn dismiss(&mut self, person: NotableId, office: Office) {
        let turn = self.turn();
        let terms = self.cast[person].terms.iter_mut().filter(|term| term.office == office);
        terms.for_each(|term| _ = term.to.get_or_insert(turn));
    }

    /// A town's latest event of some categories, from so many years back.
    pub(crate) fn latest(&self, town: CityId, categories: &[Category], years: u32) -> Option<EventId> {
        let mut recent = self.history.since(town, self.turn().saturating_sub(years * DAYS_PER_YEAR));
        recent.find(|event| categories.contains(&event.category())).map(|event| event.id)
    }

    pub(crate) fn write(&mut self, town: CityId, note: Note) -> EventId {
        let (turn, at) = (self.turn(), note.at.unwrap_or(self.atlas().site(town).centre));
        let cause = note.cause.filter(|&cause| self.history.get(cause).is_some());
        let event = self.history.record(turn, town, at, EventKind::Affair(note.affair));
        (event.names, event.cause) = (note.names, cause);
        event.id
    }
}

/// An affair that has yet to be written down. Its kind's sentences say which names it needs, and in what order.
#[must_use]
pub(crate) struct Note {
    affair: Affair,
    names: Vec<Page>,
    cause: Option<EventId>,
    at: Option<Tile>,
}

impl Note {
    pub(crate) fn of(kind: Kind) -> Self {
        let affair = Affair { kind, motive: None, figures: [0; 2], word: None };
        Self { affair, names: Vec::new(), cause: None, at: None }
    }

    pub(crate) fn naming<P: Into<Page>>(mut self, pages: impl IntoIterator<Item = P>) -> Self {
        self.names.extend(pages.into_iter().map(Into::into));
        self
    }

    pub(crate) fn because(mut self, motive: impl Into<Option<Motive>>) -> Self {
        self.affair.motive = motive.into();
        self
    }

    pub(crate) fn after(self, cause: impl Into<Option<EventId>>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    pub(crate) fn counting(mut self, first: u32, second: u32) -> Self {
        self.affair.figures = [first, second];
        self
    }

    pub(crate) fn with_word(mut self, word: impl Into<Option<String>>) -> Self {
        self.affair.word = word.into();
        self
    }

    pub(crate) fn at(self, at: Tile) -> Self {
        Self { at: Some(at), ..self }
    }
}
