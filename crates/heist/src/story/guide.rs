//! What to do next.

use burgage_actors::is_unlocked;
use burgage_content::schema::JobStage;
use burgage_layout::{Way, WayIn};
use burgage_text::so_many;

use super::{
    campaign::{Campaign, Heist, OUTSKIRTS, Prize},
    crew::Crew,
    haul::Haul,
    hiring::haunt,
    lessons::lesson,
    reckoning::{Aim, aims},
    script::{Blanks, full_name},
    target::Target,
};
use crate::{
    action::{CharacterAction, Delving},
    character::{Thief, arrest, city_at, position},
    deals::{Fare, fare},
    guards::{is_alarm, is_private},
    notices::warn_of_siege,
    offer::Offer,
    prelude::*,
    sight::Memory,
};

/// Walking is better than travelling unless it is this many tiles further than from the job's own town.
const WORTH_A_FARE: i32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct NextStep {
    /// The job's.
    pub title: String,
    pub stage: JobStage,
    pub text: String,
    /// A control's name in square brackets stands for its key.
    pub lesson: Option<String>,
    /// Where to go.
    pub at: Option<Spot>,
    /// As much of that as the character knows: nothing, the place itself, or the stairs that lead towards it.
    pub pointer: Option<Spot>,
    /// What makes the job unlike others, until its prize is taken.
    pub twist: Option<String>,
    /// The optional ones, at the mark.
    pub aims: Vec<Aim>,
    /// The journey there, if it is far off.
    pub passage: Option<Offer>,
    /// Those of the mark that have been seen, while the character is outdoors at it.
    pub ways_in: Vec<WayIn>,
}

/// There is always one while there is a character.
pub fn next_step(world: &World) -> Option<NextStep> {
    use JobStage::*;
    let (here, content, campaign) = (position(world).ok()?, world.content(), world.resource::<Campaign>());
    let (stage, heist) = (stage(world, here), campaign.heist.as_ref());
    let (job, target) = heist.map(|heist| (&content.jobs[heist.job], &heist.target)).unzip();
    let (blanks, at) = (blanks(world, stage, here, target), destination(world, stage, here, target));

    let is_escaping = world.resource::<Thief>().has_broken_out && is_private(world, here) && stage != Arrest;
    let is_far = matches!(stage, Recruit | Travel);
    let is_roofed = city_at(world, here).and_then(|city| town(world, city)?.building_at(here.tile)).is_some();
    let is_outside = matches!(stage, Case | Search | Escape | Flee) && !is_roofed;
    let is_to_come = !campaign.has_prize() && !matches!(stage, Flee | Arrest);
    let text = match is_escaping {
        true => "Pick the lock of your cell, find your tools, and get off the grounds.".to_owned(),
        false => instruction(stage, here, heist, content),
    };
    Some(NextStep {
        title: job.map_or("Between jobs", |job| &job.title).to_owned(),
        stage,
        text: blanks.fill(&text),
        lesson: lesson(world, stage, content).map(|lesson| blanks.fill(&lesson.text)),
        at,
        pointer: if is_escaping { None } else { pointer(world, stage, here, at, target) },
        twist: job.filter(|job| is_to_come && !job.twist.is_empty()).map(|job| blanks.fill(&job.twist)),
        aims: target
            .filter(|_| is_at_work(stage))
            .map_or_else(Vec::new, |target| aims(world, target.place, world.resource::<Haul>().worth)),
        passage: target.filter(|_| is_far).and_then(|target| passage(world, target)),
        ways_in: target.filter(|_| is_outside).map_or_else(Vec::new, |target| ways_seen(world, target)),
    })
}

fn is_at_work(stage: JobStage) -> bool {
    !matches!(stage, JobStage::Recruit | JobStage::Travel | JobStage::Approach | JobStage::Arrest)
}

/// The first sidekick who is for hire, where they wait, and in which town.
fn recruit(world: &World) -> Option<(Id<Sidekick>, Spot, CityId)> {
    let crew = world.resource::<Crew>();
    let &(who, at) = crew.recruits.first()?;
    Some((who, at, crew.town?))
}

/// The story's blanks, and those that only a step has.
fn blanks(world: &World, stage: JobStage, here: Spot, target: Option<&Target>) -> Blanks {
    let mut blanks = Blanks::of(world);
    if let Some((who, _, town)) = recruit(world).filter(|_| stage == JobStage::Recruit) {
        blanks.set("sidekick", full_name(world, who));
        blanks.set("tavern", haunt(world, town));
    }
    let paces = target.map(|target| {
        let paces = target.paces_to_safety(here, world.content()) as u32;
        so_many(paces, if target.is_dungeon() { "flight" } else { "pace" })
    });
    blanks.set("paces", paces.unwrap_or_default());
    blanks
}

/// What to do, with its blanks not yet filled.
fn instruction(stage: JobStage, here: Spot, heist: Option<&Heist>, content: &Content) -> String {
    use JobStage::*;
    let (texts, task) = (&content.story.steps, heist.and_then(|heist| content.jobs[heist.job].task.as_ref()));
    let text: &str = match (stage, task) {
        (Travel, _) if heist.is_some_and(|it| it.target.is_dungeon()) => &texts.approach,
        (Travel, Some(task)) => return format!("Travel to {{city}}. {task}"),
        (Approach | Case | Search | Take, Some(task)) => task,
        (Escape, Some(_)) => &texts.leave,
        (Search, None) if here.floor < Floor::CELLAR => "Search this level for {prize}.",
        (Recruit, _) => &texts.recruit,
        (Travel, None) => &texts.travel,
        (Approach, None) => &texts.approach,
        (Case, None) => &texts.case,
        (Descend, _) => &texts.descend,
        (Search, None) => &texts.search,
        (Take, None) => &texts.take,
        (Escape, None) => &texts.escape,
        (Flee, _) => &texts.flee,
        (Arrest, _) => &texts.arrest,
        (Idle, _) => &texts.idle,
    };
    text.to_owned()
}

