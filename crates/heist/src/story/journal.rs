//! The jobs, the crew and their threads, as the journal shows them.

use burgage_history::Date;

use super::{
    campaign::Campaign,
    crew::{Crew, Doing, Member, Terms, cut_of, member},
    script::{Portrait, Script, Speaker, given_name, portrait},
};
use crate::{action::Assignment, character::Character, guards::is_private, prelude::*};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Casebook {
    /// Those done and the one in hand, the oldest first.
    pub jobs: Vec<JobNote>,
    /// How many jobs of the chain lie beyond those.
    pub to_come: usize,
    /// Whether the job in hand is a commission, which can be given up.
    pub is_commissioned: bool,
    /// Those whose whole cast can be hired.
    pub threads: Vec<ThreadNote>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JobNote {
    pub title: String,
    pub place: String,
    pub city: CityId,
    pub at: Spot,
    pub done: Option<Date>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ThreadNote {
    pub title: String,
    /// "Ilse and Toren".
    pub cast: String,
    pub played: usize,
    pub scenes: usize,
}

/// A sidekick who is hired, or could be.
#[derive(Clone, Debug, PartialEq)]
pub struct Companion {
    pub who: Id<Sidekick>,
    pub portrait: Portrait,
    pub status: CrewStatus,
    /// Such as "Waiting on the owl".
    pub doing: String,
    /// None in the cells, or between towns if they are not hired.
    pub at: Option<Spot>,
    /// Whether they are playing a part in a plan.
    pub is_posted: bool,
    pub cut: u8,
    pub reach: i32,
    /// How often they can use their knack before they must rest.
    pub uses_left: u8,
    pub orders: Vec<Assignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CrewStatus {
    Hired,
    Jailed,
    ForHire,
}

pub fn casebook(world: &World) -> Casebook {
    let (content, campaign) = (world.content(), world.resource::<Campaign>());
    let note = |job, place: &String, city, at, done| {
        (job, JobNote { title: content.jobs[job].title.clone(), place: place.clone(), city, at, done })
    };
    let done = campaign.done.iter().map(|it| note(it.job, &it.name, it.city, it.gate, Some(Date(it.turn))));
    let in_hand = campaign
        .shelved
        .iter()
        .chain(&campaign.heist)
        .map(|it| note(it.job, &it.target.name, it.target.city, it.target.gate, None));
    let (known, jobs): (Vec<_>, _) = done.chain(in_hand).unzip();
    let is_about = |&who: &Id<Sidekick>| usize::from(content.sidekicks[who].after) <= campaign.count();
    let threads = content.threads.iter().filter(|(_, thread)| thread.cast.iter().all(is_about));
    let threads = threads.map(|(id, thread)| ThreadNote {
        title: thread.title.clone(),
        cast: listed(thread.cast.iter().map(|&who| given_name(world, who))),
        played: world.resource::<Script>().progress(id),
        scenes: thread.scenes.len(),
    });
    let to_come = content.jobs.iter().filter(|(id, job)| job.number.is_some() && !known.contains(id)).count();
    Casebook {
        is_commissioned: campaign.heist.as_ref().is_some_and(|it| it.intrigue.is_some()),
        jobs,
        to_come,
        threads: threads.collect(),
    }
}

/// The crew first.
pub fn companions(world: &World) -> Vec<Companion> {
    let (content, crew) = (world.content(), world.resource::<Crew>());
    let is_left_outside = world.get_resource::<Character>().is_some_and(|it| is_private(world, it.at()));
    let companion = |who: Id<Sidekick>| {
        let (member, at) = member(world, who).ok().map(|it| (it.member, it.position.at)).unzip();
        let recruit = crew.recruits.iter().find(|(recruit, _)| *recruit == who).map(|&(_, at)| at);
        let (Terms { reach, uses, .. }, cut) =
            (Terms::of(world.resource(), who, content), cut_of(world, who));
        Companion {
            who,
            portrait: portrait(world, Speaker::Sidekick(who)),
            status: member.map_or(CrewStatus::ForHire, |it| {
                if it.is_jailed() { CrewStatus::Jailed } else { CrewStatus::Hired }
            }),
            doing: member
                .map_or_else(|| "For hire in any tavern".to_owned(), |it| describe(it, is_left_outside)),
            at: at.filter(|_| member.is_some_and(|it| !it.is_jailed())).or(recruit),
            is_posted: member.is_some_and(|it| !it.is_jailed() && it.doing != Doing::Following),
            cut,
            reach,
            uses_left: uses.saturating_sub(member.map_or(0, |member| member.spent)),
            orders: member.into_iter().flat_map(|member| member.orders.iter().copied()).collect(),
        }
    };
    let jobs = world.resource::<Campaign>().count();
    let about = content.sidekicks.ids().filter(|&who| usize::from(content.sidekicks[who].after) <= jobs);
    let mut companions: Vec<_> = about.map(companion).collect();
    companions.sort_by_key(|companion| companion.status);
    companions
}

fn describe(member: &Member, is_left_outside: bool) -> String {
    match (member.doing, member.orders.front()) {
        (Doing::Heading, _) => "Going to the post".to_owned(),
        (Doing::Waiting, Some(order)) => format!("Ready {}", order.cue.label()),
        (Doing::Watching, _) => "Keeping watch".to_owned(),
        (Doing::Performing(steps), _) => format!("Holding the guards for {steps} more steps"),
        (Doing::Withdrawing, _) => "Lying low".to_owned(),
        (Doing::Fleeing, _) => "Running for it".to_owned(),
        (Doing::Jailed { until, .. }, _) => format!("In the cells until {}", Date(until)),
        (Doing::Following, _) if is_left_outside => "Waiting outside".to_owned(),
        (Doing::Following | Doing::Waiting, _) => "With you".to_owned(),
    }
}
