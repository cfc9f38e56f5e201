//! Who lives at an atlas's sites, as a map shows it.

use burgage_content::{Id, schema::Calling};

/// Each list may be short, as in a preview.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headcounts {
    /// By [`CityId`](crate::CityId).
    pub cities: Vec<(u32, Option<Id<Calling>>)>,
    /// By [`VillageId`](crate::VillageId).
    pub villages: Vec<u32>,
}
