//! Weighs a town's wishes against its means, and picks one.

use burgage_content::schema::Zone;

use super::{
    WORTHWHILE,
    outlook::{Outlook, Prospect},
    reason::{Doubt, Reason},
};
use crate::{
    city::{Bill, Project},
    prelude::*,
};

/// The share of a work's price that must be in the treasury, besides what other works still need.
pub(super) const DOWN_PAYMENT: f32 = 0.4;
/// A workplace makes way for one that earns this many times as much. Less would have them swap to and fro.
const OUTDOES: f32 = 1.6;
/// A workplace is not pulled down for another until it has stood this long.
const SPARED_YEARS: u32 = 25;
/// A town with fewer free lots than this for shops and workshops may lay out a ward.
const FEW_LOTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Build(Id<BuildingKind>),
    Rebuild {
        from: Id<BuildingKind>,
        to: Id<BuildingKind>,
    },
    Wall,
    Paving,
    /// New streets, to make room for a building of this kind.
    Ward(Id<BuildingKind>),
}

pub struct Choice {
    pub aim: Aim,
    pub score: f32,
    pub(super) reason: Reason,
    /// The greatest thing against it.
    pub(super) doubt: Option<(Doubt, f32)>,
}

impl Choice {
    pub(super) fn new(aim: Aim, (score, reason): (f32, Reason)) -> Self {
        Self { aim, score, reason, doubt: None }
    }

    /// The kind of building that would stand at the end, if any.
    pub fn kind(&self) -> Option<Id<BuildingKind>> {
        if let Aim::Build(kind) | Aim::Rebuild { to: kind, .. } = self.aim { Some(kind) } else { None }
    }

    /// Multiplies the score by a factor of 1 or less.
    pub(super) fn doubt(&mut self, doubt: Doubt, factor: f32) {
        if self.score > 0.0 && factor < self.doubt.map_or(0.85, |(_, worst)| worst) {
            self.doubt = Some((doubt, factor));
        }
        self.score *= factor.min(1.0);
    }
}

/// The last turn on which a building that is to be replaced may have been begun.
pub(super) fn begun_by(from: Id<BuildingKind>, to: Id<BuildingKind>, turn: u32, content: &Content) -> u32 {
    let is_improvement = from == to || content.buildings[from].becomes == Some(to);
    if is_improvement { turn } else { turn.saturating_sub(SPARED_YEARS * DAYS_PER_YEAR) }
}

