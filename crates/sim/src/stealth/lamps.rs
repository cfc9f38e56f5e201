//! The lamps of each cell and the tiles that they reach, worked out on demand and cached.

mod sites;

use std::{collections::HashMap, sync::Arc};

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::{
    Id,
    schema::{Detail, LONGEST_GLOW},
};
use burgage_grid::{Area, Cell, Coord, Floor, Grid, Spot, Tile, field_of_view};
use burgage_layout::Building;

use self::sites::{Site, lamps_of};
use crate::{Changes, ThingId, ground::Ground, wealth};

/// A cache that grows past this many cells starts again.
const CAPACITY: usize = 8192;

#[derive(Resource, Default)]
pub(crate) struct Lamps {
    /// Of the ground that the rest was worked out from.
    edition: u64,
    streets: HashMap<CityId, Vec<(Tile, Condition)>>,
    sheets: HashMap<(Cell, Floor), Sheet>,
}

/// One floor of one cell.
#[derive(Default)]
struct Sheet {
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

/// The sheets that cover one area.
pub(super) struct Nearby<'a>(Vec<&'a Sheet>);

impl Nearby<'_> {
    /// One that lies in several cells comes once for each.
    pub(super) fn roofs(&self) -> impl Iterator<Item = &Arc<Building>> {
        self.0.iter().flat_map(|sheet| &sheet.roofs)
    }

    pub(super) fn roof_over(&self, tile: Tile) -> Option<&Arc<Building>> {
        self.roofs().find(|building| is_roofed(building, tile))
    }

    /// Those that are there today, lit or not.
    pub(super) fn standing(&self, world: &World) -> impl Iterator<Item = &Fixture> {
        let (mut alarms, mut guarded) = (HashMap::new(), HashMap::new());
        self.0.iter().flat_map(|sheet| &sheet.fixtures).filter(move |fixture| match fixture.stands {
            Condition::Always | Condition::Torches(PlaceId::Dungeon(_), _) => true,
            Condition::Alarm(city, least) => {
                *alarms.entry(city).or_insert_with(|| wealth::alarm(world, city)) >= least
            }
            Condition::Torches(place @ PlaceId::Building(city, _), nth) => {
                let posts = guarded.entry(city).or_insert_with(|| wealth::guarded(world, city));
                posts.iter().any(|post| post.place == place && post.lamps > nth)
            }
            Condition::Untaken(thing) => !world.resource::<Changes>().is_taken(thing),
        })
    }
}

impl Lamps {
    pub(super) fn with<R>(
        world: &mut World,
        area: Area<Tile>,
        floor: Floor,
        work: impl FnOnce(Nearby, &mut Ground, &World) -> R,
    ) -> R {
        Ground::with(world, |ground, world| {
            let mut lamps = world.resource_mut::<Self>();
            lamps.keep_up_with(ground);
            for cell in area.cells().iter() {
                lamps.survey(ground, cell, floor);
            }
            let sheets = &world.resource::<Self>().sheets;
            work(Nearby(area.cells().iter().map(|cell| &sheets[&(cell, floor)]).collect()), ground, world)
        })
    }

    fn keep_up_with(&mut self, ground: &Ground) {
        if self.edition != ground.edition() || self.sheets.len() > CAPACITY {
            *self = Self { edition: ground.edition(), ..Self::default() };
        }
    }

    /// Says whether that took any work.
    fn survey(&mut self, ground: &mut Ground, cell: Cell, floor: Floor) -> bool {
        if self.sheets.contains_key(&(cell, floor)) {
            return false;
        }
        let (sources, area) = (ground.sources(), cell.tiles());
        let (content, places) = (sources.content.clone(), sources.places_in(area.grown(1), floor));
        let roofs: Vec<_> = places.iter().filter_map(|&place| sources.building(place).cloned()).collect();
        let mut sites: Vec<_> = places.iter().flat_map(|&place| lamps_of(ground, place, &content)).collect();
        if let Some(city) = ground.sources().town_at(cell).filter(|_| floor == Floor::GROUND) {
            sites.extend(self.public_lamps(ground, city, area, &roofs, &content));
        }
        sites.retain(|site| site.at.floor == floor && area.contains(site.at.tile));
        let fixtures = sites.into_iter().map(|Site { at, kind, reach, stands }| Fixture {
            at,
            kind,
            glow: glow(ground, at, reach),
            under: roofs
                .iter()
                .find(|building| floor >= Floor::GROUND && is_roofed(building, at.tile))
                .cloned(),
            stands,
        });
        let sheet = Sheet { fixtures: fixtures.collect(), roofs };
        let took_work = !places.is_empty() || !sheet.fixtures.is_empty();
        self.sheets.insert((cell, floor), sheet);
        took_work
    }
}

/// Works out the lamps of up to so many cells of an area, and says whether [`lightmap`](super::lightmap) will
/// now be quick. A view of a whole town spreads the work over frames with this.
pub fn prepare_light(world: &mut World, area: Area<Tile>, floor: Floor, most_cells: usize) -> bool {
    Ground::with(world, |ground, world| {
        let mut lamps = world.resource_mut::<Lamps>();
        lamps.keep_up_with(ground);
        let cells = area.grown(LONGEST_GLOW).cells().iter();
        cells.filter(|&cell| lamps.survey(ground, cell, floor)).take(most_cells).count() < most_cells
    })
}

/// Whether there is nothing on a tile but its ground.
pub(super) fn is_clear(ground: &mut Ground, spot: Spot) -> bool {
    let data = ground.get(spot);
    data.is_walkable(ground.content()) && data.thing.is_none() && data.passage(ground.content()).is_none()
}

fn is_roofed(building: &Building, tile: Tile) -> bool {
    building.footprint.get(tile).is_some_and(|part| part.is_roofed())
}

/// What one flame adds to the tiles round it. Doors stop it, open or shut, so that it seldom needs working out.
pub(super) fn glow(ground: &mut Ground, at: Spot, reach: i32) -> Grid<Tile, u8> {
    let flame = ground.content().stealth.light.flame.get() as f32;
    let lit =
        field_of_view(at.tile, reach, |tile| ground.get(tile.on(at.floor)).blocks_sight(ground.content()));
    Grid::from_fn(lit.area(), |tile| match lit[tile] {
        true => (flame * (1.0 - tile.distance(at.tile) / (reach as f32 + 0.5))) as u8,
        false => 0,
    })
}
