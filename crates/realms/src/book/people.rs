//! The pages of people and houses, with their family trees.

use burgage_economy::address;
use burgage_history::{Notable, Term};
use burgage_text::{capitalised, listed};

use super::{Article, Book, Branch, Section, span, year};
use crate::{
    character::{COMING_OF_AGE, aim},
    prelude::*,
};

/// The generations that a tree shows above somebody, and below.
const PERSONS_TREE: (usize, usize) = (2, 2);
const HOUSES_TREE: (usize, usize) = (4, 2);

impl Book<'_> {
    pub(super) fn person(&self, id: NotableId) -> Article {
        let (person, life) = (&self.cast[id], self.gentry.lives.get(&id));
        let (he, is) = (person.gendered(["she", "he"]), if life.is_some() { "is" } else { "was" });
        let highest =
            person.terms.iter().min_by_key(|term| (term.to.is_some() && life.is_some(), term.office));
        let subtitle = highest.map_or_else(|| dates(person), |&term| capitalised(&self.office(person, term)));
        self.named.take();

        let (traits, is_grown) = (self.wording.traits(id), person.age(self.today) >= COMING_OF_AGE);
        let mut story = vec![match (person.died, &person.epithet) {
            (None, _) if is_grown => format!(
                "{traits} at {}, {he} wants {}.",
                person.age(self.today),
                aim(person, self.wording.content)
            ),
            (None, _) => format!("{he} is a child of {}, and already {traits}.", person.age(self.today)),
            (Some(died), epithet) => {
                let called =
                    epithet.as_ref().map(|it| format!(", and is remembered as {} {it}", person.given));
                format!(
                    "{traits} in life, {he} died in year {}, aged {}{}.",
                    year(died),
                    person.age(died),
                    called.unwrap_or_default()
                )
            }
        }];
        let parents = listed(person.parents.iter().map(|&parent| self.name(parent)));
        let child = (!parents.is_empty())
            .then(|| format!("the {} of {parents}", person.gendered(["daughter", "son"])));
        let origins: Vec<_> =
            child.into_iter().chain(person.house.map(|house| format!("of {}", self.name(house)))).collect();
        story.extend((!origins.is_empty()).then(|| format!("{} {is} {}.", person.given, origins.join(", "))));
        if !person.spouses.is_empty() {
            story.push(format!(
                "{he} married {}.",
                listed(person.spouses.iter().map(|&spouse| self.name(spouse)))
            ));
        }
        let home = life.and_then(|life| {
            Some((life.town, self.world.city(life.town)?.buildings.town.building(life.home?)?))
        });
        if let Some(life) = life {
            let address =
                home.and_then(|(town, home)| address(self.world, town, home.id)).map(|it| format!(" {it},"));
            story.push(format!(
                "{} home is{} in {}.",
                person.gendered(["her", "his"]),
                address.unwrap_or_default(),
                self.name(life.town)
            ));
        }
        let summary = self.sentence(story.join(" "));

        let traits = person.traits.iter().map(|&it| &self.wording.content.traits[it]);
        let character =
            traits.map(|it| self.sentence(format!("{}: {}", it.name, it.description.to_lowercase())));
        let offices = person.terms.iter().rev().map(|&term| {
            self.sentence(format!(
                "{}: {}",
                span(Lifetime { from: term.from, to: term.to }),
                self.office(person, term)
            ))
        });
        let sections = vec![
            Section { heading: "Character", lines: character.collect() },
            Section { heading: "Offices", lines: offices.collect() },
        ];
        let place = home.map(|(town, home)| (town, home.bounds.centre())).or_else(|| self.centre(life?.town));
        Article {
            subtitle,
            arms: person.house,
            place,
            summary,
            sections,
            tree: self.tree(id, PERSONS_TREE),
            ..Article::default()
        }
    }

    /// "queen of Oskel", or "speaker of the League of Oskel".
    fn office(&self, person: &Notable, term: Term) -> String {
        let (turn, page) = (term.to.unwrap_or(self.today), term.office.page());
        let style = page.realm().map(|realm| self.cast[realm].style(turn));
        if let Some((_, seat)) =
            style.filter(|it| it.0.is_hereditary() && matches!(term.office, Office::Ruler(_)))
        {
            let seat = self.title(seat.into());
            self.named.borrow_mut().push((seat.clone(), page));
            return format!("{} of {seat}", self.wording.title(person, term.office, turn));
        }
        let of = match term.office {
            Office::Outlaw(_) => "near",
            _ if page.realm().is_some() => "of the",
            _ => "of",
        };
        format!("{} {of} {}", self.wording.title(person, term.office, turn), self.name_on(page, turn))
    }

    pub(super) fn house(&self, id: HouseId) -> Article {
        let (record, house) = (&self.cast[id], self.gentry.houses.get(&id));
        let mut story = vec![format!("It rose in {}.", self.name(record.town))];
        if let Some(house) = house {
            story.push(format!(
                "Its head is the {} {}, in {}.",
                self.wording.traits(house.head),
                self.name(house.head),
                self.name(house.town)
            ));
            story.extend(house.feud.map(|(rival, _)| format!("It is at feud with {}.", self.name(rival))));
        }
        let ruled = self.realms.iter().filter(|realm| self.cast[realm.ruler].house == Some(id));
        story.extend(ruled.map(|realm| format!("It rules the {}.", self.name(realm.id))));
        let summary = self.sentence(story.join(" "));
        let last = self.cast.holders(Office::Head(id)).last().map(|&(head, _)| head);
        Article {
            subtitle: span(record.life),
            arms: Some(id),
            place: self.centre(house.map_or(record.town, |house| house.town)),
            summary,
            sections: vec![self.holders("Heads", Office::Head(id))],
            tree: last.map_or_else(Vec::new, |head| self.tree(head, HOUSES_TREE)),
            ..Article::default()
        }
    }

    /// Somebody's line, with the brothers and sisters at each step of it, and their descendants.
    fn tree(&self, focus: NotableId, (above, below): (usize, usize)) -> Vec<Branch> {
        let line = std::iter::successors(Some(focus), |&it| self.cast[it].parents.first().copied());
        let (line, mut tree) = (line.take(above + 1).collect::<Vec<_>>(), Vec::new());
        let mut waiting = vec![(line[line.len() - 1], 0, false)];
        while let Some((id, depth, is_descendant)) = waiting.pop() {
            let person = &self.cast[id];
            let name = self.name(id);
            let spouse = person.spouses.last().map(|&spouse| format!(", married to {}", self.name(spouse)));
            let text = format!("{name} ({}){}", dates(person).to_lowercase(), spouse.unwrap_or_default());
            tree.push(Branch { depth, person: id, has_ruled: person.has_ruled(), line: self.sentence(text) });
            if (line.contains(&id) || is_descendant) && depth + 1 < line.len() + below {
                waiting.extend(
                    person
                        .children
                        .iter()
                        .rev()
                        .map(|&child| (child, depth + 1, is_descendant || id == focus)),
                );
            }
        }
        if tree.len() > 1 { tree } else { Vec::new() }
    }
}

pub(super) fn dates(person: &Notable) -> String {
    match (u32::try_from(person.born).ok().map(year), person.died.map(year)) {
        (Some(born), Some(died)) => format!("{born} to {died}"),
        (Some(born), None) => format!("Born {born}"),
        (None, Some(died)) => format!("Died {died}"),
        (None, None) => "A first settler".to_owned(),
    }
}
