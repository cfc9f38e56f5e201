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
mod shapes;
mod site;
mod slope;
mod stretch;
mod tiles;
mod town;
mod way_in;

use serde::{Deserialize, Serialize};

pub use building::{Building, Condition, Phase};
pub use footprint::{Footprint, Part};
pub use plan::{District, Lot};
pub use polygon::Polygon;
pub use site::{Ground, Site};
pub use slope::Slope;
pub use stretch::StreetKind;
pub use tiles::{TownTile, Use};
pub use town::{Listing, Street, Thoroughfare, Town};
pub use way_in::{Way, WayIn};

macro_rules! id {
    ($($(#[$doc:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub $number);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

id! {
    /// Counts up within one town, and is never used twice.
    BuildingId(u32);
    /// An index into [`Town::lots`].
    LotId(u16);
    /// An index into [`Town::districts`].
    DistrictId(u8);
    /// An index into [`Town::thoroughfares`].
    StreetId(u16);
}
