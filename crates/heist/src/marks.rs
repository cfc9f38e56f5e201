//! The places in a town that are worth robbing: who owns each, what is in it, and how it is guarded.

mod robbery;
mod spots;

use burgage_actors::sources;
use burgage_chunk::Sources;
use burgage_content::schema::Precautions;
use burgage_economy::{CityView, Family};
use burgage_layout::WayIn;

use crate::prelude::*;

pub(crate) use self::{
    robbery::{Robberies, confiscate, drop_bag, find_robberies, rob, take_back},
    spots::{lock_name, side, spot_for},
};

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

pub(crate) fn gate_of(seat: &Building) -> Option<Spot> {
    seat.ways_in.first().map(|way| way.outside().into())
}

fn describe(
    economy: &dyn ReadEconomy,
    bribes: &Bribes,
    sources: &Sources,
    city: CityId,
    (family, seat): (&Family, &Building),
) -> Option<Mark> {
    let (content, turn, place) =
        (economy.content(), economy.clock().turn(), PlaceId::Building(city, seat.id));
    let interior = sources.interior(place)?;
    let (node, vault) = interior.having(content, Purpose::Vault).next()?;
    Some(Mark {
        city,
        building: seat.id,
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
        guards: guards_at(economy, bribes, city, (family, seat)),
        lamps: family.torches(turn, content),
        alarm: family.alarm(turn, content),
        robbed: family.fright.map(|fright| fright.turn),
    })
}

/// The guards who have been paid to stay at home.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bribes(pub(crate) Vec<Bribe>);

/// One guard who stays at home.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bribe {
    pub city: CityId,
    pub building: BuildingId,
    /// In seconds since the founding.
    pub until: u64,
}

impl Bribes {
    pub(crate) fn guards_at_home(&self, city: CityId, building: BuildingId, now: Clock) -> u8 {
        let holds =
            |bribe: &&Bribe| (bribe.city, bribe.building) == (city, building) && bribe.until > now.seconds();
        self.0.iter().filter(holds).count().min(u8::MAX.into()) as u8
    }
}

/// The easiest first. It generates the interior of each, to find its vault.
pub fn marks(world: &World, city: CityId) -> Vec<Mark> {
    marks_in(world, world.resource(), &sources(world), city)
}

pub(crate) fn marks_in(
    economy: &dyn ReadEconomy,
    bribes: &Bribes,
    sources: &Sources,
    city: CityId,
) -> Vec<Mark> {
    seats(economy, city).filter_map(|seat| describe(economy, bribes, sources, city, seat)).collect()
}

pub(crate) fn mark(world: &World, city: CityId, building: BuildingId) -> Option<Mark> {
    let seat = seats(world, city).find(|(_, seat)| seat.id == building)?;
    describe(world, world.resource(), &sources(world), city, seat)
}

pub(crate) fn seats(economy: &dyn ReadEconomy, city: CityId) -> impl Iterator<Item = (&Family, &Building)> {
    economy.city(city).into_iter().flat_map(CityView::seats)
}

pub(crate) fn has_marks(world: &World, city: CityId) -> bool {
    seats(world, city).next().is_some()
}

/// The guards who turn up at a family's seat.
pub(crate) fn guards_at(
    economy: &dyn ReadEconomy,
    bribes: &Bribes,
    city: CityId,
    (family, seat): (&Family, &Building),
) -> u8 {
    let now = economy.clock();
    family.guards(now.turn(), economy.content()).saturating_sub(bribes.guards_at_home(city, seat.id, now))
}

/// The mark that a job is bound to, with its vault and what the job adds to its defences.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forewarned(pub(crate) Option<(PlaceId, Spot, Precautions)>);

impl Forewarned {
    /// A family that has been frightened twice also keeps a dog.
    pub(crate) fn precautions(
        &self,
        economy: &dyn ReadEconomy,
        city: CityId,
        (family, seat): (&Family, &Building),
    ) -> Precautions {
        let content = economy.content();
        let afraid = Precautions {
            dogs: u8::from(family.alarm(economy.clock().turn(), content) > 1),
            ..Precautions::default()
        };
        let added = self.0.filter(|it| it.0 == PlaceId::Building(city, seat.id)).map(|it| it.2);
        family.station(content).precautions.and(afraid).and(added.unwrap_or_default())
    }
}

/// The next time that the rich count their coin and their guards change, in seconds since the founding.
pub(crate) fn next_morning(world: &World) -> u64 {
    world.clock().next_strike_of(world.content().gold.theft.found_at.get()).seconds()
}
