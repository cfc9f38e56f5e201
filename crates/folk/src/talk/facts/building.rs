//! What is being built, has just been built, or is to be built next.

use burgage_economy::{Holdup, Outlook, Project, Work};
use burgage_history::hence;
use burgage_layout::Condition;
use burgage_text::fraction;

use super::Locality;
use crate::{prelude::*, talk::fact::Fact};

/// A building is new for this many days.
const NEW: u32 = 60;
/// Work is just begun below the first share, and nearly done from the second.
const EARLY: f32 = 0.15;
const LATE: f32 = 0.85;
const MOST_DERELICTS: usize = 3;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let (content, town) = (local.content, &local.view.buildings.town);
    let mut facts: Vec<_> = local.view.works.sites.iter().filter_map(|work| of_work(work, local)).collect();
    for building in local.view.buildings.in_use() {
        let kind = &content.buildings[building.kind];
        // What the settlers came with is not news, and nor is what takes no building, such as a graveyard.
        let is_new = |&turn: &u32| turn > building.begun && local.today.saturating_sub(turn) <= NEW;
        if let Some(turn) = building.finished.filter(is_new).filter(|_| !kind.cost.materials.is_empty()) {
            let fact = local.dated(local.fact_at(Subject::NewBuilding, building), turn);
            let fact = fact.of_trade(building.kind, content).marked("home", kind.beds > 0);
            facts.push(fact.marked("first", local.view.census.counts[building.kind] == 1));
        }
    }
    let derelicts = local.view.census.derelicts.iter().rev().filter_map(|&id| town.building(id));
    facts.extend(derelicts.take(MOST_DERELICTS).map(|building| {
        (local.fact_at(Subject::Derelict, building).of_kind(building.kind, content))
            .marked("burnt", building.condition == Condition::Burnt)
            .marked("ruined", building.condition == Condition::Ruined)
    }));
    facts.extend(plan(local));
    facts
}

fn of_work(work: &Work, local: &Locality) -> Option<Fact> {
    let (content, town) = (local.content, &local.view.buildings.town);
    let progress = work.progress(content);
    let along = |fact: Fact| {
        fact.with("share", fraction(progress))
            .marked("early", progress < EARLY)
            .marked("late", progress >= LATE)
    };
    let (kind, building) = match work.project {
        Project::Building(kind, id) => (kind, town.building(id)?),
        Project::Great(..) => return None,
        Project::Paving => return Some(local.fact(Subject::Paving)),
        Project::Wall(_) => {
            return Some(along(Fact::new(Subject::WallRising, local.city, work.project.place(town))));
        }
    };
    let site = |subject| local.fact_at(subject, building).of_kind(kind, content);
    match work.holdup {
        None if content.buildings[kind].cost.materials.is_empty() => None,
        None => Some(along(site(Subject::Site)).marked("home", content.buildings[kind].beds > 0)),
        Some(Holdup::Coin) => Some(site(Subject::Stalled).marked("unpaid", true)),
        Some(Holdup::Backer) => Some(site(Subject::Stalled).weighted(4.0)),
        Some(Holdup::Builders) => Some(site(Subject::Stalled).marked("unmanned", true)),
        Some(Holdup::Material(good)) => {
            let fact = match local.world.shipments().next_with(good, local.city) {
                Some(load) => (site(Subject::LateLoad).with("place", local.name(load.from)))
                    .with("due", hence(load.due.saturating_sub(local.today)))
                    .marked("sea", load.is_by_sea(local.atlas)),
                None => site(Subject::Stalled),
            };
            Some(fact.of_good(good, content))
        }
    }
}

/// What the steward would begin if a site were free today.
fn plan(local: &Locality) -> Option<Fact> {
    if !local.view.steward.has_charge_of(burgage_economy::Charge::Works) {
        return None;
    }
    let kind = Outlook::of(&local.view, local.world).best()?.kind()?;
    let is_home = local.content.buildings[kind].beds > 0;
    Some(local.fact(Subject::Plan).of_trade(kind, local.content).marked("home", is_home))
}
