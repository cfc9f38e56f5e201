//! What the careful thief does with tools and a crew, if it has any.

use super::*;
use crate::{
    character::carries,
    guards::{Role, is_chased},
    story::{CrewStatus, companions},
};

/// The bruiser is sent for when a captain is this near.
const NEAR: i32 = 9;

/// Says whether it did anything that takes time.
pub(super) fn use_what_helps(world: &mut World) -> bool {
    keep_the_crew_close(world);
    let (watch, has_cosh) = (guards(world), carries(world, world.content().stealth.tools.cosh.0));
    let helps = |offer: &crate::Offer| match offer.action {
        Action::Thieve(Thieving::Bait | Thieving::CutBell) => true,
        Action::Thieve(Thieving::Smoke) => is_chased(world),
        Action::Thieve(Thieving::KnockOut(at)) => {
            has_cosh && watch.iter().any(|guard| guard.at == at && guard.role == Role::Captain)
        }
        _ => false,
    };
    let offer = offers(world).into_iter().find(helps);
    offer.is_some_and(|offer| act(world, offer.action).is_ok())
}

/// The bruiser follows it in, to fell the captain or whoever gives chase.
fn keep_the_crew_close(world: &mut World) {
    let (at, who) = (here(world), crate::tests::crew::id("bruiser"));
    let bruiser = companions(world)
        .into_iter()
        .find(|it| it.who == who && it.status == CrewStatus::Hired && it.uses_left > 0);
    let Some(bruiser) = bruiser.filter(|_| is_private(world, at)) else { return };
    let is_in_the_way = |guard: &GuardView| {
        guard.role == Role::Captain
            && guard.alert != Alert::Stunned
            && guard.at.floor == at.floor
            && guard.at.steps_to(at) <= NEAR
    };
    let cue = if guards(world).iter().any(is_in_the_way) { Cue::AtOnce } else { Cue::Alarm };
    if bruiser
        .orders
        .first()
        .is_none_or(|order| order.cue != cue || order.post.floor != at.floor || order.post.steps_to(at) > 3)
    {
        act(world, Action::Scheme(Scheme::Plan(who, vec![Assignment { post: at, cue, duty: Duty::Knack }])))
            .ok();
    }
}
