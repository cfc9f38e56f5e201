//! One thing that happened.

use burgage_atlas::{CityId, RouteId, VillageId};
use burgage_content::{
    Id,
    schema::{
        BuildingKind, Calling, DistrictKind, Good, GreatWork, Invention, NaturalResource, Rank, Temperament,
    },
};
use burgage_grid::Tile;
use burgage_layout::BuildingId;
use serde::{Deserialize, Serialize};

use crate::{Affair, AffairKind, Category, Grievance, Importance, Page, Portent};

/// A fire that takes this many buildings is a great one.
pub const GREAT_FIRE: u32 = 12;
/// A plague that breaks out among so many people is a great event.
const GREAT_CITY: u32 = 5000;

/// Events sort by it into the order of time. It does not depend on the order in which a turn visits the cities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EventId {
    pub turn: u32,
    pub city: CityId,
    /// Counts one city's events of one day.
    pub(crate) number: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub id: EventId,
    pub at: Tile,
    pub kind: EventKind,
    /// The event that led to it.
    pub cause: Option<EventId>,
    /// Who and what it concerns, besides the towns that its kind holds. Any people were alive on the day.
    #[serde(default)]
    pub names: Vec<Page>,
}

/// What happened. A name that is kept as text may be that of somebody with no lasting id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
    /// A daughter town has a parent, with that town's people.
    Founded {
        parent: Option<(CityId, u32)>,
        attractions: Vec<Id<NaturalResource>>,
    },
    /// A village of the parent's has become this town.
    Chartered {
        parent: CityId,
        people: u32,
    },
    /// `years` is how long it lay empty.
    Resettled {
        parent: CityId,
        years: u32,
    },
    VillageFounded {
        village: VillageId,
    },
    /// With the resource whose seam gave out, if that is why.
    VillageDeserted {
        village: VillageId,
        spent: Option<Id<NaturalResource>>,
    },
    /// `cleared` is the farms that were pulled down for it.
    Ward {
        district: Id<DistrictKind>,
        people: u32,
        cleared: u32,
    },
    RingStreet,
    /// The first in the world.
    Invented {
        invention: Id<Invention>,
    },
    GreatWorkBegun {
        work: Id<GreatWork>,
    },
    GreatWorkFinished {
        work: Id<GreatWork>,
        years: u32,
    },
    Calling {
        calling: Id<Calling>,
    },
    /// A shrine is said to have worked a wonder.
    Wonder,
    NewRoute {
        to: CityId,
        by_sea: bool,
    },
    Rose {
        rank: Rank,
        people: u32,
        years: u32,
        exports: Vec<Id<Good>>,
    },
    Fell {
        rank: Rank,
        people: u32,
        grievance: Grievance,
    },
    Decline {
        peak: u32,
        people: u32,
        grievance: Grievance,
    },
    Ruin {
        peak: u32,
        grievance: Grievance,
    },
    /// `percent` is how far it is above or below a usual one.
    Harvest {
        weather: Weather,
        percent: u32,
    },
    Famine {
        was_harvest_poor: bool,
        grievance: Grievance,
    },
    Fire {
        origin: Id<BuildingKind>,
        burnt: u32,
        lacked_water: bool,
    },
    /// `source` sent the load that brought it.
    Plague {
        source: Option<CityId>,
        people: u32,
    },
    Strike {
        ore: Id<NaturalResource>,
    },
    MineExhausted {
        ore: Id<NaturalResource>,
        closed: Option<(Id<BuildingKind>, u32)>,
    },
    Landmark {
        building: BuildingId,
        kind: Id<BuildingKind>,
        people: u32,
    },
    /// A rich family finished its compound.
    Compound {
        building: BuildingId,
        kind: Id<BuildingKind>,
        owner: String,
    },
    Walls {
        length: u32,
        people: u32,
        /// The walls that the town had before this one.
        #[serde(default)]
        earlier: u8,
    },
    Road {
        route: RouteId,
        to: CityId,
        grade: u8,
        loads: u32,
    },
    /// `people` is the town's at the start and the end of the former steward's `years`.
    Steward {
        name: String,
        temperament: Id<Temperament>,
        repute: f32,
        former: String,
        years: u32,
        people: (u32, u32),
        #[serde(default)]
        has_died: bool,
    },
    /// The thief is named only if somebody saw who it was.
    Robbery {
        building: BuildingId,
        kind: Id<BuildingKind>,
        victim: String,
        coin: u64,
        thief: Option<String>,
    },
    Gift {
        building: BuildingId,
        coin: u64,
    },
    Patronage {
        building: BuildingId,
        patron: String,
    },
    Arrest {
        thief: String,
    },
    LevyImposed {
        by: String,
    },
    LevyLifted {
        by: String,
    },
    /// Ends a levy everywhere.
    Downfall {
        of: String,
    },
    Affair(Affair),
    /// The watcher has used a power.
    Portent(Portent),
    /// The years of a player's charter are over, or its aim is met.
    CharterEnded {
        name: String,
        is_won: bool,
        score: u32,
    },
    /// From a format 2 save, which kept sentences and at most one figure and one name.
    Recounted {
        category: Category,
        text: String,
        reason: String,
        figure: Option<u64>,
        name: Option<String>,
        building: Option<BuildingId>,
    },
}

