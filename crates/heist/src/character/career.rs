//! The character's renown, and the skills and comforts that it has brought.

use std::collections::BTreeSet;

use burgage_content::schema::{Improvement, Rigour, Skill};

use super::Character;
use crate::{notices::tell, prelude::*, refusal::Refusal};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Career {
    pub renown: u32,
    pub skills: BTreeSet<Id<Skill>>,
    pub improvements: BTreeSet<Id<Improvement>>,
    pub has_cart: bool,
}

impl Career {
    /// Counted from 0.
    pub fn rank(&self, content: &Content) -> usize {
        content.career.ranks.1.iter().filter(|&&(_, renown)| renown <= self.renown).count()
    }

    pub fn title<'a>(&self, content: &'a Content) -> &'a str {
        let (first, later) = &content.career.ranks;
        self.rank(content).checked_sub(1).map_or(first, |rank| &later[rank].0)
    }

    pub fn can_learn(&self, skill: Id<Skill>, content: &Content) -> bool {
        let rank = content.skills[skill].rank;
        usize::from(rank) <= self.rank(content)
            && self.skills.iter().all(|&known| content.skills[known].rank != rank)
    }
}

impl Character {
    /// What their skills, their hideout and their tools come to.
    pub(crate) fn perk(&self, perk: Perk, content: &Content) -> i32 {
        let skills = self.career.skills.iter().map(|&id| content.skills[id].gives);
        let improvements = self.career.improvements.iter().map(|&id| content.improvements[id].gives);
        let tools =
            content.gold.fence.tools.iter().filter_map(|tool| tool.gives.filter(|_| self.carries(tool.item)));
        skills.chain(improvements).chain(tools).filter(|it| it.0 == perk).map(|it| i32::from(it.1)).sum()
    }

    /// What a perk that takes off a percent leaves. Some is always left.
    pub(crate) fn left_by(&self, perk: Perk, content: &Content) -> f32 {
        (100 - self.perk(perk, content)).max(10) as f32 / 100.0
    }

    pub(crate) fn rigour<'a>(&self, content: &'a Content) -> &'a Rigour {
        content.career.rigour(self.persona.difficulty)
    }
}

pub(crate) fn learn(world: &mut World, skill: Id<Skill>, content: &Content) -> Result<(), Refusal> {
    let career = &mut world.resource_mut::<Character>().into_inner().career;
    career.can_learn(skill, content).then(|| career.skills.insert(skill)).ok_or(Refusal::CannotLearn)?;
    let Skill { name, description, .. } = &content.skills[skill];
    tell(world, format!("{name}. {description}"));
    Ok(())
}
