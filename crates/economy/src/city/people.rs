//! Births, deaths and migration.

use super::{
    Census, Cities, City, Coffers, Fortune, LivingCities, Market, Steward, Today, Visitors,
    appeal::{Appeal, Draw, Setting},
    felt,
};
use crate::{
    geography::Geography,
    prelude::*,
    rounding::{Rounder, ease},
};

/// The coin in each purse at which townsfolk feel rich.
const RICH: f32 = 100.0;
/// The share of the way that prosperity moves towards comfort and wealth in a year.
const PROSPERING: f32 = 0.24;
/// A town that leaves this much of its upkeep unpaid is blamed for its poor services.
const NEGLECTFUL: f32 = -0.01;
/// Homes take in this many times the people that they have beds for. Half of any more leave in a year.
const LODGERS: f32 = 1.06;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub count: u32,
    #[serde(rename = "height")]
    pub all_time_peak: u32,
    /// The most there have been since the last decline was chronicled.
    pub peak: u32,
    /// Gained in a year, at the recent pace.
    pub growth: f32,
    /// From 0 to 1. It follows comfort and wealth slowly, and decides what people want.
    pub prosperity: f32,
    pub met: IdMap<Need, f32>,
    /// Work to be had in a usual day, building aside.
    pub jobs: f32,
    pub builders: u32,
    /// What the least rewarding work that people will do earns them in a day.
    pub wage: f32,
    pub appeal: Appeal,
    /// The appeal that people are used to.
    #[serde(default)]
    usual_appeal: Appeal,
    pub last_famine: Option<u32>,
}

impl People {
    pub fn settlers(count: u32, content: &Content) -> Self {
        Self {
            count,
            all_time_peak: count,
            peak: count,
            growth: 0.0,
            prosperity: 0.2,
            met: IdMap::from_fn(&content.needs, |need| f32::from(content.needs[need].from.get() == 0.0)),
            jobs: 0.0,
            builders: 0,
            wage: 1.0,
            appeal: Appeal::default(),
            usual_appeal: Appeal::default(),
            last_famine: None,
        }
    }

    pub(crate) fn desert(&mut self) {
        (self.count, self.builders, self.growth, self.prosperity, self.jobs) = (0, 0, 0.0, 0.0, 0.0);
    }

    pub fn workforce(&self, content: &Content) -> f32 {
        self.count as f32 * content.economy.people.workforce.get()
    }

    pub(super) fn offer_jobs(&mut self, jobs: f32, days: f32) {
        ease(&mut self.jobs, jobs, days / 20.0);
    }

    /// Workers with nothing to do, or jobs unfilled if negative.
    pub fn idle(&self, content: &Content) -> f32 {
        self.workforce(content) - self.jobs - self.builders as f32
    }

    /// How fully the town enjoys a boon, from 0 to 1.
    pub fn boon(&self, boon: Boon, content: &Content) -> f32 {
        let needs = content.needs.iter().filter(|(_, need)| need.boon == Some(boon));
        needs.map(|(id, _)| self.met[id]).fold(0.0, f32::max)
    }

    /// Those who would come in a year if there were beds.
    pub fn would_come(&self, content: &Content) -> f32 {
        let (number, share) = content.economy.people.arrivals;
        self.appeal.pull().max(0.0) * (number.get() * self.appeal.renown() + share.get() * self.count as f32)
    }

    /// How much more than its price it matters to meet a vital need.
    pub fn urgency(&self, need: Id<Need>) -> f32 {
        1.1 + 6.0 * (1.0 - self.met[need])
    }

    /// The share of all the common needs that was met last week.
    pub fn comfort(&self) -> f32 {
        self.appeal[Draw::Comfort]
    }

    /// The share of all the common needs that is met, and the share of all the refinements.
    pub(super) fn comfort_and_refinement(&self, content: &Content) -> (f32, f32) {
        let mut sums = [(0.0, 0.0); 2];
        for (id, need) in content.needs.iter() {
            let ((met, all), weight) =
                (&mut sums[usize::from(need.refinement)], f32::from(need.weight.get()));
            (*met, *all) = (*met + weight * self.met[id], *all + weight);
        }
        sums.map(|(met, all): (f32, f32)| met / all.max(1.0)).into()
    }

    /// The share of the people that want kills in a year.
    pub fn want(&self, content: &Content) -> f32 {
        content.needs.iter().map(|(id, need)| need.kills.get() * (1.0 - self.met[id])).sum()
    }

    /// The need whose lack is felt most.
    fn sorest_need(&self, census: &Census, content: &Content) -> Id<Need> {
        let lack = |&id: &Id<Need>| {
            let need = &content.needs[id];
            (f32::from(need.weight.get()) * if need.refinement { 0.3 } else { 1.0 }
                + 200.0 * need.kills.get())
                * (felt(need, self.prosperity, census) - self.met[id])
        };
        content.needs.ids().max_by(|a, b| lack(a).total_cmp(&lack(b))).unwrap_or_default()
    }