/// What made a harvest bad or good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weather {
    Drought,
    LateFrost,
    Blight,
    Hail,
    SoddenGround,
    TimelyRain,
    EarlySpring,
    HardWinter,
    NoFrost,
    WarmShowers,
}

impl Weather {
    pub const BAD: [Self; 5] = [Self::Drought, Self::LateFrost, Self::Blight, Self::Hail, Self::SoddenGround];
    pub const GOOD: [Self; 5] =
        [Self::TimelyRain, Self::EarlySpring, Self::HardWinter, Self::NoFrost, Self::WarmShowers];
}

impl Event {
    pub fn turn(&self) -> u32 {
        self.id.turn
    }

    pub fn city(&self) -> CityId {
        self.id.city
    }

    pub fn category(&self) -> Category {
        match self.kind {
            EventKind::Founded { .. } | EventKind::Chartered { .. } | EventKind::Resettled { .. } => {
                Category::Founded
            }
            EventKind::VillageFounded { .. } => Category::Village,
            EventKind::VillageDeserted { .. } => Category::LostVillage,
            EventKind::Ward { .. } | EventKind::RingStreet => Category::Ward,
            EventKind::Invented { .. } => Category::Invention,
            EventKind::GreatWorkBegun { .. } | EventKind::GreatWorkFinished { .. } => Category::GreatWork,
            EventKind::Calling { .. } => Category::Calling,
            EventKind::Wonder => Category::Wonder,
            EventKind::NewRoute { .. } => Category::NewRoute,
            EventKind::Rose { .. } => Category::Rose,
            EventKind::Fell { .. } => Category::Fell,
            EventKind::Decline { .. } => Category::Decline,
            EventKind::Ruin { .. } => Category::Ruin,
            EventKind::Harvest { weather, .. } if Weather::BAD.contains(&weather) => Category::BadHarvest,
            EventKind::Harvest { .. } => Category::GoodHarvest,
            EventKind::Famine { .. } => Category::Famine,
            EventKind::Fire { .. } => Category::Fire,
            EventKind::Plague { .. } => Category::Plague,
            EventKind::Strike { .. } => Category::Strike,
            EventKind::MineExhausted { .. } => Category::MineExhausted,
            EventKind::Landmark { .. } | EventKind::Compound { .. } => Category::Landmark,
            EventKind::Walls { .. } => Category::Walls,
            EventKind::Road { .. } => Category::Road,
            EventKind::Steward { .. } => Category::Steward,
            EventKind::Robbery { .. } => Category::Robbery,
            EventKind::Gift { .. } => Category::Gift,
            EventKind::Patronage { .. } => Category::Patronage,
            EventKind::Arrest { .. } => Category::Arrest,
            EventKind::LevyImposed { .. } => Category::LevyImposed,
            EventKind::LevyLifted { .. } => Category::LevyLifted,
            EventKind::Downfall { .. } => Category::Downfall,
            EventKind::Affair(Affair { kind, .. }) => Category::Affair(kind),
            EventKind::Portent(Portent { power, .. }) => Category::Portent(power),
            EventKind::CharterEnded { .. } => Category::Charter,
            EventKind::Recounted { category, .. } => category,
        }
    }

