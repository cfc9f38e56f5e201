//! The quickest ways between cities. Each trades with a limited few, so trade costs the same per city in any world.

use std::collections::BTreeMap;

use burgage_atlas::{Route, RouteId};
use burgage_content::schema::Carrier;
use burgage_grid::Vec2;
use pathfinding::prelude::dijkstra_reach;

use crate::prelude::*;

const MINUTES_PER_DAY: f32 = 1440.0;
/// The most far partners that a town seeks out.
const FAR_PARTNERS: usize = 10;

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

    /// The place and the heading at a share of the way, and whether that is afloat.
    pub fn position(&self, share: f32, atlas: &Atlas) -> Option<(Vec2, Vec2, bool)> {
        let (route, along) =
            (&atlas.routes[self.route.index()], if self.backwards { 1.0 - share } else { share });
        let (point, heading) = route.line.at(along * route.line.length())?;
        Some((point, if self.backwards { -heading } else { heading }, route.kind == RouteKind::Sea))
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
    pub(crate) is_all_by_sea: bool,
    /// The towns on the way.
    pub through: Vec<CityId>,
    /// The towns at which it goes aboard a ship or comes ashore.
    pub ports: Vec<CityId>,
}

/// A partner that only a large town deals with.
pub(crate) struct FarPartner {
    pub(crate) journey: Journey,
    /// How many far partners this town has nearer than that one, and that one nearer than this.
    pub(crate) places: [usize; 2],
}

impl Journey {
    fn new(city: CityId, legs: Vec<Leg>, atlas: &Atlas, content: &Content) -> Self {
        let route = |leg: &Leg| &atlas.routes[leg.route.index()];
        let is_afloat = |index: usize| legs.get(index).is_some_and(|leg| route(leg).kind == RouteKind::Sea);
        let start_of = |leg: &Leg| if leg.backwards { route(leg).to } else { route(leg).from };
        let stops: Vec<_> = legs.iter().map(start_of).chain([city]).collect();
        let is_port = |index: usize| is_afloat(index) != index.checked_sub(1).is_some_and(is_afloat);
        Self {
            city,
            is_all_by_sea: (0..legs.len()).all(is_afloat),
            through: stops[..legs.len()].iter().skip(1).copied().collect(),
            ports: (0..).zip(&stops).filter(|&(index, _)| is_port(index)).map(|(_, &port)| port).collect(),
            days: legs.iter().map(Leg::days).sum(),
            fare: legs.iter().map(|leg| leg.days() * carrier(route(leg), content).fare.get()).sum(),
            holds: legs.iter().map(|leg| carrier(route(leg), content).holds.get()).min().unwrap_or(0).into(),
            by_sea: legs.iter().any(|leg| route(leg).kind == RouteKind::Sea),
            legs: legs.into(),
        }
    }

    /// The same way back, to the town where this starts.
    pub(crate) fn reversed(&self, start: CityId) -> Self {
        let legs = self.legs.iter().rev().map(|&leg| Leg { backwards: !leg.backwards, ..leg }).collect();
        Self { city: start, legs, through: self.through.iter().rev().copied().collect(), ..self.clone() }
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

pub(crate) fn minutes_along(route: &Route, content: &Content) -> u32 {
    let speed = f32::from(carrier(route, content).tiles_a_day.get())
        * (1.0 + content.economy.trade.road_speed.get() * f32::from(route.grade));
    ((route.line.length() / speed * MINUTES_PER_DAY) as u32).max(1)
}

/// Derived from the atlas, and so not saved.
pub struct Network {
    links: Vec<Vec<(CityId, Leg)>>,
    partners: Vec<Vec<Journey>>,
    far_partners: Vec<Vec<FarPartner>>,
    has_sea_lane: Vec<bool>,
}

impl Network {
    pub fn new(atlas: &Atlas, content: &Content) -> Self {
        let (mut links, mut has_sea_lane) =
            (vec![Vec::new(); atlas.sites.len()], vec![false; atlas.sites.len()]);
        for (id, route) in (0..).map(RouteId).zip(&atlas.routes) {
            let minutes = minutes_along(route, content);
            [route.from, route.to]
                .iter()
                .for_each(|end| has_sea_lane[end.index()] |= route.kind == RouteKind::Sea);
            links[route.from.index()].push((route.to, Leg { route: id, backwards: false, minutes }));
            links[route.to.index()].push((route.from, Leg { route: id, backwards: true, minutes }));
        }
        let far_partners = atlas.city_ids().map(|_| Vec::new()).collect();
        let mut network = Self { links, partners: Vec::new(), far_partners, has_sea_lane };
        network.partners = atlas.city_ids().map(|city| network.find_partners(city, atlas, content)).collect();
        atlas.city_ids().for_each(|city| network.seek_far_partners(city, atlas, content));
        network
    }

    pub(crate) fn has_sea_lane(&self, city: CityId) -> bool {
        self.has_sea_lane[city.index()]
    }

    pub(crate) fn far_partners(&self, city: CityId) -> &[FarPartner] {
        &self.far_partners[city.index()]
    }

    /// Lists the next nearest towns after a city's partners, and lists the city among theirs.
    fn seek_far_partners(&mut self, city: CityId, atlas: &Atlas, content: &Content) {
        let nearest = usize::from(content.economy.trade.partners);
        let ways: Vec<_> = self.ways_from(city).skip(1).take(nearest + FAR_PARTNERS).collect();
        for (place, (other, legs)) in (0_usize..).zip(ways) {
            let back = legs.iter().rev().map(|&leg| Leg { backwards: !leg.backwards, ..leg }).collect();
            for (side, from, to, legs) in [(0, city, other, legs), (1, other, city, back)] {
                if self.partners(from).iter().any(|journey| journey.city == to) {
                    continue;
                }
                let far = &mut self.far_partners[from.index()];
                let index = far.iter().position(|it| it.journey.city == to).unwrap_or_else(|| {
                    far.push(FarPartner {
                        journey: Journey::new(to, legs, atlas, content),
                        places: [usize::MAX; 2],
                    });
                    far.len() - 1
                });
                far[index].places[side] = place.saturating_sub(nearest);
            }
        }
    }

    /// The towns that are one route away, each with that route.
    pub fn links(&self, city: CityId) -> &[(CityId, Leg)] {
        &self.links[city.index()]
    }

    /// The nearest first.
    pub fn partners(&self, city: CityId) -> &[Journey] {
        &self.partners[city.index()]
    }

    pub fn journey(&self, from: CityId, to: CityId, atlas: &Atlas, content: &Content) -> Option<Journey> {
        self.journey_through([from, to], |_| true, atlas, content)
    }

    /// The quickest way between two towns that enters only those which are open.
    pub(crate) fn journey_through(
        &self,
        [from, to]: [CityId; 2],
        is_open: impl Fn(CityId) -> bool + Copy,
        atlas: &Atlas,
        content: &Content,
    ) -> Option<Journey> {
        let (_, legs) = self.ways_through(from, is_open).find(|(city, _)| *city == to)?;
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
        self.ways_through(from, |_| true)
    }

    fn ways_through(
        &self,
        from: CityId,
        is_open: impl Fn(CityId) -> bool + Copy,
    ) -> impl Iterator<Item = (CityId, Vec<Leg>)> {
        let onward = move |city: &CityId| {
            self.links[city.index()]
                .iter()
                .filter(move |link| is_open(link.0))
                .map(|&(next, leg)| (next, u64::from(leg.minutes)))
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
