//! The job in hand, from its briefing to the getaway, and which job follows it.

use std::collections::BTreeSet;

use burgage_content::schema::{Goal, Job, Thread};
use burgage_realms::Intrigue;
use burgage_text::capitalised;

use super::{
    commissions,
    crew::stand_down,
    haul::Haul,
    hiring,
    prize::{forfeit_prize, seize_prize},
    script::{self, Blanks},
    target::Target,
    villain::{loosen_levy, topple_villain, villain},
};
use crate::{
    character::arrest,
    deeds::{DeedKind, deeds},
    guards::is_alarm,
    marks::Forewarned,
    notices::tell,
    prelude::*,
};

/// The crew has gathered at a mark when the character is within this many tiles of it.
pub(super) const OUTSKIRTS: i32 = 7;
/// Of the jobs that follow the ending, only the latest are remembered.
const MOST_DONE: usize = 40;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Campaign {
    /// The oldest first.
    pub(super) done: Vec<Finished>,
    /// How many have been dropped from that list.
    pub(crate) forgotten: u32,
    pub(super) heist: Option<Heist>,
    /// The story's job, while a commission is in hand.
    pub(super) shelved: Option<Heist>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) job: Id<Job>,
    pub(super) place: PlaceId,
    pub(super) city: CityId,
    pub(super) name: String,
    pub(super) gate: Spot,
    pub(super) turn: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Heist {
    pub(super) job: Id<Job>,
    pub(super) target: Target,
    pub(super) prize: Prize,
    /// The threads that have had their scene on this job.
    pub(super) told: BTreeSet<Id<Thread>>,
    /// The turn on which the target was last seen to stand.
    checked: u32,
    /// False in a released save, whose mark may be laid out otherwise now.
    #[serde(default)]
    is_bound: bool,
    #[serde(default)]
    pub(super) intrigue: Option<Intrigue>,
}

