//! Goods, the buildings that make them, the needs that use them, and the stewards who choose.

use super::*;

/// A number from 0 to a million, so that no sum or product of content can overflow or be undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "f32")]
pub struct Amount(f32);

impl Amount {
    const MOST: f32 = 1e6;
    const ONE: Self = Self(1.0);

    #[inline]
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Amount {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        between(value, 0.0, Self::MOST).map(Self)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a yearly mean is spread over spring, summer, autumn and winter.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Seasonal(Amount, Amount, Amount, Amount);

impl Seasonal {
    #[inline]
    pub fn of(self, season: Season) -> f32 {
        [self.0, self.1, self.2, self.3][season as usize].get()
    }

    pub fn mean(self) -> f32 {
        (self.0.get() + self.1.get() + self.2.get() + self.3.get()) / 4.0
    }
}

impl Default for Seasonal {
    fn default() -> Self {
        Self(Amount::ONE, Amount::ONE, Amount::ONE, Amount::ONE)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub id: String,
    pub name: String,
    pub colour: Colour,
    /// Coin for one, where stock just meets demand.
    pub price: NonZeroU16,
    /// The room that one takes in a cart.
    pub bulk: NonZeroU16,
    /// The days of demand that a town likes to have in store.
    pub store_days: NonZeroU16,
    /// The share of the stock that spoils in a week.
    #[serde(default)]
    pub spoils: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingKind {
    pub id: String,
    pub name: String,
    /// What a sentence calls it, if its name would not do: "weaver's shop".
    spoken: Option<String>,
    /// Whether each one has a name of its own, as an inn does.
    #[serde(default)]
    pub signed: bool,
    pub description: String,
    pub form: Id<Form>,
    pub cost: Cost,
    /// The least rank of town that builds it.
    #[serde(default)]
    pub rank: Rank,
    /// The most that one town has.
    pub limit: Option<NonZeroU16>,
    #[serde(default)]
    pub beds: u16,
    /// What it can be rebuilt as, on the same lot.
    pub becomes: Option<Id<BuildingKind>>,
    /// The needs that it meets just by existing, each with the number of people served.
    #[serde(default)]
    pub serves: Vec<(Id<Need>, NonZeroU16)>,
    #[serde(default)]
    pub workers: u16,
    /// Used in a day of full work.
    #[serde(default)]
    pub uses: Vec<(Id<Good>, Amount)>,
    /// Made in a day of full work. The first sets the pace, and the rest are by-products.
    #[serde(default)]
    pub makes: Vec<(Id<Good>, Amount)>,
    /// The resource that it exploits. Output follows the town's supply, and falls as more buildings share it.
    pub land: Option<Id<NaturalResource>>,
    #[serde(default)]
    pub seasons: Seasonal,
    /// Whether its output follows the year's harvest.
    #[serde(default)]
    pub crop: bool,
    /// Makes it a rich family's seat, which they build for themselves and the steward never does.
    pub estate: Option<Estate>,
    /// Whether it is built only as a great work.
    #[serde(default)]
    pub great: bool,
    /// Whether it is built only in place of what `becomes` it, and so rises first in the oldest streets.
    #[serde(default)]
    pub central: bool,
    /// What a town must know to build it.
    pub invention: Option<Id<Invention>>,
    /// The only sort of town that builds it.
    pub calling: Option<Id<Calling>>,
    /// Whether it must stand by the sea, in a town that has a sea lane.
    #[serde(default)]
    pub by_sea: bool,
    /// Whether ships load here. None calls at a town without such a building.
    #[serde(default)]
    pub berths: bool,
    /// They count once, however many stand.
    #[serde(default)]
    pub benefits: Benefits,
}

impl BuildingKind {
    /// In lower case, for the middle of a sentence.
    pub fn spoken(&self) -> String {
        self.spoken.clone().unwrap_or_else(|| self.name.to_lowercase())
    }
}

/// A harvest that shows in the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crop {
    Failed,
    Heavy,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    /// Days of one builder's work.
    pub labour: NonZeroU16,
    #[serde(default)]
    pub materials: Vec<(Id<Good>, NonZeroU16)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Rank {
    Ruin,
    #[default]
    Hamlet,
    Village,
    Town,
    City,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["Ruin", "Hamlet", "Village", "Town", "City"][self as usize]
    }
}

/// Something that people want. Goods meet it if it lists any; otherwise buildings that serve it do.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    pub id: String,
    pub name: String,
    /// What follows "20 people" when it is not met: "go hungry".
    lack: Option<String>,
    /// Its weight in a town's comfort, relative to the other needs.
    pub weight: NonZeroU16,
    /// The prosperity at which people begin to want it.
    #[serde(default)]
    pub from: Share,
    /// The share of the people who die in a year without any. Such a need is met at any price.
    #[serde(default)]
    pub kills: Share,
    /// What one person wants in a year.
    #[serde(default)]
    pub per_year: Amount,
    /// The goods that meet it, each with how much of it one meets. People lean towards the cheaper.
    #[serde(default)]
    pub goods: Vec<(Id<Good>, Amount)>,
    #[serde(default)]
    pub seasons: Seasonal,
    /// Whether a cold climate wants more of it, and a hot one less.
    #[serde(default)]
    pub against_cold: bool,
    /// A side effect of meeting it.
    pub boon: Option<Boon>,
    /// Whether meeting it adds to a town's appeal, with no loss of comfort if it is not met.
    #[serde(default)]
    pub refinement: bool,
    /// Whether it is felt only in a town that has a calling.
    #[serde(default)]
    pub of_calling: bool,
    /// What a town must know before anybody feels it.
    pub invention: Option<Id<Invention>>,
}

impl Need {
    pub fn lack(&self) -> String {
        self.lack.clone().unwrap_or_else(|| format!("go without {}", self.name.to_lowercase()))
    }

    #[inline]
    pub fn is_vital(&self) -> bool {
        self.kills.get() > 0.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Boon {
    /// Fires are rarer and smaller.
    Firefighting,
    /// Plague is rarer and milder.
    Health,
    /// Less spoils.
    Storage,
    /// More and larger loads set out.
    Commerce,
    /// Every worker makes more.
    Output,
}

/// A steward's priorities. Each factor multiplies the scores of one sort of work.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temperament {
    pub id: String,
    pub name: String,
    pub description: String,
    pub homes: Amount,
    /// Workplaces that meet a vital need.
    pub staples: Amount,
    /// Other workplaces.
    pub profit: Amount,
    /// Buildings that serve a need, walls and paving.
    pub public_works: Amount,
    /// The tax that the steward thinks fair.
    pub tax: Share,
    /// The days of tax that the steward likes to have in the treasury.
    pub savings_days: NonZeroU32,
}
