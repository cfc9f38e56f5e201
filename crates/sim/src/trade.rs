//! Goods on the move between cities, and the roads that they wear in.

mod merchants;
mod network;
mod roads;
mod shipment;

pub(crate) use merchants::{Dealings, dispatch};
pub(crate) use network::{Journey, Leg, Network};
pub use roads::Traffic;
pub(crate) use roads::improve_roads;
pub(crate) use shipment::deliver;
pub use shipment::{Shipment, ShipmentId, Shipments};
