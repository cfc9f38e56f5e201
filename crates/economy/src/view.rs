//! Reports on cities, for panels and the command line.

mod account;
mod blockers;
mod inspect;
mod report;
mod rule;
mod summary;
mod villages;
pub use self::villages::VillageReport;
pub use self::{
    inspect::report,
    report::{BuildingReport, CityReport, Commission, GoodReport, NeedReport, PartnerReport, WorkReport},
    rule::{Advice, GreatOffer, RuleReport, Warning, rule_report, warnings},
    summary::{CitySummary, summaries},
};
