//! The houses, workshops and shares that the character owns, and what they bring in.

use burgage_content::schema::BuildingKind;
use burgage_economy::{Buildings, Census, Cities, City, Shipment, ShipmentId, Shipments, Stall};
use burgage_history::DAYS_PER_WEEK;
use burgage_layout::Condition;

use crate::{character::Character, notices::Notices, prelude::*};

/// A share in a load pays back between these multiples of its stake.
const RETURNS: (f32, f32) = (0.5, 1.6);

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// Any of them is a hideout.
    pub houses: Vec<(CityId, BuildingId)>,
    /// Coin that no arrest or robber can reach.
    pub strongbox: u64,
    /// Each with all that it has paid.
    pub workshops: Vec<(CityId, BuildingId, u64)>,
    pub ventures: Vec<Venture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Venture {
    pub load: ShipmentId,
    pub to: CityId,
    pub stake: u32,
}

impl Property {
    pub(crate) fn has_house(&self, house: (CityId, BuildingId)) -> bool {
        self.houses.contains(&house)
    }

    /// Each town that it names, with a sum.
    pub(crate) fn sums(&self) -> impl Iterator<Item = (CityId, u64)> {
        let houses = self.houses.iter().map(|house| (house.0, self.strongbox));
        houses
            .chain(self.workshops.iter().map(|it| (it.0, it.2)))
            .chain(self.ventures.iter().map(|it| (it.to, 0)))
    }
}

/// An owner's share of a week's work at one building of a kind, at its town's output and prices.
pub(crate) fn takings(kind: Id<BuildingKind>, census: &Census, market: &Market, content: &Content) -> u64 {
    let Some(&(good, most)) = content.buildings[kind].makes.first() else { return 0 };
    let made = (market[good].usual.made / census.counts[kind].max(1) as f32).min(most.get());
    (made * market[good].price(&content.goods[good]) * DAYS_PER_WEEK as f32 * content.career.workshop.0.get())
        as u64
}

/// What a load would fetch in a market, as a multiple of what was paid for it.
pub(crate) fn yield_of(load: &Shipment, market: &Market, content: &Content) -> f32 {
    let worth = load.cargo.iter().map(|&(good, amount)| {
        let halfway =
            Stall::clearing(market[good].demand(), market[good].supply() + amount as f32 / 2.0, content);
        amount as f32 * halfway * f32::from(content.goods[good].price.get())
    });
    (worth.sum::<f32>() / load.value.max(1) as f32).clamp(RETURNS.0, RETURNS.1)
}

/// Pays out each load that is about to be unloaded, out of its buyer's coin.
pub(crate) fn settle_ventures(
    today: Today,
    index: Res<Cities>,
    shipments: Res<Shipments>,
    mut cities: Query<(&Market, &mut Coffers)>,
    mut property: ResMut<Property>,
    mut character: ResMut<Character>,
    mut notices: ResMut<Notices>,
) {
    property.ventures.retain(|&Venture { load, to, stake }| {
        let town = &today.atlas().site(to).name.text;
        let Some((load, (market, mut coffers))) = shipments.get(load).zip(cities.get_mut(index.of(to)).ok())
        else {
            notices.tell(format!("Outlaws have taken the load for {town}, and your {stake} coin with it."));
            return false;
        };
        if load.due <= today.turn() {
            let paid = coffers.pay((stake as f32 * yield_of(load, market, today.content())) as u64);
            character.pack.purse += paid;
            notices.tell(format!(
                "The load has reached {town}. Your stake of {stake} coin comes back as {paid}."
            ));
        }
        load.due > today.turn()
    });
}

/// On each town's market day, out of its people's purses. What has burnt or been left is lost, and what is rebuilt is kept.
pub(crate) fn collect_takings(
    today: Today,
    index: Res<Cities>,
    mut cities: Query<(&City, &Buildings, &Census, &Market, &mut Coffers)>,
    mut property: ResMut<Property>,
    mut character: ResMut<Character>,
    mut notices: ResMut<Notices>,
) {
    let mut is_kept = |city: CityId, id: &mut BuildingId, buildings: &Buildings| {
        let town = &buildings.town;
        let successor = town
            .listing(*id)
            .and_then(|old| town.building_on(old.lot))
            .filter(|it| it.condition == Condition::Kept);
        match successor {
            Some(building) => *id = building.id,
            None => notices
                .tell(format!("A building of yours in {} is lost.", today.atlas().site(city).name.text)),
        }
        successor.is_some()
    };
    let Property { houses, workshops, strongbox, .. } = &mut *property;
    houses.retain_mut(|(city, id)| cities.get(index.of(*city)).is_ok_and(|town| is_kept(*city, id, town.1)));
    workshops.retain_mut(|(city, id, paid)| {
        let Ok((town, buildings, census, market, mut coffers)) = cities.get_mut(index.of(*city)) else {
            return false;
        };
        if let Some(workshop) =
            buildings.town.listing(*id).filter(|it| it.is_in_use() && today.is_market_day(town))
        {
            let week = takings(workshop.kind, census, market, today.content()).min(coffers.purse);
            coffers.purse -= week;
            (character.pack.purse, *paid) = (character.pack.purse + week, *paid + week);
        }
        is_kept(*city, id, buildings)
    });
    if houses.is_empty() {
        character.pack.purse += std::mem::take(strongbox);
    }
}
