//! Goods on the move between cities, and the roads that they wear in.

mod detours;
mod merchants;
mod pacts;
mod relief;
mod rivals;
mod roads;
mod sale;
mod shipment;

pub(crate) use self::{
    merchants::dispatch, pacts::honour_pacts, relief::send_relief, roads::improve_roads, shipment::deliver,
};
pub use self::{
    rivals::send_rival_load,
    roads::Traffic,
    shipment::{Shipment, ShipmentId, Shipments},
};
