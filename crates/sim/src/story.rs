//! The chain of jobs against the villain, and the sidekicks who help with it. `docs/story.md` has the rules.

mod band;
mod campaign;
mod conduct;
mod guide;
mod haul;
mod hiring;
mod journal;
mod knacks;
mod plan;
mod route;
mod scouting;
mod script;
mod target;
mod villain;

use bevy_ecs::prelude::*;
use burgage_content::{
    Content, Id,
    schema::{Feat, Sidekick},
};
use burgage_grid::Spot;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    band::{Band, figures},
    campaign::{Campaign, forfeit_prize},
    conduct::follow_plan,
    guide::Schooling,
    haul::Haul,
    knacks::eyes,
    scouting::{Trails, note_trails},
    script::Script,
    villain::{Villainy, collect_levy, levy},
};
pub use self::{
    guide::{NextStep, next_step},
    journal::{Casebook, Companion, Footing, JobNote, ThreadNote, casebook, companions},
    knacks::{Rope, ropes},
    plan::{Assignment, Cue, Duty, Signal, check_plan},
    scouting::{Sketch, Stroke, sketch},
    script::{Portrait, Scene, Speaker, Speech, portrait, scenes, unread_scenes},
    villain::{Levy, Magnate, villain},
};
use crate::{Catalog, Offer, Refusal, character::position, step::Moment};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// From beside them.
    Hire(Id<Sidekick>),
    Dismiss(Id<Sidekick>),
    Bail(Id<Sidekick>),
    /// Replaces one sidekick's part in the plan, which they take up at once. It takes no time.
    Plan(Id<Sidekick>, Vec<Assignment>),
    Signal(Signal),
    /// From beside the open vault.
    TakePrize,
    ClimbRope,
    /// Marks the oldest unread scene as read.
    Read,
}

/// Why a scheme came to nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hitch {
    #[error("You can have {0} sidekicks at a time. Part with one in the journal first.")]
    CrewFull(u8),
    #[error("{0} is not with you.")]
    NotInCrew(String),
    #[error("{0} is in the cells.")]
    Jailed(String),
    #[error("{0} is not in the cells.")]
    AtLiberty(String),
    #[error("Nobody is with you to hear it.")]
    NoCrew,
    #[error("Nobody leaves in the middle of a job. Share out the take first.")]
    Unpaid,
    #[error("Nobody can remember more than {0} orders.")]
    TooManyOrders(u8),
    #[error("You have not seen that place.")]
    Unscouted,
    #[error("Your crew will not go down there.")]
    Underground,
    #[error("{0} can find no way there.")]
    NoWay(String),
}

pub(crate) fn scheme(world: &mut World, scheme: Scheme, content: &Content) -> Result<(), Refusal> {
    let here = position(world)?;
    if matches!(scheme, Scheme::Hire(_) | Scheme::TakePrize | Scheme::ClimbRope)
        && crate::stealth::arrest(world).is_some()
    {
        return Err(Refusal::Arrested);
    }
    match scheme {
        Scheme::Hire(who) => {
            hiring::hire(world, who, here, content).inspect(|()| guide::note(world, Feat::Hire))
        }
        Scheme::Dismiss(who) => hiring::dismiss(world, who, content),
        Scheme::Bail(who) => hiring::bail(world, who, content),
        Scheme::Plan(who, orders) => {
            plan::assign(world, who, orders).inspect(|()| guide::note(world, Feat::Plan))
        }
        Scheme::Signal(signal) => plan::give(world, signal).inspect(|()| guide::note(world, Feat::Signal)),
        Scheme::TakePrize => campaign::take_prize(world, here, content),
        Scheme::ClimbRope => knacks::climb_rope(world, here),
        Scheme::Read => world.resource_mut::<Script>().read().ok_or(Refusal::NothingThere),
    }
}

pub(crate) fn offer(world: &mut World, here: Spot, offers: &mut Vec<Offer>) {
    let content = &world.resource::<Catalog>().0.clone();
    campaign::offer(world, here, content, offers);
    knacks::offer(world, here, offers);
    hiring::offer(world, here, content, offers);
}

/// The story's part of a step. It begins with the first step that a character takes part in.
pub(crate) fn advance(world: &mut World) {
    let (content, is_jump) = (&world.resource::<Catalog>().0.clone(), world.resource::<Moment>().is_jump);
    let Ok(here) = position(world) else { return };
    villain::arise(world, here, content);
    script::name_sidekicks(world, content);
    haul::reckon(world, here, content);
    campaign::pursue(world, here, content, is_jump);
    hiring::gather_recruits(world, here, content, is_jump);
    guide::teach(world, here, content);
}

impl crate::snapshot::Play {
    /// Whether a save's story refers only to what is in it, with figures fit to play with.
    pub(crate) fn is_story_sound(&self, atlas: &burgage_atlas::Atlas, most_coin: u64) -> bool {
        let is_on_map = |spot: Spot| atlas.cells().grown(1).contains(spot.tile.cell());
        let mut cities = self.villainy.cities().chain(self.campaign.cities()).chain(self.band.cities());
        let mut sums = self.villainy.sums().chain([self.haul.worth, self.haul.sack.purse]);
        cities.all(|city| city.index() < atlas.sites.len())
            && sums.all(|sum| sum < most_coin)
            && self
                .campaign
                .spots()
                .chain(self.band.spots())
                .chain(self.trails.0.iter().copied())
                .all(is_on_map)
            && self.script.is_sound()
    }
}
