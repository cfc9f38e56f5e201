//! Adds to a town's plan: its first streets, and then wards, walls, great works and villages.

use burgage_content::schema::{Course, GreatWork};

use super::{Tenure, Town};
use crate::{
    Building, LineId, LotId, SettlementId, Site, WardPurpose,
    geometry::around_circle,
    plan::{Addition, COUNTRY, LotState, Plan, Standing},
    planning::{self, Clearance, Ground},
    prelude::*,
};

/// Hearts for a ward are tried this far apart.
const LATTICE: i32 = 16;
/// A heart has open country this far round it on most sides, and the town's streets within the second distance.
const ELBOW_ROOM: (f32, f32) = (20.0, 36.0);
/// The most that chance adds to a heart's distance, so that no town grows into a circle.
const WHIM: f32 = 50.0;
/// The least distance between two hearts that are offered.
const HEARTS_APART: i32 = 32;
/// A plan stops growing well before its ids run out.
const MOST_DISTRICTS: usize = 230;
const MOST_STRETCHES: usize = 56_000;

/// A surveyed site, and the other towns that have anything on it.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub site: &'a Site,
    pub neighbours: &'a [Arc<Town>],
    pub content: &'a Content,
    pub turn: u32,
}

impl Town {
    /// Plans a town on empty land, and opens its central square.
    pub fn plan(site: &Site, content: &Content) -> Self {
        Self::plan_among(Surroundings { site, neighbours: &[], content, turn: 0 })
    }

    pub fn plan_among(around: Surroundings) -> Self {
        let mut town = Self::blank(Plan::blank(around.site.seed, around.site.style));
        town.lay_first_streets(around);
        town
    }

    /// Plans a whole town, round the village that it was ceded as, if it was one.
    pub fn lay_first_streets(&mut self, around: Surroundings) {
        let addition = planning::first_streets(&self.ground(around, SettlementId::TOWN));
        self.append(addition, Clearance::default(), around);
    }

    /// Whether anything more may be planned.
    pub fn can_grow(&self) -> bool {
        let Plan { districts, stretches, lines, settlements, .. } = &*self.plan;
        districts.len().max(lines.len()).max(settlements.len()) < MOST_DISTRICTS
            && stretches.len() < MOST_STRETCHES
    }

    /// Where a ward could go, the best first. `allure` gives `None` for ground that cannot be built on, and
    /// otherwise how many tiles nearer to the centre it seems.
    pub fn ward_sites(&self, allure: impl Fn(Tile) -> Option<f32>) -> Vec<Tile> {
        let (area, ways) = (self.area().grown(ELBOW_ROOM.1 as i32), around_circle(8).collect::<Vec<_>>());
        let streets: Vec<_> =
            self.plan.wards.iter().filter(|ward| ward.settlement == SettlementId::TOWN).collect();
        let lattice = Area::new(Tile::default(), area.width / LATTICE + 1, area.height / LATTICE + 1);
        let is_country = |tile: Tile| self.plan.district_at(tile) == COUNTRY;
        let cost = |heart: Tile| {
            let ring =
                |radius: f32| ways.iter().map(move |&way| Tile::containing(heart.centre() + way * radius));
            let is_in_town = |tile: Tile| streets.iter().any(|ward| ward.district_at(tile).is_some());
            if !is_country(heart) || !ring(ELBOW_ROOM.1).any(is_in_town) {
                return None;
            }
            let (nearer, whim) = (allure(heart)?, WHIM * self.plan.seed.at(heart.cell()).unit());
            let open = ring(ELBOW_ROOM.0).filter(|&tile| is_country(tile) && allure(tile).is_some()).count();
            (open >= 5).then(|| (heart.distance(self.centre()) - nearer + whim) as i32)
        };
        let hearts = lattice.iter().map(|at| area.min.offset(at.x * LATTICE, at.y * LATTICE));
        let mut hearts: Vec<_> = hearts.filter_map(|heart| Some((cost(heart)?, heart))).collect();
        hearts.sort_unstable();
        let mut sites: Vec<Tile> = Vec::new();
        for (_, heart) in hearts {
            if sites.iter().all(|other| other.steps_to(heart) >= HEARTS_APART) {
                sites.push(heart);
            }
        }
        sites
    }

    /// Lays out a ward round the centre of the site, and pulls down the farms there. Says whether one fitted.
    pub fn add_ward(&mut self, around: Surroundings, purpose: WardPurpose) -> bool {
        let planned = planning::ward(&self.ground(around, SettlementId::TOWN), purpose);
        planned.map(|(addition, clearance)| self.append(addition, clearance, around)).is_some()
    }

    /// Opens a street, or a lane with fields, along a line. Farms and empty lots make way. Gives the lots that it adds.
    pub fn add_street(&mut self, around: Surroundings, points: &[Tile], is_lane: bool) -> Option<usize> {
        let (mut ground, course) = (self.ground(around, SettlementId::TOWN), planning::drawn_course(points));
        self.spare_empty_lots(&mut ground, |area| course.iter().any(|&tile| area.grown(2).contains(tile)));
        let (addition, clearance) = planning::drawn_street(&ground, points, is_lane)?;
        let (stretches, lots) = (addition.ward.stretches.clone(), addition.lots.len());
        self.append(addition, clearance, around);
        stretches.for_each(|index| self.open(index.into(), around.turn));
        Some(lots)
    }

