//! What to do next, and the lessons that teach the controls along the way.

use std::collections::{BTreeMap, BTreeSet};

use burgage_actors::is_unlocked;
use burgage_content::schema::{Feat, JobStage, Lesson};
use burgage_layout::{Way, WayIn};
use burgage_text::so_many;

use super::{
    campaign::{Campaign, Heist, OUTSKIRTS, Prize},
    crew::{Crew, members},
    haul::Haul,
    hiring::haunt,
    reckoning::{Aim, aims},
    script::{Blanks, full_name},
    target::Target,
};
use crate::{
    action::{CharacterAction, Delving},
    character::{Thief, arrest, city_at, is_hidden, is_sneaking, position},
    deals::{Fare, fare},
    deeds::{DeedKind, deeds},
    guards::{is_alarm, is_private},
    offer::Offer,
    prelude::*,
    sight::Memory,
};

/// Walking is better than travelling unless it is this many tiles further than from the job's own town.
const WORTH_A_FARE: i32 = 64;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Schooling {
    feats: BTreeSet<Feat>,
    /// For how many steps each lesson has been shown, by its id.
    shown: BTreeMap<String, u16>,
}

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
    let (here, content) = (position(world).ok()?, world.content());
    let (stage, texts, crew) = (stage(world, here), &content.story.steps, world.resource::<Crew>());
    let heist = world.resource::<Campaign>().heist.as_ref();
    let (gate, vault) = heist.map(|heist| (heist.target.gate, heist.target.vault)).unzip();
    let mut blanks = Blanks::of(world);
    let recruit = crew.recruits.first().zip(crew.town).filter(|_| stage == JobStage::Recruit);
    if let Some((&(who, _), town)) = recruit {
        blanks.set("sidekick", full_name(world, who));
        blanks.set("tavern", haunt(world, town));
    }
    let (text, at) = match stage {
        JobStage::Recruit => (&texts.recruit, recruit.map(|(&(_, at), _)| at)),
        JobStage::Travel => (&texts.travel, gate),
        JobStage::Approach => (&texts.approach, gate),
        JobStage::Case => (&texts.case, vault),
        JobStage::Descend => (&texts.descend, gate.filter(|gate| gate.floor == here.floor).or(vault)),
        JobStage::Search => (&texts.search, vault),
        JobStage::Take => (&texts.take, vault),
        JobStage::Escape => (&texts.escape, gate.filter(|_| heist.is_some_and(|it| it.target.is_dungeon()))),
        JobStage::Flee => (&texts.flee, None),
        JobStage::Arrest => (&texts.arrest, None),
        JobStage::Idle => (&texts.idle, None),
    };
    let is_far = matches!(stage, JobStage::Recruit | JobStage::Travel);
    let is_roofed = city_at(world, here).and_then(|city| town(world, city)?.building_at(here.tile)).is_some();
    let is_outside =
        matches!(stage, JobStage::Case | JobStage::Search | JobStage::Escape | JobStage::Flee) && !is_roofed;
    let job = heist.map(|heist| &content.jobs[heist.job]);
    blanks.set(
        "paces",
        heist.map_or_else(String::new, |heist| {
            let paces = heist.target.paces_to_safety(here, content) as u32;
            so_many(paces, if heist.target.is_dungeon() { "flight" } else { "pace" })
        }),
    );
    let is_escaping =
        world.resource::<Thief>().has_broken_out && is_private(world, here) && stage != JobStage::Arrest;
    let text = match (stage, job.and_then(|job| job.task.as_ref())) {
        _ if is_escaping => {
            &"Pick the lock of your cell, find your tools, and get off the grounds.".to_owned()
        }
        (JobStage::Travel, _) if heist.is_some_and(|it| it.target.is_dungeon()) => &texts.approach,
        (JobStage::Search, None) if here.floor < Floor::CELLAR => {
            &"Search this level for {prize}.".to_owned()
        }
        (JobStage::Travel, Some(task)) => &format!("Travel to {{city}}. {task}"),
        (JobStage::Approach | JobStage::Case | JobStage::Search | JobStage::Take, Some(task)) => task,
        (JobStage::Escape, Some(_)) => &texts.leave,
        _ => text,
    };
    let is_secret = matches!(stage, JobStage::Case | JobStage::Search)
        && vault.is_some_and(|it| !world.resource::<Memory>().holds(it));
    let is_at_work =
        !matches!(stage, JobStage::Recruit | JobStage::Travel | JobStage::Approach | JobStage::Arrest);
    let is_to_come =
        !world.resource::<Campaign>().has_prize() && !matches!(stage, JobStage::Flee | JobStage::Arrest);
    Some(NextStep {
        pointer: at
            .or_else(|| way_out(world, &heist.filter(|_| stage == JobStage::Escape)?.target, here))
            .filter(|_| !is_secret && !is_escaping)
            .and_then(|at| {
                if at.floor == here.floor {
                    Some(at)
                } else {
                    stairs_towards(world, here, at.floor).or(Some(at).filter(|_| !is_at_work))
                }
            }),
        twist: job.filter(|job| is_to_come && !job.twist.is_empty()).map(|job| blanks.fill(&job.twist)),
        aims: heist
            .filter(|_| is_at_work)
            .map_or_else(Vec::new, |it| aims(world, it.target.place, world.resource::<Haul>().worth)),
        title: heist.map_or("Between jobs", |heist| &content.jobs[heist.job].title).to_owned(),
        stage,
        text: blanks.fill(text),
        lesson: lesson(world, stage, content).map(|lesson| blanks.fill(&lesson.text)),
        at,
        passage: heist.filter(|_| is_far).and_then(|heist| passage(world, &heist.target)),
        ways_in: heist.filter(|_| is_outside).map_or_else(Vec::new, |heist| ways_seen(world, &heist.target)),
    })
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
        return Some(Offer::new(label, "By way of the nearest town.", target.gate, journey));
    }
    let Fare { days, coin, toll, .. } = fare(world, target.city).ok()?;
    let label = format!("Travel to {}", world.atlas().site(target.city).name.text);
    let note = format!("{} coin, {days:.1} days", coin + toll);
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

