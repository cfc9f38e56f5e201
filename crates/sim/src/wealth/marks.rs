//! The places in a town that are worth robbing: who owns each, what is in it, and how it is guarded.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::schema::Purpose;
use burgage_grid::{Area, Spot, Tile};
use burgage_layout::{Building, BuildingId, Condition, WayIn};

use super::bribes;
use crate::{Catalog, Clock, ThingId, city::Family, sources, view::city_view};

/// A compound, or the richest house of a town that has none yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub city: CityId,
    pub building: BuildingId,
    pub place: PlaceId,
    pub is_compound: bool,
    /// "Vesrin's manor".
    pub name: String,
    /// "Ilse Vesrin".
    pub owner: String,
    /// "banker".
    pub title: String,
    pub grounds: Area<Tile>,
    /// Just outside the gate, or the street door.
    pub gate: Spot,
    pub ways_in: Vec<WayIn>,
    pub(crate) vault: Spot,
    pub(crate) vault_thing: ThingId,
    pub coin: u64,
    pub guards: u8,
    pub lamps: u8,
    /// From 0 to 3. Each robbery raises it, and quiet lowers it.
    pub alarm: u8,
    /// The turn on which the last robbery came to light.
    pub robbed: Option<u32>,
}

pub(crate) struct Owner {
    pub(crate) building: BuildingId,
    pub(crate) name: String,
    pub(crate) coin: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guarded {
    pub(crate) place: PlaceId,
    pub(crate) building: BuildingId,
    pub(crate) guards: u8,
    pub(crate) lamps: u8,
}

/// The easiest first. Each is furnished to find its vault.
pub fn marks(world: &World, city: CityId) -> Vec<Mark> {
    seats(world, city).filter_map(|(family, seat)| describe(world, city, family, seat)).collect()
}

pub(crate) fn mark(world: &World, city: CityId, building: BuildingId) -> Option<Mark> {
    let (family, seat) = seats(world, city).find(|(_, seat)| seat.id == building)?;
    describe(world, city, family, seat)
}

pub(crate) fn owners(world: &World, city: CityId) -> Vec<Owner> {
    let owner = |(family, seat): (&Family, &Building)| Owner {
        building: seat.id,
        name: family.name(),
        coin: family.coin,
    };
    seats(world, city).map(owner).collect()
}

pub(crate) fn guarded(world: &World, city: CityId) -> Vec<Guarded> {
    seats(world, city).map(|(family, seat)| watch(world, city, family, seat.id)).collect()
}

/// From 0 to 3: the alarm of the town's most frightened family.
pub(crate) fn alarm(world: &World, city: CityId) -> u8 {
    let (turn, content) = (world.resource::<Clock>().turn, &world.resource::<Catalog>().0);
    seats(world, city).map(|(family, _)| family.alarm(turn, content)).max().unwrap_or(0)
}

pub(super) fn seats(world: &World, city: CityId) -> impl Iterator<Item = (&Family, &Building)> {
    city_view(world, city).into_iter().flat_map(|view| {
        let seats =
            view.estates.0.iter().filter_map(|it| Some((it, &**view.fabric.town.building(it.seat?)?)));
        seats.filter(|(_, seat)| seat.condition == Condition::Kept)
    })
}

pub(super) fn watch(world: &World, city: CityId, family: &Family, building: BuildingId) -> Guarded {
    let content = &world.resource::<Catalog>().0;
    let (usual, more) = (family.station(content), &content.gold.theft);
    let alarm = i32::from(family.alarm(world.resource::<Clock>().turn, content));
    let guards = (usual.guards.get() + alarm * more.guards.get()) as u8;
    Guarded {
        place: PlaceId::Building(city, building),
        building,
        guards: guards.saturating_sub(bribes::guards_at_home(world, city, building)),
        lamps: (usual.lamps.get() + alarm * more.lamps.get()) as u8,
    }
}

pub(super) fn gate_of(seat: &Building) -> Option<Spot> {
    seat.ways_in.first().map(|way| way.outside().into())
}

fn describe(world: &World, city: CityId, family: &Family, seat: &Building) -> Option<Mark> {
    let content = &world.resource::<Catalog>().0;
    let Guarded { place, building, guards, lamps } = watch(world, city, family, seat.id);
    let interior = sources(world).interior(place)?;
    let (node, vault) = interior.having(content, Purpose::Vault).next()?;
    Some(Mark {
        city,
        building,
        place,
        is_compound: family.has_compound,
        name: format!("{}'s {}", family.surname.text, content.buildings[seat.kind].name.to_lowercase()),
        owner: family.name(),
        title: family.station(content).title.clone(),
        grounds: seat.footprint.area(),
        gate: gate_of(seat)?,
        ways_in: seat.ways_in.clone(),
        vault: vault.at,
        vault_thing: ThingId { place, node },
        coin: family.coin,
        guards,
        lamps,
        alarm: family.alarm(world.resource::<Clock>().turn, content),
        robbed: family.fright.map(|fright| fright.turn),
    })
}
