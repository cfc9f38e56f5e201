//! Doing a job's deed, carrying its prize, and losing it again.

use burgage_content::schema::{Goal, Job};

use super::{
    campaign::{Prize, heist, set_prize},
    script::Blanks,
};
use crate::{
    action::{CharacterAction, Scheme},
    character::Character,
    deeds::DeedKind,
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::{busy, spend_steps},
};

fn within_reach<'c>(world: &World, here: Spot, content: &'c Content) -> Option<(&'c Job, Spot)> {
    let heist = heist(world).filter(|heist| heist.prize == Prize::InVault)?;
    let (tiles, at) = (tile_map(world), heist.target.vault);
    (can_reach(tiles, here, at) && !tiles.is_locked(at)).then_some((&content.jobs[heist.job], at))
}

pub(super) fn offer(world: &World, here: Spot, content: &Content, offers: &mut Vec<Offer>) {
    offers.extend(within_reach(world, here, content).map(|(job, at)| {
        let label = job
            .deed
            .as_ref()
            .map_or_else(|| format!("Take {}", job.prize), |deed| Blanks::of(world).fill(deed));
        let time = (job.steps > 1).then(|| format!(" It takes {} steps.", job.steps));
        let bulk = (job.bulk > 0).then(|| format!(" Its bulk is {}.", job.bulk));
        let note = format!("You came for this.{}{}", time.unwrap_or_default(), bulk.unwrap_or_default());
        Offer::new(label, note, at, CharacterAction::Scheme(Scheme::TakePrize))
    }));
}

pub(super) fn take_prize(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    let (job, at) = within_reach(world, here, content).ok_or(Refusal::NothingThere)?;
    if busy(world, at, DeedKind::Tampered, job.steps.saturating_sub(1).into()) {
        seize_prize(world);
        spend_steps(world, 1);
    }
    Ok(())
}

pub(super) fn seize_prize(world: &mut World) {
    set_prize(world, Prize::Carried);
    let is_fetched = heist(world)
        .is_some_and(|heist| !matches!(world.content().jobs[heist.job].goal, Goal::Bedside | Goal::Gate));
    tell(
        world,
        Blanks::of(world).fill(if is_fetched { "You have {prize}." } else { "It is done. Now get away." }),
    );
}

/// After an arrest or a swoon, a prize that the character carried has to be fetched again.
pub(crate) fn forfeit_prize(world: &mut World) -> Option<()> {
    heist(world).filter(|heist| heist.prize == Prize::Carried)?;
    set_prize(world, Prize::InVault);
    world.resource_mut::<Character>().pack.prize = 0;
    tell(world, "Your night's work is undone. The job will keep.");
    Some(())
}

/// Keeps the bulk of the prize in the pack for as long as the character carries it.
pub(super) fn weigh(world: &mut World, content: &Content) {
    let bulk = heist(world)
        .filter(|heist| heist.prize == Prize::Carried)
        .map_or(0, |heist| content.jobs[heist.job].bulk);
    if world.resource::<Character>().pack.prize != bulk {
        world.resource_mut::<Character>().pack.prize = bulk;
    }
}

/// A cart in a yard, or a prisoner who is in the cell or at the character's back.
pub(crate) fn prize_figure(world: &World) -> Option<Figure<()>> {
    let (heist, content, character) = (heist(world)?, world.content(), world.get_resource::<Character>()?);
    let behind =
        Some(character.at().step(character.facing.opposite())).filter(|&at| tile_map(world).is_open(at));
    let prisoner = || Dress::Outfit(content.story.prisoner.clone());
    let (at, dress) = match (content.jobs[heist.job].goal, heist.prize) {
        (Goal::Yard, _) => (heist.target.vault, Dress::Creature(content.story.cart)),
        (Goal::Cell, Prize::InVault) => (heist.target.vault, prisoner()),
        (Goal::Cell, Prize::Carried) => (behind.unwrap_or(character.at()), prisoner()),
        _ => return None,
    };
    Some(Figure::new((), Position { at, facing: character.facing }, Pose::Crouching, dress))
}