impl Outlook<'_> {
    /// The choice to act on, if any is worthwhile.
    pub fn best(&self) -> Option<Choice> {
        let mut choices: Vec<_> = self.worthwhile_wishes();
        choices.iter_mut().for_each(|choice| self.weigh_means(choice));
        choices.sort_by(|a, b| b.score.total_cmp(&a.score));
        choices.into_iter().take_while(|choice| choice.score >= WORTHWHILE).find_map(|mut choice| {
            self.find_room(&mut choice);
            (choice.score >= WORTHWHILE).then_some(choice)
        })
    }

    /// The best first, and of those that cannot be done, the most wished for. Only the best two homes are listed.
    pub fn ranked(&self) -> Vec<Choice> {
        let mut choices = self.wishes();
        choices.sort_by(|a, b| b.score.total_cmp(&a.score));
        for choice in &mut choices {
            self.weigh_means(choice);
            self.find_room(choice);
        }
        choices.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut homes = 0;
        choices.retain(|choice| {
            let is_home = matches!(choice.reason, Reason::Beds { .. });
            homes += u32::from(is_home);
            !is_home || homes <= 2
        });
        choices
    }

    /// Why nothing is worth beginning.
    pub fn pause(&self) -> String {
        let wishes = self.worthwhile_wishes().into_iter();
        let Some(mut wish) = wishes.max_by(|a, b| a.score.total_cmp(&b.score)) else {
            return "Wants no new building for now".to_owned();
        };
        self.weigh_means(&mut wish);
        self.find_room(&mut wish);
        wish.regret(self.content)
    }

    fn worthwhile_wishes(&self) -> Vec<Choice> {
        let mut wishes = self.wishes();
        wishes.retain(|choice| choice.score >= WORTHWHILE);
        wishes
    }

    /// Where no lot is free, a growing town lays out a ward. Otherwise a workplace may take the place of one that pays much less.
    fn find_room(&self, choice: &mut Choice) {
        if self.has_room(choice.aim) {
            return;
        }
        if let Aim::Build(kind) = choice.aim
            && self.would_lay_out_a_ward_for(&self.content.buildings[kind])
        {
            choice.aim = Aim::Ward(kind);
            return;
        }
        let instead = match choice.reason {
            Reason::Demand { kind: to, earnings } => {
                self.outdone_by(to, earnings).map(|from| Aim::Rebuild { from, to })
            }
            _ => None,
        };
        match instead.filter(|&aim| self.has_room(aim)) {
            Some(aim) => choice.aim = aim,
            None => choice.doubt(Doubt::NoRoom, 0.0),
        }
    }

    fn would_lay_out_a_ward_for(&self, kind: &BuildingKind) -> bool {
        let (view, form) = (&self.view, &self.content.forms[kind.form]);
        let is_urban =
            form.zones.iter().any(|zone| matches!(zone, Zone::Street | Zone::Homes)) && !kind.by_sea;
        is_urban
            && view.works.next_ward <= self.turn
            && view.people.appeal.pull() > 0.0
            && view.buildings.town.workshop_lots_left() < FEW_LOTS
    }

    /// The least rewarding trade on like lots, if a new one would earn far more. The last of a kind is spared.
    fn outdone_by(&self, newcomer: Id<BuildingKind>, earnings: f32) -> Option<Id<BuildingKind>> {
        let (content, census) = (self.content, self.view.census);
        let zone = |kind: Id<BuildingKind>| content.forms[content.buildings[kind].form].zones.first();
        let rivals = census.workplaces.iter().filter(|rivals| {
            rivals.kind != newcomer && census.counts[rivals.kind] > 1 && zone(rivals.kind) == zone(newcomer)
        });
        let worths = rivals.map(|rivals| {
            let urgency = rivals.vital.map_or(1.0, |need| self.view.people.urgency(need));
            let earnings = self.earnings(&content.buildings[rivals.kind], self.added_by(rivals.kind));
            (rivals.kind, urgency * earnings)
        });
        let (kind, worth) = worths.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (earnings > OUTDOES * worth).then_some(kind)
    }

    fn has_room(&self, aim: Aim) -> bool {
        match aim {
            Aim::Build(kind) if self.content.buildings[kind].by_sea => {
                self.shore.is_some_and(|shore| shore.has_room(self.view.buildings, kind, self.content))
            }
            Aim::Build(kind) => self.view.buildings.town.has_room_for(self.content, kind),
            Aim::Rebuild { from, to } => self
                .view
                .buildings
                .rebuildable(from, to, begun_by(from, to, self.turn, self.content), self.content)
                .is_some(),
            Aim::Wall | Aim::Paving | Aim::Ward(_) => true,
        }
    }

    /// Marks a wish down for want of coin or materials.
    fn weigh_means(&self, choice: &mut Choice) {
        let bill = match choice.aim {
            Aim::Build(kind) | Aim::Rebuild { to: kind, .. } | Aim::Ward(kind) => {
                Bill::once(&self.content.buildings[kind].cost)
            }
            Aim::Wall => Project::Wall(self.view.buildings.town.wall_length()).bill(self.content),
            Aim::Paving => Project::Paving.bill(self.content),
        };
        let price = bill.coin(self.content);
        choice.doubt(Doubt::Dear(price), f32::from(self.funds >= price as f32 * DOWN_PAYMENT));
        for (good, amount) in bill.materials() {
            let stall = &self.view.market[good];
            let factor = match self.goods[good] {
                _ if u64::from(stall.stock) >= amount => 1.0,
                Prospect { is_had: true, .. } => (1.45 - 0.3 * stall.dearness).max(0.3),
                Prospect { is_makeable: true, .. } => (1.1 - 0.3 * stall.dearness).max(0.0),
                _ => 0.0,
            };
            choice.doubt(Doubt::Scarce(good), factor);
        }
    }
}
