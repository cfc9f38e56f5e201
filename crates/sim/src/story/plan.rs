//! Who goes where, and does what, on which signal.

use bevy_ecs::prelude::*;
use burgage_content::{Id, schema::Sidekick};
use burgage_grid::{Floor, Spot};
use serde::{Deserialize, Serialize};

use super::{
    Band, Hitch,
    band::{self, Doing},
    route::{Goal, find_route},
    script::given_name,
};
use crate::{
    Catalog, Memory, Refusal,
    step::{self, tell},
};

/// A sidekick goes to the post, waits there for the cue, does the duty, and goes on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub post: Spot,
    pub cue: Cue,
    pub duty: Duty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// What only this sidekick can do.
    Knack,
    /// Makes a noise that guards come to look into.
    Clatter,
    MoveOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    AtOnce,
    Owl,
    Cat,
    /// The character has the prize.
    Prize,
    /// A guard is chasing or searching.
    Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Owl,
    Cat,
    /// Calls the whole plan off.
    Scatter,
}

impl Duty {
    pub const ALL: [Self; 3] = [Self::Knack, Self::Clatter, Self::MoveOn];
}

impl Cue {
    pub const ALL: [Self; 5] = [Self::AtOnce, Self::Owl, Self::Cat, Self::Prize, Self::Alarm];

    pub fn label(self) -> &'static str {
        ["at once", "on the owl", "on the cat", "when you have the prize", "on an alarm"][self as usize]
    }
}

/// The way that a sidekick would take through their posts, or why they could not. It changes only caches.
pub fn check_plan(world: &mut World, who: Id<Sidekick>, orders: &[Assignment]) -> Result<Vec<Spot>, Hitch> {
    let (content, name) = (world.resource::<Catalog>().0.clone(), given_name(world, who));
    let member = &world.resource::<Band>().members[band::find(world, who)?];
    if member.is_jailed() {
        return Err(Hitch::Jailed(name));
    } else if orders.len() > content.story.most_orders.into() {
        return Err(Hitch::TooManyOrders(content.story.most_orders));
    }
    let (mut from, mut way) = (member.at, Vec::new());
    for &Assignment { post, .. } in orders {
        if !world.resource::<Memory>().holds(post) {
            return Err(Hitch::Unscouted);
        } else if post.floor < Floor::CELLAR {
            return Err(Hitch::Underground);
        }
        let leg = find_route(world, content.sidekicks[who].knack, from, Goal::Post(post));
        way.extend(leg.ok_or_else(|| Hitch::NoWay(name.clone()))?);
        from = post;
    }
    Ok(way)
}

pub(super) fn assign(world: &mut World, who: Id<Sidekick>, orders: Vec<Assignment>) -> Result<(), Refusal> {
    check_plan(world, who, &orders)?;
    let place = band::find(world, who)?;
    let member = &mut world.resource_mut::<Band>().into_inner().members[place];
    (member.orders, member.is_cued) = (orders.into(), false);
    if !matches!(member.doing, Doing::Fleeing | Doing::Performing(_)) {
        member.resume();
    }
    Ok(())
}

/// It passes for a night sound, so no guard heeds it. Somebody still on the way acts when they arrive.
pub(super) fn give(world: &mut World, signal: Signal) -> Result<(), Refusal> {
    world.resource::<Band>().at_liberty().next().ok_or(Hitch::NoCrew)?;
    let (cue, text) = match signal {
        Signal::Owl => (Some(Cue::Owl), "You hoot like an owl."),
        Signal::Cat => (Some(Cue::Cat), "You mew like a cat."),
        Signal::Scatter => (None, "You whistle. The plan is off."),
    };
    let mut is_heeded = cue.is_none();
    for member in &mut world.resource_mut::<Band>().members {
        if cue.is_none() {
            member.drop_orders();
        } else if member.orders.front().map(|order| order.cue) == cue {
            (member.is_cued, is_heeded) = (true, true);
        }
    }
    tell(world, if is_heeded { text.to_owned() } else { format!("{text} Nobody is waiting for that.") });
    step::spend(world, 1);
    Ok(())
}
