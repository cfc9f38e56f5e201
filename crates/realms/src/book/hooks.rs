//! Who holds power in a town, what they want, and what a game master could hang an adventure on.

use burgage_content::schema::Plot;
use burgage_history::{Date, Prose};
use burgage_text::{fill_blanks, listed, number};

use super::Book;
use crate::{
    character::{COMING_OF_AGE, aim},
    intrigue::intrigues,
    outlaws::Outlaws,
    prelude::*,
};

/// The most people whose aims are told.
const AMBITIONS: usize = 2;

/// Something unsettled, with the event that it comes of.
#[derive(Clone, Debug, PartialEq)]
pub struct Hook {
    /// The same for hooks that read alike.
    pub sort: String,
    pub text: Prose,
    pub event: Option<EventId>,
}

impl Book<'_> {
    /// The town's steward, priest and houses.
    pub fn officers(&self, town: CityId) -> Prose {
        let posts = self.gentry.posts.get(town.index());
        let described = |person| format!("the {} {}", self.wording.traits(person), self.name(person));
        let steward = posts.and_then(|it| it.steward).map(|it| format!("Its steward is {}.", described(it)));
        let priest = posts.and_then(|it| it.priest).map(|it| format!("{} is its priest.", self.name(it)));
        let houses: BTreeSet<_> = self.gentry.houses_of(town).map(|(id, _)| self.name(id)).collect();
        let houses = match houses.len() {
            0 => None,
            1 => Some(format!("Its one great family is {}.", listed(houses))),
            _ => Some(format!("Its great families are {}.", listed(houses))),
        };
        self.sentence([steward, priest, houses].into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// What its foremost people want. Nobody is named whose aim has already been told.
    pub fn ambitions(&self, town: CityId) -> Prose {
        let posts = self.gentry.posts.get(town.index());
        let ruler = self.realms.of(town).filter(|realm| realm.capital == town).map(|realm| realm.ruler);
        let heads = self.gentry.houses_of(town).map(|(id, house)| (house.head, Some(id)));
        let people = (ruler.into_iter().chain(posts.and_then(|it| it.steward)).map(|it| (it, None)))
            .chain(heads)
            .chain(posts.and_then(|it| it.priest).map(|it| (it, None)));
        let mut told = BTreeSet::new();
        let sentences = people.filter_map(|(id, house)| {
            let (person, aim) = (&self.cast[id], aim(&self.cast[id], self.wording.content));
            (person.age(self.today) >= COMING_OF_AGE && told.insert(aim)).then(|| {
                let house = house.map(|house| format!(", the head of {},", self.name(house)));
                format!("{}{} wants {aim}.", self.name(id), house.unwrap_or_default())
            })
        });
        self.sentence(sentences.take(AMBITIONS).collect::<Vec<_>>().join(" "))
    }

    /// Open troubles that touch a town, the most pressing first.
    pub fn troubles(&self, town: CityId) -> Vec<Hook> {
        let Some(realm) = self.realms.of(town) else { return Vec::new() };
        let (mut hooks, name) = (Vec::new(), || self.name(town));
        let mut add = |text, event| {
            hooks.push(Hook { sort: "trouble".to_owned(), text: self.sentence(text), event: Some(event) })
        };
        for war in self.wars.of(realm.id).filter(|war| war.prize == town || self.wars.is_besieged(town)) {
            let stake = if war.prize == town { "is the prize of" } else { "is besieged in" };
            add(
                format!(
                    "{} {stake} the {}, and both sides have work for strangers.",
                    name(),
                    self.name(war.id)
                ),
                war.latest,
            );
        }
        for band in &self.world.resource::<Outlaws>().0 {
            let route = &self.wording.atlas.routes[band.route.index()];
            let Some((_, other)) =
                [(route.from, route.to), (route.to, route.from)].into_iter().find(|it| it.0 == town)
            else {
                continue;
            };
            let (leader, men, since) =
                (self.name(band.leader), number(band.men), Date(band.rise.turn).year());
            let loot = if band.loot > 0 {
                format!(" They have taken goods worth {} coin.", number(band.loot))
            } else {
                String::new()
            };
            add(
                format!(
                    "{leader} leads {men} outlaws on the way to {}, and has done since year {since}.{loot}",
                    self.name(other)
                ),
                band.rise,
            );
        }
        for claimant in self.realms.iter().filter(|it| it.id != realm.id) {
            let quarrel = claimant.relations.get(&realm.id).and_then(|it| it.quarrel.as_ref());
            if let Some(quarrel) = quarrel.filter(|it| it.prize == town) {
                let (realm, ruler) = (self.name(claimant.id), self.name(claimant.ruler));
                add(
                    format!(
                        "The {realm} has a quarrel with this town's masters. If it comes to war, {ruler} means to have {}.",
                        name()
                    ),
                    quarrel.latest,
                );
            }
        }
        if let Some((id, (rival, blow))) =
            self.gentry.houses_of(town).find_map(|(id, it)| Some((id, it.feud?)))
        {
            let latest = self
                .history
                .get(blow)
                .map(|event| format!(" Year {}: {}", Date(blow.turn).year(), self.tell(event).text));
            add(
                format!(
                    "{} is at feud with {}.{}",
                    self.name(id),
                    self.name(rival),
                    latest.unwrap_or_default()
                ),
                blow,
            );
        }
        if let Some(warning) = self.realms.fiefs[town.index()].warning {
            add(
                format!(
                    "{} is restless under {}, and a push either way could decide it.",
                    name(),
                    self.name(realm.ruler)
                ),
                warning,
            );
        }
        hooks
    }

    /// What its people would pay a thief for today. Each town lists them in an order of its own.
    pub fn schemes(&self, town: CityId) -> Vec<Hook> {
        let (content, atlas) = (self.wording.content, self.wording.atlas);
        let mut plots = intrigues(self.world, town);
        plots.retain(|it| self.gentry.lives.get(&it.client).is_some_and(|life| life.town == town));
        plots.sort_by_key(|it| atlas.seed.branch("hooks").with(town.0.into()).with(it.plot as u64).bits());
        let hooks = plots.into_iter().filter_map(|it| {
            let (_, job) = content.jobs.iter().find(|(_, job)| job.plot == Some(it.plot))?;
            let mark = match it.plot {
                Plot::Relic => &atlas.dungeon(atlas.dungeon_nearest(atlas.site(town).centre)?).name.text,
                _ => "a guarded house",
            };
            let pitch = fill_blanks(&job.pitch, |blank| match blank {
                "client" => self.name(it.client),
                "victim" => self.name(it.victim),
                "city" => self.name(it.town),
                "prize" => job.prize.clone(),
                "mark" => mark.to_owned(),
                _ => "you".to_owned(),
            });
            let place =
                if it.town == town { String::new() } else { format!(" is in {}, and", self.name(it.town)) };
            let text = self.sentence(format!("{pitch} The job{place} pays {} coin.", number(job.fee)));
            Some(Hook { sort: job.id.clone(), text, event: None })
        });
        hooks.collect()
    }
}
