//! Each town's steward, priest and master builder.

use burgage_content::schema::Rank;
use burgage_economy::{Nominee, Today};

use super::{Gentry, Outline};
use crate::prelude::*;

/// The chance that a steward is a younger child of one of the town's houses, if there is one.
const WELL_BORN: f32 = 0.6;
/// The share of a great work's labour that a master builder saves, for each point of skill and of love of building.
const INGENUITY: f32 = 0.06;

/// Makes a notable of each steward whom the economy has appointed alone, and finds heirs for those who die or retire.
pub(crate) fn appoint_stewards(mut scribe: Scribe, mut gentry: ResMut<Gentry>, mut towns: Towns) {
    for town in towns.ids().take(gentry.posts.len()) {
        let (office, parts) = (Office::Steward(town), towns.get(town));
        let heir = match gentry.posts[town.index()].steward {
            _ if parts.people.count == 0 => continue,
            None => {
                let fitting =
                    scribe.content().traits.iter().find(|it| it.1.temperament == parts.steward.temperament);
                let (given, first_trait) = (Some(parts.steward.name.clone()), fitting.map(|it| it.0));
                let person =
                    gentry.add(town, Outline { given, first_trait, ..Outline::aged(28..46) }, &mut scribe);
                towns.get_mut(town).steward.name = scribe.cast[person].name();
                person
            }
            Some(last)
                if parts.steward.is_term_over(scribe.turn())
                    || gentry.deaths.iter().any(|it| it.0 == last) =>
            {
                let heir = gentry
                    .candidate(town, &scribe)
                    .unwrap_or_else(|| gentry.add(town, Outline::aged(28..46), &mut scribe));
                scribe.dismiss(last, office);
                let first_trait = scribe.cast[heir].traits.first();
                let temperament =
                    first_trait.map(|&id| scribe.content().traits[id].temperament).unwrap_or_default();
                let (name, is_after_a_death) = (scribe.cast[heir].name(), !gentry.is_alive(last));
                towns.get_mut(town).steward.nominate(Nominee { name, temperament, is_after_a_death });
                heir
            }
            Some(_) => continue,
        };
        scribe.appoint(heir, office);
        gentry.posts[town.index()].steward = Some(heir);
    }
}

impl Gentry {
    fn candidate(&self, town: CityId, scribe: &Scribe) -> Option<NotableId> {
        let younger =
            self.houses_of(town).flat_map(|(_, house)| self.grown_children(house.head, scribe).skip(1));
        let mut free = younger.filter(|&it| {
            scribe.cast[it].terms.is_empty() && self.lives[&it].town == town && scribe.age(it) >= 24
        });
        free.next().filter(|_| scribe.happens("steward", town.0, WELL_BORN))
    }
}

/// A town has a priest, and a master builder for as long as a great work is rising.
pub(crate) fn appoint_priests_and_builders(mut scribe: Scribe, mut gentry: ResMut<Gentry>, mut towns: Towns) {
    for town in towns.ids().take(gentry.posts.len()) {
        let (posts, parts) = (&gentry.posts[town.index()], towns.get(town));
        let [priest, builder] = [posts.priest, posts.builder].map(|it| it.filter(|&it| gentry.is_alive(it)));
        let site = parts
            .works
            .sites
            .iter()
            .enumerate()
            .find_map(|(site, work)| Some((site, work.project.great_work()?)));
        let priest = priest.or_else(|| {
            let person = (parts.city.rank >= Rank::Town)
                .then(|| gentry.add(town, Outline::aged(26..44), &mut scribe))?;
            scribe.appoint(person, Office::Priest(town));
            Some(person)
        });
        let builder = match (builder, site) {
            (None, Some((_, work))) => {
                let person = gentry.add(town, Outline::aged(28..44), &mut scribe);
                scribe.appoint(person, Office::Builder(town));
                let note = Note::of(Kind::BuilderNamed).naming([person]).naming([Page::Work(town, work)]);
                let note = note.with_word(scribe.content().great_works[work].name.to_lowercase());
                scribe.write(town, note.after(scribe.latest(town, &[Category::GreatWork], 100)));
                Some(person)
            }
            (Some(person), Some((site, _))) => {
                let talent =
                    (scribe.lean(person, Leaning::Skill) + scribe.lean(person, Leaning::Building)).max(0.0);
                let work = &mut towns.get_mut(town).works.into_inner().sites[site];
                work.hired = work
                    .hired
                    .saturating_add((INGENUITY * talent * work.builders as f32 * MONTH as f32) as u32);
                Some(person)
            }
            (last, None) => {
                last.into_iter().for_each(|person| scribe.dismiss(person, Office::Builder(town)));
                None
            }
        };
        let posts = &mut gentry.posts[town.index()];
        (posts.priest, posts.builder) = (priest, builder);
    }
}

/// Adds to the towns' own events of today the people whom they concern.
pub(crate) fn credit_people(
    today: Today,
    gentry: Res<Gentry>,
    cast: Res<Cast>,
    mut history: ResMut<History>,
) {
    let mut credits = Vec::new();
    for event in history.from(today.turn()) {
        let Some(posts) = gentry.posts.get(event.city().index()) else { continue };
        let head_named = |name: &str| {
            gentry.houses_of(event.city()).map(|(_, it)| it.head).find(|&it| cast[it].name() == name)
        };
        let people = match &event.kind {
            EventKind::Steward { .. } => {
                let holders = cast.holders(Office::Steward(event.city()));
                holders
                    .iter()
                    .rev()
                    .take(2)
                    .filter(|it| it.1.to.is_none_or(|to| to == today.turn()))
                    .map(|it| it.0)
                    .collect()
            }
            EventKind::Compound { owner: name, .. } | EventKind::Robbery { victim: name, .. } => {
                Vec::from_iter(head_named(name))
            }
            EventKind::GreatWorkFinished { .. } => {
                Vec::from_iter(posts.builder.filter(|&it| gentry.is_alive(it)))
            }
            _ => continue,
        };
        credits.extend(people.into_iter().map(|person| (event.id, person)));
    }
    credits.into_iter().for_each(|(event, person)| history.credit(event, person.into()));
}