    pub fn importance(&self) -> Importance {
        match self.kind {
            EventKind::GreatWorkFinished { .. } => Importance::Momentous,
            EventKind::Plague { source: None, people: GREAT_CITY.. } => Importance::Great,
            EventKind::Plague { source: None, .. } => Importance::Notable,
            EventKind::Fire { burnt, .. } if burnt >= 4 * GREAT_FIRE => Importance::Notable,
            _ => self.category().importance(),
        }
    }

    pub fn affair(&self) -> Option<&Affair> {
        if let EventKind::Affair(affair) = &self.kind { Some(affair) } else { None }
    }

    pub fn is(&self, kind: AffairKind) -> bool {
        self.affair().is_some_and(|affair| affair.kind == kind)
    }

    /// Every page on which it belongs, its town's first.
    pub fn pages(&self) -> impl Iterator<Item = Page> {
        let work = match self.kind {
            EventKind::GreatWorkBegun { work } | EventKind::GreatWorkFinished { work, .. } => Some(work),
            _ => None,
        };
        let towns = [self.city()].into_iter().chain(self.other_city()).map(Page::Town);
        towns.chain(work.map(|work| Page::Work(self.city(), work))).chain(self.names.iter().copied())
    }

    /// The second city that it concerns.
    pub fn other_city(&self) -> Option<CityId> {
        match self.kind {
            EventKind::Founded { parent, .. } => parent.map(|(city, _)| city),
            EventKind::Plague { source, .. } => source,
            EventKind::Chartered { parent, .. } | EventKind::Resettled { parent, .. } => Some(parent),
            EventKind::Road { to, .. } | EventKind::NewRoute { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The one number that somebody would repeat.
    pub fn figure(&self) -> Option<u64> {
        use EventKind::*;
        match self.kind {
            Rose { people: count, .. }
            | Fell { people: count, .. }
            | Ruin { peak: count, .. }
            | Harvest { percent: count, .. }
            | Fire { burnt: count, .. }
            | Walls { length: count, .. } => Some(count.into()),
            Decline { peak, people, .. } => Some(peak.saturating_sub(people).into()),
            Road { grade, .. } => Some(grade.into()),
            GreatWorkFinished { years, .. } => Some(years.into()),
            Robbery { coin, .. } | Gift { coin, .. } => Some(coin),
            Affair(ref affair) => Some(affair.figures[0].into()),
            Recounted { figure, .. } => figure,
            _ => None,
        }
    }
}

impl EventKind {
    /// The building of its city that it concerns.
    pub fn building(&self) -> Option<BuildingId> {
        use EventKind::*;
        match *self {
            Landmark { building, .. }
            | Compound { building, .. }
            | Robbery { building, .. }
            | Gift { building, .. }
            | Patronage { building, .. } => Some(building),
            Recounted { building, .. } => building,
            _ => None,
        }
    }

    pub fn village(&self) -> Option<VillageId> {
        match *self {
            Self::VillageFounded { village } | Self::VillageDeserted { village, .. } => Some(village),
            _ => None,
        }
    }

    /// Adds a repeat to this, and says whether it was one.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        if let (Self::Gift { coin, .. }, Self::Gift { coin: more, .. }) = (&mut *self, other) {
            *coin = coin.saturating_add(*more);
            return true;
        }
        self == other
    }
}
