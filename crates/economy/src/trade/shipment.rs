//! Carts and ships under way.

use burgage_atlas::RouteId;
use burgage_grid::Vec2;

use super::roads::Traffic;
use crate::{
    city::{Cities, Fortune, Market},
    clock::Clock,
    network::{Journey, Leg},
    prelude::*,
};

/// Never used twice in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ShipmentId(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shipment {
    pub id: ShipmentId,
    pub from: CityId,
    pub to: CityId,
    /// The most valuable first.
    pub cargo: Vec<(Id<Good>, u32)>,
    /// What the buyer paid.
    pub value: u32,
    /// The turn on which it was loaded.
    pub left: u32,
    /// The turn on which it is unloaded.
    pub due: u32,
    pub legs: Arc<[Leg]>,
    /// Whether its seller has the larger sort of ship.
    #[serde(default)]
    pub has_great_ships: bool,
}

impl Shipment {
    /// A random delay in days to its departure (0) or its arrival (1), so that loads do not move in step.
    fn delay(&self, which: u64) -> f64 {
        f64::from(Seed::default().with(self.id.0).with(which).unit()) * 0.2
    }

    pub(crate) fn departure(&self) -> f64 {
        f64::from(self.left) + 0.25 + self.delay(0)
    }

    /// The moment at which it comes to its buyer, in days.
    pub fn arrival(&self) -> f64 {
        f64::from(self.due) - 0.25 + self.delay(1)
    }

    /// Whether it goes by ship for any of the way.
    pub fn is_by_sea(&self, atlas: &Atlas) -> bool {
        self.legs.iter().any(|leg| atlas.routes[leg.route.index()].kind == RouteKind::Sea)
    }

    /// Where it is at a moment, which way it is heading, and whether it is afloat.
    pub fn position(&self, atlas: &Atlas, days: f64) -> (Vec2, Vec2, bool) {
        let (start, end) = (self.departure(), self.arrival());
        let total: f32 = self.legs.iter().map(|leg| leg.minutes as f32).sum();
        let mut elapsed = total * ((days - start) / (end - start)).clamp(0.0, 1.0) as f32;
        let mut current = None;
        for leg in self.legs.iter() {
            current = Some((leg, elapsed / leg.minutes.max(1) as f32));
            elapsed -= leg.minutes as f32;
            if elapsed <= 0.0 {
                break;
            }
        }
        let place = current.and_then(|(leg, share)| leg.position(share, atlas));
        place.unwrap_or((atlas.site(self.from).centre.centre(), Vec2::X, false))
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shipments {
    /// In order of id.
    under_way: Vec<Shipment>,
    next: ShipmentId,
}

impl Shipments {
    pub fn iter(&self) -> impl Iterator<Item = &Shipment> {
        self.under_way.iter()
    }

    pub fn len(&self) -> usize {
        self.under_way.len()
    }

    pub fn is_empty(&self) -> bool {
        self.under_way.is_empty()
    }

    /// `None` once it has arrived.
    pub fn get(&self, id: ShipmentId) -> Option<&Shipment> {
        let index = self.under_way.binary_search_by_key(&id, |shipment| shipment.id).ok()?;
        Some(&self.under_way[index])
    }

    /// The next one that will bring a city some of a good.
    pub fn next_with(&self, good: Id<Good>, city: CityId) -> Option<&Shipment> {
        let carrying = self.iter().filter(|it| it.to == city && it.cargo.iter().any(|part| part.0 == good));
        carrying.min_by_key(|shipment| shipment.due)
    }

    /// Takes the first load whose way includes a route off the road.
    pub(crate) fn seize(&mut self, route: RouteId) -> Option<Shipment> {
        let index = self.under_way.iter().position(|it| it.legs.iter().any(|leg| leg.route == route))?;
        Some(self.under_way.remove(index))
    }

    pub(super) fn send(
        &mut self,
        from: CityId,
        journey: &Journey,
        cargo: Vec<(Id<Good>, u32)>,
        value: u32,
        has_great_ships: bool,
        turn: u32,
    ) {
        let (id, to, legs, due) = (self.next, journey.city, journey.legs.clone(), turn + journey.turns());
        self.under_way.push(Shipment { id, from, to, cargo, value, left: turn, due, legs, has_great_ships });
        self.next.0 += 1;
    }
}

pub(crate) fn deliver(
    clock: Res<Clock>,
    index: Res<Cities>,
    mut shipments: ResMut<Shipments>,
    mut traffic: ResMut<Traffic>,
    mut cities: Query<(&mut Market, &mut Fortune)>,
) {
    for shipment in shipments.under_way.extract_if(.., |shipment| shipment.due <= clock.turn()) {
        let is_tainted =
            cities.get(index.of(shipment.from)).is_ok_and(|(_, fortune)| fortune.plague.is_some());
        let (mut market, mut fortune) =
            cities.get_mut(index.of(shipment.to)).expect("every city has a market");
        for &(good, amount) in &shipment.cargo {
            let stall = &mut market[good];
            stall.stock += amount;
            stall.incoming = stall.incoming.saturating_sub(amount);
            stall.week.imported += amount as f32;
        }
        if is_tainted {
            fortune.exposed_by = Some(shipment.from);
        }
        shipment.legs.iter().for_each(|leg| traffic.count(leg.route));
    }
}
