//! Towns: their streets, lots and buildings, and how those grow.
//!
//! [`Town::plan`] decides once where everything may go. After that a town only records what is built,
//! and [`Town::tiles`] derives any rectangle of tiles from the two.

mod building;
mod footprint;
mod geometry;
mod mask;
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
pub use plan::{District, Lot};
pub use polygon::Polygon;
pub use site::{Site, SiteTile};
pub use slope::Slope;
pub use stretch::StreetKind;
pub use tiles::{TownTile, Use};
pub use town::{Listing, Street, Thoroughfare, Town};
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
}
