//! Orders that begin a building at once, or pull one down.

use burgage_layout::LotId;

use super::{OrderRefusal, ground, may_have, no_room};
use crate::{
    ages::has_begun,
    city::{Buildings, CityView, Project, Work, Works, edit, edit_buildings},
    decisions::{Aim, stake_out},
    prelude::*,
    read::ReadEconomy,
    shore::Shore,
};

/// Builders are spread over no more sites than this.
const MOST_SITES: usize = 40;

/// The lots on which a kind of building may be placed: those that are free, and those with a derelict on them.
pub fn lots_for(world: &World, city: CityId, kind: Id<BuildingKind>) -> Vec<LotId> {
    let Some(view) = world.city(city) else { return Vec::new() };
    let (town, content, shore) = (&view.buildings.town, world.content(), Shore::of(city, world.geography()));
    let derelict = town.roll().filter(|it| it.condition != Condition::Kept).map(|it| it.lot);
    let is_by_sea = |lot: LotId| shore.is_some_and(|shore| shore.suits(&town.lots()[lot.index()]));
    let lots = town.free_lots_of(SettlementId::TOWN).map(|(id, _)| id).chain(derelict);
    lots.filter(|&lot| town.takes(content, lot, kind) && (!content.buildings[kind].by_sea || is_by_sea(lot)))
        .collect()
}

pub(super) fn place(
    world: &mut World,
    city: CityId,
    kind: Id<BuildingKind>,
    at: Tile,
) -> Result<(), OrderRefusal> {
    let (view, content, turn) = (has_builders(world, city)?, world.content().clone(), world.clock().turn());
    may_have(&view, kind, world)?;
    let (town, lots) = (&view.buildings.town, lots_for(world, city, kind));
    let held = lots.iter().copied().find(|lot| town.lots()[lot.index()].area.contains(at));
    let lot = held.ok_or_else(|| {
        if lots.is_empty() {
            no_room(kind, &content)
        } else {
            OrderRefusal::because("It must go on a free lot that suits it.")
        }
    })?;
    let derelict = town.building_on(lot).map(|building| building.id);
    let town = edit_buildings(world, city).into_inner().alter();
    derelict.into_iter().for_each(|id| town.clear(id, turn));
    let id = town.begin_on(&content, kind, lot, turn);
    open(world, city, Project::Building(kind, id));
    Ok(())
}

pub(super) fn begin(world: &mut World, city: CityId, aim: Aim) -> Result<(), OrderRefusal> {
    let (view, content, turn) = (has_builders(world, city)?, world.content().clone(), world.clock().turn());
    let is_under_way = |is_it: fn(&Project) -> bool| view.works.sites.iter().any(|work| is_it(&work.project));
    match aim {
        Aim::Ward(_) => return ground::lay_out_ward(world, city, None, None),
        Aim::Build(kind) => super::can_queue(&view, kind, world)?,
        Aim::Rebuild { from, to } if from != to => may_have(&view, to, world)?,
        Aim::Wall if view.buildings.town.wall_length() == 0 || view.buildings.town.wall_progress() == 100 => {
            return ground::set_wall(world, city, &[]);
        }
        Aim::Wall if is_under_way(|it| matches!(it, Project::Wall(_))) => {
            return Err(OrderRefusal::because("The wall is rising already."));
        }
        Aim::Paving if view.works.paved >= 100 || is_under_way(|it| *it == Project::Paving) => {
            return Err(OrderRefusal::because("There is no more to pave for now."));
        }
        Aim::Rebuild { .. } | Aim::Wall | Aim::Paving => {}
    }
    let mut buildings = view.buildings.clone();
    let project = stake_out(aim, city, view.census, &mut buildings, world.geography(), turn, &content);
    if project.is_none() && matches!(aim, Aim::Rebuild { .. }) {
        return Err(OrderRefusal::because("There is no such building to replace."));
    }
    *edit_buildings(world, city) = buildings;
    project.into_iter().for_each(|project| open(world, city, project));
    Ok(())
}

