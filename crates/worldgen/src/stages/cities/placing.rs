//! The cities placed so far. It keeps them apart, and sees that roads and ships can join them all.

use burgage_atlas::LandmassId;

use super::{Rule, SPACING};
use crate::{prelude::*, stages::survey::Survey, tools::regions::bodies};

/// An index among the separate bodies of sea.
type SeaIndex = usize;

#[derive(Clone, Copy)]
struct Placed {
    cell: Cell,
    landmass: LandmassId,
    sea: Option<SeaIndex>,
    /// Its place among the kept towns.
    origin: Option<usize>,
    is_pinned: bool,
}

pub(super) struct Placing<'a> {
    rule: &'a Rule<'a>,
    survey: &'a Survey,
    most: usize,
    placed: Vec<Placed>,
    /// How many cities are too near each cell.
    crowding: Grid<Cell, u8>,
    seas: Grid<Cell, Option<SeaIndex>>,
    /// For each landmass, its coastal candidates with their seas, best first.
    landings: Vec<Vec<(Cell, SeaIndex)>>,
    /// For each landmass, whether it is on the network. `None` until it has been tried.
    is_joined: Vec<Option<bool>>,
}

impl<'a> Placing<'a> {
    pub(super) fn new(atlas: &Atlas, rule: &'a Rule, survey: &'a Survey, candidates: &[Cell]) -> Self {
        let mut seas = Grid::filled(atlas.cells(), None);
        for (index, sea) in
            bodies(atlas.cells(), |cell| atlas.surface[cell] == Surface::Sea).into_iter().enumerate()
        {
            sea.into_iter().for_each(|cell| seas[cell] = Some(index));
        }
        let lands = atlas.landmasses.len();
        let mut placing = Self {
            rule,
            survey,
            seas,
            most: atlas.settings.cities as usize,
            placed: Vec::new(),
            crowding: Grid::filled(atlas.cells(), 0),
            landings: vec![Vec::new(); lands],
            is_joined: vec![None; lands],
        };
        for &cell in candidates {
            if let Some(sea) = placing.sea_beside(cell) {
                placing.landings[rule.landmass(cell).index()].push((cell, sea));
            }
        }
        placing
    }

    pub(super) fn count(&self) -> usize {
        self.placed.len()
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.count() < self.most && self.crowding[cell] == 0 && self.rule.has_room(cell)
    }

    pub(super) fn keep(&mut self, cell: Cell, origin: usize, is_pinned: bool) {
        self.place(cell, Some(origin), is_pinned);
    }

    /// Joins the kept towns into one network, and drops those that cannot be joined. With none, the network begins on
    /// the largest land that has room.
    pub(super) fn join_up(&mut self, candidates: &[Cell]) {
        let with_room = || {
            candidates.iter().filter(|&&cell| self.is_open(cell)).map(|&cell| self.rule.landmass(cell)).min()
        };
        let Some(first) = self.placed.iter().map(|town| town.landmass).min().or_else(with_room) else {
            return;
        };
        self.is_joined[first.index()] = Some(true);
        if self.placed.is_empty()
            && let Some(port) = self.landing(first, |_| true)
        {
            self.place(port.0, None, false);
        }
        loop {
            let (reached, mut apart) =
                (self.reached(), self.placed.iter().filter(|town| !self.is_joined(town.landmass)));
            let linked = apart.clone().find(|town| town.sea.is_some_and(|sea| reached.contains(&sea)));
            let Some(&Placed { landmass, .. }) = linked.or_else(|| apart.next()) else { break };
            if !self.join(landmass) {
                let on_it = self.placed.iter().enumerate().filter(|(_, town)| town.landmass == landmass);
                let last = on_it
                    .max_by_key(|(_, town)| (!town.is_pinned, town.sea.is_none(), town.origin))
                    .map(|(index, _)| index);
                // A pinned town gives way only when no other town could make room for its port.
                let is_blocked_by_count =
                    self.count() + 2 > self.most && last.is_some_and(|index| self.placed[index].is_pinned);
                self.evict(self.spare().filter(|_| is_blocked_by_count).or(last));
            }
        }
    }

    /// Gives a landmass a city, at the cost of a spare one elsewhere if need be.
    pub(super) fn make_sure_of(&mut self, landmass: LandmassId) {
        if !self.is_joined(landmass) && !self.landings[landmass.index()].is_empty() {
            if self.count() >= self.most {
                self.evict(self.spare());
            }
            self.join(landmass);
        }
    }

