//! Towns and villages clear the land round them as they grow, and it goes wild again when they leave it.

use burgage_atlas::Surface;
use burgage_content::schema::LandUse;

use crate::{
    city::{Buildings, Cities, City, People, Today, Villages},
    prelude::*,
    surveyor::neighbours,
};

/// How many cells from its centre a village works, and a town.
const REACH: (f32, f32) = (4.2, 8.5);
/// A town's own streets and crofts fill the cells nearer to its centre than this.
const TOWN_CORE: f32 = 2.4;
/// The most cells that one settlement clears or leaves in a year.
const PACE: usize = 2;
/// The share of its full land that a village works from the start.
const FIRST_SHARE: f32 = 0.4;
/// The most that is added at random to a cell's distance, so that cleared land has a ragged edge.
const WHIM: f32 = 1.3;
/// Land steeper than this, in elevation a cell, is left wild.
const STEEPEST: f32 = 0.07;

/// One town or village's call on the land.
struct Holding<'a> {
    owner: SettlementId,
    centre: Cell,
    cells: usize,
    uses: &'a [Id<LandUse>],
    range: std::ops::Range<f32>,
}

/// Each town's turn comes once a year, in order of id.
pub(crate) fn work_the_land(
    today: Today,
    index: Res<Cities>,
    cities: Query<(&City, &People, &Villages)>,
    mut towns: Query<&mut Buildings>,
) {
    let (content, turn, rules) = (today.content(), today.turn(), &today.content().economy.country);
    for (city, people, villages) in
        cities.iter_many(&index.0).filter(|it| today.comes_round(it.0, DAYS_PER_YEAR))
    {
        let (site, fields) = (today.site(city), today.geography().fields());
        let others = neighbours(fields, city.id, site.domain().tiles(), |it| {
            Some(towns.get(index.of(it)).ok()?.town.clone())
        });
        let Ok(mut buildings) = towns.get_mut(index.of(city.id)) else { continue };
        let cells = (people.count / u32::from(rules.people_per_cell.get())) as usize;
        let town = Holding {
            owner: SettlementId::TOWN,
            centre: site.cell,
            cells,
            uses: &rules.town_clears,
            range: TOWN_CORE..REACH.1,
        };
        let holdings = villages.list.iter().map(|village| {
            let kind = &content.villages[village.kind];
            let share =
                FIRST_SHARE + (1.0 - FIRST_SHARE) * village.people as f32 / kind.people.most.get() as f32;
            let cells = if village.people > 0 { (f32::from(kind.cells) * share) as usize } else { 0 };
            let centre = today.atlas().village(village.id).centre.cell();
            Holding { owner: village.settlement, centre, cells, uses: &kind.clears, range: 0.0..REACH.0 }
        });
        for holding in holdings.chain([town]) {
            holding.adjust(&mut buildings, &others, &today);
        }
        let is_wild = |left: u32| turn >= left + u32::from(rules.regrowth_years) * DAYS_PER_YEAR;
        let regrown: Vec<_> =
            buildings.town.tracts().filter(|it| it.left.is_some_and(is_wild)).map(|it| it.cell).collect();
        regrown.into_iter().for_each(|cell| buildings.touch().rewild(cell, turn));
    }
}

impl Holding<'_> {
    fn adjust(&self, buildings: &mut Buildings, others: &[Arc<Town>], today: &Today) {
        let (atlas, town) = (today.atlas(), &buildings.town);
        let remoteness =
            |cell: &Cell| ((cell.distance(self.centre) + WHIM * atlas.seed.at(*cell).unit()) * 100.0) as u32;
        let worked = town.tracts().filter(|tract| tract.owner == self.owner && tract.left.is_none());
        let mut worked: Vec<_> = worked.map(|tract| tract.cell).collect();
        if worked.len() > self.cells + self.cells / 4 {
            worked.sort_by_key(remoteness);
            let spare = worked.drain(self.cells..).rev().take(2 * PACE);
            spare.for_each(|cell| buildings.touch().leave_land(cell, today.turn()));
        } else if worked.len() < self.cells {
            let near = Area::around(self.centre, self.range.end as i32).intersection(atlas.cells());
            let mut free: Vec<_> = (near
                .iter()
                .filter(|cell| self.range.contains(&cell.distance(self.centre))))
            .filter(|&cell| !town.works_cell(cell) && others.iter().all(|other| !other.works_cell(cell)))
            .filter_map(|cell| Some((cell, self.use_for(cell, today)?)))
            .collect();
            free.sort_by_key(|(cell, _)| remoteness(cell));
            for (cell, usage) in free.into_iter().take(PACE.min(self.cells - worked.len())) {
                buildings.touch().clear_land(cell, usage, self.owner, today.turn());
            }
        }
    }

    /// One of its uses that suits a cell, if any does.
    fn use_for(&self, cell: Cell, today: &Today) -> Option<Id<LandUse>> {
        let (atlas, content) = (today.atlas(), today.content());
        let is_gentle =
            |near: Cell| (atlas.elevation.clamped(near).max(0.0) - atlas.elevation[cell]).abs() <= STEEPEST;
        let is_workable = atlas.surface[cell] == Surface::Land
            && atlas.landmass_at[cell] == atlas.landmass_at[self.centre]
            && cell.neighbours4().into_iter().all(is_gentle);
        let yields = &content.biomes[atlas.biomes[cell]].yields;
        let suits = |usage: &&Id<LandUse>| {
            content.land_uses[**usage]
                .needs
                .is_none_or(|(land, least)| yields.get(&land).is_some_and(|it| *it >= least))
        };
        let draw = atlas.seed.branch("land use").at(cell).below(self.uses.iter().filter(suits).count());
        self.uses.iter().filter(suits).nth(draw).copied().filter(|_| is_workable)
    }
}
