//! What the world stages decide.

use std::sync::Arc;

use burgage_content::{
    Id, IdMap,
    schema::{Biome, NaturalResource, TownStyle, VillageKind},
};
use burgage_grid::{Area, Cell, Coord, Grid, Polyline, Seed, Tile};
use burgage_language::{Language, Name};
use serde::{Deserialize, Serialize};

use crate::{
    CityId, CultureId, DungeonId, DungeonSite, Feature, LandmassId, VillageId, WorldSettings, compass,
};

/// A town's first plan fills the cells this far from its centre.
pub const TOWN_RADIUS: i32 = 4;
/// Nothing of a town's, its villages and their land included, is more cells than this from its centre.
pub const DOMAIN_RADIUS: i32 = 21;

/// The world stages, in the order that they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Stage {
    Relief,
    Climate,
    Rivers,
    Landmasses,
    Cities,
    Cultures,
    Routes,
}

impl Stage {
    pub const ALL: [Self; 7] = [
        Self::Relief,
        Self::Climate,
        Self::Rivers,
        Self::Landmasses,
        Self::Cities,
        Self::Cultures,
        Self::Routes,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Relief => "Raising the land",
            Self::Climate => "Bringing the weather",
            Self::Rivers => "Running the rivers",
            Self::Landmasses => "Charting the coasts",
            Self::Cities => "Placing the cities",
            Self::Cultures => "Naming the world",
            Self::Routes => "Laying the roads",
        }
    }
}

/// A world. What a later stage decides is empty until that stage has run. Clones share the large parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Atlas {
    pub settings: WorldSettings,
    pub seed: Seed,
    pub stage: Stage,
    /// From -1 in the deepest sea, through 0 at the coast, to 1 on the highest peak.
    /// On lakes and rivers it is the water's surface.
    pub elevation: Arc<Grid<Cell, f32>>,
    pub surface: Arc<Grid<Cell, Surface>>,
    pub climate: Arc<Grid<Cell, Climate>>,
    /// Sea and lake cells carry the biome that land there would have, so that shores blend.
    pub biomes: Arc<Grid<Cell, Id<Biome>>>,
    pub deposits: Arc<Vec<Deposit>>,
    pub rivers: Arc<Vec<River>>,
    pub landmass_at: Arc<Grid<Cell, Option<LandmassId>>>,
    pub landmasses: Arc<Vec<Landmass>>,
    pub seas: Arc<Vec<Sea>>,
    #[serde(default)]
    pub features: Arc<Vec<Feature>>,
    pub culture_at: Arc<Grid<Cell, Option<CultureId>>>,
    pub cultures: Arc<Vec<Culture>>,
    pub sites: Vec<CitySite>,
    pub routes: Vec<Arc<Route>>,
    pub dungeons: Arc<Vec<DungeonSite>>,
    /// In the order of their founding. None is ever removed.
    #[serde(default)]
    pub villages: Vec<Arc<VillageSite>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Sea,
    Lake,
    Land,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Climate {
    /// The year's mean, in degrees Celsius.
    pub temperature: f32,
    /// From 0, parched, to 1.
    pub rainfall: f32,
}

