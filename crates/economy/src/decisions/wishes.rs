//! What a town would gain by each work, whatever it costs.

use super::{
    WORTHWHILE,
    choices::{Aim, Choice},
    outlook::{Outlook, Prospect},
    reason::{Doubt, Reason},
};
use crate::{
    city::{Bill, LEAN, Project, vital_need_of},
    prelude::*,
};

/// The coin that one worker adds in a day at an ordinary trade.
pub(super) const ORDINARY_EARNINGS: f32 = 16.0;
/// No second workplace of a kind is built for less than this.
const PITTANCE: f32 = 4.0;
/// The share of a town's lots that must be built on before a wall would have enough inside it.
const FILLS_THE_WALL: f32 = 0.55;
/// How far a whim moves a score, so that no two towns build in the same order.
const WHIM: f32 = 0.12;
/// What a port would give for somewhere that ships can load, if it cost nothing.
const BERTHS: f32 = 110.0;
/// What rebuilding a home is worth against a new one: in a small town, and more for each of its wards, since
/// the further its edge is, the more its centre is worth.
const REBUILDING: (f32, f32) = (0.5, 0.1);
/// How much more a town likes the homes of its own calling.
const FASHION: f32 = 1.35;
/// A seam gets a mine on hope alone for each so much of its richness.
const RUSH: u32 = 25;

