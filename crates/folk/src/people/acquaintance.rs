//! The people whom the player has met, who are the only ones that a save names.

use burgage_economy::{Coffers, edit};

use super::{Job, PersonId, Register, person::names};
use crate::prelude::*;

/// The days before a picked pocket has coin in it again.
const REFILLS: u32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acquaintance {
    pub(super) names: [Name; 2],
    /// As it was when they were last met.
    pub(super) job: Job,
    /// The turns on which they were last wronged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) robbed: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) struck: Option<u32>,
    /// The turns on which they last saw the character at a crime, and were last given a coin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witnessed: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obliged: Option<u32>,
}

impl Acquaintance {
    /// The last turn on which they had cause to think ill of the character.
    pub fn wronged(&self) -> Option<u32> {
        self.robbed.max(self.struck).max(self.witnessed)
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Acquaintances(
    #[serde(with = "burgage_grid::pairs")] pub(super) BTreeMap<PersonId, Acquaintance>,
);

/// Somebody as they are on being met.
pub(crate) struct Meeting(PersonId, Acquaintance);

impl<'a> Register<'a> {
    /// What somebody remembers of the character, if they have met.
    pub fn acquaintance(self, id: PersonId) -> Option<&'a Acquaintance> {
        self.met.0.get(&id)
    }

    pub(crate) fn meet(self, id: PersonId) -> Option<Meeting> {
        let (roll, view) = (self.roll_with(id)?, self.economy.city(id.city)?);
        let member = roll.get(id)?;
        let names = names(self, member, &view);
        Some(Meeting(
            id,
            Acquaintance {
                names,
                job: member.job,
                robbed: None,
                struck: None,
                witnessed: None,
                obliged: None,
            },
        ))
    }
}

impl Acquaintances {
    /// From now on they keep their name, their place on the roll and, while it lasts, their post.
    pub(crate) fn remember(&mut self, Meeting(id, now): Meeting) -> &mut Acquaintance {
        self.0.entry(id).and_modify(|known| known.job = now.job).or_insert(now)
    }
}

pub fn meet(world: &mut World, id: PersonId) -> Option<&mut Acquaintance> {
    let meeting = Register::of(world).meet(id)?;
    Some(world.resource_mut::<Acquaintances>().into_inner().remember(meeting))
}

/// The coin that somebody carries, which is part of their town's purse.
pub fn pocket(world: &World, id: PersonId) -> u64 {
    let carried = || {
        let (roll, view) = (Register::of(world).roll_with(id)?, world.city(id.city)?);
        let (member, turn) = (roll.get(id)?, world.clock().turn());
        let robbed = world.resource::<Acquaintances>().0.get(&id).and_then(|known| known.robbed);
        let home = member.home.and_then(|home| view.buildings.town.building(home));
        let means = match member.job {
            _ if robbed.is_some_and(|then| turn.saturating_sub(then) < REFILLS) => 0.0,
            Job::Child => 0.0,
            Job::Seeking => 0.3,
            Job::Post(_, 0) => 2.0,
            Job::Owner => 6.0,
            _ => 1.0,
        } * (1.0 + home.map_or(0.0, |home| f32::from(home.wealth)) / 2.0);
        let share = view.coffers.purse as f32 / roll.members.len() as f32;
        let usual = share * world.content().people.carried.get() * means;
        Some(((usual * (0.5 + member.seed.with(turn.into()).unit())).ceil() as u64).min(view.coffers.purse))
    };
    carried().unwrap_or(0)
}

/// Takes their coin out of the town's purse. The caller must put it somewhere that the ledger counts.
pub fn pick_pocket(world: &mut World, id: PersonId) -> u64 {
    let (coin, turn) = (pocket(world, id), world.clock().turn());
    if let Some(known) = (coin > 0).then(|| meet(world, id)).flatten() {
        known.robbed = Some(turn);
        edit::<Coffers>(world, id.city).purse -= coin;
    }
    coin
}
