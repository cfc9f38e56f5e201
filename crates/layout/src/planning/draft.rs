//! A plan while it is being made: what has claimed each tile, and the streets laid so far.

use crate::{
    Lot, LotId, Site, SiteTile, StreetKind,
    mask::Mask,
    prelude::*,
    stretch::{Stretch, line},
};

const NO_STRETCH: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Free,
    /// Kept open in front of or round a lot. A street may still cross it.
    Apron,
    Street,
    /// The wall and its margins.
    Rampart,
    Water,
    Lot,
}

pub(super) struct PlanDraft<'a> {
    pub site: &'a Site,
    pub content: &'a Content,
    pub style: &'a TownStyle,
    pub water: Mask,
    pub rough: Mask,
    /// What no new lot may cover: every claim but the shared edges of lots in a row.
    pub taken: Mask,
    /// Water and lots, which nobody can walk over.
    pub solid: Mask,
    /// The walls of earlier plans, which no new street may take.
    pub masonry: Mask,
    pub stretches: Vec<Stretch>,
    /// Pairs of stretches whose spines meet.
    pub links: Vec<(u16, u16)>,
    /// The new ones.
    pub lots: Vec<Lot>,
    /// The middle of the whole settlement, which may be outside the site.
    pub hub: Tile,
    pub old: Old,
    claims: Grid<Tile, Claim>,
    /// The first stretch to cover each tile, and the first whose spine does.
    owners: Grid<Tile, u16>,
    spines: Grid<Tile, u16>,
}

/// What was planned on a site before.
#[derive(Default)]
pub(super) struct Old {
    /// The settlement's own stretches, which come first in the draft's: each one's index in the plan, and the walk
    /// to it from the centre in tenths of a tile.
    pub stretches: Vec<(u16, u32)>,
    /// Those of other towns have no id.
    pub lots: Vec<(Option<LotId>, Lot)>,
    /// Masonry and thickets.
    pub blocked: Vec<Tile>,
    pub thickets: Vec<Area<Tile>>,
    /// The middle lines of streets, where they cross water.
    pub bridges: Vec<Tile>,
    /// How many of each the plan has in all.
    pub stretch_count: u16,
    pub lot_count: u16,
    pub line_count: u8,
}

/// The result of testing how far a straight street could run.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// The first tile off the street that it starts from.
    pub start: Tile,
    /// The tiles of open ground that it crosses.
    pub length: i32,
    /// Where it meets another street's spine, if it does.
    pub joins: Option<Tile>,
}

impl<'a> PlanDraft<'a> {
    pub(super) fn new(site: &'a Site, content: &'a Content) -> Self {
        let area = site.ground.area();
        let water = Mask::of(&site.ground, SiteTile::is_wet);
        Self {
            site,
            content,
            style: &content.styles[site.style],
            rough: Mask::of(&site.ground, |ground| ground == SiteTile::Rough),
            taken: Mask::of(&site.ground, |ground| ground.is_wet() || ground.is_road()),
            solid: water.clone(),
            masonry: Mask::empty(area),
            water,
            stretches: Vec::new(),
            links: Vec::new(),
            lots: Vec::new(),
            hub: site.centre,
            old: Old::default(),
            claims: site.ground.map(|ground| match ground {
                SiteTile::Road | SiteTile::Bridge => Claim::Street,
                SiteTile::Land | SiteTile::Rough => Claim::Free,
                SiteTile::Sea | SiteTile::Lake | SiteTile::River => Claim::Water,
            }),
            owners: Grid::filled(area, NO_STRETCH),
            spines: Grid::filled(area, NO_STRETCH),
        }
    }

    pub(super) fn area(&self) -> Area<Tile> {
        self.claims.area()
    }

    /// The share of the town's area that is land.
    pub(super) fn dryness(&self) -> f32 {
        1.0 - self.water.len() as f32 / self.area().len() as f32
    }

    pub(super) fn stream(&self, purpose: &str) -> Stream {
        self.site.seed.branch(purpose).stream()
    }

    /// A tile outside the town's area counts as water.
    #[inline]
    pub(super) fn claim(&self, tile: Tile) -> Claim {
        self.claims.get(tile).copied().unwrap_or(Claim::Water)
    }

    #[inline]
    pub(super) fn is_open(&self, tile: Tile) -> bool {
        matches!(self.claim(tile), Claim::Free | Claim::Apron)
    }

    #[inline]
    pub(super) fn owner(&self, tile: Tile) -> Option<u16> {
        self.owners.get(tile).copied().filter(|&owner| owner != NO_STRETCH)
    }

    #[inline]
    pub(super) fn spine(&self, tile: Tile) -> Option<u16> {
        self.spines.get(tile).copied().filter(|&owner| owner != NO_STRETCH)
    }

    pub(super) fn reserve(&mut self, tile: Tile, claim: Claim) {
        if self.claim(tile) == Claim::Free {
            self.claims[tile] = claim;
            self.taken.insert(tile);
        }
    }

