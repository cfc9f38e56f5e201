//! The floors of a place while it is being laid out.

use crate::{NodeId, Square, prelude::*, squares::Squares};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Structure {
    #[default]
    Void,
    Open,
    /// An outer wall.
    Shell,
    /// A wall between rooms, which may get a door.
    Partition,
    Door,
    Railing,
    /// The town planner's tree, stall or the like.
    Slot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Cover {
    #[default]
    Roof,
    Courtyard,
    Yard,
}

/// What the layout so far requires of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    #[default]
    None,
    /// No wall or furniture may stand on it.
    Clear,
    /// As `Clear`, and it must also stay in its region rather than go to a child room.
    Common,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    pub structure: Structure,
    pub cover: Cover,
    pub need: Need,
    pub region: NodeId,
    pub ground: Option<Id<TileKind>>,
    pub thing: Option<NodeId>,
    /// Whether furniture blocks it.
    pub is_obstructed: bool,
    pub is_manned: bool,
    pub leads_up: bool,
    pub leads_down: bool,
}

impl Patch {
    pub(super) fn is_open(self) -> bool {
        matches!(self.structure, Structure::Open | Structure::Slot) && !self.is_obstructed
    }

    pub(super) fn is_passable(self) -> bool {
        self.is_open() || self.structure == Structure::Door
    }

    pub(super) fn is_indoors(self) -> bool {
        self.structure == Structure::Open && self.cover == Cover::Roof
    }

    pub(super) fn is_wall(self) -> bool {
        matches!(self.structure, Structure::Shell | Structure::Partition)
    }

    pub(super) fn has_stairs(self) -> bool {
        self.leads_up || self.leads_down
    }

    pub(super) fn require(&mut self, need: Need) {
        self.need = self.need.max(need);
    }
}

pub(super) struct Site {
    pub area: Area<Tile>,
    /// Floors may be added only from `lowest` to `highest`.
    pub lowest: Floor,
    pub highest: Floor,
    /// Where every walk through it starts.
    pub entrances: Vec<Spot>,
    /// One for each floor, from the lowest up. An unused floor's grid is empty.
    layers: Vec<Grid<Tile, Patch>>,
}

impl Site {
    pub(super) fn new(area: Area<Tile>, lowest: Floor, highest: Floor) -> Self {
        let layers = (lowest.0..=highest.0).map(|_| Grid::default()).collect();
        Self { area, lowest, highest, entrances: Vec::new(), layers }
    }

    #[inline]
    pub(super) fn get(&self, spot: Spot) -> Patch {
        let layer = self.layers.get(self.layer_of(spot.floor));
        layer.and_then(|layer| layer.get(spot.tile)).copied().unwrap_or_default()
    }

    pub(super) fn at(&mut self, spot: Spot) -> &mut Patch {
        let index = self.layer_of(spot.floor);
        if self.layers[index].values().is_empty() {
            self.layers[index] = Grid::filled(self.area, Patch::default());
        }
        &mut self.layers[index][spot.tile]
    }

    pub(super) fn require_if_open(&mut self, spot: Spot, need: Need) {
        if self.get(spot).is_open() {
            self.at(spot).require(need);
        }
    }

    #[inline]
    fn layer_of(&self, floor: Floor) -> usize {
        (i32::from(floor.0) - i32::from(self.lowest.0)) as usize
    }

    pub(super) fn has_floor(&self, floor: Floor) -> bool {
        (self.lowest..=self.highest).contains(&floor)
    }

