//! What to do next, and the lessons that teach the controls along the way.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_content::{
    Content,
    schema::{Feat, JobStage, Lesson},
};
use burgage_grid::{Coord, Floor, Spot};
use burgage_layout::WayIn;
use serde::{Deserialize, Serialize};

use super::{
    Band, Campaign,
    campaign::{Heist, OUTSKIRTS, Prize},
    hiring::haunt,
    script::{Blanks, full_name},
    target::Target,
};
use crate::{
    Action, Catalog, Clock, Delving, Fare, Geography, Memory, Offer,
    character::position,
    daylight, fare,
    stealth::{arrest, is_alarm, is_hidden, is_sneaking},
    step::{DeedKind, Deeds},
    town, wealth,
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
    let (here, content) = (position(world).ok()?, &world.resource::<Catalog>().0);
    let (stage, texts, band) = (stage(world, here), &content.story.steps, world.resource::<Band>());
    let heist = world.resource::<Campaign>().heist.as_ref();
    let (gate, vault) = heist.map(|heist| (heist.target.gate, heist.target.vault)).unzip();
    let mut blanks = Blanks::of(world, content);
    let recruit = band.recruits.first().zip(band.town).filter(|_| stage == JobStage::Recruit);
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
    let is_roofed =
        wealth::city_at(world, here).and_then(|city| town(world, city)?.building_at(here.tile)).is_some();
    let is_outside = matches!(stage, JobStage::Case | JobStage::Search) && !is_roofed;
    Some(NextStep {
        title: heist.map_or("Between jobs", |heist| &content.jobs[heist.job].title).to_owned(),
        stage,
        text: blanks.fill(text),
        lesson: lesson(world, stage, content).map(|lesson| blanks.fill(&lesson.text)),
        at,
        passage: heist.filter(|_| is_far).and_then(|heist| passage(world, &heist.target)),
        ways_in: heist
            .filter(|_| is_outside)
            .map(|heist| ways_seen(world, &heist.target))
            .unwrap_or_default(),
    })
}

fn passage(world: &World, target: &Target) -> Option<Offer> {
    if let PlaceId::Dungeon(id) = target.place {
        let (label, journey) = (format!("Set out for {}", target.name), Action::Delve(Delving::Journey(id)));
        return Some(Offer::new(label, "By way of the nearest town.", target.gate, journey));
    }
    let Fare { days, coin, .. } = fare(world, target.city).ok()?;
    let label = format!("Travel to {}", world.resource::<Geography>().atlas().site(target.city).name.text);
    Some(Offer::new(label, format!("{coin} coin, {days:.1} days"), target.gate, Action::Travel(target.city)))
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
    let (campaign, band) = (world.resource::<Campaign>(), world.resource::<Band>());
    let Some(Heist { target, prize, .. }) = &campaign.heist else { return JobStage::Idle };
    let centre = world.resource::<Geography>().atlas().site(target.city).centre;
    let distance = here.tile.steps_to(target.gate.tile);
    let is_far = match target.is_dungeon() {
        true => distance > WORTH_A_FARE,
        false => {
            band.town != Some(target.city) && distance > centre.steps_to(target.gate.tile) + WORTH_A_FARE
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
    } else if campaign.count() == 1 && band.met.is_empty() && !band.recruits.is_empty() {
        JobStage::Recruit
    } else {
        JobStage::Travel
    }
}

/// Those that show without a step being taken.
fn present_feats(world: &World) -> impl Iterator<Item = Feat> + use<> {
    let is_dark = daylight(world.resource::<Clock>().days()) == 0.0;
    let feats =
        [(Feat::Nightfall, is_dark), (Feat::Sneak, is_sneaking(world)), (Feat::Hide, is_hidden(world))];
    feats.into_iter().filter_map(|(feat, holds)| holds.then_some(feat))
}

fn lesson<'a>(world: &World, stage: JobStage, content: &'a Content) -> Option<&'a Lesson> {
    let (schooling, has_crew) = (world.resource::<Schooling>(), !world.resource::<Band>().members.is_empty());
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
    let done = world.resource::<Deeds>().0.iter().filter_map(|deed| match deed.kind {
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
