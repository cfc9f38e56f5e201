//! The chain of jobs against the villain, and the sidekicks who help with it. `docs/story.md` has the rules.

mod below;
mod campaign;
mod commissions;
mod conduct;
mod crew;
mod guide;
mod haul;
mod hiring;
mod journal;
mod knacks;
mod lessons;
mod plan;
mod prize;
mod reckoning;
mod route;
mod scouting;
mod script;
mod target;
mod villain;

use burgage_content::schema::Feat;
use burgage_economy::{Buildings, City, Estates, PinnedSeats};

use crate::{
    action::Scheme,
    character::{arrest, learn, position},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    sight::Memory,
};

pub(crate) use self::{
    campaign::Campaign,
    conduct::follow_plan,
    crew::{Crew, MemberRecord, pose_crew, sidekick_figures, with_knack},
    haul::Haul,
    hiring::release_sidekicks,
    lessons::Schooling,
    prize::{forfeit_prize, prize_figure},
    reckoning::Record,
    scouting::note_trails,
    script::Script,
    villain::{Levy, Villainy, collect_levy, follow_villains_heir, levy},
};
#[cfg(test)]
pub(crate) use self::{commissions::commissions, journal::JobNote};
pub use self::{
    guide::{NextStep, next_step},
    journal::{Casebook, Companion, CrewStatus, casebook, companions},
    knacks::{Rope, ropes},
    plan::check_plan,
    reckoning::{Aim, Reckoning, unread_reckoning},
    scouting::{Sketch, Stroke, local_map, sketch},
    script::{Portrait, Speaker, portrait, scenes, unread_scenes},
    villain::{Magnate, villain},
};

pub(crate) fn scheme(world: &mut World, scheme: Scheme, content: &Content) -> Result<(), Refusal> {
    let here = position(world)?;
    if matches!(scheme, Scheme::Hire(_) | Scheme::TakePrize | Scheme::ClimbRope | Scheme::Undertake(_))
        && arrest(world).is_some()
    {
        return Err(Refusal::Arrested);
    }
    match scheme {
        Scheme::Hire(who) => hiring::hire(world, who, content).inspect(|()| lessons::note(world, Feat::Hire)),
        Scheme::Dismiss(who) => hiring::dismiss(world, who, content),
        Scheme::Bail(who) => hiring::bail(world, who, content),
        Scheme::Plan(who, orders) => {
            plan::assign(world, who, orders).inspect(|()| lessons::note(world, Feat::Plan))
        }
        Scheme::Signal(signal) => plan::give(world, signal).inspect(|()| lessons::note(world, Feat::Signal)),
        Scheme::TakePrize => prize::take_prize(world, here, content),
        Scheme::Reckon => world.resource_mut::<Record>().unread.take().map(drop).ok_or(Refusal::NothingThere),
        Scheme::Undertake(job) => commissions::undertake(world, job, here, content),
        Scheme::Abandon => commissions::abandon(world),
        Scheme::Learn(skill) => learn(world, skill, content),
        Scheme::ClimbRope => knacks::climb_rope(world, here),
        Scheme::Read => world.resource_mut::<Script>().read().ok_or(Refusal::NothingThere),
    }
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let content = world.content();
    prize::offer(world, here, content, offers);
    commissions::offer(world, here, offers);
    knacks::offer(world, here, offers);
    hiring::offer(world, here, content, offers);
}

/// The story's part of a step. It begins with the first step that a character takes part in.
///
/// It is exclusive because one call can end a job and begin the next. That pays the crew and the towns, and then
/// searches the marks, interiors and routes as they stand after those payments.
pub(crate) fn advance_story(world: &mut World) {
    let (content, is_jump) = (&world.content().clone(), world.resource::<Moment>().is_jump);
    let Ok(here) = position(world) else { return };
    villain::arise(world, here, content);
    script::name_sidekicks(world, content);
    reckoning::note_conduct(world, here);
    haul::reckon(world, here, content);
    campaign::pursue(world, here, content, is_jump);
    prize::weigh(world, content);
    hiring::gather_recruits(world, here, content, is_jump);
    lessons::teach(world, guide::stage(world, here), content);
}

/// Keeps a rich family in a house that the character has seen or is sent to, so that its strongbox stays there.
pub(crate) fn pin_scouted_seats(
    cities: Query<(&City, &Estates, &Buildings)>,
    memory: Res<Memory>,
    campaign: Res<Campaign>,
    mut staying: ResMut<PinnedSeats>,
) {
    let scouted = cities.iter().filter(|(_, estates, buildings)| {
        let seat = estates.0.first().and_then(|family| buildings.town.building(family.seat?));
        seat.is_some_and(|seat| seat.ways_in.iter().any(|way| memory.holds(way.tile.into())))
    });
    let target = campaign.heist.as_ref().map(|heist| heist.target.city);
    staying.0 = scouted.map(|(city, ..)| city.id).chain(target).collect();
}
