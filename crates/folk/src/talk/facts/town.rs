//! The state of the town: its steward, its people, its trades and its names.

use burgage_content::schema::Season;
use burgage_history::Date;
use burgage_text::{in_the_hundred, rough_coin, round_number, share_of_people};

use super::Locality;
use crate::{prelude::*, talk::fact::Fact};

/// In percent.
const HEAVY_TAX: u8 = 15;
const LIGHT_TAX: u8 = 7;
/// A treasury is bare below the first sum, and full with the second for each head.
const BARE: u64 = 800;
const FULL_A_HEAD: u64 = 40;
/// The repute at which a steward is loved, or at its opposite, hated.
const RENOWN: f32 = 0.4;
/// Fewer people than this are not worth counting.
const A_CROWD: f32 = 6.0;
/// The share of the people who must lack a thing.
const LACKING: f32 = 0.15;
/// So many workplaces of one kind make a trade that the town is known for.
const MANY: u32 = 3;
/// How far a season must be from the year's mean to be a trade's best or worst.
const SEASONAL: f32 = 0.3;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let meaning = &local.atlas.site(local.city).name.meaning;
    let mut facts = vec![local.fact(Subject::TownName).with("meaning", meaning)];
    facts.extend([government(local), people(local), trades(local), inns(local)].into_iter().flatten());
    facts
}

fn government(local: &Locality) -> Vec<Fact> {
    let (coffers, steward) = (local.view.coffers, local.view.steward);
    let tax = local.fact(Subject::Tax).with("share", in_the_hundred(coffers.tax.into()));
    let is_bare = coffers.treasury < BARE;
    let is_full = !is_bare && coffers.treasury > FULL_A_HEAD * u64::from(local.view.people.count);
    let treasury = local.fact(Subject::Treasury).with("sum", rough_coin(coffers.treasury));
    let temper = local.content.temperaments[steward.temperament].name.to_lowercase();
    let repute = local.fact(Subject::Repute).with("temper", temper);
    let facts = [
        (coffers.tax > 0)
            .then(|| tax.marked("heavy", coffers.tax >= HEAVY_TAX).marked("light", coffers.tax <= LIGHT_TAX)),
        (is_bare || is_full).then(|| treasury.marked("bare", is_bare).marked("full", is_full)),
        (steward.repute.abs() >= RENOWN)
            .then(|| repute.marked("loved", steward.repute > 0.0).marked("hated", steward.repute < 0.0)),
    ];
    facts.into_iter().flatten().collect()
}

fn people(local: &Locality) -> Vec<Fact> {
    let (content, people) = (local.content, local.view.people);
    let counting = |subject, count: f32| {
        (count >= A_CROWD).then(|| local.fact(subject).with("count", spelt(count.round() as u32)))
    };
    let counts = [
        counting(Subject::Growth, people.growth)
            .map(|fact| fact.with("people", round_number(people.count.into()))),
        counting(Subject::Exodus, -people.growth)
            .map(|fact| fact.with("grievance", people.grievance(local.view.census, content).clause(content))),
        counting(Subject::Idleness, people.idle(content)),
        counting(Subject::Vacancies, -people.idle(content)),
        counting(Subject::Crowding, people.count as f32 - local.view.census.beds as f32),
    ];
    let felt_needs = content.needs.iter().filter(|(_, need)| local.view.feels(need) == 1.0);
    let wanting = felt_needs.filter(|&(id, _)| people.met[id] < 1.0 - LACKING);
    let lacks = wanting.map(|(id, need)| {
        let lack = format!("{} {}", share_of_people(1.0 - people.met[id]), need.lack());
        let fact = local.fact(Subject::Lack).with("lack", lack).marked("vital", need.is_vital());
        fact.weighted(if need.is_vital() { 4.0 } else { 1.0 })
    });
    counts.into_iter().flatten().chain(lacks).collect()
}

fn trades(local: &Locality) -> Vec<Fact> {
    let mut facts = Vec::new();
    for workplaces in &local.view.census.workplaces {
        let (count, seasons) =
            (local.view.census.counts[workplaces.kind], local.content.buildings[workplaces.kind].seasons);
        let fact = |subject| local.fact(subject).of_trade(workplaces.kind, local.content);
        facts.extend((count >= MANY).then(|| fact(Subject::Craft).with("count", spelt(count))));
        let now = seasons.of(Date(local.today).season());
        let year =
            [Season::Spring, Season::Summer, Season::Autumn, Season::Winter].map(|season| seasons.of(season));
        let is_extreme = year.iter().all(|&other| other <= now) || year.iter().all(|&other| other >= now);
        if is_extreme && (now - seasons.mean()).abs() >= SEASONAL {
            facts.push(fact(Subject::Season).marked("peak", now > seasons.mean()));
        }
    }
    facts
}

fn inns(local: &Locality) -> Vec<Fact> {
    let in_use = local.view.buildings.in_use();
    let inns: Vec<_> = in_use.filter(|building| local.content.buildings[building.kind].signed).collect();
    inns.iter().map(|inn| local.fact_at(Subject::Inn, inn).marked("only", inns.len() == 1)).collect()
}
