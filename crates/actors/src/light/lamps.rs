//! The lamps of each cell and the tiles that they reach, worked out on demand and cached.

mod sites;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use burgage_atlas::CityId;
use burgage_chunk::TileCache;
use burgage_content::schema::LONGEST_GLOW;
use burgage_economy::{CityView, ReadEconomy};
use burgage_grid::{Cell, Floor, Grid, field_of_view};

use self::sites::{Site, lamps_of};
use crate::{
    prelude::*,
    things::{Taken, ThingId},
    tile_map::TileMap,
};

/// A cache that grows past this many cells starts again.
const CAPACITY: usize = 8192;

#[derive(Resource, Default)]
pub struct LampCache(Mutex<Lamps>);

impl LampCache {
    fn lock(&self, tiles: &TileMap) -> MutexGuard<'_, Lamps> {
        let mut lamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lamps.edition != tiles.edition() || lamps.cells.len() > CAPACITY {
            *lamps = Lamps { edition: tiles.edition(), ..Lamps::default() };
        }
        lamps
    }

    pub(super) fn covering(&self, tiles: &TileMap, area: Area<Tile>, floor: Floor) -> Nearby {
        let mut lamps = self.lock(tiles);
        let surveyed = area.cells().iter().map(|cell| {
            lamps.survey(tiles, cell, floor);
            lamps.cells[&(cell, floor)].clone()
        });
        Nearby(surveyed.collect())
    }

    /// Also those outside the area whose light could reach it.
    pub(super) fn lighting(&self, tiles: &TileMap, area: Area<Tile>, floor: Floor) -> Nearby {
        self.covering(tiles, area.grown(LONGEST_GLOW), floor)
    }
}

/// Finds lamps away from the game, on any thread. It remembers what it can for the next survey.
#[derive(Default)]
pub struct LampSurveyor {
    tiles: TileCache,
    lamps: LampCache,
}

impl LampSurveyor {
    /// Every lamp that could light an area of a [detached](TileMap::detached) map.
    pub fn survey(&mut self, mut tiles: TileMap, area: Area<Tile>, floor: Floor) -> Nearby {
        tiles.reuse(std::mem::take(&mut self.tiles));
        let lamps = self.lamps.lighting(&tiles, area, floor);
        self.tiles = tiles.into_cache();
        lamps
    }
}

#[derive(Default)]
struct Lamps {
    /// Of the tile map that the rest was worked out from.
    edition: u64,
    streets: HashMap<CityId, Vec<(Tile, Condition)>>,
    cells: HashMap<(Cell, Floor), Arc<CellLamps>>,
}

/// One floor of one cell.
#[derive(Default)]
struct CellLamps {
    fixtures: Vec<Fixture>,
    roofs: Vec<Arc<Building>>,
}

pub(super) struct Fixture {
    pub(super) at: Spot,
    pub(super) kind: Id<Detail>,
    pub(super) glow: Grid<Tile, u8>,
    /// The building whose roof is over it.
    pub(super) under: Option<Arc<Building>>,
    stands: Condition,
}

/// When a lamp is there at all.
#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Always,
    /// While the town is at least so alarmed.
    Alarm(CityId, u8),
    /// While a guarded place keeps more than so many torches.
    Torches(PlaceId, u8),
    /// Until it is carried off.
    Untaken(ThingId),
}

impl Fixture {
    pub(super) fn is_furnishing(&self) -> bool {
        matches!(self.stands, Condition::Untaken(_))
    }
}

/// The lamps of the cells that cover one area.
#[derive(Default)]
pub struct Nearby(Vec<Arc<CellLamps>>);

impl Nearby {
    /// One that lies in several cells comes once for each.
    pub(super) fn roofs(&self) -> impl Iterator<Item = &Arc<Building>> {
        self.0.iter().flat_map(|cell| &cell.roofs)
    }

    pub(super) fn roof_over(&self, tile: Tile) -> Option<&Arc<Building>> {
        self.roofs().find(|building| is_roofed(building, tile))
    }

    /// Those that are there today, lit or not.
    pub(super) fn standing(
        &self,
        economy: &dyn ReadEconomy,
        taken: &Taken,
    ) -> impl Iterator<Item = &Fixture> {
        let (turn, content) = (economy.clock().turn(), economy.content());
        let mut cities = HashMap::new();
        let mut city_of = move |city| *cities.entry(city).or_insert_with(|| economy.city(city));
        self.0.iter().flat_map(|cell| &cell.fixtures).filter(move |fixture| match fixture.stands {
            Condition::Always | Condition::Torches(PlaceId::Dungeon(_), _) => true,
            Condition::Alarm(city, least) => {
                city_of(city).is_some_and(|view| view.alarm(turn, content) >= least)
            }
            Condition::Torches(PlaceId::Building(city, id), nth) => {
                let mut seats = city_of(city).into_iter().flat_map(CityView::seats);
                seats.any(|(family, seat)| seat.id == id && family.torches(turn, content) > nth)
            }
            Condition::Untaken(thing) => !taken.contains(thing),
        })
    }
}

impl Lamps {
    /// Caches the lamps of one floor of a cell.
    fn survey(&mut self, tiles: &TileMap, cell: Cell, floor: Floor) {
        if self.cells.contains_key(&(cell, floor)) {
            return;
        }
        let (sources, area) = (tiles.sources(), cell.tiles());
        let places = sources.places_in(area.grown(1), floor);
        let roofs: Vec<_> = places.iter().filter_map(|&place| sources.building(place).cloned()).collect();
        let mut sites: Vec<_> = places.iter().flat_map(|&place| lamps_of(tiles, place)).collect();
        let towns =
            sources.towns_near(area).filter(|(_, town)| floor == Floor::GROUND && town.is_planned_in(area));
        for (city, _) in towns {
            sites.extend(self.public_lamps(tiles, city, area, &roofs));
        }
        sites.retain(|site| site.at.floor == floor && area.contains(site.at.tile));
        let fixtures = sites.into_iter().map(|Site { at, kind, reach, stands }| {
            let under = roofs.iter().find(|it| floor >= Floor::GROUND && is_roofed(it, at.tile)).cloned();
            Fixture { at, kind, glow: glow(tiles, at, reach), under, stands }
        });
        let surveyed = CellLamps { fixtures: fixtures.collect(), roofs };

        self.cells.insert((cell, floor), Arc::new(surveyed));
    }
}

pub(super) fn is_roofed(building: &Building, tile: Tile) -> bool {
    building.footprint.get(tile).is_some_and(|part| part.is_roofed())
}

/// What one flame adds to the tiles round it. Even an open door stops it, so that the result can be cached.
pub(super) fn glow(tiles: &TileMap, at: Spot, reach: i32) -> Grid<Tile, u8> {
    let flame = tiles.content().stealth.light.flame.get() as f32;
    let lit =
        field_of_view(at.tile, reach, |tile| tiles.get(tile.on(at.floor)).blocks_sight(tiles.content()));
    Grid::from_fn(lit.area(), |tile| match lit[tile] {
        true => (flame * (1.0 - tile.distance(at.tile) / (reach as f32 + 0.5))) as u8,
        false => 0,
    })
}
