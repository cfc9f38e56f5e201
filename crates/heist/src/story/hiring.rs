//! Finding sidekicks in taverns, parting with them, and getting them out of the cells.

use burgage_economy::address;

use super::{
    campaign::Campaign,
    crew::{Crew, Doing, Member, MemberMut, MemberRecord, MemberView, cut_of, member, members},
    haul::Haul,
    route::{Turf, room_round},
    script::{self, Script, full_name, given_name},
};
use crate::{
    action::{CharacterAction, Scheme},
    character::{Character, city_at, pay, position},
    guards::Watch,
    marks::has_marks,
    notices::{Notices, tell},
    offer::Offer,
    prelude::*,
    refusal::{Hitch, Refusal},
    spending::open_taverns,
    time::spend_steps,
};

/// The town's oldest tavern, or else its square.
pub(super) fn haunt(world: &World, city: CityId) -> String {
    let Some(tavern) = open_taverns(world, city).next() else { return "the square".to_owned() };
    address(world, city, tavern.id).map_or_else(|| "the tavern".to_owned(), |address| address.title)
}

/// Places the sidekicks who are for hire in whichever town the character is in.
pub(super) fn gather_recruits(world: &mut World, here: Spot, content: &Content, is_stale: bool) {
    let town = city_at(world, here).filter(|&city| has_marks(world, city));
    let (crew, jobs) = (world.resource::<Crew>(), world.resource::<Campaign>().count());
    if town == crew.town && !is_stale {
        return;
    }
    let is_free = |who| member(world, who).is_err();
    let free = content.sidekicks.iter().filter(|&(who, it)| usize::from(it.after) <= jobs && is_free(who));
    let free: Vec<_> = free.map(|(who, _)| who).collect();
    let places = town.filter(|_| !free.is_empty()).map(|city| standing_room(world, city, content));
    let mut crew = world.resource_mut::<Crew>();
    crew.town = town;
    crew.recruits =
        free.into_iter().filter_map(|who| Some((who, *places.as_ref()?.get(who.index())?))).collect();
}

/// A place for each sidekick, apart from each other if there is room for that.
fn standing_room(world: &World, city: CityId, content: &Content) -> Vec<Spot> {
    let (tavern, centre) = (open_taverns(world, city).next(), world.atlas().site(city).centre);
    let start = tavern.and_then(|tavern| tavern.doors.first().copied()).unwrap_or(centre).into();
    let mut room = room_round(tile_map(world), start);
    room.retain(|spot| !spot.is_beside(start));
    room.sort_by_key(|spot| tavern.is_some_and(|tavern| !tavern.outline.contains(spot.tile)));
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
    for &(who, at) in world.resource::<Crew>().recruits.iter().filter(|(_, at)| at.is_beside(here)) {
        let cut = cut_of(world, who);
        let label = format!("Hire {} for {cut}%", full_name(world, who));
        let note = &content.sidekicks[who].description;
        offers.push(Offer::new(label, note, at, CharacterAction::Scheme(Scheme::Hire(who))));
    }
}

pub(super) fn hire(world: &mut World, who: Id<Sidekick>, content: &Content) -> Result<(), Refusal> {
    let (here, hired, mut crew) = (position(world)?, members(world).len(), world.resource_mut::<Crew>());
    let place = crew.recruits.iter().position(|&(recruit, at)| recruit == who && at.is_beside(here));
    let place = place.ok_or(Refusal::OutOfReach)?;
    if hired >= content.story.most_crew.into() {
        return Err(Hitch::CrewFull(content.story.most_crew).into());
    }
    let (_, at) = crew.recruits.remove(place);
    let is_stranger = crew.met.insert(who);
    world.spawn(MemberRecord::new(who, at));
    if is_stranger {
        script::play(world, &full_name(world, who), &content.sidekicks[who].meeting, content);
    }
    tell(world, format!("{} joins you.", full_name(world, who)));
    spend_steps(world, 1);
    Ok(())
}

pub(super) fn dismiss(world: &mut World, who: Id<Sidekick>, content: &Content) -> Result<(), Refusal> {
    let MemberView { entity, member, .. } = member(world, who)?;
    if member.is_jailed() {
        return Err(Hitch::Jailed(given_name(world, who)).into());
    } else if world.resource::<Haul>().is_open() || world.resource::<Campaign>().has_prize() {
        return Err(Hitch::Unpaid.into());
    }
    world.despawn(entity);
    gather_recruits(world, position(world)?, content, true);
    tell(world, format!("{} will be at the tavern if you want them.", given_name(world, who)));
    Ok(())
}

pub(super) fn bail(world: &mut World, who: Id<Sidekick>, content: &Content) -> Result<(), Refusal> {
    let MemberView { entity, member, .. } = member(world, who)?;
    let Doing::Jailed { city, .. } = member.doing else {
        return Err(Hitch::AtLiberty(given_name(world, who)).into());
    };
    pay(world, city, content.story.bail.into())?;
    world.get_mut::<Member>(entity).expect("it was just found").doing = Doing::Jailed { city, until: 0 };
    tile_map(world);
    world.run_system_cached(release_sidekicks).expect("there is a character");
    Ok(())
}

/// Those whose time in the cells is up rejoin the character.
pub(crate) fn release_sidekicks(
    economy: Economy,
    tiles: Res<TileMap>,
    watch: Res<Watch>,
    character: Res<Character>,
    script: Res<Script>,
    mut members: Query<MemberMut>,
    mut notices: ResMut<Notices>,
) {
    let mut taken: Vec<_> =
        members.iter().filter(|it| !it.member.is_jailed()).map(|it| it.position.at).collect();
    let (turf, today) = (Turf { tiles: &tiles, economy: &economy, watch: &watch }, economy.clock().turn());
    let is_due = |doing: Doing| matches!(doing, Doing::Jailed { until, .. } if until <= today);
    let mut due: Vec<_> = members.iter_mut().filter(|it| is_due(it.member.doing)).collect();
    due.sort_unstable_by_key(|it| it.member.who);
    for mut it in due {
        it.begin(Doing::Following);
        it.position.at = turf.beside(character.at(), &taken).unwrap_or(it.position.at);
        taken.push(it.position.at);
        notices.tell(format!("{} is out of the cells.", script.given_name(it.member.who)));
    }
}
