//! A village grows while its town wants what it sends, builds for its people, and empties when it is not wanted.

use burgage_history::DAYS_PER_SEASON;
use burgage_layout::Siting;

use crate::{
    city::{Buildings, CRUMBLES, City, Market, People, Today, Village, Villages, willingness},
    prelude::*,
    rounding::Rounder,
};

/// The days between two looks at a town's villages. It divides a season.
const ROUND: u32 = 15;
/// The percent of a building that is raised in that time.
const PROGRESS: u8 = 25;
/// A town keeps no more villagers than this many for each of its own people, and a number besides.
const MOST_VILLAGERS: (f32, f32) = (1.2, 60.0);
/// Each village has its own greatest size, between these shares of the usual one for its kind.
const SIZE: (f32, f32) = (0.75, 1.15);
/// The people whose work on a seam is that of one mine.
const MINERS: f32 = 24.0;
/// How many times faster than it grew a village empties, when it has no purpose left.
const FLIGHT: f32 = 4.0;

pub(crate) fn tend_villages(
    today: Today,
    mut history: ResMut<History>,
    mut cities: Query<(&City, &People, &Market, &mut Villages, &mut Buildings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, people, market, mut villages, mut buildings) in
        cities.iter_mut().filter(|it| today.comes_round(it.0, ROUND))
    {
        let is_new_season = today.comes_round(city, DAYS_PER_SEASON);
        let mut room =
            MOST_VILLAGERS.0 * people.count as f32 + if people.count > 0 { MOST_VILLAGERS.1 } else { 0.0 };
        let mut rounder = Rounder::new(today.seed(city, "villages"));
        for village in &mut villages.list {
            if is_new_season {
                let (before, spent) = (village.people, village.dig(market, city.seed, content));
                village.grow(market, room, city.seed, &mut rounder, content);
                room -= village.people as f32;
                buildings.count_again();
                if before > 0 && village.people == 0 {
                    let at = today.atlas().village(village.id).centre;
                    today
                        .record(&mut history, city, EventKind::VillageDeserted { village: village.id, spent })
                        .at = at;
                }
            }
            village.build(&mut buildings, turn, content);
            if today.comes_round(city, DAYS_PER_YEAR) {
                village.weather(&mut buildings, turn, content);
            }
        }
    }
}

impl Village {
    /// How hard its town's prices call for what it makes, from 0 to 1.
    pub(crate) fn demand(&self, market: &Market, content: &Content) -> f32 {
        let goods = content.villages[self.kind].makes.iter().map(|&(good, _)| willingness(market, good));
        goods.reduce(f32::max).unwrap_or(1.0)
    }

    /// Digs a season's worth of its seam, if it has one. Gives the resource once the seam has run out.
    fn dig(&mut self, market: &Market, seed: Seed, content: &Content) -> Option<Id<NaturalResource>> {
        let land = content.villages[self.kind].land;
        let &(ore, days) = content.economy.land.seams.iter().find(|&&(seam, _)| Some(seam) == land)?;
        self.dug += self.people as f32 / MINERS * self.demand(market, content) * DAYS_PER_SEASON as f32;
        let luck = seed.branch("seam").with(self.id.0.into()).unit();
        if self.dug >= days.least as f32 + (days.most - days.least) as f32 * luck {
            self.richness = 0.0;
        }
        (self.richness == 0.0).then_some(ore)
    }

    /// `room` is the people that its town can still keep.
    fn grow(&mut self, market: &Market, room: f32, seed: Seed, rounder: &mut Rounder, content: &Content) {
        let (kind, rate) = (&content.villages[self.kind], content.economy.country.growth.get() / 4.0);
        let size = SIZE.0 + (SIZE.1 - SIZE.0) * seed.branch("village size").with(self.id.0.into()).unit();
        let (least, most) = (kind.people.least.get() as u32, (kind.people.most.get() as f32 * size) as u32);
        let (people, demand) = (self.people as f32, self.demand(market, content));
        if self.richness == 0.0 || room < people || self.is_full && self.beds == 0 && self.site.is_none() {
            self.people = self.people.saturating_sub(rounder.round(1.0 + people * rate * FLIGHT));
        } else if self.people == 0 {
            // An empty village is lived in again once its town can keep it, and has a use for it.
            self.people = if room >= most as f32 && demand > 0.9 && !self.is_full { least } else { 0 };
        } else if demand < 0.2 && self.people > least {
            self.people -= rounder.round(people * rate / 2.0).min(self.people - least);
        } else {
            let most = most.min(room as u32).min(self.beds + if self.is_full { 0 } else { 2 });
            self.people =
                self.people.max(most.min(self.people + rounder.round((people + 10.0) * rate * demand)));
        }
    }

    /// Raises one building at a time: its first workplace, then homes, then whatever its size calls for.
    fn build(&mut self, buildings: &mut Buildings, turn: u32, content: &Content) {
        let (kind, siting) =
            (&content.villages[self.kind], Siting { settlement: self.settlement, suits: None });
        if let Some(building) = self.site.and_then(|id| buildings.town.building(id)) {
            let (id, progress, beds) =
                (building.id, building.progress + PROGRESS, content.buildings[building.kind].beds);
            buildings.touch().set_progress(id, progress, turn);
            if progress >= 100 {
                (self.site, self.beds) = (None, self.beds + u32::from(beds));
            }
            return;
        }
        let next = kind
            .buildings
            .get(usize::from(self.begun))
            .filter(|&&(_, people)| self.people >= u32::from(people).max(1));
        match next {
            Some(&(other, _)) if self.begun == 0 || self.beds >= self.people || self.is_full => {
                self.site = buildings.touch().begin_at(content, other, siting, turn);
                self.begun += 1;
            }
            _ if self.beds < self.people && !self.is_full => {
                let old = buildings
                    .town
                    .roll_of(self.settlement)
                    .find(|it| it.kind == kind.home && !it.is_in_use());
                self.site = match old.map(|old| old.id) {
                    Some(old) => buildings.touch().upgrade(content, old, kind.home, turn),
                    None => buildings.touch().begin_at(content, kind.home, siting, turn),
                };
                self.is_full = self.site.is_none();
            }
            _ => {}
        }
    }

    /// Leaves the homes that it does not need, lets empty buildings crumble, and mends the workplaces that it does need.
    fn weather(&mut self, buildings: &mut Buildings, turn: u32, content: &Content) {
        let listings: Vec<_> =
            buildings.town.roll_of(self.settlement).filter(|it| it.is_finished).copied().collect();
        for listing in listings.into_iter().rev() {
            let beds = u32::from(content.buildings[listing.kind].beds);
            let condition = match listing.condition {
                Condition::Kept if self.people == 0 || beds > 0 && self.beds >= self.people + 2 * beds => {
                    (self.beds, self.is_full) = (self.beds.saturating_sub(beds), false);
                    Condition::Abandoned
                }
                Condition::Abandoned | Condition::Ruined if beds == 0 && self.people > 0 => Condition::Kept,
                Condition::Abandoned if turn >= listing.changed + CRUMBLES => Condition::Ruined,
                _ => continue,
            };
            buildings.touch().set_condition(listing.id, condition, turn);
        }
    }
}
