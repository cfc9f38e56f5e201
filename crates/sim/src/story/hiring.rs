//! Finding sidekicks in taverns, parting with them, and getting them out of the cells.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::{Content, Id, schema::Sidekick};
use burgage_grid::Spot;

use super::{
    Band, Campaign, Haul, Hitch, Scheme,
    band::{self, Doing, Member, Terms},
    conduct::rejoin,
    route::room_round,
    script::{self, full_name, given_name},
};
use crate::{
    Action, Geography, Offer, Refusal,
    ground::Ground,
    step::{self, tell},
    town,
    wealth::{self, taverns},
    words::listed,
};

/// The town's oldest tavern, or else its square.
pub(super) fn haunt(world: &World, city: CityId) -> String {
    match taverns(world, city).first() {
        Some(&PlaceId::Building(_, tavern)) => crate::address(world, city, tavern)
            .map_or_else(|| "the tavern".to_owned(), |address| address.title),
        _ => "the square".to_owned(),
    }
}

/// Word gets round, so those for hire are in whichever town the character is in.
pub(super) fn gather_recruits(world: &mut World, here: Spot, content: &Content, is_stale: bool) {
    let town = wealth::city_at(world, here).filter(|&city| !wealth::guarded(world, city).is_empty());
    let (band, jobs) = (world.resource::<Band>(), world.resource::<Campaign>().count());
    if town == band.town && !is_stale {
        return;
    }
    let is_free = |who| band.members.iter().all(|member| member.who != who);
    let free = content.sidekicks.iter().filter(|&(who, it)| usize::from(it.after) <= jobs && is_free(who));
    let free: Vec<_> = free.map(|(who, _)| who).collect();
    let places = town.filter(|_| !free.is_empty()).map(|city| standing_room(world, city, content));
    let mut band = world.resource_mut::<Band>();
    band.town = town;
    band.recruits =
        free.into_iter().filter_map(|who| Some((who, *places.as_ref()?.get(who.index())?))).collect();
}

/// A place for each sidekick, apart from each other if there is room for that.
fn standing_room(world: &mut World, city: CityId, content: &Content) -> Vec<Spot> {
    let tavern = match taverns(world, city).first() {
        Some(&PlaceId::Building(_, id)) => town(world, city).and_then(|town| town.building(id)).cloned(),
        _ => None,
    };
    let centre = world.resource::<Geography>().atlas().site(city).centre;
    let start = tavern.as_ref().and_then(|tavern| tavern.doors.first().copied()).unwrap_or(centre).into();
    let mut room = Ground::with(world, |ground, _| room_round(ground, start));
    room.retain(|spot| !spot.is_beside(start));
    room.sort_by_key(|spot| tavern.as_ref().is_some_and(|tavern| !tavern.outline.contains(spot.tile)));
    let mut places: Vec<Spot> = Vec::new();
    for &spot in &room {
        if places.len() < content.sidekicks.len() && places.iter().all(|place| !place.is_beside(spot)) {
            places.push(spot);
        }
    }
    places.into_iter().chain(room).collect()
}

/// Tells of those who have just heard of the character.
pub(super) fn announce_recruits(world: &mut World, here: Spot, content: &Content) {
    gather_recruits(world, here, content, true);
    let jobs = world.resource::<Campaign>().count();
    let new = content.sidekicks.iter().filter(|(_, sidekick)| usize::from(sidekick.after) == jobs);
    let names: Vec<_> = new.map(|(who, _)| full_name(world, who)).collect();
    if !names.is_empty() {
        tell(world, format!("Word of you has spread. {} can now be hired in any tavern.", listed(names)));
    }
}

pub(super) fn offer(world: &World, here: Spot, content: &Content, offers: &mut Vec<Offer>) {
    for &(who, at) in world.resource::<Band>().recruits.iter().filter(|(_, at)| at.is_beside(here)) {
        let label = format!("Hire {} for {}%", full_name(world, who), Terms::of(world, who, content).cut);
        offers.push(Offer::new(
            label,
            &content.sidekicks[who].description,
            at,
            Action::Scheme(Scheme::Hire(who)),
        ));
    }
}

pub(super) fn hire(
    world: &mut World,
    who: Id<Sidekick>,
    here: Spot,
    content: &Content,
) -> Result<(), Refusal> {
    let mut band = world.resource_mut::<Band>();
    let place = band.recruits.iter().position(|&(recruit, at)| recruit == who && at.is_beside(here));
    let place = place.ok_or(Refusal::OutOfReach)?;
    if band.members.len() >= content.story.most_crew.into() {
        return Err(Hitch::CrewFull(content.story.most_crew).into());
    }
    let (_, at) = band.recruits.remove(place);
    band.members.push(Member::new(who, at));
    if band.met.insert(who) {
        script::play(world, &full_name(world, who), &content.sidekicks[who].meeting, content);
    }
    tell(world, format!("{} joins you.", full_name(world, who)));
    step::spend(world, 1);
    Ok(())
}

pub(super) fn dismiss(world: &mut World, who: Id<Sidekick>, content: &Content) -> Result<(), Refusal> {
    let place = band::find(world, who)?;
    if world.resource::<Band>().members[place].is_jailed() {
        return Err(Hitch::Jailed(given_name(world, who)).into());
    } else if world.resource::<Haul>().is_open() || world.resource::<Campaign>().has_prize() {
        return Err(Hitch::Unpaid.into());
    }
    world.resource_mut::<Band>().members.remove(place);
    gather_recruits(world, crate::character::position(world)?, content, true);
    tell(world, format!("{} will be at the tavern if you want them.", given_name(world, who)));
    Ok(())
}

pub(super) fn bail(world: &mut World, who: Id<Sidekick>, content: &Content) -> Result<(), Refusal> {
    let place = band::find(world, who)?;
    let mut member = world.resource::<Band>().members[place].clone();
    let Doing::Jailed { city, .. } = member.doing else {
        return Err(Hitch::AtLiberty(given_name(world, who)).into());
    };
    wealth::pay(world, city, content.story.bail.into())?;
    release(world, &mut member);
    world.resource_mut::<Band>().members[place] = member;
    Ok(())
}

pub(super) fn release(world: &mut World, member: &mut Member) {
    member.begin(Doing::Following);
    rejoin(world, member);
    tell(world, format!("{} is out of the cells.", given_name(world, member.who)));
}
