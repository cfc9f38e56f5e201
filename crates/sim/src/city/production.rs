//! A day's work: who is hired, and what they make.

use bevy_ecs::prelude::*;
use burgage_content::{
    Content, Id,
    schema::{Amount, Boon, BuildingKind, Good},
};

use super::{Census, City, Coffers, Deserted, Fortune, Market, People, Workplaces};
use crate::{Ledger, dither::Dither, steward::Steward, turn::Today};

/// Work stops at the first of these prices, and is in full swing from the second.
const SLACK: (f32, f32) = (0.55, 0.8);
/// What a full set of tools adds to output.
const TOOLS: f32 = 0.2;
/// What the pick of the workers adds to the output of the favoured good.
const FAVOUR: f32 = 0.12;

/// How hard the workplaces of one kind would work, given the hands.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// What prices call for, from 0 to 1.
    pub(crate) willing: f32,
    /// What the stock allows of that.
    pub(crate) able: f32,
    /// The input that runs shortest, if one holds the work back.
    pub(crate) short_of: Option<Id<Good>>,
}

impl Pace {
    pub(crate) fn of(workplaces: &Workplaces, market: &Market, content: &Content) -> Self {
        let kind = &content.buildings[workplaces.kind];
        let mut willing =
            ((market[kind.makes[0].0].dearness - SLACK.0) / (SLACK.1 - SLACK.0)).clamp(0.0, 1.0);
        if !kind.uses.is_empty() {
            // Work tails off as the inputs come to cost what the product fetches.
            let mark_up = worth(&kind.makes, market, content) / worth(&kind.uses, market, content);
            willing = willing.min((mark_up - 0.9) * 3.0).max(0.0);
        }
        let mut pace = Self { willing, able: willing, short_of: None };
        for &(good, amount) in &kind.uses {
            let allowed = market[good].stock as f32 / (amount.get() * workplaces.strength);
            if allowed < pace.able {
                (pace.able, pace.short_of) = (allowed, Some(good));
            }
        }
        pace
    }
}

fn worth(goods: &[(Id<Good>, Amount)], market: &Market, content: &Content) -> f32 {
    goods.iter().map(|&(good, amount)| amount.get() * market[good].price(&content.goods[good])).sum()
}

/// One city's working day.
struct Shift<'a> {
    content: &'a Content,
    market: &'a mut Market,
    ledger: &'a mut Ledger,
    dither: Dither,
    /// What the work has added, at usual prices.
    value: f32,
}

impl Shift<'_> {
    fn price(&self, good: Id<Good>) -> f32 {
        self.content.goods[good].price.get().into()
    }

    fn gather(&mut self) {
        for &(good, amount) in &self.content.economy.land.gathered {
            if self.market[good].dearness > SLACK.1 {
                let found = self.market[good].put(self.dither.round(amount.get()));
                self.ledger.goods[good].gathered += u64::from(found);
                self.value += found as f32 * self.price(good);
            }
        }
    }

    /// Does up to `days` of one building's work, and says how many the stock allowed.
    fn work(&mut self, kind: &BuildingKind, days: f32) -> f32 {
        let allowed = |&(good, amount): &(Id<Good>, Amount)| self.market[good].stock as f32 / amount.get();
        let days = kind.uses.iter().map(allowed).fold(days, f32::min);
        for &(good, amount) in &kind.uses {
            let used = self.market[good].take(self.dither.round(amount.get() * days));
            self.ledger.goods[good].worked += u64::from(used);
            self.value -= used as f32 * self.price(good);
        }
        for &(good, amount) in &kind.makes {
            // A by-product that nobody wants is not kept.
            if self.market[good].dearness > SLACK.0 {
                let made = self.market[good].put(self.dither.round(amount.get() * days));
                self.ledger.goods[good].made += u64::from(made);
                self.value += made as f32 * self.price(good);
            }
        }
        days
    }
}

pub(crate) fn produce(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut paces: Local<Vec<Pace>>,
    mut cities: Query<
        (&City, &Census, &Steward, &mut People, &mut Market, &mut Coffers, &mut Fortune),
        Without<Deserted>,
    >,
) {
    let (content, season) = (today.content(), today.clock.season());
    for (city, census, steward, mut people, mut market, mut coffers, mut fortune) in &mut cities {
        paces.clear();
        paces.extend(census.workplaces.iter().map(|workplaces| Pace::of(workplaces, &market, content)));
        let staffing = hire(&mut people, census, &paces, steward.favoured, content);
        let skill = 1.0 + TOOLS * people.boon(Boon::Output, content);
        let dither = Dither::new(today.seed(city, "work"));
        let mut shift = Shift { content, market: &mut market, ledger: &mut ledger, dither, value: 0.0 };
        shift.gather();
        for (workplaces, pace) in census.workplaces.iter().zip(&*paces) {
            let kind = &content.buildings[workplaces.kind];
            let favoured = steward.favoured == Some(kind.makes[0].0);
            let full = workplaces.strength
                * staffing[usize::from(!(workplaces.is_vital || favoured))]
                * (skill + if favoured { FAVOUR } else { 0.0 })
                * kind.seasons.of(season)
                * if kind.crop { fortune.harvest } else { 1.0 };
            for &(good, amount) in &kind.uses {
                shift.market[good].week.wanted += amount.get() * full * pace.willing;
            }
            let days = shift.work(kind, full * pace.able);
            if let Some(land) = kind.land {
                fortune.dig(land, days);
            }
        }
        coffers.earn(shift.value.max(0.0), &mut shift.dither, content, shift.ledger);
    }
}

/// Fills vital and favoured jobs first. Gives the share filled of those, and of the rest.
fn hire(
    people: &mut People,
    census: &Census,
    paces: &[Pace],
    favoured: Option<Id<Good>>,
    content: &Content,
) -> [f32; 2] {
    let (mut first, mut rest) = (0.0, census.posts as f32);
    for (workplaces, pace) in census.workplaces.iter().zip(paces) {
        let comes_first =
            workplaces.is_vital || favoured == Some(content.buildings[workplaces.kind].makes[0].0);
        *(if comes_first { &mut first } else { &mut rest }) += workplaces.jobs * pace.able;
    }
    let hands = (people.workforce(content) - people.builders as f32).max(0.0);
    people.offer_jobs(first + rest);
    [(hands / first.max(1.0)).min(1.0), ((hands - first) / rest.max(1.0)).clamp(0.0, 1.0)]
}
