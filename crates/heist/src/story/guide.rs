//! What to do next, and the lessons that teach the controls along the way.

use std::collections::{BTreeMap, BTreeSet};

use burgage_content::schema::{Feat, JobStage, Lesson};
use burgage_layout::WayIn;

use super::{
    campaign::{Campaign, Heist, OUTSKIRTS, Prize},
    crew::{Crew, members},
    hiring::haunt,
    script::{Blanks, full_name},
    target::Target,
};
use crate::{
    action::{CharacterAction, Delving},
    character::{arrest, city_at, is_hidden, is_sneaking, position},
    deals::{Fare, fare},
    deeds::{DeedKind, deeds},
    guards::is_alarm,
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
    /// The journey there, if it is far off.
    pub passage: Option<Offer>,
    /// Those of the mark that have been seen, while the character looks for one.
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
        JobStage::Descend => (&texts.descend, gate.filter(|gate| gate.floor == here.floor)),
        JobStage::Search => (&texts.search, vault),
        JobStage::Take => (&texts.take, vault),
        JobStage::Escape => (&texts.escape, gate.filter(|_| heist.is_some_and(|it| it.target.is_dungeon()))),
        JobStage::Flee => (&texts.flee, None),
        JobStage::Arrest => (&texts.arrest, None),
        JobStage::Idle => (&texts.idle, None),
    };
    let is_far = matches!(stage, JobStage::Recruit | JobStage::Travel);
    let is_roofed = city_at(world, here).and_then(|city| town(world, city)?.building_at(here.tile)).is_some();
    let is_outside = matches!(stage, JobStage::Case | JobStage::Search) && !is_roofed;
    Some(NextStep {
        title: heist.map_or("Between jobs", |heist| &content.jobs[heist.job].title).to_owned(),
        stage,
        text: blanks.fill(text),
        lesson: lesson(world, stage, content).map(|lesson| blanks.fill(&lesson.text)),
        at,
        passage: heist.filter(|_| is_far).and_then(|heist| passage(world, &heist.target)),
        ways_in: heist.filter(|_| is_outside).map_or_else(Vec::new, |heist| ways_seen(world, &heist.target)),
    })
}

fn passage(world: &World, target: &Target) -> Option<Offer> {
    if let PlaceId::Dungeon(id) = target.place {
        let (label, journey) =
            (format!("Set out for {}", target.name), CharacterAction::Delve(Delving::Journey(id)));
        return Some(Offer::new(label, "By way of the nearest town.", target.gate, journey));
    }
    let Fare { days, coin, .. } = fare(world, target.city).ok()?;
    let label = format!("Travel to {}", world.atlas().site(target.city).name.text);
    let note = format!("{coin} coin, {days:.1} days");
    Some(Offer::new(label, note, target.gate, CharacterAction::Travel(target.city)))
}

fn ways_seen(world: &World, target: &Target) -> Vec<WayIn> {
    let PlaceId::Building(city, id) = target.place else { return Vec::new() };
    let ways = town(world, city).and_then(|town| town.building(id)).into_iter().flat_map(|it| &it.ways_in);
    ways.copied().filter(|way| world.resource::<Memory>().holds(way.tile.into())).collect()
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
    } else if is_inside && target.vault.is_beside(here) {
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
    let is_shown =
        |feat| schooling.feats.contains(&feat) || present_feats(world).any(|present| present == feat);
    content.story.lessons.iter().find(|lesson| {
        lesson.during == stage
            && (has_crew || !lesson.needs_crew)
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
