//! The pages of towns and great works.

use burgage_content::schema::GreatWork;
use burgage_history::{Affair, Prose};
use burgage_text::{number, percent};

use super::{Article, Book, Section, year};
use crate::{
    prelude::*,
    statecraft::unrest::{RESTLESS, grudges},
};

/// A grudge is worth a mention from this weight, in a town with half the unrest of a restless one.
const SORE: f32 = 0.14;

impl Book<'_> {
    pub(super) fn town(&self, town: CityId) -> Option<Article> {
        let (view, fief) = (self.world.city(town)?, self.realms.fiefs.get(town.index()));
        let subtitle = match view.people.count {
            0 => format!("A ruin, founded in year {}", year(view.city.founded)),
            people => format!("{} people, founded in year {}", number(people), year(view.city.founded)),
        };
        let posts = self.gentry.posts.get(town.index());
        let posted = posts
            .into_iter()
            .flat_map(|it| [("Steward", it.steward), ("Priest", it.priest), ("Master builder", it.builder)]);
        let posted = posted
            .filter_map(|(post, person)| Some(self.sentence(format!("{post}: {}", self.name(person?)))));
        let heads = self.gentry.houses_of(town).map(|(id, house)| {
            self.sentence(format!("Head of {}: {}", self.name(id), self.name(house.head)))
        });
        let people = Section { heading: "People who matter", lines: posted.chain(heads).collect() };
        let changes = self.cast.allegiances.iter().rev().filter(|change| change.1 == town);
        let masters = changes.map(|&(turn, _, realm)| {
            let master = realm
                .map_or_else(|| "a ruin".to_owned(), |realm| format!("the {}", self.name_on(realm, turn)));
            self.sentence(format!("From year {}: {master}", year(turn)))
        });
        let works = view
            .achievements
            .great_works
            .iter()
            .map(|&(work, _)| self.sentence(self.name(Page::Work(town, work))));
        Some(Article {
            subtitle,
            arms: fief.and_then(|it| self.cast[self.realms.get(it.realm?)?.ruler].house),
            place: self.centre(town),
            summary: self.standing(town),
            sections: vec![
                people,
                Section { heading: "Great works", lines: works.collect() },
                Section { heading: "Its masters", lines: masters.collect() },
            ],
            ..Article::default()
        })
    }

    /// Who rules a town, what it believes, and how it takes it. For a ruin, why it is one.
    pub fn standing(&self, town: CityId) -> Prose {
        let Some(realm) = self.realms.of(town) else {
            let ruin = self.history.since(town, 0).find(|event| event.category() == Category::Ruin);
            return self.sentence(self.reason(ruin.map(|event| event.id)));
        };
        let part = if realm.capital == town { "It is the capital of" } else { "It belongs to" };
        let mut story =
            vec![format!("{part} the {}, under {}.", self.name(realm.id), self.name(realm.ruler))];
        story.extend(self.faiths.of(town).map(|faith| format!("Its faith is the {}.", self.name(faith))));
        let besiegers = self
            .wars
            .armies
            .iter()
            .find(|army| army.at == town && self.wars.is_besieged(town) && army.realm != realm.id);
        story.extend(besiegers.map(|army| {
            format!("It is under siege by {} soldiers of the {}.", number(army.men()), self.name(army.realm))
        }));
        story.extend(
            self.wars.of(realm.id).map(|war| format!("Its realm is fighting the {}.", self.name(war.id))),
        );
        let unrest = self.realms.fiefs[town.index()].unrest;
        if unrest >= RESTLESS * 0.75 {
            story.push(if unrest >= RESTLESS { "It is close to revolt." } else { "It grumbles." }.to_owned());
            let grudges = grudges(town, self.realms, self.gentry, self.faiths, self.wording, self.today);
            story.extend(
                grudges
                    .iter()
                    .take(2)
                    .filter(|it| it.weight >= SORE)
                    .map(|it| it.motive.template().to_owned()),
            );
        }
        self.sentence(story.join(" "))
    }

    pub(super) fn work(&self, town: CityId, id: Id<GreatWork>) -> Option<Article> {
        let (view, content, page) = (self.world.city(town)?, self.wording.content, Page::Work(town, id));
        let finished = view.achievements.great_works.iter().find(|work| work.0 == id);
        let site = view.works.sites.iter().find(|site| site.project.great_work() == Some(id));
        let subtitle = match (finished, site) {
            (Some(&(_, turn)), _) => format!("Finished in year {}", year(turn)),
            (None, Some(site)) => format!("{} built", percent(site.progress(content))),
            (None, None) => "Never finished".to_owned(),
        };
        let appointments = self
            .events(page)
            .filter(|event| matches!(event.affair(), Some(Affair { kind: Kind::BuilderNamed, .. })));
        let builders: Vec<_> = appointments
            .filter_map(|event| event.names.first())
            .map(|&it| self.sentence(self.name(it)))
            .collect();
        Some(Article {
            subtitle,
            place: self.events(page).find(|event| event.affair().is_none()).map(|event| (town, event.at)),
            summary: self.sentence(format!(
                "{} It is in {}.",
                content.great_works[id].description,
                self.name(town)
            )),
            sections: vec![Section { heading: "Master builders", lines: builders }],
            ..Article::default()
        })
    }
}
