//! The ways into a building that is worth robbing.

use burgage_grid::{Coord, Dir, Tile, flood};
use serde::{Deserialize, Serialize};

use crate::{Building, Part};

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

/// A home's street door, and the window furthest from it that can be walked up to from the street.
pub(crate) fn door_and_window(home: &Building) -> Option<[WayIn; 2]> {
    let (footprint, area) = (&home.footprint, home.footprint.area());
    let door = WayIn { kind: Way::Door, tile: *home.doors.first()?, inward: home.facing.opposite() };
    // Beyond the lot, only the verge is sure to be open.
    let is_open = |tile: Tile| match footprint.get(tile) {
        Some(part) => matches!(part, Part::Yard | Part::Path),
        None => area.grown(-1).contains(tile.step(door.inward).step(door.inward)),
    };
    let reached = flood(door.outside(), area.grown(1), is_open);
    let is = |tile, part| footprint.get(tile) == Some(part);
    let walls = area.iter().filter(|&tile| is(tile, Part::Wall));
    let window = walls
        .flat_map(|tile| Dir::CARDINAL.map(|inward| WayIn { kind: Way::Window, tile, inward }))
        .filter(|way| reached[way.outside()] && is(way.inside(), Part::Room))
        .max_by_key(|way| way.tile.steps_to(door.tile))?;
    Some([door, window])
}
