//! Finding a spouse for somebody, and giving them children.

use std::ops::Range;

use burgage_history::Sex;

use super::{Gentry, Outline};
use crate::{character::inherited_trait, prelude::*};

/// The ages at which somebody looks for a match, and the chance of one in a year.
pub(crate) const COURTING: (Range<u32>, f32) = (22..55, 0.4);
/// A mother's ages, and the chance of a child in a year.
pub(crate) const BEARING: (Range<u32>, f32) = (18..43, 0.26);
pub(crate) const MOST_CHILDREN: usize = 4;
/// Nobody marries somebody who is more than so many years older or younger.
const AGE_GAP: u32 = 12;

impl Gentry {
    pub(crate) fn wed(&mut self, person: NotableId, spouse: NotableId, scribe: &mut Scribe) {
        scribe.cast[person].spouses.push(spouse);
        scribe.cast[spouse].spouses.push(person);
        if let Some(&life) = self.lives.get(&person) {
            self.lives.insert(spouse, life);
        }
    }

    /// A child of `parent` who is free to marry into another house.
    pub(crate) fn match_among_children(
        &self,
        parent: NotableId,
        person: NotableId,
        scribe: &Scribe,
    ) -> Option<NotableId> {
        let (suitor, heir) = (&scribe.cast[person], self.descendant(parent, &scribe.cast));
        self.grown_children(parent, scribe).find(|&child| {
            let other = &scribe.cast[child];
            Some(child) != heir
                && other.sex != suitor.sex
                && other.house != suitor.house
                && other.spouses.is_empty()
                && other.offices().next().is_none()
                && other.parents.iter().all(|parent| *parent != person && !suitor.parents.contains(parent))
                && scribe.age(child).abs_diff(scribe.age(person)) <= AGE_GAP
        })
    }

    pub(crate) fn local_match(&self, person: NotableId, town: CityId, scribe: &Scribe) -> Option<NotableId> {
        let friendly = self.houses_of(town).filter(|(_, house)| house.feud.is_none());
        friendly.into_iter().find_map(|(_, house)| self.match_among_children(house.head, person, scribe))
    }

    pub(crate) fn stranger_for(&mut self, person: NotableId, town: CityId, scribe: &mut Scribe) -> NotableId {
        let (age, sex) = (scribe.age(person), scribe.cast[person].gendered([Sex::Male, Sex::Female]));
        let youngest = age.saturating_sub(AGE_GAP / 2).max(COURTING.0.start - 2);
        self.add(town, Outline { sex: Some(sex), ..Outline::aged(youngest..age.max(youngest) + 2) }, scribe)
    }

    /// The child is of the first parent's house.
    pub(crate) fn bear(
        &mut self,
        parents: [NotableId; 2],
        ages: Range<u32>,
        town: CityId,
        scribe: &mut Scribe,
    ) -> NotableId {
        let seed = scribe.seed("heredity", scribe.cast.next_person().0);
        let (house, first_trait) =
            (scribe.cast[parents[0]].house, inherited_trait(&scribe.cast[seed.pick(parents)], seed));
        self.add(
            town,
            Outline { house, ages, first_trait, parents: parents.to_vec(), ..Outline::default() },
            scribe,
        )
    }

    /// Gives somebody who comes into the story already grown the family that they would have by now.
    pub(super) fn fill_in_family(&mut self, head: NotableId, town: CityId, scribe: &mut Scribe) {
        let spouse = self.stranger_for(head, town, scribe);
        self.wed(head, spouse, scribe);
        let years = scribe.age(head).min(scribe.age(spouse)).saturating_sub(BEARING.0.start + 2);
        for age in (years.saturating_sub(12)..years).rev() {
            if scribe.cast[head].children.len() < MOST_CHILDREN
                && scribe.seed("children", head.0).with(age.into()).unit() < BEARING.1
            {
                self.bear([head, spouse], age..age + 1, town, scribe);
            }
        }
    }
}