    /// The chief reason to leave: whatever has taken most from the town's appeal.
    pub fn grievance(&self, census: &Census, content: &Content) -> Grievance {
        let Some(loss) = self.appeal.greatest_loss(&self.usual_appeal) else { return Grievance::Outgrown };
        match loss {
            Draw::Plague if self.appeal.is_plague_raging() => Grievance::Plague,
            Draw::Plague => Grievance::RecentPlague,
            Draw::Exhaustion => Grievance::SpentMines,
            Draw::Barrenness => Grievance::BarrenLand,
            Draw::Dereliction => Grievance::EmptyBuildings,
            Draw::Idleness => Grievance::Idleness,
            Draw::Crowding => Grievance::Crowding,
            Draw::Steward => Grievance::Steward,
            Draw::Eminence => Grievance::LargerNeighbours,
            Draw::Tax => Grievance::Tax,
            Draw::Neglect => Grievance::EmptyTreasury,
            Draw::DearFood => Grievance::DearFood,
            Draw::Trade => Grievance::LostTrade,
            Draw::PassingTrade => Grievance::LostPassingTrade,
            Draw::Countryside => Grievance::LostVillages,
            Draw::War => Grievance::War,
            Draw::Court => Grievance::LostCourt,
            Draw::Pilgrims => Grievance::FewerPilgrims,
            _ => self.sorest_lack(census, content),
        }
    }

    pub(super) fn sorest_lack(&self, census: &Census, content: &Content) -> Grievance {
        match self.sorest_need(census, content) {
            need if self.met[need] > 0.95 => Grievance::Outgrown,
            need if content.needs[need].goods.is_empty() && self.appeal[Draw::Neglect] < NEGLECTFUL => {
                Grievance::EmptyTreasury
            }
            need => Grievance::Lack(need, 1.0 - self.met[need]),
        }
    }

    /// Lives a week, and says how many left.
    fn live(&mut self, town: &Setting, mut rounder: Rounder, content: &Content) -> u32 {
        let (rules, before) = (&content.economy.people, self.count);
        self.appeal = Appeal::weigh(self, town, content);
        self.usual_appeal.get_used_to(&self.appeal);
        let wealth = (town.coffers.purse as f32 / before.max(1) as f32 / RICH).min(1.0);
        ease(
            &mut self.prosperity,
            0.9 * self.appeal[Draw::Comfort] + 0.1 * wealth,
            PROSPERING / WEEKS_PER_YEAR,
        );

        let mut weekly = |a_year: f32| rounder.round(a_year / WEEKS_PER_YEAR);
        let plague = town.fortune.plague.map_or(0.0, |plague| plague.deadliness);
        let born = weekly(before as f32 * rules.births.get());
        let died = weekly(before as f32 * (rules.deaths.get() + self.want(content) + plague)).min(before);
        let came = weekly(self.would_come(content)).min(town.census.beds.saturating_sub(before));
        let unhappy = before as f32 * rules.departures.get() * (-self.appeal.pull()).max(0.0);
        let homeless = (before as f32 - town.census.beds as f32 * LODGERS).max(0.0);
        let left = weekly(unhappy + homeless / 2.0).min(before - died);
        self.count = before - died - left + born + came;
        ease(&mut self.growth, (self.count as f32 - before as f32) * WEEKS_PER_YEAR, 2.0 / WEEKS_PER_YEAR);
        left
    }
}

/// Gives the number who left each city. Cities go in order of id, since each looks at its neighbours.
pub(crate) fn live_and_die(
    today: Today,
    geography: Res<Geography>,
    index: Res<Cities>,
    towns: LivingCities<(&City, &Census, &Coffers, &Fortune, &Steward, &Market, &Visitors)>,
    mut peoples: LivingCities<&mut People>,
) -> Vec<(CityId, u32)> {
    let (mut emigrants, mut neighbours) = (Vec::new(), Vec::new());
    for (city, census, coffers, fortune, steward, market, visitors) in
        towns.iter_many(&index.0).filter(|(city, ..)| today.is_market_day(city))
    {
        let partners = geography.network.partners(city.id).iter().map(|partner| index.of(partner.city));
        neighbours.clear();
        neighbours.extend(partners.filter_map(|entity| peoples.get(entity).ok()).map(|people| people.count));
        let town = Setting {
            city,
            steward,
            census,
            coffers,
            fortune,
            market,
            visitors,
            frontier: today.frontiers().of(city.id),
            neighbours: &neighbours,
            turn: today.turn(),
        };
        let Ok(mut people) = peoples.get_mut(index.of(city.id)) else { continue };
        match people.live(&town, Rounder::new(today.seed(city, "life")), today.content()) {
            0 => {}
            left => emigrants.push((city.id, left)),
        }
    }
    emigrants
}

/// Those who leave make for the most appealing town nearby that has beds. The rest go back to the land.
pub(crate) fn resettle(
    In(emigrants): In<Vec<(CityId, u32)>>,
    geography: Res<Geography>,
    index: Res<Cities>,
    mut cities: LivingCities<(&Census, &mut People)>,
) {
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
