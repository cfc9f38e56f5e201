//! Goods on the move between cities, and the roads that they wear in.

mod merchants;
mod roads;
mod shipment;
pub(crate) use self::{merchants::dispatch, roads::improve_roads, shipment::deliver};
pub use self::{
    roads::Traffic,
    shipment::{Shipment, ShipmentId, Shipments},
};