    /// From the lowest floor up.
    pub(super) fn spots(&self, is_wanted: impl Fn(&Patch) -> bool) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (layer, z) in self.layers.iter().zip(self.lowest.0..=self.highest.0) {
            let wanted = layer.values().iter().enumerate().filter(|(_, patch)| is_wanted(patch));
            spots.extend(wanted.map(|(index, _)| self.area.position_of(index).on(Floor(z))));
        }
        spots
    }

    /// The open tiles that are a region's own, and not its children's.
    pub(super) fn space_of(&self, region: NodeId) -> Vec<Spot> {
        self.spots(|patch| patch.structure == Structure::Open && patch.region == region)
    }

    /// The sides of a tile on which its floor ends.
    pub(super) fn closed_sides(&self, spot: Spot) -> [bool; 4] {
        beside(spot).map(|next| !matches!(self.get(next).structure, Structure::Open | Structure::Slot))
    }

    /// Splits tiles of one floor into connected pieces, the largest first.
    pub(super) fn pieces(&self, spots: &[Spot]) -> Vec<Vec<Spot>> {
        let mut is_left = Grid::filled(self.area, false);
        spots.iter().for_each(|spot| is_left[spot.tile] = true);
        let mut take = |spot: &Spot| is_left.get_mut(spot.tile).is_some_and(std::mem::take);
        let mut pieces = Vec::new();
        for first in spots {
            let (mut piece, mut done) = (Vec::from_iter(take(first).then_some(*first)), 0);
            while let Some(&here) = piece.get(done) {
                piece.extend(beside(here).into_iter().filter(&mut take));
                done += 1;
            }
            pieces.extend((done > 0).then_some(piece));
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        pieces
    }

    pub(super) fn moves(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let patch = self.get(spot);
        let climbs = [patch.leads_up.then(|| spot.up()), patch.leads_down.then(|| spot.down())];
        let nexts = beside(spot).into_iter().chain(climbs.into_iter().flatten());
        nexts.filter(|&next| self.get(next).is_passable())
    }

    /// Everything that can be walked to from the entrances, without passing what is shut.
    pub(super) fn reach(&self, is_shut: impl Fn(Spot) -> bool) -> Reach {
        let layers = self.layers.iter().map(|layer| layer.map(|_| false));
        let mut reach = Reach { lowest: self.lowest, layers: layers.collect() };
        let mut frontier = self.entrances.clone();
        while let Some(here) = frontier.pop() {
            if !reach.has(here) && !is_shut(here) {
                reach.layers[self.layer_of(here.floor)][here.tile] = true;
                frontier.extend(self.moves(here));
            }
        }
        reach
    }

    pub(super) fn squares(&self, content: &Content) -> Squares {
        let (rules, towns) = (&content.interiors, &content.towns);
        let square = |spot: Spot| {
            let patch = self.get(spot);
            let object = match (patch.structure, patch.leads_up, patch.leads_down) {
                (Structure::Shell, ..) if spot.floor == Floor::GROUND => None,
                _ if patch.is_wall() && spot.floor < Floor::GROUND => Some(rules.cellar_wall),
                _ if patch.is_wall() => Some(towns.wall),
                (Structure::Door, ..) => Some(towns.door),
                (Structure::Railing, ..) => Some(rules.railing),
                (_, true, false) => Some(rules.stairs.0),
                (_, false, true) => Some(rules.stairs.1),
                (_, true, true) => Some(rules.stairs.2),
                _ => None,
            };
            (spot, Square { ground: patch.ground, object, region: patch.region, thing: patch.thing })
        };
        self.spots(|patch| patch.structure != Structure::Void).into_iter().map(square).collect()
    }
}

pub(super) struct Reach {
    lowest: Floor,
    layers: Vec<Grid<Tile, bool>>,
}

impl Reach {
    pub(super) fn has(&self, spot: Spot) -> bool {
        let layer = self.layers.get((i32::from(spot.floor.0) - i32::from(self.lowest.0)) as usize);
        layer.and_then(|layer| layer.get(spot.tile)) == Some(&true)
    }
}

/// North, east, south and west.
#[inline]
pub(super) fn beside(spot: Spot) -> [Spot; 4] {
    Dir::CARDINAL.map(|dir| spot.step(dir))
}

/// Clockwise from north.
#[inline]
pub(super) fn around(spot: Spot) -> [Spot; 8] {
    Dir::ALL.map(|dir| spot.step(dir))
}

pub(super) fn bounds(spots: &[Spot]) -> Area<Tile> {
    Area::bounding(spots.iter().map(|spot| spot.tile)).unwrap_or_default()
}

/// Groups spots, which must be sorted by floor.
pub(super) fn by_floor(spots: &[Spot]) -> impl DoubleEndedIterator<Item = &[Spot]> + Clone {
    spots.chunk_by(|a, b| a.floor == b.floor)
}

/// A seeded number below `count`, to break ties between tiles.
#[inline]
pub(super) fn whim(seed: Seed, tile: Tile, count: usize) -> i32 {
    seed.at(tile).below(count) as i32
}
