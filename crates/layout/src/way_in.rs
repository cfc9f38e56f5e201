//! The ways into a building that is worth robbing.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Way {
    /// The middle of the open gateway in a compound's wall.
    Gate,
    /// A small locked door in that wall.
    Postern,
    /// Where ivy has grown over that wall.
    Climb,
    Door,
    Window,
    /// Steps beside the house, which lead down to its cellar.
    Hatch,
}

impl Way {
    pub fn label(self) -> &'static str {
        ["gate", "postern", "ivied wall", "door", "window", "cellar hatch"][self as usize]
    }

    /// Whether a stranger would have to find it, or be told of it.
    pub fn is_secret(self) -> bool {
        !matches!(self, Self::Gate | Self::Door)
    }

    /// Whether it leads into the house, and not only into its grounds.
    pub fn enters_house(self) -> bool {
        self >= Self::Door
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WayIn {
    pub kind: Way,
    pub tile: Tile,
    pub inward: Dir,
}

impl WayIn {
    pub fn outside(self) -> Tile {
        self.tile.step(self.inward.opposite())
    }

    /// For a hatch, this is the wall of the house, and the cellar's door is under it.
    pub fn inside(self) -> Tile {
        self.tile.step(self.inward)
    }
}
