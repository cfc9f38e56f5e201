//! Births, deaths and migration.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id, IdMap,
    schema::{Boon, Need},
};
use serde::{Deserialize, Serialize};

use super::{Census, City, Coffers, Deserted, Fortune, felt};
use crate::{
    Cities, Factor, Geography,
    clock::WEEKS_PER_YEAR,
    dither::{Dither, ease},
    turn::Today,
    words::percent,
};

/// The net appeal at which people come, or go, as fast as they ever do.
const FULL_PULL: f32 = 0.1;
/// The coin in each purse at which townsfolk feel rich.
const RICH: f32 = 400.0;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct People {
    pub(crate) count: u32,
    /// The most there have ever been.
    pub(crate) height: u32,
    /// The most there have been since the last decline was chronicled.
    pub(crate) peak: u32,
    /// Gained in a year, at the recent pace.
    pub(crate) growth: f32,
    /// From 0 to 1. It follows comfort and wealth slowly, and decides what people want.
    pub(crate) prosperity: f32,
    pub(crate) met: IdMap<Need, f32>,
    /// Work to be had in a usual day, building aside.
    pub(crate) jobs: f32,
    pub(crate) builders: u32,
    pub(crate) appeal: Appeal,
    pub(crate) last_famine: Option<u32>,
}

/// What draws people to a town or drives them out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Appeal {
    comfort: f32,
    land: f32,
    /// A larger town must offer more, which is what gives each its own size.
    size: f32,
    tax: f32,
    idleness: f32,
    want: f32,
    crowding: f32,
    dereliction: f32,
    plague: f32,
}

impl Appeal {
    pub(crate) fn factors(&self) -> [Factor; 9] {
        [
            ("Comfort", self.comfort),
            ("The land", self.land),
            ("Expected of its size", self.size),
            ("Tax", self.tax),
            ("Lack of work", self.idleness),
            ("Hunger and cold", self.want),
            ("Crowding", self.crowding),
            ("Empty buildings", self.dereliction),
            ("Plague", self.plague),
        ]
        .map(|(name, value)| Factor { name, value })
    }

    /// From -1, when people leave as fast as they can, to 1.
    pub(crate) fn pull(&self) -> f32 {
        (self.factors().iter().map(|factor| factor.value).sum::<f32>() / FULL_PULL).clamp(-1.0, 1.0)
    }
}

impl People {
    pub(crate) fn settlers(count: u32, content: &Content) -> Self {
        Self {
            count,
            height: count,
            peak: count,
            growth: 0.0,
            prosperity: 0.2,
            met: IdMap::from_fn(&content.needs, |need| f32::from(content.needs[need].from.get() == 0.0)),
            jobs: 0.0,
            builders: 0,
            appeal: Appeal::default(),
            last_famine: None,
        }
    }

    pub(super) fn desert(&mut self) {
        (self.count, self.builders, self.growth, self.prosperity, self.jobs) = (0, 0, 0.0, 0.0, 0.0);
    }

    pub(crate) fn workforce(&self, content: &Content) -> f32 {
        self.count as f32 * content.economy.people.workforce.get()
    }

    pub(crate) fn offer_jobs(&mut self, jobs: f32) {
        ease(&mut self.jobs, jobs, 1.0 / 20.0);
    }

    /// Workers with nothing to do, or jobs unfilled if negative.
    pub(crate) fn idle(&self, content: &Content) -> f32 {
        self.workforce(content) - self.jobs - self.builders as f32
    }

    /// How fully the town enjoys a boon, from 0 to 1.
    pub(crate) fn boon(&self, boon: Boon, content: &Content) -> f32 {
        let needs = content.needs.iter().filter(|(_, need)| need.boon == Some(boon));
        needs.map(|(id, _)| self.met[id]).fold(0.0, f32::max)
    }

    /// Those who would come in a year if there were beds.
    pub(crate) fn would_come(&self, content: &Content) -> f32 {
        let (number, share) = content.economy.people.arrivals;
        // Word of a town spreads further the better its land.
        let renown = 0.45 + 3.2 * self.appeal.land;
        self.appeal.pull().max(0.0) * (number.get() * renown + share.get() * self.count as f32)
    }

    pub(crate) fn comfort(&self, content: &Content) -> f32 {
        let (met, all) = content.needs.iter().fold((0.0, 0.0), |(met, all), (id, need)| {
            let weight = f32::from(need.weight.get());
            (met + weight * self.met[id], all + weight)
        });
        met / all
    }

    /// The share of the people that want kills in a year.
    pub(crate) fn want(&self, content: &Content) -> f32 {
        content.needs.iter().map(|(id, need)| need.kills.get() * (1.0 - self.met[id])).sum()
    }

    /// The need whose lack is felt most.
    pub(crate) fn sorest_need(&self, content: &Content) -> Id<Need> {
        let lack = |&id: &Id<Need>| {
            let need = &content.needs[id];
            (f32::from(need.weight.get()) + 200.0 * need.kills.get())
                * (felt(need, self.prosperity) - self.met[id])
        };
        content.needs.ids().max_by(|a, b| lack(a).total_cmp(&lack(b))).unwrap_or_default()
    }

