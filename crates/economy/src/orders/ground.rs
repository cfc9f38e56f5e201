//! Orders that add to a town's plan: streets, lanes, wards and walls.

use burgage_content::schema::{Belt, DistrictKind};
use burgage_layout::WardPurpose;

use super::{OrderRefusal, building};
use crate::{
    city::{Buildings, People, Project, edit, edit_buildings, pay_for_groundwork},
    prelude::*,
    read::{ReadEconomy, town},
    surveyor::{FURTHEST_WARD, Surveyor, neighbours},
};

/// In tiles.
const STREET_LENGTH: std::ops::RangeInclusive<u32> = 12..=260;
const MOST_CORNERS: usize = 64;

/// The coin for a street or a lane through some corners.
pub fn street_cost(corners: &[Tile], content: &Content) -> u64 {
    u64::from(length(corners)) * u64::from(content.economy.ruling.street_coin)
}

fn length(corners: &[Tile]) -> u32 {
    corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() as u32
}

pub(super) fn open_street(
    world: &mut World,
    city: CityId,
    corners: &[Tile],
    is_lane: bool,
) -> Result<(), OrderRefusal> {
    require_near(world, city, corners)?;
    if !STREET_LENGTH.contains(&length(corners)) {
        return Err(OrderRefusal::because(format!(
            "It must be from {} to {} tiles long.",
            STREET_LENGTH.start(),
            STREET_LENGTH.end()
        )));
    }
    let cost = street_cost(corners, world.content());
    require_coin(world, city, cost)?;
    let failure = "No new way can follow that line. Start near a street, and keep clear of buildings, walls and the sea.";
    replan(world, city, failure, |surveyor, town| surveyor.street(town, corners, is_lane))?;
    pay_for_groundwork(world, city, cost);
    Ok(())
}

/// With no `heart`, it goes where the steward would put it.
pub(super) fn lay_out_ward(
    world: &mut World,
    city: CityId,
    heart: Option<Tile>,
    district: Option<Id<DistrictKind>>,
) -> Result<(), OrderRefusal> {
    let content = world.content().clone();
    if district.is_some_and(|kind| {
        matches!(content.districts[kind].belt, Belt::Centre | Belt::Country | Belt::Village)
    }) {
        return Err(OrderRefusal::because("A ward cannot be of that kind."));
    }
    let (cost, purpose) =
        (content.economy.ruling.ward_coin.into(), WardPurpose { district, has_precinct: false });
    require_near(world, city, heart.as_slice())?;
    require_coin(world, city, cost)?;
    let standing = |world: &mut World| edit::<Buildings>(world, city).town.roll().count();
    let before = standing(world);
    let heart = replan(
        world,
        city,
        "No ward fits there. It needs open country beside the town's streets.",
        |surveyor, town| match heart {
            Some(heart) => surveyor.ward_at(town, heart, purpose).then_some(heart),
            None => surveyor.ward(town, purpose),
        },
    )?;
    pay_for_groundwork(world, city, cost);
    let town = edit::<Buildings>(world, city).town.clone();
    let (district, people) =
        (town.districts()[town.district_at(heart).index()].kind, edit::<People>(world, city).count);
    let (ward, turn) = (
        EventKind::Ward { district, people, cleared: (before - standing(world)) as u32 },
        world.clock().turn(),
    );
    world.resource_mut::<History>().record(turn, city, heart, ward);
    Ok(())
}

pub(super) fn set_wall(world: &mut World, city: CityId, corners: &[Tile]) -> Result<(), OrderRefusal> {
    require_near(world, city, corners)?;
    let view = world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?;
    if view.works.sites.iter().any(|work| matches!(work.project, Project::Wall(_))) {
        return Err(OrderRefusal::because("A wall is rising already. Finish it, or cancel it."));
    }
    if !corners.is_empty() && !encloses(corners, view.buildings.town.centre()) {
        return Err(OrderRefusal::because("The wall must go round the town's centre."));
    }
    let failure = "No wall can follow that line. Keep it outside the marked lots and any older wall.";
    let length = replan(world, city, failure, |surveyor, town| {
        surveyor.wall(town, corners).then(|| town.wall_length())
    })?;
    building::open(world, city, Project::Wall(length));
    Ok(())
}

/// Whether a ring crosses the line east of a tile an odd number of times.
fn encloses(ring: &[Tile], tile: Tile) -> bool {
    let sides = ring
        .iter()
        .zip(ring.iter().cycle().skip(1))
        .filter(|(from, to)| (from.y > tile.y) != (to.y > tile.y));
    sides.filter(|(from, to)| tile.x < from.x + (to.x - from.x) * (tile.y - from.y) / (to.y - from.y)).count()
        % 2
        == 1
}

/// Changes a copy of the town's plan, which takes its place if the change succeeds.
pub(super) fn replan<T>(
    world: &mut World,
    city: CityId,
    failure: &'static str,
    change: impl FnOnce(&Surveyor, &mut Town) -> Option<T>,
) -> Result<T, OrderRefusal> {
    let mut plan = Town::clone(town(world, city).ok_or(OrderRefusal::NoSuchCity(city))?);
    if !plan.can_grow() {
        return Err(OrderRefusal::because("The town's plan is as large as a plan can be."));
    }
    let (fields, domain) = (world.geography().fields(), world.atlas().site(city).domain().tiles());
    let others = neighbours(fields, city, domain, |it| town(world, it).cloned());
    let surveyor = Surveyor {
        fields,
        content: world.content(),
        city,
        domain,
        neighbours: &others,
        turn: world.clock().turn(),
    };
    let outcome = change(&surveyor, &mut plan).ok_or(OrderRefusal::because(failure))?;
    *edit_buildings(world, city).alter() = plan;
    Ok(outcome)
}

fn require_near(world: &World, city: CityId, tiles: &[Tile]) -> Result<(), OrderRefusal> {
    let near = Area::around(world.atlas().site(city).centre, FURTHEST_WARD)
        .intersection(world.atlas().cells().tiles());
    match () {
        () if tiles.len() > MOST_CORNERS => {
            Err(OrderRefusal::because(format!("A line may have {MOST_CORNERS} corners at most.")))
        }
        () if !tiles.iter().all(|&tile| near.contains(tile)) => {
            Err(OrderRefusal::because("That is too far from the town."))
        }
        () => Ok(()),
    }
}

pub(super) fn require_coin(world: &World, city: CityId, cost: u64) -> Result<(), OrderRefusal> {
    let treasury = world.city(city).map_or(0, |view| view.coffers.treasury);
    if treasury >= cost { Ok(()) } else { Err(OrderRefusal::TooDear(cost, treasury)) }
}
