//! What draws people to a town or drives them out.

use std::{collections::BTreeMap, num::NonZeroU32, ops::Index};

use burgage_content::Share;

use super::{Census, City, Coffers, Fortune, Market, People, Steward, Visitors};
use crate::{frontiers::Frontier, prelude::*, rounding::ease};

/// The net appeal at which people come, or go, as fast as they ever do.
const FULL_PULL: f32 = 0.12;
/// What plague takes from a town's appeal, and the share of that left a week after it has passed.
const DREAD: (f32, f32) = (0.15, 0.97);
/// The share of a lost seam that is still missed a week later. It halves in about twenty years.
const LOSS_REMEMBERED: f32 = 0.9993;
/// Withered land repels people this many times as much as it drew them.
const DUST: f32 = 1.5;
/// The appeal of being twice the size of the neighbours, and the most doublings either way that count.
const EMINENCE: (f32, f32) = (0.08, 2.1);
/// Health eases only what a town's size costs beyond this many people.
const CROWDED: f32 = 1000.0;
/// What is lost when food and fuel cost twice the usual price, and the price from which that begins.
const DEARTH: (f32, f32) = (0.15, 1.1);
/// How far a week moves the appeal that people are used to. It remembers about fifteen years.
const HABIT: f32 = 0.0013;
/// What a siege takes from a town's appeal, and the share of the fear of war that is left a week later.
const SIEGE: (f32, f32) = (0.1, 0.985);
/// The appeal of a capital, for each doubling of the towns that are ruled from it.
const COURT: f32 = 0.02;
/// A loss of less than this is not what people complain of.
const GRIEVOUS: f32 = 0.01;

/// One part of a town's appeal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draw {
    Comfort,
    Refinements,
    /// The land's appeal as people remember it, which outlasts a lost seam.
    Land,
    Exhaustion,
    Countryside,
    Trade,
    PassingTrade,
    Pilgrims,
    Renown,
    /// Grows with age, so that a town is never quite finished.
    OldName,
    Steward,
    /// People prefer the largest town around, which sorts neighbours into cities and villages.
    Eminence,
    /// A larger town must offer more, which is what gives each its own size.
    Size,
    Tax,
    Neglect,
    Idleness,
    Want,
    DearFood,
    Crowding,
    Dereliction,
    Plague,
    War,
    Court,
    Welcome,
    /// The land was withered, and people remember what it gave.
    Barrenness,
}

