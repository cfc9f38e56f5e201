//! The templates that towns, rooms and things are made from.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detail {
    pub id: String,
    /// In lower case, as it stands in a sentence.
    pub name: String,
    pub description: String,
    pub nature: Nature,
    #[serde(default)]
    pub blocks_movement: bool,
    #[serde(default)]
    pub blocks_sight: bool,
    #[serde(default)]
    pub uses: Vec<Purpose>,
    /// In coin.
    #[serde(default)]
    pub worth: u32,
    /// Whether a players' copy of a map leaves it out, besides what its uses or its worth make secret.
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub size: Extent,
    /// The floor of a room or a place. The default is its parent's.
    pub ground: Option<Id<TileKind>>,
    /// The most doors from each group of its rooms to its own space. The default is one.
    pub doors: Option<Within<1, 8>>,
    #[serde(default)]
    pub when: When,
    /// The parts of the town planner's work that it furnishes.
    #[serde(default)]
    pub fills: Vec<Fills>,
    /// Its own rules, followed by those that other templates add with `joins`.
    #[serde(default)]
    pub children: Vec<ChildRule>,
    /// Parents to add it to, each with its rule.
    #[serde(default)]
    pub(crate) joins: Vec<(Id<Detail>, ChildRule)>,
}

impl Detail {
    pub fn serves(&self, purpose: Purpose) -> bool {
        self.uses.contains(&purpose)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Nature {
    /// A town, district, building, yard or dungeon.
    Place,
    Room,
    Furniture,
    /// Where somebody works, and what they hold there.
    Person,
    Item,
    /// Rules for other templates to share. It is never placed.
    Kit,
}

impl Nature {
    /// Whether it has space of its own to lay out.
    pub fn is_region(self) -> bool {
        matches!(self, Self::Place | Self::Room)
    }
}

/// A part of the town plan that a template furnishes. A building uses the first of these that has a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Fills {
    Building(Id<BuildingKind>),
    Form(Id<Form>),
    Home,
    Workplace,
    AnyBuilding,
    District(Id<DistrictKind>),
    AnyDistrict,
    Town,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Purpose {
    Bed,
    Seat,
    Work,
    Counter,
    Altar,
    /// Things go in it.
    Container,
    /// Things go on it.
    Surface,
    Hiding,
    Light,
    Shrine,
    Vault,
    /// A share of the city's stock of one good.
    Stock,
    /// About its worth in coin, which goes into the purse.
    Coin,
    Key,
    Trap,
    Prowler,
    Window,
    Lockpick,
    Missile,
    Guard,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InteriorRules {
    /// Up, down, and both.
    pub stairs: (Id<TileKind>, Id<TileKind>, Id<TileKind>),
    pub upper_floor: Id<TileKind>,
    pub cellar_floor: Id<TileKind>,
    pub cellar_wall: Id<TileKind>,
    /// Round a courtyard, on the upper floors.
    pub railing: Id<TileKind>,
    pub sleepers_a_bed: Within<1, 8>,
    /// The shares of furniture and of items that are left in an abandoned building.
    pub left_behind: (Share, Share),
}
