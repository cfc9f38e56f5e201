//! Who belongs to a household on a given day.
//!
//! A household renews itself once in a generation: its heir becomes its head and marries, the old head and
//! spouse become its elders, the other children leave, and new ones are born.

use burgage_history::{DAYS_PER_YEAR, Sex};
use burgage_layout::LotId;

use crate::prelude::*;

const GENERATION: u64 = 25 * DAYS_PER_YEAR as u64;
/// The most people in one household, and the slots that it has.
pub(super) const SIZE: u16 = 8;
/// The slot of each heir in turn, and of those whom they marry.
const HEIRS: u16 = 0;
const SPOUSES: u16 = 1;
/// How far the order in which a household fills may stray from the usual one.
const VARIETY: f32 = 3.5;

/// Each place in a household: its slot, the generations that it is younger than the elders, and how
/// late it is filled.
const PLACES: [(Standing, u16, u16, f32); 10] = [
    (Standing::Head, HEIRS, 1, -VARIETY),
    (Standing::Spouse, SPOUSES, 1, -0.5),
    (Standing::Elder, HEIRS, 0, 2.5),
    (Standing::Elder, SPOUSES, 0, 3.0),
    (Standing::Child, HEIRS, 2, 0.5),
    (Standing::Child, 2, 2, 1.5),
    (Standing::Child, 3, 2, 3.0),
    (Standing::Child, 4, 2, 4.5),
    (Standing::Lodger, 5, 1, 3.5),
    (Standing::Lodger, 6, 1, 5.0),
];

/// A home is known by its lot, so that a family stays when its house is rebuilt.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId {
    pub city: CityId,
    pub lot: LotId,
    pub slot: u16,
    pub generation: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Head,
    Spouse,
    Elder,
    Child,
    Lodger,
}

/// What one person is to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Spouse,
    Parent,
    Child,
    Sibling,
    /// A grandparent, a grandchild or an in-law.
    Kin,
    Housemate,
    Workmate,
    Neighbour,
    Stranger,
}

impl Tie {
    pub fn word(self, sex: Sex) -> &'static str {
        let [female, male] = match self {
            Self::Spouse => ["wife", "husband"],
            Self::Parent => ["mother", "father"],
            Self::Child => ["daughter", "son"],
            Self::Sibling => ["sister", "brother"],
            Self::Kin => ["kinswoman", "kinsman"],
            Self::Housemate => ["housemate"; 2],
            Self::Workmate => ["workmate"; 2],
            Self::Neighbour => ["neighbour"; 2],
            Self::Stranger => ["stranger"; 2],
        };
        if sex == Sex::Female { female } else { male }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Household {
    city: CityId,
    lot: LotId,
    first_slot: u16,
    pub(super) seed: Seed,
}

impl Household {
    /// A lot may have any number of households.
    pub(super) fn new(city: CityId, city_seed: Seed, lot: LotId, number: u16) -> Self {
        let seed = city_seed.branch("folk").with(lot.0.into()).with(number.into());
        Self { city, lot, first_slot: number * SIZE, seed }
    }

    pub(super) fn of(id: PersonId, city_seed: Seed) -> Self {
        Self::new(id.city, city_seed, id.lot, id.slot / SIZE)
    }

    pub(super) fn seed_of(self, id: PersonId) -> Seed {
        self.seed.with(id.slot.into()).with(id.generation.into())
    }

    /// The elders' generation, and the days since it became so.
    fn era(self, turn: u32) -> (u16, u32) {
        let days = u64::from(turn) + self.seed.bits() % GENERATION;
        ((days / GENERATION % u64::from(u16::MAX - 2)) as u16, (days % GENERATION) as u32)
    }

    fn id(self, slot: u16, generation: u16) -> PersonId {
        PersonId { city: self.city, lot: self.lot, slot: self.first_slot + slot, generation }
    }

    /// In the order in which they take up its beds.
    pub(super) fn members(self, turn: u32) -> [PersonId; SIZE as usize] {
        let (elders, _) = self.era(turn);
        let mut places = PLACES.map(|(_, slot, younger, lateness)| {
            let id = self.id(slot, elders + younger);
            (lateness + VARIETY * self.seed_of(id).unit(), id)
        });
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        std::array::from_fn(|index| places[index].1)
    }

    /// `None` for somebody who is not yet born, has died or has left.
    pub(super) fn standing(self, id: PersonId, turn: u32) -> Option<Standing> {
        let (elders, _) = self.era(turn);
        PLACES.iter().find(|&&(_, slot, younger, _)| self.id(slot, elders + younger) == id).map(|it| it.0)
    }

    /// In years.
    pub(super) fn age(self, id: PersonId, turn: u32) -> u32 {
        let (elders, days) = self.era(turn);
        let older = u32::from((elders + 2).saturating_sub(id.generation).min(2));
        // Each child has years of its own to be born in, so that few are twins.
        let years = match id.slot % SIZE {
            slot @ 2..=4 => [5.0, 0.0, 6.5][usize::from(slot - 2)] + self.seed_of(id).with(0).unit(),
            _ => 1.5 + 3.0 * self.seed_of(id).with(0).unit(),
        };
        (older * GENERATION as u32 + days + (years * DAYS_PER_YEAR as f32) as u32) / DAYS_PER_YEAR
    }

    pub(super) fn sex(self, id: PersonId) -> Sex {
        let is_spouse = id.slot % SIZE == SPOUSES;
        let by = if is_spouse { self.id(HEIRS, id.generation) } else { id };
        if (self.seed_of(by).with(1).unit() < 0.5) == is_spouse { Sex::Female } else { Sex::Male }
    }

    /// Whom the head or an elder is, or was, married to.
    pub(super) fn spouse_of(self, id: PersonId, turn: u32) -> Option<PersonId> {
        let other = if id.slot % SIZE == SPOUSES { HEIRS } else { SPOUSES };
        matches!(self.standing(id, turn)?, Standing::Head | Standing::Spouse | Standing::Elder)
            .then(|| self.id(other, id.generation))
    }

    /// Those of one generation who are named before somebody, and whose names they must not have.
    pub(super) fn named_before(self, id: PersonId) -> impl Iterator<Item = PersonId> {
        (0..id.slot % SIZE).map(move |slot| self.id(slot, id.generation))
    }

    /// What the second is to the first, if they are of this one family.
    pub(super) fn kinship(self, [a, b]: [PersonId; 2], turn: u32) -> Option<Tie> {
        use Standing::*;
        Some(match (self.standing(a, turn)?, self.standing(b, turn)?) {
            (Lodger, _) | (_, Lodger) => return None,
            (Head, Spouse) | (Spouse, Head) | (Elder, Elder) => Tie::Spouse,
            (Head, Elder) | (Child, Head | Spouse) => Tie::Parent,
            (Elder, Head) | (Head | Spouse, Child) => Tie::Child,
            (Child, Child) => Tie::Sibling,
            _ => Tie::Kin,
        })
    }
}
