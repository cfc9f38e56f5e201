//! Carves a room of a given size out of its parent, and walls it off.

use std::cmp::Reverse;

use super::{
    Maker,
    fit::{Fit, off_centre},
    regions::Region,
    rules::Wanted,
    site::{Need, Structure, around, bounds, by_floor, whim},
};
use crate::{NodeId, prelude::*};

/// A room grows by a tile each way for this many tiles of its parent's floor, and by two at most.
const ROOMY: usize = 45;
/// The side of the square that a large room needs somewhere, whatever its shape.
const ELBOW_ROOM: i32 = 3;
/// A piece of floor up to this size that a room cuts off is filled with wall.
const SCRAP: usize = 2;

/// What a tile of one floor is to a room that is being carved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupancy {
    /// A wall, or outside the building. A room can be built against it.
    Solid,
    /// Open floor of another region.
    Foreign,
    /// Open floor of the parent region.
    Free(Need),
}

struct Plan {
    floor: Floor,
    tiles: Grid<Tile, Occupancy>,
    free: Vec<Spot>,
    /// The bounds of the free tiles.
    area: Area<Tile>,
    elbow_room: i32,
}

struct Cut {
    room: Vec<Spot>,
    walls: Vec<Spot>,
    /// A wall tile that suits a door, and the parent's tile outside it.
    doorway: Option<(Spot, Spot)>,
}

impl Plan {
    #[inline]
    fn get(&self, tile: Tile) -> Occupancy {
        self.tiles.get(tile).copied().unwrap_or(Occupancy::Solid)
    }

    #[inline]
    fn is_free(&self, tile: Tile) -> bool {
        matches!(self.get(tile), Occupancy::Free(_))
    }

    /// Whether a block and its walls avoid every tile that must stay as it is.
    fn admits(&self, block: Area<Tile>, is_locked: bool) -> bool {
        block.grown(1).iter().all(|tile| match self.get(tile) {
            Occupancy::Solid | Occupancy::Free(Need::None) => true,
            Occupancy::Free(Need::Clear) => !is_locked && block.contains(tile),
            Occupancy::Foreign => !is_locked,
            Occupancy::Free(Need::Common) => false,
        })
    }

    /// Extends each side over any leftover strip that would be too thin to use.
    fn snug(&self, mut block: Area<Tile>, is_locked: bool) -> Area<Tile> {
        for side in Dir::CARDINAL {
            let has = |distance, ground: &dyn Fn(Occupancy) -> bool| {
                strip(block, side, distance).iter().any(|tile| ground(self.get(tile)))
            };
            let is_common = |distance| has(distance, &|ground| ground == Occupancy::Free(Need::Common));
            let ends = |&distance: &i32| {
                is_common(distance) || !has(distance, &|ground| matches!(ground, Occupancy::Free(_)))
            };
            let Some(end) = (1..=3).find(ends) else { continue };
            let by = end - 1 - i32::from(is_common(end));
            let grown = block.union(strip(block, side, by));
            if by > 0 && self.admits(grown, is_locked) {
                block = grown;
            }
        }
        block
    }
}

/// The side of the largest square in a space, capped at [`ELBOW_ROOM`].
fn elbow_room(space: &[Spot]) -> i32 {
    let mut has = Grid::filled(bounds(space), false);
    space.iter().for_each(|spot| has[spot.tile] = true);
    let is_clear = |square: Area<Tile>| square.iter().all(|tile| has.get(tile) == Some(&true));
    (2..=ELBOW_ROOM)
        .rfind(|&side| space.iter().any(|spot| is_clear(Area::new(spot.tile, side, side))))
        .unwrap_or(1)
}

/// The line of tiles that lies so far beyond one side of a block.
fn strip(block: Area<Tile>, side: Dir, distance: i32) -> Area<Tile> {
    let Area { min, width, height } = block;
    match side {
        Dir::North => Area::new(min.offset(0, -distance), width, 1),
        Dir::South => Area::new(min.offset(0, height - 1 + distance), width, 1),
        Dir::West => Area::new(min.offset(-distance, 0), 1, height),
        _ => Area::new(min.offset(width - 1 + distance, 0), 1, height),
    }
}

