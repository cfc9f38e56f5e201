//! What sets one town or century apart from another: inventions, great works and callings.

use std::iter::successors;

use super::*;

/// What an invention, a great work, a calling or a building does for its town. Each comes with an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Benefit {
    /// A share more of one good, from workplaces and villages alike.
    Yield(Id<Good>),
    /// A share more from every workplace.
    Output,
    /// A share more builders on each site.
    Builders,
    /// A share more in each cart that it loads or is sent.
    Carts,
    /// The same for ships.
    Ships,
    /// Takes a share off what its size costs it in appeal, and off the risk of plague.
    Health,
    /// Inventions arise and arrive a share sooner.
    Learning,
    /// Added to its appeal.
    Renown,
    /// Draws as many pilgrims as so many wonder-working shrines.
    Pilgrims,
    /// A share more from the trade that passes through.
    Tolls,
    /// New seams are struck a share more often.
    Prospecting,
}

pub type Benefits = Vec<(Benefit, Amount)>;

/// What a town must be, to make an invention or begin a great work.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisites {
    pub people: u32,
    /// In use, each at least so many times.
    pub buildings: Vec<(Id<BuildingKind>, u16)>,
    pub inventions: Vec<Id<Invention>>,
    /// Whether it must be on a river or a lake.
    pub fresh_water: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invention {
    pub id: String,
    /// As in "Oskel invents the windmill".
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub arises: Prerequisites,
    /// The years that it takes on average, where a thousand people live in such towns.
    pub years: NonZeroU16,
    /// The people that a town needs before it takes it up from another.
    #[serde(default)]
    pub spreads_to: u32,
    #[serde(default)]
    pub benefits: Benefits,
    /// Whether the ships of a town that has it are drawn larger.
    #[serde(default)]
    pub great_ships: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreatWork {
    pub id: String,
    pub name: String,
    pub description: String,
    pub site: WorkSite,
    /// For one year of work at full pace.
    pub cost: Cost,
    pub years: NonZeroU8,
    #[serde(default)]
    pub needs: Prerequisites,
    /// The most in a world, for each 40 towns that it began with.
    pub most: NonZeroU8,
    pub benefits: Benefits,
}

#[derive(Debug, Deserialize)]
pub enum WorkSite {
    /// A building in a precinct of its own.
    Precinct(Id<BuildingKind>),
    Line(Course, LineTiles),
}

/// Where a long work runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Course {
    /// Over the river, in place of the chief bridge.
    Bridge,
    /// Out into the sea.
    Mole,
    /// From high ground to the edge of town.
    Aqueduct,
    /// From the nearest water, round the edge of town.
    Canal,
}

/// The tiles of a long work.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineTiles {
    pub run: Facing,
    /// Its piers, parapets or banks.
    pub edge: Facing,
    /// Where a street crosses it.
    pub crossing: Facing,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facing {
    pub ground: Option<Id<TileKind>>,
    pub object: Option<Id<TileKind>>,
}

/// What a town is known for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    pub id: String,
    /// As in "Oskel is a cloth town".
    pub name: String,
    /// The centre of its marker on the map.
    pub colour: Colour,
    pub lives_by: Livelihood,
    /// The least that this must bring in, against all that the town makes.
    pub share: Amount,
    /// The kind of its next wards.
    pub district: Option<Id<DistrictKind>>,
    #[serde(default)]
    pub benefits: Benefits,
}

#[derive(Debug, Deserialize)]
pub enum Livelihood {
    Making(Vec<Id<Good>>),
    Ships,
    PassingTrade,
    Pilgrims,
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    for (id, invention) in content.inventions.iter() {
        let before = |ids: &Vec<Id<Invention>>| {
            let mut earlier: Vec<_> =
                ids.iter().flat_map(|&id| &content.inventions[id].arises.inventions).copied().collect();
            earlier.sort_unstable();
            earlier.dedup();
            (!earlier.is_empty()).then_some(earlier)
        };
        let mut generations = successors(before(&vec![id]), before).take(content.inventions.len());
        if generations.any(|earlier| earlier.contains(&id)) {
            let message = format!("\"{}\" must be known before it can be invented", invention.id);
            problems.report(content.inventions.origin(id), message);
        }
    }
    for (origin, work) in content.great_works.with_origins() {
        if let WorkSite::Precinct(kind) = work.site {
            problems.insist(content.buildings[kind].great, origin, "its building needs `great: true`");
        }
    }
    for (origin, calling) in content.callings.with_origins() {
        problems.insist(calling.share.get() > 0.0, origin, "a calling needs a share above 0");
    }
}
