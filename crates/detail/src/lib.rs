//! The insides of buildings and dungeons, from rooms down to what a hand holds.

mod dungeon;
mod generate;
mod interior;
mod squares;

pub use burgage_content::schema::Hold;
pub use dungeon::{dig, hoard};
pub use generate::furnish;
pub use interior::{Interior, Lock, Node, NodeId, Square};
