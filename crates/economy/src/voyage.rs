//! Who carries a load, and where a ship lies when it has come in.

use burgage_grid::Vec2;
use burgage_layout::Berth;

use crate::{
    prelude::*,
    read::{ReadEconomy, town},
    trade::Shipment,
};

/// The ships or carts of one town that are known by name, and the years that each has the same master.
const FLEET: (u64, u32) = (7, 18);
/// A ship is moored for this share of her voyage, or for so many days if that is longer.
const IN_PORT: (f64, f64) = (0.14, 0.8);
/// The share of her time under sail that is gone when she reaches the end of her lane.
const LANE: f64 = 0.86;
/// A ship needs so many tiles of water round it.
const DRAUGHT: f32 = 1.5;

impl Shipment {
    /// The name of the ship that would take it, and of her captain or its carter.
    pub fn carrier(&self, economy: &dyn ReadEconomy) -> (String, String) {
        let (atlas, content) = (economy.atlas(), economy.content());
        let seed = atlas.seed.branch("fleet").with(self.from.0.into()).with(self.id.0 % FLEET.0);
        let era = (u64::from(self.left) + seed.bits() % 9973) / u64::from(FLEET.1 * DAYS_PER_YEAR);
        let language = &atlas.cultures[atlas.site(self.from).culture.index()].language;
        let [given, family] = [Named::Person, Named::Family]
            .map(|what| language.name(content, what, &[], seed.with(era).with(what as u64)).text);
        (
            content.realms.ships[seed.with(era).below(content.realms.ships.len())].clone(),
            format!("{given} {family}"),
        )
    }

    /// As [`position`](Self::position), but a ship goes on from the end of its lane to the quay, and lies there.
    pub fn whereabouts(&self, economy: &dyn ReadEconomy, days: f64) -> (Vec2, Vec2, bool) {
        let (atlas, start) = (economy.atlas(), self.departure());
        let ends_afloat =
            self.legs.last().is_some_and(|leg| atlas.routes[leg.route.index()].kind == RouteKind::Sea);
        if !ends_afloat {
            return self.position(atlas, days);
        }
        let length = f64::from(self.due) - start;
        let moored = 1.0 - (IN_PORT.1 / length).clamp(IN_PORT.0, 0.6);
        let done = (days - start) / (length * moored);
        let (place, heading, is_afloat) =
            self.position(atlas, start + (self.arrival() - start) * done / LANE);
        match (done > LANE).then(|| self.berth(place, economy)).flatten() {
            Some(berth) => {
                let share = ((done - LANE) / (1.0 - LANE)).min(1.0) as f32;
                let heading =
                    if share < 1.0 { berth.at - place } else { berth.heading }.normalize_or(heading);
                (place.lerp(berth.at, share), heading, true)
            }
            None => (place, heading, is_afloat),
        }
    }

    /// Beside one of the buyer's piers or, with none, in the last open water on the way from the end of a lane to its quay.
    fn berth(&self, from: Vec2, economy: &dyn ReadEconomy) -> Option<Berth> {
        let (town, content) = (town(economy, self.to)?, economy.content());
        let piers: Vec<_> = town.berths().collect();
        if !piers.is_empty() {
            return Some(piers[self.id.0 as usize % piers.len()]);
        }
        let harbours =
            content.buildings.iter().filter(|(_, kind)| kind.berths).flat_map(|(id, _)| town.in_use(id));
        let quays = harbours.filter_map(|it| town.building(it.id)).map(|it| it.bounds.centre().centre());
        let quay = quays.min_by_key(|quay| quay.distance(from) as u32)?;
        // Ships that come in together lie side by side.
        let quay = quay + (quay - from).normalize_or_zero().perp() * 3.0 * ((self.id.0 % 5) as f32 - 2.0);
        let steps = quay.distance(from) as u32;
        let way = (1..=steps).map(|step| from.lerp(quay, step as f32 / steps as f32));
        let at = way.take_while(|&point| economy.geography().fields().shore(point) < -DRAUGHT).last()?;
        Some(Berth { at, heading: at - from })
    }
}
