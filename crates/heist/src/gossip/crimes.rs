//! What the character and the villain have done, as far as word of it has come.

use burgage_content::schema::Subject;
use burgage_folk::{Fact, Locality};
use burgage_history::{AffairKind, Category, DAYS_PER_YEAR, Event, History};
use burgage_text::{coin, in_the_hundred};

use crate::{character::Thief, prelude::*, story::levy};

/// A haul of this much coin is spoken of as a great one.
const GREAT_HAUL: u64 = 1500;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let events = local.world.resource::<History>().events().iter().rev();
    let told = events.filter_map(|event| Some((event, subject(event.category())?)));
    let heard: Vec<_> =
        told.filter(|(event, _)| local.hearsay.includes(event.city(), event.turn())).collect();
    let is_current = |&(place, &(event, subject)): &(usize, &(&Event, Subject))| match subject {
        Subject::Grip => !heard[..place].iter().any(|(later, _)| ends_levy(later, event.city())),
        Subject::Wanted => local
            .world
            .resource::<Thief>()
            .bounties
            .iter()
            .any(|it| (it.city, it.turn) == (event.city(), event.turn())),
        _ => local.today.saturating_sub(event.turn()) <= DAYS_PER_YEAR,
    };
    let current = heard.iter().enumerate().filter(is_current);
    current.filter_map(|(_, &(event, subject))| retell(event, subject, local)).collect()
}

fn subject(category: Category) -> Option<Subject> {
    Some(match category {
        Category::Robbery => Subject::Robbery,
        Category::Gift => Subject::Gift,
        Category::Arrest => Subject::Arrest,
        Category::Patronage => Subject::Patronage,
        Category::LevyImposed => Subject::Grip,
        Category::LevyLifted => Subject::Relief,
        Category::Downfall => Subject::Downfall,
        Category::Affair(AffairKind::Bounty) => Subject::Wanted,
        _ => return None,
    })
}

fn ends_levy(later: &Event, city: CityId) -> bool {
    match later.category() {
        Category::Downfall => true,
        Category::LevyLifted | Category::LevyImposed => later.city() == city,
        _ => false,
    }
}

fn retell(event: &Event, subject: Subject, local: &Locality) -> Option<Fact> {
    let name =
        event.affair().map_or_else(|| local.world.wording().name_in(event), |affair| affair.word.clone());
    let mut fact = local.event(subject, event.city(), event.turn()).with_any("name", name);
    (fact.at, fact.building) = (event.at, event.kind.building());
    Some(match subject {
        Subject::Robbery => {
            fact.with("sum", coin(event.figure()?)).marked("great", event.figure()? >= GREAT_HAUL)
        }
        Subject::Wanted => fact.with("sum", coin(event.affair()?.figures[0].into())),
        Subject::Gift => fact.with("sum", coin(event.figure()?)),
        Subject::Patronage => {
            let building = town(local.world, event.city())?.building(fact.building?);
            fact.with_any("kind", building.map(|building| local.content.buildings[building.kind].spoken()))
        }
        Subject::Grip if event.city() == local.city => {
            let percent = levy(local.world, local.city).percent;
            fact.with_any("share", (percent > 0).then(|| in_the_hundred(percent.into()))).weighted(1.0)
        }
        Subject::Grip => fact.weighted(0.3),
        _ => fact,
    })
}