/// A natural resource that is found at one place rather than across a biome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deposit {
    pub cell: Cell,
    pub resource: Id<NaturalResource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct River {
    pub name: Name,
    /// From source to mouth. The last is in the sea, a lake or another river.
    pub cells: Vec<Cell>,
    /// The same course in world space, with its bends.
    pub course: Polyline,
    /// The width in tiles at each point of the course.
    pub widths: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LandmassKind {
    Continent,
    Island,
    DesertIsland,
}

impl LandmassKind {
    pub fn name(self) -> &'static str {
        ["Continent", "Island", "Desert isle"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmass {
    pub name: Name,
    pub kind: LandmassKind,
    pub cells: u32,
    pub bounds: Area<Cell>,
    /// A cell well inland, where a label belongs.
    pub heart: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sea {
    pub name: Name,
    /// Where a label belongs.
    pub heart: Cell,
    /// How many cells the heart is from the nearest land.
    pub reach: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Culture {
    pub name: Name,
    pub language: Language,
    pub style: Id<TownStyle>,
    /// The town that it spread from.
    #[serde(default)]
    pub hearth: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CitySite {
    pub name: Name,
    pub cell: Cell,
    /// A dry tile in `cell`, where the city's routes meet.
    pub centre: Tile,
    pub landmass: LandmassId,
    pub culture: CultureId,
    /// Whether the sea is close enough for a harbour.
    pub is_port: bool,
    pub has_fresh_water: bool,
    /// How much of each resource is within reach, from 0 to 100.
    pub riches: IdMap<NaturalResource, u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VillageSite {
    pub name: Name,
    pub kind: Id<VillageKind>,
    pub city: CityId,
    pub centre: Tile,
    pub founded: u32,
    /// The way to it from the nearest road or lane. One that stands on a road has none.
    pub lane_cells: Vec<Cell>,
    pub lane: Polyline,
    /// The town that it has grown into.
    pub became: Option<CityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RouteKind {
    Road,
    Sea,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub from: CityId,
    pub to: CityId,
    pub kind: RouteKind,
    pub cells: Vec<Cell>,
    /// The way in world space. A road runs from centre to centre, and a sea lane from shore to shore.
    pub line: Polyline,
    /// How far traffic has improved a road: 0 is a track, 1 a road and 2 a paved highway.
    pub grade: u8,
    /// The turns on which it was opened and then reached each grade, as far as they are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dates: Vec<(u32, u8)>,
}

impl Atlas {
    pub fn blank(settings: WorldSettings) -> Self {
        Self {
            seed: Seed::from_text(&burgage_content::typed::tidied(&settings.seed)),
            settings,
            stage: Stage::Relief,
            elevation: Arc::default(),
            surface: Arc::default(),
            climate: Arc::default(),
            biomes: Arc::default(),
            deposits: Arc::default(),
            rivers: Arc::default(),
            landmass_at: Arc::default(),
            landmasses: Arc::default(),
            seas: Arc::default(),
            features: Arc::default(),
            culture_at: Arc::default(),
            cultures: Arc::default(),
            sites: Vec::new(),
            routes: Vec::new(),
            dungeons: Arc::default(),
            villages: Vec::new(),
        }
    }

    /// What to tell the player when fewer cities were placed than they asked for.
    pub fn shortfall(&self) -> Option<String> {
        let (placed, wanted) = (self.sites.len(), self.settings.cities as usize);
        (self.stage >= Stage::Cities && placed < wanted)
            .then(|| format!("Only {placed} of {wanted} cities found room."))
    }

    /// Each replaces any deposit in its cell. They stay in row order.
    pub fn add_deposits(&mut self, new: impl IntoIterator<Item = Deposit>) {
        let mut all: Vec<_> = new.into_iter().chain(self.deposits.iter().cloned()).collect();
        all.sort_by_key(|deposit| (deposit.cell.y, deposit.cell.x));
        all.dedup_by_key(|deposit| deposit.cell);
        self.deposits = Arc::new(all);
    }

    pub fn cells(&self) -> Area<Cell> {
        self.surface.area()
    }

    pub fn site(&self, city: CityId) -> &CitySite {
        &self.sites[city.index()]
    }

    pub fn city_ids(&self) -> impl Iterator<Item = CityId> + use<> {
        (0..self.sites.len() as u32).map(CityId)
    }

    pub fn village(&self, id: VillageId) -> &VillageSite {
        &self.villages[id.index()]
    }

    /// The village whose centre is a tile.
    pub fn village_at(&self, centre: Tile) -> Option<VillageId> {
        self.village_ids().find(|&id| self.village(id).centre == centre)
    }

    pub fn village_ids(&self) -> impl Iterator<Item = VillageId> + use<> {
        (0..self.villages.len() as u32).map(VillageId)
    }

    pub fn dungeon(&self, id: DungeonId) -> &DungeonSite {
        &self.dungeons[id.index()]
    }

    pub fn dungeon_ids(&self) -> impl Iterator<Item = DungeonId> + use<> {
        (0..self.dungeons.len() as u32).map(DungeonId)
    }

    /// The dungeon whose entrance is nearest as the crow flies, unless the world has none.
    pub fn dungeon_nearest(&self, tile: Tile) -> Option<DungeonId> {
        self.dungeon_ids().min_by_key(|&id| self.dungeon(id).entrance.distance(tile) as u32)
    }
}

impl DungeonSite {
    /// "under Oskel", or "north-east of Oskel".
    pub fn whereabouts(&self, atlas: &Atlas) -> String {
        let city = atlas.site(self.city);
        match self.is_under_town {
            true => format!("under {}", city.name.text),
            false => format!("{} of {}", compass(city.centre, self.entrance), city.name.text),
        }
    }
}

impl CitySite {
    /// The cells of the town's first plan.
    pub fn grounds(&self) -> Area<Cell> {
        Area::around(self.cell, TOWN_RADIUS)
    }

    /// The cells that the town and its villages may ever reach.
    pub fn domain(&self) -> Area<Cell> {
        Area::around(self.cell, DOMAIN_RADIUS)
    }
}
