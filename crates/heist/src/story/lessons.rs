//! The lessons that teach the controls along the way.

use std::collections::{BTreeMap, BTreeSet};

use burgage_content::schema::{Feat, JobStage, Lesson};

use super::{campaign::Campaign, crew::members};
use crate::{
    character::{is_hidden, is_sneaking, position},
    deeds::{DeedKind, deeds},
    prelude::*,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Schooling {
    feats: BTreeSet<Feat>,
    /// For how many steps each lesson has been shown, by its id.
    shown: BTreeMap<String, u16>,
}

/// The feats that are states and not deeds, and so count before a step is taken.
fn present_feats(world: &World) -> impl Iterator<Item = Feat> + use<> {
    let is_dark = daylight(world.clock().days()) == 0.0;
    let feats =
        [(Feat::Nightfall, is_dark), (Feat::Sneak, is_sneaking(world)), (Feat::Hide, is_hidden(world))];
    feats.into_iter().filter_map(|(feat, holds)| holds.then_some(feat))
}

pub(super) fn lesson<'a>(world: &World, stage: JobStage, content: &'a Content) -> Option<&'a Lesson> {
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

pub(super) fn teach(world: &mut World, stage: JobStage, content: &Content) {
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
    let lesson = lesson(world, stage, content);
    let mut schooling = world.resource_mut::<Schooling>();
    schooling.feats.extend(feats);
    if let Some(lesson) = lesson {
        *schooling.shown.entry(lesson.id.clone()).or_default() += 1;
    }
}
