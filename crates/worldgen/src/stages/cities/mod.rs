//! Stage 5: places the cities. One goes on each continent, and the rest by chance, weighted by the site.

mod riches;
mod rule;

pub(crate) use self::{
    riches::deposits_in,
    rule::{Rule, SPACING},
};
use super::{AtlasDraft, Recipe, survey::Survey};
use crate::prelude::*;

pub(super) fn place_cities(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>, survey: Res<Survey>) {
    let atlas = &draft.0;
    let rule = Rule::new(atlas, &recipe.content, &survey);
    let candidates = rule.draw_lots(atlas.seed.branch("cities"), |_| 1.0);
    let mut placing = Placing::new(atlas, &rule, &candidates, &survey);

    placing.mind_landlock(&candidates);
    for (landmass, land) in atlas.landmasses.iter().enumerate() {
        if land.kind == LandmassKind::Continent {
            placing.land_on(landmass);
        }
    }
    for &cell in &candidates {
        if placing.is_done() {
            break;
        }
        placing.pick(cell);
    }
    draft.0.sites = placing.placed.into_iter().map(|cell| rule.site(cell)).collect();
}

struct Placing<'a> {
    atlas: &'a Atlas,
    rule: &'a Rule<'a>,
    placed: Vec<Cell>,
    removed: Grid<Cell, bool>,
    /// For each landmass, its coastal candidates, best first. Emptied once it has been tried.
    landings: Vec<Vec<Cell>>,
    settled: Vec<bool>,
}

impl<'a> Placing<'a> {
    fn new(atlas: &'a Atlas, rule: &'a Rule, candidates: &[Cell], survey: &Survey) -> Self {
        let mut landings = vec![Vec::new(); atlas.landmasses.len()];
        for &cell in candidates.iter().filter(|&&cell| survey.by_sea(cell)) {
            landings[rule.landmass(cell).index()].push(cell);
        }
        let (removed, settled) = (Grid::filled(atlas.cells(), false), vec![false; landings.len()]);
        Self { atlas, rule, placed: Vec::new(), removed, landings, settled }
    }

    fn is_done(&self) -> bool {
        self.placed.len() >= self.atlas.settings.cities as usize
    }

    fn is_open(&self, cell: Cell) -> bool {
        !self.is_done() && !self.removed[cell] && self.rule.has_room(cell)
    }

    /// If the largest land has room for cities but no port, all cities go there, as no ship could reach them.
    fn mind_landlock(&mut self, candidates: &[Cell]) {
        let is_fit = |&cell: &Cell| self.rule.landmass(cell).index() == 0 && self.is_open(cell);
        if candidates.iter().any(is_fit) && !self.landings[0].iter().any(is_fit) {
            self.landings.iter_mut().for_each(Vec::clear);
            self.settled[0] = true;
        }
    }

    /// The first city on any landmass is a port, so that ships can join it to the rest.
    fn land_on(&mut self, landmass: usize) {
        let landings = std::mem::take(&mut self.landings[landmass]);
        if let Some(port) = landings.into_iter().find(|&cell| self.is_open(cell)) {
            self.settled[landmass] = true;
            self.place(port);
        }
    }

    fn pick(&mut self, cell: Cell) {
        if !self.is_open(cell) {
            return;
        }
        let landmass = self.rule.landmass(cell).index();
        self.land_on(landmass);
        if self.settled[landmass] && self.is_open(cell) {
            self.place(cell);
        }
    }

    fn place(&mut self, city: Cell) {
        self.placed.push(city);
        self.removed.fill(Area::around(city, SPACING), true);
    }
}