pub(super) fn pull_down(world: &mut World, city: CityId, id: BuildingId) -> Result<(), OrderRefusal> {
    let view = world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?;
    let listing = view
        .buildings
        .town
        .roll()
        .find(|it| it.id == id)
        .ok_or(OrderRefusal::because("The town has no such building."))?;
    let (kind, turn) = (&world.content().buildings[listing.kind], world.clock().turn());
    if let Some(work) = view.works.sites.iter().find(|work| work.project.building() == Some(id)) {
        return super::give_order(world, city, super::CityOrder::Cancel(work.id));
    }
    if kind.great
        || listing.is_in_use()
            && view.buildings.town.building(id).is_some_and(|it| kind.estate.is_some() || it.has_strongbox)
    {
        return Err(OrderRefusal::because(if kind.great {
            "The people would not stand for it."
        } else {
            "A rich family lives there, and will not leave."
        }));
    }
    edit_buildings(world, city).alter().clear(id, turn);
    Ok(())
}

pub(crate) fn can_begin_great_work(
    view: &CityView,
    id: Id<GreatWork>,
    world: &World,
) -> Result<(), OrderRefusal> {
    let (content, site) = (world.content(), world.atlas().site(view.city.id));
    let needs = &content.great_works[id].needs;
    let unknown = needs.inventions.iter().find(|&&invention| !view.census.knows[invention]);
    let unbuilt = needs.buildings.iter().find(|&&(kind, count)| view.census.counts[kind] < count.into());
    Err(match (unknown, unbuilt) {
        _ if has_begun(view, id) => OrderRefusal::because("The town has one, or has begun it."),
        _ if view.people.count < needs.people => {
            OrderRefusal::because(format!("That needs {} people.", number(needs.people)))
        }
        (Some(&invention), _) => OrderRefusal::NotInvented(content.inventions[invention].name.clone()),
        (_, Some(&(kind, count))) => OrderRefusal::because(format!(
            "That needs {}.",
            counted(count.into(), &content.buildings[kind].name)
        )),
        _ if !view.meets(needs, site) => OrderRefusal::because("That needs a river or a lake."),
        _ if view.works.sites.iter().any(|work| work.project.great_work().is_some()) => {
            OrderRefusal::because("One great work is rising already.")
        }
        _ => return Ok(()),
    })
}

pub(super) fn begin_great_work(
    world: &mut World,
    city: CityId,
    id: Id<GreatWork>,
) -> Result<(), OrderRefusal> {
    can_begin_great_work(&has_builders(world, city)?, id, world)?;
    let project =
        ground::replan(world, city, "The town has no ground that would suit it.", |surveyor, town| {
            surveyor.great_work(town, id)
        })?;
    open(world, city, project);
    let (turn, at) = (world.clock().turn(), project.place(&edit::<Buildings>(world, city).town));
    world.resource_mut::<History>().record(turn, city, at, EventKind::GreatWorkBegun { work: id });
    Ok(())
}

fn has_builders(world: &World, city: CityId) -> Result<CityView<'_>, OrderRefusal> {
    let view = world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?;
    let refusal =
        || OrderRefusal::because(format!("The town has {MOST_SITES} sites already. Let some be finished."));
    (view.works.sites.len() < MOST_SITES).then_some(view).ok_or_else(refusal)
}

/// The player's works are supplied before the steward's.
pub(super) fn open(world: &mut World, city: CityId, project: Project) {
    let (content, turn, town) =
        (world.content().clone(), world.clock().turn(), edit::<Buildings>(world, city).town.clone());
    let mut works = edit::<Works>(world, city);
    works.open(project, Work::ORDERED.to_owned(), &town, turn, &content);
    works.sites.sort_by_key(|work| !work.is_ordered() || work.project.great_work().is_some());
}
