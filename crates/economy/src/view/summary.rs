//! A line about each city, cheap enough for every frame.

use super::blockers::city_blocker;
use crate::{
    city::{CityView, Project},
    prelude::*,
    read::{ReadEconomy, city_views},
};

#[derive(Clone, Debug, PartialEq)]
pub struct CitySummary {
    pub id: CityId,
    pub name: String,
    pub rank: Rank,
    pub calling: Option<Id<Calling>>,
    /// Those of the town itself.
    pub population: u32,
    /// The treasury and the townsfolk's purses together.
    pub coin: u64,
    /// Finished and in use.
    pub buildings: u32,
    /// People gained in a year at the recent pace, or lost if negative.
    pub growth: f32,
    /// From 0 to 1.
    pub prosperity: f32,
    /// Coin's worth of goods in and out in a usual day.
    pub trade: f32,
    /// What is being built: "Building a mill and 2 cottages".
    pub plan: String,
    /// What stalls a site or shrinks the town: "Mill: waiting for 12 timber, due from Oskel in 3 days".
    pub blocker: Option<String>,
    /// Its chief exports, the most valuable first. Three at most.
    pub specialities: Vec<Id<Good>>,
    /// Whether the watcher has taken it over.
    pub taken_over: bool,
}

/// In order of id.
pub fn summaries(world: &World) -> Vec<CitySummary> {
    city_views(world).map(|view| summarise(&view, world)).collect()
}

pub(super) fn summarise(view: &CityView, world: &World) -> CitySummary {
    let content = world.content();
    CitySummary {
        id: view.city.id,
        name: world.atlas().site(view.city.id).name.text.clone(),
        rank: view.city.rank,
        calling: view.achievements.calling,
        population: view.people.count,
        coin: view.coffers.total(),
        buildings: view.census.standing,
        growth: view.people.growth,
        prosperity: view.people.prosperity,
        trade: view.market.trade(content),
        plan: plan(view, content),
        blocker: city_blocker(view, world),
        specialities: view.market.exports(content).into_iter().take(3).collect(),
        taken_over: view.steward.taken_over,
    }
}

fn plan(view: &CityView, content: &Content) -> String {
    let sites = &view.works.sites;
    let things = sites.iter().enumerate().filter_map(|(place, work)| match work.project {
        Project::Building(kind, _) => {
            let mut alike =
                (0..).zip(sites).filter(|(_, other)| other.project.kind() == Some(kind)).peekable();
            let is_first = alike.peek().is_some_and(|&(first, _)| first == place);
            is_first.then(|| counted(alike.count() as u32, &content.buildings[kind].name))
        }
        Project::Wall(_) => Some("the town wall".to_owned()),
        Project::Paving => Some("paved streets".to_owned()),
        Project::Great(work, _) => Some(counted(1, &content.great_works[work].name)),
    });
    match listed(things) {
        things if !things.is_empty() => format!("Building {things}"),
        _ if view.city.rank == Rank::Ruin => "Deserted".to_owned(),
        _ if !view.steward.has_charge_of(crate::city::Charge::Works) => "Waiting for your orders".to_owned(),
        _ => view.steward.pause.clone().unwrap_or_else(|| "Choosing the next work".to_owned()),
    }
}