    /// Claims a tile, whatever had claimed it.
    pub(super) fn seize(&mut self, tile: Tile, claim: Claim) {
        if let Some(old) = self.claims.get_mut(tile) {
            *old = claim;
            self.taken.insert(tile);
        }
    }

    /// Whether a line meets no lot and no wall.
    pub(super) fn is_unobstructed(&self, mut tiles: impl Iterator<Item = Tile>) -> bool {
        tiles.all(|tile| !matches!(self.claim(tile), Claim::Lot | Claim::Rampart))
    }

    pub(super) fn is_off_lots(&self, stretch: &Stretch) -> bool {
        stretch.spine().all(|tile| self.claim(tile) != Claim::Lot)
    }

    /// The ground of every lot and thicket.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = Area<Tile>> {
        let lots = self.lots.iter().chain(self.old.lots.iter().map(|(_, lot)| lot));
        lots.map(|lot| lot.area).chain(self.old.thickets.iter().copied())
    }

    /// Claims a lot's ground, or more of it. Lots in a row leave their edges to be shared.
    pub(super) fn occupy(&mut self, area: Area<Tile>, stands_alone: bool) {
        self.claims.fill(area.intersection(self.area()), Claim::Lot);
        self.solid.fill(area);
        self.taken.fill(if stands_alone { area } else { area.grown(-1) });
    }

    /// Lays a straight street, in short stretches.
    pub(super) fn lay(&mut self, from: Tile, to: Tile, kind: StreetKind, width: i32) {
        for piece in Stretch::new(from, to, kind, width).pieces() {
            self.add(piece);
        }
    }

    pub(super) fn add(&mut self, stretch: Stretch) -> u16 {
        let (index, area) = (self.stretches.len() as u16, self.area());
        let mut tiles = Vec::new();
        stretch.for_each_tile(|tile| self.water.has(tile), |tile| tiles.push(tile));
        tiles.retain(|&tile| {
            area.contains(tile) && !self.masonry.has(tile) && self.claims[tile] != Claim::Lot
        });
        let is_dry = self.water.is_clear(stretch.bounds());
        for &tile in &tiles {
            self.claims[tile] = Claim::Street;
            self.taken.insert(tile);
            // Skips tiles that water cuts off from the middle line, so that no lot fronts them.
            let is_joined = || stretch.spine().any(|from| !self.water.has_any(line(from, tile)));
            if self.owners[tile] == NO_STRETCH && (is_dry || is_joined()) {
                self.owners[tile] = index;
            }
        }
        // A street joins a square on any of its tiles, not only on its middle line.
        let spine =
            if stretch.kind == StreetKind::Square && is_dry { tiles } else { stretch.spine().collect() };
        for tile in spine.into_iter().filter(|&tile| area.contains(tile)) {
            match self.spine(tile) {
                None => self.spines[tile] = index,
                Some(other) if other == index || self.links.last() == Some(&(other, index)) => {}
                Some(other) => self.links.push((other, index)),
            }
        }
        self.stretches.push(stretch);
        index
    }

    /// Follows a straight line for as long as a street up to three tiles wide would fit.
    pub(super) fn shoot(&self, from: Tile, dir: Dir, range: i32) -> Option<Shot> {
        let (dx, dy) = dir.offset();
        let ahead = |tile: Tile| tile.offset(dx, dy);
        let is_hemmed =
            |tile: Tile| [1, -1].iter().any(|&n| self.claim(tile.offset(n * dy, n * dx)) == Claim::Lot);
        let widest =
            if self.owner(from) == Some(0) && self.stretches[0].kind == StreetKind::Square { 16 } else { 4 };
        let mut tile = from;
        while self.claim(tile) == Claim::Street {
            if tile.steps_to(from) >= widest || self.water.has(tile) || is_hemmed(tile) {
                return None;
            }
            tile = ahead(tile);
        }
        let (start, mut length) = (tile, 0);
        while length < range && self.is_open(tile) && !is_hemmed(tile) {
            (tile, length) = (ahead(tile), length + 1);
        }
        let is_way =
            |&tile: &Tile| self.claim(tile) == Claim::Street && !is_hemmed(tile) && !self.water.has(tile);
        let joins = tile.ray(dir).take(5).take_while(is_way).find(|&tile| self.spine(tile).is_some());
        (length > 0).then_some(Shot { start, length, joins })
    }

    /// Open ground that is paved along with the street beside it.
    pub(super) fn aprons(&self) -> Mask {
        let is_nook = |tile: Tile| {
            tile.neighbours4().iter().filter(|&&next| self.claim(next) == Claim::Free).count() <= 1
        };
        let is_apron = |&tile: &Tile| {
            self.claim(tile) == Claim::Apron || self.claim(tile) == Claim::Free && is_nook(tile)
        };
        Mask::from_tiles(self.area(), self.lots.iter().flat_map(|lot| lot.verge().iter()).filter(is_apron))
    }
}
