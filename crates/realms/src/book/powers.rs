//! The pages of realms, wars and faiths.

use burgage_history::Prose;
use burgage_text::{listed, number, round_number, so_many};

use super::{Article, Book, Section, span, year};
use crate::{character::aim, prelude::*, realm::Realm};

/// The most causes that a war's page gives.
const CAUSES: usize = 3;

impl Book<'_> {
    pub(super) fn realm(&self, id: RealmId) -> Article {
        let (record, realm) = (&self.cast[id], self.realms.get(id));
        let last_ruler = self.cast.holders(Office::Ruler(id)).last().map(|&(ruler, _)| ruler);
        let wars = (0..)
            .map(WarId)
            .zip(&self.cast.wars)
            .filter(|(_, war)| war.sides.iter().flatten().any(|&it| it == id));
        let mut wars: Vec<_> = wars
            .map(|(war, record)| self.sentence(format!("{}: the {}", span(record.life), self.name(war))))
            .collect();
        wars.reverse();
        let mut sections =
            vec![self.holders("Rulers", Office::Ruler(id)), Section { heading: "Wars", lines: wars }];
        let names = listed(self.former_names(id.into()).into_iter().map(|name| format!("the {name}")));
        let names = (!names.is_empty()).then(|| self.sentence(format!("{names}.")));
        sections.push(Section { heading: "Former names", lines: Vec::from_iter(names) });
        let summary = match realm {
            Some(realm) => {
                let towns = vec![self.towns(realm.towns.iter().copied())];
                sections.splice(
                    0..0,
                    [
                        Section { heading: "Its policy, and why", lines: self.policy(realm) },
                        Section { heading: "Towns", lines: towns },
                    ],
                );
                self.state_of(realm)
            }
            None => {
                let end = self.events(id.into()).rfind(|it| {
                    [Kind::RealmFell, Kind::Union, Kind::Swore].into_iter().any(|kind| it.is(kind))
                });
                end.map(|end| {
                    self.wording.linked(
                        self.history.causes(end).next().filter(|_| end.is(Kind::RealmFell)).unwrap_or(end),
                    )[0]
                    .clone()
                })
                .unwrap_or_default()
            }
        };
        let (arms, place) =
            (last_ruler.and_then(|ruler| self.cast[ruler].house), self.centre(record.style(self.today).1));
        Article { subtitle: span(record.life), arms, place, summary, sections, ..Article::default() }
    }

    fn state_of(&self, realm: &Realm) -> Prose {
        let (ruler, people) =
            (&self.cast[realm.ruler], realm.towns.iter().map(|&town| u64::from(self.people(town))).sum());
        let title = self.wording.title(ruler, Office::Ruler(realm.id), self.today);
        let mut story = vec![
            format!(
                "It has {}, with {} people.",
                so_many(realm.towns.len() as u32, "town"),
                round_number(people)
            ),
            format!(
                "Its {title} is the {} {}, who wants {}.",
                self.wording.traits(realm.ruler),
                self.name(realm.ruler),
                aim(ruler, self.wording.content)
            ),
        ];
        story.push(match self.gentry.heir_apparent(realm.ruler, self.cast) {
            _ if !realm.form.is_hereditary() => "The next will be elected.".to_owned(),
            Some(heir) => {
                format!("The heir is {}, aged {}.", self.name(heir), self.cast[heir].age(self.today))
            }
            None => "There is no child to inherit.".to_owned(),
        });
        story.push(match listed(self.wars.of(realm.id).map(|war| format!("the {}", self.name(war.id)))) {
            wars if wars.is_empty() => format!("It has been at peace since year {}.", year(realm.peace.0)),
            wars => format!("It is fighting {wars}."),
        });
        self.sentence(story.join(" "))
    }

    /// Each standing decision, with the reason that was given for it.
    fn policy(&self, realm: &Realm) -> Vec<Prose> {
        let treasury = round_number(realm.treasury);
        let mut lines = vec![self.sentence(format!(
            "It takes {}% of what its towns make, and holds {treasury} coin. {}",
            realm.tax.0,
            self.reason(realm.tax.1)
        ))];
        let toll = self.wording.content.realms.toll;
        lines.extend(realm.toll.map(|it| {
            self.sentence(format!("Strangers' goods pay a toll of {toll}%. {}", self.reason(Some(it))))
        }));
        for (&other, relation) in &realm.relations {
            let stands =
                |how: &str, why: String| self.sentence(format!("{how} the {}. {why}", self.name(other)));
            lines.extend(relation.alliance.map(|oath| stands("It is allied with", self.reason(Some(oath)))));
            if let Some(quarrel) = &relation.quarrel {
                let how = if relation.embargo.is_some() {
                    "It will not trade with"
                } else {
                    "It has a quarrel with"
                };
                lines.push(stands(how, self.reason(Some(quarrel.latest))));
            }
            if relation.tribute_until > self.today {
                lines.push(stands(
                    "It pays tribute to",
                    format!("That ends in year {}.", year(relation.tribute_until)),
                ));
            } else if relation.truce_until > self.today && relation.alliance.is_none() {
                lines.push(stands(
                    "It has a truce with",
                    format!("That ends in year {}.", year(relation.truce_until)),
                ));
            }
        }
        lines
    }

    pub(super) fn war(&self, id: WarId) -> Article {
        let (record, declaration) =
            (&self.cast[id], self.events(id.into()).find(|event| event.is(Kind::WarDeclared)));
        let [attackers, defenders] = [0, 1].map(|side| {
            listed(record.sides[side].iter().map(|&it| format!("the {}", self.name_on(it, record.life.from))))
        });
        let mut story = vec![format!(
            "{attackers} attacked {defenders}. {}",
            self.reason(declaration.map(|event| event.id))
        )];
        let peace = self.events(id.into()).rfind(|event| event.is(Kind::Peace));
        let [attacker, defender] = [0, 1].map(|side| record.sides[side][0]);
        story.extend(peace.and_then(|peace| {
            let won = |realm| format!("The {} won.", self.name_on(realm, record.life.from));
            let has_ended = |realm: RealmId| self.cast[realm].life.to.is_some_and(|end| end <= peace.turn());
            Some(match peace.affair()?.motive? {
                Motive::Weariness => "Neither won.".to_owned(),
                Motive::Victory => won(attacker),
                Motive::Extinction if has_ended(defender) => won(attacker),
                _ => won(defender),
            })
        }));
        let fallen = if record.fallen == 0 { "none".to_owned() } else { number(record.fallen) };
        story.push(match (record.raised, record.life.to) {
            (0, None) => "The armies are being called up.".to_owned(),
            (0, Some(_)) => "No army took the field.".to_owned(),
            (men, None) => {
                format!("Of {} soldiers called up, {} have died.", number(men), fallen)
            }
            (men, Some(_)) => {
                format!("Of {} soldiers called up, {} died.", number(men), fallen)
            }
        });
        story.extend((record.slain > 0).then(|| format!("So did {} townsfolk.", number(record.slain))));
        let summary = self.sentence(story.join(" "));
        let armies = self.wars.armies.iter().filter(|army| army.war == id).map(|army| self.doing(army));
        let causes = declaration.into_iter().flat_map(|event| self.history.causes(event).take(CAUSES));
        let causes = causes.map(|cause| {
            cause.pages().for_each(|page| drop(self.name_on(page, cause.turn())));
            self.sentence(format!("Year {}: {}", year(cause.turn()), self.wording.tell(cause).text))
        });
        let mut causes: Vec<_> = causes.collect();
        causes.reverse();
        let sections = vec![
            Section { heading: "In the field", lines: armies.collect() },
            Section { heading: "What led to it", lines: causes },
        ];
        Article {
            subtitle: span(record.life),
            place: declaration.map(|it| (it.city(), it.at)),
            summary,
            sections,
            ..Article::default()
        }
    }

    pub(super) fn faith(&self, id: FaithId) -> Article {
        let (record, atlas) = (&self.cast[id], self.wording.atlas);
        let kept: Vec<_> = atlas
            .city_ids()
            .filter(|&town| self.faiths.of(town) == Some(id) && self.people(town) > 0)
            .collect();
        let origin = match record.origin {
            Some((shrine, _)) => {
                format!("It was first preached in {}, which draws its pilgrims.", self.name(shrine))
            }
            None => "The first settlers brought it with them.".to_owned(),
        };
        let summary =
            self.sentence(format!("{origin} It is kept in {}.", so_many(kept.len() as u32, "town")));
        let place = record.origin.map(|it| it.0).or(kept.first().copied()).and_then(|town| self.centre(town));
        let towns = Section {
            heading: "Towns",
            lines: Vec::from_iter((!kept.is_empty()).then(|| self.towns(kept.into_iter()))),
        };
        Article { subtitle: span(record.life), place, summary, sections: vec![towns], ..Article::default() }
    }

    fn people(&self, town: CityId) -> u32 {
        self.world.city(town).map_or(0, |view| view.people.count)
    }

    /// The largest first.
    fn towns(&self, towns: impl Iterator<Item = CityId>) -> Prose {
        let mut towns: Vec<_> = towns.collect();
        towns.sort_by_key(|&town| std::cmp::Reverse(self.people(town)));
        self.sentence(format!("{}.", listed(towns.into_iter().map(|town| self.name(town)))))
    }
}
