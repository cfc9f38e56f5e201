//! Where each dungeon is. Its contents are generated from this on demand.

use burgage_content::{
    Id,
    schema::{DungeonKind, Landmark},
};
use burgage_grid::{Area, Dir, Floor, Polyline, Seed, Tile};
use burgage_language::Name;
use serde::{Deserialize, Serialize};

use crate::CityId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DungeonSite {
    pub name: Name,
    pub kind: Id<DungeonKind>,
    pub seed: Seed,
    /// The stairs down from the open air.
    pub entrance: Tile,
    /// The city that was nearest when the world was made.
    pub city: CityId,
    pub is_under_town: bool,
    pub levels: u8,
    /// The footpath from a road to the entrance. One under a town has none.
    pub trail: Polyline,
}

impl DungeonSite {
    /// No tile of a dungeon is further than this from its entrance.
    pub const REACH: i32 = 72;
    /// The first level. Only the entrance shaft crosses the cellar floor above it.
    pub const TOP: Floor = Floor(-2);

    pub fn unnamed(kind: Id<DungeonKind>, seed: Seed, entrance: Tile, levels: u8) -> Self {
        let (name, city, is_under_town, trail) = Default::default();
        Self { name, kind, seed, entrance, city, is_under_town, levels, trail }
    }

    /// The tiles that it may fill, which no other dungeon's overlap.
    pub fn grounds(&self) -> Area<Tile> {
        Area::around(self.entrance, Self::REACH)
    }

    pub fn floors(&self) -> impl Iterator<Item = Floor> + use<> {
        (0..self.levels as i8).map(|level| Floor(Self::TOP.0 - level))
    }

    pub fn deepest(&self) -> Floor {
        self.floors().last().unwrap_or(Self::TOP)
    }

    pub fn may_touch(&self, area: Area<Tile>, floor: Floor) -> bool {
        let reach = if floor == Floor::CELLAR { 1 } else { Self::REACH };
        (self.deepest()..Floor::GROUND).contains(&floor) && Area::around(self.entrance, reach).overlaps(area)
    }

    /// "1 level", or "4 levels".
    pub fn depth(&self) -> String {
        format!("{} level{}", self.levels, if self.levels == 1 { "" } else { "s" })
    }

    /// The bounds of its trail, if it has one, and of what stands round the entrance.
    pub fn trail_bounds(&self) -> Option<Area<Tile>> {
        let trail = Area::bounding(self.trail.0.iter().map(|&point| Tile::containing(point)))?;
        Some(trail.grown(Landmark::LONGEST as i32 / 2))
    }

    /// Its grounds and its trail.
    pub(crate) fn bounds(&self) -> Area<Tile> {
        self.trail_bounds().into_iter().fold(self.grounds(), Area::union)
    }
}

/// The nearest of the eight compass points, from one tile to another.
pub fn compass(from: Tile, to: Tile) -> &'static str {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let telling = |along: i32, across: i32| if 5 * along.abs() > 2 * across.abs() { along } else { 0 };
    Dir::towards(telling(dx, dy), telling(dy, dx)).map_or(POINTS[0], |dir| POINTS[dir as usize])
}
