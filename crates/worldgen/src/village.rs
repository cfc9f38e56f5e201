//! Finds the place for a town's next village, and lays its lane.

use burgage_atlas::{RouteKind, VillageSite};
use burgage_content::schema::{NaturalResource, Setting, VillageKind};
use burgage_grid::{CHUNK_SIZE, Tile};

use crate::{
    prelude::*,
    stages::{cities::deposits_in, cultures::Namer, routes::Roads, survey::Survey},
    tools::raster::{self, ramp},
};

/// How many cells from its town a village may be.
pub const VILLAGE_RANGE: i32 = 16;
/// The least distance in cells from any town, and from any other village.
const APART: (f32, f32) = (6.5, 3.8);
/// The distance in cells that halves what a place is worth.
const FAR: f32 = 24.0;
/// The longest way to town, as a multiple of the straight line.
const ROUNDABOUT: f32 = 1.7;
const STEEPEST: f32 = 0.085;
/// In tiles: the least distance from a river's bank, and the most for one that needs the river.
const BANKSIDE: (f32, f32) = (9.0, 30.0);
/// In cells.
const SHORESIDE: f32 = 1.5;
/// The most that chance takes off what a place is worth.
const WHIM: f32 = 0.35;

/// What a town knows of its own country.
pub trait Hinterland {
    /// What a village would be worth, where the land is so rich from 0 to 1.
    fn worth(&self, kind: Id<VillageKind>, richness: f32) -> f32;
    /// Whether a village's centre could be on a tile.
    fn is_free(&self, centre: Tile) -> bool;
}

/// The best kind of village in its best place, with how rich that is. `None` if none is worth anything.
pub fn plan_village(
    atlas: &Atlas,
    content: &Content,
    city: CityId,
    turn: u32,
    hinterland: &impl Hinterland,
) -> Option<(VillageSite, f32)> {
    let (home, seed) = (atlas.site(city), atlas.seed.branch("village").with(city.0.into()).with(turn.into()));
    let survey = Survey::of(atlas, Area::around(home.cell, VILLAGE_RANGE + 3).intersection(atlas.cells()));
    let mut roads = Roads::among_towns(atlas, content, &survey);
    let (from_home, land) = (roads.spread_from(&[home.cell]), Land::new(atlas, content, &survey));
    let mut choices = Vec::new();
    for cell in land.vacant_round(home).filter(|&cell| from_home.reach(cell).is_some()) {
        for (id, kind) in content.villages.iter().filter(|(_, kind)| land.suits(kind, cell)) {
            let richness = kind.land.map_or(1.0, |resource| land.richness(resource, cell));
            let whim = 1.0 - WHIM * seed.at(cell).with(id.index() as u64).unit();
            let worth = hinterland.worth(id, richness) * whim / (1.0 + cell.distance(home.cell) / FAR);
            choices.extend((worth > 0.0).then_some((worth, cell, id, richness)));
        }
    }
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    let centre_of = |cell: Cell| roads.junction(cell).unwrap_or(Tile::containing(cell.centre()));
    let is_fit = |cell: Cell| {
        from_home.way_back(cell).len() as f32 <= 2.0 + ROUNDABOUT * cell.distance(home.cell)
            && centre_of(cell).cell() == cell
            && hinterland.is_free(centre_of(cell))
    };
    let (_, cell, kind, richness) = choices.into_iter().find(|&(_, cell, ..)| is_fit(cell))?;

    let (centre, mut way) = (centre_of(cell), from_home.way_back(cell));
    way.truncate(1 + way.iter().position(|&cell| roads.passes(cell))?);
    way.reverse();
    let (lane_cells, lane) = if way.len() > 1 {
        roads.pin(cell, centre);
        let route = roads.lay(city, city, way);
        (route.cells, route.line)
    } else {
        Default::default()
    };
    let name = Namer::new(atlas, content).village(home, cell, &content.villages[kind], &survey, seed);
    Some((VillageSite { name, kind, city, centre, founded: turn, lane_cells, lane, became: None }, richness))
}

struct Land<'a> {
    atlas: &'a Atlas,
    content: &'a Content,
    survey: &'a Survey,
    is_on_a_road: Grid<Cell, bool>,
}

impl<'a> Land<'a> {
    fn new(atlas: &'a Atlas, content: &'a Content, survey: &'a Survey) -> Self {
        let mut is_on_a_road = Grid::filled(survey.area(), false);
        for &cell in atlas.routes.iter().filter(|it| it.kind == RouteKind::Road).flat_map(|it| &it.cells) {
            is_on_a_road.fill(Area::around(cell, 0), true);
        }
        Self { atlas, content, survey, is_on_a_road }
    }

    /// The cells that are fit to live on, and clear of every town, village and dungeon.
    fn vacant_round(&self, home: &CitySite) -> impl Iterator<Item = Cell> {
        let Self { atlas, content, survey, .. } = *self;
        let towns = atlas.sites.iter().map(|site| (site.centre, APART.0));
        let villages = atlas.villages.iter().map(|site| (site.centre, APART.1));
        let mouths = atlas.dungeons.iter().map(|site| (site.entrance, 2.0));
        let mut taken: Vec<_> = towns.chain(villages).chain(mouths).collect();
        taken.retain(|(at, _)| survey.area().grown(APART.0 as i32).contains(at.cell()));
        let cells = Area::around(home.cell, VILLAGE_RANGE).intersection(atlas.cells().grown(-2));
        cells.iter().filter(move |&cell| {
            atlas.landmass_at[cell] == Some(home.landmass)
                && atlas.surface[cell] == Surface::Land
                && survey.bank[cell] >= BANKSIDE.0
                && content.biomes[atlas.biomes[cell]].habitability.get() > 0.0
                && raster::slope(&atlas.elevation, cell) <= STEEPEST
                && taken
                    .iter()
                    .all(|(at, apart)| at.centre().distance(cell.centre()) >= apart * CHUNK_SIZE as f32)
        })
    }

    fn suits(&self, kind: &VillageKind, cell: Cell) -> bool {
        match kind.setting {
            Setting::Anywhere => true,
            Setting::Shore => self.survey.sea[cell].min(self.survey.lake[cell]) <= SHORESIDE,
            Setting::River => self.survey.bank[cell] <= BANKSIDE.1,
            Setting::Roadside => self.is_on_a_road[cell],
            Setting::Deposit => kind.land.is_some_and(|resource| self.has_deposit(resource, cell)),
        }
    }

    fn has_deposit(&self, resource: Id<NaturalResource>, cell: Cell) -> bool {
        deposits_in(self.atlas, Area::around(cell, 1)).any(|deposit| deposit.resource == resource)
    }

    /// From 0 to 1.
    fn richness(&self, id: Id<NaturalResource>, cell: Cell) -> f32 {
        let Self { atlas, content, survey, .. } = *self;
        let resource = &content.resources[id];
        let yields = content.biomes[atlas.biomes[cell]].yields.get(&id).map_or(0.0, |share| share.get());
        let more = [
            (ramp(0.008, 0.035, raster::slope(&atlas.elevation, cell)), resource.by_hills),
            (f32::from(survey.by_sea(cell)), resource.by_sea),
            (f32::from(survey.by_lake(cell)), resource.by_lake),
            (f32::from(survey.by_river(cell)), resource.by_river),
        ];
        let mined = if resource.deposits.is_some() && self.has_deposit(id, cell) { 0.7 } else { 0.0 };
        (yields + mined + more.iter().map(|(has, share)| has * share.get()).sum::<f32>()).min(1.0)
    }
}
