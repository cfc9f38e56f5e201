//! Reports on cities, for panels and the command line.

mod account;
mod blockers;
mod inspect;
mod report;
mod summary;
mod villages;
pub use self::villages::VillageReport;
pub use self::{
    inspect::report,
    report::{BuildingReport, CityReport, Commission, GoodReport, NeedReport, PartnerReport, WorkReport},
    summary::{CitySummary, summaries},
};
