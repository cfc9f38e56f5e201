//! Towns: their streets, lots and buildings, and how those grow.
//!
//! [`Town::plan`] decides where everything may go at first, and wards, walls and villages are added to that plan as
//! the town needs them. A town records what is built, and [`Town::tiles`] derives any rectangle of tiles from the two.

mod building;
mod footprint;
mod geometry;
mod lot;
mod mask;
mod paged;
mod patch;
mod plan;
mod planning;
mod plot;
mod polygon;
mod prelude;
mod shapes;
mod site;
mod slope;
mod stretch;
mod tiles;
mod town;
mod way_in;

pub use building::{Building, Condition, Phase};
pub use footprint::{Footprint, Part};
pub use lot::Lot;
pub use plan::District;
pub use planning::{WARD_REACH, WardPurpose};
pub use polygon::Polygon;
pub use site::{Site, SiteTile};
pub use slope::Slope;
pub use stretch::StreetKind;
pub use tiles::{TownTile, Use};
pub use town::{Berth, Listing, Siting, Street, Surroundings, Thoroughfare, Town, Tract, land_uses};
pub use way_in::{Way, WayIn};

burgage_grid::index_ids! {
    /// Counts up within one town, and is never used twice.
    BuildingId(u32);
    /// An index into [`Town::lots`].
    LotId(u16);
    /// An index into [`Town::districts`].
    DistrictId(u8);
    /// An index into [`Town::thoroughfares`].
    StreetId(u16);
    /// The town itself, or one of its villages.
    SettlementId(u8);
    /// A wall or a long great work, in the order that they were planned.
    LineId(u8);
}

impl SettlementId {
    pub const TOWN: Self = Self(0);
}

/// The stages by which nature takes a deserted town back.
pub const OVERGROWTH_STAGES: usize = 4;
