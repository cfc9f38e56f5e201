//! Finds ground that a fully built town would cut off, and either opens a way to it or plants it.

use super::draft::PlanDraft;
use crate::{
    LineId, Lot, LotId, SiteTile,
    plan::{Closure, Thicket, WallPart},
    prelude::*,
    stretch::Stretch,
};

/// A larger pocket is worth a postern in the wall, or the loss of a lot.
const LARGEST_THICKET: usize = 140;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unreached,
    Reached,
    Water,
    Masonry,
    /// The number of lots that cover it.
    Lots(u8),
}

struct Survey(Grid<Tile, State>);

/// `wall` is the line that is being planned, if any, and `blocks` says which of its parts stop a walker.
pub(super) fn resolve(
    draft: &mut PlanDraft,
    starts: &[Tile],
    wall: &mut [(Tile, WallPart)],
    blocks: impl Fn(WallPart) -> bool,
) -> Vec<Thicket> {
    let mut survey = Survey(draft.site.ground.map(|&ground| match ground {
        SiteTile::Sea | SiteTile::Lake | SiteTile::River => State::Water,
        _ => State::Unreached,
    }));
    let bridges = draft.stretches.iter().filter(|stretch| !draft.water.is_clear(stretch.bounds()));
    for tile in bridges.flat_map(Stretch::spine).chain(draft.old.bridges.iter().copied()) {
        survey.set(tile, State::Unreached);
    }
    // Like water, these are in the way and cannot be opened.
    draft.old.blocked.iter().for_each(|&tile| survey.set(tile, State::Water));
    wall.iter().filter(|&&(_, part)| blocks(part)).for_each(|&(tile, _)| survey.set(tile, State::Masonry));
    draft.old.lots.iter().map(|(_, lot)| lot).chain(&draft.lots).for_each(|lot| survey.cover(lot, 1));
    for &start in starts {
        if survey.is(start, State::Unreached) {
            survey.reach(start, |_| ());
        }
    }

    let mut pockets = Vec::new();
    for index in 0..draft.area().len() {
        if survey.0.values()[index] == State::Unreached {
            let mut pocket = Vec::new();
            survey.reach(draft.area().position_of(index), |tile| pocket.push(tile));
            // It counts as water from here on, so that no way is opened into one pocket from another.
            pocket.iter().for_each(|&tile| survey.set(tile, State::Water));
            pockets.push(pocket);
        }
    }
    // What lies beyond the survey is unknown, so a pocket that touches its edge is opened if it can be, and never planted.
    let within = draft.area().grown(-1);
    let is_open_ended = |pocket: &[Tile]| pocket.iter().any(|&tile| !within.contains(tile));
    pockets.retain(|pocket| {
        let is_opened = (pocket.len() > LARGEST_THICKET || is_open_ended(pocket))
            && (survey.give_up_a_lot(pocket, &mut draft.lots) || survey.cut_postern(pocket, wall));
        if is_opened {
            pocket.iter().for_each(|&tile| survey.set(tile, State::Reached));
        }
        !is_opened && !is_open_ended(pocket)
    });

    let old = draft.old.lots.iter().filter_map(|(id, lot)| Some(((*id)?, lot)));
    let known: Vec<_> = old.chain((draft.old.lot_count..).map(LotId).zip(&draft.lots)).collect();
    let mut thickets = Vec::new();
    for tiles in pockets {
        let beside = lots_beside(&tiles, known.iter().copied());
        let is_walled =
            || tiles.iter().flat_map(|tile| tile.neighbours4()).any(|tile| survey.is(tile, State::Masonry));
        let ways_in: Vec<_> =
            beside.iter().filter(|(_, lot)| survey.leads_in(lot, &tiles)).map(|&(id, _)| id).collect();
        let closure = match (ways_in.is_empty(), beside.is_empty()) {
            (false, _) => Closure::AllOf(ways_in),
            (true, false) => Closure::AnyOf(beside.into_iter().map(|(id, _)| id).collect()),
            (true, true) if is_walled() => Closure::Line(LineId(draft.old.line_count)),
            (true, true) => continue,
        };
        thickets.push(Thicket { tiles, closure });
    }
    let is_new = |thicket: &Thicket| thicket.closure.lots().iter().any(|lot| lot.0 >= draft.old.lot_count);
    thickets.extend(survey.shut_corners(&known).into_iter().filter(is_new));
    survey.order_safely(wall);
    thickets
}

fn lots_beside<'a, Key>(tiles: &[Tile], lots: impl Iterator<Item = (Key, &'a Lot)>) -> Vec<(Key, &'a Lot)> {
    let Some(bounds) = Area::bounding(tiles.iter().copied()) else { return Vec::new() };
    let touches = |area: Area<Tile>| area.overlaps(bounds) && tiles.iter().any(|&tile| area.contains(tile));
    lots.filter(|(_, lot)| touches(lot.area.grown(1))).collect()
}

impl Survey {
    #[inline]
    fn is(&self, tile: Tile, state: State) -> bool {
        self.0.get(tile) == Some(&state)
    }

