//! The numbers that the economy runs on.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EconomyRules {
    pub founding: FoundingRules,
    pub people: PeopleRules,
    pub land: HinterlandRules,
    pub country: CountryRules,
    pub coin: CoinRules,
    pub trade: TradeRules,
    pub works: WorksRules,
    pub fortune: FortuneRules,
    pub ruling: RulingRules,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoundingRules {
    /// The land's lure needed for each party of a world's first settlers. A town gets one to five parties.
    pub lure_per_party: Amount,
    /// For one party, as are the coin, the stock and the buildings.
    pub people: NonZeroU16,
    pub coin: u32,
    pub stock: Vec<(Id<Good>, u16)>,
    /// Standing on the first day, where the land allows.
    pub buildings: Vec<(Id<BuildingKind>, u8)>,
    /// The people that a town needs before it sends out settlers.
    pub parent_people: u32,
    /// The chance each spring that such a town does.
    pub daughter_chance: Share,
    /// The most daughter towns, as a share of the towns that the world began with. With none, only land limits them.
    pub most_daughters: Option<Amount>,
    /// The years that a ruin lies empty before settlers may go there.
    pub ruin_years: u16,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PeopleRules {
    pub workforce: Share,
    /// In a year, as shares of the people.
    pub births: Share,
    pub deaths: Share,
    /// The most who come from the countryside in a year: a number, and a share of those already there.
    pub arrivals: (Amount, Share),
    /// The most who leave in a year.
    pub departures: Share,
    /// Populations in rising order, each with the appeal at which a town of that size neither grows nor shrinks.
    pub expectation: Vec<(NonZeroU32, Amount)>,
    /// The most appeal that a town gains from age, and the years in which it gains half of that.
    pub old_name: (Share, NonZeroU16),
    /// The most that a steward's repute adds to a town's appeal, or takes from it.
    pub repute: Share,
    pub draws: DrawRules,
    /// The most that many workshops of one craft add to the output of each.
    pub tradition: Share,
    /// The people that make a village, a town and a city.
    pub ranks: (u32, u32, u32),
}

/// What each of these adds to a town's appeal. Where there is a pair, the first is added for each doubling of the
/// figure beyond the second.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrawRules {
    /// When every refinement is met.
    pub refinements: Share,
    /// The people of its villages.
    pub countryside: (Share, NonZeroU32),
    /// Coin's worth in a day: bought and sold, passing through, and spent by pilgrims.
    pub trade: (Share, NonZeroU32),
    pub passing_trade: (Share, NonZeroU32),
    pub pilgrims: (Share, NonZeroU32),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HinterlandRules {
    /// What a town gathers in a day with no building at all. Every chain must be able to start from these.
    pub gathered: Vec<(Id<Good>, Amount)>,
    /// The number of buildings at which each gets half the yield of the richest land.
    pub crowding: NonZeroU16,
    /// The appeal that each resource adds at its richest.
    pub lures: Vec<(Id<NaturalResource>, Share)>,
    /// The resources that run out, each with the days of one building's work in a rich seam.
    pub seams: Vec<(Id<NaturalResource>, Span<u32>)>,
    /// The chance in a year that a town with only traces of such a resource strikes a seam of it.
    pub strike: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoinRules {
    /// The least and most that a good costs, as multiples of its usual price.
    pub price_bounds: Span<Amount>,
    /// The share of the value made in a town that country folk pay for in coin.
    pub country_trade: Share,
    /// The share of the townsfolk's coin that is spent outside the towns each week.
    pub spending: Share,
    /// A builder's pay for a day.
    pub wage: u16,
    /// A year's upkeep, as a share of what a building costs.
    pub upkeep: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TradeRules {
    /// Besides those at the other end of its own routes, a town trades with this many of the nearest.
    pub partners: u8,
    /// The days between departures.
    pub interval: NonZeroU8,
    /// The share of the price that a merchant must clear.
    pub margin: Share,
    pub cart: Carrier,
    pub ship: Carrier,
    /// The loads that make a track a road and a road a highway.
    pub road_loads: (u32, u32),
    /// The speed that each grade of road adds.
    pub road_speed: Share,
    /// The share of a load's worth that each town on its way earns from it.
    pub toll: Share,
    /// The coin's worth in a year between two towns that pays for each cell of a new road or sea lane.
    pub new_route: NonZeroU32,
    /// The chance in a year that a town learns an invention, if all of its trade is with towns that have it.
    pub learning: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carrier {
    pub tiles_a_day: NonZeroU16,
    /// The bulk that it holds.
    pub holds: NonZeroU16,
    /// The cost in coin of carrying one unit of bulk for a day.
    pub fare: Amount,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorksRules {
    /// The share of the workforce that building sites may call on.
    pub builders: Share,
    /// A town runs two sites at once, and another for each so many people.
    pub people_per_site: NonZeroU16,
    /// The days without progress after which a steward gives a site up.
    pub patience: u16,
    /// The age at which builders with nothing else to do rebuild a home as it was.
    pub renewal_years: u16,
    /// For each tile of the town wall.
    pub wall: Cost,
    /// For a quarter of the streets.
    pub paving: Cost,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FortuneRules {
    /// The worst and best harvest, against an ordinary one.
    pub harvest: Span<Amount>,
    /// The ground of a field whose crop has failed, and what stands on it.
    pub failed_crop: (Id<TileKind>, Id<TileKind>),
    /// What stands in a field whose crop is heavy.
    pub heavy_crop: Id<TileKind>,
    /// What a town digs when plague or famine strikes.
    pub graveyard: Id<BuildingKind>,
    /// The chance in a year, for a town of a hundred buildings with no defence.
    pub fire: Share,
    /// The chance in a year, for a town of a thousand people with no defence.
    pub plague: Share,
    /// The chance that a load from a stricken town carries it.
    pub contagion: Share,
    /// The most that it kills, as a share of the people.
    pub plague_toll: Share,
    /// The years that a steward serves.
    pub tenure: Span<u8>,
    /// The chance in a year that a town's shrine is said to work a wonder.
    pub wonder: Share,
}
