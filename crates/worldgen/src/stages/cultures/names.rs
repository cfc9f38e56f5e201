//! Names peoples, cities, rivers, lands and seas, each in the language of those who live there.

use burgage_atlas::CultureId;
use burgage_content::{IdMap, schema::VillageKind};
use burgage_language::{Name, Named, Register};

use super::facts::Facts;
use crate::{
    prelude::*,
    stages::{AtlasDraft, Recipe, survey::Survey},
};

/// Cities are named first, since their names are read most.
pub(crate) fn name_places(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>, survey: Res<Survey>) {
    let (unnamed, atlas) = (draft.0.clone(), &mut draft.0);
    let (mut namer, seed) = (Namer::new(&unnamed, &recipe.content), unnamed.seed.branch("names"));
    let facts = Facts { atlas: &unnamed, content: &recipe.content };

    for site in &mut atlas.sites {
        site.name = namer.name(site.culture, Named::City, &facts.city(site, &survey), seed.at(site.cell));
    }
    for (id, culture) in (0..).map(CultureId).zip(Arc::make_mut(&mut atlas.cultures)) {
        let home = unnamed.sites.iter().find(|site| site.culture == id);
        let facts: Vec<_> = home.into_iter().flat_map(|site| facts.country(site.cell)).collect();
        culture.name = namer.name(id, Named::People, &facts, seed.branch("peoples").with(id.0.into()));
    }
    let mut name_at = |cell, what, facts: Vec<&str>| {
        namer.name(locals(&unnamed, cell), what, &facts, seed.branch("features").with(what as u64).at(cell))
    };
    for land in Arc::make_mut(&mut atlas.landmasses) {
        let what = if land.kind == LandmassKind::Continent { Named::Land } else { Named::Island };
        land.name = name_at(land.heart, what, facts.landmass(land));
    }
    for sea in Arc::make_mut(&mut atlas.seas) {
        sea.name = name_at(sea.heart, Named::Sea, facts.sea(sea));
    }
    for river in Arc::make_mut(&mut atlas.rivers) {
        river.name = name_at(river.cells[river.cells.len() - 2], Named::River, facts.river(river));
    }
}

fn locals(atlas: &Atlas, cell: Cell) -> CultureId {
    let nearest = || atlas.sites.iter().min_by_key(|site| site.cell.steps_to(cell)).map(|site| site.culture);
    atlas.culture_at[cell].or_else(nearest).unwrap_or_default()
}

pub(crate) struct Namer<'a> {
    atlas: &'a Atlas,
    content: &'a Content,
    register: Register,
}

impl<'a> Namer<'a> {
    pub(crate) fn new(atlas: &'a Atlas, content: &'a Content) -> Self {
        let towns = atlas.sites.iter().map(|site| &site.name);
        Self { atlas, content, register: towns.chain(atlas.villages.iter().map(|site| &site.name)).collect() }
    }

    pub(crate) fn new_town(&mut self, site: &CitySite, survey: &Survey, seed: Seed) -> Name {
        let mut facts = Facts { atlas: self.atlas, content: self.content }.city(site, survey);
        facts.insert(facts.len().min(1), "new");
        self.name(site.culture, Named::City, &facts, seed)
    }

    /// It is named for what it lives by, or else for its place.
    pub(crate) fn village(
        &mut self,
        home: &CitySite,
        cell: Cell,
        kind: &VillageKind,
        survey: &Survey,
        seed: Seed,
    ) -> Name {
        let (content, riches) = (self.content, IdMap::filled(&self.content.resources, 0));
        let place = CitySite { cell, is_port: survey.by_sea(cell), riches, ..home.clone() };
        let mut facts = Facts { atlas: self.atlas, content }.city(&place, survey);
        if let Some(land) = kind.land {
            facts.insert(seed.below(facts.len() + 1), &content.resources[land].id);
        }
        self.name(home.culture, Named::City, &facts, seed.branch("name"))
    }

    fn name(&mut self, culture: CultureId, what: Named, facts: &[&str], seed: Seed) -> Name {
        let language = &self.atlas.cultures[culture.index()].language;
        self.register.coin(language, self.content, what, facts, seed)
    }
}