impl<'a> Maker<'a> {
    /// Takes a perfect fit on any floor if there is one, and else an imperfect one.
    pub(super) fn carve(
        &mut self,
        parent: NodeId,
        wanted: &Wanted<'a>,
        levels: (Floor, Floor),
        least_left: &dyn Fn(Floor) -> (i32, i32),
    ) -> Option<Region<'a>> {
        let space = self.indoors_of(parent);
        let is_walled = wanted.template.nature == Nature::Room;
        if is_walled && !self.site.get(*space.first()?).is_indoors() {
            return None;
        }
        let plans: Vec<_> = by_floor(&space).map(|free| self.plan(free)).collect();
        let (width, height) = wanted.size().sides();
        let mut choices = Vec::new();
        for stack in plans.windows(wanted.rule.floors.map_or(1, |floors| floors.get() as usize)) {
            let (plan, top) = (&stack[0], stack[stack.len() - 1].floor);
            let (across, along) = least_left(plan.floor);
            let is_roomy = plan.free.len() as i32 >= width * height + across * along;
            let floor = if wanted.asks(Placing::Top) { top } else { plan.floor };
            if is_roomy && wanted.allows(floor, levels) {
                choices
                    .extend(self.positions(plan, wanted).into_iter().map(|(fit, block)| (fit, block, stack)));
            }
        }
        // The upper floors share their rooms evenly.
        let room_left = |plan: &Plan| if wanted.asks(Placing::Upstairs) { plan.free.len() } else { 0 };
        choices.sort_by_key(|(fit, _, stack)| {
            (fit.misses, Reverse(room_left(&stack[0])), stack[0].floor, fit.taste)
        });
        let cuts = choices.into_iter().find_map(|(_, block, stack)| {
            let cut = |plan: &Plan| self.cut(plan, block, wanted, least_left(plan.floor));
            stack.iter().map(cut).collect::<Option<Vec<_>>>()
        })?;
        self.build(parent, wanted, &cuts)
    }

    fn plan(&self, free: &[Spot]) -> Plan {
        let (floor, area) = (free[0].floor, bounds(free));
        let mut tiles = Grid::from_fn(area.grown(1), |tile| match self.site.get(tile.on(floor)).structure {
            Structure::Open | Structure::Railing => Occupancy::Foreign,
            _ => Occupancy::Solid,
        });
        free.iter().for_each(|&spot| tiles[spot.tile] = Occupancy::Free(self.site.get(spot).need));
        Plan { floor, tiles, free: free.to_vec(), area, elbow_room: elbow_room(free) }
    }

    /// The candidate blocks for a room. They are not fully tested, since `cut` is too slow to run on all.
    fn positions(&self, plan: &Plan, wanted: &Wanted) -> Vec<(Fit, Area<Tile>)> {
        let (is_walled, is_locked) = (wanted.template.nature == Nature::Room, wanted.rule.lock.is_some());
        let (width, height) = wanted.size().sides();
        let (seed, slack) = (wanted.scope.seed, (plan.free.len() / ROOMY).min(2) * usize::from(is_walled));
        let ideal =
            (width + seed.with(10).below(slack + 1) as i32, height + seed.with(11).below(slack + 1) as i32);
        let mut sizes = vec![(width, height), (height, width), ideal, (ideal.1, ideal.0)];
        sizes.sort_unstable();
        sizes.dedup();
        let mut blocks = Vec::new();
        for (width, height) in sizes {
            let corners =
                Area::new(plan.area.min, plan.area.width - width + 1, plan.area.height - height + 1);
            for block in corners.iter().map(|corner| Area::new(corner, width, height)) {
                let is_inside =
                    4 * block.iter().filter(|&tile| plan.is_free(tile)).count() >= 3 * block.len();
                if is_inside && (!is_walled || plan.admits(block, is_locked)) {
                    blocks.push(if is_walled { plan.snug(block, is_locked) } else { block });
                }
            }
        }
        blocks.sort_unstable_by_key(|block| (block.min, block.width, block.height));
        blocks.dedup();
        let judge = |block: Area<Tile>| {
            let tiles = block.iter().filter(|&tile| plan.is_free(tile)).count() as i32;
            let walls = block.grown(1).iter().filter(|&tile| plan.is_free(tile)).count() as i32 - tiles;
            let waste =
                if is_walled { 60 * walls / tiles + 2 * (tiles - ideal.0 * ideal.1).abs() } else { 0 };
            let misses = u8::from(tiles < width * height) + self.missed_by_room(plan, wanted, block);
            (Fit { misses, taste: waste + whim(seed, block.min, 12) }, block)
        };
        blocks.into_iter().map(judge).filter(|choice| wanted.accepts(choice.0)).collect()
    }

    fn missed_by_room(&self, plan: &Plan, wanted: &Wanted, block: Area<Tile>) -> u8 {
        let leans = Dir::CARDINAL.map(|side| strip(block, side, 1).iter().all(|tile| !plan.is_free(tile)));
        let is_missed = |placing: &&Placing| match **placing {
            Placing::Wall => !leans.contains(&true),
            Placing::Corner => !is_corner(leans),
            Placing::Middle => 4 * off_centre(block, plan.area) > plan.area.width + plan.area.height,
            Placing::Beside(kind) => !(Dir::CARDINAL.iter().flat_map(|&side| strip(block, side, 2).iter()))
                .map(|tile| self.site.get(tile.on(plan.floor)))
                .any(|patch| patch.structure == Structure::Open && self.kind_of(patch.region) == kind),
            _ => false,
        };
        self.missed_sides(wanted, block, plan.area) + wanted.rule.place.iter().filter(is_missed).count() as u8
    }

    /// The room in a block, if it leaves its parent in one piece and can have a door to that.
    fn cut(&self, plan: &Plan, block: Area<Tile>, wanted: &Wanted, least_left: (i32, i32)) -> Option<Cut> {
        let room: Vec<_> = plan.free.iter().copied().filter(|spot| block.contains(spot.tile)).collect();
        if wanted.template.nature != Nature::Room {
            return (!room.is_empty()).then_some(Cut { room, walls: Vec::new(), doorway: None });
        }
        if !plan.admits(block, wanted.rule.lock.is_some()) || self.site.pieces(&room).len() != 1 {
            return None;
        }
        let is_in_room = |spot: Spot| block.contains(spot.tile) && plan.is_free(spot.tile);
        let is_wall =
            |spot: &Spot| block.grown(1).contains(spot.tile) && around(*spot).into_iter().any(is_in_room);
        let outside = plan.free.iter().copied().filter(|&spot| !is_in_room(spot));
        let (mut walls, rest): (Vec<_>, Vec<_>) = outside.partition(is_wall);
        let mut pieces = self.site.pieces(&rest);
        pieces.retain(|piece| piece.iter().any(|&spot| around(spot).iter().any(|next| walls.contains(next))));
        let (left, scraps) = pieces.split_first()?;
        let is_scrap = |piece: &Vec<Spot>| {
            piece.len() <= SCRAP
                && piece.iter().all(|spot| plan.get(spot.tile) == Occupancy::Free(Need::None))
        };
        let (across, along) = least_left;
        let is_cramped =
            (left.len() as i32) < across * along || elbow_room(left) < across.min(along).min(plan.elbow_room);
        if is_cramped || !scraps.iter().all(is_scrap) {
            return None;
        }
        walls.extend(scraps.iter().flatten());

        let is_solid = |spot: Spot| walls.contains(&spot) || self.site.get(spot).is_wall();
        let commons: Vec<_> =
            left.iter().filter(|spot| plan.get(spot.tile) == Occupancy::Free(Need::Common)).collect();
        let doorways =
            walls.iter().flat_map(|&wall| Dir::CARDINAL.map(|out| (wall, out))).filter(|&(wall, out)| {
                is_in_room(wall.step(out.opposite()))
                    && left.contains(&wall.step(out))
                    && [2, -2].into_iter().all(|turn| is_solid(wall.step(out.turned(turn))))
            });
        let doorway = doorways.map(|(wall, out)| (wall, wall.step(out))).min_by_key(|&(wall, step)| {
            let walk = commons.iter().map(|common| common.steps_to(step)).min().unwrap_or(0);
            2 * walk + 6 * i32::from(self.site.get(step).has_stairs()) + whim(wanted.scope.seed, wall.tile, 3)
        });
        doorway.is_some().then_some(Cut { room, walls, doorway })
    }

    fn build(&mut self, parent: NodeId, wanted: &Wanted<'a>, cuts: &[Cut]) -> Option<Region<'a>> {
        let spots: Vec<_> = cuts.iter().flat_map(|cut| cut.room.iter().copied()).collect();
        let mut region = self.claim(parent, wanted, &spots)?;
        for cut in cuts {
            cut.walls.iter().for_each(|&wall| self.site.at(wall).structure = Structure::Partition);
            if let Some((wall, step)) = cut.doorway {
                self.site.at(step).require(Need::Common);
                region.doorways.push(wall);
            }
        }
        self.join_floors(&cuts[0].room, cuts.len(), wanted.scope.seed);
        Some(region)
    }
}

/// Whether two neighbouring sides are closed, given all four in turn.
pub(super) fn is_corner(closed: [bool; 4]) -> bool {
    (0..4).any(|side| closed[side] && closed[(side + 1) % 4])
}
