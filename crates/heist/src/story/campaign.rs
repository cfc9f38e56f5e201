//! The job in hand, from its briefing to the getaway, and which job follows it.

use std::collections::BTreeSet;

use burgage_content::schema::{Job, Thread};
use burgage_text::capitalised;

use super::{
    crew::stand_down,
    haul::Haul,
    hiring,
    script::{self, Blanks},
    target::Target,
    villain::{loosen_levy, topple_villain, villain},
};
use crate::{
    action::{CharacterAction, Scheme},
    character::arrest,
    deeds::{DeedKind, deeds},
    guards::is_alarm,
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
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

    pub(super) fn has_prize(&self) -> bool {
        self.heist.as_ref().is_some_and(|heist| heist.prize != Prize::InVault)
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        self.heist.iter().map(|heist| heist.target.city).chain(self.done.iter().map(|job| job.city))
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.heist.iter().flat_map(|heist| heist.target.spots()).chain(self.done.iter().map(|job| job.gate))
    }

    fn next_in_chain(&self, content: &Content) -> Option<Id<Job>> {
        let undone = content.jobs.iter().filter(|(id, _)| self.done.iter().all(|job| job.job != *id));
        undone.filter_map(|(id, job)| Some((job.number?, id))).min().map(|(_, id)| id)
    }

    fn next(&self, content: &Content) -> Option<Id<Job>> {
        let further = content.jobs.ids().filter(|&id| content.jobs[id].number.is_none());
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

fn heist(world: &World) -> Option<&Heist> {
    world.resource::<Campaign>().heist.as_ref()
}

pub(super) fn set_prize(world: &mut World, prize: Prize) {
    world.resource_mut::<Campaign>().heist.iter_mut().for_each(|heist| heist.prize = prize);
}

pub(super) fn pursue(world: &mut World, here: Spot, content: &Content, is_jump: bool) {
    let turn = world.clock().turn();
    match heist(world).map(|heist| (heist.prize, heist.checked)) {
        None if is_jump => drop(begin(world, here, content)),
        None => {}
        Some((Prize::InVault, checked)) => {
            if checked != turn {
                renew(world, here, content);
            }
            close_in(world, here, content);
        }
        Some(_) => drop(get_away(world, here, content)),
    }
}

fn begin(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    villain(world)?;
    let job = world.resource::<Campaign>().next(content)?;
    let target = Target::choose(world, content.jobs[job].venue, here, content)?;
    let checked = world.clock().turn();
    let heist = Heist { job, target, prize: Prize::InVault, told: BTreeSet::new(), checked };
    world.resource_mut::<Campaign>().heist = Some(heist);
    script::play(world, &content.jobs[job].title, &content.jobs[job].briefing, content);
    Some(())
}

/// Follows the prize if its house has burnt, been rebuilt or been left.
fn renew(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let mut heist = world.resource_mut::<Campaign>().heist.take()?;
    let (job, former) = (&content.jobs[heist.job], heist.target.place);
    heist.target = heist.target.renewed(world).or_else(|| Target::choose(world, job.venue, here, content))?;
    heist.checked = world.clock().turn();
    let has_moved = heist.target.place != former;
    world.resource_mut::<Campaign>().heist = Some(heist);
    if has_moved {
        let news = Blanks::of(world).fill("{prize} has been moved to {mark}, in {city}.");
        tell(world, capitalised(&news));
    }
    Some(())
}

fn close_in(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let target = &heist(world)?.target;
    let is_rifled =
        deeds(world).any(|deed| deed.at == target.vault && matches!(deed.kind, DeedKind::Took { .. }));
    let is_outside = target.grounds().grown(OUTSKIRTS).contains(here.tile) && !target.holds(world, here);
    if is_rifled && arrest(world).is_none() {
        seize_prize(world);
    } else if is_outside && !is_alarm(world) {
        script::advance_threads(world, content, |thread| thread.cast.len() > 1);
    }
    Some(())
}

/// After an arrest or a swoon, a prize that the character carried has to be fetched again.
pub(crate) fn forfeit_prize(world: &mut World) -> Option<()> {
    heist(world).filter(|heist| heist.prize == Prize::Carried)?;
    set_prize(world, Prize::InVault);
    tell(world, Blanks::of(world).fill("You have lost {prize}. The prize is back where it was."));
    Some(())
}

fn get_away(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    if arrest(world).is_some() {
        return forfeit_prize(world);
    }
    let target = &heist(world)?.target;
    let is_clear = match target.is_dungeon() {
        true => here.floor == Floor::GROUND,
        false => !target.grounds().grown(content.story.getaway.into()).contains(here.tile),
    };
    (is_clear && !is_alarm(world)).then(|| finish(world, here, content))?
}

fn finish(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    let Heist { job: id, target, .. } = heist(world)?.clone();
    let (job, turn) = (&content.jobs[id], world.clock().turn());
    Haul::share_out(world, target.city, content);
    script::play(world, &format!("{}: done", job.title), &job.outcome, content);
    script::advance_threads(world, content, |_| true);
    loosen_levy(world, (!target.is_dungeon()).then_some(target.city), job.eases);

    let (Target { place, city, name, gate, .. }, mut campaign) = (target, world.resource_mut::<Campaign>());
    campaign.heist = None;
    campaign.record(Finished { job: id, place, city, name, gate, turn }, content);
    if campaign.next_in_chain(content).is_none() && topple_villain(world, content).is_some() {
        script::play_ending(world, content);
    }
    stand_down(world);
    hiring::announce_recruits(world, here, content);
    begin(world, here, content)
}

fn open_vault_at_hand(world: &World, here: Spot) -> Option<(Id<Job>, Spot)> {
    let heist = heist(world).filter(|heist| heist.prize == Prize::InVault)?;
    let (tiles, vault) = (tile_map(world), heist.target.vault);
    (can_reach(tiles, here, vault) && !tiles.is_locked(vault)).then_some((heist.job, vault))
}

pub(super) fn offer(world: &World, here: Spot, content: &Content, offers: &mut Vec<Offer>) {
    offers.extend(open_vault_at_hand(world, here).map(|(job, vault)| {
        let label = format!("Take {}", content.jobs[job].prize);
        Offer::new(label, "It is what you came for.", vault, CharacterAction::Scheme(Scheme::TakePrize))
    }));
}

pub(super) fn take_prize(world: &mut World, here: Spot) -> Result<(), Refusal> {
    open_vault_at_hand(world, here).ok_or(Refusal::NothingThere)?;
    seize_prize(world);
    spend_steps(world, 1);
    Ok(())
}

fn seize_prize(world: &mut World) {
    set_prize(world, Prize::Carried);
    tell(world, Blanks::of(world).fill("You have {prize}."));
}
