use burgage_content::schema::{Crop, Shape};

use crate::{BuildingId, DistrictId, Footprint, LotId, Part, Polygon, Way, WayIn, prelude::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    pub id: BuildingId,
    pub kind: Id<BuildingKind>,
    pub shape: Shape,
    pub style: Id<TownStyle>,
    /// Seeds the details that differ between two buildings of one kind.
    pub seed: Seed,
    /// From 0 to 3.
    pub wealth: u8,
    pub storeys: u8,
    /// From 0 to 100.
    pub progress: u8,
    pub condition: Condition,
    /// The look of its fields this year. `None` is an ordinary harvest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crop: Option<Crop>,
    pub lot: LotId,
    pub district: DistrictId,
    pub facing: Dir,
    /// The smallest rectangle that holds its walls. A terrace neighbour may share an edge.
    pub bounds: Area<Tile>,
    /// What stands on each tile of its lot.
    pub footprint: Footprint,
    /// Traced around the inside of its walls.
    pub outline: Polygon,
    /// The doors that lead to the street. A door to a closed yard is only in the footprint.
    pub doors: Vec<Tile>,
    /// Every way through its wall and into its house, if it is a compound or has a strongbox.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways_in: Vec<WayIn>,
    /// The paved parts of a compound's yard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub courts: Vec<Area<Tile>>,
    /// Whether it is a home where a rich family keeps, or once kept, its coin.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_strongbox: bool,
    pub begun: u32,
    pub finished: Option<u32>,
    pub changed: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    #[default]
    Kept,
    Abandoned,
    Burnt,
    Ruined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    Stakes,
    Footings,
    Scaffold,
    Walls,
    Roof,
    Finished,
}

impl Phase {
    /// Each phase of work, with the progress at which it starts and ends.
    const WORK: [(Self, u8, u8); 5] = [
        (Self::Stakes, 0, 10),
        (Self::Footings, 10, 25),
        (Self::Scaffold, 25, 35),
        (Self::Walls, 35, 80),
        (Self::Roof, 80, 100),
    ];

    pub fn label(self) -> &'static str {
        ["stakes", "footings", "scaffold", "walls", "roof", "finished"][self as usize]
    }
}

impl Building {
    /// A building with less wealth than this is poor.
    pub(crate) const COMFORT: u8 = 2;

    pub fn phase(&self) -> Phase {
        Phase::WORK.iter().find(|(_, _, end)| self.progress < *end).map_or(Phase::Finished, |work| work.0)
    }

    /// How much of one phase is done, from 0 to 1.
    pub fn share_of(&self, phase: Phase) -> f32 {
        let (_, start, end) = Phase::WORK.get(phase as usize).copied().unwrap_or((phase, 99, 100));
        f32::from(self.progress.clamp(start, end) - start) / f32::from(end - start)
    }

    pub fn is_poor(&self) -> bool {
        self.wealth < Self::COMFORT
    }

    pub fn is_compound(&self) -> bool {
        self.ways_in.iter().any(|way| way.kind == Way::Gate)
    }

    pub fn is_finished(&self) -> bool {
        self.progress >= 100
    }

    pub fn has_roof(&self) -> bool {
        self.phase() >= Phase::Roof && !self.is_wrecked()
    }

    pub fn is_wrecked(&self) -> bool {
        matches!(self.condition, Condition::Burnt | Condition::Ruined)
    }

    /// Its street door, and the window furthest from it that can be walked up to from the street.
    pub(crate) fn door_and_window(&self) -> Option<[WayIn; 2]> {
        let (footprint, area) = (&self.footprint, self.footprint.area());
        let door = WayIn { kind: Way::Door, tile: *self.doors.first()?, inward: self.facing.opposite() };
        // Outside the lot, only the verge is sure to be walkable.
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
}
