//! Where a town's streets, lots and walls may go. A plan is only ever added to, so nothing that stands shifts.

use std::ops::Range;

use burgage_content::schema::{DistrictKind, Facing, GreatWork, Planner, WorkSite};

use crate::{
    DistrictId, LineId, Lot, LotId, SettlementId, mask::Mask, patch::Patch, prelude::*, stretch::Stretch,
};

/// The district of all ground that is in no other.
pub(crate) const COUNTRY: DistrictId = DistrictId(0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub seed: Seed,
    pub style: Id<TownStyle>,
    /// By [`SettlementId`].
    pub settlements: Vec<Settlement>,
    pub wards: Vec<Ward>,
    pub districts: Vec<District>,
    /// Each comes after its parent, unless it is the central square of a settlement, which is its own.
    pub stretches: Vec<Stretch>,
    pub lots: Vec<Lot>,
    /// By [`LineId`].
    pub lines: Vec<Line>,
    pub thickets: Vec<Thicket>,
    /// In the order in which the town starts to farm them.
    pub crofts: Vec<Croft>,
    /// Places on the squares for trees, stalls and the like.
    pub ornaments: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settlement {
    pub centre: Tile,
    /// Holds all that is planned for it. It is empty for a village that has become a town of its own.
    pub area: Area<Tile>,
}

/// One addition to a plan: the first streets, a later quarter, a village or a wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ward {
    pub settlement: SettlementId,
    /// Over all the ground that was surveyed for it.
    pub water: Mask,
    /// Open ground between streets and lots, which is paved along with the street.
    pub aprons: Mask,
    pub district_map: Grid<Patch, DistrictId>,
    /// Whether the open country in its survey is its own too, as it is round a town's first streets.
    pub has_grounds: bool,
    pub stretches: Range<u16>,
    pub lots: Range<u16>,
}

impl Ward {
    pub(crate) fn area(&self) -> Area<Tile> {
        self.water.area()
    }

    #[inline]
    pub(crate) fn district_at(&self, tile: Tile) -> Option<DistrictId> {
        self.district_map.get(Patch::of(tile)).copied().filter(|&id| id != COUNTRY)
    }
}

/// A town wall, or a great work that runs over the ground as one does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub work: Option<Id<GreatWork>>,
    /// In the order of building.
    pub tiles: Vec<(Tile, WallPart)>,
    pub length: u32,
    /// The wards that the town had before it.
    pub wards_before: u16,
}

impl Line {
    /// How a part of a great work looks. A wall has none.
    pub(crate) fn facing(&self, part: WallPart, content: &Content) -> Option<Facing> {
        let WorkSite::Line(_, tiles) = &content.great_works[self.work?].site else { return None };
        Some([tiles.run, tiles.edge, tiles.crossing][part as usize])
    }

    pub(crate) fn blocks(&self, part: WallPart, content: &Content) -> bool {
        self.facing(part, content).map_or(part != WallPart::Gate, |facing| {
            facing.ground.into_iter().chain(facing.object).any(|kind| content.tiles[kind].blocks_movement)
        })
    }
}

/// What a planner adds to a plan. Its ids carry on from the plan's.
pub(crate) struct Addition {
    pub ward: Ward,
    pub districts: Vec<District>,
    pub stretches: Vec<Stretch>,
    pub lots: Vec<Lot>,
    pub line: Option<Line>,
    pub thickets: Vec<Thicket>,
    pub crofts: Vec<Croft>,
    pub ornaments: Vec<Tile>,
}

impl Addition {
    /// Holds all that it plans.
    fn area(&self) -> Option<Area<Tile>> {
        /// For verges and clearings.
        const MARGIN: i32 = 4;
        if self.ward.has_grounds {
            return Some(self.ward.area());
        }
        let line = self.line.iter().flat_map(|line| &line.tiles).map(|&(tile, _)| Area::around(tile, 0));
        let areas = self.lots.iter().map(|lot| lot.area).chain(self.stretches.iter().map(Stretch::bounds));
        Some(areas.chain(line).reduce(Area::union)?.grown(MARGIN).intersection(self.ward.area()))
    }
}

impl Plan {
    pub(crate) fn blank(seed: Seed, style: Id<TownStyle>) -> Self {
        let (settlements, wards, districts, stretches, lots, lines, thickets, crofts, ornaments) =
            Default::default();
        Self {
            seed,
            style,
            settlements,
            wards,
            districts,
            stretches,
            lots,
            lines,
            thickets,
            crofts,
            ornaments,
        }
    }

