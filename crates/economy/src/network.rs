//! The quickest ways between cities. Each trades with a fixed few, so trade costs the same per city in any world.

use std::collections::BTreeMap;

use burgage_atlas::{Route, RouteId};
use burgage_content::schema::Carrier;
use pathfinding::prelude::dijkstra_reach;

use crate::prelude::*;

const MINUTES_PER_DAY: f32 = 1440.0;

/// One route, travelled one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub route: RouteId,
    pub backwards: bool,
    pub minutes: u32,
}

impl Leg {
    pub fn days(&self) -> f32 {
        self.minutes as f32 / MINUTES_PER_DAY
    }
}

#[derive(Clone, Debug)]
pub struct Journey {
    /// Where it ends.
    pub city: CityId,
    pub legs: Arc<[Leg]>,
    pub days: f32,
    /// Coin for the carriage of one bulk.
    pub fare: f32,
    /// The bulk of one load.
    pub holds: f32,
    pub by_sea: bool,
}

impl Journey {
    fn new(city: CityId, legs: Vec<Leg>, atlas: &Atlas, content: &Content) -> Self {
        let route = |leg: &Leg| &atlas.routes[leg.route.index()];
        Self {
            city,
            days: legs.iter().map(Leg::days).sum(),
            fare: legs.iter().map(|leg| leg.days() * carrier(route(leg), content).fare.get()).sum(),
            holds: legs.iter().map(|leg| carrier(route(leg), content).holds.get()).min().unwrap_or(0).into(),
            by_sea: legs.iter().any(|leg| route(leg).kind == RouteKind::Sea),
            legs: legs.into(),
        }
    }

    /// From the day that a load is made up to the day that it is on sale.
    pub fn turns(&self) -> u32 {
        (self.days + 0.5).ceil() as u32
    }
}

fn carrier<'a>(route: &Route, content: &'a Content) -> &'a Carrier {
    match route.kind {
        RouteKind::Road => &content.economy.trade.cart,
        RouteKind::Sea => &content.economy.trade.ship,
    }
}

/// Derived from the atlas, and so not saved.
pub struct Network {
    links: Vec<Vec<(CityId, Leg)>>,
    partners: Vec<Vec<Journey>>,
}

impl Network {
    pub fn new(atlas: &Atlas, content: &Content) -> Self {
        let rules = &content.economy.trade;
        let mut links = vec![Vec::new(); atlas.sites.len()];
        for (id, route) in (0..).map(RouteId).zip(&atlas.routes) {
            let speed = f32::from(carrier(route, content).tiles_a_day.get())
                * (1.0 + rules.road_speed.get() * f32::from(route.grade));
            let minutes = ((route.line.length() / speed * MINUTES_PER_DAY) as u32).max(1);
            links[route.from.index()].push((route.to, Leg { route: id, backwards: false, minutes }));
            links[route.to.index()].push((route.from, Leg { route: id, backwards: true, minutes }));
        }
        let mut network = Self { links, partners: Vec::new() };
        network.partners = atlas.city_ids().map(|city| network.find_partners(city, atlas, content)).collect();
        network
    }

    /// The nearest first.
    pub fn partners(&self, city: CityId) -> &[Journey] {
        &self.partners[city.index()]
    }

    pub fn journey(&self, from: CityId, to: CityId, atlas: &Atlas, content: &Content) -> Option<Journey> {
        let (_, legs) = self.ways_from(from).find(|(city, _)| *city == to)?;
        Some(Journey::new(to, legs, atlas, content))
    }

    fn find_partners(&self, from: CityId, atlas: &Atlas, content: &Content) -> Vec<Journey> {
        let mut ways: Vec<_> =
            self.ways_from(from).skip(1).take(content.economy.trade.partners.into()).collect();
        for &(city, leg) in &self.links[from.index()] {
            if city != from && ways.iter().all(|(known, _)| *known != city) {
                ways.push((city, vec![leg]));
            }
        }
        ways.into_iter().map(|(city, legs)| Journey::new(city, legs, atlas, content)).collect()
    }

    /// Every city that can be reached, the nearest first and so beginning with `from`.
    fn ways_from(&self, from: CityId) -> impl Iterator<Item = (CityId, Vec<Leg>)> {
        let onward = |city: &CityId| {
            self.links[city.index()].iter().map(|&(next, leg)| (next, u64::from(leg.minutes)))
        };
        let mut known = BTreeMap::<CityId, Vec<Leg>>::new();
        dijkstra_reach(&from, onward).map(move |reached| {
            let mut legs = Vec::new();
            if let Some(parent) = reached.parent {
                let direct = self.links[parent.index()].iter().filter(|(city, _)| *city == reached.node);
                legs.extend(&known[&parent]);
                legs.extend(direct.map(|&(_, leg)| leg).min_by_key(|leg| leg.minutes));
            }
            known.insert(reached.node, legs.clone());
            (reached.node, legs)
        })
    }
}