    #[inline]
    fn set(&mut self, tile: Tile, state: State) {
        self.0.get_mut(tile).into_iter().for_each(|old| *old = state);
    }

    fn cover(&mut self, lot: &Lot, change: i8) {
        for tile in lot.area.intersection(self.0.area()).iter() {
            let count = if let State::Lots(count) = self.0[tile] { count } else { 0 };
            self.0[tile] = match count.saturating_add_signed(change) {
                0 => State::Reached,
                count => State::Lots(count),
            };
        }
    }

    fn reach(&mut self, start: Tile, mut visit: impl FnMut(Tile)) {
        let mut frontier = vec![start];
        self.set(start, State::Reached);
        while let Some(tile) = frontier.pop() {
            visit(tile);
            for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
                let next = Tile::new(tile.x + dx, tile.y + dy);
                if let Some(state @ State::Unreached) = self.0.get_mut(next) {
                    *state = State::Reached;
                    frontier.push(next);
                }
            }
        }
    }

    /// Whether a pocket can be walked into across a lot, while that is empty.
    fn leads_in(&self, lot: &Lot, pocket: &[Tile]) -> bool {
        let (inner, frame) = (lot.area.grown(-1), lot.frame());
        let is_entrance = |(tile, dir): (Tile, Dir)| {
            self.is(tile.step(dir), State::Lots(1)) && inner.contains(tile.step(dir).step(dir))
        };
        self.is(frame.tile(frame.frontage / 2, -1), State::Reached)
            && pocket.iter().copied().flat_map(Tile::facings).any(is_entrance)
    }

    /// Removes the smallest ordinary lot that backs on a pocket, to leave a way into it.
    fn give_up_a_lot(&mut self, pocket: &[Tile], lots: &mut Vec<Lot>) -> bool {
        let leads_in = |lot: &Lot| lot.zone <= Zone::Shore && self.leads_in(lot, pocket);
        let mut beside = lots_beside(pocket, lots.iter().enumerate());
        beside.sort_by_key(|(_, lot)| lot.area.len());
        let given_up = beside.into_iter().find(|(_, lot)| leads_in(lot)).map(|(index, _)| index);
        given_up.inspect(|&index| self.cover(&lots.remove(index), -1)).is_some()
    }

    fn cut_postern(&mut self, pocket: &[Tile], wall: &mut [(Tile, WallPart)]) -> bool {
        let through = |(from, dir): (Tile, Dir)| {
            let onward = from.step(dir).ray(dir);
            let masonry: Vec<_> = onward.take(4).take_while(|&tile| self.is(tile, State::Masonry)).collect();
            self.is(masonry.last()?.step(dir), State::Reached).then_some(masonry)
        };
        let at_wall = pocket.iter().copied().flat_map(Tile::facings);
        let ways = at_wall.filter(|&(tile, dir)| self.is(tile.step(dir), State::Masonry)).filter_map(through);
        let Some(postern) = ways.min_by_key(Vec::len) else { return false };
        for (tile, part) in wall.iter_mut().filter(|(tile, _)| postern.contains(tile)) {
            *part = WallPart::Gate;
            self.set(*tile, State::Reached);
        }
        true
    }

    /// Moves earlier in the building order any wall tile that would be unreachable when its turn came.
    fn order_safely(&mut self, wall: &mut [(Tile, WallPart)]) {
        // Works backwards from the finished wall: a tile can be removed once it can be walked up to.
        let (mut taken_down, mut waiting) = (Vec::new(), Vec::new());
        for &piece in wall.iter().rev() {
            waiting.push(piece);
            while let Some(index) = waiting
                .iter()
                .position(|(tile, _)| tile.neighbours4().iter().any(|&next| self.is(next, State::Reached)))
            {
                let piece = waiting.remove(index);
                self.set(piece.0, State::Reached);
                taken_down.push(piece);
            }
        }
        taken_down.extend(waiting);
        taken_down.reverse();
        wall.copy_from_slice(&taken_down);
    }

    /// The corners of empty lots that two neighbours could shut off from the rest of the lot.
    fn shut_corners(&self, lots: &[(LotId, &Lot)]) -> Vec<Thicket> {
        let is_shared = |tile: Tile| matches!(self.0.get(tile), Some(State::Lots(2..)));
        let mut thickets = Vec::new();
        for (_, lot) in lots {
            let (min, max) = (lot.area.min, lot.area.max());
            for (x, dx, y, dy) in
                [(min.x, 1, min.y, 1), (max.x, -1, min.y, 1), (min.x, 1, max.y, -1), (max.x, -1, max.y, -1)]
            {
                let corner = Tile::new(x, y);
                if !is_shared(corner) && is_shared(corner.offset(dx, 0)) && is_shared(corner.offset(0, dy)) {
                    let beside = lots_beside(&[corner], lots.iter().copied());
                    let closure = Closure::AnyOf(beside.into_iter().map(|(id, _)| id).collect());
                    thickets.push(Thicket { tiles: vec![corner], closure });
                }
            }
        }
        thickets
    }
}
