//! The insides of buildings and dungeons: rooms, furniture, people and items.

mod dungeon;
mod generate;
mod interior;
mod node;
mod prelude;
mod secrets;
mod squares;

pub use burgage_content::schema::Hold;
pub use dungeon::{dig, hoard};
pub use generate::furnish;
pub use interior::{Interior, Lock};
pub use node::{Node, NodeId};
pub use secrets::is_secret;
pub use squares::Square;
