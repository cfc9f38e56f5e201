//! The powers that wreck buildings and kill.

use burgage_atlas::{Fields, RouteId};
use burgage_grid::CHUNK_SIZE;
use burgage_history::{Portent, Power};

use super::{Meddling, PowerRefusal, follow, towns_within};
use crate::{
    city::{Buildings, Fortune, Market, People, Plague, edit},
    ledger::Ledger,
    outsiders::Towns,
    prelude::*,
    read::ReadEconomy,
};

/// A town may have buildings this many cells from its centre.
const SPRAWL: f32 = 15.0;
/// A flood reaches this many tiles from the water.
const FLOODED: f32 = 30.0;
const STORMY_DAYS: u32 = 4;
/// How much worse than the worst natural one a sent plague is.
const VIRULENCE: f32 = 1.15;

/// What one calamity does.
struct Harm {
    /// The chance that a building at its heart is wrecked.
    force: f32,
    leaves: Condition,
    /// The share of those in a wrecked home who die.
    deadliness: f32,
    /// What is left of the year's harvest.
    harvest: f32,
}

impl Harm {
    fn of(power: Power) -> Self {
        let (force, leaves, deadliness, harvest) = match power {
            Power::Fire => (1.0, Condition::Burnt, 0.0, 1.0),
            Power::Flood => (0.85, Condition::Ruined, 0.12, 0.6),
            Power::Storm => (0.09, Condition::Ruined, 0.0, 0.7),
            _ => (0.9, Condition::Ruined, 0.3, 1.0),
        };
        Self { force, leaves, deadliness, harvest }
    }
}

pub(super) fn strike(world: &mut World, meddling: Meddling) -> Result<(), PowerRefusal> {
    let (power, reach) = (meddling.power, meddling.power.entry().reach as f32);
    let towns = towns_within(world, meddling.at, reach + SPRAWL).into_iter();
    let struck: Vec<_> = towns
        .map(|town| (town, doomed(world, meddling, town)))
        .filter(|(_, doomed)| !doomed.is_empty())
        .collect();
    if struck.is_empty() {
        return Err(PowerRefusal::Idle(if power == Power::Flood {
            "Nothing stands by the water there."
        } else {
            "Nothing stands there."
        }));
    }
    for (town, doomed) in struck {
        let dead = wreck(world, town, &doomed, &Harm::of(power));
        if power == Power::Storm {
            edit::<Fortune>(world, town).stormy_until = world.clock().turn() + STORMY_DAYS;
        }
        if power == Power::Earthquake
            && world.atlas().site(town).centre.distance(meddling.at) < 0.6 * reach * CHUNK_SIZE as f32
        {
            breach_wall(world, town);
        }
        meddling.record(world, town, Portent { count: doomed.len() as u32, dead, ..Portent::of(power) });
    }
    if power == Power::Storm {
        world.run_system_cached_with(wreck_loads, (meddling.at.cell(), reach)).expect("a game is installed");
    }
    Ok(())
}

/// A compound's wall and a great work's masonry withstand anything.
fn doomed(world: &World, meddling: Meddling, town: CityId) -> Vec<BuildingId> {
    let Some(view) = world.city(town) else { return Vec::new() };
    let (seed, fields, content) = (meddling.seed(world), world.geography().fields(), world.content());
    let reach = (meddling.power.entry().reach * CHUNK_SIZE) as f32;
    let is_doomed = |building: &&Arc<Building>| {
        let place = building.bounds.centre();
        let nearness = (1.6 * (1.0 - place.distance(meddling.at) / reach)).min(1.0);
        let exposure = if meddling.power == Power::Flood { flood_depth(fields, place) } else { 1.0 };
        !building.is_compound()
            && !content.buildings[building.kind].great
            && nearness > 0.0
            && seed.at(place).unit() < Harm::of(meddling.power).force * nearness * exposure
    };
    view.buildings.in_use().filter(is_doomed).map(|building| building.id).collect()
}

/// From 1 at the water's edge to 0 where no flood comes.
pub fn flood_depth(fields: &Fields, place: Tile) -> f32 {
    let rivers =
        fields.rivers_in(Area::around(place, FLOODED as i32)).map(|river| river.beyond_edge(place.centre()));
    (1.5 * (1.0 - rivers.fold(fields.shore(place.centre()), f32::min) / FLOODED)).clamp(0.0, 1.0)
}

/// Takes the buildings, with their share of the stock and of the people. Gives the dead.
fn wreck(world: &mut World, town: CityId, doomed: &[BuildingId], harm: &Harm) -> u32 {
    let (content, turn) = (world.content().clone(), world.clock().turn());
    let Some(view) = world.city(town) else { return 0 };
    let beds: u32 = doomed
        .iter()
        .filter_map(|&id| view.buildings.town.building(id))
        .map(|it| u32::from(content.buildings[it.kind].beds))
        .sum();
    let dead = (view.people.count as f32
        * (beds as f32 / view.census.beds.max(1) as f32).min(1.0)
        * harm.deadliness) as u32;
    let share = (doomed.len() as f32 / view.census.standing.max(1) as f32).min(1.0);
    let mut people = edit::<People>(world, town);
    (people.count, people.growth) = (people.count - dead, people.growth - dead as f32);
    edit::<Fortune>(world, town).harvest *= harm.harvest;
    let mut buildings = edit::<Buildings>(world, town);
    doomed.iter().for_each(|&id| buildings.alter().set_condition(id, harm.leaves, turn));
    for good in content.goods.ids() {
        let stall = &mut edit::<Market>(world, town).into_inner()[good];
        let lost = stall.take((stall.stock as f32 * share) as u32);
        world.resource_mut::<Ledger>().goods[good].lost += u64::from(lost);
    }
    dead
}

/// Half of a finished wall falls, and must be built again.
fn breach_wall(world: &mut World, town: CityId) {
    let turn = world.clock().turn();
    let mut buildings = edit::<Buildings>(world, town);
    if buildings.town.wall_progress() == 100 {
        buildings.alter().set_wall_progress(50, turn);
    }
}

fn wreck_loads(In((eye, reach)): In<(Cell, f32)>, today: crate::city::Today, mut towns: Towns) {
    let routes = (0..).map(RouteId).zip(&today.atlas().routes);
    for (route, _) in routes.filter(|(_, route)| route.cells.iter().any(|cell| cell.distance(eye) <= reach)) {
        while towns.waylay(route).is_some() {}
    }
}

pub(super) fn send_plague(world: &mut World, meddling: Meddling, town: CityId) -> Result<(), PowerRefusal> {
    let (toll, turn) =
        ((world.content().economy.fortune.plague_toll.get() * VIRULENCE).min(1.0), world.clock().turn());
    let mut fortune = edit::<Fortune>(world, town);
    if fortune.plague.is_some() {
        return Err(PowerRefusal::Idle("The plague is there already."));
    }
    Plague::break_out(&mut fortune, toll, turn);
    let (people, portent) =
        (edit::<People>(world, town).count, meddling.record(world, town, Portent::of(meddling.power)));
    follow(world, portent, town, EventKind::Plague { source: None, people });
    Ok(())
}
