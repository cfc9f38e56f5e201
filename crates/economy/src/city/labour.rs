//! Which workplaces have work to offer, and which of them the workers go to.

use super::{Census, CityView, Market, People, census::Workplaces};
use crate::prelude::*;

/// Work stops at the first of these prices, and is in full swing from the second.
pub(super) const SLACK: (f32, f32) = (0.55, 0.8);
/// Nobody takes work that pays the first of these shares of the going wage, and from the second it is full.
const WORTH_TAKING: (f32, f32) = (0.5, 1.3);
/// The most that the going wage moves in a day. It is slow, so that hiring does not swing to and fro.
const WAGE_STEP: f32 = 0.04;
/// The least and most that the going wage can be, in coin.
const WAGE_BOUNDS: (f32, f32) = (1.0, 1e6);
/// A workplace is short of an input if the stock would not last so many days, which is until the next reckoning.
const DAYS_IN_HAND: f32 = DAYS_PER_WEEK as f32 / 2.0;
/// How much more than its pay the making of the favoured good draws workers.
const FAVOURED_DRAW: f32 = 1.5;

/// How hard the workplaces of one kind work today. Each figure is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Pace {
    /// What prices call for.
    pub willing: f32,
    /// What the stock allows of that.
    pub able: f32,
    /// The share of that work for which hands come forward.
    pub manned: f32,
    /// The input that runs shortest, if one holds the work back.
    pub short_of: Option<Id<Good>>,
}

impl Pace {
    #[inline]
    pub fn of(
        workplaces: &Workplaces,
        market: &Market,
        people: &People,
        favoured: Option<Id<Good>>,
        content: &Content,
    ) -> Self {
        let kind = &content.buildings[workplaces.kind];
        let product = kind.makes[0].0;
        let (takings, outlay) = (worth(&kind.makes, market, content), worth(&kind.uses, market, content));
        // Work tails off as the product piles up, and as the inputs come to cost what it fetches.
        let pays = if outlay > 0.0 { ramp(takings / outlay, (0.9, 1.23)) } else { 1.0 };
        let willing = willingness(market, product).min(pays);
        let draw = workplaces.vital.map_or(1.0, |need| people.urgency(need))
            * if favoured == Some(product) { FAVOURED_DRAW } else { 1.0 };
        let pay = (takings - outlay) * workplaces.strength / workplaces.jobs * draw;
        let mut pace =
            Self { willing, able: willing, manned: ramp(pay / people.wage, WORTH_TAKING), short_of: None };
        for &(good, amount) in &kind.uses {
            let allowed = market[good].stock as f32 / (amount.get() * workplaces.strength * DAYS_IN_HAND);
            if allowed < pace.able {
                (pace.able, pace.short_of) = (allowed, Some(good));
            }
        }
        pace
    }
}

/// How hard prices call for a good to be made, from 0 to 1.
#[inline]
pub(crate) fn willingness(market: &Market, good: Id<Good>) -> f32 {
    ramp(market[good].dearness, SLACK)
}

/// 0 up to the first of two values, and 1 from the second.
#[inline]
fn ramp(value: f32, (low, high): (f32, f32)) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

#[inline]
fn worth(goods: &[(Id<Good>, Amount)], market: &Market, content: &Content) -> f32 {
    goods.iter().map(|&(good, amount)| amount.get() * market[good].price(&content.goods[good])).sum()
}

/// Moves the going wage towards the one at which the jobs worth taking just use every hand.
/// Gives the share of those jobs that can be filled meanwhile.
pub(super) fn hire(
    people: &mut People,
    census: &Census,
    paces: &[Pace],
    days: f32,
    content: &Content,
) -> f32 {
    let (mut offered, mut taken) = (census.posts as f32, 0.0);
    for (workplaces, pace) in census.workplaces.iter().zip(paces) {
        offered += workplaces.jobs * pace.able;
        taken += workplaces.jobs * pace.able * pace.manned;
    }
    people.offer_jobs(offered, days);
    let (hands, _) = hands(people, census, content);
    let shortage = (taken / hands - 1.0).clamp(-1.0, 1.0);
    people.wage = (people.wage * (1.0 + WAGE_STEP * days * shortage)).clamp(WAGE_BOUNDS.0, WAGE_BOUNDS.1);
    (hands / taken).min(1.0)
}

/// Those who can be hired to make goods, and all who are not building.
#[inline]
fn hands(people: &People, census: &Census, content: &Content) -> (f32, f32) {
    let free = people.workforce(content) - people.builders as f32;
    // A town that has shrunk leaves its public buildings short-handed before its fields.
    ((free - census.posts as f32).max(0.9 * free).max(1.0), free)
}

/// The people at work in each kind of building that has any, as things stand.
pub fn hands_by_kind(view: &CityView, content: &Content) -> Vec<(Id<BuildingKind>, f32)> {
    let (census, (hands, free)) = (view.census, hands(view.people, view.census, content));
    let taken = census.workplaces.iter().map(|workplaces| {
        let pace = Pace::of(workplaces, view.market, view.people, view.steward.favoured, content);
        (workplaces.kind, workplaces.jobs * pace.able * pace.manned)
    });
    let mut taken: Vec<_> = taken.collect();
    let making: f32 = taken.iter().map(|&(_, jobs)| jobs).sum();
    taken.iter_mut().for_each(|(_, jobs)| *jobs *= (hands / making).min(1.0));
    let served = ((free - making.min(hands)) / census.posts as f32).clamp(0.0, 1.0);
    let public = content.buildings.iter().filter(|(_, kind)| kind.makes.is_empty());
    let posts = public.map(|(id, kind)| (id, census.counts[id] as f32 * f32::from(kind.workers)));
    taken.extend(posts.filter(|&(_, posts)| posts > 0.0).map(|(id, posts)| (id, posts * served)));
    taken
}
