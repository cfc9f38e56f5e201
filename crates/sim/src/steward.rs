//! The steward: who they are, and how a choice becomes a building site.

mod choices;
mod outlook;
mod policy;
mod reason;
mod wishes;

use bevy_ecs::prelude::*;
use burgage_atlas::{Atlas, CityId};
use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Good, Temperament},
};
use burgage_grid::Seed;
use burgage_language::Named;
use choices::Aim;
pub(crate) use outlook::Outlook;
pub(crate) use policy::{set_policy, tax_reason, trade_reason};
use serde::{Deserialize, Serialize};

use crate::{
    Chronicle, Cities, DAYS_PER_YEAR, Geography, Happening,
    annals::Annals,
    city::{Census, City, CityRef, Deserted, Fabric, Market, People, Project, Works},
    crew,
    turn::Today,
    words::{counted, number, one_of},
};

/// A steward begins nothing that scores less.
pub const WORTHWHILE: f32 = 15.0;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Steward {
    pub(crate) name: String,
    pub(crate) temperament: Id<Temperament>,
    /// From -1 to 1: how well people think of them.
    pub(crate) repute: f32,
    since: u32,
    until: u32,
    /// Its makers have the first pick of workers, and merchants carry it for no margin.
    pub(crate) favoured: Option<Id<Good>>,
    /// Whether the watcher chooses the buildings, the tax and the favoured good instead.
    pub(crate) taken_over: bool,
    /// The watcher's, the next first.
    pub(crate) orders: Vec<Id<BuildingKind>>,
    /// Why nothing was begun on the last market day, if nothing was being built either.
    pub(crate) pause: Option<String>,
}

impl Steward {
    pub(crate) fn appoint(city: CityId, seed: Seed, turn: u32, atlas: &Atlas, content: &Content) -> Self {
        let language = &atlas.cultures[atlas.site(city).culture.index()].language;
        let tenure = content.economy.fortune.tenure;
        let spread = usize::from(tenure.most - tenure.least) * DAYS_PER_YEAR as usize;
        let days = u32::from(tenure.least) * DAYS_PER_YEAR + seed.with(0).below(spread + 1) as u32;
        let temperament = content.temperaments.ids().nth(seed.with(1).below(content.temperaments.len()));
        Self {
            name: language.name(content, Named::Person, &[], seed).text,
            temperament: temperament.unwrap_or_default(),
            repute: 2.0 * seed.with(2).unit() - 1.0,
            since: turn,
            until: turn + days.max(DAYS_PER_YEAR),
            favoured: None,
            taken_over: false,
            orders: Vec::new(),
            pause: None,
        }
    }

    fn farewell(&self, people: &People, annals: &Annals, seed: Seed, turn: u32) -> String {
        let years = counted(turn.saturating_sub(self.since) / DAYS_PER_YEAR, "year");
        let first = annals.samples.iter().find(|sample| sample.turn >= self.since);
        let (then, now) = (first.map_or(people.count, |sample| sample.population), people.count);
        let end = one_of(["dies", "retires", "gives up the seal"], seed);
        let (end, record) = match now as f32 / then.max(1) as f32 {
            ..0.9 => ("is turned out", format!("shrank from {} people to {}", number(then), number(now))),
            1.1.. => (end, format!("grew from {} people to {}", number(then), number(now))),
            _ => (end, "held its own".to_owned()),
        };
        format!("{} {end} after {years}, in which the town {record}.", self.name)
    }
}

pub(crate) fn succeed(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&City, &People, &Annals, &mut Steward), Without<Deserted>>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, people, annals, mut steward) in
        cities.iter_mut().filter(|(.., steward)| steward.until <= turn && !steward.taken_over)
    {
        let heir = Steward::appoint(city.id, today.seed(city, "steward"), turn, today.atlas(), content);
        let temperament = content.temperaments[heir.temperament].name.to_lowercase();
        let welcome = match heir.repute {
            ..-0.4 => ", and few are glad of it",
            0.4.. => ", to general joy",
            _ => "",
        };
        let text =
            format!("The {temperament} {} becomes steward of {}{welcome}.", heir.name, today.name(city.id));
        let cause = steward.farewell(people, annals, today.seed(city, "farewell"), turn);
        chronicle.record(today.entry(city, Happening::Steward, text, cause).naming(&heir.name));
        *steward = heir;
    }
}

/// A city's next work, or that there is none, and why.
pub(crate) struct Decision {
    city: Entity,
    aim: Option<Aim>,
    reason: String,
}

/// Stewards choose on market day. The watcher's orders begin as soon as a site is free.
pub(crate) fn choose(
    today: Today,
    geography: Res<Geography>,
    index: Res<Cities>,
    cities: Query<(Entity, CityRef), Without<Deserted>>,
    markets: Query<&Market, Without<Deserted>>,
) -> Vec<Decision> {
    let content = today.content();
    let ready = cities.iter().filter(|(_, view)| {
        let is_due = if view.steward.taken_over {
            !view.steward.orders.is_empty()
        } else {
            today.is_market_day(view.city)
        };
        is_due && view.works.has_a_free_site(view.people, content)
    });
    crew::decide(ready, |(city, view)| {
        if let Some(&kind) = view.steward.orders.first() {
            return Some(Decision {
                city,
                aim: Some(Aim::Build(kind)),
                reason: "You ordered it.".to_owned(),
            });
        }
        let partners = geography.network.partners(view.city.id).iter();
        let neighbours = partners.filter_map(|partner| markets.get(index.of(partner.city)).ok());
        let outlook = Outlook::new(&view, neighbours, today.turn(), content);
        match outlook.best() {
            Some(best) => Some(Decision { city, aim: Some(best.aim), reason: outlook.motive(&best) }),
            None => {
                view.works.sites.is_empty().then(|| Decision { city, aim: None, reason: outlook.pause() })
            }
        }
    })
}

pub(crate) fn begin(
    In(decisions): In<Vec<Decision>>,
    today: Today,
    mut cities: Query<(&People, &Census, &mut Steward, &mut Works, &mut Fabric)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for Decision { city, aim, reason } in decisions {
        let Ok((people, census, mut steward, mut works, mut fabric)) = cities.get_mut(city) else { continue };
        let Some(aim) = aim else {
            steward.pause = Some(reason);
            continue;
        };
        steward.pause = None;
        if !steward.orders.is_empty() {
            steward.orders.remove(0);
        }
        fabric.touch().set_wealth(((people.prosperity - 0.3) / 0.18) as u8);
        let project = match aim {
            Aim::Build(kind) if fabric.reoccupy(census, turn, |building| building.kind == kind) => None,
            Aim::Build(kind) => {
                fabric.touch().begin(content, kind, turn).map(|id| Project::Building(kind, id))
            }
            Aim::Rebuild { from, to } => {
                let old = fabric.rebuildable(from, to, content);
                old.and_then(|old| fabric.alter().upgrade(content, old, to, turn))
                    .map(|id| Project::Building(to, id))
            }
            Aim::Wall => Some(Project::Wall(fabric.town.wall_length())),
            Aim::Paving => Some(Project::Paving),
        };
        if let Some(project) = project {
            works.open(project, reason, &fabric.town, content);
        }
        // Streets opened since the last paving get their share too.
        if works.paved > 0 {
            fabric.touch().set_paving(works.paved, turn);
        }
    }
}
