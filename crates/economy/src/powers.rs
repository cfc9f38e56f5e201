//! What the watcher's powers do to towns and land. Each is recorded as a portent, which later events give as their cause.

mod boons;
mod calamities;
mod land;

pub use self::calamities::flood_depth;
use burgage_history::{EventId, Portent, Power, Target};
use burgage_worldgen::{Cover, SiteError};

pub(crate) use self::land::{close_seams, rich_seams};
use crate::{
    city::{TownsChanging, move_house, recount},
    prelude::*,
    read::ReadEconomy,
};

/// A power that is pointed at a town finds one whose centre is within so many cells.
const NEAR_A_TOWN: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meddling {
    pub power: Power,
    pub at: Tile,
    /// The second town, for a power that needs two.
    #[serde(default)]
    pub to: Option<Tile>,
    /// For a seam. With none, it is the first ore of the rules.
    #[serde(default)]
    pub ore: Option<Id<NaturalResource>>,
}

/// Why a power did nothing, in the words that the player reads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PowerRefusal {
    #[error("That is off the map.")]
    OffTheMap,
    #[error("Point it at a town where people live.")]
    NoTown,
    #[error("That needs two different towns.")]
    OneTown,
    #[error(transparent)]
    Site(#[from] SiteError),
    /// It would change nothing there, for this reason.
    #[error("{0}")]
    Idle(&'static str),
}

impl Meddling {
    /// The town that it is pointed at or, for a spot, the nearest one, which is given the event.
    pub fn town(&self, world: &World) -> Result<CityId, PowerRefusal> {
        if !world.atlas().cells().contains(self.at.cell()) {
            return Err(PowerRefusal::OffTheMap);
        }
        let reach = if self.power.entry().target == Target::Spot { f32::MAX } else { NEAR_A_TOWN };
        towns_within(world, self.at, reach).first().copied().ok_or(PowerRefusal::NoTown)
    }

    pub fn second_town(&self, world: &World) -> Result<CityId, PowerRefusal> {
        let (first, second) =
            (self.town(world)?, Self { at: self.to.ok_or(PowerRefusal::OneTown)?, ..*self }.town(world)?);
        if first == second { Err(PowerRefusal::OneTown) } else { Ok(second) }
    }

    /// The living towns within its reach, the nearest first.
    fn towns_reached(&self, world: &World) -> Vec<CityId> {
        towns_within(world, self.at, self.power.entry().reach as f32)
    }

    fn seed(&self, world: &World) -> Seed {
        let (turn, earlier) =
            (world.clock().turn(), world.resource::<History>().from(world.clock().turn()).len());
        world.atlas().seed.branch("power").with(turn.into()).with(earlier as u64).at(self.at)
    }

    /// Writes it in the history, as seen from a town.
    pub fn record(&self, world: &mut World, town: CityId, portent: Portent) -> EventId {
        let at =
            if self.power.entry().target == Target::Spot { self.at } else { world.atlas().site(town).centre };
        let turn = world.clock().turn();
        world.resource_mut::<History>().record(turn, town, at, EventKind::Portent(portent)).id
    }
}

/// The living towns whose centres are within so many cells, the nearest first.
fn towns_within(world: &World, at: Tile, cells: f32) -> Vec<CityId> {
    let distance =
        |city: CityId| world.atlas().site(city).centre.distance(at) / burgage_grid::CHUNK_SIZE as f32;
    let is_reached = |&city: &CityId| {
        distance(city) <= cells && world.city(city).is_some_and(|it| it.city.rank != Rank::Ruin)
    };
    let mut towns: Vec<_> = world.atlas().city_ids().filter(is_reached).collect();
    towns.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    towns
}

/// Uses any power but those over realms, which are a higher layer's.
pub fn meddle(world: &mut World, meddling: Meddling) -> Result<(), PowerRefusal> {
    let town = meddling.town(world)?;
    world.trigger(TownsChanging);
    match meddling.power {
        Power::FoundTown => boons::found_town(world, meddling),
        Power::Newcomers => boons::send_newcomers(world, meddling, town),
        Power::Hoard => boons::unearth_hoard(world, meddling, town),
        Power::Inspire => boons::inspire(world, meddling, town),
        Power::Wonder => boons::work_wonder(world, meddling, town),
        Power::LayRoad => boons::lay_road(world, meddling, town),
        Power::Pave => boons::pave(world, meddling, town),
        Power::Heal => boons::heal(world, meddling, town),
        Power::RevealSeam => land::reveal_seam(world, meddling, town),
        Power::ExhaustSeam => land::exhaust_seams(world, meddling, town),
        Power::PlantForest => land::cover(world, meddling, town, Cover::Wood),
        Power::FellForest => land::cover(world, meddling, town, Cover::Clearing),
        Power::Enrich => land::cover(world, meddling, town, Cover::Farmland),
        Power::Wither => land::cover(world, meddling, town, Cover::Waste),
        Power::Bless | Power::Blight => land::fate_harvests(world, meddling),
        Power::Fire | Power::Flood | Power::Storm | Power::Earthquake => calamities::strike(world, meddling),
        Power::Plague => calamities::send_plague(world, meddling, town),
        Power::Pretender | Power::Revolt | Power::Feud | Power::War | Power::Peace => {
            Err(PowerRefusal::Idle("That is a power over realms."))
        }
    }?;
    take_stock(world);
    Ok(())
}

/// Does what the end of a turn does, after buildings have changed outside one.
pub(crate) fn take_stock(world: &mut World) {
    world.run_system_cached(move_house).and(world.run_system_cached(recount)).expect("a game is installed");
}

/// Records something at a town's centre that follows from a portent.
fn follow(world: &mut World, portent: EventId, town: CityId, kind: EventKind) {
    let at = world.atlas().site(town).centre;
    world.resource_mut::<History>().record(portent.turn, town, at, kind).cause = Some(portent);
}
