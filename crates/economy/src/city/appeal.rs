//! What draws people to a town or drives them out.

use super::{Census, City, Coffers, Fortune, People, Steward};
use crate::prelude::*;

/// The net appeal at which people come, or go, as fast as they ever do.
const FULL_PULL: f32 = 0.12;
/// What plague takes from a town's appeal, and the share of that left a week after it has passed.
const DREAD: (f32, f32) = (0.15, 0.97);
/// The share of a lost seam that is still missed a week later. It halves in about twenty years.
const LOSS_REMEMBERED: f32 = 0.9993;
/// The appeal of being twice the size of the neighbours, and the most doublings either way that count.
const EMINENCE: (f32, f32) = (0.075, 1.8);
/// A trouble that takes less than this from a town's appeal is not what people complain of.
const GRIEVOUS: f32 = 0.04;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appeal {
    pub(super) comfort: f32,
    /// The land's appeal as people remember it, which outlasts a lost seam.
    land: f32,
    exhaustion: f32,
    /// Grows with age, so that a town is never quite finished.
    old_name: f32,
    steward: f32,
    /// People prefer the largest town around, which sorts neighbours into cities and villages.
    eminence: f32,
    /// A larger town must offer more, which is what gives each its own size.
    size: f32,
    tax: f32,
    idleness: f32,
    want: f32,
    crowding: f32,
    dereliction: f32,
    plague: f32,
}

/// What a town's appeal is worked out from, besides its people.
pub(super) struct Setting<'a> {
    pub(super) city: &'a City,
    pub(super) steward: &'a Steward,
    pub(super) census: &'a Census,
    pub(super) coffers: &'a Coffers,
    pub(super) fortune: &'a Fortune,
    /// The people of each living town that it trades with.
    pub(super) neighbours: &'a [u32],
    pub(super) turn: u32,
}

impl Appeal {
    /// The appeal a week on from that of `people`.
    pub(super) fn weigh(people: &People, town: &Setting, content: &Content) -> Self {
        let (heads, derelict) = (people.count.max(1) as f32, town.census.derelicts.len() as f32);
        let derelict = derelict / (derelict + town.census.standing as f32).max(1.0);
        let (rules, lure) = (&content.economy.people, lure(&town.city.riches, content));
        let land = lure + (people.appeal.land - lure).max(0.0) * LOSS_REMEMBERED;
        let age = town.turn.saturating_sub(town.city.founded) as f32 / DAYS_PER_YEAR as f32;
        let fading_dread = if people.appeal.plague < -0.001 { people.appeal.plague * DREAD.1 } else { 0.0 };
        Self {
            comfort: people.comfort(content),
            land,
            exhaustion: lure - land,
            old_name: rules.old_name.0.get() * age / (age + f32::from(rules.old_name.1.get())),
            steward: rules.repute.get() * town.steward.repute,
            eminence: eminence(heads, town.neighbours),
            size: -expectation(heads, content),
            tax: -0.5 * town.coffers.tax_share(),
            idleness: -0.2 * (people.idle(content) / people.workforce(content).max(1.0)).max(0.0),
            want: -2.0 * people.want(content),
            crowding: -0.6 * (1.0 - town.census.beds as f32 / heads).max(0.0),
            // Squared, so that a few empty houses do no harm and many start a flight.
            dereliction: -0.7 * derelict * derelict,
            plague: if town.fortune.plague.is_some() { -DREAD.0 } else { fading_dread },
        }
    }

    pub fn factors(&self) -> [Factor; 13] {
        [
            ("Comfort", self.comfort),
            ("The land", self.land),
            ("Exhausted mines", self.exhaustion),
            ("Its age", self.old_name),
            ("The steward's repute", self.steward),
            ("Size beside its neighbours", self.eminence),
            ("Expected of its size", self.size),
            ("Tax", self.tax),
            ("Lack of work", self.idleness),
            ("Hunger and cold", self.want),
            ("Crowding", self.crowding),
            ("Empty buildings", self.dereliction),
            ("Fear of plague", self.plague),
        ]
        .map(|(name, value)| Factor { name, value })
    }

    /// From -1, when people leave as fast as they can, to 1.
    pub fn pull(&self) -> f32 {
        (self.factors().iter().map(|factor| factor.value).sum::<f32>() / FULL_PULL).clamp(-1.0, 1.0)
    }

    /// Word of a town spreads further the better its land. About 1 for a good site.
    pub(super) fn renown(&self) -> f32 {
        0.25 + 2.0 * (self.land + self.exhaustion)
    }

    /// The worst of the town's troubles, unless its unmet needs are worse.
    pub(super) fn trouble(&self) -> Option<Grievance> {
        let troubles = [
            (self.plague, if self.plague <= -DREAD.0 { Grievance::Plague } else { Grievance::RecentPlague }),
            (self.exhaustion, Grievance::SpentMines),
            (self.dereliction, Grievance::EmptyBuildings),
            (self.idleness, Grievance::Idleness),
            (self.crowding, Grievance::Crowding),
            // Doubled, since it is the change from a better steward that people feel.
            (self.steward * 2.0, Grievance::Steward),
            (self.eminence / 2.0, Grievance::LargerNeighbours),
            (self.tax / 2.0, Grievance::Tax),
        ];
        let (weight, trouble) = troubles.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        (weight < self.want.min(-GRIEVOUS)).then_some(trouble)
    }
}

/// The appeal of a land.
pub(crate) fn lure(riches: &IdMap<NaturalResource, u8>, content: &Content) -> f32 {
    content.economy.land.lures.iter().map(|&(land, lure)| lure.get() * f32::from(riches[land]) / 100.0).sum()
}

fn eminence(heads: f32, neighbours: &[u32]) -> f32 {
    let doublings: f32 = neighbours.iter().map(|&people| libm::log2f(heads / people.max(1) as f32)).sum();
    EMINENCE.0 * (doublings / neighbours.len().max(1) as f32).clamp(-EMINENCE.1, EMINENCE.1)
}

/// Follows the rules' points by doublings of size, and carries on past the first and the last.
fn expectation(heads: f32, content: &Content) -> f32 {
    let points = &content.economy.people.expectation;
    let next = points.partition_point(|&(size, _)| (size.get() as f32) < heads).clamp(1, points.len() - 1);
    let [(small, low), (large, high)] =
        [points[next - 1], points[next]].map(|(size, appeal)| (size.get() as f32, appeal.get()));
    low + (high - low) * libm::log2f(heads / small) / libm::log2f(large / small)
}

/// One named part of a sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub name: &'static str,
    pub value: f32,
}
