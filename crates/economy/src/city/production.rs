//! A few days' work: what is gathered, made and earned.

use super::{
    Census, City, Coffers, Deserted, Fortune, Market, Pace, People, Steward, Today,
    labour::{SLACK, hire, willingness},
};
use crate::{ledger::Ledger, parallel, prelude::*, rounding::Rounder};

/// What a full set of tools adds to output.
const TOOLS: f32 = 0.2;
/// What the pick of the workers adds to the output of the favoured good.
const FAVOUR: f32 = 0.12;

/// One city's work since it was last reckoned.
struct Shift<'a> {
    content: &'a Content,
    census: &'a Census,
    market: &'a mut Market,
    ledger: &'a mut Ledger,
    rounder: Rounder,
    /// What the work has added, at usual prices.
    value: f32,
}

impl Shift<'_> {
    fn price(&self, good: Id<Good>) -> f32 {
        self.content.goods[good].price.get().into()
    }

    fn gather(&mut self, days: f32) {
        for &(good, amount) in &self.content.economy.land.gathered {
            if self.market[good].dearness > SLACK.1 {
                let found = self.market[good].put(self.rounder.round(amount.get() * days));
                self.ledger.goods[good].gathered += u64::from(found);
                self.value += found as f32 * self.price(good);
            }
        }
    }

    /// Takes in what the villages of one kind send.
    fn receive(&mut self, kind: &VillageKind, strength: f32) {
        for &(good, amount) in &kind.makes {
            self.make(good, amount.get() * strength * willingness(self.market, good));
        }
    }

    #[inline]
    fn make(&mut self, good: Id<Good>, amount: f32) {
        let made =
            self.market[good].put(self.rounder.round(amount * (1.0 + self.census.advantages.yields[good])));
        self.ledger.goods[good].made += u64::from(made);
        self.value += made as f32 * self.price(good);
    }

    /// Does up to `days` of one building's work, and says how many the stock allowed.
    fn work(&mut self, kind: &BuildingKind, days: f32) -> f32 {
        let allowed = |&(good, amount): &(Id<Good>, Amount)| self.market[good].stock as f32 / amount.get();
        let days = kind.uses.iter().map(allowed).fold(days, f32::min);
        for &(good, amount) in &kind.uses {
            let used = self.market[good].take(self.rounder.round(amount.get() * days));
            self.ledger.goods[good].worked += u64::from(used);
            self.value -= used as f32 * self.price(good);
        }
        for &(good, amount) in &kind.makes {
            // A by-product that nobody wants is not kept.
            if self.market[good].dearness > SLACK.0 {
                self.make(good, amount.get() * days);
            }
        }
        days
    }
}

pub(crate) fn produce(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut cities: Query<
        (&City, &Census, &Steward, &mut People, &mut Market, &mut Coffers, &mut Fortune),
        Without<Deserted>,
    >,
) {
    let (content, season) = (today.content(), today.clock.season());
    let due = cities.iter_mut().filter_map(|city| Some((today.days_to_reckon(city.0)?, city)));
    parallel::each_city(due, &mut ledger, content, |(days, city), ledger| {
        let (city, census, steward, mut people, mut market, mut coffers, mut fortune) = city;
        let pace = |workplaces| Pace::of(workplaces, &market, &people, steward.favoured, content);
        let paces: Vec<_> = census.workplaces.iter().map(pace).collect();
        let staffing = hire(&mut people, census, &paces, days, content);
        let skill = 1.0 + TOOLS * people.boon(Boon::Output, content) + census.advantages.output;
        let rounder = Rounder::new(today.seed(city, "work"));
        let mut shift = Shift { content, census, market: &mut market, ledger, rounder, value: 0.0 };
        shift.gather(days);
        let crops = fortune.harvest;
        let harvest = |is_crop: bool| if is_crop { crops } else { 1.0 };
        let is_besieged = today.frontiers().of(city.id).is_besieged;
        for &(id, strength) in census.supplies.iter().filter(|_| !is_besieged) {
            let kind = &content.villages[id];
            shift.receive(kind, days * strength * kind.seasons.of(season) * harvest(kind.crop));
        }
        for (workplaces, pace) in census.workplaces.iter().zip(&paces) {
            let kind = &content.buildings[workplaces.kind];
            if is_besieged && kind.land.is_some() {
                continue;
            }
            let favoured = steward.favoured == Some(kind.makes[0].0);
            let full = days
                * workplaces.strength
                * staffing
                * pace.manned
                * (skill + if favoured { FAVOUR } else { 0.0 })
                * kind.seasons.of(season)
                * harvest(kind.crop);
            for &(good, amount) in &kind.uses {
                shift.market[good].week.wanted += amount.get() * full * pace.willing;
            }
            let worked = shift.work(kind, full * pace.able);
            if let Some(land) = kind.land {
                fortune.dig(land, worked);
            }
        }
        coffers.earn(shift.value.max(0.0), days, &mut shift.rounder, content, shift.ledger);
    });
}
