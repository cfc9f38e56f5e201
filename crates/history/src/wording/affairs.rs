//! The names of the book's pages, and the sentences for affairs.

use burgage_grid::Seed;
use burgage_text::{Filler, Template, listed, number, so_many, tidied};

use super::Wording;
use crate::{Affair, Event, HouseId, Notable, NotableId, Office, Page, Prose, Telling};

impl Wording<'_> {
    /// What a page was called on a turn, without any "the".
    pub fn name(self, page: Page, turn: u32) -> String {
        match page {
            Page::Town(town) => self.town(town).to_owned(),
            Page::Person(id) => self.cast[id].name(),
            Page::House(id) => format!("House {}", self.cast[id].surname),
            Page::Realm(id) if let Some(name) = &self.cast[id].own_name => name.clone(),
            Page::Realm(id) => {
                let (form, capital) = self.cast[id].style(turn);
                format!("{} of {}", form.name(), self.town(capital))
            }
            Page::War(id) => self.cast[id].name.clone(),
            Page::Faith(id) => self.cast[id].name.clone(),
            Page::Work(town, work) => {
                format!("{} of {}", self.content.great_works[work].name, self.town(town))
            }
        }
    }

    /// What the holder of an office was called on a turn, in lower case.
    pub fn title(self, person: &Notable, office: Office, turn: u32) -> &'static str {
        match office {
            Office::Ruler(realm) => person.gendered(self.cast[realm].style(turn).0.titles()),
            Office::Captain(_) => "captain",
            Office::Steward(_) => "steward",
            Office::Head(_) => "head",
            Office::Priest(_) => "priest",
            Office::Builder(_) => "master builder",
            Office::Outlaw(_) => "outlaw",
        }
    }

    /// What a house's coat of arms is drawn from.
    pub fn arms(self, house: HouseId) -> Seed {
        self.atlas.seed.branch("arms").with(house.0.into())
    }

    /// "warlike and grasping".
    pub fn traits(self, person: NotableId) -> String {
        listed(self.cast[person].traits.iter().map(|&id| &self.content.traits[id].name))
    }

    /// An event's text and reason, with their names linked.
    pub fn linked(self, event: &Event) -> [Prose; 2] {
        let name = |page| match page {
            Page::Work(_, work) => self.content.great_works[work].name.to_lowercase(),
            _ => self.name(page, event.turn()),
        };
        let names: Vec<_> = event.pages().map(|page| (name(page), page)).collect();
        let Telling { text, reason } = self.tell(event);
        [text, reason].map(|text| Prose::linking(&text, &names))
    }

    /// What an affair's template would have in a slot, if the event has that.
    pub fn slot(self, event: &Event, slot: &str) -> Option<String> {
        let (sort, nth) = match slot.strip_suffix(['2', '3']) {
            Some(sort) => (sort, if slot.ends_with('2') { 1 } else { 2 }),
            None => (slot, 0),
        };
        let (affair, turn, names) = (event.affair()?, event.turn(), || event.names.iter().copied());
        let named = |is_of_sort: fn(Page) -> bool| {
            Some(self.name(names().filter(|&it| is_of_sort(it)).nth(nth)?, turn))
        };
        let (person, figure) = (names().filter_map(Page::person).nth(nth), affair.figures.get(nth).copied());
        let pronoun = |words: [&str; 2]| Some(self.cast[person?].gendered(words).to_owned());
        match sort {
            "town" => event.pages().filter_map(Page::town).nth(nth).map(|town| self.town(town).to_owned()),
            "person" => named(|page| page.person().is_some()),
            "house" => named(|page| page.house().is_some()),
            "realm" => named(|page| page.realm().is_some()),
            "war" => named(|page| page.war().is_some()),
            "faith" => named(|page| page.faith().is_some()),
            "he" => pronoun(["she", "he"]),
            "his" => pronoun(["her", "his"]),
            "him" => pronoun(["her", "him"]),
            "title" => pronoun(self.cast[names().find_map(Page::realm)?].style(turn).0.titles()),
            "traits" => Some(self.traits(person?)),
            "n" => figure.map(number),
            "towns" => figure.map(|count| so_many(count, "town")),
            "days" => figure.map(|count| so_many(count, "day")),
            "years" => figure.map(|count| match count {
                0 => "less than a year".to_owned(),
                1 => "a year".to_owned(),
                _ => so_many(count, "year"),
            }),
            "word" => affair.word.clone(),
            _ => None,
        }
    }

    pub(super) fn affair(self, event: &Event, affair: &Affair, seed: Seed) -> (String, String) {
        let (text, usual) = affair.kind.templates();
        let fill = |template| {
            let template = Template::parse(template).expect("a test parses every template");
            tidied(&template.fill(&mut Blanks { wording: self, event, seed }))
        };
        (fill(text), fill(affair.motive.map_or(usual, |motive| motive.template())))
    }
}

struct Blanks<'a> {
    wording: Wording<'a>,
    event: &'a Event,
    seed: Seed,
}

impl Filler for Blanks<'_> {
    fn slot(&mut self, name: &str) -> String {
        // Only a damaged save lacks one.
        self.wording.slot(self.event, name).unwrap_or_else(|| "?".to_owned())
    }

    fn choose(&mut self, count: usize) -> usize {
        self.seed.below(count)
    }
}
