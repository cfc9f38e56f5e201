//! One level while it is being dug, and the cuts that every kind of dungeon shares.

use std::collections::VecDeque;

use crate::prelude::*;

/// A level and its walls fit in this square. The diggers keep to the middle, which leaves room for locked rooms.
pub(super) const CANVAS: Area<Tile> = Area { min: Tile::new(-31, -31), width: 63, height: 63 };
pub(super) const MIDDLE: Area<Tile> = Area { min: Tile::new(-22, -22), width: 45, height: 45 };
/// A shortcut is dug only if it saves at least this many steps.
const LEAST_SAVING: u16 = 14;
const LONGEST_SHORT_CUT: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    Rock,
    Passage,
    Door,
    Chamber(u8),
}

#[derive(Clone)]
pub(super) struct Level {
    pub(super) cuts: Grid<Tile, Cut>,
    pub(super) chambers: u8,
}

/// A room to be cut into the rock beside an open tile.
#[derive(Clone, Copy)]
pub(super) struct Annex {
    pub(super) width: i32,
    pub(super) depth: i32,
    /// The length of the way in. With 1, the room shares a wall with what it opens off.
    pub(super) way: i32,
    /// How many of its tiles lie to the left of the way in.
    pub(super) left: i32,
}

impl Annex {
    pub(super) fn centred(width: i32, depth: i32, way: i32) -> Self {
        Self { width, depth, way, left: width / 2 }
    }

    fn area(self, from: Tile, dir: Dir) -> Area<Tile> {
        let (near, far) = (from.ahead(dir, self.way + 1), from.ahead(dir, self.way + self.depth));
        let right = self.width - 1 - self.left;
        Area::spanning(near.ahead(dir.turned(-2), self.left), far.ahead(dir.turned(2), right))
    }
}

impl Level {
    pub(super) fn solid() -> Self {
        Self { cuts: Grid::filled(CANVAS, Cut::Rock), chambers: 0 }
    }

    pub(super) fn cut(&self, tile: Tile) -> Cut {
        self.cuts.get(tile).copied().unwrap_or(Cut::Rock)
    }

    pub(super) fn is_open(&self, tile: Tile) -> bool {
        self.cut(tile) != Cut::Rock
    }

    pub(super) fn is_solid(&self, area: Area<Tile>) -> bool {
        area.iter().all(|tile| !self.is_open(tile))
    }

    pub(super) fn open(&self) -> impl Iterator<Item = Tile> {
        self.cuts.iter().filter(|&(_, &cut)| cut != Cut::Rock).map(|(tile, _)| tile)
    }

    /// Whether a tile and all its neighbours are in one chamber.
    pub(super) fn is_roomy(&self, tile: Tile) -> bool {
        let cut = self.cut(tile);
        matches!(cut, Cut::Chamber(_)) && tile.neighbours8().into_iter().all(|near| self.cut(near) == cut)
    }

