//! How towns and their buildings are laid out. Lengths are in tiles, walls included.

use super::*;

/// The longest side of a lot or a building.
pub const LONGEST_LOT: i32 = 40;
pub type Side = Within<4, LONGEST_LOT>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Shape {
    Rectangle,
    /// A range along the street, with one or two wings.
    Wings,
    /// Cut off at the angle of two streets. Only a lot on a corner takes it.
    Corner,
    /// Grown by a cellular automaton that both adds and deletes.
    Grown,
    /// Premade circles, squares and wings, stuck together.
    Parts,
    /// Points thrown apart and joined by walls.
    Points,
    /// Walls that follow a Koch curve.
    Fractal,
    /// A long nave with two arms and a rounded end.
    Cross,
    /// Four ranges round an open court.
    Court,
    /// An oval round an open court.
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Planner {
    /// Highways along and across the slope, with grid-aligned streets between them.
    Terrain,
    /// Street pieces chosen by coherent noise.
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// An ordinary lot.
    Street,
    /// An ordinary lot that is reserved for homes.
    Homes,
    /// A large lot outside the town.
    Country,
    /// A lot on a quay.
    Shore,
    /// A small lot on a neighbourhood square.
    Green,
    Market,
    Hall,
    Temple,
    Keep,
    Harbour,
    /// A large lot among the houses, with room for a wall and courts.
    Compound,
    /// The lot of a great work.
    Precinct,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    pub name: String,
    pub zones: Vec<Zone>,
    /// The lots that it takes when those run out.
    #[serde(default)]
    pub fallback: Vec<Zone>,
    /// Districts that it will go a little further out for.
    #[serde(default)]
    pub likes: Vec<Id<DistrictKind>>,
    /// The building's width along the street.
    pub frontage: Span<Side>,
    pub depth: Span<Side>,
    /// The least frontage and depth of its lot, where the yard matters.
    pub plot: Option<(Side, Side)>,
    #[serde(default)]
    pub stands: Stands,
    pub storeys: Span<Within<1, 6>>,
    /// Each shape's weight. With none, or on a lot too small for any, it is a rectangle.
    #[serde(default)]
    pub shapes: Vec<(Shape, u8)>,
    /// The fewest tiles of floor that a shape may leave it.
    #[serde(default)]
    pub floor: u16,
    /// What fills the rest of the lot. The default is the district's.
    pub yard: Option<Yard>,
    /// Makes it a compound, which fills its lot and takes one of these plans instead of a shape.
    pub enclosure: Option<Enclosure>,
}

impl Form {
    /// The least frontage and depth of a lot that can take it.
    pub fn least_lot(&self) -> (i32, i32) {
        let (frontage, depth) = self.plot.map_or((0, 0), |(frontage, depth)| (frontage.get(), depth.get()));
        (frontage.max(self.frontage.least.get()), depth.max(self.depth.least.get()))
    }
}

/// Where on its lot a building stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Stands {
    #[default]
    Front,
    Middle,
    Back,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Yard {
    #[serde(default)]
    pub usage: YardUse,
    /// With none, the wild ground shows.
    pub ground: Option<Id<TileKind>>,
    /// What stands about in it, and how.
    pub feature: Option<(Id<TileKind>, Pattern)>,
    /// Whether a lot that stands alone is fenced. Lots in a row always are.
    #[serde(default)]
    pub fenced: bool,
    /// What encloses it, if not the culture's fence.
    pub fence: Option<Id<TileKind>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum YardUse {
    #[default]
    Yard,
    Garden,
    Field,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Pattern {
    /// A chance for each tile.
    Scattered(Share),
    /// A grid with these steps along and away from the street.
    Rows(Within<1, 8>, Within<1, 8>),
    /// Just one, near the street.
    Single,
    /// Just one, as far from the building as it can be, if the yard has room.
    Apart,
}

/// Where in a town a kind of district lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Belt {
    Centre,
    /// Inside the line of the wall.
    Inner,
    /// Inside the line of the wall, by the quay.
    Waterside,
    Suburb,
    Country,
    Village,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistrictKind {
    pub id: String,
    pub name: String,
    pub belt: Belt,
    /// Whether a town has no more than one, if other kinds can fill its belt.
    #[serde(default)]
    pub unique: bool,
    /// Added to the thickness of the culture's blocks.
    pub blocks: Within<-3, 12>,
    /// The ground that a building leaves open beside it and behind it, as far as it can.
    pub gardens: (Within<0, 12>, Within<0, 12>),
    /// The width of a lot along the street.
    pub frontage: Span<Side>,
    /// A lot starts at the least depth, and takes up to the most if no other lot wants the ground.
    pub depth: Span<Side>,
    /// The share of lots that are large enough for an inn or a manor.
    pub great_lots: Share,
    /// The share of lots kept for homes.
    pub homes: Share,
    /// Added to the town's wealth for buildings here.
    pub wealth: Within<-3, 3>,
    /// Each building without a yard of its own picks one of these.
    pub yards: Vec<Yard>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownStyle {
    pub id: String,
    pub name: String,
    /// The mean temperatures, in degrees Celsius, where cultures take it up.
    pub climate: Span<f32>,
    /// The chance that a district has noise streets, inside the wall and outside. Water nearby lowers it.
    pub noise_streets: (Share, Share),
    /// The distance between highways.
    pub highways: Span<Within<24, 120>>,
    /// How much highways curve round the centre instead of following the slope.
    pub radial: Share,
    /// How much they follow the axes instead of the slope.
    pub straight: Share,
    /// How far they wander from side to side.
    pub winding: Share,
    pub blocks: Span<Within<9, 30>>,
    /// Whether side streets line up in a chessboard.
    #[serde(default)]
    pub chessboard: bool,
    /// The side of a noise street piece.
    pub piece: Within<10, 20>,
    /// The chance that a corner piece is a diagonal, at the centre and at the town's edge.
    pub diagonals: (Share, Share),
    /// The thousands of tiles that the wall encloses.
    pub walled: Span<Within<2, 40>>,
    /// From a square outline to one three times as long as wide.
    pub elongation: Share,
    /// Whether it pulls an old wall down for a ring street, once a newer one stands.
    #[serde(default)]
    pub ring_streets: bool,
    /// The shifted rectangles that are added to the outline's first.
    pub annexes: Span<Within<0, 4>>,
    /// From a wall that keeps to the outline's rectangles to a ring.
    pub rounding: Share,
    /// The side of the central square.
    pub square: Span<Within<5, 30>>,
    /// Added to the frontage of every lot in town.
    pub elbow_room: Within<0, 6>,
    /// Multiplies the weights that forms give to shapes.
    #[serde(default)]
    pub shapes: Vec<(Shape, u8)>,
    /// The chance that a large building has a courtyard.
    pub courtyards: Share,
    pub fence: Id<TileKind>,
    pub tree: Id<TileKind>,
}

/// The tiles that towns are made of. A pair is unpaved, then paved.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownRules {
    pub highway: (Id<TileKind>, Id<TileKind>),
    pub street: (Id<TileKind>, Id<TileKind>),
    pub alley: (Id<TileKind>, Id<TileKind>),
    pub square: (Id<TileKind>, Id<TileKind>),
    /// What stands about on paved squares, in turn. A square has only one of what is listed only once.
    pub ornaments: Vec<Id<TileKind>>,
    pub quay: Id<TileKind>,
    pub bridge: Id<TileKind>,
    /// The bridge of a paved street.
    pub stone_bridge: Id<TileKind>,
    /// On each pier of a harbour, and at the end of its first.
    pub crane: Id<TileKind>,
    pub lighthouse: Id<TileKind>,
    pub path: Id<TileKind>,
    /// By wealth.
    pub floors: (Id<TileKind>, Id<TileKind>, Id<TileKind>, Id<TileKind>),
    pub courtyard: Id<TileKind>,
    /// The ground tiles of the small fields and pastures round a town.
    pub crofts: Vec<Id<TileKind>>,
    pub footings: Id<TileKind>,
    pub rubble: Id<TileKind>,
    pub ash: Id<TileKind>,
    pub wall: Id<TileKind>,
    pub door: Id<TileKind>,
    pub ruined_wall: Id<TileKind>,
    pub stakes: Id<TileKind>,
    pub scaffold: Id<TileKind>,
    /// Fills corners that nobody could walk to.
    pub hedge: Id<TileKind>,
    pub weeds: Id<TileKind>,
    pub town_wall: Id<TileKind>,
    pub tower: Id<TileKind>,
    pub gate: Id<TileKind>,
    /// Where the wall crosses a river.
    pub water_gate: Id<TileKind>,
    /// The middle of a tower, and what stands in the square, in a town that rules others.
    pub flagged_tower: Id<TileKind>,
    pub standard: Id<TileKind>,
    /// What is left of masonry that has long been down.
    pub fallen_stones: Id<TileKind>,
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, form) in content.forms.with_origins() {
        problems.insist(!form.zones.is_empty(), origin, "a form needs at least one zone");
        let (frontage, depth) = form.least_lot();
        if let Some(enclosure) = &form.enclosure
            && (enclosure.plans.is_empty() || frontage.min(depth) < SMALLEST_COMPOUND)
        {
            let message =
                format!("a compound needs a plan, and a plot of {SMALLEST_COMPOUND} tiles each way");
            problems.report(origin, message);
        }
    }
    for belt in [Belt::Centre, Belt::Inner, Belt::Waterside, Belt::Suburb, Belt::Country, Belt::Village] {
        if content.districts.iter().all(|(_, district)| district.belt != belt) {
            let origin = content.districts.origin(Id::default());
            problems.report(origin, format!("no district has the belt {belt:?}"));
        }
    }
    for (origin, district) in content.districts.with_origins() {
        problems.insist(!district.yards.is_empty(), origin, "a district needs at least one yard");
    }
}