    /// Plans a new outermost wall. The site must hold the whole town, with room to spare.
    /// With no corners `drawn`, it goes round what is built.
    pub fn add_wall(&mut self, around: Surroundings, drawn: &[Tile]) -> bool {
        let mut ground = self.ground(around, SettlementId::TOWN);
        self.spare_empty_lots(&mut ground, |_| true);
        let planned = planning::outer_wall(&ground, drawn);
        planned.map(|(addition, clearance)| self.append(addition, clearance, around)).is_some()
    }

    /// `near` is what it serves: the harbour for a mole, and otherwise the centre.
    pub fn add_line(
        &mut self,
        around: Surroundings,
        work: Id<GreatWork>,
        course: Course,
        near: Tile,
    ) -> Option<LineId> {
        let (addition, clearance) =
            planning::great_line(&self.ground(around, SettlementId::TOWN), work, course, near)?;
        self.append(addition, clearance, around);
        self.line_of(work)
    }

    /// Plans a village at the centre of the site, with about so many lots for homes and for farms.
    pub fn add_village(&mut self, around: Surroundings, homes: usize, farms: usize) -> SettlementId {
        let id = SettlementId(self.plan.settlements.len() as u8);
        let addition = planning::village(&self.ground(around, id), homes, farms);
        self.append(addition, Clearance::default(), around);
        id
    }

    /// Lets an addition take the empty lots that `may_take`, unless they are kept for a key building.
    fn spare_empty_lots(&self, ground: &mut Ground, may_take: impl Fn(Area<Tile>) -> bool) {
        let is_ordinary = |zone| matches!(zone, Zone::Street | Zone::Homes | Zone::Shore | Zone::Compound);
        for (id, lot) in self.free_lots_of(SettlementId::TOWN) {
            if is_ordinary(lot.zone) && may_take(lot.area) {
                ground.own.lots[id.index()] = LotState::Spare;
            }
        }
    }

    fn ground<'a>(&'a self, around: Surroundings<'a>, settlement: SettlementId) -> Ground<'a> {
        let Surroundings { site, content, .. } = around;
        let neighbours = around.neighbours.iter().map(|other| other.standing(content)).collect();
        Ground { site, content, own: self.standing(content), settlement, neighbours }
    }

    fn standing(&self, content: &Content) -> Standing<'_> {
        // A mine stays at its seam, and a site is left to its builders.
        let gives_way = |building: &Arc<Building>| {
            let is_seam = |land| content.economy.land.seams.iter().any(|&(seam, _)| seam == land);
            let is_farm = content.buildings[building.kind].land.is_some_and(|land| !is_seam(land));
            building.is_finished() && (is_farm || building.is_wrecked())
        };
        let state = |(id, tenure): (LotId, &Tenure)| match tenure {
            Tenure::Lost => LotState::Gone,
            _ if self.plan.lots[id.index()].zone != Zone::Country => LotState::Kept,
            _ if self.building_on(id).is_none_or(gives_way) => LotState::Spare,
            _ => LotState::Kept,
        };
        Standing {
            plan: &self.plan,
            lots: (0..).map(LotId).zip(self.tenures.iter()).map(state).collect(),
            is_closed: self.works.iter().map(|works| works.closed.is_some()).collect(),
            is_razed: self.risings.iter().map(|rising| rising.razed.is_some()).collect(),
            byways: self.byways.iter().flat_map(|byway| &byway.tiles).copied().collect(),
        }
    }

    fn append(
        &mut self,
        addition: Addition,
        clearance: Clearance,
        Surroundings { site, turn, .. }: Surroundings,
    ) {
        self.give_up(&clearance.lots, &clearance.closed, turn);
        let (plan, first) = (Arc::make_mut(&mut self.plan), usize::from(addition.ward.stretches.start));
        let is_founding = addition.ward.settlement.index() == plan.settlements.len();
        for index in clearance.adopted.into_iter().map(usize::from) {
            plan.stretches[index] = plan.stretches[index].adopted();
        }
        plan.append(addition, site.centre);
        Arc::make_mut(&mut self.tenures).resize(plan.lots.len(), Tenure::Free);
        Arc::make_mut(&mut self.works).resize(plan.stretches.len(), Default::default());
        self.risings.resize(plan.lines.len(), Default::default());
        if is_founding {
            Arc::make_mut(&mut self.works)[first].opened = Some(turn);
        }
        (self.free, self.room, self.addresses, self.reach, self.revisions) = Default::default();
    }

    /// Pulls down what stands on some lots, and takes them and some stretches out of use for good.
    pub(super) fn give_up(&mut self, lots: &[LotId], stretches: &[u16], turn: u32) {
        for &lot in lots {
            if let Tenure::Built(id) = self.tenures[lot.index()] {
                self.clear(id, turn);
            }
            self.set_tenure(lot, Tenure::Lost);
        }
        stretches
            .iter()
            .for_each(|&index| Arc::make_mut(&mut self.works)[usize::from(index)].closed = Some(turn));
        let thickets = &mut Arc::make_mut(&mut self.plan).thickets;
        thickets.retain(|thicket| thicket.closure.lots().iter().all(|lot| !lots.contains(lot)));
    }
}