impl Draw {
    const NAMED: [(Self, &'static str); 25] = [
        (Self::Comfort, "Comfort"),
        (Self::Refinements, "Refinements"),
        (Self::Land, "The land"),
        (Self::Exhaustion, "Exhausted mines"),
        (Self::Countryside, "Its villages"),
        (Self::Trade, "Its trade"),
        (Self::PassingTrade, "Passing trade"),
        (Self::Pilgrims, "Pilgrims"),
        (Self::Renown, "Great works"),
        (Self::OldName, "Its age"),
        (Self::Steward, "The steward's repute"),
        (Self::Eminence, "Size beside its neighbours"),
        (Self::Size, "The cost of its size"),
        (Self::Tax, "Tax"),
        (Self::Neglect, "Unpaid upkeep"),
        (Self::Idleness, "Lack of work"),
        (Self::Want, "Hunger and cold"),
        (Self::DearFood, "Dear food"),
        (Self::Crowding, "Crowding"),
        (Self::Dereliction, "Empty buildings"),
        (Self::Plague, "Fear of plague"),
        (Self::War, "Fear of war"),
        (Self::Court, "The ruler's court"),
        (Self::Welcome, "Your welcome for newcomers"),
        (Self::Barrenness, "Its withered land"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Draw, f32>", into = "BTreeMap<Draw, f32>")]
pub struct Appeal([f32; Draw::NAMED.len()]);

impl From<BTreeMap<Draw, f32>> for Appeal {
    fn from(parts: BTreeMap<Draw, f32>) -> Self {
        Self(Draw::NAMED.map(|(draw, _)| parts.get(&draw).copied().unwrap_or_default()))
    }
}

impl From<Appeal> for BTreeMap<Draw, f32> {
    fn from(appeal: Appeal) -> Self {
        Draw::NAMED.into_iter().map(|(draw, _)| (draw, appeal[draw])).collect()
    }
}

impl Index<Draw> for Appeal {
    type Output = f32;

    fn index(&self, draw: Draw) -> &f32 {
        &self.0[draw as usize]
    }
}

/// What a town's appeal is worked out from, besides its people.
pub(super) struct Setting<'a> {
    pub(super) city: &'a City,
    pub(super) steward: &'a Steward,
    pub(super) census: &'a Census,
    pub(super) coffers: &'a Coffers,
    pub(super) fortune: &'a Fortune,
    pub(super) market: &'a Market,
    pub(super) visitors: &'a Visitors,
    pub(super) frontier: &'a Frontier,
    /// The people of each living town that it trades with.
    pub(super) neighbours: &'a [u32],
    pub(super) turn: u32,
}

impl Appeal {
    /// The appeal a week on from that of `people`.
    pub(super) fn weigh(people: &People, town: &Setting, content: &Content) -> Self {
        let (heads, census, last) = (people.count.max(1) as f32, town.census, &people.appeal);
        let empty = census.empty as f32 / (census.empty + census.standing).max(1) as f32;
        let (rules, lure) = (&content.economy.people, lure(&town.city.riches, content));
        let land = lure + (last[Draw::Land] - lure).max(0.0) * LOSS_REMEMBERED;
        let age = town.turn.saturating_sub(town.city.founded) as f32 / DAYS_PER_YEAR as f32;
        let (comfort, refinement) = people.comfort_and_refinement(content);
        let (expected, when_crowded) = (expectation(heads, content), expectation(CROWDED, content));
        Self(Draw::NAMED.map(|(draw, _)| match draw {
            Draw::Comfort => comfort,
            Draw::Refinements => rules.draws.refinements.get() * refinement,
            Draw::Land => land,
            Draw::Exhaustion => lure - land,
            Draw::Countryside => doublings(census.villagers as f32, rules.draws.countryside),
            Draw::Trade => doublings(town.market.trade(content), rules.draws.trade),
            Draw::PassingTrade => doublings(town.visitors.passing.usual, rules.draws.passing_trade),
            Draw::Pilgrims => doublings(town.visitors.pilgrims.usual, rules.draws.pilgrims),
            Draw::Renown => census.advantages.renown,
            Draw::OldName => rules.old_name.0.get() * age / (age + f32::from(rules.old_name.1.get())),
            Draw::Steward => rules.repute.get() * town.steward.repute,
            Draw::Eminence => eminence(heads, town.neighbours),
            Draw::Size => census.advantages.health * (expected - when_crowded).max(0.0) - expected,
            Draw::Tax => -0.5 * town.coffers.tax_share(),
            Draw::Neglect => -0.1 * town.coffers.neglect * town.coffers.neglect,
            Draw::Idleness => -0.2 * (people.idle(content) / people.workforce(content).max(1.0)).max(0.0),
            Draw::Want => -2.0 * people.want(content),
            Draw::DearFood => -DEARTH.0 * (town.market.cost_of_living(content) - DEARTH.1).clamp(0.0, 1.0),
            Draw::Crowding => -0.6 * (1.0 - census.beds as f32 / heads).max(0.0),
            // Squared, so that a few empty houses do no harm and many start a flight.
            Draw::Dereliction => -0.7 * empty * empty,
            Draw::Plague if town.fortune.plague.is_some() => -DREAD.0,
            Draw::Plague if last[Draw::Plague] < -0.001 => last[Draw::Plague] * DREAD.1,
            Draw::Plague => 0.0,
            Draw::War if town.frontier.is_besieged => last[Draw::War].min(-SIEGE.0),
            Draw::War if last[Draw::War] < -0.001 => last[Draw::War] * SIEGE.1,
            Draw::War => 0.0,
            Draw::Welcome => town.steward.ruling.appeal(town.coffers.neglect, content),
            Draw::Barrenness => last[Draw::Barrenness] * LOSS_REMEMBERED,
            Draw::Court => COURT * libm::log2f(1.0 + f32::from(town.frontier.subjects)),
        }))
    }

    pub(crate) fn frighten(&mut self, fear: f32) {
        self.0[Draw::War as usize] = self[Draw::War].min(-fear);
    }

    /// The land's appeal has changed for some other reason than a lost seam. People dread land that has `withered`.
    pub(crate) fn change_land(&mut self, by: f32, has_withered: bool) {
        self.0[Draw::Land as usize] += by;
        let dread = if has_withered { DUST * by } else { by.max(0.0) * DUST };
        self.0[Draw::Barrenness as usize] = (self[Draw::Barrenness] + dread).min(0.0);
    }

    /// Moves what people are used to a week's way towards how things are.
    pub(super) fn get_used_to(&mut self, now: &Self) {
        let share = if *self == Self::default() { 1.0 } else { HABIT };
        self.0.iter_mut().zip(now.0).for_each(|(usual, now)| ease(usual, now, share));
    }

    pub fn factors(&self) -> impl Iterator<Item = Factor> {
        Draw::NAMED.into_iter().map(|(draw, name)| Factor { name, value: self[draw] })
    }

    /// From -1, when people leave as fast as they can, to 1.
    pub fn pull(&self) -> f32 {
        (self.0.iter().sum::<f32>() / FULL_PULL).clamp(-1.0, 1.0)
    }

    /// Word of a town spreads further the better its land, with its trade and with its welcome. About 1 for a good site.
    pub(super) fn renown(&self) -> f32 {
        0.25 + 2.0 * (self[Draw::Land] + self[Draw::Exhaustion])
            + 5.0 * (self[Draw::Trade] + self[Draw::Welcome])
    }

    /// What has taken most from the town's appeal: by falling below what people are used to, or by being a
    /// standing trouble. `None` if nothing has.
    pub(super) fn greatest_loss(&self, usual: &Self) -> Option<Draw> {
        let loss = |draw: Draw| match draw {
            Draw::Size | Draw::OldName | Draw::Land | Draw::Renown => 0.0,
            // Every town pays some, so only a rise is felt.
            Draw::Tax => usual[draw] - self[draw],
            // These follow a decline more often than they begin one.
            Draw::Eminence | Draw::Dereliction | Draw::Trade => 0.4 * (usual[draw] - self[draw]),
            _ => (usual[draw] - self[draw]).max(-0.5 * self[draw]),
        };
        let losses = Draw::NAMED.into_iter().map(|(draw, _)| (draw, loss(draw)));
        losses.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, loss)| loss >= GRIEVOUS).map(|(draw, _)| draw)
    }

    pub(super) fn is_plague_raging(&self) -> bool {
        self[Draw::Plague] <= -DREAD.0
    }
}

/// The appeal of a land.
pub(crate) fn lure(riches: &IdMap<NaturalResource, u8>, content: &Content) -> f32 {
    content.economy.land.lures.iter().map(|&(land, lure)| lure.get() * f32::from(riches[land]) / 100.0).sum()
}

fn doublings(figure: f32, (each, from): (Share, NonZeroU32)) -> f32 {
    if figure > 0.0 { each.get() * libm::log2f(1.0 + figure / from.get() as f32) } else { 0.0 }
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
