//! How the character is carrying themselves, and what they are known for.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Id,
    schema::{Attribute, Detail, Passage, Purpose},
};
use burgage_grid::{Floor, Spot};
use serde::{Deserialize, Serialize};

use super::{Alert, Arrest, PACE, Watch, is_private, make_noise};
use crate::{
    Catalog, Character, Clock, Refusal, Ware,
    ground::Ground,
    step::{DeedKind, did},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Thief {
    pub(super) is_sneaking: bool,
    /// Each holds only while the character is still there.
    pub(super) hiding: Option<Spot>,
    pub(super) peeking: Option<Peek>,
    /// The work done on locks that have not yet given.
    #[serde(with = "burgage_grid::pairs")]
    pub(super) picked: BTreeMap<Spot, u16>,
    /// Until when each town knows their face.
    #[serde(with = "burgage_grid::pairs")]
    pub(super) wanted: BTreeMap<CityId, Clock>,
    pub(super) arrests: u16,
    pub(super) arrest: Option<Arrest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Peek {
    pub(super) from: Spot,
    pub(super) eye: Spot,
}

impl Thief {
    /// Whether one that came from a file can be run with.
    pub(crate) fn is_sound(&self, cities: usize, is_on_map: impl Fn(Spot) -> bool) -> bool {
        self.arrest
            .is_none_or(|arrest| arrest.city.index() < cities && arrest.fine < u64::from(u32::MAX) << 16)
            && self.peeking.is_none_or(|peek| is_on_map(peek.eye))
    }
}

pub(crate) fn stand_up(world: &mut World) {
    world.resource_mut::<Thief>().is_sneaking = false;
}

pub(crate) fn is_sneaking(world: &World) -> bool {
    world.resource::<Thief>().is_sneaking
}

pub(crate) fn is_hidden(world: &World) -> bool {
    world.resource::<Thief>().hiding.is_some_and(|nook| is_at(world, nook))
}

/// A second place that the character sees from.
pub(crate) fn peeking(world: &World) -> Option<Spot> {
    world.resource::<Thief>().peeking.filter(|peek| is_at(world, peek.from)).map(|peek| peek.eye)
}

fn is_at(world: &World, spot: Spot) -> bool {
    world.get_resource::<Character>().is_some_and(|character| character.at() == spot)
}

pub(super) fn rank(world: &World, attribute: Attribute) -> u8 {
    world.resource::<Character>().persona.rank(attribute)
}

pub(super) fn carries(world: &World, tool: Id<Detail>) -> bool {
    world.resource::<Character>().pack.count(Ware::Thing(tool)) > 0
}

/// The name of what could be hidden in at a spot.
pub(crate) fn hiding_place(ground: &mut Ground, spot: Spot) -> Option<String> {
    let data = ground.get(spot);
    let content = ground.content();
    match data.thing.map(|thing| &content.details[thing]) {
        Some(thing) => thing.serves(Purpose::Hiding).then(|| thing.name.clone()),
        None => (content.stealth.thief.hiding_tiles.contains(&data.top()))
            .then(|| content.tiles[data.top()].name.to_lowercase()),
    }
}

/// How far a footstep at a spot would carry. One in a public place is nobody's concern.
pub(super) fn footfall(world: &World, at: Spot) -> u8 {
    let rules = &world.resource::<Catalog>().0.stealth;
    if is_sneaking(world) || at.floor >= Floor::CELLAR && !is_private(world, at) {
        return 0;
    }
    let muffled = if carries(world, rules.tools.shoes.0) { rules.tools.shoes.1.get() } else { 0 };
    (rules.noise.footsteps.at(rank(world, Attribute::Quiet)) - muffled).max(0) as u8
}

/// Makes the sound of a move that is about to be made, and says how many steps it takes.
pub(crate) fn tread(world: &mut World, from: Spot, to: Spot) -> Result<u32, Refusal> {
    let stands_firm = |alert| alert > Alert::Calm || is_private(world, to);
    if world.resource::<Thief>().arrest.is_some() {
        return Err(Refusal::Arrested);
    } else if world.resource::<Watch>().alert().any(|guard| guard.at == to && stands_firm(guard.alert())) {
        return Err(Refusal::Blocked("a guard".to_owned()));
    }
    let mut thief = world.resource_mut::<Thief>();
    (thief.hiding, thief.peeking) = (None, None);
    make_noise(world, to, footfall(world, to));
    if !is_sneaking(world) {
        return Ok(1);
    }
    // Somebody who sneaks draws each door to behind them.
    Ground::with(world, |ground, _| {
        ground.passage(from) == Some(Passage::Door) && ground.doors.open.remove(&from)
    });
    did(world, to, DeedKind::Sneaked);
    Ok(PACE)
}