impl Heist {
    pub(super) fn new(job: Id<Job>, target: Target, intrigue: Option<Intrigue>, today: u32) -> Self {
        Self {
            job,
            target,
            prize: Prize::InVault,
            told: BTreeSet::new(),
            checked: today,
            is_bound: true,
            intrigue,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Prize {
    InVault,
    Carried,
    /// With a porter, where no arrest can reach it.
    Stashed,
}

impl Campaign {
    pub(super) fn count(&self) -> usize {
        self.done.len() + self.forgotten as usize
    }

    #[cfg(test)]
    pub(crate) fn vault(&self) -> Option<Spot> {
        self.heist.as_ref().map(|heist| heist.target.vault)
    }

    /// Takes so many of the story's jobs as done, at the mark of the one in hand.
    #[cfg(test)]
    pub(crate) fn skip(&mut self, jobs: usize, content: &Content) {
        let Target { place, city, name, gate, .. } = self.heist.take().expect("there is a first job").target;
        for _ in 0..jobs {
            let job = self.next_in_chain(content).expect("the story is that long");
            self.done.push(Finished { job, place, city, name: name.clone(), gate, turn: 0 });
        }
    }

    pub(crate) fn place(&self) -> Option<PlaceId> {
        self.heist.as_ref().map(|heist| heist.target.place)
    }

    pub(super) fn has_prize(&self) -> bool {
        self.heist.as_ref().is_some_and(|heist| heist.prize != Prize::InVault)
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        let towns = |heist: &Heist| {
            heist.intrigue.into_iter().flat_map(|it| [it.home, it.town]).chain([heist.target.city])
        };
        self.heist.iter().chain(&self.shelved).flat_map(towns).chain(self.done.iter().map(|job| job.city))
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.heist
            .iter()
            .chain(&self.shelved)
            .flat_map(|heist| heist.target.spots())
            .chain(self.done.iter().map(|job| job.gate))
    }

    fn next_in_chain(&self, content: &Content) -> Option<Id<Job>> {
        let undone = content.jobs.iter().filter(|(id, _)| self.done.iter().all(|job| job.job != *id));
        undone.filter_map(|(id, job)| Some((job.number?, id))).min().map(|(_, id)| id)
    }

    fn next(&self, content: &Content) -> Option<Id<Job>> {
        let further = content
            .jobs
            .ids()
            .filter(|&id| content.jobs[id].number.is_none() && content.jobs[id].plot.is_none());
        let longest_ago = || further.min_by_key(|&id| self.done.iter().rposition(|job| job.job == id));
        self.next_in_chain(content).or_else(longest_ago)
    }

    fn record(&mut self, job: Finished, content: &Content) {
        self.done.push(job);
        let oldest = self.done.iter().position(|job| content.jobs[job.job].number.is_none());
        if let Some(oldest) = oldest.filter(|_| self.done.len() > MOST_DONE) {
            self.done.remove(oldest);
            self.forgotten = self.forgotten.saturating_add(1);
        }
    }
}

pub(super) fn heist(world: &World) -> Option<&Heist> {
    world.resource::<Campaign>().heist.as_ref()
}

pub(super) fn set_prize(world: &mut World, prize: Prize) {
    world.resource_mut::<Campaign>().heist.iter_mut().for_each(|heist| heist.prize = prize);
}

pub(super) fn pursue(world: &mut World, here: Spot, content: &Content, is_jump: bool) {
    let turn = world.clock().turn();
    match heist(world).map(|heist| (heist.prize, heist.checked == turn && heist.is_bound)) {
        None if is_jump => drop(begin(world, here, content)),
        None => {}
        Some((Prize::InVault, is_checked)) => {
            if !is_checked {
                renew(world, here, content);
            }
            close_in(world, here, content);
        }
        Some(_) => drop(get_away(world, here, content)),
    }
    let warned =
        heist(world).map(|heist| (heist.target.place, heist.target.vault, content.jobs[heist.job].defences));
    world.resource_mut::<Forewarned>().0 = warned;
}

fn begin(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    villain(world)?;
    let job = world.resource::<Campaign>().next(content)?;
    let target = Target::choose(world, &content.jobs[job], here, content)?;
    world.resource_mut::<Campaign>().heist = Some(Heist::new(job, target, None, world.clock().turn()));
    script::play(world, &content.jobs[job].title, &content.jobs[job].briefing, content);
    Some(())
}

/// Follows the prize if its house has burnt, been rebuilt or been left.
fn renew(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let mut heist = world.resource_mut::<Campaign>().heist.take()?;
    let (job, former) = (&content.jobs[heist.job], heist.target.place);
    let standing = (heist.is_bound && heist.target.stands(world)).then(|| heist.target.clone());
    let another = || heist.intrigue.is_none().then(|| Target::choose(world, job, here, content))?;
    let Some(target) = standing.or_else(|| heist.target.renewed(world, job.goal)).or_else(another) else {
        let campaign = world.resource_mut::<Campaign>().into_inner();
        campaign.heist = campaign.shelved.take();
        tell(world, format!("{} is no more, and the job is off.", capitalised(&heist.target.name)));
        return None;
    };
    (heist.target, heist.checked, heist.is_bound) = (target, world.clock().turn(), true);
    let has_moved = heist.target.place != former;
    world.resource_mut::<Campaign>().heist = Some(heist);
    if has_moved {
        let news = Blanks::of(world).fill("{prize} has been moved to {mark}, in {city}.");
        tell(world, capitalised(&news));
    }
    Some(())
}

fn close_in(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let Heist { target, job, .. } = heist(world)?;
    let is_rifled = content.jobs[*job].goal == Goal::Vault
        && content.jobs[*job].steps <= 1
        && deeds(world).any(|deed| deed.at == target.vault && matches!(deed.kind, DeedKind::Took { .. }));
    let is_outside = target.grounds().grown(OUTSKIRTS).contains(here.tile) && !target.holds(world, here);
    if is_rifled && arrest(world).is_none() {
        seize_prize(world);
    } else if is_outside && !is_alarm(world) {
        script::advance_threads(world, content, |thread| thread.cast.len() > 1);
    }
    Some(())
}

fn get_away(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    if arrest(world).is_some() {
        return forfeit_prize(world);
    }
    let is_clear = heist(world)?.target.paces_to_safety(here, content) == 0;
    (is_clear && !is_alarm(world)).then(|| finish(world, here, content))?
}

fn finish(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let Heist { job: id, target, intrigue, .. } = heist(world)?.clone();
    let (job, turn) = (&content.jobs[id], world.clock().turn());
    let fee = match intrigue {
        Some(intrigue) => commissions::conclude(world, intrigue, job, content),
        None => {
            script::play(world, &format!("{}: done", job.title), &job.outcome, content);
            loosen_levy(world, (!target.is_dungeon()).then_some(target.city), job.eases);
            0
        }
    };
    Haul::share_out(world, target.place, Some((&job.title, fee)), content);
    script::advance_threads(world, content, |_| true);
    let (Target { place, city, name, gate, .. }, campaign) =
        (target, world.resource_mut::<Campaign>().into_inner());
    campaign.heist = campaign.shelved.take();
    campaign.record(Finished { job: id, place, city, name, gate, turn }, content);
    if campaign.next_in_chain(content).is_none() && topple_villain(world, content).is_some() {
        script::play_ending(world, content);
    }
    stand_down(world);
    hiring::announce_recruits(world, here, content);
    heist(world).is_none().then(|| begin(world, here, content))?
}
