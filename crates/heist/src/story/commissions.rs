//! Work that people who matter offer, beside the story and after it.

use burgage_content::schema::{Job, Venue};
use burgage_realms::{Intrigue, carry_out, intrigues};

use super::{
    campaign::{Campaign, Heist, heist},
    crew::stand_down,
    script::{self, Blanks},
    target::Target,
};
use crate::{
    action::{CharacterAction, Scheme},
    character::{Character, city_at, earn},
    marks::has_marks,
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    sight::Memory,
    spending::{counter_at, fence},
};

/// The most that a town offers at once. Which they are changes after so many days.
const MOST: usize = 3;
const STANDING: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Commission {
    pub(crate) job: Id<Job>,
    pub(crate) intrigue: Intrigue,
}

/// Those on offer in a town. Nobody hires a thief who has not yet done a job.
pub(crate) fn commissions(world: &World, city: CityId) -> Vec<Commission> {
    if world.resource::<Campaign>().count() == 0 {
        return Vec::new();
    }
    let (content, month) = (world.content(), world.clock().turn() / STANDING);
    let seed = world.atlas().seed.branch("commissions").with(city.0.into()).with(month.into());
    let feasible = intrigues(world, city).into_iter().filter(|it| has_marks(world, it.town));
    let mut all: Vec<_> = feasible
        .filter_map(|intrigue| {
            let jobs = content.jobs.iter().filter(|(_, job)| job.plot == Some(intrigue.plot));
            Some(Commission { job: jobs.min_by_key(|(_, job)| seed.branch(&job.id).bits())?.0, intrigue })
        })
        .collect();
    let centre = world.atlas().site(city).centre.into();
    all.retain(|it| {
        content.jobs[it.job].venue != Venue::Dungeon || Target::is_dungeon_in_reach(world, centre)
    });
    // What pays well is rare, and so is offered whenever there is a reason for it.
    all.sort_by_key(|it| {
        seed.branch(&content.jobs[it.job].id).bits() / u64::from(content.jobs[it.job].fee.max(1))
    });
    all.truncate(MOST);
    all
}

/// Word of them is left with the fence and at an inn's counter.
fn on_offer(world: &World, here: Spot) -> Vec<Commission> {
    let hears_of_work = |&city: &CityId| {
        fence(world, city).is_some_and(|(at, _)| at.is_beside(here))
            || counter_at(world, city, here).is_some()
    };
    let is_free = heist(world).is_none_or(|heist| heist.intrigue.is_none())
        && !world.resource::<Campaign>().has_prize();
    city_at(world, here)
        .filter(|city| is_free && hears_of_work(city))
        .map_or_else(Vec::new, |city| commissions(world, city))
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    for Commission { job: id, intrigue } in on_offer(world, here) {
        let (job, town) = (&world.content().jobs[id], &world.atlas().site(intrigue.town).name.text);
        let pitch = Blanks::of_offer(world, intrigue, job).fill(&job.pitch);
        let note = format!("{pitch} In {town}, for {} coin.", number(job.fee));
        offers.push(Offer::new(&job.title, note, here, CharacterAction::Scheme(Scheme::Undertake(id))));
    }
}

pub(super) fn undertake(
    world: &mut World,
    id: Id<Job>,
    here: Spot,
    content: &Content,
) -> Result<(), Refusal> {
    let Commission { intrigue, .. } =
        on_offer(world, here).into_iter().find(|it| it.job == id).ok_or(Refusal::NotOnOffer)?;
    let (job, today) = (&content.jobs[id], world.clock().turn());
    let target = Target::of_intrigue(world, intrigue, job, here, content).ok_or(Refusal::NotOnOffer)?;
    // The client says where to go.
    world.resource_mut::<Memory>().note(target.vault);
    let campaign = world.resource_mut::<Campaign>().into_inner();
    campaign.shelved = campaign.heist.replace(Heist::new(id, target, Some(intrigue), today));
    script::play(world, &job.title, &job.briefing, content);
    Ok(())
}

pub(super) fn abandon(world: &mut World) -> Result<(), Refusal> {
    heist(world).and_then(|heist| heist.intrigue).ok_or(Refusal::NothingThere)?;
    let campaign = world.resource_mut::<Campaign>().into_inner();
    if campaign.has_prize() {
        return Err(Refusal::MidJob);
    }
    campaign.heist = campaign.shelved.take();
    stand_down(world);
    tell(world, "You send word that it cannot be done.");
    Ok(())
}

/// Lets the plot take effect, and gives the fee that was paid.
pub(super) fn conclude(world: &mut World, intrigue: Intrigue, job: &Job, content: &Content) -> u64 {
    let name = world.resource::<Character>().name.clone();
    if carry_out(world, intrigue, &name).is_none() {
        tell(world, "Events have overtaken the job. You are paid half, for your trouble.");
        return earn(world, intrigue.home, u64::from(job.fee) / 2);
    }
    script::play(world, &format!("{}: done", job.title), &job.outcome, content);
    earn(world, intrigue.home, job.fee.into())
}