    /// The first city on any landmass is a port, so that ships can join it to the rest.
    pub(super) fn pick(&mut self, cell: Cell) {
        if !self.is_open(cell) {
            return;
        }
        let landmass = self.rule.landmass(cell);
        if self.is_joined[landmass.index()].is_none() {
            self.is_joined[landmass.index()] = Some(self.join(landmass));
        }
        if self.is_joined(landmass) && self.is_open(cell) {
            self.place(cell, None, false);
        }
    }

    /// Each city's cell and origin. Kept towns keep their order.
    pub(super) fn finish(mut self) -> impl Iterator<Item = (Cell, Option<usize>)> {
        self.placed.sort_by_key(|town| town.origin.unwrap_or(usize::MAX));
        self.placed.into_iter().map(|town| (town.cell, town.origin))
    }

    fn is_joined(&self, landmass: LandmassId) -> bool {
        self.is_joined[landmass.index()] == Some(true)
    }

    /// The seas on which the network has a port.
    fn reached(&self) -> Vec<SeaIndex> {
        let mut seas: Vec<_> = self
            .placed
            .iter()
            .filter(|town| self.is_joined(town.landmass))
            .filter_map(|town| town.sea)
            .collect();
        seas.sort_unstable();
        seas.dedup();
        seas
    }

    /// Finds or places a port on a landmass, and one of the network's on the same sea.
    fn join(&mut self, landmass: LandmassId) -> bool {
        let reached = self.reached();
        let own: Vec<_> =
            self.placed.iter().filter(|town| town.landmass == landmass).filter_map(|town| town.sea).collect();
        let is_joined = own.iter().any(|sea| reached.contains(sea))
            || self
                .landing(landmass, |sea| reached.contains(&sea))
                .inspect(|port| self.place(port.0, None, false))
                .is_some()
            || own.iter().any(|&sea| self.reach(sea))
            || self.join_by_two_ports(landmass);
        if is_joined {
            self.is_joined[landmass.index()] = Some(true);
        }
        is_joined
    }

    fn join_by_two_ports(&mut self, landmass: LandmassId) -> bool {
        let mut tried = Vec::new();
        while let Some((port, sea)) = self.landing(landmass, |sea| !tried.contains(&sea)) {
            self.place(port, None, false);
            if self.reach(sea) {
                return true;
            }
            self.evict(Some(self.count() - 1));
            tried.push(sea);
        }
        false
    }

    /// Gives the network a port on a sea.
    fn reach(&mut self, sea: SeaIndex) -> bool {
        let mut joined = (0..self.landings.len() as u32).map(LandmassId).filter(|&land| self.is_joined(land));
        let port = joined.find_map(|land| self.landing(land, |its| its == sea));
        port.inspect(|port| self.place(port.0, None, false)).is_some()
    }

    fn landing(&self, landmass: LandmassId, suits: impl Fn(SeaIndex) -> bool) -> Option<(Cell, SeaIndex)> {
        self.landings[landmass.index()].iter().copied().find(|&(cell, sea)| suits(sea) && self.is_open(cell))
    }

    /// The sea that a port here would sail on, unless it could be either of two.
    fn sea_beside(&self, cell: Cell) -> Option<SeaIndex> {
        if !self.survey.by_sea(cell) {
            return None;
        }
        let mut seas = Area::around(cell, 2).iter().filter_map(|near| self.seas[near]);
        seas.next().filter(|&first| seas.all(|sea| sea == first))
    }

    /// The last town that the network does not depend on, and that is not pinned.
    fn spare(&self) -> Option<usize> {
        let is_spare = |town: &Placed| {
            let is_twin = |other: &Placed| {
                other.cell != town.cell
                    && other.landmass == town.landmass
                    && (town.sea.is_none() || other.sea == town.sea)
            };
            !town.is_pinned && self.placed.iter().any(is_twin)
        };
        self.placed
            .iter()
            .enumerate()
            .filter(|(_, town)| is_spare(town))
            .max_by_key(|(_, town)| town.origin)
            .map(|(index, _)| index)
    }

    fn place(&mut self, cell: Cell, origin: Option<usize>, is_pinned: bool) {
        self.placed.push(Placed {
            cell,
            landmass: self.rule.landmass(cell),
            sea: self.sea_beside(cell),
            origin,
            is_pinned,
        });
        self.crowd(cell, 1);
    }

    fn evict(&mut self, index: Option<usize>) {
        if let Some(index) = index {
            let town = self.placed.remove(index);
            self.crowd(town.cell, -1);
        }
    }

    fn crowd(&mut self, city: Cell, by: i8) {
        for cell in Area::around(city, SPACING).intersection(self.crowding.area()).iter() {
            self.crowding[cell] = self.crowding[cell].wrapping_add_signed(by);
        }
    }
}
