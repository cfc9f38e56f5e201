//! The world at any point. Tiles and the map both read it here, so they agree and no seam shows.

mod biomes;
mod buckets;
mod grain;
mod lanes;
mod lines;
mod noise;
mod parcels;
mod relief;
mod shore;
mod spline;

use std::sync::Arc;

use burgage_grid::{Area, Cell, Grid, Tile, Vec2};
use glam::Vec4;

pub use self::{
    biomes::BiomeMix,
    grain::Grain,
    lanes::by_fours,
    lines::{Stretch, Way},
    parcels::Parcel,
    relief::{Relief, ReliefRows},
};
use self::{biomes::Blend, buckets::Buckets, noise::Noise};
use crate::{Atlas, CityId, Deposit, DungeonId};

/// Continuous fields over an [`Atlas`] at any stage. Points and distances are in tiles.
///
/// Where a method takes `blur`, it leaves out detail finer than that many tiles: a map passes its pixel size.
#[derive(Clone, Debug)]
pub struct Fields {
    atlas: Arc<Atlas>,
    land: Arc<Land>,
    ways: Arc<Buckets<(Stretch, Way)>>,
    sites: Arc<Buckets<CityId>>,
    domains: Arc<Buckets<CityId>>,
    dungeons: Arc<Buckets<DungeonId>>,
}

/// Data derived from the parts of an atlas that only a power changes during a game.
#[derive(Debug)]
struct Land {
    revision: u64,
    noise: Noise,
    /// Each cell's distance from the shore, elevation, and slope to the east and south.
    nodes: Grid<Cell, Vec4>,
    blends: Grid<Cell, Blend>,
    rivers: Buckets<Stretch>,
    deposits: Buckets<Deposit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Water {
    Sea,
    Lake,
    River,
}

impl Fields {
    pub fn new(atlas: Arc<Atlas>) -> Self {
        let deposits = atlas.deposits.iter().map(|deposit| (deposit.cell.tiles(), deposit.clone()));
        let (shore, rivers) =
            rayon::join(|| shore::distances(&atlas.surface), || lines::index_rivers(&atlas));
        let (nodes, blends) =
            rayon::join(|| relief::nodes(&atlas, &shore), || biomes::blends(&atlas, &shore));
        let cover =
            atlas.biomes.values().iter().fold(atlas.seed, |seed, biome| seed.with(biome.index() as u64));
        let land = Land {
            revision: atlas
                .deposits
                .iter()
                .fold(cover, |seed, it| seed.at(it.cell).with(it.resource.index() as u64))
                .bits(),
            noise: Noise::new(atlas.seed.branch("fields")),
            nodes,
            blends,
            rivers,
            deposits: Buckets::new(atlas.cells(), deposits),
        };
        Self::over(Arc::new(land), atlas)
    }

    /// The fields of the same land, after its routes or sites have changed.
    pub fn with_atlas(&self, atlas: Arc<Atlas>) -> Self {
        Self::over(self.land.clone(), atlas)
    }

    fn over(land: Arc<Land>, atlas: Arc<Atlas>) -> Self {
        let grounds = atlas.city_ids().map(|city| (atlas.site(city).grounds().tiles(), city));
        let sites = Arc::new(Buckets::new(atlas.cells(), grounds));
        let domains = atlas.city_ids().map(|city| (atlas.site(city).domain().tiles(), city));
        let domains = Arc::new(Buckets::new(atlas.cells(), domains));
        let bounds = atlas.dungeon_ids().map(|id| (atlas.dungeon(id).bounds(), id));
        let dungeons = Arc::new(Buckets::new(atlas.cells(), bounds));
        Self { land, ways: Arc::new(lines::index_ways(&atlas)), sites, domains, dungeons, atlas }
    }

    pub fn atlas(&self) -> &Arc<Atlas> {
        &self.atlas
    }

    /// Whether two sets of fields come from one [`new`](Self::new), and so differ only in routes and sites.
    pub fn shares_land_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.land, &other.land)
    }

    /// Changes when a power changes the biomes or the deposits.
    pub fn land_revision(&self) -> u64 {
        self.land.revision
    }

    pub fn water(&self, point: Vec2) -> Option<Water> {
        if self.shore(point) < 0.0 {
            return Some(self.still_water(point));
        }
        let mut rivers = self.rivers_in(Area::around(Tile::containing(point), 1));
        rivers.any(|river| river.beyond_edge(point) < 0.0).then_some(Water::River)
    }

    pub fn rivers_in(&self, area: Area<Tile>) -> impl Iterator<Item = &Stretch> {
        self.land.rivers.touching(area)
    }

    /// The stretches of road and sea lane that may touch an area. One that routes share comes once.
    pub fn ways_in(&self, area: Area<Tile>) -> impl Iterator<Item = &(Stretch, Way)> {
        self.ways.touching(area)
    }

    pub fn deposits_in(&self, area: Area<Tile>) -> impl Iterator<Item = &Deposit> {
        self.land.deposits.touching(area)
    }

    /// Those whose first grounds overlap an area.
    pub fn cities_in(&self, area: Area<Tile>) -> impl Iterator<Item = CityId> {
        self.sites.touching(area).copied()
    }

    /// Those that could ever have a ward, a village or a field in an area, in order of id.
    pub fn cities_near(&self, area: Area<Tile>) -> impl Iterator<Item = CityId> + use<> {
        let mut cities: Vec<_> = self.domains.touching(area).copied().collect();
        cities.sort_unstable();
        cities.into_iter()
    }

    pub fn dungeons_in(&self, area: Area<Tile>) -> impl Iterator<Item = DungeonId> {
        self.dungeons.touching(area).copied()
    }
}
