//! Checking and giving orders and signals.

use super::{
    crew::{Doing, MemberView, at_liberty, each_member, member},
    route::{Goal, Turf},
    script::given_name,
};
use crate::{
    action::{Assignment, Cue, Signal},
    notices::tell,
    prelude::*,
    refusal::{Hitch, Refusal},
    sight::Memory,
    time::spend_steps,
};

/// The way that a sidekick would take through their posts, or why they could not.
pub fn check_plan(world: &World, who: Id<Sidekick>, orders: &[Assignment]) -> Result<Vec<Spot>, Hitch> {
    let (content, name) = (world.content(), given_name(world, who));
    let MemberView { member, position, .. } = member(world, who)?;
    if member.is_jailed() {
        return Err(Hitch::Jailed(name));
    } else if orders.len() > content.story.most_orders.into() {
        return Err(Hitch::TooManyOrders(content.story.most_orders));
    }
    let (mut from, mut way) = (position.at, Vec::new());
    for &Assignment { post, .. } in orders {
        if !world.resource::<Memory>().holds(post) {
            return Err(Hitch::Unscouted);
        } else if post.floor < Floor::CELLAR {
            return Err(Hitch::Underground);
        }
        let leg = Turf::of(world).find_route(content.sidekicks[who].knack, from, Goal::Post(post));
        way.extend(leg.ok_or_else(|| Hitch::NoWay(name.clone()))?);
        from = post;
    }
    Ok(way)
}

pub(super) fn assign(world: &mut World, who: Id<Sidekick>, orders: Vec<Assignment>) -> Result<(), Refusal> {
    check_plan(world, who, &orders)?;
    each_member(world, |mut it| {
        if it.member.who == who {
            (it.member.orders, it.member.is_cued) = (orders.iter().copied().collect(), false);
            if !matches!(it.member.doing, Doing::Fleeing | Doing::Performing(_)) {
                it.resume();
            }
        }
    });
    Ok(())
}

/// Gives a signal, which guards take for a sound of the night. A sidekick still on the way acts on arrival.
pub(super) fn give(world: &mut World, signal: Signal) -> Result<(), Refusal> {
    at_liberty(world).first().ok_or(Hitch::NoCrew)?;
    let (cue, text) = match signal {
        Signal::Owl => (Some(Cue::Owl), "You hoot like an owl."),
        Signal::Cat => (Some(Cue::Cat), "You mew like a cat."),
        Signal::Scatter => (None, "You whistle. The plan is off."),
    };
    let mut is_heeded = cue.is_none();
    each_member(world, |mut it| {
        if cue.is_none() {
            it.drop_orders();
        } else if it.member.orders.front().map(|order| order.cue) == cue {
            (it.member.is_cued, is_heeded) = (true, true);
        }
    });
    tell(world, if is_heeded { text.to_owned() } else { format!("{text} Nobody is waiting for that.") });
    spend_steps(world, 1);
    Ok(())
}
