//! Reports on cities, for panels and the command line.

mod blockers;
mod inspect;
mod report;
mod summary;
pub use self::{
    inspect::report,
    report::{BuildingReport, CityReport, Commission, GoodReport, PartnerReport, WorkReport},
    summary::{CitySummary, summaries},
};