    pub(super) fn dig_chamber(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Cut {
        let chamber = Cut::Chamber(self.chambers);
        self.chambers += 1;
        tiles.into_iter().for_each(|tile| self.cuts[tile] = chamber);
        chamber
    }

    /// What is already open stays as it is.
    pub(super) fn dig_passage(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        for tile in tiles {
            if CANVAS.grown(-1).contains(tile) && !self.is_open(tile) {
                self.cuts[tile] = Cut::Passage;
            }
        }
    }

    /// Every open tile that has rock on one side, with that side, in a random order.
    pub(super) fn faces(&self, stream: &mut Stream) -> Vec<(Tile, Dir)> {
        let sides = self.open().flat_map(Tile::facings);
        let mut faces: Vec<_> = sides.filter(|&(tile, dir)| self.can_bore(tile, dir, 1)).collect();
        faces.shuffle(stream);
        faces
    }

    /// Whether a straight way of this length would have rock on both sides.
    pub(super) fn can_bore(&self, from: Tile, dir: Dir, length: i32) -> bool {
        let (first, last) = (from.step(dir), from.ahead(dir, length));
        self.is_solid(Area::spanning(first.step(dir.turned(-2)), last.step(dir.turned(2))))
    }

    /// Digs an annex and its way in, if there is only rock there. `trim` says which of its tiles stay rock.
    pub(super) fn annex(
        &mut self,
        (from, dir): (Tile, Dir),
        annex: Annex,
        within: Area<Tile>,
        mut trim: impl FnMut(Area<Tile>, Tile) -> bool,
    ) -> Option<Cut> {
        let area = annex.area(from, dir);
        if !(within.encloses(area) && self.can_bore(from, dir, annex.way) && self.is_solid(area.grown(1))) {
            return None;
        }
        let threshold = from.ahead(dir, annex.way + 1);
        let way_in = Area::spanning(threshold, threshold.ahead(dir, 1));
        let kept = flood(threshold, area, |tile| way_in.contains(tile) || !trim(area, tile));
        self.dig_passage((1..=annex.way).map(|steps| from.ahead(dir, steps)));
        Some(self.dig_chamber(kept.positions_of(true)))
    }

    /// Makes loops, by cutting through where that saves the longest walks.
    pub(super) fn cut_loops(&mut self, count: usize, stream: &mut Stream) {
        let through = |level: &Self, (from, dir): (Tile, Dir)| {
            let length =
                (1..=LONGEST_SHORT_CUT).find(|&length| level.is_open(from.ahead(dir, length + 1)))?;
            level.can_bore(from, dir, length).then_some((from, dir, length))
        };
        for _ in 0..count {
            let ways = self.faces(stream).into_iter().filter_map(|face| through(self, face)).take(10);
            let savings = ways.map(|(from, dir, length)| {
                let walk = self.walks_from(from, |_| true)[from.ahead(dir, length + 1)];
                (walk.unwrap_or(u16::MAX).saturating_sub(2 * length as u16), from, dir, length)
            });
            if let Some((LEAST_SAVING.., from, dir, length)) = savings.max() {
                self.dig_passage((1..=length).map(|steps| from.ahead(dir, steps)));
            }
        }
    }

    /// Puts doors in a share of the one-tile gaps that lead into chambers.
    pub(super) fn hang_doors(&mut self, share: f32, stream: &mut Stream) {
        for tile in self.cuts.positions_of(Cut::Passage).collect::<Vec<_>>() {
            let is_gap = |dir: Dir| {
                matches!(self.cut(tile.step(dir)), Cut::Chamber(_))
                    && self.is_open(tile.step(dir.opposite()))
                    && [-2, 2].into_iter().all(|turn| !self.is_open(tile.step(dir.turned(turn))))
            };
            let is_alone = tile.neighbours4().into_iter().all(|near| self.cut(near) != Cut::Door);
            if Dir::CARDINAL.into_iter().any(is_gap) && is_alone && stream.random::<f32>() < share {
                self.cuts[tile] = Cut::Door;
            }
        }
    }

    /// The steps to each open tile, without diagonals, over those that `may_pass`.
    pub(super) fn walks_from(&self, start: Tile, may_pass: impl Fn(Tile) -> bool) -> Grid<Tile, Option<u16>> {
        let (mut walks, mut frontier) = (Grid::filled(self.cuts.area(), None), VecDeque::from([(start, 0)]));
        walks[start] = Some(0);
        while let Some((here, steps)) = frontier.pop_front() {
            for next in here.neighbours4() {
                if self.is_open(next) && walks[next].is_none() && may_pass(next) {
                    walks[next] = Some(steps + 1);
                    frontier.push_back((next, steps + 1));
                }
            }
        }
        walks
    }

    /// The same level with one tile moved to `to`, mirrored so that most of it lies towards `centre`.
    pub(super) fn moved(
        &self,
        from: Tile,
        to: Tile,
        centre: Tile,
        swaps_axes: bool,
    ) -> (Self, impl Fn(Tile) -> Tile) {
        let turned = move |tile: Tile| if swaps_axes { Tile::new(tile.y, tile.x) } else { tile };
        let from = turned(from);
        let sign = |own: i32, outward: i32| if (own < 0) == (outward < 0) { 1 } else { -1 };
        let (sx, sy) = (sign(from.x, to.x - centre.x), sign(from.y, to.y - centre.y));
        let place =
            move |tile: Tile| to.offset(sx * (turned(tile).x - from.x), sy * (turned(tile).y - from.y));
        let mut cuts = Grid::filled(Area::spanning(place(CANVAS.min), place(CANVAS.max())), Cut::Rock);
        self.open().for_each(|tile| cuts[place(tile)] = self.cuts[tile]);
        (Self { cuts, chambers: self.chambers }, place)
    }
}

/// Whether a tile is within so many steps, without diagonals, of a corner of an area.
pub(super) fn is_in_corner(area: Area<Tile>, tile: Tile, size: i32) -> bool {
    let (min, max) = (area.min, area.max());
    (tile.x - min.x).min(max.x - tile.x) + (tile.y - min.y).min(max.y - tile.y) < size
}