fn stage(world: &World, here: Spot) -> JobStage {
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

/// The feats that are states and not deeds, and so count before a step is taken.
fn present_feats(world: &World) -> impl Iterator<Item = Feat> + use<> {
    let is_dark = daylight(world.clock().days()) == 0.0;
    let feats =
        [(Feat::Nightfall, is_dark), (Feat::Sneak, is_sneaking(world)), (Feat::Hide, is_hidden(world))];
    feats.into_iter().filter_map(|(feat, holds)| holds.then_some(feat))
}

fn lesson<'a>(world: &World, stage: JobStage, content: &'a Content) -> Option<&'a Lesson> {
    let (schooling, has_crew) = (world.resource::<Schooling>(), !members(world).is_empty());
    // The lessons of a search are about houses.
    let is_underground = position(world).is_ok_and(|at| at.floor < Floor::CELLAR);
    let is_shown =
        |feat| schooling.feats.contains(&feat) || present_feats(world).any(|present| present == feat);
    content.story.lessons.iter().find(|lesson| {
        lesson.during == stage
            && !(is_underground && stage == JobStage::Search)
            && (has_crew || !lesson.needs_crew)
            && usize::from(lesson.after) <= world.resource::<Campaign>().count()
            && schooling.shown.get(&lesson.id).is_none_or(|&steps| steps < lesson.steps)
            && !lesson.until.is_some_and(is_shown)
    })
}

pub(super) fn note(world: &mut World, feat: Feat) {
    world.resource_mut::<Schooling>().feats.insert(feat);
}

pub(super) fn teach(world: &mut World, here: Spot, content: &Content) {
    let done = deeds(world).filter_map(|deed| match deed.kind {
        DeedKind::Doused => Some(Feat::Douse),
        DeedKind::Threw => Some(Feat::Throw),
        DeedKind::Unlocked => Some(Feat::Unlock),
        DeedKind::Asked => Some(Feat::Ask),
        DeedKind::Fenced => Some(Feat::Fence),
        DeedKind::Pilfered => Some(Feat::Pocket),
        DeedKind::Gave => Some(Feat::Gift),
        _ => None,
    });
    let feats: Vec<_> = done.chain(present_feats(world)).collect();
    let lesson = lesson(world, stage(world, here), content);
    let mut schooling = world.resource_mut::<Schooling>();
    schooling.feats.extend(feats);
    if let Some(lesson) = lesson {
        *schooling.shown.entry(lesson.id.clone()).or_default() += 1;
    }
}
