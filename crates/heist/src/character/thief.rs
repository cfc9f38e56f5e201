//! How the character is carrying themselves, and what they are known for.

use std::collections::BTreeMap;

use super::{Character, position};
use crate::prelude::*;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Thief {
    pub(crate) is_sneaking: bool,
    /// Each holds only while the character is still there.
    pub(crate) hiding: Option<Spot>,
    pub(crate) peeking: Option<Peek>,
    /// The work done on locks that have not yet given.
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) picked: BTreeMap<Spot, u16>,
    /// Until when each town knows their face.
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) wanted: BTreeMap<CityId, Clock>,
    pub(crate) arrests: u16,
    pub(crate) arrest: Option<Arrest>,
    /// A town that has seen them at a crime, and will put a price on them if they get away.
    pub(crate) sought_in: Option<CityId>,
    pub(crate) bounties: Vec<Bounty>,
    /// The town that they are in, if word of a bounty has reached it, and the sum.
    pub(crate) posted: Option<(CityId, u64)>,
    /// The turn until which each town that has arrested them remembers it.
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) known: BTreeMap<CityId, u32>,
    /// Nobody is put back in a cell that they have just broken out of.
    pub(crate) has_broken_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bounty {
    pub(crate) city: CityId,
    /// The turn on which it was last raised.
    pub(crate) turn: u32,
    pub(crate) coin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Peek {
    pub(crate) from: Spot,
    pub(crate) eye: Spot,
}

impl Thief {
    pub(crate) fn is_hidden_at(&self, at: Spot) -> bool {
        self.hiding == Some(at)
    }

    /// A second place that the character sees from.
    pub(crate) fn peek_from(&self, at: Spot) -> Option<Spot> {
        self.peeking.filter(|peek| peek.from == at).map(|peek| peek.eye)
    }

    pub(crate) fn pose(&self, at: Spot) -> Pose {
        match (self.is_hidden_at(at), self.is_sneaking) {
            (true, _) => Pose::Hidden,
            (false, true) => Pose::Crouching,
            (false, false) => Pose::Standing,
        }
    }

    /// Whether somebody there has lately seen the character at a crime.
    pub(crate) fn is_wanted(&self, city: CityId, now: Clock) -> bool {
        self.wanted.get(&city).is_some_and(|&until| until > now)
    }

    /// Whether a town is looking out for them, for a crime there or for a bounty.
    pub(crate) fn is_sought(&self, city: CityId, now: Clock) -> bool {
        self.is_wanted(city, now) || self.posted.is_some_and(|(posted, _)| posted == city)
    }

    /// A town learns the character's face.
    pub(crate) fn identify(&mut self, city: CityId, now: Clock, content: &Content) {
        self.sought_in = self.sought_in.or((!self.is_wanted(city, now)).then_some(city));
        self.wanted.retain(|_, until| *until > now);
        self.wanted.insert(city, now.hours_on(content.stealth.law.wanted_hours.get()));
        // Otherwise the player would flee at half speed.
        self.is_sneaking = false;
    }

    /// Whether its figures are in range, which those from a save may not be.
    pub(crate) fn is_sound(&self, cities: usize, is_on_map: impl Fn(Spot) -> bool) -> bool {
        self.arrest
            .is_none_or(|arrest| arrest.city.index() < cities && arrest.fine < u64::from(u32::MAX) << 16)
            && self.peeking.is_none_or(|peek| is_on_map(peek.eye))
            && self.bounties.iter().map(|it| it.city).chain(self.sought_in).all(|city| city.index() < cities)
    }
}

pub(crate) fn is_sneaking(world: &World) -> bool {
    world.resource::<Thief>().is_sneaking
}

pub(crate) fn rank(world: &World, attribute: Attribute) -> u8 {
    world.resource::<Character>().persona.rank(attribute)
}

/// The name of what could be hidden in at a spot.
pub(crate) fn hiding_place(tiles: &TileMap, spot: Spot) -> Option<String> {
    let data = tiles.get(spot);
    let content = tiles.content();
    match data.thing.map(|thing| &content.details[thing]) {
        Some(thing) => thing.serves(Purpose::Hiding).then(|| thing.name.clone()),
        None => (content.stealth.thief.hiding_tiles.contains(&data.top()))
            .then(|| content.tiles[data.top()].name.to_lowercase()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Arrest {
    pub city: CityId,
    pub fine: u64,
    /// The mark that it was made in.
    #[serde(default)]
    pub mark: Option<BuildingId>,
}

/// While a guard holds the character.
pub(crate) fn arrest(world: &World) -> Option<Arrest> {
    world.resource::<Thief>().arrest
}

pub(crate) fn is_wanted(world: &World, city: CityId) -> bool {
    world.resource::<Thief>().is_wanted(city, world.clock())
}

pub(crate) fn is_hidden(world: &World) -> bool {
    position(world).is_ok_and(|at| world.resource::<Thief>().is_hidden_at(at))
}

pub(crate) fn peeking(world: &World) -> Option<Spot> {
    world.resource::<Thief>().peek_from(position(world).ok()?)
}

pub(crate) fn carries(world: &World, tool: Id<Detail>) -> bool {
    world.resource::<Character>().carries(tool)
}
