//! Everything that the inspector shows about one city.

use super::{summary::CitySummary, villages::VillageReport};
use crate::{
    city::{Achievements, Factor, Stance, WorkId},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
pub struct CityReport {
    pub summary: CitySummary,
    pub founded: Date,
    /// The town whose settlers founded it.
    pub parent: Option<CityId>,
    /// A few plain sentences on why it grows or shrinks and what it lives by. For a ruin, they are its story.
    pub account: Vec<String>,
    pub villages: Vec<VillageReport>,
    pub achievements: Achievements,
    pub people: PeopleReport,
    pub coin: CoinReport,
    pub steward: StewardReport,
    /// Every good, in the order of the content.
    pub goods: Vec<GoodReport>,
    /// The needs that people feel at their prosperity.
    pub needs: Vec<NeedReport>,
    pub buildings: Vec<BuildingReport>,
    pub works: Vec<WorkReport>,
    /// The watcher's orders that have not begun, the next first.
    pub orders: Vec<Id<BuildingKind>>,
    pub partners: Vec<PartnerReport>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PeopleReport {
    pub beds: u32,
    pub workforce: u32,
    pub jobs: u32,
    pub builders: u32,
    /// People come while the sum of these is above zero, and leave while it is below.
    pub appeal: Vec<Factor>,
    /// This year's harvest against an ordinary one.
    pub harvest: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CoinReport {
    pub treasury: u64,
    /// The townsfolk's coin, which pays for imports.
    pub purse: u64,
    /// In percent, up to [`MAX_TAX`](crate::MAX_TAX).
    pub tax: u8,
    /// In a usual day.
    pub revenue: f32,
    pub upkeep: f32,
    /// The share of last week's upkeep that the treasury could not spare.
    pub unpaid: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StewardReport {
    pub name: String,
    pub temperament: Id<Temperament>,
    /// What the steward would build next, the best first.
    pub alternatives: Vec<Alternative>,
    /// Why the tax is what it is.
    pub tax_reason: String,
    /// What the steward sells, buys and holds back, and why.
    pub trade_reason: String,
    pub favoured: Option<Id<Good>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub name: String,
    /// Roughly 0 to 100. The steward begins nothing that scores under [`WORTHWHILE`](crate::WORTHWHILE).
    pub score: f32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GoodReport {
    pub good: Id<Good>,
    pub stock: u32,
    /// On its way here.
    pub incoming: u32,
    /// In coin.
    pub price: f32,
    /// What moves the price: "Dear: 12 in store, and the town would like 340".
    pub price_reason: String,
    pub stance: Stance,
    /// In a usual day.
    pub made: f32,
    pub used: f32,
    pub wanted: f32,
    pub imported: f32,
    pub exported: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NeedReport {
    pub need: Id<Need>,
    /// From 0 to 1.
    pub met: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BuildingReport {
    pub kind: Id<BuildingKind>,
    pub count: u32,
    /// For a workplace: how hard it worked today, from 0 to 1, and what held it back.
    pub pace: Option<f32>,
    pub blocker: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorkReport {
    /// For [`CityOrder::Cancel`](crate::CityOrder::Cancel).
    pub id: WorkId,
    pub name: String,
    /// `None` for the wall and for paving.
    pub building: Option<BuildingId>,
    pub at: Tile,
    /// From 0 to 1.
    pub progress: f32,
    pub builders: u32,
    /// Why it was begun.
    pub reason: String,
    pub blocker: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Commission {
    pub kind: Id<BuildingKind>,
    /// "2,400 coin, 60 timber and 40 stone".
    pub cost: String,
    /// What the town is short of that it would give.
    pub lack: Option<String>,
    /// Why it cannot be queued.
    pub refusal: Option<String>,
    /// Whether that is only for want of a free lot, so that a derelict one may do.
    pub needs_only_a_lot: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartnerReport {
    pub city: CityId,
    pub days: u32,
    pub by_sea: bool,
    /// Coin's worth sent to it and had from it, in about the last year.
    pub sold: u32,
    pub bought: u32,
}