impl Outlook<'_> {
    pub(super) fn wishes(&self) -> Vec<Choice> {
        let mut wishes = Vec::with_capacity(self.content.buildings.len());
        for (id, kind) in self.content.buildings.iter() {
            wishes.extend(self.wish_for(id, None));
            if let Some(to) = kind.becomes.filter(|_| self.view.census.counts[id] > 0) {
                wishes.extend(self.wish_for(to, Some(id)));
            }
        }
        wishes.extend(
            [self.wish_for_walls(), self.wish_for_paving(), self.wish_for_renewal()].into_iter().flatten(),
        );
        wishes
    }

    fn wish_for(&self, id: Id<BuildingKind>, replacing: Option<Id<BuildingKind>>) -> Option<Choice> {
        let (kind, view) = (&self.content.buildings[id], &self.view);
        if !view.may_build(kind) || kind.estate.is_some() || kind.great || kind.central && replacing.is_none()
        {
            return None;
        }
        let rising = self.under_way().filter(|&other| other == id).count() as u32;
        let is_full = kind.limit.is_some_and(|limit| view.census.counts[id] + rising >= limit.get().into());
        if is_full || kind.by_sea && !self.looks_to_the_sea(kind) {
            return None;
        }
        let aim = replacing.map_or(Aim::Build(id), |from| Aim::Rebuild { from, to: id });
        let old = replacing.map(|from| &self.content.buildings[from]);
        let mut choice = if kind.berths && !view.census.has_berths && rising == 0 {
            Choice::new(aim, (BERTHS / (1.0 + f32::from(kind.cost.labour.get()) / 1000.0), Reason::Berths))
        } else if kind.makes.is_empty() {
            let (home, service) = (self.as_home(kind, old), self.as_service(kind, old));
            let total = home.iter().chain(&service).map(|(score, _)| score).sum();
            let (_, reason) = home.into_iter().chain(service).max_by(|a, b| a.0.total_cmp(&b.0))?;
            Choice::new(aim, (total, reason))
        } else {
            self.as_workplace(aim, id, kind)?
        };
        if choice.score > 0.0 {
            choice.score *= 1.0 + WHIM * (2.0 * self.whim.branch(&kind.id).unit() - 1.0);
        }
        choice.doubt(Doubt::AlreadyRising, 1.0 / (1.0 + 0.3 * rising as f32));
        Some(choice)
    }

    /// Searching the shore for a lot is slow, so a town that has berths thinks of it only now and then.
    fn looks_to_the_sea(&self, kind: &BuildingKind) -> bool {
        self.shore.is_some()
            && (kind.berths && !self.view.census.has_berths || self.whim.branch("shore").unit() < 0.15)
    }

    fn as_home(&self, kind: &BuildingKind, old: Option<&BuildingKind>) -> Option<(f32, Reason)> {
        let gain = kind.beds.checked_sub(old.map_or(0, |old| old.beds)).filter(|&gain| gain > 0)?;
        let coming = self.view.people.would_come(self.content);
        let wanted = 3.0 + coming * 0.3;
        let urgency = ((wanted - self.spare_beds) / wanted).clamp(0.0, 1.4);
        // Rebuilding turns a family out for a season, and gains few beds.
        let rebuilding = || (REBUILDING.0 + REBUILDING.1 * self.view.buildings.town.wards() as f32).min(1.05);
        let fitness = if old.is_some() { rebuilding() } else { 1.0 } * (0.8 + 0.02 * f32::from(gain.min(8)));
        // People build what they can afford: a hamlet's huts, and a rich town's tall houses.
        let price_of_a_bed = Bill::once(&kind.cost).coin(self.content) as f32 / f32::from(kind.beds);
        let means = 1.0 / (1.0 + (price_of_a_bed / (60.0 + 720.0 * self.view.people.prosperity) - 1.0).abs());
        let fashion = if kind.calling.is_some() { FASHION } else { 1.0 };
        let score = 75.0 * urgency * fitness * means * fashion * self.temperament.homes.get();
        Some((score, Reason::Beds { spare: self.spare_beds as i32, coming: coming as u32 }))
    }

    fn as_service(&self, kind: &BuildingKind, old: Option<&BuildingKind>) -> Option<(f32, Reason)> {
        let (people, content) = (self.view.people, self.content);
        let serves = |kind: &BuildingKind, need: Id<Need>| {
            let served = kind.serves.iter().filter(|served| served.0 == need);
            served.map(|(_, people)| f32::from(people.get())).sum::<f32>()
        };
        let scores = kind.serves.iter().map(|&(need, _)| {
            let planned: f32 = self.under_way().map(|other| serves(&content.buildings[other], need)).sum();
            let unserved = (people.count as f32 - self.view.census.served[need] as f32 - planned).max(0.0);
            let gain = (serves(kind, need) - old.map_or(0.0, |old| serves(old, need))).max(1.0);
            let lack = unserved / people.count.max(1) as f32;
            let usefulness = (unserved / gain).min(1.0).sqrt() * (0.45 + lack).min(1.0);
            let weight = f32::from(content.needs[need].weight.get()) * self.view.feels(&content.needs[need]);
            (usefulness * (weight * 900.0).sqrt(), Reason::Service { need, unserved: unserved as u32 })
        });
        let (score, reason) = scores.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let leaning = match (kind.beds, old) {
            (0, _) => self.temperament.public_works.get(),
            (_, Some(_)) => 0.55 * self.temperament.homes.get(),
            // Nobody builds a fine house that would stand empty.
            (beds, None) => 0.25 * f32::from(self.spare_beds < f32::from(beds)),
        };
        Some((score * leaning, reason))
    }

    fn as_workplace(&self, aim: Aim, id: Id<BuildingKind>, kind: &BuildingKind) -> Option<Choice> {
        let (view, content, land) = (&self.view, self.content, self.added_by(id));
        let seam = content.economy.land.seams.iter().find(|&&(seam, _)| kind.land == Some(seam));
        let seam = seam.map(|&(seam, _)| view.city.riches[seam]);
        if land <= 0.0 || seam.is_some_and(|riches| riches <= LEAN) {
            return None;
        }
        let earnings = self.earnings(kind, land);
        let (good, amount) = kind.makes[0];
        let Prospect { demand, capacity, .. } = self.goods[good];
        let sold = ((demand - capacity) / (amount.get() * land)).clamp(0.0, 1.0);
        let vital = vital_need_of(kind, content);
        let draw = earnings * vital.map_or(1.0, |need| view.people.urgency(need));
        let leaning = match vital {
            Some(_) => self.temperament.staples.get(),
            None => self.temperament.profit.get(),
        };
        // What a site is waiting for is worth making, however little of it would sell.
        let is_first = view.census.counts[id] == 0 && self.under_way().all(|other| other != id);
        let is_rush = seam.is_some_and(|riches| view.census.counts[id] < u32::from(riches) / RUSH)
            && view.city.rank >= Rank::Village;
        let urgency = if self.is_awaited(good) && is_first || is_rush { 1.0 } else { sold.sqrt() };
        let score = 48.0 * (draw / ORDINARY_EARNINGS).sqrt() * urgency * leaning;
        let mut choice = Choice::new(aim, (score, Reason::Demand { kind: id, earnings }));

        choice.doubt(Doubt::Pittance, f32::from(is_first || draw >= PITTANCE));
        // Beyond the idle, workers come only from trades that pay less.
        let slack = f32::from(kind.workers) + 0.06 * view.people.workforce(content);
        let idle = 1.0 + (self.spare_hands - f32::from(kind.workers) * sold) / (2.5 * slack);
        let lured = 0.6 * (draw / view.people.wage.max(0.5 * ORDINARY_EARNINGS) - 1.3);
        choice.doubt(Doubt::FewHands, idle.max(lured).max(0.0));
        for &(input, _) in &kind.uses {
            let factor = match self.goods[input] {
                // One workplace waiting for an input is enough to call up its maker.
                Prospect { is_had: false, is_makeable, .. } => 0.7 * f32::from(is_makeable && is_first),
                _ if is_first => 1.0,
                _ => (2.3 - view.market[input].dearness).max(0.0),
            };
            choice.doubt(Doubt::Scarce(input), factor);
        }
        Some(choice)
    }

    /// The coin that each worker adds in a day, where the land gives so much.
    pub(super) fn earnings(&self, kind: &BuildingKind, land: f32) -> f32 {
        let price = |good: Id<Good>, least: f32, most: f32| {
            self.view.market[good].dearness.clamp(least, most)
                * f32::from(self.content.goods[good].price.get())
        };
        let takings: f32 =
            kind.makes.iter().map(|&(good, amount)| amount.get() * price(good, 0.85, 2.0)).sum();
        let outlay: f32 = kind.uses.iter().map(|&(good, amount)| amount.get() * price(good, 0.7, 1.3)).sum();
        ((takings - outlay) * land / f32::from(kind.workers)).max(0.0)
    }

    /// Builders with nothing else to do rebuild the oldest home, so that even a settled town keeps changing.
    fn wish_for_renewal(&self) -> Option<Choice> {
        let (kind, begun) = self.view.census.oldest_home?;
        let years = self.turn.saturating_sub(begun) / DAYS_PER_YEAR;
        let mut public = self.view.works.sites.iter().filter(|work| work.payer.is_public());
        let is_idle = public.all(|work| work.stalled > 0 || work.progress(self.content) > 0.8);
        let is_due = years >= self.content.economy.works.renewal_years.into();
        let aim = Aim::Rebuild { from: kind, to: kind };
        (is_idle && is_due).then(|| Choice::new(aim, (1.3 * WORTHWHILE, Reason::Worn { kind, years })))
    }

    fn wish_for_walls(&self) -> Option<Choice> {
        let (view, town) = (&self.view, &self.view.buildings.town);
        let is_rising = view.works.sites.iter().any(|work| matches!(work.project, Project::Wall(_)));
        let is_open = town.wall_length() > 0 && town.wall_progress() < 100;
        let is_wanted = view.city.rank >= Rank::Town && is_open && town.fullness() >= FILLS_THE_WALL;
        let size = view.people.count as f32 / self.content.economy.people.ranks.1 as f32;
        let score = (28.0 * (size - 1.2)).clamp(0.0, 90.0) * self.temperament.public_works.get();
        (is_wanted && !is_rising)
            .then(|| Choice::new(Aim::Wall, (score, Reason::Walls { people: view.people.count })))
    }

    fn wish_for_paving(&self) -> Option<Choice> {
        let (works, people) = (self.view.works, self.view.people);
        let is_laying = works.sites.iter().any(|work| work.project == Project::Paving);
        let deserved = (people.prosperity - 0.4) * 280.0 * (people.count as f32 / 600.0).min(1.0);
        let score = (deserved - f32::from(works.paved)).min(45.0) * self.temperament.public_works.get();
        let is_wanted = self.view.city.rank >= Rank::Village && works.paved < 100 && score > 0.0;
        (is_wanted && !is_laying)
            .then(|| Choice::new(Aim::Paving, (score, Reason::Paving { paved: works.paved })))
    }
}
