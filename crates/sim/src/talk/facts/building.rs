//! What is being built, has just been built, or is to be built next.

use burgage_content::schema::Subject;
use burgage_layout::Condition;

use super::Local;
use crate::{
    Geography, Shipments,
    city::{Holdup, Market, Project, Work},
    steward::Outlook,
    talk::{
        english::{fraction, hence},
        fact::Fact,
    },
    view::city_view,
};

/// A building is new for this many days.
const NEW: u32 = 60;
/// Work is just begun below the first share, and nearly done from the second.
const EARLY: f32 = 0.15;
const LATE: f32 = 0.85;
const MOST_DERELICTS: usize = 3;

pub(super) fn facts(local: &Local) -> Vec<Fact> {
    let (content, town) = (local.content, &local.view.fabric.town);
    let mut facts: Vec<_> = local.view.works.sites.iter().filter_map(|work| of_work(work, local)).collect();
    for building in local.view.fabric.in_use() {
        let kind = &content.buildings[building.kind];
        // What the settlers came with is not news, and nor is what takes no building, such as a graveyard.
        let is_new = |&turn: &u32| turn > building.begun && local.today.saturating_sub(turn) <= NEW;
        if let Some(turn) = building.finished.filter(is_new).filter(|_| !kind.cost.materials.is_empty()) {
            let fact = local
                .dated(local.fact_at(Subject::NewBuilding, building), turn)
                .of_trade(building.kind, content);
            facts.push(
                fact.marked("first", local.view.census.counts[building.kind] == 1)
                    .marked("home", kind.beds > 0),
            );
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

fn of_work(work: &Work, local: &Local) -> Option<Fact> {
    let (content, town) = (local.content, &local.view.fabric.town);
    let progress = work.progress(content);
    let along = |fact: Fact| {
        fact.with("share", fraction(progress))
            .marked("early", progress < EARLY)
            .marked("late", progress >= LATE)
    };
    let (kind, building) = match work.project {
        Project::Building(kind, id) => (kind, town.building(id)?),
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
        Some(Holdup::Robbery) => Some(site(Subject::Stalled).weighted(4.0)),
        Some(Holdup::Builders) => Some(site(Subject::Stalled).marked("unmanned", true)),
        Some(Holdup::Material(good)) => {
            let bound_here = local.world.resource::<Shipments>().iter().filter(|load| load.to == local.city);
            let awaited = bound_here.filter(|load| load.cargo.iter().any(|&(carried, _)| carried == good));
            let fact = awaited.min_by_key(|load| load.due).map_or_else(
                || site(Subject::Stalled),
                |load| {
                    (site(Subject::LateLoad).with("place", local.name(load.from)))
                        .with("due", hence(load.due.saturating_sub(local.today)))
                        .marked("sea", load.is_by_sea(local.atlas))
                },
            );
            Some(fact.of_good(good, content))
        }
    }
}

/// What the steward would begin if a site were free today.
fn plan(local: &Local) -> Option<Fact> {
    if local.view.steward.taken_over {
        return None;
    }
    let partners = local.world.resource::<Geography>().network.partners(local.city).iter();
    let neighbours = partners.filter_map(|partner| city_view(local.world, partner.city));
    let markets: Vec<&Market> =
        neighbours.filter(|view| view.people.count > 0).map(|view| view.market).collect();
    let kind = Outlook::new(&local.view, markets.into_iter(), local.today, local.content).best()?.kind()?;
    Some(
        local
            .fact(Subject::Plan)
            .of_trade(kind, local.content)
            .marked("home", local.content.buildings[kind].beds > 0),
    )
}
