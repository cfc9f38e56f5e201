//! Prices here, and the loads that come and go.

use burgage_economy::{Stall, Stance};
use burgage_history::{DAYS_PER_SEASON, DAYS_PER_WEEK};
use burgage_text::{coin, in_the_hundred, rough_coin};

use super::Locality;
use crate::{
    news::{Manifest, News},
    prelude::*,
    talk::fact::Fact,
};

/// Multiples of the usual price that people remark on.
const DEAR: f32 = 1.4;
const CHEAP: f32 = 0.7;
/// Nobody speaks of a good of which less than this much coin's worth is wanted, or moved, in a day.
const NOTICED: f32 = 3.0;
/// The share by which the cost of living must move in a season.
const FELT: f32 = 0.12;
/// A load is talked of for this many days.
const LATELY: u32 = 4;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let mut facts: Vec<_> =
        local.view.market.iter().flat_map(|(good, stall)| of_stall(good, stall, local)).collect();
    facts.extend(cost_of_living(local));
    facts.extend(chief_partner(local));
    facts.extend(local.world.resource::<News>().manifests().filter_map(|manifest| load(manifest, local)));
    facts
}

fn of_stall(good: Id<Good>, stall: &Stall, local: &Locality) -> Vec<Fact> {
    let (content, flows) = (local.content, stall.usual);
    let (price, usual) =
        (stall.price(&content.goods[good]).round() as u32, u32::from(content.goods[good].price.get()));
    let is_noticed = |amount: f32| amount * usual as f32 >= NOTICED;
    let fact = |subject| local.fact(subject).of_good(good, content);
    let priced = |subject| fact(subject).with("price", coin(price.into())).with("usual", coin(usual.into()));
    let weekly = |amount: f32| rough_coin((amount * (usual * DAYS_PER_WEEK) as f32) as u64);
    let mut facts = Vec::new();
    if is_noticed(flows.wanted) && stall.stock == 0 && flows.used < flows.wanted / 2.0 {
        facts.push(fact(Subject::SoldOut).marked("coming", stall.incoming > 0));
    } else if is_noticed(flows.wanted) && stall.stock > 0 && stall.dearness >= DEAR && price > usual {
        let dear = priced(Subject::Dear).marked("double", price >= 2 * usual);
        facts.push(dear.marked("coming", stall.incoming > 0));
    } else if stall.dearness <= CHEAP && (1..usual).contains(&price) {
        facts.push(priced(Subject::Cheap).marked("homemade", flows.made > flows.wanted));
    }
    if stall.stance == Stance::Keep && stall.stock > 0 {
        let is_for_building = local.view.works.materials_wanted(content).any(|(needed, _)| needed == good);
        facts.push(fact(Subject::Reserved).marked("building", is_for_building));
    }
    if is_noticed(flows.exported) && flows.made > flows.exported && flows.exported > 4.0 * flows.imported {
        facts.push(fact(Subject::Export).with("sum", weekly(flows.exported)));
    } else if is_noticed(flows.imported) && flows.imported > flows.made + flows.exported {
        facts.push(fact(Subject::Import).with("sum", weekly(flows.imported)));
    }
    facts
}

fn cost_of_living(local: &Locality) -> Option<Fact> {
    let then = local.today.checked_sub(DAYS_PER_SEASON)?;
    let sample =
        local.view.annals.samples.iter().find(|sample| sample.turn.abs_diff(then) <= DAYS_PER_SEASON / 3)?;
    let change = local.view.market.cost_of_living(local.content) / sample.food_price - 1.0;
    (FELT..1.0).contains(&change.abs()).then(|| {
        let share = in_the_hundred((100.0 * change.abs()).round() as u32);
        local.fact(Subject::FoodPrices).with("share", share).marked("risen", change > 0.0)
    })
}

fn chief_partner(local: &Locality) -> Option<Fact> {
    let dealings = local.view.dealings.0.iter().map(|it| (it, u64::from(it.sold) + u64::from(it.bought)));
    let (dealing, sum) = dealings.max_by_key(|&(_, sum)| sum)?;
    let partners = local.world.geography().network.partners(local.city);
    let journey = partners.iter().find(|journey| journey.city == dealing.city)?;
    let fact = local.fact_of(Subject::Partner, dealing.city).with("sum", rough_coin(sum));
    let fact = fact.with("days", so_many(journey.turns(), "day")).marked("sea", journey.by_sea);
    Some(fact.marked("selling", dealing.sold > dealing.bought))
}

/// A load that has lately come to this town or left it.
fn load(&Manifest { trip, by_sea, cargo: (good, amount) }: &Manifest, local: &Locality) -> Option<Fact> {
    let days_since = |turn| local.today.checked_sub(turn);
    let fact = if trip.to == local.city && matches!(days_since(trip.due), Some(0..=LATELY)) {
        local.dated(local.fact_of(Subject::Arrival, trip.from), trip.due)
    } else if trip.from == local.city && matches!(days_since(trip.left), Some(1..=LATELY)) {
        local.dated(local.fact_of(Subject::Departure, trip.to), trip.left)
    } else {
        return None;
    };
    let fact = fact.of_good(good, local.content).with("count", spelt(amount));
    Some(fact.with("days", so_many(trip.days(), "day")).marked("sea", by_sea))
}
