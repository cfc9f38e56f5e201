//! One true thing, in words that a line can use.

use burgage_economy::address;

use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Fact {
    pub subject: Subject,
    /// The town that it is true of.
    pub city: CityId,
    /// When it happened. A state of things has no date.
    pub turn: Option<u32>,
    pub at: Tile,
    pub good: Option<Id<Good>>,
    pub kind: Option<Id<BuildingKind>>,
    pub building: Option<BuildingId>,
    /// Multiplies the weight of its topics.
    pub(super) interest: f32,
    slots: Vec<(&'static str, String)>,
    marks: Vec<&'static str>,
}

impl Fact {
    pub fn new(subject: Subject, city: CityId, at: Tile) -> Self {
        let (turn, good, kind, building, slots, marks) = Default::default();
        Self { subject, city, turn, at, good, kind, building, interest: 1.0, slots, marks }
    }

    pub fn with(mut self, slot: &'static str, text: impl Into<String>) -> Self {
        debug_assert!(self.subject.slots().any(|known| known == slot), "{:?} has no {slot}", self.subject);
        self.slots.push((slot, text.into()));
        self
    }

    pub fn with_any(self, slot: &'static str, text: Option<impl Into<String>>) -> Self {
        match text {
            Some(text) => self.with(slot, text),
            None => self,
        }
    }

    pub fn marked(mut self, mark: &'static str, holds: bool) -> Self {
        debug_assert!(self.subject.marks().any(|known| known == mark), "{:?} has no {mark}", self.subject);
        self.marks.extend(holds.then_some(mark));
        self
    }

    pub(super) fn of_good(self, good: Id<Good>, content: &Content) -> Self {
        Self { good: Some(good), ..self }.with("good", content.goods[good].name.to_lowercase())
    }

    pub(super) fn of_kind(self, kind: Id<BuildingKind>, content: &Content) -> Self {
        Self { kind: Some(kind), ..self }.with("kind", content.buildings[kind].spoken())
    }

    /// Names what a kind of building chiefly makes, if it makes anything.
    pub(super) fn of_trade(self, kind: Id<BuildingKind>, content: &Content) -> Self {
        let products = content.buildings[kind].makes.iter().take(1);
        products.fold(self.of_kind(kind, content), |fact, &(good, _)| fact.of_good(good, content))
    }

    pub fn weighted(self, interest: f32) -> Self {
        Self { interest, ..self }
    }

    /// With blanks for what [`addressed`](Self::addressed) would find, which is too slow to do for every fact that is weighed.
    pub(super) fn as_if_addressed(&self) -> Option<Self> {
        let slots = self.subject.slots().filter(|slot| ["building", "street"].contains(slot));
        self.building.map(|_| slots.fold(self.clone(), |fact, slot| fact.with(slot, String::new())))
    }

    /// Adds the names of its building and street, which cost too much to find for a fact that goes untold.
    pub(super) fn addressed(mut self, world: &World) -> Self {
        let Some(address) = self.building.and_then(|building| address(world, self.city, building)) else {
            return self;
        };
        let names = [
            ("building", Some(address.title)),
            ("street", Some(address.street.meaning)),
            ("local", address.name.map(|name| name.text)),
        ];
        for (slot, text) in names {
            if self.subject.slots().any(|known| known == slot) {
                self = self.with_any(slot, text);
            }
        }
        self
    }

    pub fn slot(&self, name: &str) -> Option<&str> {
        self.slots.iter().find(|(slot, _)| *slot == name).map(|(_, text)| text.as_str())
    }

    /// Whether it has this mark, or something in this slot.
    pub fn has(&self, name: &str) -> bool {
        self.marks.contains(&name) || self.slot(name).is_some()
    }

    /// The same whenever this fact is told again.
    pub(super) fn key(&self) -> Seed {
        let names = ["good", "kind", "name", "lack"].map(|slot| self.slot(slot).unwrap_or_default());
        let key = names.into_iter().fold(Seed::from_text(&format!("{:?}", self.subject)), Seed::branch);
        key.at(self.at).with(self.turn.unwrap_or_default().into())
    }
}