    /// The chief reason to leave, as a clause.
    pub(crate) fn grievance(&self, content: &Content) -> String {
        let appeal = &self.appeal;
        let troubles = [
            (appeal.plague, "plague is in the town"),
            (appeal.dereliction, "so much of the town stands empty"),
            (appeal.idleness, "there is too little work"),
            (appeal.crowding, "there are too few beds"),
            (appeal.tax / 2.0, "the tax is heavy"),
        ];
        match troubles.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((weight, trouble)) if weight < appeal.want.min(-0.05) => trouble.to_owned(),
            _ => {
                let need = self.sorest_need(content);
                let name = content.needs[need].name.to_lowercase();
                format!("only {} of the need for {name} is met", percent(self.met[need]))
            }
        }
    }

    fn weigh_appeal(&self, town: &Surroundings, content: &Content) -> Appeal {
        let (rules, heads) = (&content.economy, self.count.max(1) as f32);
        let (first, per_doubling) = rules.people.expectation;
        let doublings = libm::log2f(heads / f32::from(rules.founding.people.get()));
        let lures = rules.land.lures.iter();
        let derelict = town.census.derelicts.len() as f32;
        let derelict = derelict / (derelict + town.census.standing as f32).max(1.0);
        Appeal {
            comfort: self.comfort(content),
            land: lures.map(|&(land, lure)| lure.get() * f32::from(town.city.riches[land]) / 100.0).sum(),
            size: -(first.get() + per_doubling.get() * doublings),
            tax: -0.5 * town.coffers.tax_share(),
            idleness: -0.12 * (self.idle(content) / self.workforce(content).max(1.0)).max(0.0),
            want: -2.0 * self.want(content),
            crowding: -0.6 * (1.0 - town.census.beds as f32 / heads).max(0.0),
            // Squared, so that a few empty houses do no harm and many start a flight.
            dereliction: -0.5 * derelict * derelict,
            plague: if town.fortune.plague.is_some() { -0.15 } else { 0.0 },
        }
    }

    /// Lives a week, and says how many left.
    fn live(&mut self, town: &Surroundings, mut dither: Dither, content: &Content) -> u32 {
        let (rules, before) = (&content.economy.people, self.count);
        self.appeal = self.weigh_appeal(town, content);
        let wealth = (town.coffers.purse as f32 / before.max(1) as f32 / RICH).min(1.0);
        ease(&mut self.prosperity, 0.9 * self.appeal.comfort + 0.1 * wealth, 1.5 / WEEKS_PER_YEAR);

        let mut weekly = |a_year: f32| dither.round(a_year / WEEKS_PER_YEAR);
        let plague = town.fortune.plague.map_or(0.0, |plague| plague.deadliness);
        let born = weekly(before as f32 * rules.births.get());
        let died = weekly(before as f32 * (rules.deaths.get() + self.want(content) + plague)).min(before);
        let came = weekly(self.would_come(content)).min(town.census.beds.saturating_sub(before));
        let left = weekly(before as f32 * rules.departures.get() * (-self.appeal.pull()).max(0.0));
        let left = left.min(before - died);
        self.count = before - died - left + born + came;
        ease(&mut self.growth, (self.count as f32 - before as f32) * WEEKS_PER_YEAR, 2.0 / WEEKS_PER_YEAR);
        left
    }
}

struct Surroundings<'a> {
    city: &'a City,
    census: &'a Census,
    coffers: &'a Coffers,
    fortune: &'a Fortune,
}

/// Gives the number who left each city.
pub(crate) fn live_and_die(
    today: Today,
    mut cities: Query<(&City, &Census, &Coffers, &Fortune, &mut People), Without<Deserted>>,
) -> Vec<(CityId, u32)> {
    let mut emigrants = Vec::new();
    for (city, census, coffers, fortune, mut people) in &mut cities {
        if today.is_market_day(city) {
            let town = Surroundings { city, census, coffers, fortune };
            match people.live(&town, Dither::new(today.seed(city, "life")), today.content()) {
                0 => {}
                left => emigrants.push((city.id, left)),
            }
        }
    }
    emigrants
}

/// Those who leave make for the most appealing town nearby that has beds. The rest go back to the land.
pub(crate) fn resettle(
    In(mut emigrants): In<Vec<(CityId, u32)>>,
    geography: Res<Geography>,
    index: Res<Cities>,
    mut cities: Query<(&Census, &mut People), Without<Deserted>>,
) {
    emigrants.sort_unstable();
    for (from, count) in emigrants {
        let refuges = geography.network.partners(from).iter().filter_map(|partner| {
            let entity = index.of(partner.city);
            let (census, people) = cities.get(entity).ok()?;
            let pull = people.appeal.pull();
            (pull > 0.0 && census.beds >= people.count + count).then_some((entity, pull))
        });
        let refuge = refuges.max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((_, mut people)) = refuge.and_then(|(entity, _)| cities.get_mut(entity).ok()) {
            people.count += count;
            people.growth += 2.0 * count as f32;
        }
    }
}
