//! Villages, and the uses that they put the land to.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VillageKind {
    pub id: String,
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub setting: Setting,
    /// The resource that it works. Its output follows how rich its own place is in that.
    pub land: Option<Id<NaturalResource>>,
    pub invention: Option<Id<Invention>>,
    /// Its first settlers, and the most that it holds.
    pub people: Span<Within<2, 400>>,
    /// What each of its people sends to town in a day.
    #[serde(default)]
    pub makes: Vec<(Id<Good>, Amount)>,
    #[serde(default)]
    pub seasons: Seasonal,
    #[serde(default)]
    pub crop: bool,
    pub home: Id<BuildingKind>,
    /// Its other buildings, each with the people at which it is built.
    #[serde(default)]
    pub buildings: Vec<(Id<BuildingKind>, u16)>,
    /// What it turns the land to. Each cell draws one of those that suit it.
    #[serde(default)]
    pub clears: Vec<Id<LandUse>>,
    /// The cells that it works when it is full.
    #[serde(default)]
    pub cells: u8,
    #[serde(default)]
    pub benefits: Benefits,
}

/// Where a kind of village stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Setting {
    #[default]
    Anywhere,
    /// By the sea or a lake.
    Shore,
    River,
    /// On a road between towns.
    Roadside,
    /// At a deposit of its resource.
    Deposit,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandUse {
    pub id: String,
    pub name: String,
    /// A cell suits it if its biome yields this much of a resource.
    pub needs: Option<(Id<NaturalResource>, Share)>,
    /// Each parcel has one of these. With none, the biome's open ground shows.
    #[serde(default)]
    pub grounds: Vec<Id<TileKind>>,
    /// What stands on it, and on what share of the spots.
    pub growth: Option<(Id<TileKind>, Share)>,
    /// What grows between groups of parcels. It must not block the way.
    pub hedge: Option<Id<TileKind>>,
    /// On the map, each parcel has one of these.
    pub colours: Vec<Colour>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountryRules {
    /// A town has room for its first village at so many people, and for another at each so many more.
    pub people_per_village: NonZeroU16,
    /// Paid from the treasury for each settler, and for each cell of lane.
    pub settler_coin: u16,
    pub lane_coin: u16,
    /// The share of its people that a village gains in a good year, and loses in a bad one.
    pub growth: Share,
    /// How much of the town's wares a villager buys, against a townsman.
    pub custom: Share,
    /// What a town turns the land round it to, and its people for each cell of that.
    pub town_clears: Vec<Id<LandUse>>,
    pub people_per_cell: NonZeroU16,
    /// What land becomes when it is left, and the years until it is wild again.
    pub fallow: Id<LandUse>,
    pub regrowth_years: u16,
    /// The people that a village needs to become a town, and the chance in a year that it then does.
    pub charter: (u16, Share),
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (origin, kind) in content.villages.with_origins() {
        problems.insist(content.buildings[kind.home].beds > 0, origin, "its home has no beds");
        let has_deposits = kind.land.is_some_and(|land| content.resources[land].deposits.is_some());
        let message = "one that stands at a deposit needs `land` that has deposits";
        problems.insist(kind.setting != Setting::Deposit || has_deposits, origin, message);
    }
    for (origin, usage) in content.land_uses.with_origins() {
        problems.insist(!usage.colours.is_empty(), origin, "a land use needs at least one colour");
        let mut underfoot = usage.grounds.iter().chain(&usage.hedge);
        let is_open = underfoot.all(|&tile| !content.tiles[tile].blocks_movement);
        problems.insist(is_open, origin, "its grounds and hedge must not block movement");
    }
}
