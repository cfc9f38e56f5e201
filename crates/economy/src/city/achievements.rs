//! What a town has learnt, built for the ages and become known for.

use crate::prelude::*;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Achievements {
    /// In the order in which they came.
    pub inventions: Vec<Learnt>,
    /// Those that are finished, each with the turn.
    pub great_works: Vec<(Id<GreatWork>, u32)>,
    pub calling: Option<Id<Calling>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learnt {
    pub invention: Id<Invention>,
    pub turn: u32,
    /// The town that taught it. With none, it was thought of here.
    pub from: Option<CityId>,
}

impl Achievements {
    pub fn has_built(&self, work: Id<GreatWork>) -> bool {
        self.great_works.iter().any(|&(built, _)| built == work)
    }

    /// Takes up all that another town knows, as its settlers do.
    pub(crate) fn inherit(&mut self, parent: &Self, from: CityId, turn: u32) {
        for &Learnt { invention, .. } in &parent.inventions {
            if self.inventions.iter().all(|known| known.invention != invention) {
                self.inventions.push(Learnt { invention, turn, from: Some(from) });
            }
        }
    }
}
