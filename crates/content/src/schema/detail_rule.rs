//! How a template asks for its children: which, how many, how large and where.

use super::*;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChildRule {
    pub(crate) one: Option<Id<Detail>>,
    /// Variants, each with its weight.
    pub(crate) pick: Vec<(Id<Detail>, u16)>,
    /// Follows the rules of another template, in place of placing anything.
    pub like: Option<Id<Detail>>,
    /// The default is one.
    pub tries: Option<Within<1, 100>>,
    /// For each try. The default is certainty.
    pub chance: Option<Share>,
    pub per: Option<Per>,
    pub until: Option<Quota>,
    pub when: When,
    pub unless: Option<When>,
    /// The default is the template's.
    pub size: Option<Extent>,
    pub floors: Option<Within<1, 4>>,
    pub place: Vec<Placing>,
    /// Whether only a perfect fit will do.
    pub strict: bool,
    pub hold: Option<Hold>,
    /// The difficulty of the lock on a container, or on a room's door.
    pub lock: Option<Within<1, 5>>,
    pub goods: Option<Goods>,
    /// Added to the template's own.
    pub children: Vec<ChildRule>,
}

impl ChildRule {
    pub fn variants(&self) -> impl Iterator<Item = (Id<Detail>, u16)> + Clone {
        self.one.map(|one| (one, 1)).into_iter().chain(self.pick.iter().copied())
    }
}

/// Multiplies a rule's tries.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Per {
    /// Once for every so many tiles of the parent.
    Tiles(Within<1, 1000>),
}

/// A need of the whole building, which ends a rule once it is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Quota {
    /// There is a bed for everybody who lives there.
    Bedded,
    /// There is a station for every worker.
    Staffed,
}

/// Conditions, all of which must hold. An empty list matches anything.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct When {
    pub wealth: Option<Span<u8>>,
    pub storeys: Option<Span<u8>>,
    /// The open tiles of the parent.
    pub tiles: Option<Span<u32>>,
    pub styles: Vec<Id<TownStyle>>,
    pub buildings: Vec<Id<BuildingKind>>,
    pub goods: Vec<Id<Good>>,
    pub abandoned: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Extent {
    #[default]
    One,
    /// The least that a room needs inside its walls, or a block of so many pieces of furniture.
    Tiles(Within<1, LONGEST_LOT>, Within<1, LONGEST_LOT>),
    /// The largest connected space that is left on a floor.
    Full,
    /// A corridor or lane, from the way in to the far end.
    Stringy,
}

impl Extent {
    pub fn sides(self) -> (i32, i32) {
        match self {
            Self::Tiles(width, height) => (width.get(), height.get()),
            _ => (1, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Placing {
    North,
    South,
    East,
    West,
    /// Towards the street.
    Front,
    Back,

    Bottom,
    Top,
    /// On any floor but the lowest.
    Upstairs,
    /// On a new floor over the parent.
    Above,
    /// On a new floor under the parent.
    Below,

    Wall,
    Corner,
    Middle,
    /// In ranks across the way from the street, with gaps between them and an aisle down the middle.
    Rows,
    Door,
    /// Next to one of these. With several, any will do.
    Beside(Id<Detail>),
    /// On the same tile as one of these.
    Upon(Id<Detail>),
    /// In an outer wall.
    Opening,

    /// All of the lot that lies outside the walls.
    Yard,
    Courtyard,
    /// Each tile of this kind that the town planner has put in the yard.
    Slot(Id<TileKind>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    In,
    On,
    Hand,
}

/// The goods that the stores placed by a rule hold.
#[derive(Clone, Debug, Deserialize)]
pub enum Goods {
    /// The rule is followed once for each good that the building makes.
    Made,
    Used,
    Named(Vec<Id<Good>>),
    /// Each try draws one of these.
    OneOf(Vec<Id<Good>>),
    /// Each try draws any good.
    Any,
}
