//! A short, straight length of street: the unit in which streets are opened and paved.

use crate::prelude::*;

/// The longest stretch. It limits how far a street is opened beyond its last building.
const LONGEST: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StreetKind {
    Square,
    Quay,
    Highway,
    Street,
    Alley,
    /// A track between fields.
    Lane,
    Pier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub from: Tile,
    pub to: Tile,
    pub kind: StreetKind,
    pub width: u8,
    /// The next stretch on the way to the centre.
    pub parent: u16,
}

impl Stretch {
    pub(crate) fn new(from: Tile, to: Tile, kind: StreetKind, width: i32) -> Self {
        Self { from, to, kind, width: width as u8, parent: 0 }
    }

    /// Splits it into lengths that can be opened one by one.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Self> {
        let count = (self.from.steps_to(self.to) + LONGEST - 1) / LONGEST;
        let at = move |n: i32| {
            Tile::containing(self.from.centre().lerp(self.to.centre(), n as f32 / count as f32))
        };
        (0..count).map(move |n| Self { from: at(n), to: at(n + 1), ..self })
    }

    /// What a lane becomes when the town grows round it.
    pub(crate) fn adopted(self) -> Self {
        Self { kind: if self.width > 1 { StreetKind::Street } else { StreetKind::Alley }, ..self }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub(crate) fn middle(&self) -> Tile {
        Area::spanning(self.from, self.to).centre()
    }

    /// Whether a cardinal direction points off its side rather than along it.
    pub(crate) fn has_side(&self, dir: Dir) -> bool {
        let (east, south) = ((self.to.x - self.from.x).abs(), (self.to.y - self.from.y).abs());
        let (along, across) = if dir.offset().0 == 0 { (south, east) } else { (east, south) };
        self.kind == StreetKind::Square || 2 * along <= 3 * across
    }

    /// Whether it runs along an axis.
    pub(crate) fn is_square_cut(&self) -> bool {
        (self.from.x == self.to.x) != (self.from.y == self.to.y)
    }

    pub(crate) fn is_slanting(&self) -> bool {
        let (east, south) = ((self.to.x - self.from.x).abs(), (self.to.y - self.from.y).abs());
        3 * east.min(south) > east.max(south)
    }

    pub(crate) fn passes(&self, area: Area<Tile>) -> bool {
        let reach = area.grown(i32::from(self.width) / 2);
        self.bounds().overlaps(area) && self.spine().any(|tile| reach.contains(tile))
    }

    pub(crate) fn bounds(&self) -> Area<Tile> {
        let (line, width) = (Area::spanning(self.from, self.to), i32::from(self.width));
        let corner = line.min.offset(-(width - 1) / 2, -(width - 1) / 2);
        Area::new(corner, line.width + width - 1, line.height + width - 1)
    }

    /// Its middle line, which can be walked in four directions.
    pub(crate) fn spine(&self) -> impl Iterator<Item = Tile> + use<> {
        line(self.from, self.to)
    }

    /// Its spine, and whatever lies beside that on dry land. A bridge keeps its full width.
    pub(crate) fn for_each_tile(&self, is_wet: impl Fn(Tile) -> bool, mut visit: impl FnMut(Tile)) {
        let is_bridge = self.kind != StreetKind::Quay && self.spine().any(&is_wet);
        let is_square_cut = self.is_square_cut();
        // An even width has its middle between two tiles.
        let shift = if self.width.is_multiple_of(2) { 0.5 } else { 0.0 };
        let (start, run) = (self.from.centre() + shift, self.to.centre() - self.from.centre());
        let (radius, length_squared) = (f32::from(self.width) / 2.0 + 0.1, run.length_squared().max(1.0));
        let covers = |tile: Tile| {
            let offset = tile.centre() - start;
            offset.distance_squared(run * (offset.dot(run) / length_squared).clamp(0.0, 1.0))
                <= radius * radius
        };
        for tile in self.bounds().iter() {
            if (is_square_cut || covers(tile)) && (is_bridge || !is_wet(tile)) {
                visit(tile);
            }
        }
        self.spine().for_each(visit);
    }
}

/// The tiles of a line with no diagonal steps. Swapping the ends gives the same tiles.
pub(crate) fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs() + dy.abs();
    (0..=steps).map(move |step| {
        let across = (2 * step * dx.abs() + steps - i32::from(dx < 0)) / (2 * steps).max(1);
        from.offset(across * dx.signum(), (step - across) * dy.signum())
    })
}