    /// An addition to a settlement that does not exist yet begins it, at its first stretch.
    pub(crate) fn append(&mut self, addition: Addition, centre: Tile) {
        let area = addition.area().unwrap_or(Area::around(centre, 0));
        match self.settlements.get_mut(addition.ward.settlement.index()) {
            Some(settlement) => settlement.area = settlement.area.union(area),
            None => self.settlements.push(Settlement { centre, area }),
        }
        let new_lots = || addition.ward.lots.clone().map(LotId).zip(&addition.lots);
        self.crofts.extend(addition.crofts);
        for croft in self.crofts.iter_mut().filter(|croft| croft.tiles.area().overlaps(area)) {
            let built_over: Vec<_> = new_lots().filter(|(_, lot)| croft.is_under(lot)).collect();
            croft.lots.extend(built_over.into_iter().map(|(id, _)| id));
        }
        self.wards.push(addition.ward);
        self.districts.extend(addition.districts);
        self.stretches.extend(addition.stretches);
        self.lots.extend(addition.lots);
        self.lines.extend(addition.line);
        self.thickets.extend(addition.thickets);
        self.ornaments.extend(addition.ornaments);
    }

    pub(crate) fn wards_in(&self, area: Area<Tile>) -> impl DoubleEndedIterator<Item = &Ward> {
        self.wards.iter().filter(move |ward| ward.area().overlaps(area))
    }

    /// The stretches of each ward whose survey overlaps an area.
    pub(crate) fn stretches_near(&self, area: Area<Tile>) -> impl Iterator<Item = (usize, &Stretch)> {
        let indices = self.wards_in(area).flat_map(|ward| ward.stretches.clone().map(usize::from));
        indices.map(|index| (index, &self.stretches[index]))
    }

    /// The side of a lot, west or east in its own frame, that another street runs close along.
    pub(crate) fn side_street(&self, lot: &Lot) -> Option<Dir> {
        let frame = lot.frame();
        let is_street = |tile: Tile| {
            let mut is_covered = false;
            for (_, stretch) in self.stretches_near(lot.area).filter(|(_, it)| it.bounds().contains(tile)) {
                stretch.for_each_tile(|_| false, |covered| is_covered |= covered == tile);
            }
            is_covered
        };
        let sides = [(Dir::West, -1), (Dir::East, frame.frontage)].into_iter();
        sides
            .filter(|&(_, along)| (0..2).all(|back| is_street(frame.tile(along, back))))
            .map(|side| side.0)
            .next()
    }

    pub(crate) fn ward_of(&self, lot: LotId) -> &Ward {
        &self.wards[self.wards.partition_point(|ward| ward.lots.end <= lot.0)]
    }

    pub(crate) fn district_at(&self, tile: Tile) -> DistrictId {
        self.wards.iter().rev().find_map(|ward| ward.district_at(tile)).unwrap_or(COUNTRY)
    }

    /// Whether a tile is in a district other than the country, or in the grounds round the first streets.
    pub(crate) fn holds(&self, tile: Tile) -> bool {
        self.wards
            .iter()
            .any(|it| it.district_at(tile).is_some() || it.has_grounds && it.area().contains(tile))
    }
}

/// A plan, less what has been given up since it was made.
pub(crate) struct Standing<'a> {
    pub plan: &'a Plan,
    /// By [`LotId`].
    pub lots: Vec<LotState>,
    /// For each stretch.
    pub is_closed: Vec<bool>,
    /// By [`LineId`].
    pub is_razed: Vec<bool>,
    /// The tiles of roads that were led through it later.
    pub byways: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LotState {
    Kept,
    /// Farmland, which a ward or a wall may take.
    Spare,
    Gone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct District {
    pub kind: Id<DistrictKind>,
    pub planner: Planner,
    /// Where its label goes.
    pub heart: Tile,
}

/// Where two parts meet on one tile, the later wins. In a great work they are its run, its edge and a crossing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum WallPart {
    Wall,
    Tower,
    Gate,
}

/// Ground that neighbouring buildings would cut off, and which is then filled with trees or hedge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thicket {
    pub tiles: Vec<Tile>,
    pub closure: Closure,
}

/// When a thicket is cut off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Closure {
    /// As soon as this wall or work is begun.
    Line(LineId),
    /// As soon as any of these lots is built on.
    AnyOf(Vec<LotId>),
    /// Once all of these lots are built on.
    AllOf(Vec<LotId>),
}

impl Closure {
    pub(crate) fn lots(&self) -> &[LotId] {
        match self {
            Self::Line(_) => &[],
            Self::AnyOf(lots) | Self::AllOf(lots) => lots,
        }
    }
}

/// A small field or pasture. It is given up when half of the lots on it are built on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Croft {
    pub tiles: Mask,
    pub lots: Vec<LotId>,
}

impl Croft {
    /// Farm lots are left out, as they take only a corner.
    fn is_under(&self, lot: &Lot) -> bool {
        let shared = lot.area.intersection(self.tiles.area());
        lot.zone != Zone::Country && !shared.is_empty() && !self.tiles.is_clear(shared)
    }
}