fn destination(world: &World, stage: JobStage, here: Spot, target: Option<&Target>) -> Option<Spot> {
    use JobStage::*;
    let (gate, vault) = target.map(|target| (target.gate, target.vault)).unzip();
    match stage {
        Recruit => recruit(world).map(|(_, at, _)| at),
        Travel | Approach => gate,
        Case | Search | Take => vault,
        Descend => gate.filter(|gate| gate.floor == here.floor).or(vault),
        Escape => gate.filter(|_| target.is_some_and(Target::is_dungeon)),
        Flee | Arrest | Idle => None,
    }
}

/// See [`NextStep::pointer`].
fn pointer(
    world: &World,
    stage: JobStage,
    here: Spot,
    at: Option<Spot>,
    target: Option<&Target>,
) -> Option<Spot> {
    let is_secret = matches!(stage, JobStage::Case | JobStage::Search)
        && target.is_some_and(|target| !world.resource::<Memory>().holds(target.vault));
    let at = at.or_else(|| way_out(world, target.filter(|_| stage == JobStage::Escape)?, here));
    let at = at.filter(|_| !is_secret)?;
    if at.floor == here.floor {
        return Some(at);
    }
    stairs_towards(world, here, at.floor).or(Some(at).filter(|_| !is_at_work(stage)))
}

/// The nearest that the character has seen, of the place that they are in.
fn stairs_towards(world: &World, here: Spot, floor: Floor) -> Option<Spot> {
    let (tiles, leads) =
        (tile_map(world), if floor < here.floor { Passage::leads_down } else { Passage::leads_up });
    let (_, interior) = tiles.sources().place_at(here)?;
    let known = interior
        .squares()
        .map(|(at, _)| at)
        .filter(|&at| at.floor == here.floor && world.resource::<Memory>().holds(at));
    known.filter(|&at| tiles.passage(at).is_some_and(leads)).min_by_key(|at| at.steps_to(here))
}

fn passage(world: &World, target: &Target) -> Option<Offer> {
    if let PlaceId::Dungeon(id) = target.place {
        let (label, journey) =
            (format!("Set out for {}", target.name), CharacterAction::Delve(Delving::Journey(id)));
        let note =
            warn_of_siege(world, world.atlas().dungeon(id).city, "By way of the nearest town.".to_owned());
        return Some(Offer::new(label, note, target.gate, journey));
    }
    let Fare { days, coin, toll, .. } = fare(world, target.city).ok()?;
    let label = format!("Travel to {}", world.atlas().site(target.city).name.text);
    let note = warn_of_siege(world, target.city, format!("{} coin, {days:.1} days", coin + toll));
    Some(Offer::new(label, note, target.gate, CharacterAction::Travel(target.city)))
}

fn ways_seen(world: &World, target: &Target) -> Vec<WayIn> {
    let PlaceId::Building(city, id) = target.place else { return Vec::new() };
    let ways = town(world, city).and_then(|town| town.building(id)).into_iter().flat_map(|it| &it.ways_in);
    ways.copied().filter(|way| world.resource::<Memory>().holds(way.tile.into())).collect()
}

/// The nearest way through a mark's wall that the character has seen, while they are within it.
fn way_out(world: &World, target: &Target, here: Spot) -> Option<Spot> {
    let ways = ways_seen(world, target).into_iter().filter(|way| matches!(way.kind, Way::Gate | Way::Climb));
    ways.map(|way| Spot::from(way.tile))
        .min_by_key(|at| at.steps_to(here))
        .filter(|_| target.holds(world, here))
}

pub(super) fn stage(world: &World, here: Spot) -> JobStage {
    if arrest(world).is_some() {
        return JobStage::Arrest;
    } else if is_alarm(world) {
        return JobStage::Flee;
    }
    let (campaign, crew) = (world.resource::<Campaign>(), world.resource::<Crew>());
    let Some(Heist { target, prize, .. }) = &campaign.heist else { return JobStage::Idle };
    let centre = world.atlas().site(target.city).centre;
    let distance = here.tile.steps_to(target.gate.tile);
    let is_far = match target.is_dungeon() {
        true => distance > WORTH_A_FARE,
        false => {
            crew.town != Some(target.city) && distance > centre.steps_to(target.gate.tile) + WORTH_A_FARE
        }
    };
    let is_inside = target.holds(world, here);
    if *prize != Prize::InVault {
        JobStage::Escape
    } else if is_inside
        && (target.vault.is_beside(here)
            || target.vault.floor == here.floor && is_unlocked(world, target.vault))
    {
        JobStage::Take
    } else if is_inside && (!target.is_dungeon() || here.floor == target.vault.floor) {
        JobStage::Search
    } else if is_inside || target.grounds().grown(OUTSKIRTS).contains(here.tile) {
        if target.is_dungeon() { JobStage::Descend } else { JobStage::Case }
    } else if !is_far && here.floor >= Floor::CELLAR {
        JobStage::Approach
    } else if campaign.count() == 1 && crew.met.is_empty() && !crew.recruits.is_empty() {
        JobStage::Recruit
    } else {
        JobStage::Travel
    }
}
